//! The actions that work on the open map.

use std::sync::Arc;

use egui::Context;

use super::{MapWorkspace, Tab};
use crate::document::{Brush, Patch, Point, Symmetry, Tool};
use crate::editor::actions::Action;
use crate::editor::panel::PanelContext;
use crate::editor::proof::Trials;
use crate::format::text;
use crate::model::{CellSet, Map};

impl MapWorkspace {
    pub fn perform(&mut self, action: Action, ctx: &Context, cx: &mut PanelContext) {
        let Some(open) = self.open_map(cx.document) else { return };
        let mut map = Map::clone(open);
        let selected = self.selection;
        match action {
            Action::Tool(tool) => {
                (self.brush.tool, self.pasting, self.drag) = (tool, None, None);
                if tool.paints() {
                    self.selection = CellSet::EMPTY;
                }
            }
            Action::Symmetry(symmetry) if symmetry == self.brush.symmetry => {
                self.brush.symmetry = Symmetry::None
            }
            Action::Symmetry(symmetry) => self.brush.symmetry = symmetry,
            Action::Hollow => self.brush.hollow ^= true,
            Action::Wider => self.brush.size = (self.brush.size + 1).min(Brush::WIDEST),
            Action::Narrower => self.brush.size = (self.brush.size - 1).max(1),
            Action::ZoomIn => self.view.zoom_by(1, None),
            Action::ZoomOut => self.view.zoom_by(-1, None),
            Action::Fit => self.view.fit(),
            Action::SelectAll => (self.selection, self.brush.tool) = (CellSet::ALL, Tool::Select),
            Action::Deselect => {
                (self.selection, self.pasting, self.drag, self.highlighted) = Default::default()
            }
            Action::Copy | Action::Cut => {
                let cells = if selected.is_empty() { CellSet::ALL } else { selected };
                let Some((patch, _)) = Patch::copied(&map, &cells) else { return };
                let drawing = text::write_fragment(patch.rows());
                ctx.copy_text(drawing.clone());
                self.clipboard = Some((drawing, patch));
                cx.toast(plural!(
                    "Copied {0} cell as text",
                    "Copied {0} cells as text",
                    cells.len()
                ));
                if action == Action::Cut {
                    Patch::clear(&mut map, &selected);
                    self.replace_map(phrase!("Cut"), map, cx);
                }
            }
            Action::Paste => ctx.send_viewport_cmd(egui::ViewportCommand::RequestPaste),
            Action::Duplicate => {
                self.pasting = Patch::copied(&map, &selected).map(|(patch, _)| patch)
            }
            Action::Delete => {
                Patch::clear(&mut map, &selected);
                self.replace_map(phrase!("Clear cells"), map, cx);
            }
            Action::Turn(turn) if self.is_pasting() => {
                self.pasting = self.pasting.take().map(|it| it.turned(turn))
            }
            Action::Turn(turn) => {
                self.selection = Patch::turn(&mut map, &selected, turn);
                self.replace_map(action.row().label, map, cx);
            }
            Action::Nudge(direction) => {
                let (x, y) = direction.compass().unwrap_or_default();
                self.selection = Patch::shift(&mut map, &selected, Point::new(x, y));
                self.replace_map(phrase!("Move cells"), map, cx);
            }
            Action::Generate => {
                let map = self.generator.generate(open, &self.solver, cx);
                self.replace_map(phrase!("Generate"), map, cx);
            }
            Action::Trial => {
                let course = self.solver.course(open, cx);
                (self.trials, self.tab) = (Trials::begin(Arc::clone(open), course, cx), Tab::Bot);
            }
            _ => {}
        }
    }

    /// Begins pasting a drawing from the system's clipboard.
    pub fn paste_text(&mut self, drawing: &str, cx: &mut PanelContext) {
        let own = self.clipboard.as_ref().filter(|(text, _)| text.trim() == drawing.trim());
        let patch = match own {
            Some((_, patch)) => Ok(Some(patch.clone())),
            None => text::read_fragment(drawing).map(|rows| Patch::of_rows(&rows)),
        };
        match patch {
            Ok(patch) => self.pasting = patch,
            Err(error) => cx.toast(tr!("The clipboard holds no map: {0}", error)),
        }
    }
}
