//! The form for whatever is selected in the graph. Each frame it edits a copy, and sends that as an
//! edit if it differs.

mod exits;
mod item;
mod location;
mod spot;

use egui::{DragValue, RichText, ScrollArea, Ui};

use super::actions::Action;
use super::fields::{language_choice, location_choice, name_field, translated_text};
use super::graph::{CardKind, GraphMessage, Selection};
use super::message::Message;
use super::panel::PanelContext;
use super::pictures::{PictureSlot, picture_row};
use super::{rules, widgets};
use crate::document::Node;
use crate::model::{EndingId, EndingKind};
use item::item_form;
pub use item::take_in_hand;
use location::location_form;
pub use location::new_thing_buttons;
pub use spot::SpotDrag;

pub fn show(selection: &mut Selection, ui: &mut Ui, cx: &mut PanelContext) {
    let (node, item) = (selection.only(), selection.item);
    let page = selection.page.clone();
    // A flag's page keeps its field while the flag is renamed.
    ui.push_id((node, item, page.as_ref().map(std::mem::discriminant), selection.rule()), |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match (node, item) {
            _ if page.is_some() => page.iter().for_each(|it| rules::show(it, selection, ui, cx)),
            (_, Some(index)) => item_form(ui, index, selection, cx),
            (Some(node), _) if !cx.document.has(node) => missing_form(ui, node, cx),
            (Some(Node::Location(id)), _) => location_form(ui, id, selection, cx),
            (Some(Node::Ending(id)), _) => ending_form(ui, id, selection, cx),
            (None, None) if !selection.is_empty() => {
                ui.heading(tr!("{0} cards", selection.cards.len()));
                widgets::note(ui, tr!("Drag one to move them all."));
                cx.named_button(ui, Action::Delete);
            }
            (None, None) => adventure_form(ui, selection, cx),
        });
    });
    // A dialog that has just closed still keeps the keyboard from the panels for a frame.
    selection.wants_naming &= cx.covered;
    if selection.wants_naming {
        // That frame mustn't wait for the first letter, which it would select and lose.
        ui.ctx().request_repaint();
    }
}

/// The form's first row: what it is of, and the language of its texts.
fn form_heading(
    ui: &mut Ui,
    words: &str,
    ink: egui::Color32,
    selection: &Selection,
    cx: &mut PanelContext,
) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(words).size(16.0).color(ink));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            if !selection.is_empty() {
                cx.tool_button(ui, Action::Delete);
            }
            language_choice(ui, cx);
        });
    });
}

fn adventure_form(ui: &mut Ui, selection: &Selection, cx: &mut PanelContext) {
    form_heading(ui, tr!("Adventure"), widgets::colour::TEXT, selection, cx);
    let mut title = cx.document.outline().title.clone();
    if widgets::labelled(ui, tr!("Title"), |ui| {
        translated_text(ui, &mut title, tr!("What the title screen calls it"), 1, cx)
    }) {
        cx.edit_field(phrase!("Retitle the adventure"), move |document| {
            document.outline_mut().title = title
        });
    }
    let mut about = cx.document.outline().about.clone();
    widgets::labelled(ui, tr!("Author"), |ui| {
        translated_text(ui, &mut about.author, tr!("Who made it"), 1, cx)
    });
    translated_text(ui, &mut about.blurb, tr!("A few words, for the list of adventures"), 3, cx);
    picture_row(ui, &mut about.cover, PictureSlot::Cover, cx);
    if about != cx.document.outline().about {
        cx.edit_field(phrase!("Describe the adventure"), move |document| {
            document.outline_mut().about = about
        });
    }
    let start = cx.document.start();
    if let Some(start) =
        widgets::labelled(ui, tr!("Start"), |ui| location_choice(ui, start, &[], cx))
    {
        cx.edit(phrase!("Move the start"), move |document| document.outline_mut().start = start);
    }
    let (document, outline) = (cx.document, cx.document.outline());
    let counts = [
        (tr!("Locations"), document.locations().len()),
        (tr!("Endings"), outline.endings.len()),
        (tr!("Things"), outline.items.len()),
        (tr!("Rules"), outline.rules.len()),
    ];
    for (name, count) in counts {
        widgets::labelled(ui, name, |ui| ui.label(count.to_string()));
    }
    cx.named_button(ui, Action::PlayFromStart);
    widgets::heading(ui, tr!("How it works"));
    widgets::note(
        ui,
        tr!(
            "Each card is a location. Point at one and drag from a port to another card to link them, or to empty space for a new location, death or ending."
        ),
    );
    widgets::note(
        ui,
        tr!(
            "A location is a scene of text until it has a map. Double-click it to make it a dungeon."
        ),
    );
    widgets::note(
        ui,
        tr!(
            "Select a location to add people, scenery and items. Their forms add rules, which make them answer."
        ),
    );
}

