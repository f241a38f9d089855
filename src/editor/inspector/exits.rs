//! A location's exits: a row each, which unfolds to show its words and its gate.

use egui::{Frame, Ui};

use crate::document::{LinkMode, Node, guarded};
use crate::editor::fields::{combo, destination_choice, translated_text};
use crate::editor::graph::{self, CardKind, Selection};
use crate::editor::panel::PanelContext;
use crate::editor::rules;
use crate::editor::widgets::{self, Glyph, colour};
use crate::model::{Destination, Direction, Exit, Location, LocationId};

pub fn exit_rows(
    ui: &mut Ui,
    location: &mut Location,
    selection: &mut Selection,
    cx: &mut PanelContext,
) {
    widgets::heading(ui, tr!("Exits"));
    let id = location.id;
    let free: Vec<_> = Direction::ALL
        .into_iter()
        .filter(|&direction| location.exit(direction).is_none())
        .collect();
    let mut removed = None;
    for (index, exit) in location.exits.iter_mut().enumerate().take(4 * Direction::ALL.len()) {
        let is_open = selection.open_exit == Some((id, exit.direction));
        let to = Node::of(exit.destination);
        let name = to.map_or(tr!("Nowhere").to_owned(), |to| cx.name(to));
        let kind = to.map(|to| CardKind::of(cx.document, to));
        let icon = if exit.requires.is_some() {
            Some((Glyph::Key, colour::GOLD))
        } else if cx.document.rules().iter().any(|it| guarded(it) == Some((id, exit.direction))) {
            Some((Glyph::Bolt, colour::PINK))
        } else {
            kind.map(|it| (it.glyph(), it.ink()))
        };
        if widgets::list_row(ui, icon, &name, exit.direction.said(), is_open).clicked() {
            selection.open_exit = (!is_open).then_some((id, exit.direction));
        }
        if is_open {
            let frame = Frame::NONE.fill(colour::BAR).corner_radius(4).inner_margin(6);
            if ui
                .push_id(index, |ui| {
                    frame.show(ui, |ui| exit_form(ui, id, exit, &free, selection, cx)).inner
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
        ui.menu_button(tr!("Add an exit"), |ui| {
            for &direction in &free {
                if ui.button(direction.said()).clicked() {
                    location.exits.push(Exit::new(direction, Destination::Nowhere));
                    selection.open_exit = Some((id, direction));
                    ui.close_menu();
                }
            }
        });
    });
}

/// Returns whether the exit is to be removed.
fn exit_form(
    ui: &mut Ui,
    from: LocationId,
    exit: &mut Exit,
    free: &[Direction],
    selection: &mut Selection,
    cx: &mut PanelContext,
) -> bool {
    let direction = exit.direction;
    widgets::labelled(ui, tr!("Leads to"), |ui| {
        destination_choice(ui, from, direction, ui.available_width(), cx)
    });
    widgets::labelled(ui, tr!("Direction"), |ui| {
        combo(ui, direction.said()).show_ui(ui, |ui| {
            for &other in free {
                if ui.selectable_label(false, other.said()).clicked() {
                    cx.edit(phrase!("Turn an exit"), move |it| {
                        it.turn_exit(from, direction, other)
                    });
                    selection.open_exit = Some((from, other));
                }
            }
        });
    });
    translated_text(
        ui,
        &mut exit.description,
        tr!("What looking this way says. Warn here of danger."),
        2,
        cx,
    );
    widgets::labelled(ui, tr!("Needs"), |ui| {
        let needed = exit.requires.as_ref().map(|id| cx.thing_called(id));
        combo(ui, needed.as_deref().unwrap_or(tr!("Nothing"))).show_ui(ui, |ui| {
            ui.selectable_value(&mut exit.requires, None, tr!("Nothing"));
            for item in cx.document.outline().items.iter().filter(|item| item.is_portable()) {
                ui.selectable_value(&mut exit.requires, Some(item.id.clone()), cx.thing_name(item));
            }
        });
    });
    if exit.requires.is_some() {
        translated_text(ui, &mut exit.refusal, tr!("What a party without it is told"), 2, cx);
    }
    rules::rule_rows(ui, &cx.document.rules_where(|it| guarded(it) == Some((from, direction))), cx);
    rules::gate_button(ui, from, direction, cx);
    let row = ui.horizontal(|ui| {
        if let Some(to) =
            Node::of(exit.destination).filter(|to| to.location().is_some_and(|to| to != from))
        {
            let back = cx.document.leads_back(from, direction);
            if ui.checkbox(&mut back.is_some(), tr!("Way back")).changed() {
                match back {
                    Some(to) => cx.edit(phrase!("Unlink"), move |it| {
                        it.unlink(to, direction.opposite(), LinkMode::OneWay)
                    }),
                    None => graph::link_cards(from, direction, to, LinkMode::TwoWay, cx),
                }
            }
        }
        widgets::button(ui, Some(Glyph::Bin), tr!("Remove")).clicked()
    });
    row.inner
}
