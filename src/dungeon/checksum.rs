//! Digests of a world, the same on every machine, which find where a replay drifts.
//! Each struct is taken apart whole, so a new field doesn't compile until it has a place here.

use super::camera::Camera;
use super::generator::Generator;
use super::shot::Shot;
use super::{
    Boss, Deed, Hero, Lob, Monster, Outcome, Player, Point, Remains, Shooter, Status, World,
};
use crate::model::{Cell, CellSet, Direction, Map, Pos};

/// A CRC-32 of whole numbers.
#[derive(Clone, Default)]
pub struct Digest(crc32fast::Hasher);

impl Digest {
    pub fn add(&mut self, numbers: impl IntoIterator<Item = u32>) {
        numbers.into_iter().for_each(|number| self.0.update(&number.to_le_bytes()));
    }

    pub fn add_text(&mut self, text: &str) {
        self.add([crc32fast::hash(text.as_bytes())]);
    }

    pub fn add_player(&mut self, player: Player) {
        let Player { class, health, score, potions, upgrades } = player;
        self.add([class as u32, health, score, potions.into()]);
        self.add(upgrades.map(u32::from));
    }

    pub fn finish(self) -> u32 {
        self.0.finalize()
    }

    fn add_points<const N: usize>(&mut self, points: [Point; N]) {
        self.add(points.into_iter().flat_map(|point| [point.x as u32, point.y as u32]));
    }

    fn add_cells(&mut self, cells: &CellSet) {
        self.add(cells.iter().map(index).chain([u32::MAX]));
    }

    fn add_map(&mut self, map: &Map) {
        self.0.update(&map.cells().map(|(_, cell)| cell.byte()).collect::<Vec<_>>());
    }

    fn add_hero(&mut self, hero: Hero) {
        let Hero {
            seat,
            player,
            status,
            at,
            velocity,
            facing,
            reloading,
            swinging,
            stunned,
            dizzy,
            grace,
            feat,
            cooldown,
            reeling,
            pushing,
            amulets,
            leaning,
            held_magic,
            post,
        } = hero;
        self.add_player(player);
        self.add_points([at, velocity, post.0]);
        self.add([feat, cooldown, reeling, post.1]);
        self.add([seat.index() as u32, facing as u32, leaning, held_magic.into()]);
        self.add([reloading, swinging, stunned, dizzy, grace].into_iter().chain(amulets));
        self.add(pushing.map_or([0, 0], |(at, ticks)| [index(at), ticks]));
        self.add(match status {
            Status::Active => [0, 0],
            Status::Out(tick) => [1, tick],
            Status::Fallen(tick) => [2, tick],
        });
    }

    fn add_monster(&mut self, monster: &Monster) {
        let Monster {
            kind: _,
            tier: _,
            at,
            facing,
            cell,
            attacked,
            wounded,
            loot,
            awake,
            origin,
            home,
            ready,
            drained,
            detours,
            course,
            speed,
            remaining,
        } = *monster;
        self.add_points([at]);
        self.add([byte(monster.spelling()), loot.map_or(0, |loot| byte(Cell::Pickup(loot)))]);
        self.add([cell, origin, home].map(index));
        self.add([attacked, wounded].map(Option::unwrap_or_default));
        self.add([awake.into(), ready, drained, detours.0.into(), detours.1]);
        self.add([facing as u32, course as u32, speed as u32, remaining as u32]);
    }

    fn add_boss(&mut self, boss: &Boss) {
        let Boss {
            kind,
            at,
            health,
            deed,
            since,
            until,
            omen,
            goal,
            faces_west,
            is_weakened,
            wounded,
            home: _,
            turn,
            lair: _,
        } = *boss;
        self.add_points([at, goal]);
        self.add_cells(&omen);
        self.add([kind as u32, health, since, until, wounded.unwrap_or(0), turn as u32]);
        self.add([faces_west, is_weakened].map(u32::from));
        self.add(match deed {
            Deed::Asleep => [0, 0],
            Deed::Roaring => [1, 0],
            Deed::Stalking => [2, 0],
            Deed::Warning(attack) => [3, attack as u32],
            Deed::Charging => [4, 0],
            Deed::Recovering(attack) => [5, attack as u32],
        });
    }

