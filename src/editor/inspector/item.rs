//! The form for an item.

use egui::{Ui, Vec2};
use strum::IntoEnumIterator;

use super::form_heading;
use crate::editor::fields::{combo, light_choice, location_choice, name_field, translated_text};
use crate::editor::graph::Selection;
use crate::editor::panel::PanelContext;
use crate::editor::widgets::{self, colour};
use crate::model::{Cell, Icon, Item, ItemId, Light, Marker};
use crate::view::sprite::Sprite;

pub fn item_form(ui: &mut Ui, index: usize, selection: &Selection, cx: &mut PanelContext) {
    let Some(before) = cx.document.outline().items.get(index).cloned() else { return };
    let mut item = before.clone();
    form_heading(ui, "Item", colour::VIOLET, selection, cx);
    widgets::labelled(ui, "Name", |ui| name_field(ui, &mut item.name, selection.wants_naming, cx));
    translated_text(ui, &mut item.description, "What examining it says", 3, cx);
    if let Some(words) = widgets::labelled(ui, "Also called", |ui| {
        draft(ui, &item.aliases.join(", "), "Other words, with commas")
    }) {
        item.aliases = words
            .split(',')
            .map(str::trim)
            .filter(|word| !word.is_empty())
            .map(str::to_owned)
            .collect();
    }
    place_fields(ui, &mut item, cx);
    widgets::labelled(ui, "Light", |ui| {
        let mut shines = item.light.is_some();
        if ui.checkbox(&mut shines, "Can be lit").changed() {
            item.light = shines.then_some(Light::LAMP);
        }
        item.light.iter_mut().for_each(|light| light_choice(ui, light));
    });
    widgets::heading(ui, "Icon");
    ui.horizontal_wrapped(|ui| {
        for icon in Icon::iter() {
            let (rect, response) = widgets::swatch(ui, Vec2::splat(40.0), icon.into());
            cx.textures.sprite(ui.painter(), Sprite::item(icon), rect.shrink(4.0));
            widgets::swatch_rim(ui, &response, item.icon == icon);
            if response.clicked() {
                item.icon = icon;
            }
        }
    });
    let id = widgets::labelled(ui, "Id", |ui| draft(ui, &item.id.0, "What gates call it"));
    widgets::note(
        ui,
        "To make a gate, unfold an exit of any location and choose this under Needs.",
    );
    if item != before {
        cx.edit_field("Edit an item", move |document| document.outline_mut().items[index] = item);
    }
    if let Some(id) = id {
        cx.edit_field("Rename an item", move |document| {
            document.rename_item(index, ItemId(id.trim().to_owned()))
        });
    }
}

fn place_fields(ui: &mut Ui, item: &mut Item, cx: &mut PanelContext) {
    if let Some(location) = widgets::labelled(ui, "Lies in", |ui| {
        location_choice(ui, item.location, Some("The party's hands"), cx)
    }) {
        (item.location, item.marker) = (location, None);
    }
    let Some(map) = item.location.and_then(|id| cx.document.map_of(id)) else { return };
    let name = |marker: Option<Marker>| match marker {
        None => "No marker".to_owned(),
        Some(marker) if map.find(|cell| cell == Cell::Marker(marker)).is_empty() => {
            format!("Marker {}, not painted yet", marker.number())
        }
        Some(marker) => format!("Marker {}", marker.number()),
    };
    widgets::labelled(ui, "On", |ui| {
        combo(ui, &name(item.marker)).show_ui(ui, |ui| {
            for marker in (0..=9).map(Marker::new) {
                ui.selectable_value(&mut item.marker, marker, name(marker));
            }
        });
    });
}

/// A field that keeps what is typed while it has the keyboard, though `stored` is a tidied form
/// of it. Returns the text when that changes.
fn draft(ui: &mut Ui, stored: &str, hint: &str) -> Option<String> {
    let id = ui.id().with(hint);
    let typed = ui.memory(|memory| memory.data.get_temp(id).filter(|_| memory.has_focus(id)));
    let mut text = typed.unwrap_or_else(|| stored.to_owned());
    let changed = widgets::text_field(ui, id, &mut text, hint, 1).changed();
    ui.data_mut(|data| data.insert_temp(id, text.clone()));
    changed.then_some(text)
}
