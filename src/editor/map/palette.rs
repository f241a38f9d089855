//! The panel of every cell that can be painted, in the open map's own colours.

use egui::{DragValue, Painter, Rect, ScrollArea, Sense, TopBottomPanel, Ui, Vec2, vec2};
use strum::VariantArray;

use super::cells::{self, Group};
use crate::document::{Brush, Tool};
use crate::editor::{Editor, look};
use crate::model::{Cell, CellSet, Map};
use crate::view::sprite::Sprite;

const SWATCH: Vec2 = Vec2::splat(32.0);

impl Editor {
    pub(super) fn palette(&mut self, ui: &mut Ui, map: &Map) {
        let brush = &mut self.map.brush;
        ui.horizontal_wrapped(|ui| {
            ui.add(
                DragValue::new(&mut brush.size)
                    .range(1..=Brush::WIDEST)
                    .speed(0.05)
                    .prefix("Size "),
            )
            .on_hover_text("The width of the brush, the eraser and the line. Keys: [ and ]");
            ui.add(
                DragValue::new(&mut brush.density).range(1..=100).prefix("Density ").suffix("%"),
            )
            .on_hover_text("Below 100%, a tool scatters its cells: treasure over a room, say.");
        });
        let foot = TopBottomPanel::bottom("in hand").frame(egui::Frame::NONE).exact_height(68.0);
        foot.show_inside(ui, |ui| {
            let ink = self.map.brush.ink;
            ui.add_space(8.0);
            ui.horizontal_top(|ui| {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(48.0), Sense::hover());
                self.paint_swatch(ui.painter(), rect, map, ink);
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    ui.strong(cells::name(ink));
                    look::note(ui, cells::purpose(ink));
                });
            });
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(1.0, 1.0);
            for &group in Group::VARIANTS {
                look::heading(ui, &group.to_string());
                ui.add_space(2.0);
                ui.horizontal_wrapped(|ui| {
                    for cell in Cell::all().filter(|&cell| Group::of(cell) == group) {
                        self.swatch(ui, map, cell);
                    }
                });
            }
        });
    }

    /// Puts a cell in the author's hand, with a tool that can paint it.
    pub(super) fn take_in_hand(&mut self, cell: Cell) {
        let desk = &mut self.map;
        (desk.brush.ink, desk.pasting, desk.selection) = (cell, None, CellSet::EMPTY);
        let tool = desk.brush.tool;
        if !tool.paints() || tool == Tool::Eraser || (tool == Tool::Room && !cell.is_solid()) {
            desk.brush.tool = Tool::Brush;
        }
    }

    pub(super) fn swatch(&mut self, ui: &mut Ui, map: &Map, cell: Cell) {
        let name = cells::name(cell);
        let (rect, response) = look::swatch(ui, SWATCH, &name);
        self.paint_swatch(ui.painter(), rect, map, cell);
        look::swatch_rim(ui, &response, self.map.brush.ink == cell);
        if response
            .on_hover_ui(|ui| look::tip(ui, &name, &cell.glyph().to_string(), cells::purpose(cell)))
            .clicked()
        {
            self.take_in_hand(cell);
        }
    }

    fn paint_swatch(&mut self, painter: &Painter, rect: Rect, map: &Map, cell: Cell) {
        const LEFT_AND_RIGHT: u8 = 10;
        let ground = if cell.is_wall() {
            Sprite::wall(map.wall_style, LEFT_AND_RIGHT)
        } else {
            Sprite::floor(map.floor_style, 0, 0)
        };
        for sprite in std::iter::once(ground).chain(Sprite::of_cell(cell)) {
            self.sheets.sprite(painter, sprite, rect);
        }
        cells::paint_detail(painter, &mut self.sheets, cell, rect);
    }
}