    fn add_shot(&mut self, shot: Shot) {
        let Shot { shooter, at, heading, speed, damage, bounces, pierces, bank } = shot;
        self.add_points([at]);
        self.add(bank.map(|pos| pos.index() as u32));
        self.add([heading as u32, speed as u32, damage.into(), bounces.into(), pierces.into()]);
        self.add(match shooter {
            Shooter::Hero(seat, class) => [seat.index() as u32, class as u32],
            Shooter::Feat(seat, class) => [seat.index() as u32, !(class as u32)],
            Shooter::Demon => [u32::MAX, 0],
        });
    }
}

impl World {
    /// A digest of all of its state, but for what follows from the rest.
    pub fn checksum(&self) -> u32 {
        let Self {
            rules: _,
            exits,
            tick,
            rng,
            terrain,
            thresholds: _,
            heroes: _,
            keys,
            bounty,
            horde,
            boss,
            scent,
            generators,
            shots,
            lobs,
            camera: Camera { corner, .. },
            calm_since,
            came_by,
            departure,
            events: _,
            outcome,
        } = self;
        let mut digest = Digest::default();
        digest.add([*tick, rng.clone().bits() as u32, (*keys).into(), scent.epoch, *calm_since]);
        digest.add(Direction::ALL.map(|way| exits.kind(way) as u32));
        digest.add_points([*corner]);
        digest.add(*bounty);
        digest.add(came_by.map_or([0, 0], |(cell, until)| [byte(cell), until]));
        digest.add(departure.map_or([0, 0], |(way, due)| [way.code().into(), due]));
        digest.add([outcome.map_or(0, |outcome| match outcome {
            Outcome::Left(_) => 1,
            Outcome::Fallen => 2,
            Outcome::TimeUp => 3,
        })]);
        digest.add_map(self.maze().map());
        digest.add_cells(self.maze().settled());
        digest.add_cells(terrain.unlocked());
        digest.add(Pos::all().map(|pos| terrain.cracks(pos).into()));
        self.heroes().for_each(|&hero| digest.add_hero(hero));
        horde.iter().for_each(|monster| digest.add_monster(monster));
        boss.iter().for_each(|boss| digest.add_boss(boss));
        digest.add(horde.ids().map(|id| horde.is_resting(id, *tick).into()));
        for &Generator { cell, breed, tier, wounded } in generators.iter() {
            digest.add([index(cell), byte(Cell::Generator(breed, tier)), wounded.unwrap_or(0)]);
        }
        shots.iter().for_each(|&shot| digest.add_shot(shot));
        for &Lob { from, to, age, damage, turned_by } in lobs {
            digest.add_points([from, to]);
            digest.add([age, damage].into_iter().chain(turned_by.map(|seat| seat.index() as u32)));
        }
        digest.finish()
    }

    /// The digest in replays of version 1, which covers only what moves. It must never change.
    pub fn partial_checksum(&self) -> u32 {
        let mut digest = Digest::default();
        let bits = self.rng.clone().bits() as u32;
        digest.add([self.tick, self.keys.into(), self.terrain.revision(), bits]);
        for Hero { at, player, .. } in self.heroes() {
            digest.add_points([*at]);
            digest.add([player.health, player.score, player.potions.into()]);
        }
        for monster in self.horde.iter() {
            digest.add_points([monster.at]);
            digest.add([monster.tier as u32]);
        }
        self.generators.iter().for_each(|it| digest.add([index(it.cell), it.tier as u32]));
        self.shots.iter().for_each(|shot| digest.add_points([shot.at]));
        digest.finish()
    }
}

impl Remains {
    pub fn checksum(&self) -> u32 {
        let Self { map, settled, keys, horde } = self;
        let mut digest = Digest::default();
        digest.add_map(map);
        digest.add_cells(settled);
        digest.add([u32::from(*keys)]);
        digest.add(horde.iter().flat_map(|&(pos, cell)| [index(pos), byte(cell)]));
        digest.finish()
    }
}

const fn index(pos: Pos) -> u32 {
    pos.index() as u32
}

fn byte(cell: Cell) -> u32 {
    cell.byte().into()
}
