//! The list of every rule, and the page that says where a flag or a counter is set and tested.

use std::collections::BTreeSet;

use egui::{Id, RichText, Ui};

use super::{Page, back_button, patterns, rule_rows};
use crate::document::{Memory, Pattern};
use crate::editor::fields::draft;
use crate::editor::graph::{GraphMessage, Selection};
use crate::editor::panel::PanelContext;
use crate::editor::widgets::{self, Glyph, colour};
use crate::model::Mention;
use crate::model::rule::{Condition, Effect, Rule};
use crate::story::fold;

pub fn all_rules(ui: &mut Ui, selection: &Selection, cx: &mut PanelContext) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(tr!("Rules")).size(16.0).color(colour::PINK));
        patterns::button(ui, tr!("New rule"), Pattern::Blank(None), cx);
    });
    let field = Id::new("rule search");
    let mut query: String = ui.data(|data| data.get_temp(field)).unwrap_or_default();
    if selection.wants_naming {
        widgets::focus_and_select(ui.ctx(), field, &query);
    }
    widgets::text_field(ui, field, &mut query, tr!("Find a rule by any of its words"), 1);
    let wanted = fold(&query);
    ui.data_mut(|data| data.insert_temp(field, query));
    let fits = |text: &str| {
        let text = fold(text);
        wanted.split_whitespace().all(|word| text.contains(word))
    };
    let found = cx.document.rules_where(|rule| wanted.is_empty() || fits(&all_words(rule, cx)));
    if cx.document.rules().is_empty() {
        widgets::note(
            ui,
            tr!(
                "A rule makes the world answer: when the player does something, if some conditions hold, then something happens. The quickest way to one is the form of a person, a piece of scenery or an exit."
            ),
        );
    }
    rule_rows(ui, &found, cx);
    memory_rows(ui, cx.document.memories().into_iter().filter(|it| fits(it.name())).collect(), cx);
}

/// Its sentence, and what that leaves out.
fn all_words(rule: &Rule, cx: &PanelContext) -> String {
    let said = rule
        .effects
        .iter()
        .filter_map(|it| if let Effect::Say(text) = it { Some(text) } else { None });
    let texts = said.chain([&rule.label]).flat_map(|text| text.versions());
    let rest = texts.chain(rule.words.all()).chain(rule.once.iter().map(|flag| flag.0.as_str()));
    rest.fold(cx.wording().rule(rule), |all, more| all + " " + more)
}

pub fn memory_rows(ui: &mut Ui, memories: BTreeSet<Memory>, cx: &mut PanelContext) {
    if !memories.is_empty() {
        widgets::heading(ui, tr!("Flags and counters"));
    }
    for memory in memories.into_iter().take(100) {
        let icon = Some((Glyph::Flag, colour::TEAL));
        if widgets::list_row(ui, icon, memory.name(), tr!("uses, rename"), false).clicked() {
            cx.send(GraphMessage::Open(Page::Memory(memory)));
        }
    }
}

pub fn memory_form(ui: &mut Ui, memory: &Memory, selection: &mut Selection, cx: &mut PanelContext) {
    let (document, wanted) = (cx.document, memory.mention());
    let (noun, changed) = if let Memory::Flag(_) = memory {
        (tr!("Flag"), tr!("Set by"))
    } else {
        (tr!("Counter"), tr!("Changed by"))
    };
    back_button(ui, selection, cx);
    ui.label(RichText::new(noun).size(16.0).color(colour::TEAL));
    let typed = widgets::labelled(ui, tr!("Name"), |ui| {
        draft(ui, memory.name(), tr!("What rules call it"))
    });
    if let Some(name) = typed {
        let old = memory.clone();
        cx.edit_field_then(phrase!("Rename a flag"), move |document| {
            Some(GraphMessage::Open(Page::Memory(document.rename_memory(&old, &name)?)).into())
        });
    }
    widgets::note(
        ui,
        tr!("A new name goes into every rule, unless it is taken. Players never see it."),
    );

    let is_once = |rule: &Rule| rule.once.as_ref().map(Mention::Flag) == Some(wanted);
    let does = |rule: &Rule, clears: bool| {
        let effects = rule.effects.iter().filter(|it| matches!(it, Effect::Clear(_)) == clears);
        effects.flat_map(Effect::mentions).any(|it| it == wanted)
    };
    let tests = |rule: &Rule| rule.tests().flat_map(Condition::mentions).any(|it| it == wanted);
    for (name, rules, is_expected) in [
        (changed, document.rules_where(|rule| is_once(rule) || does(rule, false)), true),
        (tr!("Cleared by"), document.rules_where(|rule| does(rule, true)), false),
        (tr!("Tested by"), document.rules_where(tests), true),
    ] {
        if is_expected || !rules.is_empty() {
            widgets::heading(ui, name);
            rule_rows(ui, &rules, cx);
        }
        if is_expected && rules.is_empty() {
            widgets::note(ui, tr!("No rule."));
        }
    }
}
