//! Plays a whole session, every seat of it, on one life, by the proof's plan.

use std::collections::VecDeque;

use super::skill::{Sees, Skill};
use super::skirmish;
use super::team::Team;
use super::wits::{Sight, Wits};
use crate::dungeon::stats::SECOND;
use crate::dungeon::{Intents, World};
use crate::model::{Cell, CellSet, EndingId};
use crate::proof::adventure::{Goal, Leg, Proof, Task};
use crate::session::{Input, Phase, Session};
use crate::story::{Command, Move, Story};

/// How many plans that have gone wrong it makes again before it gives up.
const SECOND_THOUGHTS: u32 = 20;

/// How long it fights a boss, or for the calm that a command needs.
const LONGEST_SKIRMISH: u32 = 300 * SECOND;

/// It must be given the same session each time, changed only by the inputs that it chose.
#[derive(Default)]
pub struct Autoplayer {
    /// With none, any winning end will do.
    ending: Option<EndingId>,
    legs: VecDeque<Leg>,
    /// The story as it was when the first leg was begun.
    before: Option<Story>,
    has_typed: bool,
    team: Option<Box<Team>>,
    plans_made: u32,
    /// For how long it has fought, in this leg, away from its route.
    skirmish_ticks: u32,
    wits: Wits,
}

/// How a leg is going.
enum Progress {
    Next(Input),
    Done,
    Failed,
}

impl Autoplayer {
    pub fn new() -> Self {
        Self::default()
    }

    /// `seed` decides which of its shots go wide.
    pub fn with_skill(skill: Skill, seed: u64) -> Self {
        Self { wits: Wits::new(skill, seed), ..Self::default() }
    }

    /// One whose intents are used for the first hero only, whom the others follow.
    pub fn leading() -> Self {
        let mut bot = Self::new();
        bot.wits.leads_alone = true;
        bot
    }

    pub fn towards(ending: Option<EndingId>) -> Self {
        Self { ending, ..Self::default() }
    }

    /// What to do now. There is nothing if the game is over, or it has no plan or gets nowhere.
    pub fn next(&mut self, session: &Session) -> Option<Input> {
        if matches!(session.phase(), Phase::Over(_)) {
            return None;
        }
        if let Some(world) = session.world() {
            self.wits.look(world);
            if world.heroes().all(|hero| !hero.player.is_alive()) {
                // The game ends once they have been mourned.
                return Some(Input::Tick(Intents::default()));
            }
        }
        loop {
            if self.legs.is_empty() {
                self.plans_made += 1;
                let proof =
                    Proof::of(session).ok().filter(|_| self.plans_made <= SECOND_THOUGHTS)?;
                self.legs =
                    proof.plan(&self.ending.map_or(Goal::Win, Goal::Ending)).ok()??.0.into();
            }
            match self.pursue(session) {
                Progress::Next(input) => return Some(input),
                Progress::Done => drop(self.legs.pop_front()),
                Progress::Failed if self.team.as_ref().is_some_and(|team| team.has_despaired()) => {
                    return None;
                }
                Progress::Failed => self.legs.clear(),
            }
            (self.before, self.has_typed, self.team) = (None, false, None);
            self.skirmish_ticks = 0;
        }
    }

