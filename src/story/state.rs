//! What play has changed. Its collections are persistent, so a copy for undo costs a few words
//! and shares the rest, however long the game has been.

use std::sync::Arc;

use rpds::{RedBlackTreeMapSync, RedBlackTreeSetSync};

use super::Book;
use crate::model::rule::{Change, Counter, Effect, Event, Flag, MOST_COUNT, Place};
use crate::model::{Direction, ItemId, Light, Location, LocationId, TrapGroup};

/// An adventure in play. The party is always at a location that exists.
#[derive(Clone, Debug)]
pub struct Story {
    pub(super) book: Arc<Book>,
    pub(super) progress: Progress,
    /// The place and rank of each item of `progress.moved`, to find those in one place.
    pub(super) moved_to: RedBlackTreeSetSync<(Place, usize)>,
    /// Goes up whenever `progress` changes.
    revision: u64,
}

/// All that a save must hold of a story. It names things by id alone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub here: LocationId,
    pub came_from: Option<LocationId>,
    /// The exit of this location that leads back there.
    pub way_back: Option<Direction>,
    /// Each visited location, with the exits that the party has used.
    pub visited: RedBlackTreeMapSync<LocationId, DirectionSet>,
    /// The items that have been moved at least once. The others are where the author put them.
    pub moved: RedBlackTreeMapSync<ItemId, Whereabouts>,
    /// A lamp shines unless it is one of these.
    pub put_out: RedBlackTreeSetSync<ItemId>,
    pub flags: RedBlackTreeSetSync<Flag>,
    /// The counters that aren't 0.
    pub counters: RedBlackTreeMapSync<Counter, u8>,
    pub changes: RedBlackTreeMapSync<LocationId, Changes>,
    /// The events of each dungeon that rules have heard. Each happens once.
    pub happened: RedBlackTreeSetSync<(LocationId, Event)>,
}

/// What rules have done to a location.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    pub light: Option<Light>,
    pub picture: Option<String>,
    /// Whether each of `TrapGroup::ALL` has been removed.
    pub opened: [bool; 3],
    pub is_weakened: bool,
}

/// Where an item has been put.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Whereabouts {
    Carried,
    /// By the party, which can find it again in the dark and from anywhere in a dungeon.
    Dropped(LocationId),
    /// By a rule, as if the author had put it there.
    Placed(LocationId),
    Nowhere,
}

impl Whereabouts {
    pub const fn place(self) -> Place {
        match self {
            Self::Carried => Place::Party,
            Self::Dropped(id) | Self::Placed(id) => Place::Location(id),
            Self::Nowhere => Place::Nowhere,
        }
    }
}

/// A set of directions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DirectionSet(u16);

impl DirectionSet {
    pub const fn contains(self, way: Direction) -> bool {
        self.0 & 1 << way.code() != 0
    }

    pub const fn with(self, way: Direction) -> Self {
        Self(self.0 | 1 << way.code())
    }

    pub fn iter(self) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |&way| self.contains(way))
    }
}

impl FromIterator<Direction> for DirectionSet {
    fn from_iter<I: IntoIterator<Item = Direction>>(ways: I) -> Self {
        ways.into_iter().fold(Self::default(), Self::with)
    }
}

impl Story {
    /// A new game at `start`, if there is such a location.
    pub fn begin(book: Arc<Book>, start: LocationId) -> Option<Self> {
        book.location(start)?;
        let mut progress = Progress { here: start, ..Progress::default() };
        progress.visited.insert_mut(start, DirectionSet::default());
        Some(Self::of(book, progress))
    }

    fn of(book: Arc<Book>, progress: Progress) -> Self {
        let moved = progress.moved.iter();
        let moved_to =
            moved.filter_map(|(id, to)| Some((to.place(), book.rank(book.item(id)?)))).collect();
        Self { book, progress, moved_to, revision: 0 }
    }

    /// Takes up `saved`, which may be from another edition of the adventure. What no longer exists
    /// is forgotten, and what lay in a place that is gone returns to the party. If its own place is
    /// gone, the party goes to where it came from, or else to where it is in this story.
    pub fn resumed(&self, saved: &Progress) -> Self {
        let book = &self.book;
        let exists = |id: &LocationId| book.location(*id).is_some();
        let came_from = saved.came_from.filter(exists);
        let mut progress = if exists(&saved.here) {
            Progress { came_from, ..saved.clone() }
        } else {
            let here = came_from.unwrap_or(self.progress.here);
            Progress { here, came_from: None, way_back: None, ..saved.clone() }
        };
        for id in saved.visited.keys().filter(|id| !exists(id)) {
            progress.visited.remove_mut(id);
        }
        if !progress.visited.contains_key(&progress.here) {
            progress.visited.insert_mut(progress.here, DirectionSet::default());
        }
        for (item, whereabouts) in &saved.moved {
            if book.item(item).is_none() {
                progress.moved.remove_mut(item);
            } else if matches!(whereabouts, Whereabouts::Dropped(place) if !exists(place)) {
                progress.moved.insert_mut(item.clone(), Whereabouts::Carried);
            } else if matches!(whereabouts, Whereabouts::Placed(place) if !exists(place)) {
                progress.moved.insert_mut(item.clone(), Whereabouts::Nowhere);
            }
        }
        Self::of(book.clone(), progress)
    }

