//! The three searches: for a route, for a way to get stuck, and for all that can be reached.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::{HashMap, HashSet};

use super::fixtures::Fixtures;
use super::outlook::Outlook;
use super::state::{Identity, RouteStep, State};
use super::{Budget, Ruin};
use crate::model::{CellSet, Side};

#[derive(Clone, Copy, Debug)]
pub struct OutOfBudget;

pub struct Search<'a> {
    fixtures: &'a Fixtures,
    budget: Budget,
    left: u32,
    states: u32,
    /// Whether the goal can be reached from each state that has been decided.
    decided: HashMap<Identity, bool>,
    /// The cells that the party has entered in some state.
    entered: CellSet,
    /// Whether every state has been seen, so that `entered` lacks nothing.
    has_seen_all: bool,
}

/// The cells that the party is known to reach, and those that it isn't known not to.
pub struct Reach {
    pub proved: CellSet,
    pub possible: CellSet,
}

/// Whether the party does its chores as soon as it can, or only if it chooses to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Habit {
    Tidy,
    Careless,
}

/// A state that the search for a route has met.
struct Node {
    identity: Identity,
    /// The node before it, and the step from there.
    origin: Option<(usize, RouteStep)>,
    /// The state, and the cells entered on the way to it, until its steps have been tried.
    waiting: Option<Box<(State, CellSet)>>,
}

/// A state on the path that the search for a ruin is following.
struct Frame {
    state: State,
    /// The step that led here.
    step: Option<RouteStep>,
    untried: Vec<RouteStep>,
    is_known_to_win: bool,
}

impl<'a> Search<'a> {
    pub fn new(fixtures: &'a Fixtures, budget: Budget) -> Self {
        let (decided, entered) = Default::default();
        Self { fixtures, budget, left: budget.0, states: 0, decided, entered, has_seen_all: false }
    }

    pub fn states(&self) -> u32 {
        self.states
    }

    /// The choices that reach `goal`, with all chores done between them, if any do. It tries first
    /// the states that lack fewest keys. Once some states are decided, it stops at a winning one.
    pub fn route(
        &mut self,
        start: &State,
        goal: &CellSet,
    ) -> Result<Option<Vec<RouteStep>>, OutOfBudget> {
        let fixtures = self.fixtures;
        let mut nodes: Vec<Node> = Vec::new();
        let mut met = HashSet::default();
        let mut queue = BinaryHeap::new();
        let mut fresh = vec![(start.clone(), None)];
        let mut entered_before = CellSet::EMPTY;
        loop {
            for (state, origin) in fresh.drain(..) {
                let state = self.meet(state, Habit::Tidy)?;
                let identity = state.identity();
                let decided = self.decided.get(&identity).copied();
                if decided == Some(true) || state.has_reached(fixtures, goal) {
                    return Ok(Some(self.trace(&nodes, origin)));
                }
                if decided.is_some() || !met.insert(identity.clone()) {
                    continue;
                }
                let Some(doors) = Outlook::of(fixtures, &state, goal).doors_to_goal else {
                    continue;
                };
                let entered = entered_before | state.region;
                let spare_keys = i64::from(state.keys) - i64::from(doors);
                queue.push((spare_keys.min(0), Reverse(doors), entered.len(), nodes.len()));
                nodes.push(Node { identity, origin, waiting: Some(Box::new((state, entered))) });
            }
            let next =
                queue.pop().and_then(|(.., index)| Some((index, nodes[index].waiting.take()?)));
            let Some((index, waiting)) = next else {
                self.decided.extend(met.into_iter().map(|identity| (identity, false)));
                return Ok(None);
            };
            let (state, entered) = *waiting;
            entered_before = entered;
            let steps = state.choices(fixtures).into_iter();
            fresh.extend(steps.map(|step| (state.after(fixtures, step), Some((index, step)))));
        }
    }

    /// An action that loses the goal, for a party that can reach it from `start`.
    pub fn ruin(&mut self, start: &State, goal: &CellSet) -> Result<Option<Ruin>, OutOfBudget> {
        let fixtures = self.fixtures;
        self.left = self.budget.0;
        let future = Outlook::of(fixtures, start, &CellSet::EMPTY).cells;
        self.has_seen_all = true;
        let ruin = self.explore(start, goal, &future, Habit::Tidy);
        self.has_seen_all &= matches!(ruin, Ok(None));
        // Without such hazards the party can always go back for a chore.
        let chores = (fixtures.keys | fixtures.plates | fixtures.brittle | fixtures.easy_blocks)
            - fixtures.touchy;
        match ruin? {
            None if fixtures.has_hazards(start, &future) && !(chores & future).is_empty() => {
                self.explore(start, goal, &future, Habit::Careless)
            }
            ruin => Ok(ruin),
        }
    }

