//! The verbs that rules can answer, as each language's `verbs.json` spells and names them.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::locale::Locale;
use crate::model::rule::Verb;

static FILES: LazyLock<Vec<(Locale, Verbs)>> = LazyLock::new(|| {
    let read = |locale: Locale| serde_json::from_str(locale.file("verbs.json")?).ok();
    Locale::all().map(|locale| (locale, read(locale).unwrap_or_default())).collect()
});

/// One language's file. A test checks that every file reads whole.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Verbs {
    /// The frame of a verb that has none of its own.
    frame: String,
    pub go_to: String,
    pub ask: String,
    pub ask_label: String,
    /// A topic, after any other verb.
    pub about: String,
    /// Pairs of words that are written as one: "a el" is "al".
    contractions: HashMap<String, String>,
    /// Words and phrases that may be left out of a command: "carefully", "try to".
    pub asides: Vec<String>,
    verbs: HashMap<String, Wording>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wording {
    /// What its button says.
    pub name: String,
    /// What follows the verb: "{0} to {1}".
    frame: Option<String>,
    /// Its spellings, the usual one first.
    pub words: Vec<String>,
}

impl Verbs {
    pub fn of(locale: Locale) -> &'static Self {
        &FILES.iter().find(|(it, _)| *it == locale).unwrap_or(&FILES[0]).1
    }

    pub fn wording(&self, verb: &Verb) -> Option<&Wording> {
        self.verbs.get(verb.name())
    }

    /// What follows `verb` when it has these objects. An author's verb that is a `spelling` of a
    /// classic one borrows its frame.
    pub fn objects(&self, verb: &Verb, spelling: &str, names: &[&str]) -> String {
        let akin = || {
            let mut classics = <Verb as strum::IntoEnumIterator>::iter();
            classics
                .find_map(|it| self.wording(&it).filter(|it| it.words.contains(&spelling.into())))
        };
        let frame = self.wording(verb).or_else(akin).and_then(|it| it.frame.as_ref());
        let before_each = frame.unwrap_or(&self.frame).split(['{', '}']).step_by(2);
        before_each.zip(names).flat_map(|(before, name)| [before, name]).collect()
    }

    /// `text` with single spaces, and with its contractions made.
    pub fn polished(&self, text: &str) -> String {
        let mut words: Vec<&str> = Vec::new();
        for word in text.split_whitespace() {
            let joined = words.last().and_then(|it| self.contractions.get(&format!("{it} {word}")));
            words.truncate(words.len() - usize::from(joined.is_some()));
            words.push(joined.map_or(word, String::as_str));
        }
        words.join(" ")
    }
}
