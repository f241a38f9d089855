//! What the game says to a verb that no rule answers, from each language's `replies.json`. Its keys
//! are a verb, or `other`, and the form of the command: `pull.thing`.

use super::parser::Verbs;
use super::{Act, Phrase, Story};
use crate::locale::{Locale, fill};
use crate::model::ItemKind;
use crate::model::rule::Verb;

#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum Form {
    Bare,
    Thing,
    Person,
    Pair,
    Topic,
}

impl Story {
    pub(super) fn stock_reply(&self, act: &Act, locale: Locale) -> String {
        let thing = act.thing.as_ref().and_then(|id| self.book.item(id));
        let with = act.with.as_ref().and_then(|id| self.book.item(id));
        let is_to_nobody =
            act.verb == Verb::Show && with.is_some_and(|it| it.kind != ItemKind::Person);
        let forms: &[Form] = match thing.map(|item| item.kind) {
            None => &[Form::Bare],
            Some(ItemKind::Person) if act.topic.is_some() => &[Form::Topic, Form::Person],
            Some(ItemKind::Person) => &[Form::Person],
            Some(_) if act.with.is_some() && !is_to_nobody => &[Form::Pair, Form::Thing],
            Some(_) => &[Form::Thing],
        };
        let names: Vec<_> = act.objects().map(|id| self.book.item_name(id, locale)).collect();
        reply(&act.verb, forms, &names, locale)
    }
}

/// The reply to a verb whose object is only a word of the prose.
pub(super) fn about_prose(verb: &Verb, locale: Locale) -> String {
    reply(verb, &[Form::Thing], &[locale.say(Phrase::That)], locale)
}

/// The verb's reply in the first of `forms` that it has, or else the one for any other verb.
fn reply(verb: &Verb, forms: &[Form], names: &[&str], locale: Locale) -> String {
    let mut keys = [verb.name(), "other"]
        .into_iter()
        .flat_map(|verb| forms.iter().map(move |&form| format!("{verb}.{}", <&str>::from(form))));
    let entry =
        |key: &str| [locale, Locale::default()].iter().find_map(|it| it.entry("replies", key));
    let pattern = keys.find_map(|key| entry(&key)).unwrap_or_default();
    let name = |nth: usize| names.get(nth).copied().unwrap_or_default();
    Verbs::of(locale).polished(&fill(pattern, &[&name(0), &name(1)]))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use strum::IntoEnumIterator;

    use super::*;

    #[test]
    fn every_language_has_the_same_replies_and_one_for_each_verb() {
        let slots = |locale: Locale| {
            let file: BTreeMap<String, String> =
                serde_json::from_str(locale.file("replies.json").unwrap()).unwrap();
            Vec::from_iter(file.into_iter().map(|(key, said)| (key, said.contains("{1}"))))
        };
        let english = slots(Locale::default());
        assert!(english.iter().all(|(key, has_second)| !has_second || key.ends_with(".pair")));
        for locale in Locale::all() {
            assert_eq!(slots(locale), english, "{locale:?}");
            for verb in Verb::iter().filter(|verb| ![Verb::Go, Verb::Look].contains(verb)) {
                assert!(locale.entry("replies", &format!("{}.bare", verb.name())).is_some());
            }
        }
    }
}
