//! One dungeon being played. `step` is its only clock: the same entry and intents always give
//! the same world. Each phase of a tick is an `impl World` in the file named for it.

use super::camera::{Camera, Extent};
use super::chase::Scent;
use super::generator::Generators;
use super::horde::Horde;
use super::shot::Shot;
use super::terrain::Terrain;
use super::{
    Balance, Boss, Entry, Event, Exits, Hero, Intents, Lob, Maze, Monster, Party, Point, Remains,
    Rng, Rules, Seat, Status, Vigour, stats,
};
use crate::model::{Cell, CellSet, Direction, Pos};

/// How a dungeon ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Left(Direction),
    Fallen,
    TimeUp,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct World {
    pub(super) rules: Rules,
    pub(super) exits: Exits,
    pub(super) tick: u32,
    pub(super) rng: Rng,
    pub(super) terrain: Terrain,
    /// Exits and transporters, where monsters never go.
    pub(super) thresholds: CellSet,
    pub(super) heroes: [Option<Hero>; 4],
    pub(super) keys: u16,
    pub(super) bounty: Option<u32>,
    pub(super) horde: Horde,
    pub(super) boss: Option<Boss>,
    pub(super) scent: Scent,
    pub(super) generators: Generators,
    pub(super) shots: Vec<Shot>,
    pub(super) lobs: Vec<Lob>,
    pub(super) camera: Camera,
    /// The tick of the last fight or pickup.
    pub(super) calm_since: u32,
    /// The kind of cell that the party last arrived by, and the tick when it works again.
    pub(super) came_by: Option<(Cell, u32)>,
    /// The way that the first hero out went, and the tick when the rest are taken.
    pub(super) departure: Option<(Direction, u32)>,
    pub(super) events: Vec<Event>,
    pub(super) outcome: Option<Outcome>,
}

impl World {
    pub fn enter(remains: &Remains, entry: Entry) -> Self {
        let mut maze = Maze::resumed(remains.map.clone(), remains.settled);
        let asked = entry.cell.filter(|&pos| maze.is_standing_room(pos));
        let landing = asked.or_else(|| maze.arrival(entry.back)).unwrap_or_else(|| {
            // A map that is all wall still opens, with one cell to stand in.
            maze.clear(Pos::default());
            Pos::default()
        });
        let hero = |seat: Seat| {
            Some(Hero::new(seat, entry.party.0[seat.index()]?, Point::centre_of(landing)))
        };
        let boss = maze.map().boss().filter(|_| entry.boss != Vigour::Beaten);
        let mut world = Self {
            rules: entry.rules,
            exits: entry.exits,
            tick: 0,
            rng: Rng::new(entry.seed),
            thresholds: maze.map().find(|cell| matches!(cell, Cell::Exit(_) | Cell::Transporter)),
            camera: Camera::new(maze.map()),
            terrain: Terrain::new(maze),
            heroes: Seat::ALL.map(hero),
            keys: remains.keys,
            bounty: entry.bounty,
            horde: Horde::new(),
            boss: boss.map(|(at, kind)| Boss::asleep(kind, at, entry.boss == Vigour::Weakened)),
            scent: Scent::none(),
            generators: Generators::default(),
            shots: Vec::new(),
            lobs: Vec::new(),
            calm_since: 0,
            came_by: entry.back.map(|back| (Cell::Exit(back), stats::LANDING_TICKS)),
            departure: None,
            events: Vec::new(),
            outcome: None,
        };
        world.populate(&remains.horde);
        world.gather_at(landing);
        world
    }

    /// Plays one sixtieth of a second.
    pub fn step(&mut self, intents: &Intents) -> &[Event] {
        self.events.clear();
        if self.outcome.is_some() {
            return &self.events;
        }
        self.tick += 1;
        for seat in Seat::ALL {
            self.move_hero(seat, intents[seat.index()]);
            self.touch_floor(seat);
        }
        self.move_shots();
        self.move_monsters();
        self.run_boss();
        self.stone_campers();
        self.run_generators();
        self.grant_mercy();
        self.terrain.slide_doors(self.tick, &mut self.events);
        self.drain_health();
        self.move_camera();
        self.count_down();
        &self.events
    }

    /// The dungeon as the party would leave it now. A thief with loot has got away.
    pub fn remains(&self) -> Remains {
        let maze = self.terrain.settled_maze();
        let generators =
            self.generators.iter().map(|it| (it.cell, Cell::Generator(it.breed, it.tier)));
        let staying = self.horde.iter().filter(|monster| monster.loot.is_none());
        let monsters = staying.map(|monster| (monster.cell, monster.spelling()));
        let horde = generators.chain(monsters).collect();
        Remains { map: maze.map().clone(), settled: *maze.settled(), keys: self.keys, horde }
    }

    /// Changes which exits are open, as when the party finds what a gate needs.
    pub const fn set_exits(&mut self, exits: Exits) {
        self.exits = exits;
    }

