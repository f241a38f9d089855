//! The buttons that add the commonest rules to a thing, a place or an exit.

use egui::Ui;

use super::words::Words;
use crate::document::{Awaited, Document, Memory, Pattern, can_be_awaited};
use crate::editor::graph::GraphMessage;
use crate::editor::message::Message;
use crate::editor::panel::PanelContext;
use crate::editor::widgets::{self, Choice, Glyph, Picker, colour};
use crate::locale::Locale;
use crate::model::rule::{Event, Rule, Topic, Trigger, Verb};
use crate::model::speech::Phrase;
use crate::model::{Direction, Item, ItemKind, LocationId};

const LABEL: Phrase = phrase!("Add a rule");

fn adding(
    pattern: Pattern,
    cx: &PanelContext,
) -> impl FnOnce(&mut Document) -> Option<Message> + use<> {
    let language = cx.language.to_owned();
    move |document| Some(GraphMessage::WriteRule(document.add_pattern(pattern, &language)).into())
}

/// Makes the rule, and opens it for its words.
pub fn add(pattern: Pattern, cx: &mut PanelContext) {
    cx.edit_then(LABEL, adding(pattern, cx));
}

pub fn button(ui: &mut Ui, name: &str, pattern: Pattern, cx: &mut PanelContext) {
    if widgets::button(ui, Some(Glyph::Plus), name).clicked() {
        add(pattern, cx);
    }
}

pub fn thing_buttons(ui: &mut Ui, thing: &Item, cx: &mut PanelContext) {
    let id = || thing.id.clone();
    let answer = |verb| Pattern::Answer(verb, id());
    let (plain, asking) = match thing.kind {
        ItemKind::Person => (
            [(tr!("Talks"), answer(Verb::Talk)), (tr!("Sells"), Pattern::Sells(id(), potion(cx)))],
            Some(tr!("Wants a thing…")),
        ),
        ItemKind::Scenery => (
            [(tr!("Is a sign"), answer(Verb::Read)), (tr!("Is a lever"), Pattern::Lever(id()))],
            Some(tr!("Needs a thing…")),
        ),
        ItemKind::Item => {
            ([(tr!("Is read"), answer(Verb::Read)), (tr!("Is used"), answer(Verb::Use))], None)
        }
    };
    let is_their_talk = |rule: &Rule| {
        rule.on == Trigger::Verb(Verb::Talk) && rule.thing.as_ref().is_none_or(|it| *it == thing.id)
    };
    if thing.kind == ItemKind::Person && !cx.document.rules().iter().any(is_their_talk) {
        widgets::note(
            ui,
            tr!("They have nothing to say yet. “Talks” lets them tell what they want."),
        );
    }
    widgets::buttons(ui, |ui| {
        let home = thing.location.filter(|&id| cx.document.location(id).is_some());
        let mut words = Words::new(home, cx);
        if let Some(item) = asking.and_then(|name| words.ask_for_item(ui, name)) {
            let pattern = match thing.kind {
                ItemKind::Person => Pattern::Wants { person: id(), item },
                _ => Pattern::Needs { thing: id(), item },
            };
            let change = adding(pattern, words.cx);
            words.commit(LABEL, change);
        }
        plain.into_iter().for_each(|(name, pattern)| button(ui, name, pattern, cx));
        button(ui, tr!("Another rule"), answer(Verb::Examine), cx);
    });
}

/// Players read a topic, so it is in the language that is being written.
fn potion(cx: &PanelContext) -> Topic {
    let speech = Locale::from_tag(cx.language).unwrap_or_default().speech();
    Topic(speech.during(|| tr!("topic|potion")).to_owned())
}

pub fn place_buttons(ui: &mut Ui, id: LocationId, cx: &mut PanelContext) {
    widgets::buttons(ui, |ui| {
        button(ui, tr!("On arriving"), Pattern::Event(Event::Enter, id), cx);
        if cx.document.map_of(id).is_some() {
            button(ui, tr!("Once cleared"), Pattern::Event(Event::Cleared, id), cx);
        }
        button(ui, tr!("Another rule"), Pattern::Blank(Some(id)), cx);
    });
}

/// Bars an exit until a flag is set, or until a rule that has none has fired.
pub fn gate_button(ui: &mut Ui, from: LocationId, direction: Direction, cx: &mut PanelContext) {
    let document = cx.document;
    let awaitable = || {
        let flags = document.memories().into_iter().filter_map(|memory| {
            let Memory::Flag(flag) = memory else { return None };
            let icon = Some((Glyph::Flag, colour::TEAL));
            Some(Choice { icon, ..Choice::new(Awaited::Flag(flag.clone()), flag.0) })
        });
        let can_set = |rule: &Rule| can_be_awaited(rule) && rule.sets().next().is_none();
        let rules = document.rules_where(can_set).into_iter().map(|id| Choice {
            icon: Some((Glyph::Bolt, colour::PINK)),
            ..Choice::new(Awaited::Rule(id), cx.wording().deed(&document.rules()[id.0]))
        });
        flags.chain(rules).collect()
    };
    let invent = |name: &str| {
        vec![Choice::invented(
            Awaited::Flag(document.unused_flag(name)),
            tr!("New flag “{0}”", name),
        )]
    };
    let picker = Picker::adder(ui, tr!("Waits for something…"));
    if let Some(awaited) =
        picker.or_invent(tr!("Find, or name a flag"), &invent).choose(ui, awaitable)
    {
        add(Pattern::Gate(from, direction, awaited), cx);
    }
}
