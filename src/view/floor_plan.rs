//! As much of a dungeon as has been seen, from above. It shows what stays put, and no monsters.

use super::art::CELL_PIXELS;
use super::sprite::Sprite;
use super::{Canvas, Colour, Rect};
use crate::dungeon::{Hero, Remains};
use crate::model::{Cell, CellSet, Map, Pos, SIZE, TileLayer};

/// The side of the square that any plan fits in, in points.
pub const SIDE: i32 = SIZE as i32 * CELL_PIXELS / 2;

pub struct FloorPlan {
    map: Map,
    /// The cells that have been seen, without the rock that is far from any room.
    shown: CellSet,
    heroes: Vec<Hero>,
}

impl FloorPlan {
    pub fn new(remains: Remains, explored: CellSet, heroes: Vec<Hero>) -> Self {
        let Remains { mut map, horde, .. } = remains;
        for pos in map.find(|cell| matches!(cell, Cell::Secret(_))).iter() {
            map.set(pos, Cell::Wall);
        }
        for (pos, cell) in horde.into_iter().filter(|it| matches!(it.1, Cell::Generator(..))) {
            map.set(pos, cell);
        }
        let rooms = map.find(|cell| cell != Cell::Wall) & explored;
        Self { shown: rooms.thickened() & explored, map, heroes }
    }

    /// In the middle of `area`, and twice as large while it is small enough.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, is_blinking: bool) {
        let cells = self.shown.iter().map(|pos| Rect::new(pos.x(), pos.y(), 1, 1));
        let Some(extent) = cells.reduce(Rect::joined) else { return };
        let is_small = extent.w * CELL_PIXELS <= area.w && extent.h * CELL_PIXELS <= area.h;
        let size = if is_small { CELL_PIXELS } else { CELL_PIXELS / 2 };
        let Rect { x, y, .. } = area.centred(extent.w * size, extent.h * size);
        let square = |pos: Pos| {
            Rect::new(pos.x() - extent.x, pos.y() - extent.y, 1, 1).scaled(size).shifted(x, y)
        };
        let tiles = TileLayer::derive(&self.map);
        for pos in self.shown.iter() {
            canvas.stretched(
                Sprite::ground(&self.map, pos, tiles[pos]),
                square(pos),
                Colour::WHITE,
            );
        }
        for pos in self.shown.iter().filter(|&pos| self.map[pos] != Cell::Start) {
            let Some(sprite) = Sprite::over(&self.map, pos) else { continue };
            canvas.stretched(sprite, square(pos), Colour::WHITE);
            if self.map[pos] == Cell::Key {
                canvas.outline(square(pos).inset(-1), Colour::GOLD);
            }
        }
        for hero in &self.heroes {
            let (class, body) = (hero.player.class, square(hero.at.cell()).centred(16, 16));
            let rim = if is_blinking { Colour::WHITE } else { Colour::of_class(class) };
            canvas.rim(Sprite::facing_us(class), body, rim);
            canvas.stretched(Sprite::facing_us(class), body, Colour::WHITE);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::art::Art;

    fn drawn(drawing: &str, explored: CellSet) -> Vec<(Rect, Rect, Colour)> {
        let art = Art::default();
        let mut canvas = Canvas::new(&art, (0, 0), 1);
        let plan = FloorPlan::new(Remains::fresh(Map::drawn(drawing)), explored, Vec::new());
        plan.draw(&mut canvas, Rect::new(0, 0, SIDE, SIDE), false);
        canvas.quads.into_iter().map(|quad| (quad.from, quad.to, quad.tint)).collect()
    }

    #[test]
    fn a_secret_wall_is_any_other_wall() {
        assert_eq!(drawn("@..?&;!", CellSet::ALL), drawn("@..####", CellSet::ALL));
        assert_ne!(drawn("@..%", CellSet::ALL), drawn("@..#", CellSet::ALL));
    }

    #[test]
    fn what_has_not_been_seen_makes_no_difference() {
        let near: CellSet = Pos::all().filter(|pos| pos.x() < 4).collect();
        assert_eq!(drawn("@..#.k.G.X", near), drawn("@..#......", near));
        assert_ne!(drawn("@k.#......", near), drawn("@..#......", near));
    }
}
