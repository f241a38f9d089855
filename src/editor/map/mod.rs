//! The map workspace: tools on the left, the canvas in the middle, the proof on the right.

mod board;
mod canvas;
mod cells;
mod commands;
mod hand;
mod overlay;
mod palette;
mod side;

use std::sync::Arc;

use egui::{CentralPanel, Context, SidePanel};

use super::actions::{Action, MENUS};
use super::pointer::Pointer;
use super::proof::{Generator, Judge, Trials};
use super::{Editor, look};
use crate::document::{Brush, Document, Patch, Point};
use crate::model::{CellSet, LocationId, Map, Pos, Style};
use board::Board;
use hand::Drag;
pub use overlay::Overlay;
pub use side::Tab;

#[derive(Default)]
pub struct Desk {
    /// Whose map is open, in an adventure.
    pub location: Option<LocationId>,
    pub brush: Brush,
    pub judge: Judge,
    pub trials: Trials,
    pub generator: Generator,
    pub tab: Tab,
    board: Board,
    pointer: Pointer,
    /// The cell that the pointer is over.
    pointed: Option<Point>,
    drag: Option<Drag>,
    /// Where the last stroke ended, and Shift+click draws a line from.
    last_point: Option<Point>,
    selection: CellSet,
    /// What follows the pointer until a click sets it down.
    pasting: Option<Patch>,
    /// What was last copied. Its text has floor where the patch has holes.
    clipboard: Option<(String, Patch)>,
    /// A cell that a problem is about.
    pointed_out: Option<Pos>,
    /// The wall and floor styles under the pointer in the side panel.
    trying_on: Option<(Style, Style)>,
}

impl Desk {
    /// The open map, and its name in `document`.
    pub fn of<'a>(&self, document: &'a Document) -> Option<(&'a str, &'a Arc<Map>)> {
        if let Some(map) = document.lone_map() {
            return Some((Document::LONE_MAP, map));
        }
        let name = document.location(self.location?)?.map.as_deref()?;
        Some((name, document.map(name)?))
    }

    pub fn turn_to(&mut self, location: LocationId) {
        if self.location != Some(location) {
            let Self { brush, clipboard, generator, tab, .. } = std::mem::take(self);
            *self = Self {
                location: Some(location),
                brush,
                clipboard,
                generator,
                tab,
                ..Self::default()
            };
        }
    }

    pub fn has_selection(&self) -> bool {
        !self.selection.is_empty()
    }

    pub fn can_paste(&self) -> bool {
        self.clipboard.is_some()
    }

    pub fn is_pasting(&self) -> bool {
        self.pasting.is_some()
    }

    /// Abandons the drag that is under way.
    pub fn let_go(&mut self) {
        self.drag = None;
    }

    pub fn point_out(&mut self, cell: Pos) {
        self.pointed_out = Some(cell);
        self.board.bring_into_view(cell);
    }

    /// The cell under the pointer, if a hero could stand there.
    pub fn pointed_floor(&self, document: &Document) -> Option<Pos> {
        let (_, map) = self.of(document)?;
        self.pointed?.pos().filter(|&pos| !map[pos].is_solid())
    }

    /// The zoom, and a line about the cell under the pointer and the tool in hand.
    pub fn status(&self, document: &Document) -> (f32, String) {
        let action = if self.is_pasting() { Action::Paste } else { Action::Tool(self.brush.tool) };
        let (tool, help) = (action.row().label, action.row().help);
        let under = self.pointed.and_then(Point::pos).zip(self.of(document));
        let cell = under.map(|(pos, (_, map))| format!("{pos}  {}   ·   ", cells::name(map[pos])));
        (self.board.zoom(), format!("{}{tool}: {help}", cell.unwrap_or_default()))
    }

    /// Where a cell is on the screen.
    #[cfg(test)]
    pub fn middle_of(&self, cell: Pos) -> egui::Pos2 {
        self.board.rect(cell).center()
    }
}

impl Editor {
    pub(super) fn map_workspace(&mut self, ctx: &Context) {
        let Some((_, map)) = self.map.of(self.project.history.document()) else { return };
        let map = Arc::clone(map);
        self.map.trials.collect(ctx, &map);
        let frame = look::bar_frame().inner_margin(4);
        SidePanel::left("tools").exact_width(36.0).resizable(false).frame(frame).show(ctx, |ui| {
            let hidden = egui::scroll_area::ScrollBarVisibility::AlwaysHidden;
            egui::ScrollArea::vertical().scroll_bar_visibility(hidden).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                let rows = MENUS
                    .iter()
                    .filter(|menu| menu.name == "Map")
                    .flat_map(|menu| &menu.groups[..2]);
                for group in rows {
                    group.iter().for_each(|row| self.tool_button(ui, row.action));
                    ui.separator();
                }
                self.tool_button(ui, Action::Fit);
            });
        });
        let panel = |side: SidePanel, width| {
            side.exact_width(width).resizable(false).frame(look::panel_frame())
        };
        let is_narrow = ctx.screen_rect().width() < 1150.0;
        panel(SidePanel::left("palette"), if is_narrow { 190.0 } else { 290.0 })
            .show(ctx, |ui| self.palette(ui, &map));
        panel(SidePanel::right("map side"), 300.0).show(ctx, |ui| self.map_side(ui, &map));
        CentralPanel::default().frame(look::canvas_frame()).show(ctx, |ui| self.map_canvas(ui));
    }
}
