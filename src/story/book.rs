//! An adventure indexed for play, so that no turn takes longer because there are more locations.
//! Where an id repeats, the first holder has it, as in the model.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::parser::{JoinedNames, Lexicon};
use super::words::words;
use super::{Act, DirectionSet, Phrase};
use crate::locale::Locale;
use crate::model::rule::{Event, Place, Rule, RuleId, Trigger, Verb};
use crate::model::{
    Bundle, Cell, Destination, Direction, Ending, EndingId, EndingKind, Item, ItemId, Location,
    LocationId, Map,
};

/// The part of a story that play never changes.
#[derive(Debug)]
pub struct Book {
    bundle: Arc<Bundle>,
    /// As in the first edition of the rules.
    pub loses_unlit_lamps: bool,
    locations: HashMap<LocationId, usize>,
    endings: HashMap<EndingId, usize>,
    items: HashMap<ItemId, usize>,
    /// The items that start in each place.
    homes: HashMap<Place, Vec<usize>>,
    lamps: Vec<usize>,
    /// The locations that have a map.
    dungeons: HashMap<LocationId, Outline>,
    /// The rules that act on each thing, and the others by where they hold.
    rules_by_thing: HashMap<ItemId, Vec<RuleId>>,
    rules_by_place: HashMap<Option<LocationId>, Vec<RuleId>>,
    /// Those others again, by what they answer.
    rules_by_trigger: HashMap<Trigger, HashMap<Option<LocationId>, Vec<RuleId>>>,
    /// Only typing needs the rest, so they wait for it.
    nouns: OnceLock<HashMap<String, Vec<usize>>>,
    lexicon: OnceLock<Lexicon>,
    joined_names: OnceLock<JoinedNames>,
}

/// What the story must know of a dungeon's map.
#[derive(Clone, Copy, Debug)]
struct Outline {
    exit_cells: DirectionSet,
    has_boss: bool,
}

impl Outline {
    fn of(map: &Map) -> Self {
        let exits = map.cells().filter_map(|(_, cell)| match cell {
            Cell::Exit(way) => Some(way),
            _ => None,
        });
        Self { exit_cells: exits.collect(), has_boss: map.boss().is_some() }
    }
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
            items: HashMap::default(),
            homes: HashMap::default(),
            lamps: Vec::new(),
            dungeons: HashMap::default(),
            rules_by_thing: HashMap::default(),
            rules_by_place: HashMap::default(),
            rules_by_trigger: HashMap::default(),
            nouns: OnceLock::new(),
            lexicon: OnceLock::new(),
            joined_names: OnceLock::new(),
            bundle: bundle.clone(),
            loses_unlit_lamps: false,
        };
        let outlines: HashMap<_, _> =
            bundle.maps.iter().map(|(name, map)| (name, Outline::of(map))).collect();
        for (&id, &index) in &book.locations {
            let outline = adventure.locations[index].map.as_ref().and_then(|it| outlines.get(it));
            book.dungeons.extend(outline.map(|&outline| (id, outline)));
        }
        for (index, item) in adventure.items.iter().enumerate() {
            if *book.items.entry(item.id.clone()).or_insert(index) == index {
                book.homes.entry(book.home_of(item)).or_default().push(index);
                book.lamps.extend(item.light.map(|_| index));
            }
        }
        for (index, rule) in adventure.rules.iter().enumerate() {
            let id = RuleId(index);
            if let Some(thing) = rule.thing.as_ref().filter(|_| rule.acting_verb().is_some()) {
                book.rules_by_thing.entry(thing.clone()).or_default().push(id);
            } else {
                book.rules_by_place.entry(rule.at).or_default().push(id);
                let alike = book.rules_by_trigger.entry(rule.on.clone()).or_default();
                alike.entry(rule.at).or_default().push(id);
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
        let outline = self.dungeons.get(&location.id);
        let leads_back = |&way: &Direction| {
            location.exit(way).is_some_and(|exit| exit.destination == Destination::Location(from))
                && outline.is_none_or(|it| it.exit_cells.contains(way))
        };
        let listed = location.exits.iter().map(|exit| exit.direction);
        [by.opposite()].into_iter().chain(listed).find(leads_back)
    }

    /// Where an item is until it is moved.
    pub fn home_of(&self, item: &Item) -> Place {
        match item.location {
            None => Place::Party,
            Some(id) if self.locations.contains_key(&id) => Place::Location(id),
            Some(_) => Place::Nowhere,
        }
    }

    /// The ranks of the items that start in `place`.
    pub(super) fn starting_at(&self, place: Place) -> &[usize] {
        self.homes.get(&place).map_or(&[], Vec::as_slice)
    }

    pub fn lamps(&self) -> impl Iterator<Item = &Item> {
        self.lamps.iter().map(|&index| &self.bundle.adventure.items[index])
    }

    /// An item's place in the author's order.
    pub(super) fn rank(&self, item: &Item) -> usize {
        self.items[&item.id]
    }

    pub(super) fn lexicon(&self) -> &Lexicon {
        self.lexicon.get_or_init(|| Lexicon::of(self))
    }

    pub(super) fn joined_names(&self) -> &JoinedNames {
        self.joined_names.get_or_init(|| JoinedNames::of(&self.bundle.adventure))
    }

    /// The ranks of the items that each word can name.
    fn nouns(&self) -> &HashMap<String, Vec<usize>> {
        self.nouns.get_or_init(|| {
            let mut nouns: HashMap<_, Vec<_>> = HashMap::default();
            let items = self.bundle.adventure.items.iter().enumerate();
            for (rank, item) in items.filter(|&(rank, item)| self.rank(item) == rank) {
                let aliases = item.aliases.iter().map(String::as_str);
                let id = item.name.is_blank().then_some(item.id.0.as_str());
                for word in item.name.versions().chain(aliases).chain(id).flat_map(words) {
                    nouns.entry(word).or_default().push(rank);
                }
            }
            nouns
        })
    }

    pub(super) fn is_noun(&self, word: &str) -> bool {
        self.nouns().contains_key(word)
    }

    /// The things that have `word` in a name or an alias.
    pub(super) fn called(&self, word: &str) -> impl Iterator<Item = &Item> + use<'_> {
        self.nouns().get(word).into_iter().flatten().map(|&rank| &self.bundle.adventure.items[rank])
    }

    /// Whether `word` is in one of the item's names or aliases.
    pub(super) fn calls(&self, item: &Item, word: &str) -> bool {
        self.nouns().get(word).is_some_and(|items| items.binary_search(&self.rank(item)).is_ok())
    }
}