    /// Changes what the heroes own, as when the story rewards them.
    pub fn set_party(&mut self, party: Party) {
        for (seat, &player) in party.players() {
            self.update_hero(seat, |hero| hero.player = player);
        }
    }

    /// Sets every monster hunting, as if the party had already been everywhere.
    pub fn wake_horde(&mut self) {
        for id in self.horde.ids() {
            self.horde.update(id, |monster| monster.awake = true);
        }
    }

    /// Keeps a hero from harm until it is next transported. Time still drains its health.
    pub fn shield(&mut self, seat: Seat) {
        self.update_hero(seat, |hero| hero.grace = u32::MAX);
    }

    fn populate(&mut self, horde: &[(Pos, Cell)]) {
        for &(pos, cell) in horde {
            if !self.monster_ground().contains(pos) || self.horde.claimant(pos).is_some() {
                continue;
            }
            if let Cell::Generator(breed, tier) = cell {
                self.generators.add(pos, breed, tier);
            } else if let Some(monster) = Monster::spelled(cell, pos) {
                self.horde.add(monster, pos);
            }
        }
    }

    pub(super) fn move_camera(&mut self) {
        if let Some(extent) = self.party_extent() {
            self.camera.follow(extent);
        }
    }

    fn count_down(&mut self) {
        let last_active = self.heroes().map(|hero| match hero.status {
            Status::Active => self.tick,
            Status::Out(tick) | Status::Fallen(tick) => tick,
        });
        let deserted_for = self.tick - last_active.max().unwrap_or(0);
        let is_manned = self.active_heroes().next().is_some();
        self.outcome = match self.departure {
            Some((way, due)) if self.tick >= due || deserted_for >= stats::PARTING_TICKS => {
                Some(Outcome::Left(way))
            }
            Some(_) => None,
            None if deserted_for >= stats::MOURNING_TICKS => Some(Outcome::Fallen),
            None if is_manned && self.ticks_left() == Some(0) => Some(Outcome::TimeUp),
            None => None,
        };
        let beats = |left: u32| {
            (1..=stats::BEATING_TICKS).contains(&left) && left.is_multiple_of(stats::SECOND)
        };
        if is_manned && self.ticks_left().is_some_and(beats) {
            self.events.push(Event::Countdown);
        }
    }

    pub(super) fn party_extent(&self) -> Option<Extent> {
        Extent::of(self.active_heroes().map(|hero| hero.at))
    }

    pub(super) const fn hero_mut(&mut self, seat: Seat) -> Option<&mut Hero> {
        self.heroes[seat.index()].as_mut()
    }

    pub(super) fn update_hero(&mut self, seat: Seat, change: impl FnOnce(&mut Hero)) {
        self.hero_mut(seat).map(change);
    }
}

/// What players, screens and the bot can see.
impl World {
    pub const fn tick(&self) -> u32 {
        self.tick
    }

    /// What happened in the last step, and in any entry or join since.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub const fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The ticks until the party is taken after its first hero, or else until time is up.
    pub fn ticks_left(&self) -> Option<u32> {
        let due = self.departure.map(|(_, due)| due).or(self.rules.time_limit)?;
        Some(due.saturating_sub(self.tick))
    }

    /// Whether the last generator is gone, and no monster but a boss is in view.
    pub fn is_cleared(&self) -> bool {
        self.generators.cells().is_empty()
            && !self.horde.iter().any(|monster| self.camera.shows(monster.at, 0))
    }

    /// The way that the first hero out went.
    pub fn departure(&self) -> Option<Direction> {
        self.departure.map(|(direction, _)| direction)
    }

    pub fn party(&self) -> Party {
        Party(self.heroes.map(|hero| Some(hero?.player)))
    }

    pub const fn hero(&self, seat: Seat) -> Option<&Hero> {
        self.heroes[seat.index()].as_ref()
    }

    pub fn heroes(&self) -> impl Iterator<Item = &Hero> {
        self.heroes.iter().flatten()
    }

    pub fn active_heroes(&self) -> impl Iterator<Item = &Hero> {
        self.heroes().filter(|hero| hero.is_active())
    }

    pub const fn keys(&self) -> u16 {
        self.keys
    }

    /// The score that can still be fought out of it, if there is a limit.
    pub const fn bounty(&self) -> Option<u32> {
        self.bounty
    }

    pub const fn balance(&self) -> &'static Balance {
        self.rules.edition.balance()
    }

    pub const fn exits(&self) -> &Exits {
        &self.exits
    }

    pub const fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    pub const fn maze(&self) -> &Maze {
        self.terrain.maze()
    }

    pub const fn horde(&self) -> &Horde {
        &self.horde
    }

    pub const fn generators(&self) -> &Generators {
        &self.generators
    }

    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    pub fn lobs(&self) -> &[Lob] {
        &self.lobs
    }

    pub const fn camera(&self) -> &Camera {
        &self.camera
    }
}
