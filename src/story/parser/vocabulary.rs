//! The words of every language at once, from each `vocabulary.json`. A word may have several
//! meanings, even in one language: its place in the sentence chooses among them.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use strum::{EnumIter, EnumString};

use crate::locale::Locale;
use crate::model::{Direction, rule};
use crate::story::words::{Token, words};
use crate::story::{Act, Command};

pub static VOCABULARY: LazyLock<Vocabulary> =
    LazyLock::new(|| Locale::all().flat_map(entries_of).collect());

/// A key of `vocabulary.json`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Direction(Direction),
    Verb(Verb),
    Particle(Particle),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Verb {
    Go,
    Back,
    Look,
    Examine,
    Exits,
    Places,
    Take,
    Drop,
    Inventory,
    Light,
    PutOut,
    Use,
    Wait,
    Again,
    Undo,
    TryAgain,
    RestartDungeon,
    Restart,
    Save,
    Load,
    Saves,
    Help,
    Hint,
    Quit,
}

/// The small words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Particle {
    /// Joins things or commands.
    And,
    /// Joins commands.
    Then,
    All,
    Except,
    It,
    First,
    Second,
    Third,
    /// Articles, prepositions and courtesies, which are skipped.
    Filler,
    /// The spellings of `It` that stand for several things.
    Them,
    /// A pronoun for a person.
    Him,
    /// The player.
    Me,
    /// What may come before a second object: "to", "with", "under".
    Link,
    /// What comes before a topic.
    About,
    /// A pronoun for whom something is done to, which is skipped: the end of "dale" or "dona-li".
    Whom,
    /// What a move may go through: "the stairs".
    Passage,
    /// A pronoun that is written as part of its verb: the end of "cógela".
    Suffix,
}

/// A pronoun for what was last named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pronoun {
    It,
    Them,
}

/// One way to say something.
#[derive(Debug)]
pub struct Entry<M = Meaning> {
    pub meaning: M,
    pub locale: Locale,
    /// As the file spells it.
    pub spelling: String,
    pub words: Vec<String>,
    /// The words that follow the object, in a verb such as "pick * up".
    pub closing: Vec<String>,
}

#[derive(Debug)]
pub struct Vocabulary<M = Meaning> {
    entries: Vec<Entry<M>>,
    by_first_word: HashMap<String, Vec<usize>>,
    known: HashSet<String>,
}

impl<M> Entry<M> {
    pub fn new(meaning: M, locale: Locale, spelling: &str) -> Self {
        let (opening, closing) = spelling.split_once('*').unwrap_or((spelling, ""));
        let (words, closing) = (words(opening).collect(), words(closing).collect());
        Self { meaning, locale, spelling: spelling.to_owned(), words, closing }
    }

    /// What is left of `rest` once its closing words are taken off the end, if they are there.
    pub fn before_closing<'a>(&self, rest: &'a [Token]) -> Option<&'a [Token]> {
        let (object, closing) = rest.split_at(rest.len().checked_sub(self.closing.len())?);
        spells(closing, &self.closing).then_some(object)
    }
}

impl<M> FromIterator<Entry<M>> for Vocabulary<M> {
    fn from_iter<I: IntoIterator<Item = Entry<M>>>(entries: I) -> Self {
        let entries: Vec<_> = entries.into_iter().filter(|it| !it.words.is_empty()).collect();
        let mut by_first_word = HashMap::<_, Vec<_>>::new();
        for (index, entry) in entries.iter().enumerate() {
            by_first_word.entry(entry.words[0].clone()).or_default().push(index);
        }
        let known = entries.iter().flat_map(|entry| entry.words.iter().chain(&entry.closing));
        Self { known: known.cloned().collect(), entries, by_first_word }
    }
}

impl<M> Vocabulary<M> {
    pub fn entries(&self) -> &[Entry<M>] {
        &self.entries
    }

    /// Whether `word` is in any of its entries.
    pub fn has(&self, word: &str) -> bool {
        self.known.contains(word)
    }

    /// The entries that `tokens` begin with.
    pub fn opening<'a, 't>(
        &'a self,
        tokens: &'t [Token],
    ) -> impl Iterator<Item = &'a Entry<M>> + use<'a, 't, M> {
        let first = tokens.first().map_or("", |token| &token.plain);
        self.starting_with(first).filter(|entry| {
            tokens.get(..entry.words.len()).is_some_and(|start| spells(start, &entry.words))
        })
    }

    pub fn starting_with(&self, word: &str) -> impl Iterator<Item = &Entry<M>> + use<'_, M> {
        self.by_first_word.get(word).into_iter().flatten().map(|&index| &self.entries[index])
    }
}

