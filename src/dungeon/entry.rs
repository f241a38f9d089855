//! What goes into a dungeon, and what is left of it afterwards.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use super::Party;
use crate::model::{Cell, CellSet, Direction, Map, Pos};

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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rules {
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
    /// The dungeon as its author left it.
    pub fn fresh(mut map: Map) -> Self {
        let lives = |cell| {
            matches!(cell, Cell::Monster(..) | Cell::Generator(..) | Cell::Death | Cell::Thief)
        };
        let horde: Vec<_> = map.cells().filter(|&(_, cell)| lives(cell)).collect();
        for &(pos, _) in &horde {
            map.set(pos, Cell::Floor);
        }
        Self { map, settled: CellSet::EMPTY, keys: 0, horde }
    }
}
