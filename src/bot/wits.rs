//! What a skill makes of the world. The bot knows of monsters and missiles only through a `Sight`.

use std::collections::VecDeque;

use super::skill::{Attacks, Sees, Skill, Traits};
use crate::dungeon::stats::FIREBALL_SPEED;
use crate::dungeon::{Boss, Lob, Monster, Point, Rng, Shooter, World};
use crate::model::CellSet;

/// Keeps the bot's luck apart from that of a game with the same seed.
const SALT: u64 = 0xb07;

/// The monsters and missiles that were seen at one tick.
#[derive(Clone, Debug)]
pub struct Sight {
    pub tick: u32,
    pub monsters: Vec<Monster>,
    /// Where each fireball is, and how far it flies in a tick.
    pub fire: Vec<(Point, Point)>,
    pub lobs: Vec<Lob>,
    /// Where a boss that is awake is, and the cells that it is about to strike.
    pub boss: Option<Point>,
    pub threat: CellSet,
}

impl Sight {
    pub const NOTHING: &Self = &Self {
        tick: 0,
        monsters: Vec::new(),
        fire: Vec::new(),
        lobs: Vec::new(),
        boss: None,
        threat: CellSet::EMPTY,
    };

    pub fn of(world: &World, sees: Sees) -> Self {
        let is_seen = |at| sees == Sees::Everywhere || world.camera().shows(at, 0);
        let fire = (world.shots().iter())
            .filter(|shot| shot.shooter == Shooter::Demon && is_seen(shot.at))
            .map(|shot| (shot.at, shot.heading.delta() * shot.heading.pace(FIREBALL_SPEED)));
        Self {
            tick: world.tick(),
            monsters: world.horde().iter().filter(|it| is_seen(it.at)).copied().collect(),
            fire: fire.collect(),
            boss: world.woken_boss().map(|boss| boss.at),
            threat: world.boss().map_or(CellSet::EMPTY, Boss::threat),
            lobs: world
                .lobs()
                .iter()
                .filter(|it| it.turned_by.is_none() && is_seen(it.to))
                .copied()
                .collect(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Wits {
    pub traits: Traits,
    /// Whether the way on is locked until the monsters are dead.
    pub must_clear: bool,
    /// Whether only the first hero is its own, and the others merely follow.
    pub leads_alone: bool,
    /// One for each tick of the delay and one for now, oldest first.
    sights: VecDeque<Sight>,
    luck: Rng,
}

impl Default for Wits {
    fn default() -> Self {
        Self::new(Skill::default(), 0)
    }
}

impl Wits {
    pub const fn new(skill: Skill, seed: u64) -> Self {
        let luck = Rng::new(seed ^ SALT);
        Self {
            traits: skill.traits(),
            must_clear: false,
            leads_alone: false,
            sights: VecDeque::new(),
            luck,
        }
    }

    /// Must be called at least once a tick. A break in the ticks is another dungeon.
    pub fn look(&mut self, world: &World) {
        if self.sights.back().is_some_and(|last| last.tick == world.tick()) {
            self.sights.pop_back();
        }
        if self.sights.back().is_some_and(|last| last.tick + 1 != world.tick()) {
            self.sights.clear();
        }
        self.sights.push_back(Sight::of(world, self.traits.sees));
        if self.sights.len() > self.traits.delay + 1 {
            self.sights.pop_front();
        }
    }

    /// What it acts on now. On arriving it sees nothing until its delay has passed.
    pub fn sight(&self) -> &Sight {
        let has_sunk_in = self.sights.len() > self.traits.delay;
        self.sights.front().filter(|_| has_sunk_in).unwrap_or(Sight::NOTHING)
    }

    /// Whether it goes for what isn't in its way.
    pub fn picks_fights(&self) -> bool {
        self.traits.attacks == Attacks::Anything || self.must_clear
    }

    /// The eighths of a turn by which the next shot goes wide, if it does.
    pub fn slip(&mut self) -> Option<i32> {
        let misses = self.luck.chance(1, self.traits.misses?);
        self.luck.pick(&[-1, 1]).filter(|_| misses)
    }
}
