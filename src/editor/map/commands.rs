//! The actions that work on the open map.

use egui::Context;

use crate::document::{Brush, Patch, Point, Tool};
use crate::editor::Editor;
use crate::editor::actions::Action;
use crate::format::text;
use crate::model::{CellSet, Map};

impl Editor {
    pub fn perform_on_map(&mut self, action: Action, ctx: &Context) {
        let Some((_, map)) = self.map.of(self.project.history.document()) else { return };
        let (mut map, desk) = (Map::clone(map), &mut self.map);
        let selected = desk.selection;
        match action {
            Action::Tool(tool) => {
                (desk.brush.tool, desk.pasting, desk.drag) = (tool, None, None);
                if tool.paints() {
                    desk.selection = CellSet::EMPTY;
                }
            }
            Action::Hollow => desk.brush.hollow ^= true,
            Action::Wider => desk.brush.size = (desk.brush.size + 1).min(Brush::WIDEST),
            Action::Narrower => desk.brush.size = (desk.brush.size - 1).max(1),
            Action::ZoomIn => desk.board.zoom_by(1, None),
            Action::ZoomOut => desk.board.zoom_by(-1, None),
            Action::Fit => desk.board.fit(),
            Action::SelectAll => (desk.selection, desk.brush.tool) = (CellSet::ALL, Tool::Select),
            Action::Deselect => {
                (desk.selection, desk.pasting, desk.drag, desk.pointed_out) = Default::default()
            }
            Action::Copy | Action::Cut => {
                let cells = if selected.is_empty() { CellSet::ALL } else { selected };
                let Some((patch, _)) = Patch::copied(&map, &cells) else { return };
                let drawing = text::write_fragment(patch.rows());
                ctx.copy_text(drawing.clone());
                desk.clipboard = Some((drawing, patch));
                self.toast.say(format!("Copied {} cells as text", cells.len()));
                if action == Action::Cut {
                    Patch::clear(&mut map, &selected);
                    self.replace_map("Cut", map);
                }
            }
            Action::Paste => desk.pasting = desk.clipboard.clone().map(|(_, patch)| patch),
            Action::Duplicate => {
                desk.pasting = Patch::copied(&map, &selected).map(|(patch, _)| patch)
            }
            Action::Delete => {
                Patch::clear(&mut map, &selected);
                self.replace_map("Clear cells", map);
            }
            Action::Turn(turn) if desk.is_pasting() => {
                desk.pasting = desk.pasting.take().map(|it| it.turned(turn))
            }
            Action::Turn(turn) => {
                desk.selection = Patch::turn(&mut map, &selected, turn);
                self.replace_map(action.row().label, map);
            }
            Action::Nudge(way) => {
                let (x, y) = way.compass().unwrap_or_default();
                desk.selection = Patch::shift(&mut map, &selected, Point::new(x, y));
                self.replace_map("Move cells", map);
            }
            Action::Generate => self.generate(),
            Action::Trial => self.begin_trials(),
            _ => {}
        }
    }

    /// Takes a drawing from the system's clipboard in hand.
    pub fn paste_text(&mut self, drawing: &str) {
        let own = self.map.clipboard.as_ref().filter(|(text, _)| text.trim() == drawing.trim());
        let patch = match own {
            Some((_, patch)) => Ok(Some(patch.clone())),
            None => text::read_fragment(drawing).map(|rows| Patch::of_rows(&rows)),
        };
        match patch {
            Ok(patch) => self.map.pasting = patch,
            Err(error) => self.toast.say(format!("The clipboard holds no map: {error}")),
        }
    }

    /// Makes the open map `map`, as one step.
    pub fn replace_map(&mut self, label: &'static str, map: Map) {
        if let Some(name) = self.map.of(self.document()).map(|(name, _)| name.to_owned()) {
            self.project.history.change(label, |document| document.set_map(&name, map));
        }
    }
}
