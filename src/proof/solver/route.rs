//! Turns the choices that a search found into a route that a player would take: only the actions
//! that are needed, the nearest first, joined by short walks.

use std::cmp::Reverse;

use super::Question;
use super::fixtures::Fixtures;
use super::state::{Action, RouteStep, State};
use crate::model::{Cell, CellSet, Pickup, Pos};
use crate::proof::paths::Paths;

pub struct Route {
    pub steps: Vec<RouteStep>,
    pub cells: Vec<Pos>,
}

pub fn build(
    fixtures: &Fixtures,
    question: &Question<'_>,
    start: &State,
    choices: &[RouteStep],
) -> Route {
    let mut steps = with_chores(fixtures, start.clone(), choices, &question.goal);
    let mut longest_first: Vec<usize> = (0..steps.len()).collect();
    longest_first.sort_by_key(|&index| Reverse(steps[index].map(|(_, walk)| walk)));
    // A door becomes needless only once the key behind it has, and a key once its door has.
    let mut has_shrunk = true;
    while std::mem::take(&mut has_shrunk) {
        for &index in &longest_first {
            let Some(dropped) = steps[index].take() else { continue };
            if wins(fixtures, start.clone(), steps.iter().flatten().map(|&(step, _)| step)) {
                has_shrunk = true;
            } else {
                steps[index] = Some(dropped);
            }
        }
    }
    walk(fixtures, question, start.clone(), steps.into_iter().flatten().map(|(step, _)| step))
}

/// Whether `steps` can be done in turn, and arrive with every prize.
pub fn wins(fixtures: &Fixtures, mut state: State, steps: impl Iterator<Item = RouteStep>) -> bool {
    for step in steps {
        if step.action == Action::Arrive {
            return state.has_reached(fixtures, &CellSet::only(step.to));
        }
        let is_chore = matches!(step.action, Action::Take | Action::Spring | Action::Break);
        let is_done = !((fixtures.keys | fixtures.prizes | fixtures.plates | fixtures.brittle)
            - state.gone)
            .contains(step.to);
        if is_chore && is_done {
            continue;
        }
        let from = state.stances(fixtures, step).first();
        match from.and_then(|from| aim(fixtures, &state, step, from)) {
            Some(step) => state.take(fixtures, step),
            None => return false,
        }
    }
    false
}

/// The action of `step`, done from `from` instead, if it can be.
fn aim(fixtures: &Fixtures, state: &State, step: RouteStep, from: Pos) -> Option<RouteStep> {
    if step.is_from_afar() {
        return state.far_shots(fixtures).find(|&shot| shot == step);
    }
    let targets = state.targets(fixtures, step);
    let to = from.neighbours().find(|&to| targets.contains(to))?;
    state.step(fixtures, from, to).filter(|aimed| aimed.action == step.action)
}

/// The choices, with every chore between them and the arrival, and how far it is to each chore.
fn with_chores(
    fixtures: &Fixtures,
    mut state: State,
    choices: &[RouteStep],
    goal: &CellSet,
) -> Vec<Option<(RouteStep, usize)>> {
    let mut steps = Vec::new();
    for choice in choices.iter().map(Some).chain([None]) {
        while let Some((from, to, walk)) = nearest(&state, &state.chores(fixtures)) {
            let Some(step) = state.step(fixtures, from, to) else { break };
            state.take(fixtures, step);
            steps.push(Some((step, walk)));
        }
        if let Some(&choice) = choice {
            state.take(fixtures, choice);
            steps.push(Some((choice, usize::MAX)));
        }
    }
    let arrival = nearest(&state, goal);
    steps.push(arrival.map(|(from, to, _)| (RouteStep { action: Action::Arrive, from, to }, 0)));
    steps
}

/// The nearest of `targets`, as the cell beside it, itself, and the length of the walk.
fn nearest(state: &State, targets: &CellSet) -> Option<(Pos, Pos, usize)> {
    let mut reached = CellSet::only(state.at);
    for walk in 0.. {
        let rim = reached.grown();
        if let Some(to) = (rim & *targets).first() {
            return Some((
                to.neighbours().find(|&from| reached.contains(from)).unwrap_or(to),
                to,
                walk,
            ));
        }
        if targets.is_empty() || rim & state.region == reached {
            break;
        }
        reached = rim & state.region;
    }
    None
}

/// Joins winning `steps` by the easiest walks, doing each from the side that is nearest.
fn walk(
    fixtures: &Fixtures,
    question: &Question<'_>,
    mut state: State,
    steps: impl Iterator<Item = RouteStep>,
) -> Route {
    let mut route = Route { steps: Vec::new(), cells: vec![state.at] };
    let mut trodden = CellSet::only(state.at);
    let price = |pos: Pos| match question.maze.map()[pos] {
        Cell::Pickup(Pickup::Poison) => 12,
        Cell::Stun | Cell::ForceField | Cell::Generator(..) => 4,
        _ if fixtures.soft.contains(pos) => 4,
        _ => 1,
    };
    for step in steps {
        let here = CellSet::only(route.cells[route.cells.len() - 1]);
        let stances = state.stances(fixtures, step);
        let floor = state.region | (fixtures.keys - state.gone);
        let paths = Paths::walking(&here, &stances, &floor, price);
        let from = paths.found.unwrap_or(step.from);
        let step = aim(fixtures, &state, step, from).unwrap_or(RouteStep { from, ..step });
        let was_on_the_way = step.action == Action::Take && trodden.contains(step.to);
        state.take(fixtures, step);
        route.steps.push(step);
        if was_on_the_way {
            continue;
        }
        let mut cells = paths.path_to(from).split_off(1);
        match step.action {
            Action::Open | Action::Break | Action::Push(_) => {}
            Action::Travel => cells.extend([step.to, state.at]),
            _ => cells.extend(Some(step.to).filter(|&to| to != from)),
        }
        cells.iter().for_each(|&pos| trodden.insert(pos));
        route.cells.extend(cells);
    }
    route
}
