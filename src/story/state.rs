//! What play has changed. Its collections are persistent, so a copy for undo costs a few words
//! and shares the rest, however long the game has been.

use std::sync::Arc;

use rpds::{RedBlackTreeMapSync, RedBlackTreeSetSync};

use super::Book;
use crate::model::{Direction, ItemId, Location, LocationId};

/// An adventure in play. The party is always at a location that exists.
#[derive(Clone, Debug)]
pub struct Story {
    pub(super) book: Arc<Book>,
    pub(super) progress: Progress,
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
    /// The items that have been taken at least once. The others are where the author put them.
    pub moved: RedBlackTreeMapSync<ItemId, Whereabouts>,
    /// A lamp shines unless it is one of these.
    pub put_out: RedBlackTreeSetSync<ItemId>,
}

/// Where the party has put an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Whereabouts {
    Carried,
    Dropped(LocationId),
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
        Some(Self { book, progress })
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
            }
        }
        Self { book: book.clone(), progress }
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
