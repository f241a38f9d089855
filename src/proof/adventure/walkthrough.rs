//! Turns the choices that a search found into the moves that a player would make: only the chores
//! that are needed, the nearest first, joined by short walks.
//!
//! None of this depends on where in an area the party stands. So a plan made after its first move
//! goes on towards the same thing, and following hints never goes round in circles.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashSet;

use super::area::{Area, Link, is_chore, way_back};
use super::game::{Action, Change, Game, Manner, Spot, State, Step};
use super::maze_graph::MazeGraph;
use super::search::{Choice, Search, explore};
use super::slice::VariableId;
use super::{Leg, OutOfBudget, Plan, Result, Task};
use crate::story::{Consequence, Move, Outcome, Phrase};

/// How many scenes it would walk through to save a dungeon.
const DUNGEON: u32 = 10;

/// Bounds the searches that are spent on finding needless chores, by the size of each.
const PRUNING: usize = 60_000;

pub fn plan(game: &Game) -> Result<Option<Plan>> {
    plan_from(game, &game.start_in(Manner { is_merged: false, ..Manner::THOROUGH })?)
}

fn plan_from(game: &Game, standing: &State) -> Result<Option<Plan>> {
    let (start, left) = (&merged(game, standing), game.meter.left());
    let Some(mut choices) = Search::new(game, None).way(start, usize::MAX)? else {
        return Ok(None);
    };
    let (most, allowance) = (choices.len(), 4 * (left - game.meter.left()) + 2000);
    let frozen = freeze(game, vec![false; game.slice.variables.len()], |frozen| {
        let way = game.meter.within(allowance, || Search::new(game, Some(frozen)).way(start, most));
        way.ok().flatten().map(|way| choices = way).is_some()
    });
    let manner = Manner { frozen: Some(&frozen), ..Manner::THOROUGH };
    for strolls in [Strolls::Skipped, Strolls::Taken] {
        let walk = Walk { game, state: standing.clone(), plan: Plan::default() };
        if let Some(plan) = walk.through(&choices, strolls, manner)? {
            return Ok(Some(plan));
        }
    }
    Err(OutOfBudget)
}

/// Makes `choices` with as few chores as they need, where those that change a `watched` variable
/// aren't chores. Gives the plan, and the states before and after its last move.
pub fn lazily(
    game: &Game,
    choices: &[Choice],
    watched: &[bool],
) -> Result<Option<(Plan, State, State)>> {
    let can_follow = |frozen: &[bool]| {
        let manner = Manner { watched: Some(watched), frozen: Some(frozen), ..Manner::THOROUGH };
        let mut state = game.start_in(manner)?;
        for choice in choices {
            let area = Area::around(&state, game, manner)?;
            let from = game.normal(choice.from, &area.state, manner)?;
            let is_it =
                |link: &&Link| link.from == from && link.step == choice.step && !link.change.wins;
            let Some(link) = area.links.iter().find(is_it) else { return Ok(false) };
            state = area.state.after(&link.change);
        }
        Ok(true)
    };
    let frozen = freeze(game, vec![false; watched.len()], |frozen| {
        frozen.iter().zip(watched).all(|(&is_frozen, &is_watched)| !(is_frozen && is_watched))
            && can_follow(frozen) == Ok::<_, OutOfBudget>(true)
    });
    let manner = Manner { watched: Some(watched), frozen: Some(&frozen), ..Manner::THOROUGH };
    let state = game.start_in(Manner { is_merged: false, ..manner })?;
    let mut walk = Walk { game, state: state.clone(), plan: Plan::default() };
    let mut before = state;
    for choice in choices {
        walk.do_chores(manner)?;
        let Some(last) = walk.make(choice, manner)? else { return Ok(None) };
        before = last;
    }
    let is_over = walk.plan.0.iter().any(|leg| leg.outcome.ending().is_some());
    Ok((!is_over).then_some((walk.plan, before, merged(game, &walk.state))))
}

/// A move of a way to win from `before` that can never be made from `after`.
pub fn first_lost(game: &Game, before: &State, after: &State) -> Result<Option<Leg>> {
    let Some(Plan(legs)) = plan_from(game, before)? else { return Ok(None) };
    let mut fired = HashSet::default();
    let mut places = HashSet::default();
    let mut carried = HashSet::default();
    explore(game, after.clone(), Manner::THOROUGH, |area| {
        for &spot in &area.spots {
            places
                .extend(game.zones.around(spot.place).iter().map(|&place| game.places.ids[place]));
        }
        fired.extend(area.links.iter().flat_map(|link| link.change.outcome.answers()));
        fired.extend(game.slice.rules().map(|(id, _)| id).filter(|&id| {
            game.places
                .book()
                .rule(id)
                .sets()
                .any(|flag| area.state.story.progress().flags.contains(flag))
        }));
        carried.extend(area.state.story.carried().into_iter().map(|item| item.id.clone()));
        true
    })?;
    let is_lost = |consequence: &Consequence| match consequence {
        Consequence::Fired(id) => {
            game.slice.role(*id).is_some_and(|it| it.is_useful) && !fired.contains(id)
        }
        Consequence::Arrived(id) => !places.contains(id),
        Consequence::Remark(Phrase::Taken, Some(item)) => !carried.contains(item),
        Consequence::Ended(_) => true,
        _ => false,
    };
    // What a rule does tells an author more than the fetching that leads up to it.
    let lost = legs.into_iter().filter(|leg| leg.outcome.0.iter().any(is_lost));
    Ok(lost.min_by_key(|leg| leg.outcome.answers().next().is_none()))
}