/// Which rules are for what. Each list is in the order that its rules are tried.
impl Book {
    pub fn rules(&self) -> &[Rule] {
        &self.bundle.adventure.rules
    }

    pub fn has_rules(&self) -> bool {
        !self.rules().is_empty()
    }

    pub fn rule(&self, id: RuleId) -> &Rule {
        &self.rules()[id.0]
    }

    /// The rules that act on `thing`, as their first object.
    pub fn rules_on(&self, thing: &ItemId) -> impl Iterator<Item = RuleId> + use<'_> {
        self.rules_by_thing.get(thing).into_iter().flatten().copied()
    }

    /// The rules that hold `here` or everywhere, and act on no thing in particular.
    pub fn rules_at(&self, here: LocationId) -> impl Iterator<Item = RuleId> {
        let lists = [Some(here), None].into_iter().filter_map(|at| self.rules_by_place.get(&at));
        lists.flatten().copied()
    }

    /// Those of `rules_at` that answer `trigger`.
    pub fn rules_for(
        &self,
        here: LocationId,
        trigger: &Trigger,
    ) -> impl Iterator<Item = RuleId> + use<'_> {
        let alike = self.rules_by_trigger.get(trigger);
        let list = |at| alike.and_then(|alike| alike.get(&at)).map_or(&[][..], Vec::as_slice);
        list(Some(here)).iter().chain(list(None)).copied()
    }

    pub fn rules_for_event(&self, here: LocationId, event: Event) -> Vec<RuleId> {
        self.in_order(self.rules_for(here, &Trigger::Event(event)), |_| true)
    }

    /// Whether this event of a dungeon changes anything: a rule is for it, or it unseals the exits.
    pub fn listens_for(&self, here: LocationId, event: Event) -> bool {
        let is_ruled = self.rules_for(here, &Trigger::Event(event)).next().is_some();
        is_ruled && self.location(here).is_some_and(|location| location.map.is_some())
            || event == Event::Boss && self.has_boss(here)
    }

    pub fn has_boss(&self, id: LocationId) -> bool {
        self.dungeons.get(&id).is_some_and(|outline| outline.has_boss)
    }

    /// Whether a location has a map, and that is there to be played.
    pub fn is_a_dungeon(&self, id: LocationId) -> bool {
        self.dungeons.contains_key(&id)
    }

    pub fn rules_for_looking(&self, here: LocationId) -> Vec<RuleId> {
        self.in_order(self.rules_for(here, &Trigger::Verb(Verb::Look)), |_| true)
    }

    pub fn rules_for_going(&self, here: LocationId, way: Direction) -> Vec<RuleId> {
        self.in_order(self.rules_for(here, &Trigger::Verb(Verb::Go)), |rule| {
            rule.direction.is_none_or(|it| it == way)
        })
    }

    /// Those for all of `act` come first, and then those that lack its second object or its topic.
    pub fn rules_for_act(&self, here: LocationId, act: &Act) -> Vec<RuleId> {
        let candidates = self
            .rules_for(here, &Trigger::Verb(act.verb.clone()))
            .chain(act.thing.iter().flat_map(|it| self.rules_on(it)));
        let mut rules = self.in_order(candidates, |rule| {
            rule.acting_verb() == Some(&act.verb)
                && (rule.with.is_none() || rule.with == act.with)
                && (rule.topic.is_none() || rule.topic == act.topic)
        });
        rules.sort_by_key(|&id| {
            (&self.rule(id).with, &self.rule(id).topic) != (&act.with, &act.topic)
        });
        rules
    }

    fn in_order(
        &self,
        rules: impl Iterator<Item = RuleId>,
        test: impl Fn(&Rule) -> bool,
    ) -> Vec<RuleId> {
        let mut rules: Vec<_> = rules.filter(|&id| test(self.rule(id))).collect();
        rules.sort_unstable();
        rules
    }
}