    /// Where the party can go from `start`, whether or not it still wins afterwards.
    /// It looks for each set of `wanted` cells in turn, with a budget for each.
    pub fn reach(&mut self, start: &State, wanted: &[(CellSet, Budget)]) -> Reach {
        let fixtures = self.fixtures;
        let mut possible = Outlook::of(fixtures, start, &CellSet::EMPTY).cells;
        for &(wanted, budget) in wanted {
            self.left = budget.0;
            loop {
                let unseen = (possible & wanted) - self.entered;
                self.decided.clear();
                let is_settled = self.has_seen_all || unseen.is_empty();
                match if is_settled { Ok(None) } else { self.route(start, &unseen) } {
                    Ok(Some(_)) => continue,
                    Ok(None) => possible = possible - unseen,
                    Err(OutOfBudget) => {}
                }
                break;
            }
        }
        // An easy block was pushed one way only, onto a cell that another way would have left open.
        let beside_easy = (fixtures.easy_blocks & possible).grown() & *fixtures.maze.open();
        // Idle blocks are pushed in no search, and one may free another.
        let unsearched = fixtures.idle_blocks;
        possible = (possible | beside_easy).flood(&unsearched);
        Reach {
            proved: self.with_idle_blocks(self.entered),
            possible: self.with_idle_blocks(possible),
        }
    }

    /// Walks every state depth first, until one loses. Since it stops there, a state that it has
    /// finished with wins, and so does any that leads to such a state: few need a search of their own.
    fn explore(
        &mut self,
        start: &State,
        goal: &CellSet,
        future: &CellSet,
        habit: Habit,
    ) -> Result<Option<Ruin>, OutOfBudget> {
        let fixtures = self.fixtures;
        let mut is_finished = HashMap::default();
        let mut path: Vec<Frame> = Vec::new();
        let mut next = Some((start.clone(), None));
        loop {
            if let Some((state, step)) = next.take() {
                let state = self.meet(state, habit)?;
                if let Some(&finished) = is_finished.get(&state.identity()) {
                    path.last_mut().into_iter().for_each(|last| last.is_known_to_win |= finished);
                } else {
                    is_finished.insert(state.identity(), false);
                    let is_known_to_win = state.has_reached(fixtures, goal);
                    let is_safe = !fixtures.has_hazards(&state, future)
                        && (is_known_to_win || fixtures.has_keys_for_all(&state, future));
                    self.has_seen_all &= !is_safe || habit == Habit::Careless;
                    let untried = match habit {
                        _ if is_safe => Vec::new(),
                        Habit::Tidy => state.choices(fixtures),
                        Habit::Careless => state.steps(fixtures),
                    };
                    path.push(Frame { state, step, untried, is_known_to_win });
                }
            }
            let Some(frame) = path.last_mut() else { return Ok(None) };
            if let Some(step) = frame.untried.pop() {
                next = Some((frame.state.after(fixtures, step), Some(step)));
            } else if frame.is_known_to_win || self.route(&frame.state, goal)?.is_some() {
                is_finished.insert(frame.state.identity(), true);
                self.decided.insert(frame.state.identity(), true);
                path.pop();
                path.last_mut().into_iter().for_each(|last| last.is_known_to_win = true);
            } else {
                return Ok(self.first_wrong_step(&path, goal));
            }
        }
    }

    /// The earliest step of `path` after which the goal is known to be lost, as it is at the end.
    fn first_wrong_step(&mut self, mut path: &[Frame], goal: &CellSet) -> Option<Ruin> {
        while let [_, .., before, _] = path {
            if before.is_known_to_win || !matches!(self.route(&before.state, goal), Ok(None)) {
                break;
            }
            path = &path[..path.len() - 1];
        }
        let [.., before, lost] = path else { return None };
        let done = |frame: &Frame| frame.state.clone().with_chores_done(self.fixtures).gone;
        let things = self.fixtures.keys | self.fixtures.plates | self.fixtures.brittle;
        let missed = ((done(before) - done(lost)) & things).first();
        let left_behind = missed.map(|pos| (self.fixtures.maze.map()[pos], pos));
        lost.step.map(|step| Ruin { action: step.action, at: step.to, left_behind })
    }

    fn meet(&mut self, state: State, habit: Habit) -> Result<State, OutOfBudget> {
        self.left = self.left.checked_sub(1).ok_or(OutOfBudget)?;
        self.states += 1;
        let state =
            if habit == Habit::Tidy { state.with_chores_done(self.fixtures) } else { state };
        self.entered = self.entered | state.touched(self.fixtures);
        Ok(state)
    }

    /// The steps that end with `origin`. All the states on the way are now known to win.
    fn trace(&mut self, nodes: &[Node], mut origin: Option<(usize, RouteStep)>) -> Vec<RouteStep> {
        let mut steps = Vec::new();
        while let Some((index, step)) = origin {
            self.decided.insert(nodes[index].identity.clone(), true);
            steps.push(step);
            origin = nodes[index].origin;
        }
        steps.reverse();
        steps
    }

    /// Adds to `reached` the cells under and beside the blocks that no search troubles to push.
    fn with_idle_blocks(&self, reached: CellSet) -> CellSet {
        let Fixtures { idle_blocks, maze, .. } = self.fixtures;
        let mut cells = reached;
        for (block, side) in idle_blocks.iter().flat_map(|at| Side::ALL.map(|side| (at, side))) {
            let has_pusher = block.step(side.opposite()).is_some_and(|at| reached.contains(at));
            if let Some(rest) = maze.slide(block, side).filter(|_| has_pusher) {
                cells =
                    cells | ((CellSet::only(block).grown() & *maze.open()) - CellSet::only(rest));
                cells.insert(block);
            }
        }
        cells
    }
}
