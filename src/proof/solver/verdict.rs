//! The solver's answers, and how they are put into words.

use std::fmt;

use super::Action;
use crate::model::{Cell, CellSet, Direction, Pos};

/// All that the solver found out about one arrival in one map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub verdict: Verdict,
    /// Where the party appears.
    pub start: Option<Pos>,
    /// Every cell of a way to win, or none. Cells in a row share a side, except at a transporter.
    pub route: Vec<Pos>,
    /// Every cell but those that the party has been proved never to enter.
    pub reachable: CellSet,
    /// The exits that the party has been proved to reach, though perhaps not all in one game.
    pub exits: Vec<Direction>,
    /// How many states were tried.
    pub states: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// There is a way out, and nothing that the party does can lose it.
    Beatable,
    /// There is a way out, but it can be lost.
    CanGetStuck(Ruin),
    Unbeatable(Obstacle),
    /// There is nothing to reach.
    NoExit,
    /// The budget ran out. If there is a route, only getting stuck is in doubt.
    Undecided,
}

/// What stands on the least obstructed way to an exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The way has `doors` runs of doors, the party can get at `keys` keys, and it stops `at` one.
    Doors {
        doors: usize,
        keys: usize,
        at: Pos,
    },
    TrapWall(Pos),
    Block(Pos),
    Transporter(Pos),
    Wall(Pos),
    /// An exit is in reach, but not by way of the boss that seals it.
    Boss(Pos),
    /// The party has nowhere to stand.
    NoFloor,
}

/// An action after which there is no way out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ruin {
    pub action: Action,
    pub at: Pos,
    /// Something that the party could have seen to first, and now never can.
    pub left_behind: Option<(Cell, Pos)>,
}

impl Report {
    pub(super) fn bare(verdict: Verdict) -> Self {
        let (start, route, reachable, exits, states) = Default::default();
        Self { verdict, start, route, reachable, exits, states }
    }

    /// The cell that is to blame, if anything is wrong.
    pub fn guilty(&self) -> Option<Pos> {
        match self.verdict {
            Verdict::CanGetStuck(ruin) => Some(ruin.at),
            Verdict::Unbeatable(obstacle) => obstacle.cell(),
            Verdict::Beatable | Verdict::NoExit | Verdict::Undecided => None,
        }
    }

    /// The verdict and its reason, in the author's language.
    pub fn message(&self) -> String {
        let steps = plural!("{0} step", "{0} steps", self.route.len().saturating_sub(1));
        match self.verdict {
            Verdict::Beatable => format!("beatable in {steps}, with no way to get stuck"),
            Verdict::CanGetStuck(ruin) => format!("{ruin} leaves no way out"),
            Verdict::Unbeatable(obstacle) => format!("no exit can be reached: {obstacle}"),
            Verdict::NoExit => "there is no exit".to_owned(),
            Verdict::Undecided if self.route.is_empty() => {
                "there are too many choices to tell whether it can be beaten".to_owned()
            }
            Verdict::Undecided => format!(
                "beatable in {steps}, but there are too many choices to rule out getting stuck"
            ),
        }
    }
}

impl Obstacle {
    pub fn cell(self) -> Option<Pos> {
        match self {
            Self::Doors { at, .. }
            | Self::TrapWall(at)
            | Self::Block(at)
            | Self::Transporter(at)
            | Self::Boss(at)
            | Self::Wall(at) => Some(at),
            Self::NoFloor => None,
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Doors { doors, keys, at } => {
                write!(f, "{}, {}; ", plural!("{0} door", "{0} doors", doors), plural!("{0} key", "{0} keys", keys))?;
                if keys < doors {
                    write!(f, "the door at {at} stays shut")
                } else {
                    write!(f, "too few can be brought to the door at {at}")
                }
            }
            Self::TrapWall(at) => write!(f, "the trap wall at {at} can't be removed in time"),
            Self::Block(at) => write!(f, "the block at {at} can't be pushed out of the way"),
            Self::Transporter(at) => write!(f, "the transporter at {at} leads somewhere else"),
            Self::Wall(at) => write!(f, "the way is closed at {at}"),
            Self::Boss(at) => write!(f, "no way out goes by the boss at {at}, which seals them"),
            Self::NoFloor => f.write_str("there is no floor to stand on"),
        }
    }
}

impl fmt::Display for Ruin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let at = self.at;
        match self.action {
            Action::Open => write!(f, "opening the door at {at}"),
            Action::Spring => write!(f, "stepping on the plate at {at}"),
            Action::Break => write!(f, "breaking the wall at {at}"),
            Action::Push(side) => {
                write!(f, "pushing the block at {at} {}", side.way())
            }
            Action::Travel => write!(f, "taking the transporter at {at}"),
            Action::Take | Action::Walk | Action::Arrive => write!(f, "stepping to {at}"),
        }?;
        match self.left_behind {
            Some((Cell::Key, key)) => write!(f, " without the key at {key}"),
            Some((Cell::Plate(_), plate)) => write!(f, " before stepping on the plate at {plate}"),
            Some((_, wall)) => write!(f, " before breaking the wall at {wall}"),
            None => Ok(()),
        }
    }
}


