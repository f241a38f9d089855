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
            Verdict::Beatable => tr!("beatable in {0}, with no way to get stuck", steps),
            Verdict::CanGetStuck(ruin) => tr!("{0} leaves no way out", ruin),
            Verdict::Unbeatable(obstacle) => tr!("no exit can be reached: {0}", obstacle),
            Verdict::NoExit => tr!("there is no exit").to_owned(),
            Verdict::Undecided if self.route.is_empty() => {
                tr!("there are too many choices to tell whether it can be beaten").to_owned()
            }
            Verdict::Undecided => tr!(
                "beatable in {0}, but there are too many choices to rule out getting stuck",
                steps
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
                write!(
                    f,
                    "{}, {}; ",
                    plural!("{0} door", "{0} doors", doors),
                    plural!("{0} key", "{0} keys", keys)
                )?;
                if keys < doors {
                    f.write_str(&tr!("the door at {0} stays shut", at))
                } else {
                    f.write_str(&tr!("too few can be brought to the door at {0}", at))
                }
            }
            Self::TrapWall(at) => {
                f.write_str(&tr!("the trap wall at {0} can't be removed in time", at))
            }
            Self::Block(at) => {
                f.write_str(&tr!("the block at {0} can't be pushed out of the way", at))
            }
            Self::Transporter(at) => {
                f.write_str(&tr!("the transporter at {0} leads somewhere else", at))
            }
            Self::Wall(at) => f.write_str(&tr!("the way is closed at {0}", at)),
            Self::Boss(at) => {
                f.write_str(&tr!("no way out goes by the boss at {0}, which seals them", at))
            }
            Self::NoFloor => f.write_str(tr!("there is no floor to stand on")),
        }
    }
}

impl fmt::Display for Ruin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let at = self.at;
        match self.action {
            Action::Open => f.write_str(&tr!("opening the door at {0}", at)),
            Action::Spring => f.write_str(&tr!("stepping on the plate at {0}", at)),
            Action::Break => f.write_str(&tr!("breaking the wall at {0}", at)),
            Action::Push(side) => f.write_str(&tr!("pushing the block at {0} {1}", at, side.way())),
            Action::Travel => f.write_str(&tr!("taking the transporter at {0}", at)),
            Action::Take | Action::Walk | Action::Arrive => {
                f.write_str(&tr!("stepping to {0}", at))
            }
        }?;
        match self.left_behind {
            Some((Cell::Key, key)) => f.write_str(&tr!(" without the key at {0}", key)),
            Some((Cell::Plate(_), plate)) => {
                f.write_str(&tr!(" before stepping on the plate at {0}", plate))
            }
            Some((_, wall)) => f.write_str(&tr!(" before breaking the wall at {0}", wall)),
            None => Ok(()),
        }
    }
}
