//! The thief, which runs to the richest hero by a scent of its own, and then home with the loot.

use super::chase::{Chase, Scent};
use super::horde::MonsterId;
use super::monster::Prey;
use super::{Event, Monster, Player, Point, World, stats};
use crate::model::{CellSet, Pickup, Pos, Upgrade};

impl World {
    pub(super) fn thieve(&mut self, id: MonsterId, thief: &Monster, seen: &[Option<Prey>]) {
        if thief.loot.is_some() {
            return self.flee(id, thief);
        }
        let wealth = |prey: &&Prey| self.hero(prey.seat).map(|hero| wealth(&hero.player));
        match seen.iter().flatten().rev().max_by_key(wealth) {
            Some(&mark) if self.can_touch(thief, mark) => self.rob(id, mark),
            mark => self.run_to(id, thief, mark.map_or(thief.cell, |mark| mark.at.cell())),
        }
    }

    fn flee(&mut self, id: MonsterId, thief: &Monster) {
        let tick = self.tick;
        if thief.is_walking() {
            self.horde.update(id, |thief| thief.ready = tick + stats::CORNERED_TICKS);
        } else if tick >= thief.ready || thief.cell == thief.home {
            return self.vanish(id);
        }
        self.run_to(id, thief, thief.home);
    }

    fn run_to(&mut self, id: MonsterId, thief: &Monster, goal: Pos) {
        if thief.is_walking() {
            return self.stride(id);
        }
        let mut trail = Scent::none();
        trail.lay(CellSet::only(goal), self.monster_ground(), u8::MAX);
        let quarry = Point::centre_of(goal);
        let chase = Chase { monster: thief, horde: &self.horde, scent: &trail, quarry };
        let course = trail.reaches(thief.cell).then(|| chase.towards()).flatten();
        self.start_step(
            id,
            course.map(|course| (course, chase.speed(course, self.pace(thief, None)))),
        );
    }

    fn rob(&mut self, id: MonsterId, mark: Prey) {
        let Some(hero) = self.hero_mut(mark.seat) else { return };
        let loot = take_best(&mut hero.player);
        let ready = self.tick + stats::CORNERED_TICKS;
        self.horde.update(id, |thief| (thief.loot, thief.ready) = (Some(loot), ready));
        self.horde.rest(id, self.tick, stats::GLOAT_TICKS);
        self.events.push(Event::Stolen { at: mark.at, loot });
    }
}

/// Upgrades count first, then potions, then score.
fn wealth(player: &Player) -> (usize, u8, u32) {
    (player.upgrades.iter().filter(|&&has| has).count(), player.potions, player.score)
}

/// Takes the best thing that a hero has. Never a key: the proof counts on those.
fn take_best(player: &mut Player) -> Pickup {
    if let Some(upgrade) = Upgrade::ALL.into_iter().find(|&upgrade| player.has(upgrade)) {
        player.upgrades[upgrade as usize] = false;
        Pickup::Upgrade(upgrade)
    } else if player.potions > 0 {
        player.potions -= 1;
        Pickup::Potion
    } else {
        player.score = player.score.saturating_sub(stats::TREASURE_SCORE);
        Pickup::Treasure
    }
}
