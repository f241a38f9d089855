//! What each action does, and when it can be done.

use std::sync::Arc;

use egui::Context;

use super::actions::Action;
use super::dialogs::Dialog;
use super::files::{Errand, Purpose};
use super::{Editor, Request, Workspace};
use crate::document::{Node, Symmetry, missing_exits};
use crate::model::{LocationId, Pos};

impl Editor {
    pub(super) fn is_enabled(&self, action: Action) -> bool {
        use Action::*;
        let document = self.document();
        let on_map = self.workspace == Workspace::Map;
        let is_adventure = document.lone_map().is_none();
        let has_selection =
            if on_map { self.map.has_selection() } else { self.graph.has_selection() };
        let has_location = !on_map && self.location().is_some();
        match action {
            NewMap | NewAdventure | Open | Save | SaveAs | Leave | Quit | History | SelectAll
            | Deselect | ZoomIn | ZoomOut | Fit | LargerPanels | SmallerPanels | Hero(_)
            | Commands | Help => true,
            Undo => self.project.history.undoable().is_some(),
            Redo => self.project.history.redoable().is_some(),
            Export("dot") | Find => is_adventure,
            Import | Export(_) | Copy | Tool(_) | Symmetry(_) | Hollow | Wider | Narrower
            | Generate | Overlay(_) | PlayFromPointer | Trial => on_map,
            Paste => on_map && self.map.can_paste(),
            Cut => on_map && has_selection,
            Turn(_) => on_map && (has_selection || self.map.is_pasting()),
            Delete => has_selection,
            Duplicate | Nudge(_) => has_selection && (on_map || self.graph.item.is_none()),
            AddExitCells => self.location().is_some_and(|id| {
                let both = document.location(id).zip(document.map_of(id));
                both.is_some_and(|(location, map)| !missing_exits(location, map).is_empty())
            }),
            ShowGraph => is_adventure,
            AddLocation | AddEnding(_) | AddItem | Arrange => !on_map,
            OpenMap | Grow(_) => has_location,
            MakeStart => has_location && self.location() != document.start(),
            Rename => !on_map && self.graph.only().is_some(),
            Play => on_map || document.start().is_some(),
            PlayFromStart => document.start().is_some(),
        }
    }

    /// Whether an action that is a switch, or one of a choice, is on.
    pub(super) fn is_on(&self, action: Action) -> bool {
        match action {
            Action::Tool(tool) => self.map.brush.tool == tool,
            Action::Symmetry(symmetry) => self.map.brush.symmetry == symmetry,
            Action::Hollow => self.map.brush.hollow,
            Action::Overlay(overlay) => self.preferences.overlays.contains(&overlay),
            Action::Hero(class) => self.preferences.hero == class,
            _ => false,
        }
    }

    pub(super) fn perform(&mut self, action: Action, ctx: &Context) {
        use Action::*;
        if !self.is_enabled(action) {
            return;
        }
        match action {
            NewMap => self.run_errand(Errand::NewMap),
            NewAdventure => self.run_errand(Errand::NewAdventure),
            Leave => self.run_errand(Errand::Leave),
            Quit => self.run_errand(Errand::Quit),
            Open => self.browse(Purpose::Open),
            Save => self.save(None),
            SaveAs => self.browse(Purpose::SaveAs(None)),
            Import => self.browse(Purpose::Import),
            Export(extension) => self.browse(Purpose::Export(extension)),
            Undo | Redo => self.travel(action == Undo),
            History => self.dialog = Some(Dialog::History),
            Commands => self.dialog = Some(Dialog::commands()),
            Help => self.dialog = Some(Dialog::Help),
            LargerPanels => self.prefer(|it| it.rescale(1)),
            SmallerPanels => self.prefer(|it| it.rescale(-1)),
            Hero(class) => self.prefer(|it| it.hero = class),
            Overlay(overlay) => self.prefer(|it| overlay.toggle_in(&mut it.overlays)),
            Symmetry(symmetry) => {
                self.map.brush.symmetry =
                    if self.is_on(action) { self::Symmetry::None } else { symmetry };
            }
            ShowGraph => self.workspace = Workspace::Graph,
            Find => {
                self.workspace = Workspace::Graph;
                self.graph.begin_search();
            }
            AddExitCells => {
                if let Some(id) = self.location() {
                    self.project.history.change("Add exit cells", |it| it.add_exit_cells(id));
                }
            }
            Play => self.playtest(self.location(), None),
            PlayFromStart => self.playtest(None, None),
            PlayFromPointer => match self.map.pointed_floor(self.document()) {
                Some(cell) => self.playtest(self.location(), Some(cell)),
                None => self.toast.say("Point at an open cell, then press Shift+F5."),
            },
            _ => match self.workspace {
                Workspace::Map => self.perform_on_map(action, ctx),
                Workspace::Graph => self.perform_on_graph(action),
            },
        }
        self.settle();
    }

    /// The location whose map is open, or whose card alone is selected.
    pub(super) fn location(&self) -> Option<LocationId> {
        let id = match self.workspace {
            Workspace::Map => self.map.location,
            Workspace::Graph => self.graph.only().and_then(Node::location),
        };
        id.filter(|&id| self.document().location(id).is_some())
    }

    /// Undoes or redoes a step, says which, and turns to the map that it changed.
    fn travel(&mut self, back: bool) {
        self.map.let_go();
        let before = self.document().clone();
        let history = &mut self.project.history;
        if let Some(label) = if back { history.undo() } else { history.redo() } {
            self.toast.say(format!("{}: {label}", if back { "Undone" } else { "Redone" }));
        }
        let (after, open) = (self.document(), self.open_map());
        let differs = |id: &LocationId| before.map_of(*id) != after.map_of(*id);
        if self.workspace == Workspace::Map
            && before.has_same_graph(after)
            && self.map.of(&before).map(|(_, map)| map) == open.as_ref()
        {
            let changed = after.locations().map(|location| location.id).find(differs);
            changed.into_iter().for_each(|id| self.go_to(Node::Location(id), true));
        }
    }

    fn playtest(&mut self, from: Option<LocationId>, cell: Option<Pos>) {
        self.map.let_go();
        self.requests.push(Request::Playtest {
            bundle: Arc::new(self.document().bundle()),
            source: self.project.source.clone(),
            from,
            cell,
            class: self.preferences.hero,
        });
    }
}
