//! An author's words, in one language or several.

/// A piece of an adventure's prose.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Text {
    /// The same for every reader.
    Plain(String),
    /// Pairs of a language code and the words in that language, in the author's order.
    ByLanguage(Vec<(String, String)>),
}

impl Text {
    /// The words in the language with this code, or else in English, or else in any language.
    pub fn get(&self, language: &str) -> &str {
        match self {
            Self::Plain(words) => words,
            Self::ByLanguage(versions) => {
                let written = || versions.iter().filter(|(_, words)| !words.is_empty());
                let find = |wanted| best_for(wanted, written(), |(code, _)| code);
                let version = find(language).or_else(|| find("en")).or_else(|| written().next());
                version.map_or("", |(_, words)| words)
            }
        }
    }

    /// The words written for this very language. Plain words count as English.
    pub(crate) fn own(&self, language: &str) -> &str {
        match self {
            Self::Plain(words) if language == "en" => words,
            Self::Plain(_) => "",
            Self::ByLanguage(versions) => {
                let version = best_for(language, versions, |(code, _)| code);
                version.map_or("", |(_, words)| words)
            }
        }
    }

    /// The code of the first language that it has words in. Plain words count as English.
    pub(crate) fn first_language(&self) -> Option<&str> {
        match self {
            Self::Plain(words) => (!words.is_empty()).then_some("en"),
            Self::ByLanguage(versions) => {
                versions.iter().find(|(_, words)| !words.is_empty()).map(|(code, _)| code.as_str())
            }
        }
    }

    /// Changes the words in one language, and keeps the others.
    pub(crate) fn set(&mut self, language: &str, words: String) {
        let mut versions = match std::mem::take(self) {
            Self::Plain(_) if language == "en" => return *self = Self::Plain(words),
            Self::Plain(english) if english.is_empty() => Vec::new(),
            Self::Plain(english) => vec![("en".to_owned(), english)],
            Self::ByLanguage(versions) => versions,
        };
        match best_for(language, &mut versions, |(code, _)| code) {
            Some((_, old)) => *old = words,
            None => versions.push((language.to_owned(), words)),
        }
        *self = Self::ByLanguage(versions);
    }

    /// The words in every language.
    pub(crate) fn versions(&self) -> impl Iterator<Item = &str> {
        let (plain, translated) = match self {
            Self::Plain(words) => (Some(words), &[][..]),
            Self::ByLanguage(versions) => (None, &versions[..]),
        };
        plain.into_iter().chain(translated.iter().map(|(_, words)| words)).map(String::as_str)
    }

    /// Whether it says nothing in any language.
    pub(crate) fn is_blank(&self) -> bool {
        self.versions().all(|words| words.trim().is_empty())
    }
}

/// The version in `language`, or else the first in a regional form of it: `es-MX` for `es`.
fn best_for<T>(
    language: &str,
    versions: impl IntoIterator<Item = T>,
    code: fn(&T) -> &String,
) -> Option<T> {
    let is = |code: &str| code.eq_ignore_ascii_case(language);
    let fits = |code: &str| is(code) || code.split(['-', '_']).next().is_some_and(is);
    versions.into_iter().filter(|it| fits(code(it))).min_by_key(|it| !is(code(it)))
}

impl Default for Text {
    fn default() -> Self {
        Self::Plain(String::new())
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        Self::Plain(words.to_owned())
    }
}
