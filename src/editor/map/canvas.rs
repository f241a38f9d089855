//! The map itself, drawn as it would be if the author let go of the button now.

use std::sync::Arc;

use egui::{Align2, CursorIcon, Painter, PointerButton, Sense, Stroke, StrokeKind, Ui, vec2};

use super::hand::Drag;
use super::{cells, overlay};
use crate::document::Point;
use crate::editor::Editor;
use crate::editor::look::{self, Batch, colour};
use crate::editor::pointer::Touch;
use crate::model::{CellSet, Map, TileLayer};
use crate::view::sprite::Sprite;

impl Editor {
    pub(super) fn map_canvas(&mut self, ui: &mut Ui) {
        let (response, painter) =
            ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        self.map.board.lay_in(response.rect, ui.pixels_per_point());
        for touch in self.map.pointer.touches(ui, response.rect, self.covered) {
            self.touch_map(touch);
        }
        let desk = &mut self.map;
        desk.board.lay_in(response.rect, ui.pixels_per_point());
        let over = desk.pointer.over(response.rect).filter(|_| !self.covered);
        desk.pointed = over.map(|at| desk.board.point_at(at));
        let Some(map) = self.open_map() else { return };

        let desk = &self.map;
        let is_panning =
            desk.pointer.is_panning() || ui.input(|input| input.key_down(egui::Key::Space));
        let hovering =
            desk.pointed.filter(|at| at.pos().is_some() && desk.drag.is_none() && !is_panning);
        let hover = hovering.map(|at| {
            desk.drag_from(at, PointerButton::Primary, ui.input(|input| input.modifiers))
        });
        let drag = desk.drag.as_ref().or(hover.as_ref());
        let outcome = drag.map(|drag| desk.outcome(&map, drag));
        let is_real = desk.drag.is_some() || desk.is_pasting();
        let selection =
            outcome.as_ref().filter(|_| is_real).map_or(desk.selection, |it| it.selection);
        let footprint = match drag {
            Some(Drag::Paint(stroke) | Drag::Select(stroke, _)) => stroke.area(&map),
            Some(Drag::Pick) => desk.pointed.and_then(Point::pos).into_iter().collect(),
            _ => CellSet::EMPTY,
        };
        if over.is_some() {
            ui.ctx().set_cursor_icon(match drag {
                _ if is_panning => CursorIcon::Move,
                Some(Drag::Move { .. } | Drag::Paste { .. }) => CursorIcon::Move,
                Some(_) => CursorIcon::Crosshair,
                None => CursorIcon::Default,
            });
        }
        let mut shown = outcome.map_or_else(|| Map::clone(&map), |outcome| outcome.map);
        // The verdict follows a stroke, but not a pointer that only passes by.
        let judged = if desk.drag.is_some() { shown.clone() } else { Map::clone(&map) };
        self.judge_map(ui.ctx(), judged);
        if let Some(styles) = self.map.trying_on.take() {
            (shown.wall_style, shown.floor_style) = styles;
        }
        let tiles = TileLayer::derive(&shown);
        self.paint_cells(&painter, &shown, &tiles);
        self.paint_overlays(&painter, &shown, &tiles);
        self.paint_marks(&painter, &footprint, &selection);
    }

    pub fn open_map(&self) -> Option<Arc<Map>> {
        self.map.of(self.document()).map(|(_, map)| Arc::clone(map))
    }

    fn touch_map(&mut self, touch: Touch) {
        let Some(map) = self.open_map() else { return };
        let desk = &mut self.map;
        match touch {
            Touch::Press { at, button, held } => {
                desk.press(&map, desk.board.point_at(at), button, held)
            }
            Touch::Move(at) => desk.carry_on(&map, desk.board.point_at(at)),
            Touch::Release { .. } => {
                if let Some(outcome) = desk.release(&map) {
                    self.replace_map(outcome.verb, outcome.map);
                }
            }
            Touch::Pan(by) => desk.board.pan(by),
            Touch::Wheel { at, steps } => desk.board.zoom_by(steps, Some(at)),
        }
    }

    fn paint_cells(&mut self, painter: &Painter, map: &Map, tiles: &TileLayer) {
        let board = self.map.board;
        let (mut ground, mut things) = (Batch::default(), Batch::default());
        for (pos, rect) in board.in_view() {
            self.sheets.add(painter.ctx(), &mut ground, Sprite::ground(map, pos, tiles[pos]), rect);
            if let Some(sprite) = Sprite::over(map, pos) {
                self.sheets.add(painter.ctx(), &mut things, sprite, rect);
            }
        }
        painter.rect_stroke(
            board.whole(),
            0.0,
            Stroke::new(1.0, colour::EDGE),
            StrokeKind::Outside,
        );
        ground.paint(painter);
        things.paint(painter);
        for (pos, rect) in board.in_view() {
            cells::paint_detail(painter, &mut self.sheets, map[pos], rect);
        }
    }

    /// The outlines of what the tool covers and of what is selected.
    fn paint_marks(&self, painter: &Painter, footprint: &CellSet, selection: &CellSet) {
        let (desk, board) = (&self.map, &self.map.board);
        overlay::outline(
            painter,
            board,
            footprint,
            Stroke::new(1.0, colour::TEXT.gamma_multiply(0.8)),
        );
        overlay::wash(
            painter,
            board,
            selection.iter().map(|pos| (pos, colour::BLUE.gamma_multiply(0.18))),
        );
        overlay::outline(painter, board, selection, Stroke::new(2.0, colour::BLUE));
        if let Some(cell) = desk.pointed_out {
            let middle = board.rect(cell).center();
            painter.circle_stroke(middle, board.cell() + 4.0, Stroke::new(6.0, colour::INK));
            painter.circle_stroke(middle, board.cell() + 5.5, Stroke::new(3.0, colour::GOLD));
        }
        let measured =
            Point::bounds(footprint).filter(|(least, most)| desk.drag.is_some() && least != most);
        if let Some((least, most)) = measured {
            let size = format!("{} × {}", most.x - least.x + 1, most.y - least.y + 1);
            look::tag(
                painter,
                board.corner(most.x + 1, most.y + 1) + vec2(0.0, 3.0),
                Align2::RIGHT_TOP,
                &size,
                colour::TEXT,
            );
        }
    }
}
