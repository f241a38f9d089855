//! The form for a location.

use egui::Ui;
use strum::IntoEnumIterator;

use super::exits::exit_rows;
use super::{form_heading, id_field};
use crate::document::Node;
use crate::editor::actions::Action;
use crate::editor::fields::{combo, kind_look, light_choice, name_field, translated_text};
use crate::editor::graph::{CardKind, Selection};
use crate::editor::names;
use crate::editor::panel::PanelContext;
use crate::editor::pictures::{PictureSlot, picture_row};
use crate::editor::rules;
use crate::editor::widgets::{self, Glyph, colour};
use crate::model::rule::Rule;
use crate::model::{ItemKind, Light, LitDescription, Location, LocationId, Mention, Music};

pub fn location_form(
    ui: &mut Ui,
    id: LocationId,
    selection: &mut Selection,
    cx: &mut PanelContext,
) {
    let Some(before) = cx.document.location(id).cloned() else { return };
    let (mut location, kind) = (before.clone(), CardKind::of(cx.document, Node::Location(id)));
    form_heading(
        ui,
        if kind == CardKind::Dungeon { tr!("Dungeon") } else { tr!("Scene") },
        kind.ink(),
        selection,
        cx,
    );
    widgets::labelled(ui, tr!("Name"), |ui| {
        name_field(ui, &mut location.name, selection.wants_naming, cx)
    });
    descriptions(ui, &mut location, cx);
    ui.horizontal(|ui| {
        let has_map = cx.document.map_of(id).is_some();
        let open = widgets::button(
            ui,
            Some(Glyph::Map),
            if has_map { tr!("Open its map") } else { tr!("Make it a dungeon") },
        );
        cx.choose_on_click(open, Action::OpenMap);
        if cx.is_enabled(Action::MakeStart) {
            cx.named_button(ui, Action::MakeStart);
        }
    });
    exit_rows(ui, &mut location, selection, cx);
    things_here(ui, id, selection, cx);
    widgets::heading(ui, tr!("Rules"));
    let document = cx.document;
    let is_here =
        |rule: &Rule| rule.names(Mention::Location(id)) || document.home_of(rule) == Some(id);
    rules::rule_rows(ui, &document.rules_where(is_here), cx);
    rules::place_buttons(ui, id, cx);

    widgets::heading(ui, tr!("Setting"));
    widgets::labelled(ui, tr!("Map"), |ui| {
        combo(ui, location.map.as_deref().unwrap_or(tr!("None: a scene"))).show_ui(ui, |ui| {
            ui.selectable_value(&mut location.map, None, tr!("None: a scene"));
            for name in cx.document.map_names() {
                ui.selectable_value(&mut location.map, Some(name.to_owned()), name);
            }
        });
    });
    widgets::labelled(ui, tr!("Light"), |ui| light_choice(ui, &mut location.ambient_light));
    widgets::labelled(ui, tr!("Music"), |ui| {
        let name = |music: Option<Music>| music.map_or(tr!("The usual"), names::music);
        combo(ui, name(location.music)).show_ui(ui, |ui| {
            for music in [None].into_iter().chain(Music::iter().map(Some)) {
                ui.selectable_value(&mut location.music, music, name(music));
            }
        });
    });
    picture_row(ui, &mut location.picture, PictureSlot::Location(id), cx);
    if location != before {
        cx.edit_field(phrase!("Edit a location"), move |document| {
            document.change_location(id, |it| *it = location)
        });
    }
    id_field(ui, Node::Location(id), id.0, cx);
}

/// One description, or one for each level of light.
fn descriptions(ui: &mut Ui, location: &mut Location, cx: &mut PanelContext) {
    let hint = tr!("What the party sees here");
    if location.descriptions.is_empty() {
        translated_text(ui, &mut location.description, hint, 3, cx);
    }
    let mut removed = None;
    for (index, entry) in location.descriptions.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            widgets::labelled(ui, tr!("From light"), |ui| {
                light_choice(ui, &mut entry.light);
                if widgets::small_button(ui, Glyph::Cross, tr!("Remove this description")) {
                    removed = Some(index);
                }
            });
            translated_text(ui, &mut entry.description, hint, 2, cx);
            picture_row(ui, &mut entry.picture, PictureSlot::Description(location.id, index), cx);
        });
    }
    if let Some(last) = removed
        .map(|index| location.descriptions.remove(index))
        .filter(|_| location.descriptions.is_empty())
    {
        location.description = last.description;
    }
    let add = egui::Button::new(
        egui::RichText::new(tr!("+ a description for another light")).size(12.0).color(colour::DIM),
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

fn things_here(ui: &mut Ui, id: LocationId, selection: &mut Selection, cx: &mut PanelContext) {
    widgets::heading(ui, tr!("People and things"));
    for (index, item) in cx.document.items_of(id) {
        let note = if item.location == Some(id) { "" } else { tr!("a rule brings it") };
        let icon = Some(kind_look(item.kind));
        if widgets::list_row(ui, icon, &cx.thing_name(item), note, false).clicked() {
            selection.select_item(index);
        }
    }
    new_thing_buttons(ui, cx);
}

pub fn new_thing_buttons(ui: &mut Ui, cx: &mut PanelContext) {
    widgets::buttons(ui, |ui| {
        for kind in ItemKind::iter().rev() {
            let button = widgets::button(ui, Some(Glyph::Plus), names::kind(kind));
            cx.choose_on_click(button, Action::AddItem(kind));
        }
    });
}