/// Freezes as many variables as `is_enough` allows, trying many at a time and then fewer.
fn freeze(
    game: &Game,
    mut frozen: Vec<bool>,
    mut is_enough: impl FnMut(&[bool]) -> bool,
) -> Vec<bool> {
    let mut ids: Vec<VariableId> = game.slice.ids().rev().collect();
    // Last places first, and the story before the dungeons that it leads through.
    ids.sort_by_key(|id| game.slice.variables[id.0].dungeon().map(Reverse));
    let size = 1 + ids.len() + game.slice.rules().count() + game.zones.count();
    let mut tries = PRUNING / size;
    let mut pending = std::collections::VecDeque::from([&ids[..]]);
    while let Some(group) = pending.pop_front().filter(|group| tries > 0 && !group.is_empty()) {
        tries -= 1;
        group.iter().for_each(|id| frozen[id.0] = true);
        if !is_enough(&frozen) {
            group.iter().for_each(|id| frozen[id.0] = false);
            let (first, second) = group.split_at(group.len() / 2);
            pending.extend([first, second].into_iter().filter(|_| group.len() > 1));
        }
    }
    frozen
}

fn merged(game: &Game, state: &State) -> State {
    State { spot: Spot { place: game.zones.of(state.spot.place), ..state.spot }, ..state.clone() }
}

/// To the search, just stepping into a dungeon is a chore, since its exit then counts as used. To a
/// player it is a pointless stroll, which can nearly always wait until they have business there.
#[derive(Clone, Copy, PartialEq)]
enum Strolls {
    Skipped,
    Taken,
}

/// A party that goes from location to location, and what it has done.
struct Walk<'a> {
    game: &'a Game<'a>,
    state: State,
    plan: Plan,
}

