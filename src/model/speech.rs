//! What the editor and `check` say to an author, in the author's language.
//!
//! Such words are written in English where they are used, inside `tr!`, `plural!` or `phrase!`. That
//! English is their key in each `author.json` under `assets/lang`. Where it has two meanings, the
//! one that is meant goes before a bar: `"cell|Start"`.
//!
//! A thread speaks English except inside [`Speech::during`], so the library always does.

use std::cell::Cell;
use std::collections::HashMap;
use std::fmt::{self, Display};

/// Words to be said later, in whatever language is spoken then. It can be a constant.
macro_rules! phrase {
    ($english:literal) => {
        $crate::model::speech::Phrase::new($english)
    };
}

/// Says words now: a `&'static str`, or with values for `{0}`, `{1}` and so on, a `String`.
macro_rules! tr {
    ($english:literal $(,)?) => {{
        const _: () = assert!($crate::model::speech::slots($english) == 0);
        phrase!($english).said()
    }};
    ($english:literal, $($value:expr),+ $(,)?) => {{
        const _: () =
            assert!($crate::model::speech::slots($english) == [$(stringify!($value)),+].len());
        phrase!($english).with(&[$(&$value),+])
    }};
}

/// As `tr!`, with one wording for when the first value is 1 and another for any other count.
macro_rules! plural {
    ($one:literal, $many:literal, $count:expr $(, $value:expr)* $(,)?) => {
        match $count {
            count @ 1 => phrase!($one).with(&[&count $(, &$value)*]),
            count => tr!($many, count $(, $value)*),
        }
    };
}

thread_local! {
    static SPOKEN: Cell<Speech> = const { Cell::new(Speech::ENGLISH) };
}

/// A language to speak to authors in. `Locale::speech` makes one.
#[derive(Clone, Copy)]
pub struct Speech {
    pub code: &'static str,
    pub translations: Option<&'static HashMap<String, String>>,
    /// Pairs of words that are written as one: "a el" is "al".
    pub contractions: &'static [(String, String)],
}

impl Speech {
    pub const ENGLISH: Self = Self { code: "en", translations: None, contractions: &[] };

    /// What this thread speaks now. Work that is sent to another thread must take it along.
    pub fn current() -> Self {
        SPOKEN.get()
    }

    pub fn during<T>(self, work: impl FnOnce() -> T) -> T {
        let before = SPOKEN.replace(self);
        let result = work();
        SPOKEN.set(before);
        result
    }

    /// `text` with its contractions made. A name that is put into a sentence may bring an article.
    pub fn contracted(self, text: String) -> String {
        self.contractions.iter().fold(text, |text, (pair, word)| {
            text.replace(&format!(" {pair} "), &format!(" {word} "))
        })
    }
}

impl PartialEq for Speech {
    fn eq(&self, other: &Self) -> bool {
        self.code == other.code
    }
}

/// Words that have translations. Only `phrase!` should make one, so that tests find them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Phrase(&'static str);

impl Phrase {
    pub const fn new(key: &'static str) -> Self {
        Self(key)
    }

    pub fn said(self) -> &'static str {
        match Speech::current().translations.and_then(|all| all.get(self.0)) {
            Some(translation) => translation,
            None => self.0.split_once('|').map_or(self.0, |(_, english)| english),
        }
    }

    /// Says it with `values` in its `{0}`, `{1}` and so on.
    pub fn with(self, values: &[&dyn Display]) -> String {
        Speech::current().contracted(fill(self.said(), values))
    }
}

impl Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.said())
    }
}

/// `pattern` with `values` in its `{0}`, `{1}` and so on. Braces in a value stay as they are.
pub fn fill(pattern: &str, values: &[&dyn Display]) -> String {
    let mut pieces = pattern.split('{');
    let mut said = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (slot, rest) = piece.split_once('}').unwrap_or(("", piece));
        let value = slot.parse().ok().and_then(|slot: usize| values.get(slot));
        said.extend(value.map(ToString::to_string));
        said.push_str(rest);
    }
    said
}

/// How many values `pattern` takes.
pub const fn slots(pattern: &str) -> usize {
    let (mut rest, mut count) = (pattern.as_bytes(), 0);
    while let [first, after @ ..] = rest {
        if let (b'{', [digit @ b'0'..=b'9', ..]) = (*first, after)
            && (*digit - b'0') as usize >= count
        {
            count = (*digit - b'0') as usize + 1;
        }
        rest = after;
    }
    count
}
