//! What each kind of monster does with its turn. The thief has a file of its own.

use super::chase::Chase;
use super::horde::MonsterId;
use super::stats::{self, of_monster};
use super::{CELL, Event, Harm, Heading, Kind, Monster, Point, Seat, World};
use crate::model::{Amulet, Breed, CellSet};

/// A hero as the monsters see one.
#[derive(Clone, Copy)]
pub(super) struct Prey {
    pub seat: Seat,
    pub at: Point,
    velocity: Point,
    repels: bool,
}

/// Where a monster wants to go.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Urge {
    Approach,
    Retreat,
    Stay,
}

impl World {
    pub(super) fn move_monsters(&mut self) {
        let seen = self.heroes.map(|hero| {
            let hero = hero.filter(|hero| hero.is_active() && !hero.wears(Amulet::Invisibility))?;
            Some(Prey {
                seat: hero.seat,
                at: hero.at,
                velocity: hero.velocity,
                repels: hero.wears(Amulet::Repulsion),
            })
        });
        let sources = seen.iter().flatten().map(|prey| prey.at.cell()).collect();
        self.scent.lay(sources, self.monster_ground(), stats::SCENT_STEPS);
        for id in self.horde.ids() {
            if !self.horde.is_resting(id, self.tick) {
                self.take_turn(id, &seen);
            }
        }
    }

    /// Where monsters may walk.
    pub(super) fn monster_ground(&self) -> CellSet {
        *self.maze().open() - self.thresholds - self.generators.cells()
    }

    fn take_turn(&mut self, id: MonsterId, seen: &[Option<Prey>]) {
        let Some(&monster) = self.horde.get(id) else { return };
        if !monster.awake {
            return self.doze(id, &monster);
        }
        if monster.kind == Kind::Thief {
            return self.thieve(id, &monster, seen);
        }
        // One within reach comes first, though another may be nearer in a straight line.
        let nearness = |prey: &&Prey| {
            (prey.at.gap(monster.at) >= stats::REACH, prey.at.distance_squared(monster.at))
        };
        let Some(&prey) = seen.iter().flatten().min_by_key(nearness) else {
            return self.go(id, &monster, None, Urge::Stay);
        };
        let gap = prey.at.gap(monster.at);
        let urge = match monster.kind {
            _ if prey.repels && gap < stats::REPULSION_RANGE => Urge::Retreat,
            // One step nearer would only send it back again.
            _ if prey.repels && gap < stats::REPULSION_RANGE + CELL => Urge::Stay,
            Kind::Bred(Breed::Lobber) => self.lob(id, &monster, prey),
            _ if self.can_touch(&monster, prey) => return self.maul(id, &monster, prey),
            Kind::Bred(Breed::Demon) if self.spit(id, &monster, prey) => return,
            _ => Urge::Approach,
        };
        self.go(id, &monster, Some(prey), urge);
    }

    /// Whether a monster is within reach of `prey`, or beside its cell and unable to step in.
    pub(super) fn can_touch(&self, monster: &Monster, prey: Prey) -> bool {
        let cell = prey.at.cell();
        let is_kept_out = || self.horde.claimant(cell).is_some() || self.thresholds.contains(cell);
        prey.at.gap(monster.at) < stats::REACH
            || !monster.is_walking() && monster.cell.distance_squared(cell) == 1 && is_kept_out()
    }

    fn doze(&mut self, id: MonsterId, monster: &Monster) {
        if self.camera.shows(monster.at, stats::WAKING_MARGIN) {
            self.horde.update(id, |monster| monster.awake = true);
            self.events.extend((monster.kind == Kind::Thief).then_some(Event::ThiefWoke));
        } else {
            self.horde.rest(id, self.tick, stats::DOZE_TICKS);
        }
    }

    /// Finishes the step under way, or chooses the next.
    fn go(&mut self, id: MonsterId, monster: &Monster, prey: Option<Prey>, urge: Urge) {
        if monster.is_walking() {
            return self.stride(id);
        }
        let quarry = prey.map_or(monster.at, |prey| prey.at);
        let chase = Chase { monster, horde: &self.horde, scent: &self.scent, quarry };
        let mut detours = chase.detours();
        let course = match urge {
            _ if chase.is_hemmed_in() => None,
            Urge::Stay => None,
            Urge::Retreat => chase.away(),
            Urge::Approach => chase.towards().or_else(|| chase.around().inspect(|_| detours += 1)),
        };
        let pace = || self.pace(monster, prey.and_then(|prey| self.hero(prey.seat)));
        let step = course.map(|course| (course, chase.speed(course, pace())));
        if step.is_some() {
            let epoch = self.scent.epoch;
            self.horde.update(id, |monster| monster.detours = (detours, epoch));
        }
        self.start_step(id, step);
    }

