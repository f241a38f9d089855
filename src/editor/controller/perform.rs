//! What each action does, and when it can be done.

use egui::Context;

use super::Editor;
use crate::document::{Node, missing_exits};
use crate::editor::Workspace;
use crate::editor::actions::Action;
use crate::editor::dialogs::Dialog;
use crate::editor::files::{AfterClose, Purpose};
use crate::editor::message::Edit;
use crate::model::{LocationId, Pos};

impl Editor {
    pub(super) fn is_enabled(&self, action: Action) -> bool {
        use Action::*;
        let (document, map, selection) =
            (self.document(), &self.panels.map, &self.panels.graph.selection);
        let on_map = self.workspace == Workspace::Map;
        let is_adventure = document.lone_map().is_none();
        let has_selection = if on_map { map.has_selection() } else { !selection.is_empty() };
        let has_location = !on_map && self.location().is_some();
        match action {
            NewMap | NewAdventure | Open | Save | SaveAs | Share | Leave | Quit | History
            | SelectAll | Deselect | ZoomIn | ZoomOut | Fit | LargerPanels | SmallerPanels
            | Hero(_) | Commands | Help => true,
            Undo => self.project.history.undoable().is_some() || self.is_dragging(),
            Redo => self.project.history.redoable().is_some(),
            Export("dot") | Find => is_adventure,
            Import | Export(_) | Copy | Tool(_) | Symmetry(_) | Hollow | Wider | Narrower
            | Generate | Overlay(_) | PlayFromPointer | Trial => on_map,
            Paste => on_map,
            Cut => on_map && has_selection,
            Turn(_) => on_map && (has_selection || map.is_pasting()),
            Delete | Duplicate if !on_map && selection.page.is_some() => selection.rule().is_some(),
            Delete => has_selection,
            Duplicate | Nudge(_) => has_selection && (on_map || selection.item.is_none()),
            AddExitCells => self.location().is_some_and(|id| {
                let both = document.location(id).zip(document.map_of(id));
                both.is_some_and(|(location, map)| !missing_exits(location, map).is_empty())
            }),
            ShowGraph | ShowRules | AddItem(_) => is_adventure,
            AddLocation | AddEnding(_) | Arrange => !on_map,
            OpenMap | Grow(_) => has_location,
            MakeStart => has_location && self.location() != document.start(),
            Rename => !on_map && selection.only().is_some() && selection.page.is_none(),
            Play => on_map || document.start().is_some(),
            Walkthrough => is_adventure,
            Playthrough => is_adventure && document.start().is_some(),
            WalkBy(by) => !on_map && self.panels.walkthrough.can_step(by),
            PlaySteps => !on_map && self.panels.walkthrough.has_steps(),
            PlayWith => is_adventure && self.location().is_some(),
            PlayFromStart => document.start().is_some(),
        }
    }

    /// Whether an action that is a switch, or one of a choice, is on.
    pub(super) fn is_on(&self, action: Action) -> bool {
        match action {
            Action::Tool(tool) => self.panels.map.brush.tool == tool,
            Action::Symmetry(symmetry) => self.panels.map.brush.symmetry == symmetry,
            Action::Hollow => self.panels.map.brush.hollow,
            Action::Overlay(overlay) => self.preferences.overlays.contains(&overlay),
            Action::Hero(class) => self.preferences.hero == class,
            Action::Walkthrough => {
                self.panels.walkthrough.is_open && self.workspace == Workspace::Graph
            }
            Action::PlaySteps => self.panels.walkthrough.is_playing(),
            Action::PlayWith => {
                self.location().is_some_and(|id| self.panels.playtests.has_changes(id))
            }
            _ => false,
        }
    }

