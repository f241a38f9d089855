//! How chasms and props look. A chasm's banks and a fence's joints follow from the cells around
//! them, and are never stored.

use super::art::{CELL_PIXELS, COLOURS, Sheet, TILESETS};
use super::sprite::Sprite;
use super::stage::{cells_in_view, to_stage};
use super::{Canvas, Colour};
use crate::dungeon::{Point, World};
use crate::model::{Cell, FlatProp, Map, Pos, Side, SolidProp, Style};

/// A chasm's frames, each on a row of its own, and how long one lasts.
const FRAMES: u8 = 4;
const FRAME_TICKS: u32 = 14;

/// How many props of each kind are on a tileset's row.
const SOLIDS: u8 = 6;
const FLATS: u8 = 4;

/// The props that join their like. Each has a row below those of the tilesets.
const JOINING: [Cell; 3] = [
    Cell::SolidProp(SolidProp::Fence),
    Cell::FlatProp(FlatProp::Carpet),
    Cell::FlatProp(FlatProp::Rails),
];

/// What a chasm holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Water,
    Lava,
    Pit,
}

impl Depth {
    pub const fn of(floor: Style) -> Self {
        const FLAGSTONES: u8 = 0;
        const EARTH: u8 = 1;
        const PLANKS: u8 = 3;
        const ASH: u8 = 5;
        const GREY: u8 = 0;
        const RED: u8 = 4;
        match (floor.tileset() % TILESETS, floor.colour() % COLOURS) {
            (ASH, _) | (FLAGSTONES, RED) => Self::Lava,
            (PLANKS, _) | (EARTH, GREY | RED) => Self::Pit,
            _ => Self::Water,
        }
    }

    /// One cell of it, with a bank all round.
    pub const fn alone(self) -> Sprite {
        Sprite { sheet: Sheet::Chasms, column: 0, row: self as u8 * FRAMES }
    }
}

pub const fn solid(prop: SolidProp) -> Sprite {
    Sprite { sheet: Sheet::Scenery, column: prop as u8 % SOLIDS, row: prop as u8 / SOLIDS }
}

pub const fn flat(prop: FlatProp) -> Sprite {
    Sprite { sheet: Sheet::Scenery, column: SOLIDS + prop as u8 % FLATS, row: prop as u8 / FLATS }
}

/// The chasm or prop at `pos`, if there is one, as it stands among its neighbours.
pub fn at(map: &Map, pos: Pos) -> Option<Sprite> {
    let cell = map[pos];
    if let Some(first) = first_joint(cell) {
        let joins = |side| pos.step(side).is_some_and(|next| map[next] == cell);
        let sum = Side::ALL.into_iter().rev().fold(0, |sum, side| sum << 1 | u8::from(joins(side)));
        return Some(first.after(sum));
    }
    match cell {
        Cell::Chasm => {
            let own = shape(map, pos);
            let column = shapes().take_while(|&other| other != own).count();
            Some(Depth::of(map.floor_style).alone().after(column as u8))
        }
        Cell::SolidProp(prop) => Some(solid(prop)),
        Cell::FlatProp(prop) => Some(flat(prop)),
        _ => None,
    }
}

/// Every look of a cell that joins its neighbours, and none for any other.
pub fn looks(cell: Cell, floor: Style) -> Vec<Sprite> {
    let (first, count) = match first_joint(cell) {
        Some(first) => (first, 16),
        None if cell == Cell::Chasm => (Depth::of(floor).alone(), shapes().count() as u8),
        None => return Vec::new(),
    };
    (0..count).map(|column| first.after(column)).collect()
}

/// Chasms and then props, so that each sheet is one draw call.
pub(super) fn draw(canvas: &mut Canvas, world: &World) {
    let map = world.maze().map();
    let frame = (world.tick() / FRAME_TICKS % u32::from(FRAMES)) as u8;
    for (chasms, frame) in [(true, frame), (false, 0)] {
        for pos in cells_in_view(world).filter(|&pos| (map[pos] == Cell::Chasm) == chasms) {
            let Some(sprite) = at(map, pos) else { continue };
            let (x, y) = to_stage(world, Point::centre_of(pos));
            let sprite = Sprite { row: sprite.row + frame, ..sprite };
            canvas.tinted(sprite, x - CELL_PIXELS / 2, y - CELL_PIXELS / 2, Colour::WHITE);
        }
    }
}

