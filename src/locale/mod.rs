//! The game's own words in each language: one folder per language under `assets/lang`, holding
//! one JSON object per catalogue. A message that a language lacks is said in English.

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};
use std::fmt::{self, Display};
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use serde::Deserialize;

use crate::model::Text;
use crate::model::speech::Speech;
pub use crate::model::speech::fill;

static FOLDERS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/lang");

static LANGUAGES: LazyLock<Vec<Language>> = LazyLock::new(|| {
    let mut languages: Vec<_> = FOLDERS.dirs().filter_map(Language::read).collect();
    languages.sort_by_key(|language| (language.code != "en", language.code));
    languages
});

/// An enum of things to say. Each variant's kebab-case name is a key in its catalogue.
pub trait Message: Copy + Into<&'static str> {
    /// The name of the catalogue's file, without `.json`.
    const CATALOGUE: &'static str;
}

struct Language {
    code: &'static str,
    folder: &'static Dir<'static>,
    catalogues: HashMap<&'static str, HashMap<String, String>>,
    contractions: Vec<(String, String)>,
}

/// The part of `verbs.json` that isn't only the parser's.
#[derive(Default, Deserialize)]
struct Grammar {
    contractions: BTreeMap<String, String>,
}

impl Language {
    fn read(folder: &'static Dir<'static>) -> Option<Self> {
        let catalogues = folder.files().filter_map(|file| {
            Some((
                file.path().file_stem()?.to_str()?,
                serde_json::from_slice(file.contents()).ok()?,
            ))
        });
        let verbs = folder.get_file(folder.path().join("verbs.json"));
        let grammar: Option<Grammar> =
            verbs.and_then(|it| serde_json::from_slice(it.contents()).ok());
        let contractions = Vec::from_iter(grammar.unwrap_or_default().contractions);
        Some(Self {
            code: folder.path().to_str()?,
            folder,
            catalogues: catalogues.collect(),
            contractions,
        })
    }
}

/// One of the languages that the game speaks. The default is English.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Locale(usize);

impl Locale {
    /// Every language, English first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..LANGUAGES.len()).map(Self)
    }

    /// The language of a code or tag: `es`, `ca-ES` or `en_GB.UTF-8`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let code = tag.split(|letter: char| !letter.is_ascii_alphabetic()).next()?;
        Self::all().find(|locale| locale.code().eq_ignore_ascii_case(code))
    }

    /// The first of the user's languages that the game speaks.
    pub fn of_system() -> Self {
        sys_locale::get_locales().find_map(|tag| Self::from_tag(&tag)).unwrap_or_default()
    }

    /// The language that this thread speaks to authors in.
    pub fn spoken() -> Self {
        Self::from_tag(Speech::current().code).unwrap_or_default()
    }

    /// This language, for the words of the editor and `check`.
    pub fn speech(self) -> Speech {
        let Language { code, catalogues, contractions, .. } = &LANGUAGES[self.0];
        Speech { code, translations: catalogues.get("author"), contractions }
    }

    pub fn code(self) -> &'static str {
        LANGUAGES[self.0].code
    }

    pub fn say<M: Message>(self, message: M) -> &'static str {
        self.find(message).or_else(|| Self::default().find(message)).unwrap_or(message.into())
    }

    /// Says `message` with `values` in its `{0}`, `{1}` and so on.
    pub fn fill<M: Message>(self, message: M, values: &[&dyn Display]) -> String {
        fill(self.say(message), values)
    }

    /// An author's `text` in this language, or the nearest that it has.
    pub fn read(self, text: &Text) -> &str {
        text.get(self.code())
    }

    /// Another file of this language's folder.
    pub fn file(self, name: &str) -> Option<&'static str> {
        let folder = LANGUAGES[self.0].folder;
        folder.get_file(folder.path().join(name))?.contents_utf8()
    }

    fn find<M: Message>(self, message: M) -> Option<&'static str> {
        self.entry(M::CATALOGUE, message.into())
    }

    /// A message of a catalogue whose keys no enum lists, if this language has it.
    pub fn entry(self, catalogue: &str, key: &str) -> Option<&'static str> {
        LANGUAGES[self.0].catalogues.get(catalogue)?.get(key).map(String::as_str)
    }
}

impl fmt::Debug for Locale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())
    }
}

/// Fails unless every language says exactly the messages of `M`, with the same slots as English.
#[cfg(test)]
pub fn assert_complete<M: Message + strum::IntoEnumIterator>() {
    for locale in Locale::all() {
        for message in M::iter() {
            let key: &str = message.into();
            let said = locale.find(message).unwrap_or_else(|| panic!("{locale:?} lacks {key}"));
            assert_eq!(
                slots_of(said),
                slots_of(Locale::default().say(message)),
                "{locale:?}: {key}"
            );
        }
        let written = LANGUAGES[locale.0].catalogues[M::CATALOGUE].len();
        assert_eq!(written, M::iter().count(), "{locale:?} has unused messages");
    }
}

#[cfg(test)]
fn slots_of(said: &str) -> Vec<bool> {
    (0..9).map(|slot| said.contains(&format!("{{{slot}}}"))).collect()
}

/// Every message of every catalogue in every language. A playtest draws some of the author's too.
#[cfg(test)]
pub fn every_message() -> impl Iterator<Item = &'static str> {
    let catalogues = LANGUAGES.iter().flat_map(|language| language.catalogues.values());
    catalogues.flat_map(HashMap::values).map(String::as_str)
}
