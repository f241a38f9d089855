//! What the mouse does to a map. `MapWorkspace::outcome` is both what the canvas shows while the button is
//! down and what its release commits.

use egui::{Modifiers, PointerButton};

use super::MapWorkspace;
use crate::document::{Brush, Patch, Point, Stroke, Tool};
use crate::model::speech::Phrase;
use crate::model::{Cell, CellSet, Map};

pub enum MapDrag {
    Paint(Stroke),
    /// Adds to the cells that were selected before.
    Select(Stroke, CellSet),
    Move {
        from: Point,
        to: Point,
        copies: bool,
    },
    Paste {
        at: Point,
        again: bool,
    },
    Pick,
}

/// A map as a drag leaves it.
pub struct Outcome {
    pub map: Map,
    pub selection: CellSet,
    /// What the history calls the change.
    pub verb: Phrase,
}

impl MapWorkspace {
    /// The drag that a press would begin.
    pub(super) fn drag_from(&self, at: Point, button: PointerButton, held: Modifiers) -> MapDrag {
        let brush = self.brush;
        let is_selected = at.pos().is_some_and(|pos| self.selection.contains(pos));
        let erases = button == PointerButton::Secondary || brush.tool == Tool::Eraser;
        match brush.tool {
            _ if self.is_pasting() => MapDrag::Paste { at, again: held.shift },
            _ if held.alt => MapDrag::Pick,
            Tool::Picker if !erases => MapDrag::Pick,
            Tool::Select | Tool::Wand if !erases && is_selected && !held.shift => {
                MapDrag::Move { from: at, to: at, copies: held.command }
            }
            Tool::Select | Tool::Wand if !erases => MapDrag::Select(
                Stroke::begin(brush, at),
                if held.shift { self.selection } else { CellSet::EMPTY },
            ),
            tool => {
                let tool = match tool {
                    Tool::Brush | Tool::Eraser if held.shift => Tool::Line,
                    Tool::Room if erases => Tool::Rectangle,
                    Tool::Brush | Tool::Picker | Tool::Select | Tool::Wand if erases => {
                        Tool::Eraser
                    }
                    tool => tool,
                };
                let (ink, density) =
                    if erases { (Cell::Floor, 100) } else { (brush.ink, brush.density) };
                MapDrag::Paint(Stroke::begin(Brush { tool, ink, density, ..brush }, at))
            }
        }
    }

    pub(super) fn press(&mut self, map: &Map, at: Point, button: PointerButton, held: Modifiers) {
        self.highlighted = None;
        if button == PointerButton::Secondary && self.pasting.take().is_some() {
            return;
        }
        self.drag = Some(self.drag_from(at, button, held));
        self.drag_to(map, at);
    }

    pub(super) fn drag_to(&mut self, map: &Map, at: Point) {
        match &mut self.drag {
            Some(MapDrag::Paint(stroke) | MapDrag::Select(stroke, _)) => stroke.extend(at),
            Some(MapDrag::Move { to: end, .. } | MapDrag::Paste { at: end, .. }) => *end = at,
            Some(MapDrag::Pick) => self.brush.ink = at.pos().map_or(self.brush.ink, |pos| map[pos]),
            None => {}
        }
    }

    pub(super) fn release(&mut self, map: &Map) -> Option<Outcome> {
        let drag = self.drag.take()?;
        let outcome = self.outcome(map, &drag);
        self.selection = outcome.selection;
        match drag {
            MapDrag::Paint(stroke) => self.last_point = Some(stroke.end()),
            MapDrag::Paste { again: false, .. } => {
                (self.pasting, self.brush.tool) = (None, Tool::Select)
            }
            MapDrag::Pick if self.brush.tool == Tool::Picker => self.brush.tool = Tool::Brush,
            _ => {}
        }
        Some(outcome)
    }

    pub(super) fn outcome(&self, map: &Map, drag: &MapDrag) -> Outcome {
        let mut map = map.clone();
        let (selection, verb) = match drag {
            MapDrag::Paint(stroke) => {
                // With Shift, a click that goes nowhere carries on from the last stroke.
                let from = self
                    .last_point
                    .filter(|_| stroke.tool() == Tool::Line && self.brush.tool != Tool::Line);
                map = from
                    .and_then(|from| stroke.continued_from(from))
                    .as_ref()
                    .unwrap_or(stroke)
                    .applied_to(&map);
                (CellSet::EMPTY, stroke.tool().verb())
            }
            MapDrag::Select(stroke, before) => (*before | stroke.area(&map), phrase!("Select")),
            MapDrag::Pick => (self.selection, phrase!("Pick")),
            &MapDrag::Move { from, to, copies } => {
                let by = Point::new(to.x - from.x, to.y - from.y);
                match Patch::copied(&map, &self.selection).filter(|_| copies) {
                    Some((patch, corner)) => (
                        patch.stamp(&mut map, Point::new(corner.x + by.x, corner.y + by.y)),
                        phrase!("Copy cells"),
                    ),
                    None => (Patch::shift(&mut map, &self.selection, by), phrase!("Move cells")),
                }
            }
            &MapDrag::Paste { at, .. } => {
                let stamp = |patch: &Patch| {
                    patch.stamp(&mut map, patch.kept_on_map(patch.corner_about(at)))
                };
                (self.pasting.as_ref().map_or(CellSet::EMPTY, stamp), phrase!("Paste"))
            }
        };
        Outcome { map, selection, verb }
    }
}
