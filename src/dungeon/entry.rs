//! What goes into a dungeon, and what is left of it afterwards.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, FromRepr};

use super::{Maze, Party, Vigour};
use crate::model::{Cell, CellSet, Direction, Hidden, Map, Pickup, Pos, TrapGroup};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, Serialize, Deserialize,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];
}

/// A release's way of playing. A recording plays under the edition that made it, so a change that
/// would play the same inputs differently needs a new one. The default is the newest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, FromRepr)]
#[repr(u32)]
pub enum Edition {
    First = 1,
    #[default]
    Second,
}

impl Edition {
    /// What files call it.
    pub const fn number(self) -> u32 {
        self as u32
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    pub edition: Edition,
    pub difficulty: Difficulty,
    /// Whether doors open by themselves after a long wait.
    pub mercy: bool,
    /// The ticks after which the dungeon ends by itself.
    pub time_limit: Option<u32>,
}

/// How the exit cells of one direction behave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ExitKind {
    #[default]
    Open,
    /// Solid, until a hero pushes on it deliberately.
    Deadly,
    Shut,
}

/// An `ExitKind` for each direction. By default all are open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Exits([ExitKind; 12]);

impl Exits {
    pub fn from_fn(kind: impl FnMut(Direction) -> ExitKind) -> Self {
        Self(Direction::ALL.map(kind))
    }

    pub fn kind(&self, direction: Direction) -> ExitKind {
        self.0[usize::from(direction.code() - 1)]
    }
}

/// Who comes into a dungeon, where, and on what terms.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    pub party: Party,
    pub rules: Rules,
    pub seed: u64,
    pub exits: Exits,
    /// The direction that leads back to where the party came from.
    pub back: Option<Direction>,
    /// A cell to appear on instead, if it has standing room.
    pub cell: Option<Pos>,
    /// The most score that fights will pay, if there is a limit.
    pub bounty: Option<u32>,
    pub boss: Vigour,
}

/// A dungeon with nobody in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remains {
    /// The maze, with floor where its monsters and generators were.
    pub map: Map,
    /// The blocks that have been pushed.
    pub settled: CellSet,
    pub keys: u16,
    /// Monsters and generators, as the cells that spell them. They may stand on anything open.
    pub horde: Vec<(Pos, Cell)>,
}

impl Remains {
    /// Removes a trap group, as a rule may from afar.
    pub fn open(&mut self, group: TrapGroup) {
        let mut maze = Maze::new(self.map.clone());
        maze.spring(group);
        self.map = maze.map().clone();
    }

    /// `map` as its author left it, but for the loot that is gone from these remains of it.
    pub fn restarted(&self, mut map: Map) -> Self {
        for pos in Pos::all() {
            let is_gone = !matches!(self.map[pos], Cell::Pickup(_) | Cell::Secret(_));
            match map[pos] {
                Cell::Pickup(pickup) if is_gone && pickup != Pickup::Poison => {
                    map.set(pos, Cell::Floor)
                }
                Cell::Secret(_) if is_gone => map.set(pos, Cell::Secret(Hidden::Nothing)),
                _ => {}
            }
        }
        Self::fresh(map)
    }

    /// The dungeon as its author left it.
    pub fn fresh(mut map: Map) -> Self {
        let horde: Vec<_> = map.cells().filter(|&(_, cell)| cell.is_horde()).collect();
        for &(pos, _) in &horde {
            map.set(pos, Cell::Floor);
        }
        Self { map, settled: CellSet::EMPTY, keys: 0, horde }
    }
}
