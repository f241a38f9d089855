//! An adventure indexed for play, so that no turn takes longer because there are more locations.
//! Where an id repeats, the first holder has it, as in the model.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use super::Phrase;
use super::words::words;
use crate::locale::Locale;
use crate::model::{
    Bundle, Cell, Destination, Direction, Ending, EndingId, EndingKind, Item, ItemId, Location,
    LocationId,
};

/// The part of a story that play never changes.
#[derive(Debug)]
pub struct Book {
    bundle: Arc<Bundle>,
    locations: HashMap<LocationId, usize>,
    endings: HashMap<EndingId, usize>,
    items: HashMap<ItemId, usize>,
    /// The items that start at each location, or with the party.
    homes: HashMap<Option<LocationId>, Vec<usize>>,
    /// The items that each word can name.
    nouns: HashMap<String, Vec<usize>>,
}

impl Book {
    pub fn new(bundle: Arc<Bundle>) -> Self {
        let adventure = &bundle.adventure;
        // Reversed, so that the first holder of an id overwrites the others.
        let locations = adventure.locations.iter().map(|it| it.id).enumerate().rev();
        let endings = adventure.endings.iter().map(|it| it.id).enumerate().rev();
        let mut book = Self {
            locations: locations.map(|(index, id)| (id, index)).collect(),
            endings: endings.map(|(index, id)| (id, index)).collect(),
            items: HashMap::new(),
            homes: HashMap::new(),
            nouns: HashMap::new(),
            bundle: bundle.clone(),
        };
        for (index, item) in adventure.items.iter().enumerate() {
            if *book.items.entry(item.id.clone()).or_insert(index) == index {
                book.homes.entry(item.location).or_default().push(index);
                let aliases = item.aliases.iter().map(String::as_str);
                let id = item.name.is_blank().then_some(item.id.0.as_str());
                for word in item.name.versions().chain(aliases).chain(id).flat_map(words) {
                    book.nouns.entry(word).or_default().push(index);
                }
            }
        }
        book
    }

    pub fn bundle(&self) -> &Arc<Bundle> {
        &self.bundle
    }

    pub fn location(&self, id: LocationId) -> Option<&Location> {
        self.locations.get(&id).map(|&index| &self.bundle.adventure.locations[index])
    }

    pub fn ending(&self, id: EndingId) -> Option<&Ending> {
        self.endings.get(&id).map(|&index| &self.bundle.adventure.endings[index])
    }

    /// An ending that isn't declared kills.
    pub fn ending_kind(&self, id: EndingId) -> EndingKind {
        self.ending(id).map_or(EndingKind::Death, |ending| ending.kind)
    }

    pub fn item(&self, id: &ItemId) -> Option<&Item> {
        self.items.get(id).map(|&index| &self.bundle.adventure.items[index])
    }

    /// What players call a location, even one that its author left unnamed.
    pub fn place_name(&self, id: LocationId, locale: Locale) -> Cow<'_, str> {
        match self.location(id).map(|location| locale.read(&location.name)) {
            Some(name) if !name.trim().is_empty() => name.into(),
            _ => locale.fill(Phrase::UnnamedPlace, &[&id]).into(),
        }
    }

    /// What players call an item, even one that is unnamed or undeclared.
    pub fn item_name<'a>(&'a self, id: &'a ItemId, locale: Locale) -> &'a str {
        let name = self.item(id).map(|item| locale.read(&item.name));
        name.filter(|name| !name.trim().is_empty()).unwrap_or(&id.0)
    }

    /// The exit of `location` that leads back to `from`, for a party that travelled `by` that
    /// direction: the opposite one if it does, or else the first. In a dungeon it needs a cell.
    pub fn way_back(
        &self,
        location: &Location,
        from: LocationId,
        by: Direction,
    ) -> Option<Direction> {
        let map = self.bundle.map_of(location);
        let leads_back = |&way: &Direction| {
            location.exit(way).is_some_and(|exit| exit.destination == Destination::Location(from))
                && map.is_none_or(|map| map.cells().any(|(_, cell)| cell == Cell::Exit(way)))
        };
        let listed = location.exits.iter().map(|exit| exit.direction);
        [by.opposite()].into_iter().chain(listed).find(leads_back)
    }

    /// The items that start at `home`, or with the party.
    pub(super) fn starting_at(&self, home: Option<LocationId>) -> impl Iterator<Item = &Item> {
        let indices = self.homes.get(&home).into_iter().flatten();
        indices.map(|&index| &self.bundle.adventure.items[index])
    }

    /// An item's place in the author's order.
    pub(super) fn rank(&self, item: &Item) -> usize {
        self.items[&item.id]
    }

    pub(super) fn is_noun(&self, word: &str) -> bool {
        self.nouns.contains_key(word)
    }

    /// Whether `word` is in one of the item's names or aliases.
    pub(super) fn calls(&self, item: &Item, word: &str) -> bool {
        self.nouns.get(word).is_some_and(|items| items.binary_search(&self.rank(item)).is_ok())
    }
}
