//! The map workspace: tools on the left, the canvas in the middle, the proof on the right.

mod canvas;
mod cells;
mod commands;
mod mouse;
mod overlay;
mod palette;
mod side;
mod view;

use std::sync::Arc;

use egui::{Context, SidePanel};

use super::actions::{Action, MENUS};
use super::message::{Edit, Message};
use super::panel::PanelContext;
use super::pointer::Pointer;
use super::proof::{Generator, LiveSolver, Trials};
use super::widgets;
use crate::document::{Brush, Document, Patch, Point, Tool};
use crate::dungeon::Maze;
use crate::model::speech::Phrase;
use crate::model::{Cell, CellSet, LocationId, Map, Pos, Style};
use mouse::MapDrag;
pub use overlay::Overlay;
use side::Tab;
use view::MapView;

#[derive(Default)]
pub struct MapWorkspace {
    /// Whose map is open, in an adventure.
    pub location: Option<LocationId>,
    pub brush: Brush,
    pub solver: LiveSolver,
    pub trials: Trials,
    generator: Generator,
    tab: Tab,
    view: MapView,
    pointer: Pointer,
    /// The cell that the pointer is over.
    pointed: Option<Point>,
    drag: Option<MapDrag>,
    /// Where the last stroke ended, and Shift+click draws a line from.
    last_point: Option<Point>,
    selection: CellSet,
    /// What follows the pointer until a click sets it down.
    pasting: Option<Patch>,
    /// What was last copied. Its text has floor where the patch has holes.
    clipboard: Option<(String, Patch)>,
    /// A cell that a problem is about.
    highlighted: Option<Pos>,
    /// The wall and floor styles under the pointer in the side panel.
    style_preview: Option<(Style, Style)>,
}

impl MapWorkspace {
    /// The open map's name in `document`.
    pub fn map_name<'a>(&self, document: &'a Document) -> Option<&'a str> {
        match document.lone_map() {
            Some(_) => Some(Document::LONE_MAP),
            None => document.location(self.location?)?.map.as_deref(),
        }
    }

    pub fn open_map<'a>(&self, document: &'a Document) -> Option<&'a Arc<Map>> {
        document.map(self.map_name(document)?)
    }

    /// The edit that makes the open map `map`.
    pub fn replacement(&self, document: &Document, label: Phrase, map: Map) -> Option<Edit> {
        let name = self.map_name(document)?.to_owned();
        Some(Edit::new(label, move |document| document.set_map(&name, map)))
    }

    fn replace_map(&self, label: Phrase, map: Map, cx: &mut PanelContext) {
        if let Some(edit) = self.replacement(cx.document, label, map) {
            cx.send(Message::Edit(edit));
        }
    }

    /// Makes `cell` the one to paint, with a tool that can paint it.
    pub fn choose_cell(&mut self, cell: Cell) {
        (self.brush.ink, self.pasting, self.selection) = (cell, None, CellSet::EMPTY);
        let tool = self.brush.tool;
        if !tool.paints() || tool == Tool::Eraser || (tool == Tool::Room && !cell.is_solid()) {
            self.brush.tool = Tool::Brush;
        }
    }

    pub fn open(&mut self, location: LocationId) {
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

    pub fn is_pasting(&self) -> bool {
        self.pasting.is_some()
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// Abandons the drag that is under way.
    pub fn cancel_drag(&mut self) {
        self.drag = None;
    }

    pub fn highlight(&mut self, cell: Pos) {
        self.highlighted = Some(cell);
        self.view.bring_into_view(cell);
    }

    /// The cell under the pointer, if a hero could stand there.
    pub fn pointed_floor(&self, document: &Document) -> Option<Pos> {
        let map = self.open_map(document)?;
        self.pointed?.pos().filter(|&pos| !map[pos].is_solid())
    }

    /// Where a playtest of a dungeon begins, if the author has chosen its way in.
    pub fn chosen_landing(&self, document: &Document, id: LocationId) -> Option<Pos> {
        let way_in = self.solver.chosen_arrival().filter(|_| self.location == Some(id))?;
        Maze::new(Map::clone(document.map_of(id)?)).arrival(way_in)
    }

    /// The zoom, and a line about the cell under the pointer and the chosen tool.
    pub fn status(&self, document: &Document) -> (f32, String) {
        let action = if self.is_pasting() { Action::Paste } else { Action::Tool(self.brush.tool) };
        let (tool, help) = (action.row().label.said(), action.row().help.said());
        let under = self.pointed.and_then(Point::pos).zip(self.open_map(document));
        let cell = under.map(|(pos, map)| format!("{pos}  {}   ·   ", cells::name(map[pos])));
        (self.view.zoom(), format!("{}{tool}: {help}", cell.unwrap_or_default()))
    }

    /// Where a cell is on the screen.
    #[cfg(test)]
    pub fn middle_of(&self, cell: Pos) -> egui::Pos2 {
        self.view.rect(cell).center()
    }

    pub fn side_panels(&mut self, ctx: &Context, cx: &mut PanelContext) {
        let Some(map) = self.open_map(cx.document) else { return };
        self.trials.collect(ctx, map);
        let frame = widgets::bar_frame().inner_margin(4);
        SidePanel::left("tools").exact_width(36.0).resizable(false).frame(frame).show(ctx, |ui| {
            let hidden = egui::scroll_area::ScrollBarVisibility::AlwaysHidden;
            egui::ScrollArea::vertical().scroll_bar_visibility(hidden).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                let rows = MENUS
                    .iter()
                    .filter(|menu| menu.name == phrase!("Map"))
                    .flat_map(|menu| &menu.groups[..2]);
                for group in rows {
                    group.iter().for_each(|row| cx.tool_button(ui, row.action));
                    ui.separator();
                }
                cx.tool_button(ui, Action::Fit);
            });
        });
        let panel = |side: SidePanel, width| {
            side.exact_width(width).resizable(false).frame(widgets::panel_frame())
        };
        let is_narrow = ctx.screen_rect().width() < 1150.0;
        let palette = panel(SidePanel::left("palette"), if is_narrow { 190.0 } else { 290.0 })
            .show(ctx, |ui| palette::show(&mut self.brush, ui, map, cx));
        if let Some(cell) = palette.inner {
            self.choose_cell(cell);
        }
        panel(SidePanel::right("side"), 300.0).show(ctx, |ui| self.side_panel(ui, map, cx));
    }
}
