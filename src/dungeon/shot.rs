//! Things in flight: heroes' shots, demons' fire and lobbers' rocks.

use super::horde::MonsterId;
use super::{CELL, Class, Event, Harm, Heading, Kind, Point, Seat, World, stats};
use crate::model::{Amulet, Cell, Pickup, Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shooter {
    Hero(Seat, Class),
    /// What a hero's move sent. It hurts the horde, and spares bottles and walls.
    Feat(Seat, Class),
    Demon,
}

impl Shooter {
    /// Whose it is, unless it is hostile.
    pub const fn seat(self) -> Option<Seat> {
        match self {
            Self::Hero(seat, _) | Self::Feat(seat, _) => Some(seat),
            Self::Demon => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    pub shooter: Shooter,
    pub at: Point,
    pub heading: Heading,
    pub(super) speed: i32,
    pub(super) damage: u8,
    pub(super) bounces: u8,
    pub(super) pierces: bool,
    /// Where it left the floor, if it has been over a chasm.
    pub(super) bank: Option<Pos>,
}

impl Shot {
    pub(super) const fn plain(
        shooter: Shooter,
        at: Point,
        heading: Heading,
        speed: i32,
        damage: u8,
    ) -> Self {
        Self { shooter, at, heading, speed, damage, bounces: 0, pierces: false, bank: None }
    }

    const fn breaks_things(&self) -> bool {
        matches!(self.shooter, Shooter::Hero(..))
    }
}

/// A rock that flies over everything, and hurts where it lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lob {
    pub from: Point,
    pub to: Point,
    /// Ticks in the air, out of `stats::LOB_TICKS`.
    pub age: u32,
    pub(super) damage: u32,
    /// Whose shield has sent it back, to fall on the horde.
    pub turned_by: Option<Seat>,
}

impl World {
    /// Whether the hero in `seat` has a shot in flight, and so can't fire.
    pub fn has_shot_in_flight(&self, seat: Seat) -> bool {
        self.shots
            .iter()
            .any(|shot| matches!(shot.shooter, Shooter::Hero(owner, _) if owner == seat))
    }

    pub fn stops_shots(&self, pos: Pos) -> bool {
        self.maze().stops_shots(pos)
    }

    pub(super) fn fire(&mut self, seat: Seat) {
        let busy = self.has_shot_in_flight(seat);
        let Some(hero) =
            self.heroes[seat.index()].as_mut().filter(|hero| hero.reloading == 0 && !busy)
        else {
            return;
        };
        let stats = stats::of_hero(&hero.player);
        let (least, most) = stats.shot_damage;
        self.shots.push(Shot {
            shooter: Shooter::Hero(seat, hero.player.class),
            at: hero.at,
            heading: hero.facing,
            speed: stats.shot_speed,
            damage: self.rng.within(least.into()..=most.into()) as u8,
            bounces: if hero.wears(Amulet::Bounce) { stats::BOUNCES } else { 0 },
            pierces: hero.wears(Amulet::Pierce),
            bank: None,
        });
        hero.reloading = stats::RELOAD_TICKS;
        hero.amulets[Amulet::Pierce as usize] = hero.charge(Amulet::Pierce).saturating_sub(1);
        self.events.push(Event::Fired { class: hero.player.class });
    }

    pub(super) fn spit_fire(&mut self, at: Point, heading: Heading, damage: u32) {
        let damage = u8::try_from(self.fierce(damage)).unwrap_or(u8::MAX);
        self.shots.push(Shot::plain(Shooter::Demon, at, heading, stats::FIREBALL_SPEED, damage));
        self.events.push(Event::Spat);
    }

    pub(super) fn throw(&mut self, from: Point, to: Point, damage: u32) {
        self.lobs.push(Lob { from, to, age: 0, damage: self.fierce(damage), turned_by: None });
        self.events.push(Event::Lobbed);
    }

    pub(super) fn move_shots(&mut self) {
        let mut shots = std::mem::take(&mut self.shots);
        shots.retain_mut(|shot| {
            self.turn_shot(shot);
            self.fly(shot) && !self.connect(shot) && self.camera.shows(shot.at, 0)
        });
        self.shots = shots;

        let mut lobs = std::mem::take(&mut self.lobs);
        lobs.retain_mut(|lob| {
            lob.age += 1;
            if lob.age == stats::LOB_TICKS && !self.turn_lob(lob) {
                self.land(lob);
            }
            lob.age < stats::LOB_TICKS
        });
        self.lobs = lobs;
    }

    fn land(&mut self, lob: &Lob) {
        self.events.push(Event::Landed { at: lob.to });
        let Some(seat) = lob.turned_by else {
            self.hurt_hero_at(lob.to, lob.damage);
            return;
        };
        for id in self.exposed_around(lob.to, lob.to, CELL) {
            self.wound(id, stats::TURNED_DAMAGE, seat, stats::SHOT_SCORE);
        }
    }

    /// Moves a shot an axis at a time, so that it can't slip between diagonal walls.
    /// False if a wall stopped it.
    fn fly(&mut self, shot: &mut Shot) -> bool {
        let step = shot.heading.delta() * shot.heading.pace(shot.speed);
        for part in [Point::new(step.x, 0), Point::new(0, step.y)] {
            let entered = (shot.at + part).cell_on_board();
            if entered.is_some_and(|pos| pos == shot.at.cell() || !self.stops_shots(pos)) {
                if entered.is_some_and(|pos| self.terrain.cell(pos) == Cell::Chasm) {
                    shot.bank.get_or_insert(shot.at.cell());
                }
                shot.at = shot.at + part;
                continue;
            }
            let gives = |pos| match shot.bank {
                None => self.maze().can_break(pos),
                Some(bank) => self.maze().walls_across(bank).any(|wall| wall == pos),
            };
            let breakable = entered.filter(|&pos| gives(pos) && shot.breaks_things());
            if let Some(wall) = breakable {
                self.terrain.strike(wall, shot.damage, &mut self.events);
            } else if shot.bounces > 0 {
                let rebound =
                    shot.heading.delta() - Point::new(part.x.signum(), part.y.signum()) * 2;
                shot.heading = Heading::from_signs(rebound.x, rebound.y).unwrap_or(shot.heading);
                shot.bounces -= 1;
                return true;
            }
            self.events.push(Event::ShotSpent { at: shot.at });
            return false;
        }
        true
    }

    /// Hits whatever the shot has reached. True if that used it up.
    fn connect(&mut self, shot: &Shot) -> bool {
        let Some(seat) = shot.shooter.seat() else {
            return self.hurt_hero_at(shot.at, shot.damage.into());
        };
        if let Some((id, kind)) = self.monster_in_path(shot) {
            let damage = if shot.pierces { u8::MAX } else { shot.damage };
            self.wound(id, damage, seat, stats::SHOT_SCORE);
            return !shot.pierces || kind == Kind::Death;
        }
        if self.strike_boss(shot.at, stats::SHOT_REACH, shot.damage, seat) {
            return true;
        }
        let overhang = stats::SHOT_REACH - CELL / 2;
        let is_struck = |&pos: &Pos| self.generators.is_at(pos) && !self.is_sealed(shot.at, pos);
        if let Some(at) = shot.at.cells_within(overhang).find(is_struck) {
            self.damage_generator(at, shot.damage, seat);
            return true;
        }
        let at = shot.at.cell();
        match self.terrain.cell(at) {
            Cell::Pickup(pickup @ (Pickup::Jug | Pickup::Poison | Pickup::Potion))
                if shot.breaks_things()
                    && shot.at.gap(Point::centre_of(at)) < stats::BOTTLE_REACH =>
            {
                self.terrain.change(|maze| maze.clear(at));
                self.events.push(Event::Smashed { at, pickup });
                if pickup == Pickup::Potion {
                    self.blast(seat, shot.at, stats::WEAK_BLAST);
                }
                true
            }
            _ => false,
        }
    }

    fn monster_in_path(&self, shot: &Shot) -> Option<(MonsterId, Kind)> {
        let touched = self.horde.near(shot.at, stats::SHOT_REACH).filter(|(_, monster)| {
            !monster.is_gone(self.tick) && !self.is_sealed(shot.at, monster.at.cell())
        });
        let nearest = touched.min_by_key(|(_, monster)| monster.at.distance_squared(shot.at));
        nearest.map(|(id, monster)| (id, monster.kind))
    }

    /// Whether `target` is across a corner from `at`, behind two walls that meet there.
    pub(super) fn is_sealed(&self, at: Point, target: Pos) -> bool {
        let here = at.cell();
        let corners = [Pos::clamped(here.x(), target.y()), Pos::clamped(target.x(), here.y())];
        here.distance_squared(target) == 2 && corners.into_iter().all(|pos| self.stops_shots(pos))
    }

    fn hurt_hero_at(&mut self, at: Point, damage: u32) -> bool {
        let struck = self
            .active_heroes()
            .find(|hero| hero.at.gap(at) < stats::SHOT_REACH && !self.is_sealed(at, hero.at.cell()))
            .map(|hero| hero.seat);
        struck.inspect(|&seat| self.hurt(seat, damage, Harm::Missile)).is_some()
    }
}
