//! A whole map as one picture, drawn from the same sprites as the game and the editor.

use image::RgbaImage;

use super::art::{Art, CELL_PIXELS};
use super::sprite::Sprite;
use crate::model::{Map, Pos, SIZE, TileLayer};

const CELL: u32 = CELL_PIXELS as u32;

/// The map as its author sees it, 512 pixels square.
pub fn picture(map: &Map, art: &Art) -> RgbaImage {
    let tiles = TileLayer::derive(map);
    let mut picture = RgbaImage::new(SIZE as u32 * CELL, SIZE as u32 * CELL);
    for pos in Pos::all() {
        let ground = Sprite::ground(map, pos, tiles[pos]);
        for sprite in std::iter::once(ground).chain(Sprite::over(map, pos)) {
            stamp(&mut picture, (pos.x() as u32, pos.y() as u32), sprite, art);
        }
    }
    picture
}

/// Draws `sprite` over the cell of `picture` in this column and row.
fn stamp(picture: &mut RgbaImage, (column, row): (u32, u32), sprite: Sprite, art: &Art) {
    let sheet = art.sheet(sprite.sheet);
    let (left, top) = (u32::from(sprite.column) * CELL, u32::from(sprite.row) * CELL);
    if left + CELL > sheet.width() || top + CELL > sheet.height() {
        return;
    }
    for y in 0..CELL {
        for x in 0..CELL {
            let over = *sheet.get_pixel(left + x, top + y);
            let under = picture.get_pixel_mut(column * CELL + x, row * CELL + y);
            match (over[3], under[3]) {
                (0, _) => {}
                (255, _) | (_, 0) => *under = over,
                (alpha, _) => under.0 = blend([over[0], over[1], over[2], 255], under.0, alpha),
            }
        }
    }
}

/// Each term is rounded by itself, as in Tiled, so that both draw the same pixels.
fn blend(over: [u8; 4], under: [u8; 4], alpha: u8) -> [u8; 4] {
    let scale = |value: u8, by: u8| {
        let product = u32::from(value) * u32::from(by);
        ((product + (product >> 8) + 128) >> 8) as u8
    };
    std::array::from_fn(|channel| {
        scale(over[channel], alpha).saturating_add(scale(under[channel], !alpha))
    })
}