    /// Sets off on a course at a speed, or with none, rests.
    pub(super) fn start_step(&mut self, id: MonsterId, step: Option<(Heading, i32)>) {
        match step {
            Some((course, speed)) => {
                self.horde.set_off(id, course, speed);
                self.stride(id);
            }
            None => self.horde.rest(id, self.tick, stats::REST_TICKS),
        }
    }

    /// Walks on for a tick, unless that would be into a hero. Only the thief slips through them.
    pub(super) fn stride(&mut self, id: MonsterId) {
        let Some(monster) = self.horde.get(id) else { return };
        let next = monster.next_point();
        let bumps = |at: Point| at.gap(next) < stats::BODY && at.gap(next) <= at.gap(monster.at);
        if monster.kind == Kind::Thief || !self.active_heroes().any(|hero| bumps(hero.at)) {
            self.horde.advance(id);
        }
    }

    /// Turns a monster to `prey` for an attack, after which it needs `recovery` ticks.
    fn wind_up(&mut self, id: MonsterId, prey: Prey, recovery: u32) {
        let tick = self.tick;
        self.horde.update(id, |monster| {
            monster.facing = Heading::nearest(prey.at - monster.at).unwrap_or(monster.facing);
            monster.attacked = Some(tick);
            monster.ready = tick + recovery;
        });
    }

    fn maul(&mut self, id: MonsterId, monster: &Monster, prey: Prey) {
        if self.tick < monster.ready || monster.is_gone(self.tick) {
            return;
        }
        let stats = of_monster(monster.kind);
        let damage = stats.damage(monster.tier);
        self.wind_up(id, prey, stats.recovery);
        if monster.kind == Kind::Death {
            self.hurt(prey.seat, damage, Harm::Death);
            self.horde.update(id, |death| death.drained += damage);
        } else if let Some(hero) = self.hero(prey.seat) {
            self.hurt(prey.seat, self.blow(damage, monster, hero), Harm::Blow);
        }
        if monster.kind == Kind::Bred(Breed::Ghost)
            || monster.drained + damage >= stats::DEATH_THIRST
        {
            self.vanish(id);
        }
    }

    pub(super) fn vanish(&mut self, id: MonsterId) {
        let gone = self.horde.remove(id);
        self.events.extend(gone.map(|monster| Event::Vanished { at: monster.at }));
    }

    fn can_throw(&self, monster: &Monster) -> bool {
        self.tick >= monster.ready && !monster.is_walking() && self.camera.shows(monster.at, 0)
    }

    /// A demon spits when a hero is along one of the eight directions, with nothing between.
    fn spit(&mut self, id: MonsterId, demon: &Monster, prey: Prey) -> bool {
        let range = prey.at.gap(demon.at);
        if !self.can_throw(demon) || range < stats::SPIT_NEAREST {
            return false;
        }
        let Some(aim) = Heading::nearest(prey.at - demon.at) else { return false };
        let lined_up = (demon.at + aim.delta() * range).gap(prey.at) < stats::SHOT_REACH;
        let mut between =
            (1..range / CELL).map(|cells| (demon.at + aim.delta() * cells * CELL).cell());
        if !lined_up
            || between.any(|pos| self.stops_shots(pos) || self.horde.claimant(pos).is_some())
        {
            return false;
        }
        self.wind_up(id, prey, stats::FIREBALL_RECOVERY);
        self.horde.rest(id, self.tick, stats::SPIT_TICKS);
        self.spit_fire(demon.at, aim, stats::FIREBALL_DAMAGE);
        true
    }

    /// A lobber keeps its distance, and throws at where its prey is going.
    fn lob(&mut self, id: MonsterId, lobber: &Monster, prey: Prey) -> Urge {
        let distance = prey.at.distance_squared(lobber.at);
        if distance > stats::LOBBER_FARTHEST.pow(2) {
            return Urge::Approach;
        }
        if distance < stats::LOBBER_NEAREST.pow(2) {
            return Urge::Retreat;
        }
        if self.can_throw(lobber) {
            let stats = of_monster(lobber.kind);
            self.wind_up(id, prey, stats.recovery);
            let ahead = prey.at + prey.velocity * stats::LOB_TICKS as i32;
            self.throw(lobber.at, ahead, stats.damage(lobber.tier));
        }
        Urge::Stay
    }
}
