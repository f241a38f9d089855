use std::collections::HashSet;

use proptest::prelude::*;

use super::*;
use crate::model::{Cell, at};
use crate::testing::seeded;

/// Asserts the tiles of a drawing's top left corner, and returns those that it named.
fn assert_tiles(drawing: &str, expected: &str) -> HashSet<Tile> {
    let layer = TileLayer::derive(&Map::drawn(drawing));
    let mut seen = HashSet::new();
    for (y, row) in (0..).zip(expected.trim().lines()) {
        for (x, word) in (0..).zip(row.split_whitespace()).filter(|&(_, word)| word != "-") {
            assert_eq!(layer[at(x, y)].to_string(), word, "at {}", at(x, y));
            seen.insert(layer[at(x, y)]);
        }
    }
    seen
}

#[test]
fn walls_join_in_all_sixteen_ways() {
    let seen = assert_tiles(
        "###.#.
         ###.#.
         ###.#.
         ......
         ###.#.
         ......",
        "w6 w14 w12 - w4
         w7 w15 w13 - w5
         w3 w11 w9  - w1
         -
         w2 w10 w8  - w0",
    );
    assert_eq!(seen.len(), 16);
}

#[test]
fn floors_are_shaded_in_all_eight_ways() {
    let seen = assert_tiles(
        "...........
         .#..#..#...
         ....##..#..
         ...........
         .##........
         ...........",
        "f0 f4 f2 f0 f4 f2 f0 f4 f2
         f0 -  f1 f0 -  f7 f2 -  f5
         -
         f0 f4 f6 f2",
    );
    let beside_a_long_wall = assert_tiles("#. #.", "- f3");
    assert_eq!((&seen | &beside_a_long_wall).len(), 8);
}

#[test]
fn all_256_neighbourhoods_follow_the_sums() {
    let around = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    for walls in 0..=u8::MAX {
        let [n, _, e, _, s, sw, w, _] = std::array::from_fn(|bit| walls >> bit & 1);
        let mut map = Map::filled(Cell::Floor);
        for (bit, (dx, dy)) in around.into_iter().enumerate() {
            if walls >> bit & 1 == 1 {
                map.set(at(5 + dx, 5 + dy), Cell::Wall);
            }
        }
        assert_eq!(TileLayer::derive(&map)[at(5, 5)], Tile::Floor(w + 2 * sw + 4 * s));
        map.set(at(5, 5), Cell::Wall);
        assert_eq!(TileLayer::derive(&map)[at(5, 5)], Tile::Wall(n + 2 * e + 4 * s + 8 * w));
    }
}

#[test]
fn there_is_no_wall_beyond_edges_and_corners() {
    let solid = TileLayer::derive(&Map::filled(Cell::Wall));
    let corners = [(0, 0, 6), (31, 0, 12), (0, 31, 3), (31, 31, 9)];
    let edges = [(9, 0, 14), (31, 9, 13), (9, 31, 11), (0, 9, 7)];
    for (x, y, variant) in corners.into_iter().chain(edges) {
        assert_eq!(solid[at(x, y)], Tile::Wall(variant));
    }
    let open = TileLayer::derive(&Map::filled(Cell::Floor));
    assert!(Pos::all().all(|pos| open[pos] == Tile::Floor(0)));
}

#[test]
fn secret_trap_and_breakable_walls_join_but_doors_and_blocks_do_not() {
    assert_tiles("#?=%D#0. ........", "w2 w10 w10 w8 f1 w0 f1 f0");
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn after_any_edits_the_layer_equals_a_full_rebuild(
        edits in prop::collection::vec((-2..34, -2..34, prop::sample::select(b"##..?D%".to_vec())), 0..600),
    ) {
        let mut map = Map::empty_room();
        let mut layer = TileLayer::derive(&map);
        for (x, y, glyph) in edits {
            let pos = Pos::clamped(x, y);
            map.set(pos, Cell::from_glyph(glyph.into()).unwrap());
            layer.update(&map, pos);
        }
        prop_assert_eq!(layer, TileLayer::derive(&map));
    }
}
