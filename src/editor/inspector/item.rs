//! The form for a thing: an item, a piece of scenery or a person.

use egui::{Ui, Vec2};
use strum::IntoEnumIterator;

use super::spot::spot_field;
use super::{for_the_files, form_heading};
use crate::document::Node;
use crate::editor::fields::{
    combo, draft, focusable_text, kind_look, light_choice, location_choice, translated_text,
    word_list,
};
use crate::editor::graph::Selection;
use crate::editor::message::Message;
use crate::editor::names;
use crate::editor::panel::PanelContext;
use crate::editor::rules;
use crate::editor::widgets::{self, Glyph};
use crate::model::{Cell, Icon, Item, ItemId, ItemKind, Light, LocationId, Marker, Mention};
use crate::view::sprite::Sprite;

pub fn item_form(ui: &mut Ui, index: usize, selection: &mut Selection, cx: &mut PanelContext) {
    let Some(before) = cx.document.outline().items.get(index) else { return };
    let mut item = before.clone();
    form_heading(ui, names::kind(item.kind), kind_look(item.kind).1, selection, cx);
    widgets::labelled(ui, tr!("Name"), |ui| {
        let hint = tr!("As in a sentence: the lamp, Marta");
        focusable_text(ui, &mut item.name, hint, 1, selection.wants_naming, cx)
    });
    translated_text(ui, &mut item.description, tr!("What examining it says"), 2, cx);
    let aliases = |ui: &mut Ui| word_list(ui, &item.aliases, tr!("Other words, with commas"));
    if let Some(words) = widgets::labelled(ui, tr!("Also called"), aliases) {
        item.aliases = words;
    }
    kind_choice(ui, &mut item);
    place_fields(ui, index, before, cx);
    widgets::labelled(ui, tr!("Light"), |ui| {
        let mut shines = item.light.is_some();
        if ui.checkbox(&mut shines, tr!("Can be lit")).changed() {
            item.light = shines.then_some(Light::LAMP);
        }
        item.light.iter_mut().for_each(|light| light_choice(ui, light));
    });
    icon_choice(ui, &mut item, cx);
    spot_field(ui, index, before, &mut selection.spot_drag, cx);

    widgets::heading(ui, tr!("Rules"));
    rules::rule_rows(ui, &cx.document.rules_where(|it| it.names(Mention::Thing(&before.id))), cx);
    rules::thing_buttons(ui, before, cx);
    let id = for_the_files(ui, |ui| {
        marker_choice(ui, &mut item.marker);
        widgets::labelled(ui, tr!("Id"), |ui| {
            draft(ui, &before.id.0, tr!("What files and saves call it"))
        })
    });
    if item != *before {
        cx.edit_field(phrase!("Edit a thing"), move |document| document.change_item(index, item));
    }
    if let Some(id) = id.flatten() {
        cx.edit_field(phrase!("Rename a thing"), move |document| {
            document.rename_item(index, ItemId(id.trim().to_owned()))
        });
    }
}

/// For things that share a marker, and scenery that isn't drawn.
fn marker_choice(ui: &mut Ui, marker: &mut Option<Marker>) {
    let name = |it: Option<Marker>| it.map_or(tr!("None").to_owned(), |it| it.number().to_string());
    widgets::labelled(ui, tr!("Marker"), |ui| {
        combo(ui, &name(*marker)).show_ui(ui, |ui| {
            for other in (0..=9).map(Marker::new) {
                ui.selectable_value(marker, other, name(other));
            }
        });
    });
}

fn kind_choice(ui: &mut Ui, item: &mut Item) {
    widgets::labelled(ui, tr!("Kind"), |ui| {
        for kind in ItemKind::iter() {
            let (name, help) = match kind {
                ItemKind::Item => (tr!("item"), tr!("It can be taken.")),
                ItemKind::Scenery => (
                    tr!("scenery"),
                    tr!("It stays put, and only the place's description tells of it."),
                ),
                ItemKind::Person => {
                    (tr!("person"), tr!("They stay put, and are listed with the place."))
                }
            };
            let button = ui.selectable_value(&mut item.kind, kind, name);
            if button.on_hover_text(help).changed() && item.icon.kind() != kind {
                item.icon = Icon::default();
            }
        }
    });
}

/// Those drawn for its kind, and its own if a file gave it another.
fn icon_choice(ui: &mut Ui, item: &mut Item, cx: &mut PanelContext) {
    let odd = Some(item.shown_icon()).filter(|icon| icon.kind() != item.kind);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(1.0);
        for icon in Icon::suiting(item.kind).chain(odd) {
            let (rect, response) = widgets::swatch(ui, Vec2::splat(36.0), names::icon(icon));
            cx.textures.sprite(ui.painter(), Sprite::item(icon), rect.shrink(2.0));
            widgets::swatch_rim(ui, &response, item.shown_icon() == icon);
            if response.on_hover_text(names::icon(icon)).clicked() {
                item.icon = icon;
            }
        }
    });
}

fn place_fields(ui: &mut Ui, index: usize, item: &Item, cx: &mut PanelContext) {
    let mut others = vec![(None, tr!("The party's hands"))];
    if cx.document.location(Item::NOWHERE).is_none() {
        others.push((Some(Item::NOWHERE), tr!("Nowhere, until a rule brings it")));
    }
    let choice = |ui: &mut Ui| location_choice(ui, item.location, &others, cx);
    if let Some(location) = widgets::labelled(ui, tr!("Starts in"), choice) {
        let had_spot = item.spot.is_some();
        cx.edit_then(phrase!("Move a thing"), move |document| {
            document.move_item(index, location);
            let is_lost = had_spot && document.outline().items.get(index)?.spot.is_none();
            let news = tr!("Its box in the old picture is gone.");
            is_lost.then(|| Message::Toast(tr!("{0} Ctrl+Z takes it back.", news)))
        });
    }
    let Some(id) = item.location.filter(|&id| cx.document.location(id).is_some()) else { return };
    widgets::labelled(ui, "", |ui| {
        if widgets::button(ui, Some(Glyph::Undo), tr!("Go there")).clicked() {
            cx.send(Message::GoTo { node: Node::Location(id), into_map: false });
        }
        let is_dungeon = cx.document.map_of(id).is_some();
        if is_dungeon && widgets::button(ui, Some(Glyph::Map), tr!("Place it")).clicked() {
            take_in_hand(index, id, cx);
        }
    });
}

/// Opens a dungeon's map, ready for a click to put a thing there.
pub fn take_in_hand(index: usize, id: LocationId, cx: &mut PanelContext) {
    cx.edit_then(phrase!("Place a thing"), move |document| {
        Some(match document.stand_item(index, id) {
            Some(marker) => Message::Paint(id, Cell::Marker(marker)),
            None => Message::Toast(tr!("No marker is free: a map holds nine things.").to_owned()),
        })
    });
}
