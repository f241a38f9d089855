//! The form for a rule: *when*, *if*, *then*, and its options.

use egui::{Align, DragValue, Frame, Layout, RichText, Ui, vec2};

use super::verbs::{other_verbs, trigger_choice};
use super::words::{Words, one_of, plain};
use super::{Page, back_button, conditions, effects, list};
use crate::document::Memory;
use crate::editor::actions::Action;
use crate::editor::fields::{language_choice, translated_text, word_list};
use crate::editor::graph::{GraphMessage, Selection};
use crate::editor::panel::PanelContext;
use crate::editor::problems::unread_in;
use crate::editor::widgets::{self, Choice, Glyph, IconButton, Picker, colour};
use crate::model::rule::{Event, Rule, RuleId, Topic, Trigger, Verb};
use crate::model::usage::Usage;
use crate::model::{Code, Direction};

pub fn rule_form(ui: &mut Ui, id: RuleId, selection: &mut Selection, cx: &mut PanelContext) {
    let Some(before) = cx.document.rules().get(id.0) else { return };
    let mut rule = before.clone();
    ui.horizontal(|ui| {
        back_button(ui, selection, cx);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            language_choice(ui, cx);
        });
    });
    heading(ui, id, cx);
    unread_parts(ui, before, cx);

    let mut words = Words::new(cx.document.home_of(before), cx);
    section(ui, tr!("When"), |ui| {
        clause(ui, 0, |ui| sentence(ui, |ui| trigger(ui, &mut rule, &mut words)));
    });
    section(ui, tr!("If"), |ui| conditions::list(ui, &mut rule.conditions, 0, &mut words));
    section(ui, tr!("Then"), |ui| {
        effects::list(ui, id, &mut rule, selection.wants_naming, &mut words)
    });
    section(ui, tr!("Also"), |ui| options(ui, &mut rule, &mut words));
    if rule != *before {
        words.commit(phrase!("Edit a rule"), move |document| {
            document.change_rule(id, |it| *it = rule);
            None
        });
    }
    for problem in cx.problems.of_rule(id).filter(|it| it.code != Code::Unreadable) {
        let ink = colour::of_severity(problem.code.severity());
        ui.label(RichText::new(&problem.message).size(12.5).color(ink));
    }
    let memories: Vec<_> = before.mentions().filter_map(Memory::of).collect();
    list::memory_rows(ui, memories.into_iter().collect(), cx);
}

fn heading(ui: &mut Ui, id: RuleId, cx: &mut PanelContext) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(tr!("Rule {0}", id.0 + 1)).size(16.0).color(colour::PINK));
        if let Some(worst) = cx.problems.of_rule(id).next() {
            let ink = colour::of_severity(worst.code.severity());
            ui.label(RichText::new(tr!("has a problem")).color(ink)).on_hover_text(&worst.message);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            cx.tool_button(ui, Action::Delete);
            let copy = ui.button(tr!("Duplicate"));
            cx.choose_on_click(copy, Action::Duplicate);
            for (name, earlier) in [(tr!("order|Later"), false), (tr!("Earlier"), true)] {
                let rival = cx.document.rival(id, earlier);
                let help = tr!("Of the rules for one command, the earliest that fits answers.");
                let button = ui.add_enabled(rival.is_some(), egui::Button::new(name));
                let button = button.on_hover_text(help).on_disabled_hover_text(help);
                if let Some(to) = rival.filter(|_| button.clicked()) {
                    cx.edit_then(phrase!("Reorder rules"), move |document| {
                        document.move_rule(id, to);
                        Some(GraphMessage::Open(Page::Rule(to)).into())
                    });
                }
            }
        });
    });
}

/// What the file says where it made no sense, so that the author can build it again.
fn unread_parts(ui: &mut Ui, rule: &Rule, cx: &mut PanelContext) {
    for (index, unread) in cx.document.outline().unread.iter().enumerate() {
        let Some(source) = unread_in(rule, unread) else { continue };
        ui.label(RichText::new(&unread.problem.message).size(12.5).color(colour::BAD));
        ui.label(RichText::new(widgets::shortened(source, 2000)).monospace());
        widgets::note(
            ui,
            tr!("Saving keeps this until you build that part again below, or discard it."),
        );
        if ui.push_id(index, |ui| ui.button(tr!("Discard it")).clicked()).inner {
            cx.edit(phrase!("Discard an unread value"), move |it| {
                _ = it.outline_mut().unread.remove(index)
            });
        }
    }
}