impl Walk<'_> {
    /// Makes each choice after the chores that can be done before it, up to the ending.
    fn through(
        mut self,
        choices: &[Choice],
        strolls: Strolls,
        manner: Manner,
    ) -> Result<Option<Plan>> {
        for choice in choices {
            let (state, legs) = self.do_chores(manner)?;
            if strolls == Strolls::Skipped && legs < self.plan.0.len() {
                let mut direct = Walk { game: self.game, state, plan: Plan::default() };
                if direct.make(choice, manner)?.is_some() {
                    self.plan.0.splice(legs.., direct.plan.0);
                    self.state = direct.state;
                    continue;
                }
            }
            if self.make(choice, manner)?.is_none() {
                return Ok(None);
            }
        }
        let last = self.plan.0.iter().position(|leg| leg.outcome.ending().is_some());
        Ok(last.map(|last| {
            self.plan.0.truncate(last + 1);
            self.plan
        }))
    }

    /// Does every chore that leaves it able to come back, the nearest first and strolls last. Gives
    /// the state and the number of legs after the last that was more than a stroll.
    fn do_chores(&mut self, manner: Manner) -> Result<(State, usize)> {
        let game = self.game;
        let mut worked = (self.state.clone(), self.plan.0.len());
        loop {
            let is_work = |leg: &Leg| leg.is_notable || matches!(leg.task, Task::Maze(_));
            if self.plan.0[worked.1..].iter().any(is_work) {
                worked = (self.state.clone(), self.plan.0.len());
            }
            let home = merged(game, &self.state).spot;
            let is_home = |spot, state: &State| game.normal(home, state, manner) == Ok(spot);
            let after_a_chore = |state: &State, change: &Change| {
                let to =
                    change.to.filter(|_| !change.writes.is_empty() && is_chore(change, manner));
                to.filter(|to| game.places.could_return(to.place, home.place))
                    .map(|_| merged(game, &state.after(change)))
            };
            let leads_home = |state: &State, _: &Step, change: &Change| {
                let after = after_a_chore(state, change)
                    .filter(|it| game.places.shortcuts.areas || it.spot.place == home.place);
                after.map_or(Ok(false), |after| {
                    Ok(way_back(after, is_home, game, manner)?.is_some())
                })
            };
            let is_no_stroll = |state: &State, step: &Step, change: &Change| {
                let is_a_stroll = matches!(step.action, Action::Story(Move::Go(_)))
                    && change
                        .writes
                        .iter()
                        .all(|(id, _)| game.slice.variables[id.0].dungeon().is_some());
                Ok(!is_a_stroll && leads_home(state, step, change)?)
            };
            if self.go_and(manner, is_no_stroll)?.is_some()
                || self.go_and(manner, leads_home)?.is_some()
            {
                continue;
            }
            // A way home that passes a spot twice takes a longer look to find.
            let key = Area::around(&merged(game, &self.state), game, manner)?.key();
            let stays_in_the_area = |state: &State, _: &Step, change: &Change| {
                let Some(after) = after_a_chore(state, change) else { return Ok(false) };
                let area = Area::around(&after, game, manner)?;
                // There is no way home if it has become a way to win.
                let wins = area.links.iter().any(|link| link.change.wins);
                Ok(area.key() == key || (wins && area.state.values == key.0))
            };
            if self.go_and(manner, stays_in_the_area)?.is_none() {
                return Ok(worked);
            }
        }
    }

    /// Goes and makes a choice, and gives the state just before it.
    fn make(&mut self, choice: &Choice, manner: Manner) -> Result<Option<State>> {
        let game = self.game;
        let has_won = self.plan.0.last().is_some_and(|leg| leg.outcome.ending().is_some());
        if has_won {
            return Ok(Some(self.state.clone()));
        }
        self.go_and(manner, |state, step, _| {
            Ok(*step == choice.step
                && game.normal(choice.from, state, manner)? == merged(game, state).spot)
        })
    }

    /// Walks to the nearest step that `is_wanted` and takes it. Gives the state just before it.
    fn go_and(
        &mut self,
        manner: Manner,
        is_wanted: impl Fn(&State, &Step, &Change) -> Result<bool>,
    ) -> Result<Option<State>> {
        let (game, manner) = (self.game, Manner { is_merged: false, ..manner });
        self.state.spot = game.normal(self.state.spot, &self.state, manner)?;
        // Each spot, with the one before it and the step from there.
        let mut trail: Vec<(Spot, Option<(usize, Step)>)> = vec![(self.state.spot, None)];
        let mut done = HashSet::default();
        let mut pending = BinaryHeap::from([Reverse((0, self.state.spot, 0))]);
        while let Some(Reverse((cost, spot, index))) = pending.pop() {
            if !done.insert(spot) {
                continue;
            }
            let state = State { spot, ..self.state.clone() };
            for step in game.steps(&state, manner)? {
                let Some(change) = game.attempt(&state, &step, manner)? else { continue };
                if is_wanted(&state, &step, &change)? {
                    let origins = std::iter::successors(trail[index].1.as_ref(), |(index, _)| {
                        trail[*index].1.as_ref()
                    });
                    let walk: Vec<_> = origins.map(|(_, step)| step).collect();
                    for step in walk.into_iter().rev() {
                        self.take(step, manner)?;
                    }
                    let before = self.state.clone();
                    return self.take(&step, manner).map(|()| Some(before));
                }
                if let Some(to) = change
                    .to
                    .filter(|to| change.writes.is_empty() && !change.wins && !done.contains(to))
                {
                    let is_a_crossing =
                        to.place != spot.place && game.places.graph(to.place).is_some();
                    pending.push(Reverse((
                        cost + if is_a_crossing { DUNGEON } else { 1 },
                        to,
                        trail.len(),
                    )));
                    trail.push((to, Some((index, step))));
                }
            }
        }
        Ok(None)
    }

    fn take(&mut self, step: &Step, manner: Manner) -> Result<()> {
        let game = self.game;
        let Some(change) = game.attempt(&self.state, step, manner)? else { return Ok(()) };
        let is_settled = game.node_at(self.state.spot, &self.state)?.is_none();
        let keep_off = |it: &MazeGraph| {
            if is_settled { it.dungeon().stops } else { it.dungeon().stops | it.touchy() }
        };
        let keep_off = game
            .places
            .graph(step.place)
            .map(|graph| keep_off(&graph.borrow()))
            .unwrap_or_default();
        let story = self.state.story.seen_from(game.places.ids[step.place]);
        let is_story = |&(id, _): &(VariableId, _)| game.slice.variables[id.0].dungeon().is_none();
        let mut add = |task, outcome: &Outcome, is_notable| {
            self.plan.0.push(Leg {
                story: story.clone(),
                task,
                outcome: outcome.clone(),
                is_notable,
                keep_off,
            });
        };
        match &step.action {
            Action::Story(made) => add(
                Task::Story(made.clone()),
                &change.outcome,
                change.wins || change.writes.iter().any(is_story),
            ),
            Action::Maze(taken) => add(
                Task::Maze(*taken),
                &change.outcome,
                !change.is_harmless || change.writes.iter().any(is_story),
            ),
            Action::Settle => {
                let mut node = game.node_at(self.state.spot, &self.state)?.map(|(_, node)| node);
                while let Some((edge, graph)) =
                    node.and_then(|it| it.towards_settled).zip(game.places.graph(step.place))
                {
                    add(Task::Maze(edge.step), &Outcome::default(), false);
                    node = Some(graph.borrow().node(edge.to));
                }
            }
        }
        self.state.take(&change);
        Ok(())
    }
}
