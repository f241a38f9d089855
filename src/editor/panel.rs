//! All that a panel has besides its own state.
//!
//! A panel is a function `show(&mut state, ui, cx)`. It reads the document through `cx`, and sends
//! what it wants done. The editor carries that out once the panel has returned.

use egui::{Button, Response, Ui};

use super::Workspace;
use super::actions::Action;
use super::files::{Preferences, Project};
use super::message::{Edit, Message};
use super::problems::Problems;
use super::widgets::{self, Glyph, Textures};
use crate::document::{Document, Node};
use crate::format::Folders;
use crate::model::speech::Phrase;
use crate::model::wording::Wording;
use crate::model::{Item, ItemId, ItemKind, LocationId};

pub struct PanelContext<'a> {
    pub document: &'a Document,
    /// The document's history and files.
    pub project: &'a Project,
    pub problems: &'a Problems,
    pub preferences: &'a Preferences,
    pub folders: Option<&'a Folders>,
    /// The code of the language in which texts are shown and edited.
    pub language: &'a str,
    pub workspace: Workspace,
    /// The location whose map is open, or whose card alone is selected.
    pub location: Option<LocationId>,
    /// Whether a menu or a dialog lies over the workspace.
    pub covered: bool,
    /// The actions that can be performed now.
    pub enabled: Vec<Action>,
    /// The actions that are switches, or one of a choice, and are on.
    pub switched_on: Vec<Action>,
    /// Mutable because each is made when it is first drawn.
    pub textures: &'a mut Textures,
    pub messages: Vec<Message>,
}

impl<'a> PanelContext<'a> {
    pub fn send(&mut self, message: impl Into<Message>) {
        self.messages.push(message.into());
    }

    /// Asks for a change to the document, as one step of its history.
    pub fn edit(&mut self, label: Phrase, change: impl FnOnce(&mut Document) + 'static) {
        self.send(Message::Edit(Edit::new(label, change)));
    }

    /// As [`Self::edit`], but all the changes made in one visit to a field undo as one.
    pub fn edit_field(&mut self, label: Phrase, change: impl FnOnce(&mut Document) + 'static) {
        self.send(Message::Edit(Edit { joins_field: true, ..Edit::new(label, change) }));
    }

    /// As [`Self::edit`], and then sends whatever `change` returns.
    pub fn edit_then(
        &mut self,
        label: Phrase,
        change: impl FnOnce(&mut Document) -> Option<Message> + 'static,
    ) {
        self.send(Message::Edit(Edit { label, joins_field: false, change: Box::new(change) }));
    }

    /// Both [`Self::edit_field`] and [`Self::edit_then`].
    pub fn edit_field_then(
        &mut self,
        label: Phrase,
        change: impl FnOnce(&mut Document) -> Option<Message> + 'static,
    ) {
        self.send(Message::Edit(Edit { label, joins_field: true, change: Box::new(change) }));
    }

    pub fn toast(&mut self, words: impl Into<String>) {
        self.send(Message::Toast(words.into()));
    }

    pub fn is_enabled(&self, action: Action) -> bool {
        self.enabled.contains(&action)
    }

    pub fn is_on(&self, action: Action) -> bool {
        self.switched_on.contains(&action)
    }

    /// What a card is called, whether or not anything has its id.
    pub fn name(&self, node: Node) -> String {
        let text = match node {
            Node::Location(id) => self.document.location(id).map(|it| &it.name),
            Node::Ending(id) => self.document.outline().ending(id).map(|it| &it.title),
        };
        match (text.map(|text| text.get(self.language).trim()), node) {
            (None, Node::Ending(id)) => tr!("Stock death {0}", id),
            (None, Node::Location(id)) => tr!("Missing location {0}", id),
            (Some(""), Node::Ending(id)) => tr!("Unnamed ending {0}", id),
            (Some(""), Node::Location(id)) => tr!("Unnamed location {0}", id),
            (Some(name), _) => widgets::shortened(name, 120),
        }
    }

    pub fn thing_name(&self, item: &Item) -> String {
        match (item.name.get(self.language).trim(), item.kind) {
            ("", ItemKind::Item) => tr!("Unnamed item").to_owned(),
            ("", ItemKind::Scenery) => tr!("Unnamed scenery").to_owned(),
            ("", ItemKind::Person) => tr!("Unnamed person").to_owned(),
            (name, _) => widgets::shortened(name, 120),
        }
    }

    /// As [`Self::thing_name`], for an id that may name nothing.
    pub fn thing_called(&self, id: &ItemId) -> String {
        self.document
            .outline()
            .item(id)
            .map_or_else(|| self.wording().thing(id), |it| self.thing_name(it))
    }

    /// Where a thing starts, in a word or two.
    pub fn start_of(&self, item: &Item) -> String {
        match item.location.map(Node::Location) {
            None => tr!("carried").to_owned(),
            Some(node) if self.document.has(node) => self.name(node),
            Some(_) => tr!("nowhere").to_owned(),
        }
    }

    pub fn wording(&self) -> Wording<'a> {
        Wording { cast: self.document, language: self.language }
    }

    /// A line of a menu, with the action's name and shortcut.
    pub fn menu_entry(&mut self, ui: &mut Ui, action: Action) {
        let (row, enabled, on) = (action.row(), self.is_enabled(action), self.is_on(action));
        let button = Button::new(widgets::indented(row.label.said())).shortcut_text(row.shortcut());
        let response = ui.add_enabled(enabled, button).on_hover_text(row.help.said());
        if let Some(glyph) = row.glyph.or(on.then_some(Glyph::Tick)) {
            widgets::menu_glyph(ui, &response, glyph, widgets::ink(enabled, on));
        }
        if response.clicked() {
            ui.close_menu();
            self.send(action);
        }
    }

    /// A square button with the action's icon.
    pub fn tool_button(&mut self, ui: &mut Ui, action: Action) {
        let row = action.row();
        let button = widgets::IconButton {
            glyph: row.glyph.unwrap_or(Glyph::Tick),
            name: row.label.said(),
            on: self.is_on(action),
            side: 28.0,
        };
        let response = ui.add_enabled(self.is_enabled(action), button);
        self.choose_on_click(response, action);
    }

    /// A button with the action's icon and name.
    pub fn named_button(&mut self, ui: &mut Ui, action: Action) {
        let row = action.row();
        let enabled = self.is_enabled(action);
        let response =
            ui.add_enabled_ui(enabled, |ui| widgets::button(ui, row.glyph, row.label.said())).inner;
        self.choose_on_click(response, action);
    }

    /// Makes any widget the action's button, with its tooltip.
    pub fn choose_on_click(&mut self, response: Response, action: Action) {
        let row = action.row();
        let tip =
            |ui: &mut Ui| widgets::tip(ui, row.label.said(), &row.shortcut(), row.help.said());
        if response.on_hover_ui(tip).on_disabled_hover_ui(tip).clicked() {
            self.send(action);
        }
    }
}