fn section(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    ui.add_space(2.0);
    ui.horizontal_top(|ui| {
        let (font, anchor) = (egui::FontId::proportional(14.0), egui::Align2::LEFT_CENTER);
        let width = widgets::widest(ui, &[tr!("When"), tr!("Then"), tr!("Also")], &font).max(40.0);
        let (rect, _) = ui.allocate_exact_size(vec2(width, 30.0), egui::Sense::hover());
        ui.painter().text(rect.left_center(), anchor, name, font, colour::PINK);
        ui.push_id(name, |ui| ui.vertical(contents));
    });
}

pub fn sentence(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(5.0, 4.0);
        ui.spacing_mut().button_padding.x = 6.0;
        contents(ui);
    });
}

/// A plate for one clause, which leaves room on its right for this many small buttons.
fn clause(ui: &mut Ui, buttons: u8, contents: impl FnOnce(&mut Ui)) {
    let width = ui.available_width() - 8.0 - f32::from(buttons) * widgets::ROW;
    Frame::NONE.fill(colour::BAR).corner_radius(4).inner_margin(4).show(ui, |ui| {
        ui.vertical(|ui| {
            ui.set_width(width.max(60.0));
            contents(ui);
        });
    });
}

/// Each of `clauses` on its plate, with a button to remove it and, if order counts, to raise it.
pub fn clauses<T>(
    ui: &mut Ui,
    clauses: &mut Vec<T>,
    is_ordered: bool,
    mut contents: impl FnMut(&mut Ui, usize, &mut T),
) {
    let (mut removed, mut raised) = (None, None);
    for (index, it) in clauses.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            ui.horizontal_top(|ui| {
                let spacing = std::mem::take(&mut ui.spacing_mut().item_spacing.x);
                clause(ui, 1 + u8::from(is_ordered), |ui| {
                    ui.spacing_mut().item_spacing.x = spacing;
                    contents(ui, index, it);
                });
                if widgets::small_button(ui, Glyph::Cross, tr!("Remove")) {
                    removed = Some(index);
                }
                let name = tr!("Do this sooner");
                let up = IconButton { glyph: Glyph::Up, name, on: false, side: widgets::ROW };
                if is_ordered && index > 0 && ui.add(up).on_hover_text(name).clicked() {
                    raised = Some(index);
                }
            })
        });
    }
    raised.into_iter().for_each(|index| clauses.swap(index - 1, index));
    removed.into_iter().for_each(|index| _ = clauses.remove(index));
}

fn trigger(ui: &mut Ui, rule: &mut Rule, words: &mut Words) {
    if let Some(on) = trigger_choice(ui, &rule.on, words.cx).filter(|on| *on != rule.on) {
        (rule.on, rule.direction, rule.topic, rule.words) = (on, None, None, Default::default());
        match rule.acting_verb().cloned() {
            Some(verb) => rule.also.retain(|other| *other != verb),
            None => (rule.also, rule.thing, rule.with, rule.at) = (vec![], None, None, words.home),
        }
    }
    let verb = rule.acting_verb().cloned();
    if let Some(verb) = &verb {
        let Usage { lead, joint, .. } = Usage::of(verb);
        // The name of the trigger has it already.
        lead.filter(|_| *verb != Verb::Talk).into_iter().for_each(|lead| plain(ui, lead));
        other_verbs(ui, rule, words.cx);
        words.thing_or(ui, "thing", &mut rule.thing, Some(tr!("anything")));
        if rule.with.is_some() || (rule.thing.is_some() && *verb != Verb::Talk) {
            plain(ui, joint);
            words.thing_or(ui, "with", &mut rule.with, Some(tr!("nothing else")));
        }
    }
    if verb == Some(Verb::Talk) || rule.topic.is_some() {
        plain(ui, tr!("about"));
        topic(ui, &mut rule.topic, words.cx);
    }
    let is_going = rule.on == Trigger::Verb(Verb::Go);
    if is_going {
        let ways = Direction::ALL.map(|it| Choice::new(Some(it), it.way()));
        let all = [Choice::new(None, tr!("any way"))].into_iter().chain(ways).collect();
        one_of(ui, &mut rule.direction, all);
    }
    if let Trigger::Verb(_) = rule.on {
        plain(ui, if is_going { tr!("from") } else { tr!("in") });
    }
    let in_dungeons = matches!(rule.on, Trigger::Event(Event::Cleared | Event::Boss));
    let anywhere = if in_dungeons { tr!("any dungeon") } else { tr!("any place") };
    words.location_or(ui, &mut rule.at, anywhere, in_dungeons);
    if verb.is_some() {
        return;
    }
    other_verbs(ui, rule, words.cx);
    // "The party goes north, or the player crosses the bridge."
    let has_object = is_going && !rule.also.is_empty();
    if has_object {
        words.thing_or(ui, "thing", &mut rule.thing, Some(tr!("anything")));
    }
    let bystanders = [("thing", &mut rule.thing), ("with", &mut rule.with)];
    for (salt, id) in bystanders.into_iter().skip(has_object.into()).filter(|it| it.1.is_some()) {
        plain(ui, tr!("beside"));
        words.thing_or(ui, salt, id, Some(tr!("anything")));
    }
    if has_object && rule.direction.is_none() {
        ui.end_row();
        let warning = tr!("Choose a way, or the other verbs lead nowhere.");
        ui.label(RichText::new(warning).size(12.5).color(colour::GOLD));
    }
}

