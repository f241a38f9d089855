//! Each hero's own move. All of them go by the ground that walking covers, and push on nothing, so
//! they change nothing that the proof has to know.

use std::collections::BTreeSet;

use super::combat::Target;
use super::horde::MonsterId;
use super::motion::{Obstacle, fits_in_view};
use super::shot::Shot;
use super::{
    CELL, Class, Event, Heading, Hero, Kind, Lob, PIXEL, Point, Seat, Shooter, World, stats,
};
use crate::model::Cell;

impl Hero {
    /// Whether it is charging or rolling, when nothing can hurt or steer it.
    pub const fn is_dashing(&self) -> bool {
        let feat = stats::of_feat(self.player.class);
        self.feat > 0 && self.feat + feat.dash_ticks > feat.ticks
    }

    /// Whether it is a valkyrie whose shield is up, and reaches `at`.
    pub fn shields(&self, at: Point) -> bool {
        self.player.class == Class::Valkyrie
            && self.feat > 0
            && self.at.distance_squared(at) < stats::SHIELD_RADIUS.pow(2)
    }
}

impl World {
    /// False if it isn't ready.
    pub(super) fn begin_feat(&mut self, seat: Seat) -> bool {
        let Some(hero) = self.hero_mut(seat).filter(|hero| hero.cooldown == 0) else {
            return false;
        };
        let (class, from) = (hero.player.class, hero.at);
        let feat = stats::of_feat(class);
        (hero.feat, hero.cooldown, hero.reeling) = (feat.ticks, feat.cooldown, 0);
        if class == Class::Wizard {
            self.blink(seat);
        }
        let to = self.hero(seat).map_or(from, |hero| hero.at);
        self.events.push(Event::Feat { class, from, to });
        true
    }

    /// Plays a tick of the move that is under way. True if that is all that the hero does.
    pub(super) fn continue_feat(&mut self, seat: Seat) -> bool {
        let Some(&hero) = self.hero(seat).filter(|hero| hero.feat > 0) else { return false };
        match hero.player.class {
            Class::Warrior => self.trample(&hero),
            Class::Elf if hero.feat.is_multiple_of(stats::VOLLEY_TICKS) => self.loose_arrow(&hero),
            Class::Valkyrie | Class::Wizard | Class::Elf => {}
        }
        if hero.is_dashing() {
            self.dash(&hero);
        }
        hero.is_dashing()
    }

    /// Goes straight ahead until something is in the way.
    fn dash(&mut self, hero: &Hero) {
        let feat = stats::of_feat(hero.player.class);
        let pace = hero.facing.pace(feat.dash_speed);
        for side in hero.facing.sides() {
            let obstacle = self.slide(hero.seat, side, pace);
            if let (Some(Obstacle::Cell), Class::Warrior) = (obstacle, hero.player.class)
                && let Some(ahead) = hero.at.cell().step(side)
            {
                self.damage_generator(ahead, stats::CHARGE_DAMAGE, hero.seat);
            }
            if let (Some(Obstacle::Foe(Target::Boss)), Class::Warrior) =
                (obstacle, hero.player.class)
            {
                self.strike_boss(hero.at, CELL, 2 * stats::CHARGE_DAMAGE, hero.seat);
            }
            let Some(now) = self.hero_mut(hero.seat) else { return };
            let is_gone = !now.is_active() || now.at.gap(hero.at) > pace;
            if is_gone || obstacle.is_some() {
                now.feat = now.feat.min(feat.ticks - feat.dash_ticks);
                return;
            }
            now.velocity = now.at - hero.at;
        }
    }

    fn trample(&mut self, warrior: &Hero) {
        let front = warrior.at + warrior.facing.delta() * (4 * PIXEL);
        for id in self.exposed_around(warrior.at, front, stats::CHARGE_REACH) {
            self.wound(id, stats::CHARGE_DAMAGE, warrior.seat, stats::MELEE_SCORE);
        }
    }

