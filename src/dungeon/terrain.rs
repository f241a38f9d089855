//! The maze as it is played: its derived tiles, cracked walls and doors part-way open.
//! Every change goes through `change`, which keeps the tiles in step.

use super::stats::{DOOR_TICKS, WALL_STRENGTH};
use super::{Event, Maze};
use crate::model::{Cell, CellSet, Grid, Pos, TileLayer};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain {
    maze: Maze,
    tiles: TileLayer,
    cracks: Grid<u8>,
    /// Doors that have been paid for, and haven't opened yet.
    unlocked: CellSet,
    /// Those of them that open next.
    opening: CellSet,
    revision: u32,
}

impl Terrain {
    pub(super) fn new(maze: Maze) -> Self {
        let tiles = TileLayer::derive(maze.map());
        Self {
            maze,
            tiles,
            cracks: Grid::filled(0),
            unlocked: CellSet::EMPTY,
            opening: CellSet::EMPTY,
            revision: 0,
        }
    }

    pub const fn maze(&self) -> &Maze {
        &self.maze
    }

    pub fn cell(&self, pos: Pos) -> Cell {
        self.maze.map()[pos]
    }

    pub const fn tiles(&self) -> &TileLayer {
        &self.tiles
    }

    /// The damage that a breakable wall has taken.
    pub fn cracks(&self, pos: Pos) -> u8 {
        self.cracks[pos]
    }

    /// Goes up whenever any cell changes.
    pub const fn revision(&self) -> u32 {
        self.revision
    }

    /// The doors that are about to open with no more keys.
    pub const fn unlocked(&self) -> &CellSet {
        &self.unlocked
    }

    /// The maze as it will be when those have.
    pub fn settled_maze(&self) -> Maze {
        let mut maze = self.maze.clone();
        for door in self.unlocked.iter() {
            maze.clear(door);
        }
        maze
    }

    pub(super) fn change(&mut self, rule: impl FnOnce(&mut Maze) -> CellSet) {
        for pos in rule(&mut self.maze).iter() {
            self.tiles.update(self.maze.map(), pos);
        }
        self.revision += 1;
    }

    /// Starts the run of `door` opening, outwards from it.
    pub(super) fn unlock(&mut self, door: Pos) {
        self.unlocked = self.unlocked | self.maze.door_run(door);
        self.opening.insert(door);
    }

    pub(super) fn slide_doors(&mut self, tick: u32, events: &mut Vec<Event>) {
        if !tick.is_multiple_of(DOOR_TICKS) || self.opening.is_empty() {
            return;
        }
        for at in self.opening.iter() {
            self.change(|maze| maze.clear(at));
            events.push(Event::DoorOpened { at });
        }
        self.unlocked = self.unlocked - self.opening;
        self.opening = self.opening.grown() & self.unlocked;
    }

    /// Damages the wall at `at`, if it is one that breaks. A secret wall gives at the first blow.
    pub(super) fn strike(&mut self, at: Pos, damage: u8, events: &mut Vec<Event>) {
        if !self.maze.can_break(at) {
            return;
        }
        self.cracks[at] += damage;
        if self.cell(at) == Cell::Breakable && self.cracks[at] < WALL_STRENGTH {
            events.push(Event::Cracked { at });
        } else {
            self.change(|maze| maze.break_wall(at));
            events.push(Event::Crumbled { at });
        }
    }
}
