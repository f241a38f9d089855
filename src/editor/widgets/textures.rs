//! The game's art as egui textures, each made when it is first drawn.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{
    Color32, ColorImage, Context, Mesh, Painter, Rect, TextureHandle, TextureId, TextureOptions,
    Vec2, pos2, vec2,
};
use image::{RgbaImage, imageops};

use crate::dungeon::Class;
use crate::format::Source;
use crate::model::{Map, Pos, SIZE, TileLayer};
use crate::view::art::{Art, CELL_PIXELS, Sheet};
use crate::view::sprite::Sprite;

const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

/// Pixels along a cell's side in a thumbnail.
const MINI: usize = 4;

/// Past this many thumbnails, those that are out of sight are forgotten.
const THUMBNAILS: usize = 400;

#[derive(Default)]
pub struct Textures {
    pub art: Art,
    source: Option<Source>,
    sheets: HashMap<Sheet, TextureHandle>,
    minis: HashMap<Sprite, [Color32; MINI * MINI]>,
    /// By the map's address, which is ours while the entry holds the map.
    thumbnails: HashMap<*const Map, Thumbnail>,
    /// Each with the size of its file's picture, which may be larger.
    pictures: HashMap<String, Option<(TextureHandle, Vec2)>>,
}

struct Thumbnail {
    _map: Arc<Map>,
    texture: TextureHandle,
    last_drawn: u64,
}

/// Sprites gathered into a mesh for each sheet. Those of one batch shouldn't overlap.
#[derive(Default)]
pub struct Batch(Vec<(Sheet, Mesh)>);

impl Textures {
    /// The built-in art, with whatever sheets and pictures `source` has of its own.
    pub fn of(source: Option<Source>) -> Self {
        let mut art = Art::default();
        for (source, sheet) in
            source.iter().flat_map(|it| Sheet::all().map(move |sheet| (it, sheet)))
        {
            if let Ok(picture) = source.picture(&format!("art/{}", sheet.file_name())) {
                // One of the wrong size is left out, as it is in play.
                _ = art.replace(sheet, picture);
            }
        }
        Self { art, source, ..Self::default() }
    }

    pub fn add(&mut self, ctx: &Context, batch: &mut Batch, sprite: Sprite, rect: Rect) {
        // Sampling a hair inside the cell keeps its neighbours on the sheet from showing as seams.
        const INSET: f32 = 0.02;
        let index =
            batch.0.iter().position(|(sheet, _)| *sheet == sprite.sheet).unwrap_or_else(|| {
                batch.0.push((sprite.sheet, Mesh::with_texture(self.texture(ctx, sprite.sheet))));
                batch.0.len() - 1
            });
        let (width, height) = self.art.sheet(sprite.sheet).dimensions();
        let (side, sheet) = (CELL_PIXELS as f32, vec2(width as f32, height as f32));
        let corner = pos2(sprite.column.into(), sprite.row.into()) * side;
        let pixels = Rect::from_min_size(corner, vec2(side, side)).shrink(INSET);
        let uv =
            Rect::from_min_size((pixels.min.to_vec2() / sheet).to_pos2(), pixels.size() / sheet);
        batch.0[index].1.add_rect_with_uv(rect, uv, Color32::WHITE);
    }

    pub fn sprite(&mut self, painter: &Painter, sprite: Sprite, rect: Rect) {
        let mut batch = Batch::default();
        self.add(painter.ctx(), &mut batch, sprite, rect);
        batch.paint(painter);
    }

    pub fn portrait(&mut self, painter: &Painter, rect: Rect, class: Class, bright: bool) {
        let width = 1.0 / Class::ALL.len() as f32;
        let uv = Rect::from_min_size(pos2(f32::from(class as u8) * width, 0.0), vec2(width, 1.0));
        let tint = if bright { Color32::WHITE } else { Color32::from_gray(120) };
        painter.image(self.texture(painter.ctx(), Sheet::Portraits), rect, uv, tint);
    }