    /// Shoots at the nearest monster in view, whichever way the elf is going.
    fn loose_arrow(&mut self, elf: &Hero) {
        let marks = (self.horde.near(elf.at, stats::VOLLEY_RANGE))
            .filter(|(_, it)| it.kind != Kind::Death && !it.is_gone(self.tick))
            .filter(|(_, it)| self.scent.reaches(it.cell))
            .map(|(_, monster)| monster.at);
        let marks = marks.chain(self.woken_boss().map(|boss| boss.at));
        let mark = marks.min_by_key(|at| at.distance_squared(elf.at));
        let heading = mark.and_then(|at| Heading::nearest(at - elf.at)).unwrap_or(elf.facing);
        let stats = stats::of_hero(&elf.player);
        let shooter = Shooter::Feat(elf.seat, Class::Elf);
        self.shots.push(Shot::plain(
            shooter,
            elf.at,
            heading,
            stats.shot_speed,
            stats.shot_damage.1,
        ));
        self.events.push(Event::Fired { class: Class::Elf });
    }

    /// Lands as far ahead as there is room, short of any wall, and on any cell that sets something off.
    fn blink(&mut self, seat: Seat) {
        let Some(&wizard) = self.hero(seat) else { return };
        let step = wizard.facing.delta() * wizard.facing.pace(stats::BLINK_STEP);
        let others = || self.active_heroes().filter(|it| it.seat != seat).map(|it| it.at);
        let parts = [Point::new(step.x, 0), Point::new(0, step.y)];
        let (mut at, mut landing) = (wizard.at, wizard.at);
        for part in parts.into_iter().cycle().take(2 * stats::BLINK_STEPS) {
            if self.is_walled(at, at + part) || !fits_in_view(others().chain([at + part])) {
                break;
            }
            at = at + part;
            if !self.is_crowded(at) {
                landing = at;
            }
            let is_trigger = matches!(
                self.terrain.cell(at.cell()),
                Cell::Exit(_) | Cell::Transporter | Cell::Plate(_) | Cell::Marker(_) | Cell::Key
            );
            if is_trigger && at.cell() != wizard.at.cell() {
                break;
            }
        }
        self.update_hero(seat, |hero| {
            (hero.at, hero.grace) = (landing, hero.grace.max(stats::BLINK_GRACE_TICKS));
        });
        for id in self.exposed_around(wizard.at, wizard.at, stats::BLINK_BURST) {
            self.wound(id, stats::BLINK_DAMAGE, seat, stats::SHOT_SCORE);
        }
        if landing.cell() != wizard.at.cell() {
            self.step_on(seat, landing.cell());
        }
    }

    /// The monsters within `gap` of `centre` that a hero at `from` can hurt, each once.
    pub(super) fn exposed_around(&self, from: Point, centre: Point, gap: i32) -> Vec<MonsterId> {
        let exposed = self.horde.near(centre, gap).filter(|(_, it)| {
            it.kind != Kind::Death && !it.is_gone(self.tick) && !self.is_sealed(from, it.at.cell())
        });
        BTreeSet::from_iter(exposed.map(|(id, _)| id)).into_iter().collect()
    }

    /// Whether something alive leaves no room for a hero at `at`.
    fn is_crowded(&self, at: Point) -> bool {
        self.horde.near(at, stats::BODY).next().is_some()
            || self.woken_boss().is_some_and(|boss| boss.leaves_no_room_at(at))
    }

    /// The valkyrie whose shield covers `at`.
    pub(super) fn shield_over(&self, at: Point) -> Option<Seat> {
        self.active_heroes().find(|hero| hero.shields(at)).map(|hero| hero.seat)
    }

    /// Sends a hostile shot back the way that it came, if a shield is there.
    pub(super) fn turn_shot(&mut self, shot: &mut Shot) {
        let Some(seat) = self.shield_over(shot.at).filter(|_| shot.shooter.seat().is_none()) else {
            return;
        };
        let (shooter, back) = (Shooter::Feat(seat, Class::Valkyrie), shot.heading.turned(4));
        *shot = Shot::plain(shooter, shot.at, back, 2 * shot.speed, stats::TURNED_DAMAGE);
        self.events.push(Event::Turned { at: shot.at });
    }

    /// The same for a rock that is coming down. True if it has gone back up.
    pub(super) fn turn_lob(&mut self, lob: &mut Lob) -> bool {
        let Some(seat) = self.shield_over(lob.to).filter(|_| lob.turned_by.is_none()) else {
            return false;
        };
        self.events.push(Event::Turned { at: lob.to });
        *lob = Lob { from: lob.to, to: lob.from, age: 0, turned_by: Some(seat), ..*lob };
        true
    }
}
