//! Texts that are missing in a language which most of the adventure is written in.

use std::collections::BTreeMap;

use super::{RulePlaces, named};
use crate::model::rule::{Effect, RuleId};
use crate::model::{Adventure, Code, Ending, Item, Location, Problem, Text};

#[derive(Clone, Copy)]
enum Owner<'a> {
    Adventure,
    Location(&'a Location),
    Ending(&'a Ending),
    Item(&'a Item),
    Rule(RuleId),
}

pub fn missing(adventure: &Adventure) -> impl Iterator<Item = Problem> {
    let (mut written, mut total) = (BTreeMap::<&str, usize>::new(), 0);
    for text in owners(adventure).flat_map(|owner| texts(adventure, owner)) {
        total += 1;
        match text {
            Text::Plain(_) => *written.entry("en").or_default() += 1,
            Text::ByLanguage(versions) => (versions.iter().filter(|(_, words)| !words.is_empty()))
                .for_each(|(code, _)| *written.entry(code).or_default() += 1),
        }
    }
    written.retain(|_, count| *count * 2 > total && *count < total);
    let places = RulePlaces::of(adventure);
    owners(adventure).filter_map(move |owner| {
        let lacks = |code: &&str| texts(adventure, owner).any(|text| text.own(code).is_empty());
        let lacking: Vec<_> = written.keys().copied().filter(lacks).collect();
        let what = (!lacking.is_empty())
            .then(|| tr!("has a text that isn't in {0} yet", lacking.join(tr!(" or "))))?;
        let of = |name: String| Problem::new(Code::Untranslated, format!("{name} {what}"));
        Some(match owner {
            Owner::Adventure => of(tr!("the adventure's title").to_owned()),
            Owner::Location(it) => of(named(it)).in_location(it.id),
            Owner::Ending(it) => of(super::numbered(it.id)).in_ending(it.id),
            Owner::Item(it) => of(format!("\"{}\"", it.id)),
            Owner::Rule(id) => places.problem(id, Code::Untranslated, &what),
        })
    })
}

fn owners(adventure: &Adventure) -> impl Iterator<Item = Owner<'_>> {
    (std::iter::once(Owner::Adventure).chain(adventure.locations.iter().map(Owner::Location)))
        .chain(adventure.endings.iter().map(Owner::Ending))
        .chain(adventure.items.iter().map(Owner::Item))
        .chain((0..adventure.rules.len()).map(|index| Owner::Rule(RuleId(index))))
}

/// One plain word is left out: it may be a name that every language shares.
fn texts<'a>(adventure: &'a Adventure, owner: Owner<'a>) -> impl Iterator<Item = &'a Text> {
    let all = match owner {
        Owner::Adventure => vec![&adventure.title, &adventure.about.blurb],
        Owner::Location(it) => ([&it.name, &it.description].into_iter())
            .chain(it.descriptions.iter().map(|entry| &entry.description))
            .chain(it.exits.iter().flat_map(|exit| [&exit.description, &exit.refusal]))
            .collect(),
        Owner::Ending(it) => vec![&it.title, &it.text],
        Owner::Item(it) => vec![&it.name, &it.description],
        Owner::Rule(id) => {
            let rule = &adventure.rules[id.0];
            let said = |it: &'a Effect| if let Effect::Say(text) = it { Some(text) } else { None };
            rule.effects.iter().filter_map(said).chain([&rule.label]).collect()
        }
    };
    let is_a_name = |text: &Text| matches!(text, Text::Plain(words) if !words.contains(' '));
    all.into_iter().filter(move |text| !text.is_blank() && !is_a_name(text))
}
