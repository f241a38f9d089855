//! The time of one tick in an open, walled room full of grunts.
//! A run counts only if it ends with every grunt alive and the hero unhurt.

use std::time::{Duration, Instant};

use crate::dungeon::stats::SECOND;
use crate::dungeon::{
    Class, Edition, Entry, Heading, Intent, Intents, Party, Remains, Rules, Seat, World,
};
use crate::model::{Breed, Cell, Map, Pos, Tier};

const RUNS: usize = 9;
const CROWD_TICKS: u32 = 10 * SECOND;
/// A chase ends before the grunts catch up, after which the hero could only fight or stand.
const CHASE_TICKS: u32 = 4 * SECOND;
const CHASERS: usize = 400;

/// A still hero in the middle, with `grunts` spread evenly over the other 899 free cells.
pub fn crowd(grunts: usize) -> Duration {
    let hero = Pos::clamped(16, 16);
    let free = free_cells(hero);
    let grunts = grunts.min(free.len());
    let places = (0..grunts).map(|index| free[index * free.len() / grunts]);
    median_tick(&room(hero, places, Edition::default()), CROWD_TICKS, None)
}

/// A hero who runs along the south wall, with 400 grunts coming from the north.
pub fn chase(edition: Edition) -> Duration {
    let hero = Pos::clamped(1, 30);
    let places = free_cells(hero).into_iter().take(CHASERS);
    median_tick(&room(hero, places, edition), CHASE_TICKS, Some(Heading::East))
}

fn free_cells(hero: Pos) -> Vec<Pos> {
    Map::empty_room().find(|cell| cell == Cell::Floor).iter().filter(|&pos| pos != hero).collect()
}

fn room(hero: Pos, grunts: impl Iterator<Item = Pos>, edition: Edition) -> World {
    let mut map = Map::empty_room();
    grunts.for_each(|pos| map.set(pos, Cell::Monster(Breed::Grunt, Tier::One)));
    let (party, rules) = (Party::of(&[Class::Valkyrie]), Rules { edition, ..Rules::default() });
    let entry = Entry { party, rules, cell: Some(hero), ..Entry::default() };
    let mut world = World::enter(&Remains::fresh(map), entry);
    world.wake_horde();
    world.shield(Seat::FIRST);
    world
}

fn median_tick(start: &World, ticks: u32, walk: Option<Heading>) -> Duration {
    let mut intents = Intents::default();
    intents[Seat::FIRST.index()] = Intent { walk, ..Intent::default() };
    let mut runs = [(); RUNS].map(|()| {
        let mut world = start.clone();
        let began = Instant::now();
        for _ in 0..ticks {
            world.step(&intents);
        }
        let took = began.elapsed();
        assert!(is_intact(start, &world, walk.is_some()), "the benchmark's scene fell apart");
        took / ticks
    });
    runs.sort();
    runs[RUNS / 2]
}

/// Whether the same scene was timed to the end. The hero may have lost only what time drains.
fn is_intact(start: &World, end: &World, running: bool) -> bool {
    let heroes = start.hero(Seat::FIRST).zip(end.hero(Seat::FIRST));
    end.horde().iter().count() == start.horde().iter().count()
        && heroes.is_some_and(|(before, after)| {
            after.is_active()
                && after.player.health + end.tick() / SECOND == before.player.health
                && (after.velocity.x > 0) == running
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_full_room_has_an_awake_grunt_on_every_other_free_cell() {
        let hero = Pos::clamped(16, 16);
        let world = room(hero, free_cells(hero).into_iter(), Edition::default());
        assert_eq!(world.horde().iter().filter(|grunt| grunt.awake).count(), 899);
    }

    #[test]
    fn every_scene_lasts_to_the_end_of_its_run() {
        let ticks = [crowd(100), crowd(899), chase(Edition::First), chase(Edition::default())];
        assert!(ticks.iter().all(|tick| !tick.is_zero()));
    }
}
