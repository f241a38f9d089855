//! The form for whatever is selected in the graph. Each frame it edits a copy, and hands that to
//! the history if it differs.

mod exits;
mod fields;
mod item;
mod location;

use egui::{DragValue, RichText, ScrollArea, Ui};

use super::Editor;
use super::actions::Action;
use super::graph::Kind;
use super::look;
use crate::document::Node;
use crate::model::{EndingId, EndingKind};

impl Editor {
    pub(super) fn inspector(&mut self, ui: &mut Ui) {
        let (node, item) = (self.graph.only(), self.graph.item);
        ui.push_id((node, item), |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match (node, item) {
                (_, Some(index)) => self.item_form(ui, index),
                (Some(node), _) if !self.document().has(node) => self.missing_form(ui, node),
                (Some(Node::Location(id)), _) => self.location_form(ui, id),
                (Some(Node::Ending(id)), _) => self.ending_form(ui, id),
                (None, None) if self.graph.has_selection() => {
                    ui.heading(format!("{} cards", self.graph.selected_count()));
                    look::note(ui, "Drag one to move them all.");
                    self.named_button(ui, Action::Delete);
                }
                (None, None) => self.adventure_form(ui),
            });
        });
        // A dialog that has just closed still keeps the keyboard from the panels for a frame.
        self.graph.wants_naming &= self.covered;
    }

    /// The form's first row: what it is of, and the language of its texts.
    fn form_heading(&mut self, ui: &mut Ui, words: &str, ink: egui::Color32) {
        ui.horizontal(|ui| {
            ui.label(RichText::new(words).size(16.0).color(ink));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                if self.graph.has_selection() {
                    self.tool_button(ui, Action::Delete);
                }
                self.language_choice(ui);
            });
        });
    }

    fn adventure_form(&mut self, ui: &mut Ui) {
        self.form_heading(ui, "Adventure", look::colour::TEXT);
        let mut title = self.document().outline().title.clone();
        if look::labelled(ui, "Title", |ui| {
            self.prose(ui, &mut title, "What the title screen calls it", 1)
        }) {
            self.edit_field("Retitle the adventure", |document| {
                document.outline_mut().title = title
            });
        }
        let start = self.document().start();
        if let Some(start) = look::labelled(ui, "Start", |ui| self.location_choice(ui, start, None))
        {
            self.project
                .history
                .change("Move the start", |document| document.outline_mut().start = start);
        }
        let (document, outline) = (self.document(), self.document().outline());
        let counts = [
            ("Locations", document.locations().len()),
            ("Endings", outline.endings.len()),
            ("Items", outline.items.len()),
        ];
        for (name, count) in counts {
            look::labelled(ui, name, |ui| ui.label(count.to_string()));
        }
        self.named_button(ui, Action::PlayFromStart);
        look::heading(ui, "How it works");
        look::note(
            ui,
            "Each card is a location. Point at one and drag from a port to another card to link them, or to empty space for a new location, death or ending.",
        );
        look::note(
            ui,
            "A location is a scene of text until it has a map. Double-click it to make it a dungeon.",
        );
    }

    fn missing_form(&mut self, ui: &mut Ui, node: Node) {
        ui.heading(self.graph.name(self.document(), node));
        look::note(
            ui,
            "An exit leads here, but nothing has this id. Create it, or delete the exits to it.",
        );
        ui.horizontal(|ui| {
            if look::primary(ui, None, "Create it").clicked() {
                self.declare(node);
            }
            self.named_button(ui, Action::Delete);
        });
    }

    fn ending_form(&mut self, ui: &mut Ui, id: EndingId) {
        let Some(before) = self.document().outline().ending(id).cloned() else { return };
        let (mut ending, kind) = (before.clone(), Kind::of(self.document(), Node::Ending(id)));
        self.form_heading(ui, if kind == Kind::End { "Ending" } else { "Death" }, kind.ink());
        look::labelled(ui, "Title", |ui| self.name_field(ui, &mut ending.title));
        self.prose(ui, &mut ending.text, "What happened", 5);
        look::labelled(ui, "The party", |ui| {
            ui.selectable_value(&mut ending.kind, EndingKind::Death, "dies");
            ui.selectable_value(&mut ending.kind, EndingKind::End, "wins");
        });
        self.picture_choice(ui, &mut ending.picture);
        if ending != before {
            self.edit_field("Edit an ending", |document| {
                document.change_ending(id, |it| *it = ending)
            });
        }
        self.id_field(ui, Node::Ending(id), id.0);
    }

    /// Changing an id changes every exit that names it.
    fn id_field(&mut self, ui: &mut Ui, node: Node, present: u32) {
        let mut number = present;
        let sign = if node.location().is_some() { "" } else { "-" };
        let field = DragValue::new(&mut number).speed(0.0).prefix(sign).update_while_editing(false);
        look::labelled(ui, "Id", |ui| {
            ui.add(field).on_hover_text("Saved games hold ids, so change one only before release.")
        });
        if number != present {
            match self
                .project
                .history
                .change("Renumber", |document| document.renumber(node, number))
            {
                Some(node) => self.graph.select(Some(node)),
                None => self.toast.say(format!("{sign}{number} isn't free.")),
            }
        }
    }
}
