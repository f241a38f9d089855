//! The panel of every cell that can be painted, in the open map's own colours.

use egui::{DragValue, Painter, Rect, ScrollArea, Sense, TopBottomPanel, Ui, Vec2, vec2};
use strum::VariantArray;

use super::cells::{self, Group};
use crate::document::Brush;
use crate::editor::inspector::{new_thing_buttons, take_in_hand};
use crate::editor::panel::PanelContext;
use crate::editor::widgets::{self, Textures};
use crate::model::speech::Phrase;
use crate::model::{Cell, Map};
use crate::view::sprite::Sprite;

const SWATCH: Vec2 = Vec2::splat(32.0);
const PLACING: Phrase = phrase!("Click the map to put it there.");

/// Returns the cell that was clicked.
pub fn show(brush: &mut Brush, ui: &mut Ui, map: &Map, cx: &mut PanelContext) -> Option<Cell> {
    ui.horizontal_wrapped(|ui| {
        ui.add(
            DragValue::new(&mut brush.size)
                .range(1..=Brush::WIDEST)
                .speed(0.05)
                .prefix(tr!("Size ")),
        )
        .on_hover_text(tr!("The width of the brush, the eraser and the line. Keys: [ and ]"));
        ui.add(
            DragValue::new(&mut brush.density).range(1..=100).prefix(tr!("Density ")).suffix("%"),
        )
        .on_hover_text(tr!("Below 100%, a tool scatters its cells: treasure over a room, say."));
    });
    // In a narrow panel, the words take the room of the picture.
    let (side, height) = if ui.available_width() < 200.0 { (20.0, 100.0) } else { (48.0, 72.0) };
    let foot = TopBottomPanel::bottom("chosen").frame(egui::Frame::NONE).exact_height(height);
    foot.show_inside(ui, |ui| {
        let ink = brush.ink;
        ui.add_space(8.0);
        ui.horizontal_top(|ui| {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
            let things = cx.location.into_iter().flat_map(|id| cx.document.items_of(id));
            let thing =
                things.map(|(_, it)| it).find(|it| it.marker.map(Cell::Marker) == Some(ink));
            paint_swatch(ui.painter(), rect, map, thing.map_or(ink, |_| Cell::Floor), cx.textures);
            thing.into_iter().for_each(|it| {
                cx.textures.sprite(ui.painter(), Sprite::item(it.shown_icon()), rect)
            });
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.strong(thing.map_or_else(|| cells::name(ink), |it| cx.thing_name(it)));
                widgets::note(ui, thing.map_or(cells::purpose(ink), |_| PLACING.said()));
            });
        });
    });
    let mut clicked = None;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(1.0, 1.0);
        things(ui, map, brush.ink, cx);
        for &group in Group::VARIANTS {
            widgets::heading(ui, group.name());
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

/// The open location's people and things, each of which paints its own marker.
fn things(ui: &mut Ui, map: &Map, ink: Cell, cx: &mut PanelContext) {
    let Some(id) = cx.location else { return };
    widgets::heading(ui, tr!("People and things"));
    ui.add_space(2.0);
    ui.horizontal_wrapped(|ui| {
        for (index, item) in cx.document.items_of(id) {
            let name = cx.thing_name(item);
            let (rect, response) = widgets::swatch(ui, SWATCH, &name);
            paint_swatch(ui.painter(), rect, map, Cell::Floor, cx.textures);
            cx.textures.sprite(ui.painter(), Sprite::item(item.shown_icon()), rect);
            widgets::swatch_rim(ui, &response, item.marker.map(Cell::Marker) == Some(ink));
            if response.on_hover_ui(|ui| widgets::tip(ui, &name, "", PLACING.said())).clicked() {
                take_in_hand(index, id, cx);
            }
        }
    });
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        ui.spacing_mut().button_padding.x = 4.0;
        ui.add_space(2.0);
        new_thing_buttons(ui, cx);
    });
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
    for sprite in std::iter::once(ground).chain(Sprite::alone(cell, map)) {
        textures.sprite(painter, sprite, rect);
    }
    cells::paint_detail(painter, textures, cell, rect);
}