    fn pursue(&mut self, session: &Session) -> Progress {
        let (Some(leg), story) = (self.legs.front(), session.story()) else {
            return Progress::Failed;
        };
        if self.has_typed || story.differs_from(self.before.get_or_insert_with(|| story.clone())) {
            let is_as_planned = session.last_outcome().answers().eq(leg.outcome.answers())
                && session.last_outcome().arrivals().eq(leg.outcome.arrivals());
            return if is_as_planned && !leg.outcome.0.is_empty() {
                Progress::Done
            } else {
                Progress::Failed
            };
        }
        let command = leg.commands().into_iter().next();
        let Some(world) = session.world() else { return self.give(command) };
        if world.tick() == 0 && is_on(world.maze().map().find(|cell| cell == Cell::Key), world) {
            // The plan counts on the key that it has landed on, which takes a tick to pick up.
            return Progress::Next(Input::Tick(Intents::default()));
        }
        let keep_off = leg.keep_off(world.maze().map());
        if world.woken_boss().is_some() {
            self.team = None;
            return self.skirmish(world, keep_off);
        }
        self.wits.must_clear = leg.is_a_clearing();
        let quarry = || quarry(world, self.wits.sight());
        let needs_quarry =
            self.wits.must_clear && self.team.as_ref().is_none_or(|team| is_on(team.goal(), world));
        if needs_quarry && quarry().is_empty() && has_quarry(world) {
            // It has yet to notice what is left.
            return Progress::Next(Input::Tick(Intents::default()));
        }
        let is_held_back = matches!(&leg.task, Task::Story(made) if session.is_held_back(made));
        let give = |bot: &mut Self| match command.clone() {
            Some(_) if is_held_back => bot.skirmish(world, keep_off),
            command => bot.give(command),
        };
        if self.team.is_none() {
            let goal = match leg.task {
                Task::Maze(step) => {
                    return self.play(Team::taking(world, step, keep_off), world);
                }
                Task::Story(Move::Go(way)) if story.used_exits(leg.location()).contains(way) => {
                    CellSet::EMPTY
                }
                _ if leg.is_a_clearing() => quarry(),
                Task::Story(_) => leg.goal(world.maze().map()),
            };
            if goal.is_empty() || is_on(goal, world) {
                return give(self);
            }
            return self.play(Team::new(world, goal, keep_off), world);
        }
        let team = self.team.take().map(|team| *team);
        match (&leg.task, team.as_ref().is_some_and(|team| is_on(team.goal(), world))) {
            (Task::Story(Move::Act(_) | Move::StepOn(_)), true) => give(self),
            (_, true) if leg.is_a_clearing() => {
                self.play(Team::new(world, quarry(), keep_off), world)
            }
            _ => self.play(team, world),
        }
    }

    fn give(&mut self, command: Option<Command>) -> Progress {
        self.has_typed = true;
        command.map_or(Progress::Failed, |command| Progress::Next(Input::Command(command)))
    }

    fn skirmish(&mut self, world: &World, keep_off: CellSet) -> Progress {
        self.skirmish_ticks += 1;
        if self.skirmish_ticks > LONGEST_SKIRMISH {
            return Progress::Failed;
        }
        self.wits.must_clear = true;
        Progress::Next(Input::Tick(skirmish::intents(world, keep_off, &mut self.wits)))
    }

    fn play(&mut self, team: Option<Team>, world: &World) -> Progress {
        let Some(team) = team else { return Progress::Failed };
        let team = self.team.insert(Box::new(team));
        match team.intents(world, &mut self.wits) {
            Some(intents) => Progress::Next(Input::Tick(intents)),
            None if team.has_finished() => Progress::Done,
            None => Progress::Failed,
        }
    }
}

fn is_on(cells: CellSet, world: &World) -> bool {
    world.active_heroes().any(|hero| cells.contains(hero.at.cell()))
}

fn has_quarry(world: &World) -> bool {
    !quarry(world, &Sight::of(world, Sees::InView)).is_empty()
}

/// Where to go to clear a dungeon: to its generators, and then to the monsters in view.
fn quarry(world: &World, sight: &Sight) -> CellSet {
    let in_view = sight.monsters.iter().filter(|monster| world.camera().shows(monster.at, 0));
    let heroes: CellSet = world.active_heroes().map(|hero| hero.at.cell()).collect();
    let generators = Some(world.generators().cells()).filter(|cells| !cells.is_empty());
    generators.unwrap_or_else(|| in_view.map(|monster| monster.cell).collect()) - heroes
}
