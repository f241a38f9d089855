//! Changes to an adventure's items, scenery and people, and to where they stand in a dungeon.

use std::collections::HashSet;

use super::Document;
use crate::model::rule::{Change, Effect, Place, Rule};
use crate::model::{
    Cell, CellSet, Direction, Exit, Icon, Item, ItemId, ItemKind, Light, LocationId, Map, Marker,
    Mention, Pos, Spot, Text,
};

impl Document {
    /// Adds a thing, and returns its place in the list. In a dungeon it gets a marker.
    pub fn add_item(&mut self, kind: ItemKind, name: Text, location: Option<LocationId>) -> usize {
        let (id, icon) = (self.unused_item(&name), icon_for(kind, &name));
        let items = &mut self.outline_mut().items;
        items.push(Item { id, name, kind, icon, ..Item::default() });
        let index = items.len() - 1;
        self.move_item(index, location);
        index
    }

    /// Replaces a thing. Until it has been read from a file, its id follows its name, and so does
    /// an icon that nobody chose.
    pub fn change_item(&mut self, index: usize, mut item: Item) {
        let Some(present) = self.outline_mut().items.get_mut(index) else { return };
        let is_renamed = present.name.get("en") != item.name.get("en");
        let new_name = (is_renamed && item.origin.get().is_none()).then(|| item.name.clone());
        if new_name.is_some() && item.icon == icon_for(item.kind, &present.name) {
            item.icon = icon_for(item.kind, &item.name);
        }
        *present = item;
        if let Some(name) = new_name.filter(|name| present.id.0 != id_stem(name)) {
            self.rename_item(index, self.unused_item(&name));
        }
    }

    /// Changes where a thing starts. In a dungeon it gets a marker. It keeps its spot only if the
    /// same picture still shows it.
    pub fn move_item(&mut self, index: usize, location: Option<LocationId>) {
        let Some(before) = self.outline().items.get(index) else { return };
        let mut item = Item { location, marker: None, ..before.clone() };
        let [old, new] = [before, &item].map(|it| self.scene_of(it).map(|(_, picture)| picture));
        let keeps_spot = location == before.location || (old.is_some() && old == new);
        item.spot = item.spot.filter(|_| keeps_spot);
        self.outline_mut().items[index] = item;
        location.into_iter().for_each(|id| _ = self.stand_item(index, id));
    }

    pub fn set_spot(&mut self, index: usize, spot: Option<Spot>) {
        if let Some(item) = self.outline_mut().items.get_mut(index) {
            item.spot = spot;
        }
    }

    /// The scene that a thing's spot is in, and its picture by daylight. For a thing that starts in
    /// no place, those are as the first rule to bring it leaves them.
    pub fn scene_of(&self, item: &Item) -> Option<(LocationId, &str)> {
        let (id, new_picture) = match item.location.filter(|&id| self.location(id).is_some()) {
            Some(start) => (start, None),
            None => {
                let (rule, _, to) = self.arrivals().find(|(_, id, _)| **id == item.id)?;
                (to, self.picture_set_by(rule, to))
            }
        };
        let scene = self.location(id).filter(|it| it.map.is_none())?;
        Some((id, new_picture.or(scene.appearance(Light::DAY).1)?))
    }

