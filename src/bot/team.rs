//! Plays every hero through one dungeon. One leads, along the solver's route or on a detour, and
//! waits for the rest. Nothing that can't be undone is done unless the route calls for it.

use std::cmp::Reverse;

use super::course::Course;
use super::detour::Detour;
use super::fight::{self, Order};
use super::ground::Ground;
use super::wits::{Sight, Wits};
use crate::dungeon::stats::SECOND;
use crate::dungeon::{Event, Heading, Hero, Intents, Point, Seat, World};
use crate::model::{Cell, CellSet, Pos};
use crate::proof::solver::{Action, RouteStep, route_in};

/// How often the leader looks about for a detour.
const THINKING_TICKS: u32 = SECOND / 2;

/// How long the leader may get no nearer before it charges, before it drops a detour, and
/// before it gives up.
const CHARGE_AFTER: u32 = 12 * SECOND;
const SHUN_AFTER: u32 = 20 * SECOND;
const DESPAIR_AFTER: u32 = 120 * SECOND;

/// How many strides behind a follower keeps, and how many make the leader wait.
const HEEL: u32 = 1;
const STRAGGLING: u32 = 7;

/// How much more health than the leader a hero needs to take its place.
const RELIEF: u32 = 100;

pub struct Team {
    /// With none, it takes the step that it was given, and no other.
    goal: CellSet,
    keep_off: CellSet,
    has_despaired: bool,
    /// The steps of the route that are still to do.
    route: Vec<RouteStep>,
    ground: Ground,
    leader: Seat,
    detour: Option<Detour>,
    /// The targets of detours that came to nothing.
    shunned: CellSet,
    course: Course,
    to_leader: Option<Course>,
    /// The least distance left on this course, and the tick when it fell to that.
    best: (u32, u32),
    /// The tick when the maze last changed or a generator fell.
    last_gain: u32,
    next_thought: u32,
    next_potion: u32,
}

impl Team {
    /// A team that will take one step of a maze.
    pub fn taking(world: &World, step: RouteStep, keep_off: CellSet) -> Option<Self> {
        Some(Self { route: vec![step], ..Self::new(world, CellSet::EMPTY, keep_off)? })
    }

    /// A team that will reach a cell of `goal` and leave those of `keep_off` alone, if it can see how.
    pub fn new(world: &World, goal: CellSet, keep_off: CellSet) -> Option<Self> {
        let ground = Ground::of(world, |_| false).without(keep_off - goal);
        let mut team = Self {
            goal,
            keep_off,
            has_despaired: false,
            route: Vec::new(),
            course: Course::to(CellSet::EMPTY, Sight::NOTHING, &ground),
            ground,
            leader: world.active_heroes().next()?.seat,
            detour: None,
            shunned: CellSet::EMPTY,
            to_leader: None,
            best: (u32::MAX, world.tick()),
            last_gain: world.tick(),
            next_thought: 0,
            next_potion: 0,
        };
        team.mend_route(world)?;
        Some(team)
    }

    pub const fn goal(&self) -> CellSet {
        self.goal
    }

    /// Whether it has taken the step that it was given.
    pub fn has_finished(&self) -> bool {
        self.goal.is_empty() && self.route.is_empty()
    }

    pub const fn has_despaired(&self) -> bool {
        self.has_despaired
    }

