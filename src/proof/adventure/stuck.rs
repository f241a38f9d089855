//! Whether a party can be left alive and unable to win.
//!
//! Doing chores at once hides the party that skips one, and trying every subset of them would take
//! for ever. So each step is judged twice. The party that has done every chore shows that the step
//! can be taken. A make-believe party that has done only those which the step can't be taken without
//! is no better off than any real one: if it can walk back, or win, all of them can. If it can't,
//! one chore that it lacks becomes *watched*, a choice like any other, and the search starts again.

use std::collections::VecDeque;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::area::{Area, Link, way_back};
use super::chores::wins_on_entering;
use super::game::{Action, Game, Manner, Spot, State, Within};
use super::search::{Choice, Search, explore};
use super::slice::{VariableId, is_forced};
use super::variables::{MazeValue, Value, Variable, Write};
use super::walkthrough;
use super::{Leg, OutOfBudget, Plan, Proof, Result};
use crate::model::rule::{Trigger, Verb};
use crate::story::{Consequence, Move, Story};

const MOST_TRAPS: usize = 10;

/// How much is spent on looking for more traps, once one is known.
const AFTER_THE_FIRST: u32 = 20_000;

/// A way to get stuck.
pub struct Trap {
    /// It ends with the move after which the game can't be won.
    pub plan: Plan,
    /// The story after that.
    pub story: Story,
    /// The first thing that a party would have gone on to do, and now never can.
    pub lost: Option<Leg>,
}

/// What a round of the search came to.
enum Finding {
    /// The choices that lead to each trap.
    Traps(Vec<Vec<Choice>>),
    MustWatch(VariableId),
}

struct Judge<'a> {
    game: &'a Game<'a>,
    search: Search<'a>,
    watched: Vec<bool>,
    /// The game as it begins, with all dungeons unknown that may have been left in a worse state.
    least: State,
    /// The steps that can be taken if a variable never changes.
    without: HashMap<VariableId, HashSet<(Spot, usize, Option<Move>)>>,
}

pub fn traps(game: &Game) -> Result<Vec<Trap>> {
    let mut least = game.start()?;
    for maze in game.places.mazes().filter_map(|place| game.maze_of(place)) {
        let is_fresh = matches!(least.value(maze).maze(), MazeValue::Is(_));
        if is_fresh || game.maze_of(least.spot.place) == Some(maze) {
            Rc::make_mut(&mut least.values)[maze.0] =
                if is_fresh { MazeValue::Unknown } else { MazeValue::Settled }.into();
        }
    }
    let watched = game
        .slice
        .ids()
        .map(|id| !game.places.shortcuts.bounds || !never_worsens(id, &least, game))
        .collect();
    let mut judge = Judge {
        game,
        search: Search::new(game, None),
        watched,
        least,
        without: HashMap::default(),
    };
    loop {
        watch_what_follows(&mut judge.watched, game);
        judge.without.clear();
        let ways = match judge.round()? {
            Finding::Traps(ways) => ways,
            Finding::MustWatch(id) => {
                judge.watched[id.0] = true;
                continue;
            }
        };
        let mut traps = Vec::new();
        for choices in &ways {
            game.meter.0.set(game.meter.left().max(if traps.is_empty() {
                Proof::BUDGET
            } else {
                AFTER_THE_FIRST
            }));
            match judge.tell(choices) {
                Ok(trap) => traps.extend(trap),
                Err(out) if traps.is_empty() => return Err(out),
                Err(_) => break,
            }
        }
        if traps.is_empty() == ways.is_empty() {
            return Ok(traps);
        }
        if judge.watched.iter().all(|&it| it) {
            return Err(OutOfBudget);
        }
        // The way led through a room that every real party wins in.
        judge.watched.fill(true);
    }
}

/// Whether only chores raise a variable, and it is never worse than it is at the `start`.
fn never_worsens(id: VariableId, start: &State, game: &Game) -> bool {
    let mut writers =
        game.slice.rules().filter(|(_, role)| role.writes.iter().any(|&(it, _)| it == id));
    game.chores.rises(id)
        && match game.slice.variables[id.0] {
            Variable::Maze(location) => {
                let graph = game.places.find(location).and_then(|place| game.places.graph(place));
                writers.next().is_none() && graph.is_some_and(|graph| graph.borrow().can_settle())
            }
            Variable::Flag(ref flag) if !start.story.progress().flags.contains(flag) => writers
                .all(|(rule, role)| {
                    game.chores.is_chore(rule) || !role.writes.contains(&(id, Write::Up))
                }),
            _ => writers.all(|(rule, _)| game.chores.is_chore(rule)),
        }
}

