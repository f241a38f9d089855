//! Damage, given and taken: melee, potions, armour and falling.

use super::horde::MonsterId;
use super::stats::{self, Blast};
use super::{CELL, Event, Harm, Kind, Point, Seat, Status, World};
use crate::model::{Amulet, Pos, Upgrade};

/// What a hero can strike by walking into it.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Monster(MonsterId),
    Boss,
    Generator(Pos),
    Wall(Pos),
}

impl World {
    pub(super) fn swing(&mut self, seat: Seat, target: Target) {
        let Some(hero) = self.hero_mut(seat).filter(|hero| hero.swinging == 0) else { return };
        let stats = stats::of_hero(&hero.player);
        if matches!(target, Target::Generator(_)) && !stats.smashes_generators {
            return;
        }
        hero.swinging = stats::SWING_TICKS;
        let at = hero.at;
        self.events.push(Event::Swung);
        match target {
            Target::Monster(id) => self.wound(id, stats.melee, seat, stats::MELEE_SCORE),
            Target::Boss => _ = self.strike_boss(at, CELL, stats.melee, seat),
            Target::Generator(at) => self.damage_generator(at, stats::SMASH_DAMAGE, seat),
            Target::Wall(at) => self.terrain.strike(at, stats::SMASH_DAMAGE, &mut self.events),
        }
    }

    pub(super) fn use_potion(&mut self, seat: Seat) {
        let Some(hero) = self.heroes[seat.index()].as_mut().filter(|hero| hero.player.potions > 0)
        else {
            return;
        };
        let saved = hero.player.has(Upgrade::Magic) && self.rng.chance(stats::THRIFT, 100);
        hero.player.potions -= u8::from(!saved);
        let (at, blast) = (hero.at, stats::of_hero(&hero.player).blast);
        self.blast(seat, at, blast);
    }

    /// Strikes everything in view. Even the weakest blast kills Death.
    pub(super) fn blast(&mut self, seat: Seat, at: Point, blast: Blast) {
        self.events.push(Event::Blast { at });
        for id in self.horde.ids() {
            match self
                .horde
                .get(id)
                .filter(|monster| self.camera.shows(monster.at, 0))
                .map(|monster| monster.kind)
            {
                Some(Kind::Death) => self.kill(id, seat),
                Some(_) => self.wound(id, blast.monsters, seat, stats::SHOT_SCORE),
                None => {}
            }
        }
        if let Some(at) = self.boss().map(|boss| boss.at).filter(|&at| self.camera.shows(at, 0)) {
            self.strike_boss(at, 0, blast.monsters * stats::BOSS_BLAST, seat);
        }
        for at in self.generators.cells().iter() {
            if blast.generators > 0 && self.camera.shows(Point::centre_of(at), 0) {
                self.damage_generator(at, blast.generators, seat);
            }
        }
    }

    pub(super) fn wound(&mut self, id: MonsterId, damage: u8, by: Seat, points: u32) {
        let Some(&monster) = self.horde.get(id) else { return };
        if monster.kind == Kind::Death {
            return self.events.push(Event::ShotSpent { at: monster.at });
        }
        self.earn(by, points);
        let Some(tier) = monster.tier.reduced(damage) else {
            return self.kill(id, by);
        };
        let tick = self.tick;
        self.horde.update(id, |monster| (monster.tier, monster.wounded) = (tier, Some(tick)));
        self.events.push(Event::MonsterHit { at: monster.at });
    }

    fn kill(&mut self, id: MonsterId, by: Seat) {
        let Some(monster) = self.horde.remove(id) else { return };
        self.events.push(Event::MonsterKilled { at: monster.at, kind: monster.kind });
        match monster.kind {
            Kind::Death => self.award(by, monster.at, stats::DEATH_SCORE),
            Kind::Thief => self.award(by, monster.at, stats::THIEF_SCORE),
            Kind::Bred(_) => {}
        }
        let Some(loot) = monster.loot else { return };
        let bare = self.outwards_from(monster.cell).find(|&pos| self.terrain.cell(pos).is_floor());
        if let Some(pos) = bare {
            self.terrain.change(|maze| maze.lay(pos, loot));
        }
    }

    pub(super) fn damage_generator(&mut self, at: Pos, damage: u8, by: Seat) {
        let Some(event) = self.generators.strike(at, damage, self.tick) else { return };
        self.events.push(event);
        if event == (Event::GeneratorDestroyed { at }) {
            self.award(by, Point::centre_of(at), stats::GENERATOR_SCORE);
        } else {
            self.earn(by, stats::SHOT_SCORE);
        }
    }

    /// Scores points that are worth showing.
    pub(super) fn award(&mut self, seat: Seat, at: Point, points: u32) {
        let points = self.earn(seat, points);
        self.events.extend((points > 0).then_some(Event::Scored { seat, at, points }));
    }

    /// Scores for a fight or a key, as far as the bounty goes, and says how far that was. It also
    /// puts off the mercy of the doors.
    pub(super) fn earn(&mut self, seat: Seat, points: u32) -> u32 {
        self.calm_since = self.tick;
        let points = points.min(self.bounty.unwrap_or(points));
        self.bounty = self.bounty.map(|bounty| bounty - points);
        self.update_hero(seat, |hero| hero.player.earn(points));
        points
    }

    /// Armour, a shield and difficulty soften or sharpen blows and missiles, and nothing else.
    pub(super) fn hurt(&mut self, seat: Seat, damage: u32, by: Harm) {
        let Some(hero) = self.hero(seat).filter(|hero| hero.is_active()) else { return };
        let is_safe = hero.grace > 0 || hero.is_dashing() || hero.wears(Amulet::Invulnerability);
        if is_safe && by != Harm::Poison {
            return;
        }
        let amount = match by {
            Harm::Blow | Harm::Missile => {
                let is_covered = self.shield_over(hero.at).is_some();
                let percentages = [
                    100 - self.balance().armour(&hero.player),
                    self.balance().damage(self.rules.difficulty),
                    if is_covered { stats::SHIELDED_DAMAGE } else { 100 },
                ];
                let millionths = u64::from(damage) * u64::from(percentages.iter().product::<u32>());
                (((millionths + 500_000) / 1_000_000) as u32).max(1)
            }
            Harm::Death | Harm::Poison | Harm::ForceField => damage,
        };
        self.events.push(Event::Hurt { seat, at: hero.at, amount, by });
        self.calm_since = self.tick;
        if by == Harm::Blow {
            let ticks = self.balance().reeling_ticks;
            self.update_hero(seat, |hero| hero.reeling = ticks);
        }
        self.sap(seat, amount);
    }

    pub(super) fn drain_health(&mut self) {
        if !self.tick.is_multiple_of(stats::DRAIN_TICKS) {
            return;
        }
        for seat in Seat::ALL {
            self.sap(seat, 1);
            if self
                .hero(seat)
                .is_some_and(|hero| hero.is_active() && hero.player.health < stats::LOW_HEALTH)
            {
                self.events.push(Event::HealthLow { seat });
            }
        }
    }

    fn sap(&mut self, seat: Seat, amount: u32) {
        let Some(hero) = self.heroes[seat.index()].as_mut().filter(|hero| hero.is_active()) else {
            return;
        };
        hero.player.health = hero.player.health.saturating_sub(amount);
        if !hero.player.is_alive() {
            hero.status = Status::Fallen(self.tick);
            self.events.push(Event::Fell { seat, at: hero.at });
        }
    }
}
