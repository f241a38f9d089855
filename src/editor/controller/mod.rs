//! The `Editor`, which owns the project and every panel's state. Each frame it shows the panels,
//! and carries out what they send. Nothing outside this module can reach its fields.

mod files;
mod perform;
#[cfg(test)]
mod tests;

use egui::{Context, Id, Order};

use super::actions::{self, Action};
use super::dialogs::{self, Dialog};
use super::files::{Preferences, Project, Recovery, recovery_bar};
use super::graph::GraphWorkspace;
use super::keyboard::{Focus, Keyboard, Shortcut};
use super::map::MapWorkspace;
use super::message::{Edit, Message};
use super::panel::PanelContext;
use super::playtest::Playtests;
use super::problems::{self, Problems};
use super::rules::Page;
use super::walkthrough::Walkthrough;
use super::widgets::{self, Accents, Textures, Toast};
use super::{Opening, Request, Workspace, bars};
use crate::document::{Document, Gesture, Node};
use crate::format::{Folders, Source};
use crate::model::speech::Speech;
use crate::model::{Code, LocationId, Map, Problem, Text};

pub struct Editor {
    project: Project,
    panels: Panels,
    workspace: Workspace,
    problems: Problems,
    folders: Option<Folders>,
    preferences: Preferences,
    recovery: Recovery,
    textures: Textures,
    /// The code of the language in which texts are shown and edited.
    language: String,
    /// The language of the editor's own words, as of the last frame.
    speech: Speech,
    toast: Toast,
    /// Chosen during this frame, and performed at its end.
    chosen: Vec<Action>,
    requests: Vec<Request>,
    /// The field that is being typed in or dragged, whose changes undo as one.
    field: Option<Id>,
    covered: bool,
    /// Whether the keyboard can type accents by itself.
    pub has_accent_keys: bool,
}

/// The state that belongs to the panels.
#[derive(Default)]
struct Panels {
    map: MapWorkspace,
    graph: GraphWorkspace,
    walkthrough: Walkthrough,
    playtests: Playtests,
    dialog: Option<Dialog>,
    accents: Accents,
    keyboard: Keyboard,
}

