//! What holds on any map, whatever the players do.

use proptest::{prop_assert, prop_assert_eq, proptest};

use super::*;
use crate::model::{CellSet, TileLayer};
use crate::testing::seeded;

/// Any cell anywhere, with no border, from nearly bare to packed. It may have no start.
fn random_map(rng: &mut Rng) -> Map {
    let cells: Vec<_> = Cell::all().collect();
    let (walls, things, exits) = (rng.below(35), rng.below(60), rng.chance(1, 4));
    let mut map = Map::filled(Cell::Floor);
    for pos in Pos::all() {
        let thing =
            if rng.chance(1, 8) { &[Cell::Block, Cell::Door, Cell::Key][..] } else { &cells };
        // Most maps have no exits, which would end the game in its first seconds.
        let thing = rng.pick(thing).filter(|cell| exits || !matches!(cell, Cell::Exit(_)));
        if rng.chance(walls, 100) {
            map.set(pos, Cell::Wall);
        } else if let Some(cell) = thing.filter(|_| rng.chance(things, 100)) {
            map.set(pos, cell);
        }
    }
    map
}

fn random_exits(rng: &mut Rng) -> Exits {
    let kinds = [ExitKind::Open, ExitKind::Deadly, ExitKind::Shut];
    Exits::from_fn(|_| rng.pick(&kinds).unwrap())
}

/// Changes some of the intents. Players hold a direction for a while, or they would get nowhere.
fn fidget(intents: &mut Intents, rng: &mut Rng) {
    for intent in intents {
        if rng.chance(1, 25) {
            let walk = rng.pick(&Heading::ALL).filter(|_| rng.chance(9, 10));
            *intent = Intent {
                walk,
                fire: rng.chance(1, 5),
                magic: rng.chance(1, 10),
                feat: rng.chance(1, 4),
            };
        }
    }
}

/// Plays at random, with `check` after every change, and gives the checksum of each tick.
fn romp(map: &Map, heroes: usize, seed: u64, ticks: u32, check: fn(&World)) -> (World, Vec<u32>) {
    let mut rng = Rng::new(seed);
    let difficulty = rng.pick(&Difficulty::ALL).unwrap();
    let entry = Entry {
        bounty: None,
        boss: Default::default(),
        party: Party::of(&Class::ALL[..heroes]),
        rules: Rules { difficulty, mercy: rng.chance(1, 2), ..Rules::default() },
        seed,
        exits: random_exits(&mut rng),
        back: rng.pick(&Direction::ALL),
        cell: None,
    };
    let mut world = World::enter(&Remains::fresh(map.clone()), entry);
    let mut intents = Intents::default();
    let mut checksums = Vec::new();
    for _ in 0..ticks {
        check(&world);
        fidget(&mut intents, &mut rng);
        if rng.chance(1, 200) {
            world.join(rng.pick(&Seat::ALL[..heroes]).unwrap(), rng.pick(&Class::ALL).unwrap());
            check(&world);
        }
        if rng.chance(1, 300) {
            world.set_exits(random_exits(&mut rng));
        }
        if rng.chance(1, 400) {
            world.update_hero(rng.pick(&Seat::ALL).unwrap(), |hero| {
                hero.player.health = hero.player.health.min(1);
            });
        }
        world.step(&intents);
        checksums.push(world.checksum());
    }
    (world, checksums)
}

/// The way to walk for one tick along a shortest path to `goal`.
fn homeward(world: &World, hero: &Hero, goal: Pos) -> Intent {
    let here = hero.at.cell();
    if here == goal {
        return STILL;
    }
    let mut near = CellSet::only(goal);
    while !near.grown().contains(here) {
        let wider = near.grown() & *world.maze().open();
        assert_ne!(wider, near, "{hero:?} is shut off from {goal}");
        near = wider;
    }
    let next = here.neighbours().find(|&pos| near.contains(pos)).unwrap();
    Intent { walk: Heading::from_signs(next.x() - here.x(), next.y() - here.y()), ..STILL }
}

/// A party that has wandered for twenty seconds among walls and blocks.
fn scattered(seed: u64, heroes: usize) -> Play {
    let mut rng = Rng::new(seed);
    let mut map = Map::filled(Cell::Floor);
    for pos in Pos::all() {
        if rng.chance(1, 4) {
            map.set(pos, rng.pick(&[Cell::Wall, Cell::Block]).unwrap());
        }
    }
    let party = Party::of(&Class::ALL[..heroes]);
    let mut play = Play::on(map, Entry { party, ..Entry::default() });
    let mut intents = Intents::default();
    for _ in 0..20 * SECOND {
        fidget(&mut intents, &mut rng);
        play.hold_each(&intents, 1);
    }
    play
}

/// The rest walk to one who waits, until all are together. They take turns to wait, since the
/// shortest ways to one hero may lead further apart than the view allows.
fn regathering(play: &Play) -> Option<Vec<Intent>> {
    let turn = (play.tick() / (8 * SECOND)) as usize % play.heroes().count();
    let host = play.heroes().nth(turn)?;
    let is_apart = play.heroes().any(|hero| hero.at.gap(host.at) >= 2 * CELL);
    is_apart.then(|| play.heroes().map(|hero| homeward(play, hero, host.at.cell())).collect())
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn random_play_is_sound_and_repeats_exactly(seed: u64, heroes in 1..=4usize) {
        let map = random_map(&mut Rng::new(seed));
        let (world, checksums) = romp(&map, heroes, seed, 8 * SECOND, assert_sound);
        prop_assert_eq!(world.terrain().tiles(), &TileLayer::derive(world.maze().map()));
        prop_assert_eq!(romp(&map, heroes, seed, 8 * SECOND, |_| ()).1, checksums);
        assert_sound(&World::enter(&world.remains(), Entry::default()));
    }

    #[test]
    fn a_party_that_has_walked_apart_can_get_back_together(seed: u64, heroes in 2..=4usize) {
        let mut play = scattered(seed, heroes);
        while let Some(intents) = regathering(&play) {
            prop_assert!(play.tick() < 90 * SECOND, "{:?}", play.heroes().collect::<Vec<_>>());
            play.hold_each(&intents, 1);
        }
    }
}

#[test]
fn a_map_of_any_one_cell_can_be_played() {
    for cell in Cell::all() {
        let (world, _) = romp(&Map::filled(cell), 4, 1, 20, assert_sound);
        assert_eq!(world.heroes().count(), 4);
    }
}

#[test]
fn the_checksum_notices_another_intent_or_another_seed() {
    let after = |seed, intent| {
        let mut play = play_with(Entry { seed, ..Entry::default() }, "@...G");
        play.hold(intent, 1);
        play.checksum()
    };
    assert_ne!(after(1, STILL), after(1, walk(East)));
    assert_ne!(after(1, STILL), after(2, STILL));
}
