//! The proof of a whole adventure. It makes every move through `Story::apply` and changes every
//! maze through `Maze`, as the game does, and it never guesses: an answer is exact, or `OutOfBudget`.
//!
//! | File | Job |
//! |---|---|
//! | `places`, `maze_graph` | what holds for every question: how locations link, and each dungeon's graph |
//! | `variables`, `slice`, `chores`, `zones` | for one goal: what bears on it, what can't do harm, and which walks are free |
//! | `game` | the moves from a state, and where each leads |
//! | `area` | merges the spots that can be walked between, and does their chores |
//! | `search`, `stuck` | can it be won, and can that be lost |
//! | `tour`, `reach` | what can be seen to happen, and what never can |
//! | `walkthrough`, `plan` | the moves that a player would make |
//!
//! docs/proof.md has the reasoning.

mod area;
mod chores;
mod game;
mod maze_graph;
mod places;
mod plan;
mod reach;
pub mod samples;
mod search;
mod slice;
mod stuck;
#[cfg(test)]
pub mod tests;
mod tour;
mod variables;
mod walkthrough;
mod zones;

use std::cell::Cell;

pub use plan::{Leg, Plan, Task};
pub use reach::Unreached;
pub use stuck::Trap;

use foldhash::HashSet;

use crate::model::rule::RuleId;
use crate::model::{EndingId, EndingKind, LocationId};
use crate::session::Session;
use crate::story::{Book, Outcome};
use game::Game;
use places::Places;
use slice::Bearings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfBudget;

type Result<T> = std::result::Result<T, OutOfBudget>;

/// What a search is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Any winning end.
    Win,
    /// This death or end.
    Ending(EndingId),
    /// To see each of these happen, though not in one game.
    Witness { rules: HashSet<RuleId>, endings: HashSet<EndingId> },
}

/// Which of the search's shortcuts it takes. None changes an answer, which tests switch them off
/// to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortcuts {
    /// Leaves out the state and the rules that don't bear on the goal.
    pub slices: bool,
    /// Merges the locations that free exits join.
    pub zones: bool,
    /// Merges the spots that can be walked between just now.
    pub areas: bool,
    /// Makes harmless changes at once.
    pub chores: bool,
    /// Forgets a maze once it is settled, and takes the solver's shortcuts in it.
    pub mazes: bool,
    /// Shows that no skipped chore can lose the game, rather than try skipping each.
    pub bounds: bool,
    /// Looks round for what can happen, before it asks of each thing that is left.
    pub tours: bool,
}

/// Questions about a game, from where it stands.
pub struct Proof {
    places: Places,
    bearings: Bearings,
    meter: Meter,
    /// What the last turn did, which at the start of a game is what its `enter` rules did.
    opening: Outcome,
}

/// What is left of a question's budget. It counts moves and not time, so an adventure gets the same
/// answer on every machine.
struct Meter(Cell<u32>);

impl Proof {
    /// The moves that one question may try, beyond a few for each location.
    const BUDGET: u32 = 1_000_000;

    /// The game must not be over.
    pub fn of(session: &Session) -> Result<Self> {
        Self::taking(Shortcuts::ALL, session)
    }

    pub fn taking(shortcuts: Shortcuts, session: &Session) -> Result<Self> {
        let meter = Meter(Cell::new(Self::BUDGET));
        let places = Places::of(session, shortcuts, &meter)?;
        Ok(Self {
            bearings: Bearings::of(&places),
            places,
            meter,
            opening: session.last_outcome().clone(),
        })
    }

    pub fn can_reach(&self, goal: &Goal) -> Result<bool> {
        let game = self.game(goal);
        search::Search::new(&game, None).wins(&game.start()?)
    }

    /// A way to the goal with no needless chore, if there is one.
    pub fn plan(&self, goal: &Goal) -> Result<Option<Plan>> {
        walkthrough::plan(&self.game(goal))
    }

    /// Some ways to be left alive and unable to win, in a game that can be won. There are none only
    /// if no such way exists, or each needs a harmless thing to be dropped.
    pub fn traps(&self) -> Result<Vec<Trap>> {
        stuck::traps(&self.game(&Goal::Win))
    }

    /// What is proved never to happen. Whatever the budget leaves in doubt is left out.
    pub fn unreached(&self) -> Unreached {
        reach::unreached(self)
    }

    /// A location, and those that free exits lead to from it, if no exit or rule leads from there
    /// towards a winning end, however open.
    pub fn dead_ends_from(&self, id: LocationId) -> Vec<LocationId> {
        self.places.dead_ends_from(id)
    }

    /// Begins a question, with a full budget.
    fn game<'a>(&'a self, goal: &'a Goal) -> Game<'a> {
        self.meter.0.set(self.budget());
        Game::new(self, goal)
    }

    fn budget(&self) -> u32 {
        Self::BUDGET.saturating_add(40 * self.places.ids.len() as u32)
    }
}

impl Goal {
    fn witness(
        rules: impl IntoIterator<Item = RuleId>,
        endings: impl IntoIterator<Item = EndingId>,
    ) -> Self {
        Self::Witness { rules: HashSet::from_iter(rules), endings: HashSet::from_iter(endings) }
    }

    /// Whether reaching an ending answers the question.
    pub fn is_won_by(&self, id: EndingId, book: &Book) -> bool {
        match self {
            Self::Win => book.ending_kind(id) == EndingKind::End,
            Self::Ending(wanted) => id == *wanted,
            Self::Witness { .. } => false,
        }
    }

    fn wants_ending(&self, id: EndingId, book: &Book) -> bool {
        self.is_won_by(id, book)
            || matches!(self, Self::Witness { endings, .. } if endings.contains(&id))
    }

    fn wants_rule(&self, id: RuleId) -> bool {
        matches!(self, Self::Witness { rules, .. } if rules.contains(&id))
    }
}

impl Shortcuts {
    pub const ALL: Self = Self {
        slices: true,
        zones: true,
        areas: true,
        chores: true,
        mazes: true,
        bounds: true,
        tours: true,
    };
}

impl Meter {
    fn spend(&self, cost: u32) -> Result<()> {
        let left = self.left().checked_sub(cost);
        self.0.set(left.unwrap_or(0));
        left.map(drop).ok_or(OutOfBudget)
    }

    fn left(&self) -> u32 {
        self.0.get()
    }

    /// Does some work with no more than `most` of the budget.
    fn within<T>(&self, most: u32, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let kept = self.left().saturating_sub(most);
        self.0.set(self.left() - kept);
        let result = work();
        self.0.set(self.left() + kept);
        result
    }
}
