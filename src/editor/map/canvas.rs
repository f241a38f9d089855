//! The map itself, drawn as it would be if the author let go of the button now.

use std::collections::HashMap;

use egui::{
    Align2, CentralPanel, Context, CursorIcon, Painter, PointerButton, Sense, Stroke, StrokeKind,
    Ui, vec2,
};

use super::mouse::MapDrag;
use super::{MapWorkspace, cells, overlay};
use crate::document::Point;
use crate::editor::panel::PanelContext;
use crate::editor::pointer::MouseEvent;
use crate::editor::widgets::{self, Batch, colour};
use crate::model::{Cell, CellSet, Map, TileLayer};
use crate::view::sprite::Sprite;

impl MapWorkspace {
    pub fn canvas(&mut self, ctx: &Context, cx: &mut PanelContext) {
        CentralPanel::default()
            .frame(widgets::canvas_frame())
            .show(ctx, |ui| self.show_map(ui, cx));
    }

    fn show_map(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let Some(open) = self.open_map(cx.document) else { return };
        let mut map = Map::clone(open);
        let (response, painter) =
            ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        self.view.set_frame(response.rect, ui.pixels_per_point());
        for event in self.pointer.events(ui, response.rect, cx.covered) {
            self.handle_mouse(event, &mut map, cx);
        }
        self.view.set_frame(response.rect, ui.pixels_per_point());
        let over = self.pointer.over(response.rect).filter(|_| !cx.covered);
        self.pointed = over.map(|at| self.view.point_at(at));

        let is_panning =
            self.pointer.is_panning() || ui.input(|input| input.key_down(egui::Key::Space));
        let hovering =
            self.pointed.filter(|at| at.pos().is_some() && self.drag.is_none() && !is_panning);
        let hover = hovering.map(|at| {
            self.drag_from(at, PointerButton::Primary, ui.input(|input| input.modifiers))
        });
        let drag = self.drag.as_ref().or(hover.as_ref());
        let outcome = drag.map(|drag| self.outcome(&map, drag));
        let is_real = self.drag.is_some() || self.is_pasting();
        let selection =
            outcome.as_ref().filter(|_| is_real).map_or(self.selection, |it| it.selection);
        let footprint = match drag {
            Some(MapDrag::Paint(stroke) | MapDrag::Select(stroke, _)) => stroke.area(&map),
            Some(MapDrag::Pick) => self.pointed.and_then(Point::pos).into_iter().collect(),
            _ => CellSet::EMPTY,
        };
        if over.is_some() {
            ui.ctx().set_cursor_icon(match drag {
                _ if is_panning => CursorIcon::Move,
                Some(MapDrag::Move { .. } | MapDrag::Paste { .. }) => CursorIcon::Move,
                Some(_) => CursorIcon::Crosshair,
                None => CursorIcon::Default,
            });
        }
        let mut shown = outcome.map_or_else(|| map.clone(), |outcome| outcome.map);
        // The verdict follows a stroke, but not a pointer that only passes by.
        let to_solve = if self.drag.is_some() { shown.clone() } else { map.clone() };
        self.solver.update(ui.ctx(), to_solve, cx);
        if let Some(styles) = self.style_preview.take() {
            (shown.wall_style, shown.floor_style) = styles;
        }
        let tiles = TileLayer::derive(&shown);
        self.paint_cells(&painter, &shown, &tiles, cx);
        self.paint_overlays(&painter, &shown, &tiles, cx);
        self.paint_marks(&painter, &footprint, &selection);
    }

    /// Keeps `map` up with the edits that it sends, since one frame can hold several strokes.
    fn handle_mouse(&mut self, event: MouseEvent, map: &mut Map, cx: &mut PanelContext) {
        match event {
            MouseEvent::Press { at, button, held } => {
                self.press(map, self.view.point_at(at), button, held)
            }
            MouseEvent::Move(at) => self.drag_to(map, self.view.point_at(at)),
            MouseEvent::Release { .. } => {
                if let Some(outcome) = self.release(map) {
                    map.clone_from(&outcome.map);
                    self.replace_map(outcome.verb, outcome.map, cx);
                }
            }
            MouseEvent::Pan(by) => self.view.pan(by),
            MouseEvent::Wheel { at, steps } => self.view.zoom_by(steps, Some(at)),
        }
    }

    fn paint_cells(&self, painter: &Painter, map: &Map, tiles: &TileLayer, cx: &mut PanelContext) {
        let view = self.view;
        let (mut ground, mut things) = (Batch::default(), Batch::default());
        let items = cx.location.into_iter().flat_map(|id| cx.document.items_of(id));
        let standing: HashMap<_, _> = items
            .filter_map(|(_, it)| Some((Cell::Marker(it.marker?), Sprite::item(it.shown_icon()))))
            .collect();
        for (pos, rect) in view.in_view() {
            cx.textures.add(painter.ctx(), &mut ground, Sprite::ground(map, pos, tiles[pos]), rect);
            if let Some(sprite) = standing.get(&map[pos]).copied().or(Sprite::over(map, pos)) {
                cx.textures.add(painter.ctx(), &mut things, sprite, rect);
            }
        }
        painter.rect_stroke(view.whole(), 0.0, Stroke::new(1.0, colour::EDGE), StrokeKind::Outside);
        ground.paint(painter);
        things.paint(painter);
        for (pos, rect) in view.in_view().filter(|&(pos, _)| !standing.contains_key(&map[pos])) {
            cells::paint_detail(painter, cx.textures, map[pos], rect);
        }
    }

    /// The outlines of what the tool covers and of what is selected.
    fn paint_marks(&self, painter: &Painter, footprint: &CellSet, selection: &CellSet) {
        let view = &self.view;
        overlay::outline(
            painter,
            view,
            footprint,
            Stroke::new(1.0, colour::TEXT.gamma_multiply(0.8)),
        );
        overlay::tint_cells(
            painter,
            view,
            selection.iter().map(|pos| (pos, colour::BLUE.gamma_multiply(0.18))),
        );
        overlay::outline(painter, view, selection, Stroke::new(2.0, colour::BLUE));
        if let Some(cell) = self.highlighted {
            let middle = view.rect(cell).center();
            painter.circle_stroke(middle, view.cell() + 4.0, Stroke::new(6.0, colour::INK));
            painter.circle_stroke(middle, view.cell() + 5.5, Stroke::new(3.0, colour::GOLD));
        }
        let measured =
            Point::bounds(footprint).filter(|(least, most)| self.drag.is_some() && least != most);
        if let Some((least, most)) = measured {
            let size = format!("{} × {}", most.x - least.x + 1, most.y - least.y + 1);
            widgets::tag(
                painter,
                view.corner(most.x + 1, most.y + 1) + vec2(0.0, 3.0),
                Align2::RIGHT_TOP,
                &size,
                colour::TEXT,
            );
        }
    }
}
