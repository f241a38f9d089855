//! Decides whether a level can be beaten, and never guesses: an answer is proved, or `Undecided`.
//!
//! A `State` is a maze, the keys in hand and the region that the party can walk about in without
//! changing anything. Chores, such as taking a key, can't do harm, so the search for a route does
//! them at once and branches only on real choices. The search for a way to get stuck then also
//! tries leaving chores undone. docs/proof.md has the rules and the reasoning.

mod blame;
mod fixtures;
mod outlook;
mod route;
pub mod samples;
mod search;
mod state;
#[cfg(test)]
pub mod tests;
mod verdict;
mod zones;

pub use fixtures::touchy_cells;
pub(super) use fixtures::{Comings, Fixtures};
pub use state::{Action, RouteStep};
pub(super) use state::{Identity, State};
pub use verdict::{Obstacle, Report, Ruin, Verdict};

use crate::dungeon::{Maze, World};
use crate::model::{Cell, CellSet, Direction, Map, Pos};
use search::{OutOfBudget, Search};

/// How many states the solver may try for each question. It is no measure of time, so the same
/// level gets the same answer on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget(pub u32);

impl Budget {
    /// Enough for most levels, and soon spent on the others.
    pub const QUICK: Self = Self(400);
    /// What `check` allows.
    pub const FULL: Self = Self(40_000);
}

/// A party somewhere in a maze, and where it wants to go.
#[derive(Clone, Copy, Debug)]
pub struct Question<'a> {
    pub maze: &'a Maze,
    pub from: Pos,
    pub keys: u32,
    /// Cells that must all be walked over on the way, such as markers.
    pub via: CellSet,
    /// Reaching any one of these cells wins.
    pub goal: CellSet,
}

/// What a search for a route came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Plan {
    /// The actions that win, none of them needless. The last one arrives.
    Found(Vec<RouteStep>),
    Impossible,
    Undecided,
}

/// Judges a fresh `map` in which any exit wins, for a party that appears beside the exit in
/// direction `arrival`, or else at the start.
pub fn solve(map: &Map, arrival: Option<Direction>, budget: Budget) -> Report {
    solve_for(map, arrival, |_| true, budget)
}

/// As [`solve`], but only the exits that pass `wins` are a way out. A boss must be met first,
/// unless the way in is one of those.
pub fn solve_for(
    map: &Map,
    arrival: Option<Direction>,
    wins: impl Fn(Direction) -> bool,
    budget: Budget,
) -> Report {
    let maze = Maze::new(map.clone());
    let goal = map.find(|cell| matches!(cell, Cell::Exit(direction) if wins(direction)));
    match maze.arrival(arrival) {
        Some(from) => {
            let is_way_back = arrival.is_some_and(&wins);
            let via = map.boss().iter().map(|&(pos, _)| pos).filter(|_| !is_way_back).collect();
            Question { maze: &maze, from, keys: 0, via, goal }.judge(budget)
        }
        None if goal.is_empty() => Report::bare(Verdict::NoExit),
        None => Report::bare(Verdict::Unbeatable(Obstacle::NoFloor)),
    }
}

/// A route from a cell of a dungeon that is being played, which leaves the cells of `keep_off` alone
/// unless they are its goal. It is the `known` one if that still wins.
pub fn route_in(
    world: &World,
    from: Pos,
    goal: CellSet,
    keep_off: CellSet,
    known: Option<&[RouteStep]>,
) -> Option<Vec<RouteStep>> {
    let open = world.terrain().settled_maze();
    let mut map = open.map().clone();
    (keep_off - goal - CellSet::only(from)).iter().for_each(|pos| map.set(pos, Cell::Wall));
    let maze = Maze::resumed(map, *open.settled());
    let question =
        Question { maze: &maze, from, keys: world.keys().into(), via: CellSet::EMPTY, goal };
    match known.filter(|steps| question.is_answered_by(steps)) {
        Some(steps) => Some(steps.to_vec()),
        None => {
            if let Plan::Found(steps) = question.plan(Budget::FULL) {
                Some(steps)
            } else {
                None
            }
        }
    }
}

impl Question<'_> {
    /// Looks for a route, and asks nothing else.
    pub fn plan(&self, budget: Budget) -> Plan {
        let fixtures = Fixtures::of(self);
        let start = State::start(&fixtures, self);
        match Search::new(&fixtures, budget).route(&start, &self.goal) {
            Ok(Some(choices)) => Plan::Found(route::build(&fixtures, self, &start, &choices).steps),
            Ok(None) => Plan::Impossible,
            Err(OutOfBudget) => Plan::Undecided,
        }
    }

    /// Whether `steps` still win from here.
    pub fn is_answered_by(&self, steps: &[RouteStep]) -> bool {
        let fixtures = Fixtures::of(self);
        route::wins(&fixtures, State::start(&fixtures, self), steps.iter().copied())
    }

    /// Looks for a route, for a way to get stuck, and for what can be reached.
    pub fn judge(&self, budget: Budget) -> Report {
        let fixtures = Fixtures::of(self);
        let start = State::start(&fixtures, self);
        let mut search = Search::new(&fixtures, budget);
        let choices = search.route(&start, &self.goal);
        let ruin = match choices {
            Ok(Some(_)) => search.ruin(&start, &self.goal),
            _ => Ok(None),
        };
        // Which cells can be reached is only for show, so it gets little of the budget.
        let for_cells = Budget(budget.0.min(Budget::QUICK.0).max(budget.0 / 100));
        let reach = search.reach(&start, &[(fixtures.exits, budget), (CellSet::ALL, for_cells)]);
        let verdict = match (&choices, ruin) {
            _ if self.goal.is_empty() => Verdict::NoExit,
            (Err(OutOfBudget), _) | (_, Err(OutOfBudget)) => Verdict::Undecided,
            (Ok(None), _) => Verdict::Unbeatable(blame::obstacle(self, &reach.proved)),
            (Ok(Some(_)), Ok(Some(ruin))) => Verdict::CanGetStuck(ruin),
            (Ok(Some(_)), Ok(None)) => Verdict::Beatable,
        };
        let route = choices.ok().flatten().map(|way| route::build(&fixtures, self, &start, &way));
        Report {
            verdict,
            start: Some(self.from),
            route: route.map(|route| route.cells).unwrap_or_default(),
            reachable: reach.possible,
            exits: exits_among(self.maze.map(), &reach.proved),
            states: search.states(),
        }
    }
}

/// The directions of the exits in `cells`, each once, in the order of their codes.
fn exits_among(map: &Map, cells: &CellSet) -> Vec<Direction> {
    let mut exits: Vec<_> = (cells.iter())
        .filter_map(|pos| if let Cell::Exit(direction) = map[pos] { Some(direction) } else { None })
        .collect();
    exits.sort();
    exits.dedup();
    exits
}