    fn picture_set_by<'a>(&self, rule: &'a Rule, id: LocationId) -> Option<&'a str> {
        let is_there = |at: Option<_>| at.or_else(|| self.home_of(rule)).is_none_or(|at| at == id);
        rule.effects.iter().rev().find_map(|effect| match effect {
            Effect::Change(Change::Picture(name), at) if is_there(*at) => Some(name.as_str()),
            _ => None,
        })
    }

    /// Each thing that a rule puts in a location.
    fn arrivals(&self) -> impl Iterator<Item = (&Rule, &ItemId, LocationId)> {
        self.rules().iter().flat_map(|rule| {
            rule.effects.iter().filter_map(move |effect| match effect {
                Effect::Move(item, Place::Location(to)) => Some((rule, item, *to)),
                _ => None,
            })
        })
    }

    /// Gives a thing a marker in a dungeon, near its start, unless it has one or none is free.
    pub fn stand_item(&mut self, index: usize, id: LocationId) -> Option<Marker> {
        let (name, map) = self.location(id)?.map.clone().zip(self.map_of(id))?;
        let mut map = Map::clone(map);
        let is_painted = |marker: &Marker| !map.find(|it| it == Cell::Marker(*marker)).is_empty();
        let sharing = self.locations().filter(|it| it.map.as_ref() == Some(&name));
        let taken: HashSet<_> =
            sharing.flat_map(|it| self.items_of(it.id)).filter_map(|(_, it)| it.marker).collect();
        let free = || (1..=9).filter_map(Marker::new).filter(|it| !taken.contains(it));
        let own = self.outline().items.get(index)?.marker;
        let marker = own.or_else(|| free().find(is_painted)).or_else(|| free().next())?;
        if !is_painted(&marker) {
            map.set(place_for_marker(&map)?, Cell::Marker(marker));
            self.set_map(&name, map);
        }
        self.outline_mut().items[index].marker = Some(marker);
        Some(marker)
    }

    /// Moves a dungeon's door or guard next to the exit that it keeps, unless the author has placed it.
    pub(super) fn stand_by_exit(
        &mut self,
        id: &ItemId,
        at: LocationId,
        way: Direction,
    ) -> Option<()> {
        let keeper =
            self.outline().item(id).filter(|it| it.location == Some(at) && !it.is_portable())?;
        let cell = Cell::Marker(keeper.marker?);
        let (name, map) = self.location(at)?.map.clone().zip(self.map_of(at))?;
        let mut map = Map::clone(map);
        let old = map.find(|it| it == cell).first()?;
        map.set(old, Cell::Floor);
        let doorstep = map.find(|it| it == Cell::Exit(way)).grown() & map.find(Cell::is_floor);
        let new = doorstep.first().filter(|_| place_for_marker(&map) == Some(old))?;
        map.set(new, cell);
        self.set_map(&name, map);
        Some(())
    }

    /// The things that start in a location or that a rule brings there, by their place in the list.
    pub fn items_of(&self, id: LocationId) -> impl Iterator<Item = (usize, &Item)> {
        let brought: HashSet<_> =
            self.arrivals().filter(|&(.., to)| to == id).map(|(_, item, _)| item).collect();
        let items = self.outline().items.iter().enumerate();
        items.filter(move |(_, item)| item.location == Some(id) || brought.contains(&item.id))
    }

    /// Removes a thing and the rules that are about it, and opens the gates that needed it.
    pub fn remove_item(&mut self, index: usize) {
        if index < self.outline().items.len() {
            let Item { id, .. } = self.outline_mut().items.remove(index);
            if self.outline().item(&id).is_none() {
                self.regate(&id, None);
                self.remove_rules_about(Mention::Thing(&id));
            }
        }
    }

    /// Gives a thing an id that no other has, in its gates and rules too.
    pub fn rename_item(&mut self, index: usize, id: ItemId) {
        let is_free = !id.0.is_empty() && self.outline().item(&id).is_none();
        if let Some(item) = self.outline_mut().items.get_mut(index).filter(|_| is_free) {
            let old = std::mem::replace(&mut item.id, id.clone());
            if self.outline().item(&old).is_none() {
                self.regate(&old, Some(&id));
                self.rename_in_rules(Mention::Thing(&old), Mention::Thing(&id));
            }
        }
    }

    fn regate(&mut self, old: &ItemId, new: Option<&ItemId>) {
        let needs_it = |exit: &Exit| exit.requires.as_ref() == Some(old);
        self.change_exits(needs_it, |exit| exit.requires = new.cloned());
    }

    /// An id like `name` that no thing has, and that no gate or rule would mistake for its own.
    pub fn unused_item(&self, name: &Text) -> ItemId {
        let exits = self.locations().flat_map(|location| &location.exits);
        let gates = exits.filter_map(|exit| exit.requires.as_ref());
        let ids = self.outline().items.iter().map(|item| &item.id).chain(gates);
        let taken: HashSet<_> = ids.map(Mention::Thing).chain(self.mentions()).collect();
        let stem = id_stem(name);
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        let mut ids = std::iter::once(stem.clone()).chain(numbered).map(ItemId);
        ids.find(|id| !taken.contains(&Mention::Thing(id))).unwrap_or_default()
    }
}

/// "the brass lamp" gives `brass-lamp`.
fn id_stem(name: &Text) -> String {
    let stem = Document::file_stem(if name.is_blank() { "thing" } else { name.get("en") });
    let articles = ["the-", "a-", "an-", "el-", "la-", "un-", "una-"];
    articles.iter().find_map(|article| stem.strip_prefix(article)).unwrap_or(&stem).to_owned()
}

/// The icon whose name is in the thing's: a door for "the rusty door".
fn icon_for(kind: ItemKind, name: &Text) -> Icon {
    let words = Document::file_stem(name.get("en"));
    let named = |word: &str| if word == "oil" { Some(Icon::Oilcan) } else { word.parse().ok() };
    let mut icons = words.rsplit('-').filter_map(named);
    icons.find(|icon| icon.kind() == kind).unwrap_or_default()
}

/// Open floor a few steps from the start, and from the other markers.
fn place_for_marker(map: &Map) -> Option<Pos> {
    let (starts, floor) = (map.find(|it| it == Cell::Start), map.find(Cell::is_floor));
    let walked = if starts.is_empty() { CellSet::ALL } else { starts.flood(&(floor | starts)) };
    let middle = starts.first().unwrap_or(Pos::clamped(16, 16));
    let others = starts | map.find(|cell| matches!(cell, Cell::Marker(_)));
    let is_crowded = |pos: Pos| others.iter().any(|other| other.distance_squared(pos) < 16);
    (walked & floor).iter().min_by_key(|&pos| (is_crowded(pos), pos.distance_squared(middle)))
}
