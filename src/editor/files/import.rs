//! Asks which layers of a map from Tiled are walls and which part of it to take, with a preview.

use std::path::{Path, PathBuf};

use egui::{
    Color32, ColorImage, DragValue, Key, Rect, RichText, ScrollArea, Sense, Stroke, StrokeKind,
    TextureHandle, TextureOptions, Ui, Vec2, pos2, vec2,
};

use super::FileMessage;
use crate::editor::panel::PanelContext;
use crate::editor::widgets::{self, colour};
use crate::format::tmx::{self, Area, Plan};
use crate::model::{Cell, SIZE};
use crate::view::export;

const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

/// Where the map goes.
#[derive(Clone, Copy, Debug)]
pub enum Destination {
    NewDocument,
    OpenMap,
}

pub struct Import {
    path: PathBuf,
    destination: Destination,
    plan: Plan,
    area: Area,
    needs_crop: bool,
    corner: [i32; 2],
    preview: Option<TextureHandle>,
    overview: Option<TextureHandle>,
    /// Why the last layer that was ticked couldn't be read.
    failure: Option<String>,
}

impl Import {
    /// The question about this file, if it is from Tiled and leaves something to choose or confirm.
    pub fn about(path: &Path, destination: Destination) -> Option<Self> {
        let plan = tmx::is_from_tiled(path).then(|| tmx::load(path, &[]).ok())??;
        let import = Self::new(path.to_owned(), destination, plan);
        let is_open = import.plan.lacks_walls || import.needs_crop || !import.plan.notes.is_empty();
        is_open.then_some(import)
    }

    fn new(path: PathBuf, destination: Destination, plan: Plan) -> Self {
        let (area, needs_crop) = (plan.area(), plan.excess().is_some());
        let (corner, preview, overview, failure) = (area.corner, None, None, None);
        Self { path, destination, plan, area, needs_crop, corner, preview, overview, failure }
    }

