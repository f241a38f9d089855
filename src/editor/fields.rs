//! The fields that several forms share: texts by language, lists of words, and choices of a card.

use egui::{Color32, ComboBox, Id, PopupCloseBehavior, ScrollArea, Ui};

use super::graph::{self, CardKind, GraphMessage};
use super::message::Message;
use super::panel::PanelContext;
use super::widgets::{self, Glyph, colour};
use crate::document::{LinkMode, Node};
use crate::model::{Direction, EndingKind, ItemKind, Light, LocationId, Text};

const LANGUAGES: [&str; 3] = ["en", "es", "ca"];

pub fn language_choice(ui: &mut Ui, cx: &mut PanelContext) {
    ui.spacing_mut().button_padding.x = 5.0;
    let language = cx.language;
    ui.menu_button("…", |ui| {
        widgets::note(ui, tr!("Another language's code"));
        let mut code = language.to_owned();
        if widgets::text_field(ui, Id::new("language"), &mut code, "fr", 1).changed() {
            let code = code.chars().filter(|c| c.is_ascii_alphabetic() || *c == '-').take(8);
            cx.send(Message::SetLanguage(code.collect()));
        }
    });
    let other = Some(language.to_owned()).filter(|code| !LANGUAGES.contains(&code.as_str()));
    for code in other.as_deref().into_iter().chain(LANGUAGES.into_iter().rev()) {
        if ui
            .selectable_label(language == code, code)
            .on_hover_text(tr!("The language that you are writing in"))
            .clicked()
        {
            cx.send(Message::SetLanguage(code.to_owned()));
        }
    }
}

/// A text in the chosen language. Until it is translated, the hint is what a player would see.
pub fn translated_text(
    ui: &mut Ui,
    text: &mut Text,
    hint: &str,
    rows: usize,
    cx: &PanelContext,
) -> bool {
    let language = if cx.language.is_empty() { LANGUAGES[0] } else { cx.language };
    let mut words = text.own(language).to_owned();
    let fallback = widgets::shortened(text.get(language), 200);
    let id = ui.id().with((hint, language));
    let shown_hint = if fallback.is_empty() { hint } else { &fallback };
    let changed = widgets::text_field(ui, id, &mut words, shown_hint, rows).changed();
    if changed {
        text.set(language, words);
    }
    changed
}

/// As [`translated_text`], for a name that is new or being changed, and so may take the keyboard.
pub fn name_field(ui: &mut Ui, name: &mut Text, wants_focus: bool, cx: &PanelContext) {
    focusable_text(ui, name, tr!("What players call it"), 1, wants_focus, cx);
}

pub fn focusable_text(
    ui: &mut Ui,
    text: &mut Text,
    hint: &str,
    rows: usize,
    wants_focus: bool,
    cx: &PanelContext,
) {
    if wants_focus {
        let language = cx.language;
        widgets::focus_and_select(ui.ctx(), ui.id().with((hint, language)), text.own(language));
    }
    translated_text(ui, text, hint, rows, cx);
}

/// A field that keeps what is typed while it has the keyboard, though `stored` is a tidied form
/// of it. Returns the text when that changes.
pub fn draft(ui: &mut Ui, stored: &str, hint: &str) -> Option<String> {
    let id = ui.id().with(hint);
    let typed = ui.memory(|memory| memory.data.get_temp(id).filter(|_| memory.has_focus(id)));
    let mut text = typed.unwrap_or_else(|| stored.to_owned());
    let changed = widgets::text_field(ui, id, &mut text, hint, 1).changed();
    ui.data_mut(|data| data.insert_temp(id, text.clone()));
    changed.then_some(text)
}

/// Words with commas between. Returns them when they change.
pub fn word_list(ui: &mut Ui, stored: &[String], hint: &str) -> Option<Vec<String>> {
    let typed = draft(ui, &stored.join(", "), hint)?;
    Some(typed.split(',').map(str::trim).filter(|it| !it.is_empty()).map(str::to_owned).collect())
}

pub const fn kind_look(kind: ItemKind) -> (Glyph, Color32) {
    let glyph = match kind {
        ItemKind::Item => Glyph::Key,
        ItemKind::Scenery => Glyph::Sign,
        ItemKind::Person => Glyph::Person,
    };
    (glyph, colour::VIOLET)
}

