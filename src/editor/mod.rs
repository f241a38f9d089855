//! The editor's face, wholly in egui. It keeps views and dialogs; the document lives in a
//! `History`, and every command goes through the table in `actions`.

mod actions;
mod bars;
mod dialogs;
mod files;
mod graph;
mod inspector;
mod keyboard;
mod lens;
mod look;
mod map;
mod perform;
mod pointer;
mod problems;
mod proof;
#[cfg(test)]
mod tests;
mod worker;

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Context, Id, Order};

use crate::document::{Document, Gesture, Node};
use crate::dungeon::Class;
use crate::format::{Folders, Source};
use crate::model::{Bundle, LocationId, Map, Pos};
use crate::session::Recording;
use actions::Action;
use dialogs::Dialog;
use files::{Preferences, Project, Recovery};
use look::{Accents, Sheets, Toast};

/// What the editor starts with.
pub enum Opening {
    /// The built-in adventure, under an offer of other things to open or begin.
    Blank,
    /// A map or an adventure. One that doesn't exist yet is made on saving.
    Path(PathBuf),
    /// What is being played, at the place where the party is.
    Playing { source: Source, location: LocationId },
    /// A map that has no file.
    Map(Box<Map>),
    /// An adventure that has no files, on the graph at full size.
    Bundle(Box<Bundle>),
}

/// What only the rest of the program can do.
pub enum Request {
    Playtest {
        bundle: Arc<Bundle>,
        source: Option<Source>,
        from: Option<LocationId>,
        cell: Option<Pos>,
        class: Class,
    },
    Watch(Recording),
    Leave,
    Quit,
}

/// What fills the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Workspace {
    Graph,
    Map,
}

pub struct Editor {
    project: Project,
    workspace: Workspace,
    map: map::Desk,
    graph: graph::Desk,
    problems: problems::Problems,
    dialog: Option<Dialog>,
    folders: Option<Folders>,
    preferences: Preferences,
    recovery: Recovery,
    sheets: Sheets,
    accents: Accents,
    toast: Toast,
    /// Chosen during this frame, and performed at its end.
    chosen: Vec<Action>,
    requests: Vec<Request>,
    /// Keys that came after something whose effect they must see.
    waiting_keys: Vec<egui::Event>,
    /// The field that is being typed in or dragged, whose changes undo as one.
    field: Option<Id>,
    /// Whether a menu or a dialog lies over the workspace.
    covered: bool,
}

impl Editor {
    pub fn open(opening: Opening, folders: Option<Folders>) -> Self {
        let mut editor = Self {
            project: Project::unsaved(Document::of_map(Map::empty_room())),
            workspace: Workspace::Map,
            map: map::Desk::default(),
            graph: graph::Desk::default(),
            problems: problems::Problems::default(),
            dialog: None,
            preferences: Preferences::load(folders.as_ref()),
            recovery: Recovery::new(folders.as_ref()),
            folders,
            sheets: Sheets::default(),
            accents: Accents::default(),
            toast: Toast::default(),
            chosen: Vec::new(),
            requests: Vec::new(),
            waiting_keys: Vec::new(),
            field: None,
            covered: false,
        };
        match opening {
            Opening::Blank => {
                editor.open_source(Source::BuiltIn);
                if editor.recovery.on_offer().is_none() {
                    editor.dialog.get_or_insert(Dialog::Welcome);
                }
            }
            Opening::Path(path) => editor.open_source(Source::Path(path)),
            Opening::Map(map) => editor.take_up(Project::unsaved(Document::of_map(*map))),
            Opening::Bundle(bundle) => {
                editor.take_up(Project::unsaved(Document::of_bundle(*bundle)));
                editor.graph.look_at_the_middle();
            }
            Opening::Playing { source, location } => {
                editor.open_source(source);
                editor.go_to(Node::Location(location), true);
            }
        }
        editor
    }

    /// Draws one frame, and acts on its input.
    pub fn show(&mut self, ctx: &Context) -> Vec<Request> {
        look::dress(ctx, self.preferences.scale);
        let menu_is_open = ctx.memory(|memory| {
            memory.areas().visible_layer_ids().iter().any(|it| it.order == Order::Foreground)
        });
        self.covered = menu_is_open || self.dialog.is_some();
        let field = ctx.dragged_id().or(ctx.memory(egui::Memory::focused));
        if std::mem::replace(&mut self.field, field) != field {
            self.project.history.end_gesture();
        }
        self.accents.begin_frame(ctx);
        self.read_keys(ctx);
        self.settle();

        let before = self.project.history.revision();
        self.top_bar(ctx);
        self.recovery_bar(ctx);
        self.status_bar(ctx);
        match self.workspace {
            Workspace::Graph => self.graph_workspace(ctx),
            Workspace::Map => self.map_workspace(ctx),
        }
        self.show_dialog(ctx);
        self.toast.show(ctx);

        if !self.chosen.is_empty() || self.project.history.revision() != before {
            ctx.request_repaint();
        }
        for action in std::mem::take(&mut self.chosen) {
            self.perform(action, ctx);
        }
        self.settle();
        self.check_for_problems(ctx);
        self.mind_the_files(ctx);
        std::mem::take(&mut self.requests)
    }

    /// The window is closing. [`Request::Quit`] follows, once nothing would be lost.
    pub fn ask_to_quit(&mut self) {
        self.chosen.push(Action::Quit);
    }

    fn document(&self) -> &Document {
        self.project.history.document()
    }

    /// Makes a change from a panel, which joins the others made in the same field.
    fn edit_field(&mut self, label: &'static str, edit: impl FnOnce(&mut Document)) {
        match self.field {
            Some(field) => self.project.history.continue_with(Gesture::of(field), label, edit),
            None => self.project.history.change(label, edit),
        }
    }

    /// Puts a project on the desk in place of the present one.
    fn take_up(&mut self, project: Project) {
        self.sheets = Sheets::of(project.source.clone());
        self.project = project;
        self.map = map::Desk::default();
        self.graph = graph::Desk::default();
        self.problems = problems::Problems::default();
        self.workspace = Workspace::Graph;
        self.settle();
    }

    /// Keeps the views on things that exist, which an undo can take away.
    fn settle(&mut self) {
        let document = self.project.history.document();
        if document.lone_map().is_some() {
            self.workspace = Workspace::Map;
        } else if self.map.of(document).is_none() {
            self.workspace = Workspace::Graph;
        }
        if self.workspace == Workspace::Graph {
            self.graph.catch_up(&self.project.history);
        }
    }

    /// Selects a card and brings it into view, or with `into_map` opens its map if it has one.
    fn go_to(&mut self, node: Node, into_map: bool) {
        if self.document().lone_map().is_some() {
            return;
        }
        self.graph.catch_up(&self.project.history);
        self.graph.reveal(node);
        self.workspace = Workspace::Graph;
        if let Some(id) =
            node.location().filter(|&id| into_map && self.document().map_of(id).is_some())
        {
            self.map.turn_to(id);
            self.workspace = Workspace::Map;
        }
    }
}