impl Vocabulary {
    pub fn knows(&self, word: &str) -> bool {
        self.has(word) || self.verb_with_suffix(word).is_some()
    }

    /// Whether `word`, by itself, can be this particle.
    pub fn is(&self, word: &str, particle: Particle) -> bool {
        self.meanings(word).any(|meaning| meaning == Meaning::Particle(particle))
    }

    pub fn meanings(&self, word: &str) -> impl Iterator<Item = Meaning> {
        self.starting_with(word).filter(|entry| entry.words.len() == 1).map(|entry| entry.meaning)
    }

    /// How many of the first `tokens` make up this particle.
    pub fn particle(&self, tokens: &[Token], particle: Particle) -> Option<usize> {
        let entries = self.opening(tokens).filter(|it| it.meaning == Meaning::Particle(particle));
        entries.map(|entry| entry.words.len()).max()
    }

    /// The spellings of a particle, in every language.
    pub fn spellings(&self, particle: Particle) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.meaning == Meaning::Particle(particle))
    }

    /// The verb and pronoun of a word such as "cógela".
    pub fn verb_with_suffix(&self, word: &str) -> Option<(Verb, Pronoun)> {
        self.spellings(Particle::Suffix).find_map(|suffix| {
            let stem = word.strip_suffix(&suffix.words[0]).filter(|stem| stem.len() > 2)?;
            self.meanings(stem).find_map(|meaning| match meaning {
                Meaning::Verb(verb) if verb.on_things().is_some() => {
                    Some((verb, Pronoun::of(&suffix.words[0])))
                }
                _ => None,
            })
        })
    }
}

impl Pronoun {
    /// The number of a word that is a pronoun.
    pub fn of(word: &str) -> Self {
        if VOCABULARY.is(word, Particle::Them) { Self::Them } else { Self::It }
    }
}

impl Verb {
    /// What it asks for with no other word, if that is a whole command.
    pub fn alone(self) -> Option<Command> {
        Some(match self {
            Self::Back => Command::Back,
            Self::Look => Command::Look,
            Self::Exits => Command::Exits,
            Self::Places => Command::Places,
            Self::Inventory => Command::Inventory,
            Self::Wait => Command::Act(Act::bare(rule::Verb::Wait)),
            Self::Undo => Command::Undo,
            Self::TryAgain => Command::TryAgain,
            Self::RestartDungeon => Command::RestartDungeon,
            Self::Restart => Command::Restart,
            Self::Save => Command::Save(None),
            Self::Load => Command::Load(None),
            Self::Saves => Command::Saves,
            Self::Help => Command::Help,
            Self::Hint => Command::Hint,
            Self::Quit => Command::Quit,
            _ => return None,
        })
    }

    /// What it does to a thing, if it takes one.
    pub const fn on_things(self) -> Option<rule::Verb> {
        Some(match self {
            Self::Look | Self::Examine => rule::Verb::Examine,
            Self::Take => rule::Verb::Take,
            Self::Drop => rule::Verb::Drop,
            Self::Light => rule::Verb::Light,
            Self::PutOut => rule::Verb::PutOut,
            Self::Use => rule::Verb::Use,
            _ => return None,
        })
    }
}

impl Meaning {
    pub fn from_key(key: &str) -> Option<Self> {
        let direction = Direction::ALL.into_iter().find(|way| way.name() == key);
        (direction.map(Self::Direction))
            .or_else(|| key.parse().ok().map(Self::Verb))
            .or_else(|| key.parse().ok().map(Self::Particle))
    }
}

pub fn spells(tokens: &[Token], words: &[String]) -> bool {
    tokens.iter().map(|token| &token.plain).eq(words)
}

/// A language's file, in its own order. A test checks that every file reads whole.
pub fn file_of(locale: Locale) -> serde_json::Map<String, serde_json::Value> {
    let file = locale.file("vocabulary.json").unwrap_or_default();
    serde_json::from_str(file).unwrap_or_default()
}

fn entries_of(locale: Locale) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (key, spellings) in file_of(locale) {
        let Some(meaning) = Meaning::from_key(&key) else { continue };
        for spelling in spellings.as_array().into_iter().flatten().filter_map(|it| it.as_str()) {
            entries.push(Entry::new(meaning, locale, spelling));
        }
    }
    entries
}
