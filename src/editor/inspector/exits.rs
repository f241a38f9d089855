//! A location's exits: a row each, which unfolds to show its words and its gate.

use egui::{ComboBox, Frame, PopupCloseBehavior, Ui};

use super::fields::combo;
use crate::document::{Node, Ways};
use crate::editor::Editor;
use crate::editor::graph::Kind;
use crate::editor::look::{self, Glyph, colour};
use crate::model::{Destination, Direction, EndingKind, Exit, Location, LocationId};

impl Editor {
    pub(super) fn exit_rows(&mut self, ui: &mut Ui, location: &mut Location) {
        look::heading(ui, "Exits");
        let id = location.id;
        let free: Vec<_> =
            Direction::ALL.into_iter().filter(|&way| location.exit(way).is_none()).collect();
        let mut removed = None;
        for (index, exit) in location.exits.iter_mut().enumerate().take(4 * Direction::ALL.len()) {
            let is_open = self.graph.open_exit == Some((id, exit.direction));
            let to = Node::of(exit.destination);
            let name = to.map_or("Nowhere".to_owned(), |to| self.graph.name(self.document(), to));
            let kind = to.map(|to| Kind::of(self.document(), to));
            let icon = if exit.requires.is_some() {
                Some((Glyph::Key, colour::GOLD))
            } else {
                kind.map(|it| (it.glyph(), it.ink()))
            };
            if look::list_row(ui, icon, &name, exit.direction.name(), is_open).clicked() {
                self.graph.open_exit = (!is_open).then_some((id, exit.direction));
            }
            if is_open {
                let frame = Frame::NONE.fill(colour::BAR).corner_radius(4).inner_margin(6);
                if ui
                    .push_id(index, |ui| {
                        frame.show(ui, |ui| self.exit_form(ui, id, exit, &free)).inner
                    })
                    .inner
                {
                    removed = Some(index);
                }
            }
        }
        if let Some(index) = removed {
            location.exits.remove(index);
        }
        ui.add_enabled_ui(!free.is_empty(), |ui| {
            ui.menu_button("Add an exit", |ui| {
                for &way in &free {
                    if ui.button(way.name()).clicked() {
                        location.exits.push(Exit::new(way, Destination::Nowhere));
                        self.graph.open_exit = Some((id, way));
                        ui.close_menu();
                    }
                }
            });
        });
    }

    /// Returns whether the exit is to be removed.
    fn exit_form(
        &mut self,
        ui: &mut Ui,
        from: LocationId,
        exit: &mut Exit,
        free: &[Direction],
    ) -> bool {
        let way = exit.direction;
        look::labelled(ui, "Leads to", |ui| {
            self.destination_choice(ui, from, way, ui.available_width())
        });
        look::labelled(ui, "Direction", |ui| {
            combo(ui, way.name()).show_ui(ui, |ui| {
                for &other in free {
                    if ui.selectable_value(&mut exit.direction, other, other.name()).clicked() {
                        self.graph.open_exit = Some((from, other));
                    }
                }
            });
        });
        self.prose(
            ui,
            &mut exit.description,
            "What looking this way says. Warn here of danger.",
            2,
        );
        look::labelled(ui, "Needs", |ui| {
            combo(ui, exit.requires.as_ref().map_or("Nothing", |item| &item.0)).show_ui(ui, |ui| {
                ui.selectable_value(&mut exit.requires, None, "Nothing");
                for item in &self.document().outline().items {
                    ui.selectable_value(
                        &mut exit.requires,
                        Some(item.id.clone()),
                        item.name.get(&self.graph.language),
                    );
                }
            });
        });
        if exit.requires.is_some() {
            self.prose(ui, &mut exit.refusal, "What a party without it is told", 2);
        }
        let row = ui.horizontal(|ui| {
            if let Some(to) =
                Node::of(exit.destination).filter(|to| to.location().is_some_and(|to| to != from))
            {
                let back = self.document().leads_back(from, way);
                if ui.checkbox(&mut back.is_some(), "Way back").changed() {
                    match back {
                        Some(to) => self
                            .project
                            .history
                            .change("Unlink", |it| it.unlink(to, way.opposite(), Ways::One)),
                        None => self.link(from, way, to, Ways::Both),
                    }
                }
            }
            look::button(ui, Some(Glyph::Bin), "Remove").clicked()
        });
        row.inner
    }

    /// Chooses where an exit leads, making the exit or its destination if need be.
    pub fn destination_choice(
        &mut self,
        ui: &mut Ui,
        from: LocationId,
        way: Direction,
        width: f32,
    ) {
        let exit = self.document().location(from).and_then(|location| location.exit(way));
        let present = exit.and_then(|exit| Node::of(exit.destination));
        let name =
            present.map_or("Nowhere yet".to_owned(), |to| self.graph.name(self.document(), to));
        let choice = ComboBox::from_id_salt("destination")
            .width(width)
            .selected_text(look::shortened(&name, 24));
        let (mut new, mut existing) = (None, None);
        choice.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
            for (name, ending) in [
                ("A new location", None),
                ("A new death", Some(EndingKind::Death)),
                ("A new ending", Some(EndingKind::End)),
            ] {
                if look::list_row(ui, Some((Glyph::Plus, colour::DIM)), name, "", false).clicked() {
                    new = Some(ending);
                }
            }
            existing = self.card_choices(ui, present, true);
        });
        if let Some(ending) = new {
            let card = self.place_beyond(from, way);
            self.add_card(ending, card, Some((from, way, Ways::Both)));
        } else if let Some(to) = existing {
            self.link(from, way, to, Ways::Both);
        } else {
            return;
        }
        ui.memory_mut(egui::Memory::close_popup);
    }
}
