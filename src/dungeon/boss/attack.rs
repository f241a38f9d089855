//! Each attack: the cells that it marks, and what it does when it lands.

use super::{Boss, Deed};
use crate::dungeon::{CELL, Event, Harm, Heading, Kind, Monster, PIXEL, Point, Seat, World, stats};
use crate::model::{Breed, CellSet, Pos, Tier};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    /// Runs down a lane, and is dazed at its end.
    Charge,
    /// Strikes all around itself.
    Stomp,
    /// Rocks fall on the heroes, and here and there around them.
    Rockfall,
    /// Ghosts rise from the marked cells.
    Raise,
    /// Strikes where each hero stands, and the cells beside.
    Curse,
    /// Rings spread from it, with safe ones between.
    Toll,
    /// A cone of fire.
    Breath,
    /// A fireball in each of the eight directions.
    Volley,
    /// Burns all that it can see, but for the floor at its feet.
    Inferno,
}

impl Attack {
    /// Whether a weakened boss goes without it.
    pub const fn is_worst(self) -> bool {
        matches!(self, Self::Rockfall | Self::Toll | Self::Inferno)
    }
}

impl World {
    pub(super) fn warn_of(&mut self, attack: Attack, boss: &mut Boss, prey: Point) {
        let ticks = stats::of_attack(attack).warning * stats::WARNING_BY_PHASE[boss.phase()] / 100;
        boss.begin(Deed::Warning(attack), self.tick, ticks);
        boss.goal = if attack == Attack::Charge { self.end_of_charge(boss, prey) } else { prey };
        boss.omen = self.cells_of(attack, boss) & *self.maze().open() & boss.lair.0.grown();
        self.events.push(Event::BossWarned { attack });
    }

    fn cells_of(&mut self, attack: Attack, boss: &Boss) -> CellSet {
        let (from, aim) = (boss.at, boss.goal);
        let heroes: CellSet = self.active_heroes().map(|hero| hero.at.cell()).collect();
        let cells = |test: &dyn Fn(Point) -> bool| -> CellSet {
            Pos::all().filter(|&pos| test(Point::centre_of(pos))).collect()
        };
        let distance = |at: Point| at.distance_squared(from).isqrt();
        let reach = stats::of_attack(attack).reach;
        let is_seen = |at: Point| distance(at) <= reach && self.is_in_line(from, at);
        match attack {
            Attack::Charge => {
                let path = std::iter::successors(Some(from), |&at| {
                    (at != aim).then(|| at.towards(aim, CELL / 2))
                });
                path.flat_map(|at| at.cells_within(stats::CHARGE_WIDTH)).collect()
            }
            Attack::Stomp => cells(&is_seen),
            Attack::Rockfall => {
                let near = cells(&|at| at.gap(aim) <= reach);
                heroes | near.iter().filter(|_| self.rng.chance(2, 5)).collect()
            }
            Attack::Raise => {
                let room = cells(&|at| is_seen(at) && distance(at) > 3 * CELL / 2);
                let room = Vec::from_iter((room - heroes.thickened().thickened()).iter());
                let wanted = stats::RAISED + boss.phase() + self.active_heroes().count();
                let count = wanted.saturating_sub(self.wardens(boss).count());
                (0..count).filter_map(|_| self.rng.pick(&room)).collect()
            }
            Attack::Curse => heroes.thickened(),
            Attack::Toll => {
                let band = |at| distance(at) / stats::TOLL_BAND % 2;
                let struck = band(Point::centre_of(aim.cell()));
                cells(&|at| distance(at) <= reach && band(at) == struck)
            }
            Attack::Breath => {
                let along = |at: Point| from.towards(aim + (aim - from) * 8, distance(at));
                cells(&|at| is_seen(at) && along(at).gap(at) < CELL / 2 + distance(at) / 3)
            }
            Attack::Volley => {
                let lanes = Heading::ALL.into_iter().flat_map(|way| {
                    let lane = (1..=reach / CELL).map(move |it| from + way.delta() * it * CELL);
                    lane.map_while(Point::cell_on_board).take_while(|&pos| !self.stops_shots(pos))
                });
                lanes.collect()
            }
            Attack::Inferno => cells(&|at| is_seen(at) && distance(at) > stats::INFERNO_EYE),
        }
    }

    /// It runs on past `prey`, until its lair ends or it is out of breath.
    fn end_of_charge(&self, boss: &Boss, prey: Point) -> Point {
        let (beyond, step) = (boss.at + (prey - boss.at) * 16, 2 * PIXEL);
        let path = (1..stats::of_attack(Attack::Charge).reach / step)
            .map(|steps| boss.at.towards(beyond, steps * step));
        let has_room = |at: &Point| {
            at.cell_on_board().is_some()
                && at.cells_within(stats::HERO_HALF).all(|pos| boss.lair.0.contains(pos))
        };
        path.take_while(has_room).last().unwrap_or(boss.at)
    }

    pub(super) fn land_attack(&mut self, attack: Attack, boss: &mut Boss) {
        match attack {
            Attack::Charge => return boss.begin(Deed::Charging, self.tick, 0),
            Attack::Raise => boss.omen.iter().for_each(|at| self.raise(at)),
            Attack::Volley => Heading::ALL.into_iter().for_each(|way| {
                self.spit_fire(boss.at, way, stats::of_attack(attack).damage);
            }),
            _ => self.smite(attack, boss.omen),
        }
        self.finish_attack(attack, boss);
    }

    pub(super) fn charge_on(&mut self, boss: &mut Boss) {
        let has_arrived = boss.advance(stats::BOSS_CHARGE_SPEED);
        let under: CellSet = boss.at.cells_within(stats::CHARGE_WIDTH).collect();
        self.smite(Attack::Charge, under & boss.omen);
        if has_arrived {
            self.finish_attack(Attack::Charge, boss);
        }
    }

    fn finish_attack(&mut self, attack: Attack, boss: &mut Boss) {
        boss.begin(Deed::Recovering(attack), self.tick, stats::of_attack(attack).recovery);
        self.events.push(Event::BossStruck { attack, at: boss.at });
    }

    /// Hurts the heroes on `cells`, who are then safe for long enough not to be hit twice.
    fn smite(&mut self, attack: Attack, cells: CellSet) {
        for seat in Seat::ALL {
            if self.hero(seat).is_some_and(|it| it.grace == 0 && cells.contains(it.at.cell())) {
                self.hurt(seat, stats::of_attack(attack).damage, Harm::Blow);
                self.update_hero(seat, |hero| hero.grace = stats::SMITTEN_TICKS);
            }
        }
    }

    fn raise(&mut self, at: Pos) {
        if self.has_room_for_monster(at) {
            let ghost = Monster::new(Kind::Bred(Breed::Ghost), Tier::Two, at);
            self.horde.add(Monster { awake: true, ..ghost }, at);
            self.events.push(Event::Spawned { at });
        }
    }
}