    /// What everyone does this tick. It gives up if the route is lost, or it gets nowhere.
    pub fn intents(&mut self, world: &World, wits: &mut Wits) -> Option<Intents> {
        let mut intents = Intents::default();
        let leader = world.hero(self.leader).filter(|hero| hero.is_active());
        let Some(leader) = leader.or_else(|| world.active_heroes().next()) else {
            return Some(intents);
        };
        let has_changed = self.observe(leader, world);
        if has_changed {
            self.last_gain = world.tick();
        }
        if has_changed || world.tick() >= self.next_thought {
            self.think(world, wits, has_changed)?;
        }
        let leader = world.hero(self.leader)?;
        let stalled_for = self.keep_score(leader, world);
        if stalled_for > DESPAIR_AFTER {
            self.has_despaired = true;
            return None;
        }
        if world.active_heroes().count() > 1 {
            let ends = CellSet::only(leader.at.cell());
            if has_changed || self.to_leader.as_ref().is_none_or(|course| course.ends != ends) {
                self.to_leader = Some(Course::to(ends, wits.sight(), &self.ground));
            }
        }
        let all_go = matches!(self.detour, Some(Detour::Destroy(_))) || world.departure().is_some();
        for hero in world.active_heroes() {
            let leads = hero.seat == self.leader || all_go;
            let mut order = if leads { self.lead(hero, world) } else { self.follow(hero, world) };
            order.delay = stalled_for;
            order.is_urgent |= stalled_for > CHARGE_AFTER;
            let intent = &mut intents[hero.seat.index()];
            *intent = fight::intent(hero, order, world, &self.ground, wits);
            if world.tick() >= self.next_potion && fight::needs_potion(hero, world, wits) {
                intent.magic = true;
                self.next_potion = world.tick() + SECOND / 2;
            }
        }
        Some(intents)
    }

    /// Strikes off what has been done. True if anything has changed that plans depend on.
    fn observe(&mut self, leader: &Hero, world: &World) -> bool {
        let before = (self.route.len(), self.leader);
        self.leader = leader.seat;
        // Events from before its first thought are of the step before.
        let mut has_travelled = self.next_thought > 0
            && world.events().iter().any(|it| matches!(it, Event::Transported { .. }));
        let is_stale = has_travelled || !self.ground.is_current(world);
        while let Some(&RouteStep { action, to, .. }) = self.route.first() {
            let cell = world.terrain().cell(to);
            let is_done = match action {
                Action::Take => cell != Cell::Key,
                Action::Spring => !matches!(cell, Cell::Plate(_)),
                Action::Open => cell != Cell::Door || world.terrain().unlocked().contains(to),
                Action::Break => !world.maze().can_break(to),
                Action::Push(_) => cell != Cell::Block,
                Action::Travel => std::mem::take(&mut has_travelled),
                Action::Walk => leader.at.cell() == to,
                Action::Arrive => false,
            };
            if !is_done {
                break;
            }
            self.route.remove(0);
        }
        if is_stale {
            self.ground = Ground::of(world, |_| false).without(self.keep_off - self.goal);
        }
        is_stale || before != (self.route.len(), self.leader)
    }

    fn think(&mut self, world: &World, wits: &Wits, has_changed: bool) -> Option<()> {
        self.next_thought = world.tick() + THINKING_TICKS;
        let is_leaving = world.departure().is_some();
        if has_changed && !is_leaving {
            self.mend_route(world)?;
        }
        let here = world.hero(self.leader)?.at.cell();
        // Detours that keep taking each other's place are as fruitless as one that stalls.
        let is_fruitless = world.tick() - self.best.1 > SHUN_AFTER
            || world.tick() - self.last_gain > 2 * SHUN_AFTER;
        if let Some(detour) = self.detour.filter(|_| is_fruitless) {
            self.shunned.insert(detour.target());
        }
        let around = Course::to(CellSet::only(here), wits.sight(), &self.ground);
        let step = self.route.first()?;
        let is_beside = matches!(step.action, Action::Open | Action::Break | Action::Push(_));
        let next = CellSet::only(if is_beside { step.from } else { step.to });
        let onward = Course::to(next, wits.sight(), &self.ground);
        // Stepping off a live transporter is a choice of side, which is the route's to make.
        let is_free = !is_leaving && self.ground.passable.contains(here);
        let is_open = |it: &Detour| it.is_open(world) && !self.shunned.contains(it.target());
        let chosen = Detour::choose(world, &self.ground, &around, &onward, &self.shunned, wits);
        let detour = chosen.or(self.detour.filter(is_open)).filter(|_| is_free);
        let has_turned = match detour {
            Some(detour) => self.detour.is_none_or(|last| last.target() != detour.target()),
            None => next != self.course.ends,
        };
        self.detour = detour;
        if has_turned {
            self.best = (u32::MAX, world.tick());
            if !wits.leads_alone {
                self.choose_leader(world, &around);
            }
        }
        self.course = detour
            .map_or(onward, |it| Course::to(it.ends(&self.ground), wits.sight(), &self.ground));
        Some(())
    }