/// Also watches whatever can decide a watched variable behind the party's back.
fn watch_what_follows(watched: &mut [bool], game: &Game) {
    let (slice, book) = (&game.slice, game.places.book());
    loop {
        let mut more: Vec<VariableId> = Vec::new();
        let dungeons: HashSet<_> = slice
            .ids()
            .filter(|id| watched[id.0])
            .filter_map(|id| slice.variables[id.0].dungeon())
            .collect();
        for id in slice.ids() {
            match &slice.variables[id.0] {
                variable if variable.dungeon().is_some_and(|it| dungeons.contains(&it)) => {
                    more.push(id)
                }
                // In the dark, a thing on a marker is walked past.
                Variable::Item(item)
                    if watched[id.0]
                        && book
                            .item(item)
                            .is_some_and(|it| it.marker.is_some() && it.is_portable()) =>
                {
                    more.extend(&slice.sight);
                }
                _ => {}
            }
        }
        for (id, role) in slice.rules() {
            let (rule, written) = (book.rule(id), || role.writes.iter().map(|&(it, _)| it));
            let comes_unasked = is_forced(rule, book) || rule.on == Trigger::Verb(Verb::Go);
            let is_watched = written().any(|it| watched[it.0]);
            if is_watched && comes_unasked && !wins_on_entering(id, game.places, slice, game.goal) {
                more.extend(role.reads.iter().map(|&(it, _)| it));
                more.extend(
                    slice
                        .rules()
                        .filter(|(_, it)| it.hides.contains(&id))
                        .flat_map(|(_, it)| &it.reads)
                        .map(|&(it, _)| it),
                );
            }
            // A make-believe party could otherwise count the same deed twice.
            if written()
                .any(|it| watched[it.0] && matches!(slice.variables[it.0], Variable::Counter(_)))
            {
                more.extend(written());
            }
        }
        more.retain(|id| !watched[id.0]);
        if more.is_empty() {
            return;
        }
        more.into_iter().for_each(|id| watched[id.0] = true);
    }
}