impl Editor {
    pub fn open(opening: Opening, folders: Option<Folders>) -> Self {
        let mut editor = Self {
            project: Project::unsaved(Document::of_map(Map::empty_room())),
            panels: Panels::default(),
            workspace: Workspace::Map,
            problems: Problems::default(),
            preferences: Preferences::default(),
            recovery: Recovery::new(folders.as_ref()),
            folders,
            textures: Textures::default(),
            language: String::new(),
            speech: Speech::current(),
            toast: Toast::default(),
            chosen: Vec::new(),
            requests: Vec::new(),
            field: None,
            covered: false,
            has_accent_keys: false,
        };
        editor.choose_writing_language();
        match Preferences::load(editor.folders.as_ref()) {
            Ok(preferences) => editor.preferences = preferences,
            Err(error) => editor.toast.say(tr!("Preferences weren't read: {0}", error)),
        }
        match opening {
            Opening::Blank => {
                editor.open_source(Source::BuiltIn);
                if editor.recovery.on_offer().is_none() {
                    editor.panels.dialog.get_or_insert(Dialog::Welcome);
                }
            }
            Opening::Source(source) => editor.open_source(source),
            Opening::Map(map) => editor.set_project(Project::unsaved(Document::of_map(*map))),
            Opening::Bundle(bundle) => {
                editor.set_project(Project::unsaved(Document::of_bundle(*bundle)));
                editor.panels.graph.centre_view();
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
        self.begin_frame(ctx);
        self.read_keys(ctx);
        self.show_bars(ctx);
        // The canvas comes in a later run than the side panels, so that it sees their edits.
        match self.workspace {
            Workspace::Map => {
                self.run(ctx, |panels, cx| panels.map.side_panels(ctx, cx));
                self.run(ctx, |panels, cx| panels.map.canvas(ctx, cx));
            }
            Workspace::Graph => {
                self.run(ctx, |panels, cx| {
                    if panels.walkthrough.is_open {
                        panels.walkthrough.show(ctx, cx);
                    } else {
                        panels.graph.list_panel(ctx, cx);
                    }
                });
                self.panels.graph.lit_exit = self.panels.walkthrough.exit();
                self.run(ctx, |panels, cx| panels.graph.inspector_panel(ctx, cx));
                let painter = self.run(ctx, |panels, cx| panels.graph.canvas(ctx, cx));
                self.run(ctx, |panels, cx| panels.graph.paint(&painter, cx));
            }
        }
        self.run(ctx, |panels, cx| {
            dialogs::show(&mut panels.dialog, ctx, &mut panels.accents, &mut panels.playtests, cx)
        });
        self.toast.show(ctx);

        for action in std::mem::take(&mut self.chosen) {
            self.perform(action, ctx);
            ctx.request_repaint();
        }
        self.run(ctx, |panels, cx| panels.playtests.update(ctx, cx));
        self.problems.update(ctx, &self.project, &self.language);
        self.watch_files(ctx);
        widgets::settle_tips(ctx);
        std::mem::take(&mut self.requests)
    }

    /// The window is closing. [`Request::Quit`] follows, once nothing would be lost.
    pub fn ask_to_quit(&mut self) {
        self.chosen.push(Action::Quit);
    }

    fn begin_frame(&mut self, ctx: &Context) {
        widgets::apply_theme(ctx, self.preferences.scale);
        if std::mem::replace(&mut self.speech, Speech::current()) != self.speech {
            self.choose_writing_language();
        }
        let menu_is_open = ctx.memory(|memory| {
            memory.areas().visible_layer_ids().iter().any(|it| it.order == Order::Foreground)
        });
        self.covered = menu_is_open || self.panels.dialog.is_some();
        let field = ctx.dragged_id().or(ctx.memory(egui::Memory::focused));
        if std::mem::replace(&mut self.field, field) != field {
            self.project.history.end_gesture();
        }
        self.panels
            .accents
            .begin_frame(ctx, !self.has_accent_keys && self.language != Speech::ENGLISH.code);
    }

    fn read_keys(&mut self, ctx: &Context) {
        let shortcut = self.run(ctx, |panels, cx| {
            let focus = Focus {
                dialog: panels.dialog.as_ref(),
                was_typing: panels.accents.was_typing(),
                wants_naming: panels.graph.selection.wants_naming,
                is_unnamed: panels.graph.is_unnamed(&cx.project.history),
            };
            panels.keyboard.read(ctx, &focus, cx)
        });
        match shortcut {
            Some(Shortcut::Action(action)) => {
                self.panels.dialog = None;
                self.perform(action, ctx);
            }
            Some(Shortcut::Paste(text)) => {
                self.run(ctx, |panels, cx| panels.map.paste_text(&text, cx))
            }
            None => {}
        }
    }

    fn show_bars(&mut self, ctx: &Context) {
        let recoverable = self.recovery.on_offer().cloned();
        self.run(ctx, |panels, cx| {
            bars::top_bar(ctx, panels.map.location, cx);
            if let Some(orphan) = recoverable {
                recovery_bar(ctx, &orphan, cx);
            }
            let status = match cx.workspace {
                Workspace::Map => panels.map.status(cx.document),
                Workspace::Graph => panels.graph.status(),
            };
            let accents = panels.dialog.is_none().then_some(&mut panels.accents);
            bars::status_bar(ctx, status, accents, cx);
        });
    }

    /// Lends `panel` its state and a context, and then carries out what it sent.
    fn run<T>(
        &mut self,
        ctx: &Context,
        panel: impl FnOnce(&mut Panels, &mut PanelContext) -> T,
    ) -> T {
        let actions = || actions::rows().map(|row| row.action);
        let mut cx = PanelContext {
            document: self.project.history.document(),
            project: &self.project,
            problems: &self.problems,
            preferences: &self.preferences,
            folders: self.folders.as_ref(),
            language: &self.language,
            workspace: self.workspace,
            location: self.location(),
            covered: self.covered,
            enabled: actions().filter(|&action| self.is_enabled(action)).collect(),
            switched_on: actions().filter(|&action| self.is_on(action)).collect(),
            textures: &mut self.textures,
            messages: Vec::new(),
        };
        let result = panel(&mut self.panels, &mut cx);
        for message in cx.messages {
            self.receive(message, ctx);
            ctx.request_repaint();
        }
        self.refresh_panels();
        result
    }

    fn receive(&mut self, message: Message, ctx: &Context) {
        match message {
            Message::Action(action) => self.chosen.push(action),
            Message::Edit(edit) => {
                if let Some(next) = self.apply(edit) {
                    self.receive(next, ctx);
                }
            }
            Message::GoToStep(step) => self.project.history.go_to(step),
            Message::GoTo { node, into_map } => self.go_to(node, into_map),
            Message::Follow(node) => self.panels.graph.follow(node),
            Message::GoToProblem(problem) => self.go_to_problem(&problem),
            Message::ShowMap => self.workspace = Workspace::Map,
            Message::Paint(id, cell) => {
                // The selection stays, so that the graph comes back to the same form.
                self.panels.map.open(id);
                self.panels.map.choose_cell(cell);
                self.workspace = Workspace::Map;
            }
            Message::SetLanguage(code) => self.language = code,
            Message::Toast(words) => self.toast.say(words),
            Message::Graph(message) => {
                self.run(ctx, |panels, cx| panels.graph.receive(message, cx))
            }
            Message::File(message) => self.receive_file_message(message),
            Message::Request(request) => self.requests.push(request),
        }
    }

    /// Every edit reaches the history here.
    fn apply(&mut self, Edit { label, joins_field, change }: Edit) -> Option<Message> {
        let before = self.document().clone();
        let next = match self.field.filter(|_| joins_field) {
            Some(field) => self.project.history.continue_with(Gesture::of(field), label, change),
            None => self.project.history.change(label, change),
        };
        let news = self.document().aftermath(&before, &self.language);
        if !news.is_empty() {
            self.toast.say(tr!("{0} Ctrl+Z takes it back.", news));
        }
        next
    }

    fn document(&self) -> &Document {
        self.project.history.document()
    }

    /// The location whose map is open, or whose card alone is selected.
    fn location(&self) -> Option<LocationId> {
        let id = match self.workspace {
            Workspace::Map => self.panels.map.location,
            Workspace::Graph => self.panels.graph.selection.only().and_then(Node::location),
        };
        id.filter(|&id| self.document().location(id).is_some())
    }

    /// Replaces the project, and all that was known about the old one.
    fn set_project(&mut self, project: Project) {
        self.textures = Textures::of(project.source.clone());
        self.project = project;
        (self.panels.map, self.panels.graph, self.problems) = Default::default();
        (self.panels.walkthrough, self.panels.playtests) = Default::default();
        self.choose_writing_language();
        self.workspace = Workspace::Graph;
        self.refresh_panels();
    }

    /// The editor's own language, if the places are named in it or have no names yet. Otherwise that
    /// of the first name.
    fn choose_writing_language(&mut self) {
        let names = || self.document().locations().map(|it| &it.name).filter(|it| !it.is_blank());
        let is_used = names().any(|name| !name.own(self.speech.code).is_empty());
        let other = names().find_map(Text::first_language).filter(|_| !is_used);
        self.language = other.unwrap_or(self.speech.code).to_owned();
    }

    /// Keeps the panels on things that exist, which an undo can take away.
    fn refresh_panels(&mut self) {
        let document = self.project.history.document();
        if document.lone_map().is_some() {
            self.workspace = Workspace::Map;
        } else if self.panels.map.open_map(document).is_none() {
            self.workspace = Workspace::Graph;
        }
        if self.workspace == Workspace::Graph {
            self.panels.graph.refresh(&self.project.history);
        }
    }

    fn go_to(&mut self, node: Node, into_map: bool) {
        if self.document().lone_map().is_some() {
            return;
        }
        self.panels.graph.refresh(&self.project.history);
        self.panels.graph.reveal(node);
        self.workspace = Workspace::Graph;
        if let Some(id) =
            node.location().filter(|&id| into_map && self.document().map_of(id).is_some())
        {
            self.panels.map.open(id);
            self.workspace = Workspace::Map;
        }
    }

    fn go_to_problem(&mut self, problem: &Problem) {
        if let Some(node) = problems::subject(problem) {
            self.go_to(node, problem.cell.is_some() || problem.code == Code::ExitWithoutCell);
        }
        self.panels.graph.selection.open_exit = problems::faulty_exit(problem, self.document());
        if let Some(id) = problem.rule.filter(|id| id.0 < self.document().rules().len()) {
            (self.workspace, self.panels.graph.selection.page) =
                (Workspace::Graph, Some(Page::Rule(id)));
        }
        if let Some(cell) = problem.cell {
            self.panels.map.highlight(cell);
        }
    }
}