    /// Returns whether it is finished with.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut PanelContext) -> bool {
        const LIST: f32 = 190.0;
        let pictures = if self.needs_crop { 2.0 } else { 1.0 };
        let room = ui.ctx().screen_rect().size() - vec2(LIST + 110.0, 230.0);
        let side = (room.x / pictures).min(room.y).clamp(128.0, 384.0);
        ui.set_width(LIST + (side + 12.0) * pictures);
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        ui.heading(tr!("Import {0}", widgets::shortened(&name, 40)));
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = 12.0;
            ui.vertical(|ui| {
                ui.set_width(LIST);
                self.layers(ui, side);
            });
            if self.needs_crop {
                ui.vertical(|ui| self.crop(ui, side));
            }
            ui.vertical(|ui| {
                widgets::heading(ui, tr!("What you get"));
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
                let preview = self.preview.get_or_insert_with(|| {
                    let picture = export::picture(&self.plan.part(self.corner), &cx.textures.art);
                    let size = [picture.width(), picture.height()].map(|side| side as usize);
                    let pixels = ColorImage::from_rgba_unmultiplied(size, &picture);
                    ui.ctx().load_texture("preview", pixels, TextureOptions::LINEAR)
                });
                ui.painter().image(preview.id(), rect, WHOLE, Color32::WHITE);
            });
        });
        ui.label(RichText::new(widgets::shortened(&self.advice(), 300)).color(colour::GOLD));
        ui.add_space(6.0);
        let is_unfocused = ui.memory(|memory| memory.focused().is_none());
        let is_entered = is_unfocused && ui.input(|input| input.key_pressed(Key::Enter));
        let buttons = ui.horizontal(|ui| {
            let is_ready = !self.plan.lacks_walls;
            let button =
                ui.add_enabled_ui(is_ready, |ui| widgets::primary(ui, None, tr!("Import")));
            let is_taken = is_ready && (button.inner.clicked() || is_entered);
            if is_taken {
                let map = Box::new(self.plan.part(self.corner));
                cx.send(FileMessage::Imported(self.destination, map));
            }
            ui.button(tr!("Cancel")).clicked() || is_taken
        });
        buttons.inner
    }

    fn advice(&self) -> String {
        match &self.failure {
            Some(failure) => failure.clone(),
            None if self.plan.lacks_walls => tr!("Tick the layers whose tiles are walls.").into(),
            None if !self.plan.notes.is_empty() => tr!("Note: {0}.", self.plan.notes.join("; ")),
            None if self.needs_crop => {
                tr!("A level is {0}x{0}: drag the frame to choose.", SIZE)
            }
            None => String::new(),
        }
    }

    fn layers(&mut self, ui: &mut Ui, height: f32) {
        widgets::heading(ui, tr!("Layers that are walls"));
        let mut toggled = None;
        let layers = &self.plan.layers;
        ScrollArea::vertical().max_height(height).show_rows(ui, 22.0, layers.len(), |ui, rows| {
            for (name, is_walls) in layers.iter().rev().take(rows.end).skip(rows.start) {
                if ui.checkbox(&mut { *is_walls }, widgets::shortened(name, 22)).changed() {
                    toggled = Some(name);
                }
            }
        });
        let Some(toggled) = toggled else { return };
        let walls = layers.iter().filter(|(name, is_walls)| *is_walls != (name == toggled));
        match tmx::load(&self.path, &Vec::from_iter(walls.map(|(name, _)| name.clone()))) {
            Ok(plan) => {
                let corner = self.corner;
                *self = Self::new(std::mem::take(&mut self.path), self.destination, plan);
                self.move_to(corner);
            }
            Err(error) => self.failure = Some(error.detail()),
        }
    }

    /// The whole map, with a frame to drag over it.
    fn crop(&mut self, ui: &mut Ui, side: f32) {
        let Area { corner, size } = self.area;
        widgets::heading(ui, &tr!("The whole map, {0} by {1}", size[0], size[1]));
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click_and_drag());
        let cells = vec2(size[0] as f32, size[1] as f32);
        let scale = side / cells.max_elem().max(SIZE as f32);
        let (whole, frame) =
            (Rect::from_center_size(rect.center(), cells * scale), SIZE as f32 * scale);
        let mut wanted = self.corner;
        if let Some(pointer) = response.interact_pointer_pos() {
            let offset = (pointer - whole.min - Vec2::splat(frame / 2.0)) / scale;
            wanted = [0, 1].map(|axis| corner[axis].saturating_add(offset[axis].round() as i32));
        }
        ui.horizontal(|ui| {
            for (value, name) in wanted.iter_mut().zip([tr!("From column"), tr!("row")]) {
                let label = ui.label(name);
                ui.add(DragValue::new(value).speed(0.2)).labelled_by(label.id);
            }
        });
        self.move_to(wanted);
        let overview = self.overview.get_or_insert_with(|| {
            ui.ctx().load_texture("overview", overview(&self.plan), TextureOptions::NEAREST)
        });
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0.0, colour::INK);
        painter.image(overview.id(), whole, WHOLE, Color32::WHITE);
        let [x, y] = [0, 1].map(|axis| self.corner[axis].abs_diff(corner[axis]) as f32 * scale);
        let frame =
            Rect::from_min_size(whole.min + vec2(x, y), Vec2::splat(frame).min(whole.size()));
        let rim = Stroke::new(2.0, colour::GOLD);
        painter.rect(frame, 0.0, colour::GOLD.gamma_multiply(0.12), rim, StrokeKind::Inside);
    }

    /// Moves the frame as near as it can go without leaving the map.
    fn move_to(&mut self, wanted: [i32; 2]) {
        let Area { corner, size } = self.area;
        let nearest = [0, 1].map(|axis| {
            let last = corner[axis].saturating_add_unsigned(size[axis].saturating_sub(SIZE as u32));
            wanted[axis].clamp(corner[axis], last)
        });
        if self.needs_crop && nearest != self.corner {
            (self.corner, self.preview) = (nearest, None);
        }
    }
}

/// A pixel for each cell, or for several if the map is vast.
fn overview(plan: &Plan) -> ColorImage {
    const LARGEST: u32 = 384;
    let area = plan.area();
    let step = area.size[0].max(area.size[1]).div_ceil(LARGEST).max(1);
    let size = area.size.map(|side| side.div_ceil(step).max(1) as usize);
    let mut image = ColorImage::new(size, colour::RAISED);
    for &(at, cell) in &plan.cells {
        if let Some([x, y]) = area.offset(at) {
            image[((x / step) as usize, (y / step) as usize)] = match cell {
                Cell::Floor => colour::RAISED,
                _ if cell.is_wall() => colour::DIM,
                _ => colour::TEAL,
            };
        }
    }
    image
}