/// Returns the choice once one is made: a location, or one of the `others`.
pub fn location_choice(
    ui: &mut Ui,
    present: Option<LocationId>,
    others: &[(Option<LocationId>, &str)],
    cx: &PanelContext,
) -> Option<Option<LocationId>> {
    let other = others.iter().find(|other| other.0 == present).map(|other| other.1.to_owned());
    let name = other.or(present.map(|id| cx.name(Node::Location(id)))).unwrap_or_default();
    let choice = combo(ui, &name).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = choice.show_ui(ui, |ui| {
        for &(other, name) in others {
            if widgets::list_row(ui, None, name, "", other == present).clicked() {
                return Some(other);
            }
        }
        card_choices(ui, present.map(Node::Location), false, cx).map(Node::location)
    });
    shown.inner.flatten().inspect(|_| ui.memory_mut(egui::Memory::close_popup))
}

/// A list of cards to choose from, with a search once it is long.
pub fn card_choices(
    ui: &mut Ui,
    present: Option<Node>,
    with_endings: bool,
    cx: &PanelContext,
) -> Option<Node> {
    let (document, id) = (cx.document, Id::new("card choice"));
    let mut query = String::new();
    if document.locations().len() > 8 {
        query = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        widgets::text_field(ui, id, &mut query, tr!("Find"), 1);
        ui.data_mut(|data| data.insert_temp(id, query.clone()));
    }
    let wanted = query.to_lowercase();
    let is_wanted = |&node: &Node| {
        (with_endings || node.location().is_some())
            && (wanted.is_empty() || cx.name(node).to_lowercase().contains(&wanted))
    };
    let nodes: Vec<_> = document.nodes().filter(is_wanted).collect();
    let mut chosen = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    let height = widgets::ROW * nodes.len().min(9) as f32;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show_rows(
        ui,
        widgets::ROW,
        nodes.len(),
        |ui, rows| {
            for &node in nodes.iter().take(rows.end).skip(rows.start) {
                let kind = CardKind::of(document, node);
                if widgets::list_row(
                    ui,
                    Some((kind.glyph(), kind.ink())),
                    &cx.name(node),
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

/// Chooses where an exit leads, making the exit or its destination if need be.
pub fn destination_choice(
    ui: &mut Ui,
    from: LocationId,
    direction: Direction,
    width: f32,
    cx: &mut PanelContext,
) {
    let exit = cx.document.location(from).and_then(|location| location.exit(direction));
    let present = exit.and_then(|exit| Node::of(exit.destination));
    let name = present.map_or(tr!("Nowhere yet").to_owned(), |to| cx.name(to));
    let choice = ComboBox::from_id_salt("destination")
        .width(width)
        .selected_text(widgets::shortened(&name, 24));
    let (mut new, mut existing) = (None, None);
    choice.close_behavior(PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, |ui| {
        for (name, ending) in [
            (tr!("A new location"), None),
            (tr!("A new death"), Some(EndingKind::Death)),
            (tr!("A new ending"), Some(EndingKind::End)),
        ] {
            if widgets::list_row(ui, Some((Glyph::Plus, colour::DIM)), name, "", false).clicked() {
                new = Some(ending);
            }
        }
        existing = card_choices(ui, present, true, cx);
    });
    if let Some(ending) = new {
        cx.send(GraphMessage::AddNeighbour(from, direction, ending));
    } else if let Some(to) = existing {
        graph::link_cards(from, direction, to, LinkMode::TwoWay, cx);
    } else {
        return;
    }
    ui.memory_mut(egui::Memory::close_popup);
}

/// A drop-down list that fills the rest of its row.
pub fn combo(ui: &Ui, shown: &str) -> ComboBox {
    ComboBox::from_id_salt("choice")
        .width(ui.available_width())
        .truncate()
        .selected_text(widgets::shortened(shown, 60))
}

pub fn light_choice(ui: &mut Ui, light: &mut Light) {
    let name = |light: Light| match light {
        Light::DARK => tr!("0, darkness").to_owned(),
        Light::LAMP => tr!("2, a lamp").to_owned(),
        Light::DAY => tr!("6, daylight").to_owned(),
        Light(level) => level.to_string(),
    };
    ComboBox::from_id_salt("light").selected_text(name(*light)).show_ui(ui, |ui| {
        for level in (0..=Light::DAY.0).map(Light) {
            ui.selectable_value(light, level, name(level));
        }
    });
}
