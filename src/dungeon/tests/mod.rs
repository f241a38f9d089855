//! Each test draws a level, plays it with intents, and asserts what a player would see.
//! Drawings need no border: the map's edge is solid, and the rest is padded with wall.

mod bosses;
mod camera;
mod classes;
mod crowds;
mod exits;
mod feats;
mod generators;
mod invariants;
mod maze;
mod monsters;
mod party;
mod pickups;
mod pressure;
mod scenery;
mod shots;
mod thief;
mod transporters;
mod walking;

use std::ops::Deref;

use super::Class::{Elf, Valkyrie, Warrior, Wizard};
use super::Heading::{East, North, Northeast, Northwest, South, Southeast, Southwest, West};
use super::stats::SECOND;
use super::*;
use crate::model::{Amulet, Breed, Cell, Direction, Map, Pickup, Pos, Tier, Upgrade, at};

const FIRST: Seat = Seat::ALL[0];
const SECOND_SEAT: Seat = Seat::ALL[1];

const STILL: Intent = Intent { walk: None, fire: false, magic: false, feat: false };
const MAGIC: Intent = Intent { magic: true, ..STILL };

const fn walk(heading: Heading) -> Intent {
    Intent { walk: Some(heading), ..STILL }
}

const fn feat(heading: Heading) -> Intent {
    Intent { feat: true, ..walk(heading) }
}

const fn fire(heading: Heading) -> Intent {
    Intent { fire: true, ..walk(heading) }
}

/// The middle of a cell.
fn centre(x: i32, y: i32) -> Point {
    Point::centre_of(at(x, y))
}

const fn pixels(x: i32, y: i32) -> Point {
    Point::new(x * PIXEL, y * PIXEL)
}

/// How many of the events that a `Play` has seen match a pattern.
macro_rules! count {
    ($play:expr, $pattern:pat) => {
        $play.seen.iter().filter(|event| matches!(event, $pattern)).count()
    };
}
use count;

/// A world being played, and all that has happened in it.
struct Play {
    world: World,
    seen: Vec<Event>,
}

/// A warrior in a drawn level.
fn play(drawing: &str) -> Play {
    play_as(&[Warrior], drawing)
}

fn play_as(classes: &[Class], drawing: &str) -> Play {
    play_with(Entry { party: Party::of(classes), ..Entry::default() }, drawing)
}

fn play_with(entry: Entry, drawing: &str) -> Play {
    Play::on(Map::drawn(drawing), entry)
}

/// A party at `start` in a bare room as big as the board.
fn hall(classes: &[Class], start: Pos) -> Play {
    let entry = Entry { party: Party::of(classes), cell: Some(start), ..Entry::default() };
    Play::on(Map::empty_room(), entry)
}

impl Play {
    /// The heroes' moment of grace is already over, so that the first blow counts.
    fn on(map: Map, entry: Entry) -> Self {
        let mut world = World::enter(&Remains::fresh(map), entry);
        world.heroes.iter_mut().flatten().for_each(|hero| hero.grace = 0);
        Self { seen: world.events().to_vec(), world }
    }

    /// Hides the heroes for good, so that monsters stand where they were drawn.
    fn unseen(mut self) -> Self {
        for hero in self.world.heroes.iter_mut().flatten() {
            hero.amulets[Amulet::Invisibility as usize] = u32::MAX;
        }
        self
    }

    /// Changes a hero by hand, to set a scene.
    fn edit(&mut self, seat: Seat) -> &mut Hero {
        self.world.hero_mut(seat).expect("a hero in that seat")
    }

    /// Holds an intent for each of the first seats.
    fn hold_each(&mut self, held: &[Intent], ticks: u32) {
        let intents = std::array::from_fn(|seat| held.get(seat).copied().unwrap_or(STILL));
        for _ in 0..ticks {
            self.seen.extend(self.world.step(&intents));
        }
    }

    fn hold(&mut self, intent: Intent, ticks: u32) {
        self.hold_each(&[intent], ticks);
    }

    fn wait(&mut self, ticks: u32) {
        self.hold(STILL, ticks);
    }

    /// Holds an intent until something is so, and says how many ticks that took.
    #[track_caller]
    fn until(&mut self, intent: Intent, is_so: impl Fn(&Self) -> bool) -> u32 {
        for ticks in 0..60 * SECOND {
            if is_so(self) {
                return ticks;
            }
            self.hold(intent, 1);
        }
        panic!("a minute went by, and the hero is at {}", self.cell());
    }

    /// Fires one shot, and waits until the hero could fire another.
    fn shoot(&mut self, heading: Heading) {
        self.hold(fire(heading), 1);
        self.until(STILL, |play| play.shots().is_empty() && play.first().reloading == 0);
    }

    fn first(&self) -> &Hero {
        self.hero(FIRST).expect("a first hero")
    }

    fn second(&self) -> &Hero {
        self.hero(SECOND_SEAT).expect("a second hero")
    }

    /// The cell that the first hero is on.
    fn cell(&self) -> Pos {
        self.first().at.cell()
    }

    /// The start of a row of the maze, in the text form.
    fn row(&self, y: i32, width: i32) -> String {
        (0..width).map(|x| self.terrain().cell(at(x, y)).glyph()).collect()
    }

    fn monsters(&self) -> Vec<Monster> {
        self.horde().iter().copied().collect()
    }

    /// The only monster.
    #[track_caller]
    fn monster(&self) -> Monster {
        let [monster] = self.monsters()[..] else { panic!("{:?}", self.monsters()) };
        monster
    }

    /// The damage of each hurt so far.
    fn hurts(&self) -> Vec<u32> {
        let amount = |event: &Event| match *event {
            Event::Hurt { amount, .. } => Some(amount),
            _ => None,
        };
        self.seen.iter().filter_map(amount).collect()
    }
}

impl Deref for Play {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

/// What must be so after every tick, whatever the map and whatever the players do.
#[track_caller]
fn assert_sound(world: &World) {
    let tick = world.tick();
    let is_solid = |pos| world.terrain().cell(pos).is_solid() || world.generators().is_at(pos);
    for hero in world.active_heroes() {
        let mut under = hero.at.cells_within(stats::HERO_HALF);
        assert!(!under.any(is_solid), "tick {tick}: {hero:?} is in a wall");
        assert!(
            world.camera().shows(hero.at, -stats::HERO_HALF + 1),
            "tick {tick}: {hero:?} is lost"
        );
    }
    let mut monsters: Vec<_> = world.horde().iter().map(|monster| monster.at).collect();
    monsters.sort_by_key(|at| at.x);
    for (index, &at) in monsters.iter().enumerate() {
        let mut under = at.cells_within(stats::BODY / 2);
        assert!(!under.any(is_solid), "tick {tick}: the monster at {at:?} is in a wall");
        for &other in monsters[index + 1..].iter().take_while(|other| other.x - at.x < stats::BODY)
        {
            assert!(at.gap(other) >= stats::BODY, "tick {tick}: {at:?} overlaps {other:?}");
        }
    }
}