fn topic(ui: &mut Ui, topic: &mut Option<Topic>, cx: &PanelContext) {
    let none = tr!("nothing special");
    let invent = |name: &str| {
        vec![Choice::invented(Some(Topic(name.to_owned())), tr!("New topic “{0}”", name))]
    };
    let known = || {
        let used = cx.document.rules().iter().filter_map(|rule| rule.topic.as_ref());
        let used = std::collections::BTreeSet::from_iter(used).into_iter();
        let used = used.map(|it| Choice::new(Some(it.clone()), &it.0));
        [Choice::new(None, none)].into_iter().chain(used).collect()
    };
    let shown = topic.as_ref().map_or(none.to_owned(), |it| tr!("“{0}”", it.0));
    let picker =
        Picker::word(ui, "topic", &shown, if topic.is_some() { colour::TEXT } else { colour::DIM });
    if let Some(chosen) = picker.or_invent(tr!("Find, or name a topic"), &invent).choose(ui, known)
    {
        *topic = chosen;
    }
}

fn options(ui: &mut Ui, rule: &mut Rule, words: &mut Words) {
    ui.add_space(4.0);
    sentence(ui, |ui| {
        let mut is_once = rule.once.is_some();
        if ui.checkbox(&mut is_once, tr!("Only once")).changed() {
            rule.once = is_once.then(|| words.cx.document.flag_for(rule, words.cx.language));
        }
        if let Some(flag) = &mut rule.once {
            plain(ui, tr!("remembered as"));
            words.flag(ui, flag);
        }
    });
    let is_command = matches!(rule.on, Trigger::Verb(_));
    if is_command || rule.continues {
        ui.checkbox(&mut rule.continues, tr!("The usual result follows")).on_hover_text(tr!(
            "Otherwise the rule answers instead: nothing is taken, and nobody passes."
        ));
    }
    sentence(ui, |ui| {
        let mut is_sold = rule.price.is_some();
        let help = tr!("Such a rule may only say and reward, so that no win depends on gold.");
        if ui.checkbox(&mut is_sold, tr!("It costs gold")).on_hover_text(help).changed() {
            rule.price = is_sold.then_some(100);
        }
        rule.price.iter_mut().for_each(|price| _ = ui.add(DragValue::new(price)));
    });
    if is_command || !rule.label.is_blank() {
        widgets::labelled(ui, tr!("Button"), |ui| {
            translated_text(
                ui,
                &mut rule.label,
                tr!("Its text, if the usual won't do"),
                1,
                words.cx,
            )
        });
    }
    let is_own = matches!(rule.on, Trigger::Verb(Verb::Own(_)));
    if is_own || rule.topic.is_some() || !rule.words.0.is_empty() {
        spellings(ui, &mut rule.words.0, words.cx.language);
    }
}

/// What players may type for the verb or topic in this language, and in every one if a file said so.
fn spellings(ui: &mut Ui, all: &mut Vec<(String, Vec<String>)>, language: &str) {
    let is_shared = !language.is_empty() && all.iter().any(|(code, _)| code.is_empty());
    for code in [language.to_lowercase()].into_iter().chain(is_shared.then(String::new)) {
        let present = all.iter().position(|(other, _)| *other == code);
        let name =
            if code.is_empty() { tr!("Any words").to_owned() } else { tr!("Words, {0}", code) };
        let stored = present.map_or(&[][..], |index| &all[index].1);
        let hint = tr!("What players may type, with commas");
        if let Some(typed) = widgets::labelled(ui, &name, |ui| word_list(ui, stored, hint)) {
            all.retain(|(other, _)| *other != code);
            all.extend((!typed.is_empty()).then_some((code, typed)));
        }
    }
}