    pub fn book(&self) -> &Book {
        &self.book
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn location(&self) -> &Location {
        self.book.location(self.progress.here).expect("the party is at a location that exists")
    }

    /// The locations that the party has been to, by id.
    pub fn visited(&self) -> impl Iterator<Item = LocationId> + '_ {
        self.progress.visited.keys().copied()
    }

    pub fn has_visited(&self, id: LocationId) -> bool {
        self.progress.visited.contains_key(&id)
    }

    /// The exits of a location that the party has left or come in by.
    pub fn used_exits(&self, id: LocationId) -> DirectionSet {
        self.progress.visited.get(&id).copied().unwrap_or_default()
    }
}

impl Story {
    /// Whether anything has changed since `earlier`, which must be a story that led to this one.
    pub fn differs_from(&self, earlier: &Self) -> bool {
        self.revision != earlier.revision
    }

    /// This adventure with other progress, which must be at a location that exists.
    pub fn with(&self, progress: Progress) -> Self {
        Self::of(self.book.clone(), progress)
    }

    /// This story as if the party were at a location that exists, with no arrival.
    pub fn seen_from(&self, here: LocationId) -> Self {
        let mut story = self.clone();
        story.progress.here = here;
        story
    }

    pub fn count(&self, counter: &Counter) -> u8 {
        self.progress.counters.get(counter).copied().unwrap_or(0)
    }

    /// The trap groups that rules have removed from a location.
    pub fn opened(&self, id: LocationId) -> impl Iterator<Item = TrapGroup> + use<> {
        let opened = self.progress.changes.get(&id).map_or([false; 3], |changes| changes.opened);
        TrapGroup::ALL.into_iter().filter(move |&group| opened[group as usize])
    }

    /// Progress, for a change that is a real one.
    pub(super) fn revise(&mut self) -> &mut Progress {
        self.revision += 1;
        &mut self.progress
    }

    pub(super) fn put(&mut self, id: &ItemId, to: Whereabouts) {
        let Some(item) = self.book.item(id) else { return };
        let (rank, from) = (self.book.rank(item), self.place_of(id));
        let is_lost =
            matches!(to.place(), Place::Location(place) if self.book.location(place).is_none());
        let to = if is_lost { Whereabouts::Nowhere } else { to };
        let is_unmoved = from == to.place() && !matches!(to, Whereabouts::Dropped(_));
        if self.progress.moved.get(id).map_or(!is_unmoved, |&was| was != to) {
            self.moved_to.remove_mut(&(from, rank));
            self.moved_to.insert_mut((to.place(), rank));
            self.revise().moved.insert_mut(id.clone(), to);
        }
    }

    pub(super) fn switch(&mut self, lamp: &ItemId, on: bool) {
        let put_out = &mut self.revise().put_out;
        if on { _ = put_out.remove_mut(lamp) } else { put_out.insert_mut(lamp.clone()) }
    }

    pub(super) fn set_flag(&mut self, flag: &Flag, is_set: bool) {
        if self.progress.flags.contains(flag) != is_set {
            let flags = &mut self.revise().flags;
            if is_set { flags.insert_mut(flag.clone()) } else { _ = flags.remove_mut(flag) }
        }
    }

    pub(super) fn add(&mut self, counter: &Counter, by: i8) {
        let before = self.count(counter);
        match before.saturating_add_signed(by).min(MOST_COUNT) {
            count if count == before => {}
            0 => _ = self.revise().counters.remove_mut(counter),
            count => self.revise().counters.insert_mut(counter.clone(), count),
        }
    }

    /// Does to places what the rules that set `flag` would have done, and nothing else.
    pub fn change_places_for(&mut self, flag: &Flag) {
        let book = Arc::clone(&self.book);
        for rule in book.rules().iter().filter(|rule| rule.sets().any(|it| it == flag)) {
            let fixtures =
                rule.objects().filter_map(|id| book.item(id)).filter(|it| !it.is_portable());
            let home = rule.at.or(fixtures.filter_map(|it| it.location).next());
            for effect in &rule.effects {
                if let Effect::Change(change, at) = effect
                    && let Some(id) = at.or(home).filter(|&id| book.location(id).is_some())
                {
                    self.change(id, change);
                }
            }
        }
    }

    pub(super) fn change(&mut self, id: LocationId, change: &Change) {
        let before = self.progress.changes.get(&id).cloned().unwrap_or_default();
        let mut changes = before.clone();
        match change {
            Change::Light(light) => changes.light = Some(*light),
            Change::Picture(name) => changes.picture = Some(name.clone()),
            Change::Open(group) => changes.opened[*group as usize] = true,
            Change::Weaken => changes.is_weakened = true,
        }
        if changes != before {
            self.revise().changes.insert_mut(id, changes);
        }
    }

    pub(super) fn mark_as_happened(&mut self, event: Event) {
        let here = self.progress.here;
        self.revise().happened.insert_mut((here, event));
    }
}
