//! Turns the choices that a search found into a route that a player would take: only the deeds
//! that are needed, the nearest first, joined by short walks.

use std::cmp::Reverse;

use super::Question;
use super::layout::Layout;
use super::state::{Deed, State, Step};
use crate::model::{Cell, CellSet, Pickup, Pos};
use crate::proof::ways::Ways;

pub struct Route {
    pub steps: Vec<Step>,
    pub cells: Vec<Pos>,
}

pub fn build(layout: &Layout, question: &Question<'_>, start: &State, choices: &[Step]) -> Route {
    let mut steps = with_chores(layout, start.clone(), choices, &question.goal);
    let mut longest_first: Vec<usize> = (0..steps.len()).collect();
    longest_first.sort_by_key(|&index| Reverse(steps[index].map(|(_, walk)| walk)));
    // A door becomes needless only once the key behind it has, and a key once its door has.
    let mut has_shrunk = true;
    while std::mem::take(&mut has_shrunk) {
        for &index in &longest_first {
            let Some(dropped) = steps[index].take() else { continue };
            if wins(layout, start.clone(), steps.iter().flatten().map(|&(step, _)| step)) {
                has_shrunk = true;
            } else {
                steps[index] = Some(dropped);
            }
        }
    }
    walk(layout, question, start.clone(), steps.into_iter().flatten().map(|(step, _)| step))
}

/// Whether `steps` can be done in turn, and arrive with every prize.
pub fn wins(layout: &Layout, mut state: State, steps: impl Iterator<Item = Step>) -> bool {
    for step in steps {
        if step.deed == Deed::Arrive {
            return state.has_reached(layout, &CellSet::only(step.to));
        }
        let is_chore = matches!(step.deed, Deed::Take | Deed::Spring | Deed::Break);
        let is_done = !((layout.keys | layout.prizes | layout.plates | layout.brittle)
            - state.gone)
            .contains(step.to);
        if is_chore && is_done {
            continue;
        }
        let from = state.stances(layout, step).first();
        match from.and_then(|from| aim(layout, &state, step, from)) {
            Some(step) => state.take(layout, step),
            None => return false,
        }
    }
    false
}

/// The deed of `step`, done from `from` instead, if it can be.
fn aim(layout: &Layout, state: &State, step: Step, from: Pos) -> Option<Step> {
    let targets = state.targets(layout, step);
    let to = from.neighbours().find(|&to| targets.contains(to))?;
    state.step(layout, from, to).filter(|aimed| aimed.deed == step.deed)
}

/// The choices, with every chore between them and the arrival, and how far it is to each chore.
fn with_chores(
    layout: &Layout,
    mut state: State,
    choices: &[Step],
    goal: &CellSet,
) -> Vec<Option<(Step, usize)>> {
    let mut steps = Vec::new();
    for choice in choices.iter().map(Some).chain([None]) {
        while let Some((from, to, walk)) = nearest(&state, &state.chores(layout)) {
            let Some(step) = state.step(layout, from, to) else { break };
            state.take(layout, step);
            steps.push(Some((step, walk)));
        }
        if let Some(&choice) = choice {
            state.take(layout, choice);
            steps.push(Some((choice, usize::MAX)));
        }
    }
    let arrival = nearest(&state, goal);
    steps.push(arrival.map(|(from, to, _)| (Step { deed: Deed::Arrive, from, to }, 0)));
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
    layout: &Layout,
    question: &Question<'_>,
    mut state: State,
    steps: impl Iterator<Item = Step>,
) -> Route {
    let mut route = Route { steps: Vec::new(), cells: vec![state.at] };
    let mut trodden = CellSet::only(state.at);
    let price = |pos: Pos| match question.maze.map()[pos] {
        Cell::Pickup(Pickup::Poison) => 12,
        Cell::Stun | Cell::ForceField | Cell::Generator(..) => 4,
        _ if layout.soft.contains(pos) => 4,
        _ => 1,
    };
    for step in steps {
        let here = CellSet::only(route.cells[route.cells.len() - 1]);
        let stances = state.stances(layout, step);
        let floor = state.region | (layout.keys - state.gone);
        let ways = Ways::walking(&here, &stances, &floor, price);
        let from = ways.found.unwrap_or(step.from);
        let step = aim(layout, &state, step, from).unwrap_or(Step { from, ..step });
        let was_on_the_way = step.deed == Deed::Take && trodden.contains(step.to);
        state.take(layout, step);
        route.steps.push(step);
        if was_on_the_way {
            continue;
        }
        let mut cells = ways.path_to(from).split_off(1);
        match step.deed {
            Deed::Open | Deed::Break | Deed::Push(_) => {}
            Deed::Travel => cells.extend([step.to, state.at]),
            _ => cells.extend(Some(step.to).filter(|&to| to != from)),
        }
        cells.iter().for_each(|&pos| trodden.insert(pos));
        route.cells.extend(cells);
    }
    route
}