impl Judge<'_> {
    /// Goes through every area from which the game can be won.
    fn round(&mut self) -> Result<Finding> {
        let (game, watched) = (self.game, self.watched.clone());
        let manner = Manner { watched: Some(&watched), ..Manner::THOROUGH };
        let start = game.start_in(manner)?;
        if let Some(id) = self.lack(&start, &self.poorest(&start, &[]))? {
            return Ok(Finding::MustWatch(id));
        }
        let mut trail: Vec<Option<(usize, Choice)>> = Vec::new();
        let (mut met, mut traps, mut fatal) = (HashSet::default(), Vec::new(), Vec::new());
        let mut pending = VecDeque::from([(start, None)]);
        let mut stop_at = 0;
        while let Some((state, origin)) = pending.pop_front() {
            let entry = (Rc::clone(&state.values), state.spot);
            if met.contains(&entry) {
                continue;
            }
            if traps.len() >= MOST_TRAPS || game.meter.left() < stop_at {
                break;
            }
            let area = Area::around(&state, game, manner)?;
            let is_new = met.insert(area.key());
            met.insert(entry);
            if !is_new {
                continue;
            }
            if let Some(maze) = unsettled(&area, game, manner) {
                return Ok(Finding::MustWatch(maze));
            }
            trail.push(origin);
            for link in area.links.iter().filter(|link| link.change.to.is_some()) {
                let after = area.state.after(&link.change);
                let is_a_chore_here = link.change.is_harmless && after.spot == link.from;
                if !is_a_chore_here && !link.is_inner && !self.search.wins(&after)? {
                    // One rule may answer many steps in the same way.
                    let cause = (
                        link.step.place,
                        link.change
                            .outcome
                            .answers()
                            .next()
                            .ok_or(&link.step)
                            .map_err(Clone::clone),
                    );
                    if !fatal.contains(&cause) {
                        let origins =
                            std::iter::successors(trail[trail.len() - 1].clone(), |(index, _)| {
                                trail[*index].clone()
                            });
                        let mut choices: Vec<_> =
                            [link.choice()].into_iter().chain(origins.map(|(_, it)| it)).collect();
                        choices.reverse();
                        traps.push(choices);
                        fatal.push(cause);
                        stop_at = stop_at.max(game.meter.left().saturating_sub(AFTER_THE_FIRST));
                    }
                    continue;
                }
                if !is_a_chore_here
                    && traps.is_empty()
                    && let Some(id) = self.doubt(&area, link, &after)?
                {
                    return Ok(Finding::MustWatch(id));
                }
                if !link.is_inner {
                    pending.push_back((after, Some((trail.len() - 1, link.choice()))));
                }
            }
        }
        traps.truncate(MOST_TRAPS);
        Ok(Finding::Traps(traps))
    }

    /// A variable to watch, unless every party that can take `link` is sure to be able to win after it.
    fn doubt(&mut self, area: &Area, link: &Link, after: &State) -> Result<Option<VariableId>> {
        if self
            .game
            .slice
            .ids()
            .all(|id| self.watched[id.0] || after.value(id) == self.least.value(id))
        {
            return Ok(None);
        }
        let mut kept = self.plainly_needed(area, link)?;
        let mut is_known = false;
        loop {
            let poorest = self.poorest(after, &kept);
            if link.change.is_harmless && self.can_walk_back(&poorest, link.from)? {
                return Ok(None);
            }
            // What an earlier step was found to need, this one most likely needs too.
            let needed = self
                .without
                .iter()
                .filter(|(id, steps)| !steps.contains(&name_of(link)) && !kept.contains(id));
            let needed: Vec<_> = needed.map(|(&id, _)| id).filter(|_| !is_known).collect();
            is_known = true;
            if !needed.is_empty() {
                kept.extend(needed.into_iter().filter(|&id| self.is_all_or_nothing(id, after)));
                continue;
            }
            let Some(id) = self.lack(after, &poorest)? else { return Ok(None) };
            if !self.is_all_or_nothing(id, after) {
                return Ok(Some(id));
            }
            if !self.without.contains_key(&id)
                && let Some(maze) = self.play_without(id)?
            {
                return Ok(Some(maze));
            }
            if self.without[&id].contains(&name_of(link)) {
                return Ok(Some(id));
            }
            kept.push(id);
        }
    }

    /// The variables that are up for every party that has just taken `link`, as far as the link
    /// itself shows.
    fn plainly_needed(&self, area: &Area, link: &Link) -> Result<Vec<VariableId>> {
        let (game, book) = (self.game, self.game.places.book());
        let since = |spot: Spot| {
            if let Within::Since(Some(way)) = spot.within {
                game.used(spot.place, way)
            } else {
                None
            }
        };
        let mut needed: Vec<_> =
            [Some(link.from), link.change.to].into_iter().flatten().filter_map(since).collect();
        let consulted = link.change.outcome.0.iter().filter_map(|it| match *it {
            Consequence::Fired(id) | Consequence::PassedOver(id, _) => game.slice.role(id),
            _ => None,
        });
        let mut suspects: Vec<_> =
            consulted.flat_map(|role| &role.reads).map(|&(id, _)| id).collect();
        if let Action::Story(Move::Go(way)) = link.step.action
            && suspects.is_empty()
            && link.change.outcome.answers().next().is_none()
        {
            let exit = book.location(game.places.ids[link.step.place]).and_then(|it| it.exit(way));
            needed.extend(
                exit.and_then(|exit| game.slice.id(&Variable::Item(exit.requires.clone()?))),
            );
            needed.extend(game.used(link.step.place, way));
        }
        suspects.sort_unstable();
        suspects.dedup();
        let before = State { spot: link.from, ..area.state.clone() };
        for id in suspects
            .into_iter()
            .filter(|&id| !self.watched[id.0] && self.is_all_or_nothing(id, &before))
        {
            let lacking = self.mixed(&before, &self.least, [id]);
            if game.attempt(&lacking, &link.step, Manner::THOROUGH)?.is_none() && !link.change.wins
            {
                needed.push(id);
            }
        }
        Ok(needed)
    }

    /// Whether a variable has its present value for good, and has had no other but its first.
    fn is_all_or_nothing(&self, id: VariableId, state: &State) -> bool {
        let can_fall = || {
            self.game
                .slice
                .rules()
                .flat_map(|(_, role)| &role.writes)
                .any(|&(it, write)| it == id && write != Write::Up)
        };
        state.value(id) != self.least.value(id)
            && match self.game.slice.variables[id.0] {
                Variable::Item(_) => state.value(id) == Value::CARRIED && !can_fall(),
                Variable::Flag(_) => !can_fall(),
                Variable::Counter(_) | Variable::Maze(_) | Variable::Used(..) => false,
                Variable::Lit(_)
                | Variable::Visited(_)
                | Variable::Light(_)
                | Variable::Happened(..) => true,
            }
    }

    /// `state` with no chore done but those that are watched or `kept`.
    fn poorest(&self, state: &State, kept: &[VariableId]) -> State {
        let watched = self.game.slice.ids().filter(|id| self.watched[id.0]);
        State {
            spot: state.spot,
            ..self.mixed(&self.least, state, watched.chain(kept.iter().copied()))
        }
    }

    /// `base`, with some variables as they are in `other`.
    fn mixed(
        &self,
        base: &State,
        other: &State,
        ids: impl IntoIterator<Item = VariableId>,
    ) -> State {
        let (mut progress, mut values) = (base.story.progress().clone(), Vec::clone(&base.values));
        for id in ids {
            let variable = &self.game.slice.variables[id.0];
            if values[id.0] != other.value(id) {
                variable.copy(other.story.progress(), &mut progress);
                values[id.0] = other.value(id);
            }
        }
        State { story: base.story.with(progress), values: Rc::new(values), spot: base.spot }
    }

    fn can_walk_back(&self, state: &State, to: Spot) -> Result<bool> {
        let (game, manner) = (self.game, Manner::THOROUGH);
        let is_there = |spot: Spot, state: &State| {
            spot.place == to.place
                && game.normal(to, state, manner) == game.normal(spot, state, manner)
        };
        Ok(game.places.could_return(state.spot.place, to.place)
            && way_back(state.clone(), is_there, game, manner)?.is_some())
    }

    /// A variable for lack of which `poor` can't win, where `rich` can.
    fn lack(&mut self, rich: &State, poor: &State) -> Result<Option<VariableId>> {
        if self.search.wins(poor)? {
            return Ok(None);
        }
        // Dungeons come first, so that the blame falls on one only if the story's chores aren't enough.
        let mut lacking: Vec<_> =
            self.game.slice.ids().filter(|&id| rich.value(id) != poor.value(id)).collect();
        lacking.sort_by_key(|id| self.game.slice.variables[id.0].dungeon().is_some());
        let (mut loses, mut wins) = (0, lacking.len());
        while wins - loses > 1 {
            let half = loses.midpoint(wins);
            let state = self.mixed(poor, rich, lacking[..half].iter().copied());
            *if self.search.wins(&state)? { &mut wins } else { &mut loses } = half;
        }
        Ok(lacking.get(loses).copied())
    }

    /// Lists the steps that a party can take without ever changing a variable. Gives a dungeon to
    /// watch if that party gets into one that it can't settle.
    fn play_without(&mut self, id: VariableId) -> Result<Option<VariableId>> {
        let (game, mut watched) = (self.game, self.watched.clone());
        let frozen: Vec<_> = game.slice.ids().map(|it| it == id).collect();
        watched[id.0] = true;
        watch_what_follows(&mut watched, game);
        let manner = Manner { watched: Some(&watched), frozen: Some(&frozen), ..Manner::THOROUGH };
        let (mut steps, mut maze) = (HashSet::default(), None);
        explore(game, game.start_in(manner)?, manner, |area| {
            steps.extend(area.links.iter().map(name_of));
            maze = unsettled(area, game, manner);
            maze.is_none()
        })?;
        self.without.insert(id, steps);
        Ok(maze)
    }

    /// Plays the choices for real, with as few chores as will do.
    fn tell(&mut self, choices: &[Choice]) -> Result<Option<Trap>> {
        let game = self.game;
        let Some((plan, before, after)) = walkthrough::lazily(game, choices, &self.watched)? else {
            return Ok(None);
        };
        if self.search.wins(&after)? {
            return Ok(None);
        }
        let lost =
            game.meter.within(AFTER_THE_FIRST, || walkthrough::first_lost(game, &before, &after));
        Ok(Some(Trap { plan, story: after.story, lost: lost.unwrap_or_default() }))
    }
}

/// A dungeon that isn't watched, but that the party is in and can't settle.
fn unsettled(area: &Area, game: &Game, manner: Manner) -> Option<VariableId> {
    let mut mazes = area.spots.iter().filter_map(|spot| game.maze_of(spot.place));
    mazes.find(|&maze| !manner.watches(maze) && area.state.value(maze).maze() != MazeValue::Settled)
}

/// What stays the same of a step, whatever the party has done before it.
fn name_of(link: &Link) -> (Spot, usize, Option<Move>) {
    let within =
        if let Within::Since(_) = link.from.within { link.from.within } else { Within::Anywhere };
    let made = if let Action::Story(made) = &link.step.action { Some(made.clone()) } else { None };
    (Spot { within, ..link.from }, link.step.place, made)
}