    /// Whoever a detour is for leads it. Otherwise the healthiest takes the blows.
    fn choose_leader(&mut self, world: &World, around: &Course) {
        let can_lead = |hero: &&Hero| {
            self.ground.passable.contains(hero.at.cell())
                && around.distance(hero.at.cell()).is_some()
        };
        let claim = |hero: &&Hero| {
            let is_named = matches!(self.detour, Some(Detour::Fetch(_, seat)) if seat == hero.seat);
            Reverse((is_named, hero.player.health + u32::from(hero.seat == self.leader) * RELIEF))
        };
        if world.hero(self.leader).as_ref().is_some_and(can_lead) {
            let best = world.active_heroes().filter(can_lead).min_by_key(claim);
            self.leader = best.map_or(self.leader, |hero| hero.seat);
        }
    }

    /// Keeps the route if it still wins, and otherwise looks for another.
    fn mend_route(&mut self, world: &World) -> Option<()> {
        if !self.goal.is_empty() {
            let from = world.hero(self.leader)?.at.cell();
            self.route = route_in(world, from, self.goal, self.keep_off, Some(&self.route))?;
        }
        Some(())
    }

    /// The ticks since the leader last got nearer than ever on this course.
    fn keep_score(&mut self, leader: &Hero, world: &World) -> u32 {
        let distance = self.course.distance(leader.at.cell()).unwrap_or(u32::MAX);
        if distance < self.best.0 {
            self.best = (distance, world.tick());
        }
        world.tick() - self.best.1
    }

    fn lead(&self, hero: &Hero, world: &World) -> Order {
        let here = hero.at.cell();
        let straggles =
            |other: &Hero| self.distance_to_leader(other).is_some_and(|it| it > STRAGGLING);
        let waits = !world.terrain().unlocked().is_empty()
            || (hero.seat == self.leader
                && world.departure().is_none()
                && world.active_heroes().any(straggles));
        if waits && !self.ground.fields.contains(here) {
            return Order::default();
        }
        let towards = |to: Pos| Heading::nearest(Point::centre_of(to) - Point::centre_of(here));
        match (self.detour, self.route.first()) {
            _ if !self.course.ends.contains(here) => self.course.order(hero, world, &self.ground),
            (Some(Detour::Destroy(at)), _) => Order { shoot: towards(at), ..Order::default() },
            (Some(Detour::Fetch(at, _)), _)
            | (None, Some(&RouteStep { action: Action::Take, to: at, .. })) => {
                Order { walk: Heading::nearest(Point::centre_of(at) - hero.at), ..Order::default() }
            }
            (None, Some(&RouteStep { action: Action::Break, to, .. })) => {
                Order { shoot: towards(to), ..Order::default() }
            }
            (None, step) => {
                Order { walk: step.and_then(|step| towards(step.to)), ..Order::default() }
            }
        }
    }

    fn follow(&self, hero: &Hero, world: &World) -> Order {
        let distance = self.distance_to_leader(hero).unwrap_or(0);
        match &self.to_leader {
            Some(course) if distance > HEEL || self.ground.fields.contains(hero.at.cell()) => {
                course.order(hero, world, &self.ground)
            }
            _ => Order::default(),
        }
    }

    fn distance_to_leader(&self, hero: &Hero) -> Option<u32> {
        self.to_leader.as_ref().filter(|_| hero.seat != self.leader)?.steps(hero.at.cell())
    }
}
