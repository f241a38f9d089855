//! The drop-downs for a rule's trigger, and for the other verbs that mean the same rule.

use std::collections::BTreeSet;

use egui::{FontId, Ui};
use strum::IntoEnumIterator;

use super::words::plain;
use crate::editor::panel::PanelContext;
use crate::editor::widgets::{self, Choice, Glyph, Picker, colour};
use crate::format::limits::VARIANTS;
use crate::model::rule::{Event, Rule, Trigger, Verb};
use crate::model::usage::Usage;

fn trigger_name(on: &Trigger) -> String {
    match on {
        Trigger::Event(Event::Enter) => tr!("the party enters").to_owned(),
        Trigger::Event(Event::Cleared) => tr!("the party clears").to_owned(),
        Trigger::Event(Event::Boss) => tr!("the party beats the boss of").to_owned(),
        Trigger::Verb(Verb::Go) => tr!("the party goes").to_owned(),
        Trigger::Verb(Verb::Look) => tr!("the player looks round").to_owned(),
        Trigger::Verb(Verb::Talk) => tr!("the player talks to").to_owned(),
        Trigger::Verb(verb) => tr!("the player {0}", Usage::of(verb).does),
    }
}

pub fn trigger_choice(ui: &mut Ui, present: &Trigger, cx: &PanelContext) -> Option<Trigger> {
    let invent = |typed: &str| own_verb(typed, Trigger::named(typed), Trigger::Verb);
    let known = || {
        let verbs = known_verbs(cx).into_iter().map(Trigger::Verb);
        let all = Event::iter().map(Trigger::Event).chain(verbs);
        all.map(|on| Choice::new(on.clone(), trigger_name(&on))).collect()
    };
    let picker = Picker::word(ui, "trigger", &trigger_name(present), colour::TEXT);
    picker.or_invent(tr!("Find, or type a verb of your own"), &invent).choose(ui, known)
}

/// The listed verbs, and those of the author's that have a rule.
fn known_verbs(cx: &PanelContext) -> BTreeSet<Verb> {
    Verb::iter().chain(cx.document.rules().iter().filter_map(Rule::acting_verb).cloned()).collect()
}

/// The offer to make what was typed a verb, unless its `meaning` is one that the game knows.
fn own_verb<T>(typed: &str, meaning: Trigger, value: impl Fn(Verb) -> T) -> Vec<Choice<T>> {
    match meaning {
        Trigger::Verb(own @ Verb::Own(_)) if typed.contains(char::is_alphanumeric) => {
            vec![Choice::invented(value(own), tr!("A verb of your own: “{0}”", typed))]
        }
        _ => Vec::new(),
    }
}

/// "or pushes, or turns", each with a button to remove it, and then a button for one more.
pub fn other_verbs(ui: &mut Ui, rule: &mut Rule, cx: &PanelContext) {
    let is_going = rule.on == Trigger::Verb(Verb::Go);
    let or = |index| if is_going && index == 0 { tr!("or the player") } else { tr!("or") };
    let mut removed = None;
    for index in 0..rule.also.len() {
        let name = verb_name(&rule.also[index]);
        keep_together(ui, [or(index), &name]);
        plain(ui, or(index));
        let picker = Picker::word(ui, &index.to_string(), &name, colour::TEXT);
        if let Some(verb) = pick_other(ui, picker, rule, cx) {
            rule.also[index] = verb;
        }
        ui.add_space(-ui.spacing().item_spacing.x);
        if widgets::small_button(ui, Glyph::Cross, &tr!("Remove this verb: {0}", name)) {
            removed = Some(index);
        }
    }
    removed.into_iter().for_each(|index| _ = rule.also.remove(index));
    if (is_going || rule.acting_verb().is_some()) && rule.also.len() < VARIANTS {
        let name = tr!("or another verb");
        keep_together(ui, [name, ""]);
        let picker = Picker::adder(ui, name)
            .explained(tr!("Add another verb that players may type for the same thing."));
        let added = pick_other(ui, picker, rule, cx);
        rule.also.extend(added);
    }
}

/// An author's own is shown as players type it, since it may be in any language.
fn verb_name(verb: &Verb) -> String {
    match (verb, Usage::of(verb)) {
        (Verb::Own(name), _) => tr!("“{0}”", name),
        (_, Usage { does, lead: Some(lead), .. }) => format!("{does} {lead}"),
        (_, Usage { does, .. }) => does,
    }
}

/// Returns the choice, once it is of a verb that `rule` lacks.
fn pick_other(ui: &Ui, picker: Picker<Verb>, rule: &Rule, cx: &PanelContext) -> Option<Verb> {
    let is_free = |verb: &Verb| {
        !matches!(verb, Verb::Go | Verb::Look)
            && rule.acting_verb() != Some(verb)
            && !rule.also.contains(verb)
    };
    let invent = |typed: &str| {
        own_verb(typed, Trigger::Verb(Verb::named(&typed.to_lowercase())), |verb| verb)
    };
    let known = || {
        let free = known_verbs(cx).into_iter().filter(is_free);
        let mut all = Vec::from_iter(free.map(|it| Choice::new(it.clone(), verb_name(&it))));
        all.sort_by(|one, other| one.name.cmp(&other.name));
        all
    };
    let picker = picker.or_invent(tr!("Find, or type a verb of your own"), &invent);
    picker.choose(ui, known).filter(is_free)
}

/// Starts a new line, unless this one has room for `words` with their arrow and their button.
fn keep_together(ui: &mut Ui, words: [&str; 2]) {
    const TRIMMINGS: f32 = 56.0;
    let width = |words| widgets::widest(ui, &[words], &FontId::proportional(13.5));
    if words.map(width).iter().sum::<f32>() + TRIMMINGS > ui.available_size_before_wrap().x {
        ui.end_row();
        ui.expand_to_include_y(ui.cursor().top() + widgets::ROW);
    }
}
