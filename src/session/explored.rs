//! The cells of each dungeon that the players have seen. It is their memory and no part of the
//! game: no rule or checksum reads it, and undoing or trying again doesn't take it back.

use rpds::RedBlackTreeMapSync;

use super::Session;
use crate::dungeon::Point;
use crate::model::{CellSet, LocationId};

pub(super) type Explored = RedBlackTreeMapSync<LocationId, CellSet>;

/// The ticks between two looks round. No hero walks a cell in so few.
pub(super) const LOOKING_TICKS: u32 = 6;

impl Session {
    pub fn explored(&self, id: LocationId) -> CellSet {
        self.explored.get(&id).copied().unwrap_or_default()
    }

    /// Remembers what is on the screen and lit.
    pub(super) fn look_round(&mut self) {
        let Some(world) = self.world() else { return };
        let (id, light) = (self.location().id, self.light());
        let unknown = (CellSet::ALL - self.explored(id)).iter();
        let in_view = unknown.filter(|&pos| world.camera().shows(Point::centre_of(pos), 0));
        let found: CellSet = in_view.filter(|&pos| world.is_seen(pos, light)).collect();
        match self.explored.get_mut(&id) {
            Some(cells) => *cells = *cells | found,
            None => self.explored.insert_mut(id, found),
        }
    }

    /// Takes up the memory of a game that has just been loaded, but for the maps that have changed.
    pub(super) fn recall(&mut self, saved: &Explored) {
        let kept = saved.iter().filter(|(id, _)| self.now.dungeons.contains_key(id));
        self.explored = kept.map(|(&id, &cells)| (id, cells)).collect();
    }
}
