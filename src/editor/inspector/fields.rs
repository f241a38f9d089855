//! The fields that several forms share: texts by language, pictures, and choices of a card.

use egui::{ComboBox, Id, PopupCloseBehavior, ScrollArea, Sense, Ui, vec2};

use crate::document::Node;
use crate::editor::Editor;
use crate::editor::files::Purpose;
use crate::editor::graph::Kind;
use crate::editor::look;
use crate::model::{Light, LocationId, Text};

const LANGUAGES: [&str; 3] = ["en", "es", "ca"];

impl Editor {
    pub(super) fn language_choice(&mut self, ui: &mut Ui) {
        ui.spacing_mut().button_padding.x = 5.0;
        let language = &mut self.graph.language;
        ui.menu_button("…", |ui| {
            look::note(ui, "Another language's code");
            let mut code = language.clone();
            if look::text_field(ui, Id::new("language"), &mut code, "fr", 1).changed() {
                *language =
                    code.chars().filter(|c| c.is_ascii_alphabetic() || *c == '-').take(8).collect();
            }
        });
        let other = Some(language.clone()).filter(|code| !LANGUAGES.contains(&code.as_str()));
        for code in other.as_deref().into_iter().chain(LANGUAGES.into_iter().rev()) {
            if ui
                .selectable_label(language == code, code)
                .on_hover_text("The language that you are writing in")
                .clicked()
            {
                code.clone_into(language);
            }
        }
    }

    /// A text in the chosen language. Until it is translated, the hint is what a player would see.
    pub(super) fn prose(&mut self, ui: &mut Ui, text: &mut Text, hint: &str, rows: usize) -> bool {
        let language =
            if self.graph.language.is_empty() { LANGUAGES[0] } else { &self.graph.language };
        let mut words = text.own(language).to_owned();
        let fallback = look::shortened(text.get(language), 200);
        let id = ui.id().with((hint, language));
        let shown_hint = if fallback.is_empty() { hint } else { &fallback };
        let changed = look::text_field(ui, id, &mut words, shown_hint, rows).changed();
        if changed {
            text.set(language, words);
        }
        changed
    }

    /// As [`Self::prose`], taking the keyboard if the card is new or being renamed.
    pub(super) fn name_field(&mut self, ui: &mut Ui, name: &mut Text) {
        const HINT: &str = "What players call it";
        if self.graph.wants_naming {
            let language = self.graph.language.as_str();
            look::focus_and_select(ui.ctx(), ui.id().with((HINT, language)), name.own(language));
        }
        self.prose(ui, name, HINT, 1);
    }

    pub(super) fn picture_choice(&mut self, ui: &mut Ui, picture: &mut Option<String>) {
        look::labelled(ui, "Picture", |ui| {
            combo(ui, picture.as_deref().unwrap_or("None")).show_ui(ui, |ui| {
                ui.selectable_value(picture, None, "None");
                for name in self.project.source.iter().flat_map(|source| source.pictures()) {
                    ui.selectable_value(picture, Some(name.clone()), name);
                }
                if ui.selectable_label(false, "Add a PNG file…").clicked() {
                    match self.project.folder().filter(|folder| folder.exists()) {
                        Some(_) => self.browse(Purpose::Picture),
                        None => self
                            .toast
                            .say("Save the adventure first, so that pictures have a folder."),
                    }
                }
            });
        });
        if let Some(name) = picture {
            look::labelled(ui, "", |ui| {
                let (rect, _) = ui.allocate_exact_size(vec2(128.0, 72.0), Sense::hover());
                self.sheets.picture(ui.painter(), rect, name);
            });
        }
    }

    /// Returns the choice once one is made. With a name for `none`, that can be chosen too.
    pub(super) fn location_choice(
        &self,
        ui: &mut Ui,
        present: Option<LocationId>,
        none: Option<&str>,
    ) -> Option<Option<LocationId>> {
        let name = present.map(|id| self.graph.name(self.document(), Node::Location(id)));
        let choice = combo(ui, name.as_deref().or(none).unwrap_or_default())
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let shown = choice.show_ui(ui, |ui| {
            if none
                .is_some_and(|none| look::list_row(ui, None, none, "", present.is_none()).clicked())
            {
                return Some(None);
            }
            self.card_choices(ui, present.map(Node::Location), false).map(Node::location)
        });
        shown.inner.flatten().inspect(|_| ui.memory_mut(egui::Memory::close_popup))
    }

    /// A list of cards to choose from, with a search once it is long.
    pub(super) fn card_choices(
        &self,
        ui: &mut Ui,
        present: Option<Node>,
        with_endings: bool,
    ) -> Option<Node> {
        let (document, id) = (self.document(), Id::new("card choice"));
        let mut query = String::new();
        if document.locations().len() > 8 {
            query = ui.data(|data| data.get_temp(id)).unwrap_or_default();
            look::text_field(ui, id, &mut query, "Find", 1);
            ui.data_mut(|data| data.insert_temp(id, query.clone()));
        }
        let wanted = query.to_lowercase();
        let is_wanted = |&node: &Node| {
            (with_endings || node.location().is_some())
                && (wanted.is_empty()
                    || self.graph.name(document, node).to_lowercase().contains(&wanted))
        };
        let nodes: Vec<_> = document.nodes().filter(is_wanted).collect();
        let mut chosen = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        let height = look::ROW * nodes.len().min(9) as f32;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show_rows(
            ui,
            look::ROW,
            nodes.len(),
            |ui, rows| {
                for &node in nodes.iter().take(rows.end).skip(rows.start) {
                    let kind = Kind::of(document, node);
                    if look::list_row(
                        ui,
                        Some((kind.glyph(), kind.ink())),
                        &self.graph.name(document, node),
                        "",
                        present == Some(node),
                    )
                    .clicked()
                    {
                        ui.data_mut(|data| data.remove::<String>(id));
                        chosen = Some(node);
                    }
                }
            },
        );
        chosen
    }
}

/// A drop-down list that fills the rest of its row.
pub fn combo(ui: &Ui, shown: &str) -> ComboBox {
    ComboBox::from_id_salt("choice")
        .width(ui.available_width())
        .truncate()
        .selected_text(look::shortened(shown, 60))
}

pub fn light_choice(ui: &mut Ui, light: &mut Light) {
    let name = |light: Light| match light {
        Light::DARK => "0, darkness".to_owned(),
        Light::LAMP => "2, a lamp".to_owned(),
        Light::DAY => "6, daylight".to_owned(),
        Light(level) => level.to_string(),
    };
    ComboBox::from_id_salt("light").selected_text(name(*light)).show_ui(ui, |ui| {
        for level in (0..=Light::DAY.0).map(Light) {
            ui.selectable_value(light, level, name(level));
        }
    });
}