fn missing_form(ui: &mut Ui, node: Node, cx: &mut PanelContext) {
    ui.heading(cx.name(node));
    widgets::note(
        ui,
        tr!("An exit leads here, but nothing has this id. Create it, or delete the exits to it."),
    );
    ui.horizontal(|ui| {
        if widgets::primary(ui, None, tr!("Create it")).clicked() {
            cx.send(GraphMessage::Declare(node));
        }
        cx.named_button(ui, Action::Delete);
    });
}

fn ending_form(ui: &mut Ui, id: EndingId, selection: &Selection, cx: &mut PanelContext) {
    let Some(before) = cx.document.outline().ending(id).cloned() else { return };
    let (mut ending, kind) = (before.clone(), CardKind::of(cx.document, Node::Ending(id)));
    form_heading(
        ui,
        if kind == CardKind::End { tr!("Ending") } else { tr!("Death") },
        kind.ink(),
        selection,
        cx,
    );
    widgets::labelled(ui, tr!("Title"), |ui| {
        name_field(ui, &mut ending.title, selection.wants_naming, cx)
    });
    translated_text(ui, &mut ending.text, tr!("What happened"), 5, cx);
    widgets::labelled(ui, tr!("The party"), |ui| {
        ui.selectable_value(&mut ending.kind, EndingKind::Death, tr!("dies"));
        ui.selectable_value(&mut ending.kind, EndingKind::End, tr!("wins"));
    });
    picture_row(ui, &mut ending.picture, PictureSlot::Ending(id), cx);
    if ending != before {
        cx.edit_field(phrase!("Edit an ending"), move |document| {
            document.change_ending(id, |it| *it = ending)
        });
    }
    let rules = cx.document.rules_where(|rule| rule.names(Node::Ending(id).mention()));
    if !rules.is_empty() {
        widgets::heading(ui, tr!("Rules that lead here"));
    }
    rules::rule_rows(ui, &rules, cx);
    id_field(ui, Node::Ending(id), id.0, cx);
}

/// Ids and numbers, folded away: only those who read the files need them.
fn for_the_files<T>(ui: &mut Ui, fields: impl FnOnce(&mut Ui) -> T) -> Option<T> {
    let name = RichText::new(tr!("In the files")).size(12.0).color(widgets::colour::FAINT);
    ui.collapsing(name, fields).body_returned
}

/// Changing an id changes every exit and rule that names it.
fn id_field(ui: &mut Ui, node: Node, present: u32, cx: &mut PanelContext) {
    let mut number = present;
    let sign = if node.location().is_some() { "" } else { "-" };
    let field = DragValue::new(&mut number).speed(0.0).prefix(sign).update_while_editing(false);
    let help = tr!("Saved games hold ids, so change one only before release.");
    for_the_files(ui, |ui| {
        widgets::labelled(ui, tr!("Id"), |ui| ui.add(field).on_hover_text(help))
    });
    if number != present {
        cx.edit_then(phrase!("Renumber"), move |document| {
            Some(match document.renumber(node, number) {
                Some(node) => GraphMessage::Select([node].into()).into(),
                None => Message::Toast(tr!("{0}{1} isn't free.", sign, number)),
            })
        });
    }
}
