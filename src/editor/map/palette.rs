//! The panel of every cell that can be painted, in the open map's own colours.

use egui::{DragValue, Painter, Rect, ScrollArea, Sense, TopBottomPanel, Ui, Vec2, vec2};
use strum::VariantArray;

use super::cells::{self, Group};
use crate::document::Brush;
use crate::editor::panel::PanelContext;
use crate::editor::widgets::{self, Textures};
use crate::model::{Cell, Map};
use crate::view::sprite::Sprite;

const SWATCH: Vec2 = Vec2::splat(32.0);

/// Returns the cell that was clicked.
pub fn show(brush: &mut Brush, ui: &mut Ui, map: &Map, cx: &mut PanelContext) -> Option<Cell> {
    ui.horizontal_wrapped(|ui| {
        ui.add(
            DragValue::new(&mut brush.size).range(1..=Brush::WIDEST).speed(0.05).prefix("Size "),
        )
        .on_hover_text("The width of the brush, the eraser and the line. Keys: [ and ]");
        ui.add(DragValue::new(&mut brush.density).range(1..=100).prefix("Density ").suffix("%"))
            .on_hover_text("Below 100%, a tool scatters its cells: treasure over a room, say.");
    });
    let foot = TopBottomPanel::bottom("chosen cell").frame(egui::Frame::NONE).exact_height(68.0);
    foot.show_inside(ui, |ui| {
        let ink = brush.ink;
        ui.add_space(8.0);
        ui.horizontal_top(|ui| {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(48.0), Sense::hover());
            paint_swatch(ui.painter(), rect, map, ink, cx.textures);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.strong(cells::name(ink));
                widgets::note(ui, cells::purpose(ink));
            });
        });
    });
    let mut clicked = None;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(1.0, 1.0);
        for &group in Group::VARIANTS {
            widgets::heading(ui, &group.to_string());
            ui.add_space(2.0);
            ui.horizontal_wrapped(|ui| {
                for cell in Cell::all().filter(|&cell| Group::of(cell) == group) {
                    if swatch(ui, map, cell, brush.ink == cell, cx) {
                        clicked = Some(cell);
                    }
                }
            });
        }
    });
    clicked
}

/// Returns whether it was clicked.
pub fn swatch(ui: &mut Ui, map: &Map, cell: Cell, is_chosen: bool, cx: &mut PanelContext) -> bool {
    let name = cells::name(cell);
    let (rect, response) = widgets::swatch(ui, SWATCH, &name);
    paint_swatch(ui.painter(), rect, map, cell, cx.textures);
    widgets::swatch_rim(ui, &response, is_chosen);
    response
        .on_hover_ui(|ui| widgets::tip(ui, &name, &cell.glyph().to_string(), cells::purpose(cell)))
        .clicked()
}

fn paint_swatch(painter: &Painter, rect: Rect, map: &Map, cell: Cell, textures: &mut Textures) {
    const LEFT_AND_RIGHT: u8 = 10;
    let ground = if cell.is_wall() {
        Sprite::wall(map.wall_style, LEFT_AND_RIGHT)
    } else {
        Sprite::floor(map.floor_style, 0, 0)
    };
    for sprite in std::iter::once(ground).chain(Sprite::of_cell(cell)) {
        textures.sprite(painter, sprite, rect);
    }
    cells::paint_detail(painter, textures, cell, rect);
}
