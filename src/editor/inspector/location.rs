//! The form for a location.

use egui::Ui;
use strum::IntoEnumIterator;

use super::fields::{combo, light_choice};
use crate::document::Node;
use crate::editor::Editor;
use crate::editor::actions::Action;
use crate::editor::graph::Kind;
use crate::editor::look::{self, Glyph, colour};
use crate::model::{Light, LitDescription, Location, LocationId, Music};

impl Editor {
    pub(super) fn location_form(&mut self, ui: &mut Ui, id: LocationId) {
        let Some(before) = self.document().location(id).cloned() else { return };
        let (mut location, kind) = (before.clone(), Kind::of(self.document(), Node::Location(id)));
        self.form_heading(ui, if kind == Kind::Dungeon { "Dungeon" } else { "Scene" }, kind.ink());
        look::labelled(ui, "Name", |ui| self.name_field(ui, &mut location.name));
        self.descriptions(ui, &mut location);
        ui.horizontal(|ui| {
            let has_map = self.document().map_of(id).is_some();
            let open = look::button(
                ui,
                Some(Glyph::Map),
                if has_map { "Open its map" } else { "Make it a dungeon" },
            );
            self.choose_on_click(open, Action::OpenMap);
            if self.is_enabled(Action::MakeStart) {
                self.named_button(ui, Action::MakeStart);
            }
        });
        self.exit_rows(ui, &mut location);

        look::heading(ui, "Setting");
        look::labelled(ui, "Map", |ui| {
            combo(ui, location.map.as_deref().unwrap_or("None: a scene")).show_ui(ui, |ui| {
                ui.selectable_value(&mut location.map, None, "None: a scene");
                for name in self.document().map_names() {
                    ui.selectable_value(&mut location.map, Some(name.to_owned()), name);
                }
            });
        });
        look::labelled(ui, "Light", |ui| light_choice(ui, &mut location.ambient_light));
        look::labelled(ui, "Music", |ui| {
            let name = |music: Option<Music>| {
                music.map_or("The usual".to_owned(), |music| format!("{music:?}"))
            };
            combo(ui, &name(location.music)).show_ui(ui, |ui| {
                for music in [None].into_iter().chain(Music::iter().map(Some)) {
                    ui.selectable_value(&mut location.music, music, name(music));
                }
            });
        });
        self.picture_choice(ui, &mut location.picture);
        if location != before {
            self.edit_field("Edit a location", |document| {
                document.change_location(id, |it| *it = location)
            });
        }
        self.id_field(ui, Node::Location(id), id.0);
        self.items_here(ui, id);
    }

    /// One description, or one for each level of light.
    fn descriptions(&mut self, ui: &mut Ui, location: &mut Location) {
        const HINT: &str = "What the party sees here";
        if location.descriptions.is_empty() {
            self.prose(ui, &mut location.description, HINT, 3);
        }
        let mut removed = None;
        for (index, entry) in location.descriptions.iter_mut().enumerate() {
            ui.push_id(index, |ui| {
                look::labelled(ui, "From light", |ui| {
                    light_choice(ui, &mut entry.light);
                    if look::small_button(ui, Glyph::Cross, "Remove this description") {
                        removed = Some(index);
                    }
                });
                self.prose(ui, &mut entry.description, HINT, 2);
                self.picture_choice(ui, &mut entry.picture);
            });
        }
        if let Some(last) = removed
            .map(|index| location.descriptions.remove(index))
            .filter(|_| location.descriptions.is_empty())
        {
            location.description = last.description;
        }
        let add = egui::Button::new(
            egui::RichText::new("+ a description for another light").size(12.0).color(colour::DIM),
        );
        if ui.add(add.frame(false)).clicked() {
            if location.descriptions.is_empty() {
                let description = std::mem::take(&mut location.description);
                location.descriptions.push(LitDescription {
                    light: Light::LAMP,
                    description,
                    ..LitDescription::default()
                });
            }
            let is_free =
                |light: &Light| location.descriptions.iter().all(|entry| entry.light != *light);
            if let Some(light) = [0, 2, 6, 1, 3, 4, 5].map(Light).into_iter().find(is_free) {
                location.descriptions.push(LitDescription { light, ..LitDescription::default() });
            }
        }
    }

    fn items_here(&mut self, ui: &mut Ui, id: LocationId) {
        look::heading(ui, "Items here");
        let items = self.document().outline().items.iter().enumerate();
        let mut chosen = None;
        for (index, item) in items.filter(|(_, item)| item.location == Some(id)) {
            if look::list_row(
                ui,
                Some((Glyph::Key, colour::VIOLET)),
                item.name.get(&self.graph.language),
                "",
                false,
            )
            .clicked()
            {
                chosen = Some(index);
            }
        }
        if chosen.is_some() {
            self.graph.select(None);
            self.graph.item = chosen;
        }
        self.named_button(ui, Action::AddItem);
    }
}