    pub(super) fn perform(&mut self, action: Action, ctx: &Context) {
        use Action::*;
        if !self.is_enabled(action) {
            return;
        }
        match action {
            NewMap => self.close(AfterClose::NewMap),
            NewAdventure => self.close(AfterClose::NewAdventure),
            Leave => self.close(AfterClose::Leave),
            Quit => self.close(AfterClose::Quit),
            Open => self.browse(Purpose::Open),
            Save => self.save(None),
            SaveAs => self.browse(Purpose::SaveAs(None)),
            Import => self.browse(Purpose::Import),
            Share => self.panels.dialog = Some(Dialog::Share),
            Export(extension) => self.browse(Purpose::Export(extension)),
            Undo | Redo if self.is_dragging() => {
                self.panels.map.cancel_drag();
                self.panels.graph.cancel_drag();
            }
            Undo | Redo => self.undo_or_redo(action == Undo),
            History => self.panels.dialog = Some(Dialog::History),
            Commands => self.panels.dialog = Some(Dialog::commands()),
            Help => self.panels.dialog = Some(Dialog::Help),
            LargerPanels => self.change_preferences(|it| it.rescale(1)),
            SmallerPanels => self.change_preferences(|it| it.rescale(-1)),
            Hero(class) => self.change_preferences(|it| it.hero = class),
            Overlay(overlay) => self.change_preferences(|it| overlay.toggle_in(&mut it.overlays)),

            ShowGraph => self.workspace = Workspace::Graph,
            ShowRules => {
                self.workspace = Workspace::Graph;
                self.panels.graph.selection.select_rules();
            }
            AddItem(_) if self.workspace == Workspace::Map => {
                self.location().into_iter().for_each(|id| self.go_to(Node::Location(id), false));
                self.run(ctx, |panels, cx| panels.graph.perform(action, cx));
            }
            Find => {
                self.workspace = Workspace::Graph;
                self.panels.walkthrough.is_open = false;
                self.panels.graph.begin_search();
            }
            AddExitCells => {
                if let Some(id) = self.location() {
                    self.apply(Edit::new(phrase!("Add exit cells"), move |it| {
                        it.add_exit_cells(id)
                    }));
                }
            }
            Walkthrough | WalkBy(_) | PlaySteps | Playthrough => {
                self.panels.walkthrough.is_open = action != Walkthrough || !self.is_on(action);
                self.workspace = Workspace::Graph;
                self.run(ctx, |panels, cx| panels.walkthrough.perform(action, cx));
            }
            PlayWith => self.panels.dialog = Some(Dialog::PlayWith),
            Play => self.playtest(self.location(), None, ctx),
            PlayFromStart => self.playtest(None, None, ctx),
            PlayFromPointer => match self.panels.map.pointed_floor(self.document()) {
                Some(cell) => self.playtest(self.location(), Some(cell), ctx),
                None => self.toast.say(tr!("Point at an open cell, then press Shift+F5.")),
            },
            _ => self.run(ctx, |panels, cx| match cx.workspace {
                Workspace::Map => panels.map.perform(action, ctx, cx),
                Workspace::Graph => panels.graph.perform(action, cx),
            }),
        }
        self.refresh_panels();
    }

    fn is_dragging(&self) -> bool {
        match self.workspace {
            Workspace::Map => self.panels.map.is_dragging(),
            Workspace::Graph => self.panels.graph.is_dragging(),
        }
    }

    /// Undoes or redoes a step, says which, and turns to the map that it changed.
    fn undo_or_redo(&mut self, back: bool) {
        let before = self.document().clone();
        let history = &mut self.project.history;
        if let Some(label) = if back { history.undo() } else { history.redo() } {
            self.toast.say(if back {
                tr!("Undone: {0}", label)
            } else {
                tr!("Redone: {0}", label)
            });
        }
        let (after, map) = (self.document(), &self.panels.map);
        let differs = |id: &LocationId| before.map_of(*id) != after.map_of(*id);
        if self.workspace == Workspace::Map
            && before.has_same_graph(after)
            && map.open_map(&before) == map.open_map(after)
        {
            let changed = after.locations().map(|location| location.id).find(differs);
            changed.into_iter().for_each(|id| self.go_to(Node::Location(id), true));
        }
    }

    fn playtest(&mut self, from: Option<LocationId>, cell: Option<Pos>, ctx: &Context) {
        self.panels.map.cancel_drag();
        let cell = cell.or_else(|| self.panels.map.chosen_landing(self.document(), from?));
        self.run(ctx, |panels, cx| panels.playtests.begin(from, cell, ctx, cx));
    }
}