fn first_joint(cell: Cell) -> Option<Sprite> {
    let place = JOINING.iter().position(|&joining| joining == cell)?;
    Some(Sprite { sheet: Sheet::Scenery, column: 0, row: TILESETS + place as u8 })
}

/// A bit for each neighbour that needs no bank, clockwise from the north. A chasm runs right up to
/// a wall or the edge of the map. A corner counts only between two such sides.
fn shape(map: &Map, pos: Pos) -> u8 {
    const AROUND: [(i32, i32); 8] =
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    let cells = AROUND.map(|(dx, dy)| pos.offset(dx, dy).map_or(Cell::Chasm, |next| map[next]));
    let is_wall = |index: usize| cells[index % 8].is_wall();
    let joins = |index: usize| is_wall(index) || cells[index % 8] == Cell::Chasm;
    let counts = |index: usize| match index % 2 {
        0 => joins(index),
        _ if is_wall(index - 1) && is_wall(index + 1) => true,
        _ => (index - 1..=index + 1).all(joins),
    };
    (0..8).rev().fold(0, |sum, index| sum << 1 | u8::from(counts(index)))
}

/// The 47 shapes that there can be, in the order of their columns.
fn shapes() -> impl Iterator<Item = u8> {
    const CORNERS: u8 = 0b1010_1010;
    (0..=u8::MAX).filter(|it| it & CORNERS & !(it.rotate_left(1) & it.rotate_right(1)) == 0)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use image::GenericImageView;

    use super::*;
    use crate::model;
    use crate::view::Rect;
    use crate::view::art::Art;

    fn pixels(art: &Art, sprite: Sprite) -> Vec<u8> {
        let Rect { x, y, .. } = sprite.area();
        art.sheet(sprite.sheet).view(x as u32, y as u32, 16, 16).to_image().into_raw()
    }

    #[test]
    fn every_prop_and_every_shape_and_frame_of_a_chasm_has_a_drawing_of_its_own() {
        let art = Art::default();
        let is_prop = |cell: &Cell| matches!(cell, Cell::SolidProp(_) | Cell::FlatProp(_));
        let props = Cell::all().filter(is_prop).filter_map(Sprite::of_cell);
        let rows = 0..Depth::Pit.alone().row + FRAMES;
        let chasms = rows.flat_map(|row| {
            let columns = 0..shapes().count() as u8;
            columns.map(move |column| Sprite { sheet: Sheet::Chasms, column, row })
        });
        let mut seen = HashSet::from([vec![0; 16 * 16 * 4]]);
        for sprite in props.chain(chasms) {
            assert!(seen.insert(pixels(&art, sprite)), "{sprite:?}");
        }
        assert_eq!(seen.len(), 1 + 60 + 47 * 12);
    }

    #[test]
    fn a_chasm_has_a_bank_at_each_side_and_corner_that_meets_floor() {
        for (drawing, expected) in [
            ("... .≈. ...", 0),
            ("... ≈≈≈ ...", 0b0100_0100),
            (".≈≈ .≈≈ ...", 0b0000_0111),
            ("≈≈. ≈≈≈ ≈≈≈", 0b1111_1101),
            (".#. #≈? .#.", 0b1111_1111),
        ] {
            assert_eq!(shape(&Map::drawn(drawing), model::at(1, 1)), expected, "{drawing}");
        }
    }

    #[test]
    fn rails_join_only_rails() {
        let map = Map::drawn(".∓. ∓∓‡ .▫.");
        assert_eq!(at(&map, model::at(1, 1)).map(|sprite| sprite.column), Some(1 + 8));
    }
}
