//! Generators: solid until destroyed, and making monsters while they are near the view.

use super::{Event, Kind, Monster, Point, World, stats};
use crate::model::{Breed, CellSet, Pos, Side, Tier};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Generator {
    pub cell: Pos,
    pub breed: Breed,
    /// What it makes, and what is left of its hit points.
    pub tier: Tier,
    /// The tick of the last hit that it took.
    pub wounded: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Generators {
    all: Vec<Generator>,
    cells: CellSet,
}

impl Generators {
    pub fn iter(&self) -> impl Iterator<Item = &Generator> {
        self.all.iter()
    }

    pub const fn cells(&self) -> CellSet {
        self.cells
    }

    pub fn is_at(&self, pos: Pos) -> bool {
        self.cells.contains(pos)
    }

    pub(super) fn add(&mut self, cell: Pos, breed: Breed, tier: Tier) {
        self.cells.insert(cell);
        self.all.push(Generator { cell, breed, tier, wounded: None });
    }

    /// Damages the generator at `at`, if there is one, and says what came of it.
    pub(super) fn strike(&mut self, at: Pos, damage: u8, tick: u32) -> Option<Event> {
        let index = self.all.iter().position(|generator| generator.cell == at)?;
        let generator = &mut self.all[index];
        if let Some(tier) = generator.tier.reduced(damage) {
            *generator = Generator { tier, wounded: Some(tick), ..*generator };
            return Some(Event::GeneratorHit { at });
        }
        self.all.remove(index);
        self.cells.remove(at);
        Some(Event::GeneratorDestroyed { at })
    }
}

impl World {
    pub(super) fn run_generators(&mut self) {
        let Some(others) = self.active_heroes().count().checked_sub(1) else { return };
        let chance = stats::SPAWN_CHANCE[others] * self.balance().spawning(self.rules.difficulty);
        for index in 0..self.generators.all.len() {
            let generator = self.generators.all[index];
            let rolls = (self.tick + index as u32).is_multiple_of(stats::SPAWN_ROLL_TICKS)
                && self.camera.shows(Point::centre_of(generator.cell), stats::WAKING_MARGIN);
            let rate = stats::SPAWN_RATE_BY_TIER[generator.tier as usize];
            if rolls && self.rng.chance(chance * rate, stats::SPAWN_ODDS * 100 * 100) {
                self.spawn(generator);
            }
        }
    }

    fn spawn(&mut self, generator: Generator) {
        let mut sides = Side::ALL;
        sides.rotate_left(self.rng.below(4) as usize);
        let mut around = sides.into_iter().filter_map(|side| generator.cell.step(side));
        if let Some(at) = around.find(|&pos| self.has_room_for_monster(pos)) {
            let mut monster = Monster::new(Kind::Bred(generator.breed), generator.tier, at);
            monster.awake = true;
            self.horde.add(monster, at);
            self.events.push(Event::Spawned { at });
        }
    }
}
