use super::chamber::{across_axis, disc};
use super::furnish::SAFE_RADIUS;
use super::*;
use crate::model::{Cell, CellSet, Pickup, Pos};

/// Seeds 0, 1, 2 and on, passing through every style at every level in each forty.
fn levels(count: u64) -> impl Iterator<Item = (LevelStyle, Level, Map)> {
    (0..count).map(|seed| {
        let style = LevelStyle::VARIANTS[seed as usize % LevelStyle::VARIANTS.len()];
        let level = Level::clamped(seed as u32 / 4 % 10 + 1);
        (style, level, generate_as(style, seed, level))
    })
}

fn is_hostile(cell: Cell) -> bool {
    matches!(cell, Cell::Monster(..) | Cell::Generator(..) | Cell::Death | Cell::Thief)
}

fn replaced(map: &Map, from: Cell, to: Cell) -> Map {
    let mut changed = map.clone();
    map.find(|cell| cell == from).iter().for_each(|pos| changed.set(pos, to));
    changed
}

fn assert_sound((style, _, map): (LevelStyle, Level, Map)) {
    assert!(matches!(solve(&map, None, Budget::FULL).verdict, Verdict::Beatable), "{map:?}");

    let keyless = solve(&replaced(&map, Cell::Key, Cell::Floor), None, Budget::FULL);
    assert!(matches!(keyless.verdict, Verdict::Unbeatable(_)), "no key is needed in {map:?}");
    let doors = map.find(|cell| cell == Cell::Door).components().count();
    assert_eq!(map.find(|cell| cell == Cell::Key).len(), doors, "{map:?}");

    let starts = map.find(|cell| cell == Cell::Start);
    assert_eq!(starts.len(), 1, "{map:?}");
    let safe = disc(starts.first().unwrap(), SAFE_RADIUS);
    assert_eq!(safe & map.find(is_hostile), CellSet::EMPTY, "{map:?}");

    assert!(!map.find(|cell| cell == Cell::Pickup(Pickup::Food)).is_empty(), "{map:?}");
    assert!(!map.find(|cell| matches!(cell, Cell::Generator(..))).is_empty(), "{map:?}");
    let mut border = Pos::all().filter(|pos| pos.neighbours().count() < 4);
    assert!(border.all(|pos| map[pos] == Cell::Wall), "{map:?}");
    if style == LevelStyle::Arena {
        let walls = map.find(Cell::is_solid);
        assert_eq!(walls, walls.iter().map(across_axis).collect(), "{map:?}");
    }
}

#[test]
fn every_layout_at_every_level_is_beatable_locked_and_safe_at_the_start() {
    levels(40).for_each(assert_sound);
}

#[test]
#[ignore = "slow in a debug build"]
fn a_thousand_levels_are_beatable_with_no_way_to_get_stuck() {
    levels(1000).for_each(assert_sound);
}

#[test]
fn the_horde_grows_with_the_level() {
    let hit_points = |level| -> usize {
        let maps =
            LevelStyle::VARIANTS.iter().map(|&style| generate_as(style, 1, Level::clamped(level)));
        let strength = |(_, cell)| match cell {
            Cell::Monster(_, tier) | Cell::Generator(_, tier) => tier as usize + 1,
            _ => 0,
        };
        maps.map(|map| map.cells().map(strength).sum::<usize>()).sum()
    };
    assert!(2 * hit_points(1) < hit_points(5));
    assert!(2 * hit_points(5) < hit_points(10));
}

#[test]
fn a_treasure_room_has_gold_and_nothing_in_the_way() {
    for map in (0..8).map(treasure_room) {
        assert!(map.find(|cell| cell == Cell::Pickup(Pickup::Treasure)).len() >= 40, "{map:?}");
        assert!(map.find(|cell| is_hostile(cell) || cell == Cell::Door).is_empty(), "{map:?}");
        // The slowest hero walks five cells a second, and has at least twenty seconds.
        assert!(solve(&map, None, Budget::FULL).route.len() <= 50, "{map:?}");
    }
}

/// Players share seeds, so a change here is a change to their levels.
#[test]
fn a_seed_always_gives_the_same_level() {
    let pinned = Map::drawn(include_str!("../../tests/samples/generated-seed-7.txt"));
    let map = generate(7, Level::clamped(6));
    assert!(map.cells().eq(pinned.cells()), "{map:?}");
}
