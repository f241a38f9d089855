//! Where a search stands, the steps that it tries from there, and what each of them did.

use std::rc::Rc;

use crate::model::Pos;
use crate::proof::adventure::maze_graph::Arrival;
use crate::proof::adventure::slice::VariableId;
use crate::proof::adventure::variables::Value;
use crate::proof::solver::RouteStep;
use crate::story::{Consequence, Move, Outcome, Phrase, Story};

#[derive(Clone)]
pub struct State {
    /// It agrees with `values`. The rest of it is left over from one way of getting here.
    pub story: Story,
    pub values: Rc<Vec<Value>>,
    pub spot: Spot,
}

/// Where the party is: a zone or a location, and in a dungeon, where in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    pub place: usize,
    pub within: Within,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Within {
    Anywhere,
    /// Anywhere that it may have got to since this arrival.
    Since(Arrival),
    /// In the region of this cell.
    Near(Pos),
}

/// Something to try at a location.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub place: usize,
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Story(Move),
    Maze(RouteStep),
    /// Does whatever it takes to settle the dungeon.
    Settle,
}

/// What a step did.
#[derive(Clone)]
pub struct Change {
    pub story: Story,
    pub writes: Vec<(VariableId, Value)>,
    /// Where the party then is, unless the game is over.
    pub to: Option<Spot>,
    pub wins: bool,
    pub is_harmless: bool,
    pub outcome: Outcome,
}

/// How a search plays.
#[derive(Clone, Copy)]
pub struct Manner<'a> {
    /// Whether a zone is one spot.
    pub is_merged: bool,
    /// The variables that no chore changes unless it is chosen. With none, all chores are done.
    pub watched: Option<&'a [bool]>,
    /// The variables that nothing may change.
    pub frozen: Option<&'a [bool]>,
    /// Whether it leaves an area unfinished once the question has its answer.
    pub is_hasty: bool,
}

impl Manner<'_> {
    pub const THOROUGH: Self =
        Self { is_merged: true, watched: None, frozen: None, is_hasty: false };

    pub fn watches(self, id: VariableId) -> bool {
        self.watched.is_some_and(|watched| watched[id.0])
    }

    /// Whether it follows a dungeon's maze step by step, rather than only settle it.
    pub(super) fn follows(self, maze: VariableId) -> bool {
        self.watched.is_none_or(|watched| watched[maze.0])
    }
}

impl State {
    pub fn value(&self, id: VariableId) -> Value {
        self.values[id.0]
    }

    /// The state after a change that leaves the party somewhere.
    pub fn after(&self, change: &Change) -> Self {
        let mut values = self.values.clone();
        for &(id, value) in &change.writes {
            Rc::make_mut(&mut values)[id.0] = value;
        }
        Self { story: change.story.clone(), values, spot: change.to.unwrap_or(self.spot) }
    }

    pub fn take(&mut self, change: &Change) {
        *self = self.after(change);
    }
}

impl Change {
    /// Whether it drops or puts out something, with no rule's answer.
    pub fn only_lets_go(&self) -> bool {
        self.lets_go() && self.outcome.answers().next().is_none()
    }

    pub(super) fn lets_go(&self) -> bool {
        let mut consequences = self.outcome.0.iter();
        consequences
            .any(|it| matches!(it, Consequence::Remark(Phrase::Dropped | Phrase::PutOut, _)))
    }

    pub(super) fn value(&self, id: VariableId, before: &State) -> Value {
        self.writes
            .iter()
            .find(|&&(written, _)| written == id)
            .map_or(before.value(id), |&(_, value)| value)
    }

    pub(super) fn write(&mut self, id: VariableId, value: Value, before: &State) {
        self.writes.retain(|&(written, _)| written != id);
        self.writes.extend((value != before.value(id)).then_some((id, value)));
    }
}
