//! A map for other programs: as one picture, or as tiles for Tiled. Both are drawn
//! from the same sprites as the game and the editor.

use std::path::Path;

use image::RgbaImage;

use super::art::{Art, CELL_PIXELS};
use super::scenery;
use super::sprite::Sprite;
use crate::format::{self, Error, Meant, Result, tmx, write_atomic};
use crate::model::{Cell, Grid, Map, Pos, SIZE, TileLayer};

const CELL: u32 = CELL_PIXELS as u32;

/// Tiles in a row of the exported tileset.
const COLUMNS: u32 = 16;

/// Writes `map` as the extension of `path` says: `.map`, `.txt`, `.png`, or `.tmx` with its tileset
/// beside it.
pub fn save(path: &Path, map: &Map, art: &Art) -> Result<()> {
    match format::extension(path).as_str() {
        "map" | "txt" => format::save_map(path, map),
        "png" => write_atomic(path, format::picture::write(&picture(map, art))?),
        "tmx" => save_tmx(path, map, art),
        _ => Err(Error::new("a map converts to .map, .txt, .tmx or .png").in_file(path)),
    }
}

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

fn save_tmx(path: &Path, map: &Map, art: &Art) -> Result<()> {
    let size = |tiles: usize| (COLUMNS * CELL, (tiles as u32).div_ceil(COLUMNS) * CELL);
    let mut palette = palette(map);
    let largest = size(palette.len());
    // The first release refuses a tileset with a cell that it doesn't know, even an unused one.
    if map.is_original() {
        palette.retain(|(cell, _)| cell.is_original());
    }
    let (width, height) = size(palette.len());
    let mut tileset = RgbaImage::new(width, height);
    for (index, &(_, sprite)) in (0..).zip(&palette) {
        stamp(&mut tileset, (index % COLUMNS, index / COLUMNS), sprite, art);
    }
    let image = path.with_extension("tileset.png");
    Meant::Tileset(largest).guard(&image)?;
    let tiles = TileLayer::derive(map);
    let drawing = tmx::Drawing {
        image: image.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        tile_size: CELL,
        columns: COLUMNS,
        tiles: palette.iter().map(|&(cell, _)| cell).collect(),
        ground: Grid::from_fn(|pos| {
            let ground = Sprite::ground(map, pos, tiles[pos]);
            palette.iter().position(|&(_, sprite)| sprite == ground)
        }),
        things: Grid::from_fn(|pos| {
            let thing = (map[pos], Sprite::over(map, pos)?);
            palette.iter().position(|&tile| tile == thing)
        }),
    };
    let (tileset, text) = (format::picture::write(&tileset)?, tmx::write(map, &drawing));
    format::write_together(&[(&image, &tileset), (path, text.as_bytes())])
}

/// Every tile that a map in these styles can show, with the cell that it stands for.
fn palette(map: &Map) -> Vec<(Cell, Sprite)> {
    let walls = (0..16).map(|joins| (Cell::Wall, Sprite::wall(map.wall_style, joins)));
    let floors =
        (0..32).map(|index| (Cell::Floor, Sprite::floor(map.floor_style, index % 8, index / 8)));
    let doors = (0..16).map(|joins| (Cell::Door, Sprite::door(joins)));
    let others = Cell::all().filter(|&cell| cell != Cell::Door).flat_map(|cell| {
        let mut looks = scenery::looks(cell, map.floor_style);
        if looks.is_empty() {
            looks.extend(Sprite::of_cell(cell));
        }
        looks.into_iter().map(move |sprite| (cell, sprite))
    });
    walls.chain(floors).chain(doors).chain(others).collect()
}

/// Draws `sprite` over the cell of `picture` in this column and row.
fn stamp(picture: &mut RgbaImage, (column, row): (u32, u32), sprite: Sprite, art: &Art) {
    let sheet = art.sheet(sprite.sheet);
    let (left, top) = (u32::from(sprite.column) * CELL, u32::from(sprite.row) * CELL);
    if left + CELL > sheet.width() || top + CELL > sheet.height() {
        return;
    }
    let line = |image: &RgbaImage, x: u32, y: u32| {
        let start = (y * image.width() + x) as usize * 4;
        start..start + CELL as usize * 4
    };
    for y in 0..CELL {
        let target = line(picture, column * CELL, row * CELL + y);
        let (over, _) = sheet.as_raw()[line(sheet, left, top + y)].as_chunks::<4>();
        let (under, _) = (**picture)[target].as_chunks_mut::<4>();
        for (&over, under) in over.iter().zip(under) {
            match (over[3], under[3]) {
                (255, _) | (_, 0) => *under = over,
                (0, _) => {}
                (alpha, _) => *under = blend([over[0], over[1], over[2], 255], *under, alpha),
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