    pub fn thumbnail(&mut self, painter: &Painter, rect: Rect, map: &Arc<Map>) {
        let (key, now) = (Arc::as_ptr(map), painter.ctx().cumulative_pass_nr());
        if !self.thumbnails.contains_key(&key) {
            if self.thumbnails.len() > THUMBNAILS {
                self.thumbnails.retain(|_, thumbnail| thumbnail.last_drawn + 1 >= now);
            }
            let texture =
                painter.ctx().load_texture("thumbnail", self.shrunk(map), TextureOptions::LINEAR);
            self.thumbnails
                .insert(key, Thumbnail { _map: Arc::clone(map), texture, last_drawn: now });
        }
        if let Some(thumbnail) = self.thumbnails.get_mut(&key) {
            thumbnail.last_drawn = now;
            painter.image(thumbnail.texture.id(), rect, WHOLE, Color32::WHITE);
        }
    }

    /// Covers `rect` with the middle of one of the adventure's pictures, if it can be read.
    pub fn picture(&mut self, painter: &Painter, rect: Rect, name: &str) -> bool {
        let Some((texture, _)) = self.loaded(painter.ctx(), name) else { return false };
        let share = rect.size() / texture.size_vec2();
        let uv = Rect::from_center_size(WHOLE.center(), share / share.max_elem());
        painter.image(texture.id(), rect, uv, Color32::WHITE);
        true
    }

    /// The size in pixels of one of the adventure's pictures, if it can be read.
    pub fn size_of(&mut self, ctx: &Context, name: &str) -> Option<Vec2> {
        self.loaded(ctx, name).map(|&(_, size)| size)
    }

    fn loaded(&mut self, ctx: &Context, name: &str) -> Option<&(TextureHandle, Vec2)> {
        const LARGEST: u32 = 512;
        let load = || {
            let mut picture =
                self.source.as_ref().unwrap_or(&Source::BuiltIn).picture(name).ok()?;
            let (width, height) = picture.dimensions();
            let shrink = width.max(height).div_ceil(LARGEST);
            if shrink > 1 {
                picture =
                    imageops::thumbnail(&picture, width.div_ceil(shrink), height.div_ceil(shrink));
            }
            let texture = ctx.load_texture(name, pixels(&picture), TextureOptions::LINEAR);
            Some((texture, vec2(width as f32, height as f32)))
        };
        self.pictures.entry(name.to_owned()).or_insert_with(load).as_ref()
    }

    fn texture(&mut self, ctx: &Context, sheet: Sheet) -> TextureId {
        let load = || {
            ctx.load_texture(
                sheet.file_name(),
                pixels(self.art.sheet(sheet)),
                TextureOptions::NEAREST,
            )
        };
        self.sheets.entry(sheet).or_insert_with(load).id()
    }

    fn shrunk(&mut self, map: &Map) -> ColorImage {
        let tiles = TileLayer::derive(map);
        let mut image = ColorImage::new([SIZE * MINI; 2], Color32::BLACK);
        for pos in Pos::all() {
            let ground = Sprite::ground(map, pos, tiles[pos]);
            for sprite in std::iter::once(ground).chain(Sprite::over(map, pos)) {
                let mini = self.minis.entry(sprite).or_insert_with(|| mini(&self.art, sprite));
                for (index, &over) in mini.iter().enumerate() {
                    let pixel = &mut image[(
                        pos.x() as usize * MINI + index % MINI,
                        pos.y() as usize * MINI + index / MINI,
                    )];
                    *pixel = pixel.blend(over);
                }
            }
        }
        image
    }
}

impl Batch {
    pub fn paint(self, painter: &Painter) {
        painter.extend(self.0.into_iter().map(|(_, mesh)| mesh.into()));
    }
}

fn pixels(picture: &RgbaImage) -> ColorImage {
    ColorImage::from_rgba_unmultiplied(
        [picture.width() as usize, picture.height() as usize],
        picture,
    )
}

fn mini(art: &Art, sprite: Sprite) -> [Color32; MINI * MINI] {
    let side = CELL_PIXELS as u32;
    let (x, y) = (u32::from(sprite.column) * side, u32::from(sprite.row) * side);
    let cell = imageops::crop_imm(&**art.sheet(sprite.sheet), x, y, side, side).to_image();
    let small = pixels(&imageops::thumbnail(&cell, MINI as u32, MINI as u32));
    std::array::from_fn(|index| small.pixels.get(index).copied().unwrap_or_default())
}
