//! The rooms in which arcade mode's bosses are fought.

use crate::model::{BossKind, Breed, Cell, Map, Pos, Style, Tier};

/// From the second boss on, each brings a generator to the next of its room's markers.
pub fn lair(kind: BossKind, bosses_before: u32) -> Map {
    let (drawing, walls, floor, breed) = match kind {
        BossKind::Tusker => {
            (include_str!("../../maps/lairs/tusker.txt"), (3, 2), (2, 2), Breed::Grunt)
        }
        BossKind::Sexton => {
            (include_str!("../../maps/lairs/sexton.txt"), (0, 5), (0, 0), Breed::Sorcerer)
        }
        BossKind::Salamander => {
            (include_str!("../../maps/lairs/salamander.txt"), (5, 4), (5, 0), Breed::Demon)
        }
    };
    let mut map = Map::filled(Cell::Wall);
    (map.wall_style, map.floor_style) =
        (Style::new(walls.0, walls.1), Style::new(floor.0, floor.1));
    for (y, row) in (0..).zip(drawing.lines()) {
        for (x, glyph) in (0..).zip(row.chars()) {
            let cell = match Cell::from_glyph(glyph).expect("a test reads every lair") {
                Cell::Marker(it) if u32::from(it.number()) <= bosses_before => {
                    Cell::Generator(breed, Tier::Two)
                }
                Cell::Marker(_) => Cell::Floor,
                cell => cell,
            };
            map.set(Pos::clamped(x, y), cell);
        }
    }
    map
}
