//! The words of every language at once, from each `vocabulary.json`. A word may have several
//! meanings, even in one language: its place in the sentence chooses among them.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use strum::{EnumIter, EnumString};

use crate::locale::Locale;
use crate::model::{Direction, rule};
use crate::story::words::{Token, words};
use crate::story::{Act, Command};

pub static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(Vocabulary::read);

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
    /// What a move may go through: "the stairs".
    Passage,
    /// A pronoun that is written as part of its verb: the end of "cógela".
    Suffix,
}

/// One way to say something.
#[derive(Debug)]
pub struct Entry {
    pub meaning: Meaning,
    pub locale: Locale,
    /// As the file spells it.
    pub spelling: String,
    pub words: Vec<String>,
    /// The words that follow the object, in a verb such as "pick * up".
    pub closing: Vec<String>,
}

pub struct Vocabulary {
    entries: Vec<Entry>,
    by_first_word: HashMap<String, Vec<usize>>,
    known: HashSet<String>,
}

impl Vocabulary {
    fn read() -> Self {
        let entries: Vec<Entry> = Locale::all().flat_map(entries_of).collect();
        let mut by_first_word = HashMap::<_, Vec<_>>::new();
        for (index, entry) in entries.iter().enumerate() {
            by_first_word.entry(entry.words[0].clone()).or_default().push(index);
        }
        let known = entries.iter().flat_map(|entry| entry.words.iter().chain(&entry.closing));
        Self { known: known.cloned().collect(), entries, by_first_word }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn knows(&self, word: &str) -> bool {
        self.known.contains(word) || self.verb_with_suffix(word).is_some()
    }

    /// Whether `word`, by itself, can be this particle.
    pub fn is(&self, word: &str, particle: Particle) -> bool {
        self.meanings(word).any(|meaning| meaning == Meaning::Particle(particle))
    }

    pub fn meanings(&self, word: &str) -> impl Iterator<Item = Meaning> {
        self.starting_with(word).filter(|entry| entry.words.len() == 1).map(|entry| entry.meaning)
    }

    /// The entries that `tokens` begin with.
    pub fn opening<'a>(&'a self, tokens: &'a [Token]) -> impl Iterator<Item = &'a Entry> {
        let first = tokens.first().map_or("", |token| &token.plain);
        self.starting_with(first).filter(|entry| {
            tokens.get(..entry.words.len()).is_some_and(|start| spells(start, &entry.words))
        })
    }

    /// How many of the first `tokens` make up this particle.
    pub fn particle(&self, tokens: &[Token], particle: Particle) -> Option<usize> {
        let entries = self.opening(tokens).filter(|it| it.meaning == Meaning::Particle(particle));
        entries.map(|entry| entry.words.len()).max()
    }

    /// The verb of a word such as "cógela".
    pub fn verb_with_suffix(&self, word: &str) -> Option<Verb> {
        let suffix = Meaning::Particle(Particle::Suffix);
        let suffixes = self.entries.iter().filter(|entry| entry.meaning == suffix);
        let stems = suffixes.filter_map(|entry| word.strip_suffix(&entry.words[0]));
        let mut meanings = stems.filter(|stem| stem.len() > 2).flat_map(|stem| self.meanings(stem));
        meanings.find_map(|meaning| match meaning {
            Meaning::Verb(verb) if verb.takes_things() => Some(verb),
            _ => None,
        })
    }

    fn starting_with(&self, word: &str) -> impl Iterator<Item = &Entry> + use<'_> {
        self.by_first_word.get(word).into_iter().flatten().map(|&index| &self.entries[index])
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
            Self::Quit => Command::Quit,
            _ => return None,
        })
    }

    pub const fn takes_things(self) -> bool {
        use Verb::*;
        matches!(self, Look | Examine | Take | Drop | Light | PutOut | Use)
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
            let (opening, closing) = spelling.split_once('*').unwrap_or((spelling, ""));
            let (words, closing) = (words(opening).collect(), words(closing).collect());
            entries.push(Entry { meaning, locale, spelling: spelling.to_owned(), words, closing });
        }
    }
    entries.retain(|entry| !entry.words.is_empty());
    entries
}
