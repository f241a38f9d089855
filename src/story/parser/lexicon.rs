//! The words for what rules can answer: the classic verbs, and an adventure's own verbs and topics.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::LazyLock;

use strum::IntoEnumIterator;

use super::grammar::content;
use super::verbs::Verbs;
use super::vocabulary::{Entry, Meaning, Particle, Pronoun, VOCABULARY, Vocabulary};
use crate::locale::Locale;
use crate::model::ItemId;
use crate::model::rule::{Topic, Verb};
use crate::story::Book;
use crate::story::words::{Token, tokens, words};

/// The spellings of `verbs.json`, then those of the verbs in `vocabulary.json` that act on things.
/// Of verbs that share a spelling, the one that it usually means comes first.
pub static CLASSICS: LazyLock<Vocabulary<Verb>> = LazyLock::new(|| {
    let mut entries = Vec::new();
    for (locale, verb) in Locale::all().flat_map(|it| Verb::iter().map(move |verb| (it, verb))) {
        let spellings = Verbs::of(locale).wording(&verb).into_iter().flat_map(|it| &it.words);
        entries.extend(
            spellings.enumerate().map(|(nth, it)| (nth, Entry::new(verb.clone(), locale, it))),
        );
    }
    entries.sort_by_key(|(nth, _)| *nth > 0);
    let plain = VOCABULARY.entries().iter().filter_map(|entry| {
        let Meaning::Verb(verb) = entry.meaning else { return None };
        Some(Entry::new(verb.on_things()?, entry.locale, &entry.spelling))
    });
    entries.into_iter().map(|(_, entry)| entry).chain(plain).collect()
});

/// What an adventure adds to the language.
#[derive(Debug)]
pub struct Lexicon {
    verbs: Vocabulary<Verb>,
    /// The author's verbs that are a spelling of each classic one.
    synonyms: HashMap<Verb, BTreeSet<Verb>>,
    /// The words of each spelling of each topic, without their articles.
    topics: BTreeMap<Topic, BTreeSet<Vec<String>>>,
    verbs_with_topics: HashSet<Verb>,
    /// The words of topics and of things' ids.
    nouns: HashSet<String>,
}

/// A verb that a clause may begin with.
#[derive(Clone, Copy)]
pub struct Opening<'a> {
    pub verb: &'a Verb,
    /// How many words the verb takes.
    pub length: usize,
    pub object: &'a [Token],
    pub suffix: Option<Pronoun>,
}

impl Lexicon {
    pub fn of(book: &Book) -> Self {
        let (mut spellings, mut verbs_with_topics) = (BTreeSet::new(), HashSet::from([Verb::Talk]));
        let mut topics = BTreeMap::<_, BTreeSet<_>>::new();
        for rule in book.rules() {
            let own = rule.also.iter().filter(|verb| matches!(verb, Verb::Own(_)));
            spellings.extend(own.map(|verb| (verb, verb.name())));
            let Some(verb) = rule.acting_verb() else { continue };
            if let Verb::Own(name) = verb {
                spellings.insert((verb, name.as_str()));
            }
            let Some(topic) = &rule.topic else {
                spellings.extend(rule.words.all().map(|spelling| (verb, spelling)));
                continue;
            };
            verbs_with_topics.insert(verb.clone());
            let thing = book.item(&ItemId(topic.0.clone())).into_iter();
            let names =
                thing.flat_map(|it| it.name.versions().chain(it.aliases.iter().map(|it| &**it)));
            let all = rule.words.all().chain(names).chain([topic.0.as_str()]).map(bare_words);
            topics.entry(topic.clone()).or_default().extend(all.filter(|it| !it.is_empty()));
        }
        let mut synonyms = HashMap::<_, BTreeSet<_>>::new();
        let own = book.rules().iter().filter_map(|rule| rule.acting_verb());
        for verb in own.filter(|verb| matches!(verb, Verb::Own(_))) {
            let name = tokens(verb.name());
            let whole = |it: &&Entry<_>| it.words.len() == name.len() && it.closing.is_empty();
            for classic in CLASSICS.opening(&name).filter(whole) {
                synonyms.entry(classic.meaning.clone()).or_default().insert(verb.clone());
            }
        }
        let ids = book.bundle().adventure.items.iter().flat_map(|item| words(&item.id.0));
        let nouns = topics.values().flatten().flatten().cloned().chain(ids).collect();
        let entry =
            |(verb, spelling): (&Verb, _)| Entry::new(verb.clone(), Locale::default(), spelling);
        let verbs = spellings.into_iter().map(entry).collect();
        Self { verbs, synonyms, topics, verbs_with_topics, nouns }
    }

    pub(super) fn knows(&self, word: &str) -> bool {
        CLASSICS.has(word) || self.verbs.has(word) || self.nouns.contains(word)
    }

    /// The verbs that `clause` may begin with, after any filler: the longest first, and the
    /// author's before the classics.
    pub(super) fn openings<'a>(&'a self, mut clause: &'a [Token]) -> Vec<Opening<'a>> {
        loop {
            let mut found = self.openings_at(clause);
            found.sort_by_key(|opening| Reverse(opening.length));
            let mut seen = HashSet::new();
            found.retain(|it| seen.insert((it.verb, it.length, it.object.len())));
            match VOCABULARY.particle(clause, Particle::Filler) {
                Some(filler) if found.is_empty() => clause = &clause[filler..],
                _ => return found,
            }
        }
    }

    /// The author's verbs that also answer to the spellings of `classic`.
    pub(super) fn synonyms(&self, classic: &Verb) -> impl Iterator<Item = &Verb> {
        self.synonyms.get(classic).into_iter().flatten()
    }

    pub(super) fn has_topics(&self, verb: &Verb) -> bool {
        self.verbs_with_topics.contains(verb)
    }

    /// The topics that `said` names: those with just these words, and then those with more or fewer.
    pub(super) fn topics(&self, said: &[&Token]) -> Vec<&Topic> {
        let is_said = |word: &String| said.iter().any(|it| it.plain == *word);
        let misfit = |spelling: &Vec<String>| {
            let (has_all, is_within) =
                (said.iter().all(|it| spelling.contains(&it.plain)), spelling.iter().all(is_said));
            (has_all || is_within).then(|| spelling.len().abs_diff(said.len()))
        };
        let fitting = self.topics.iter();
        let mut found: Vec<_> = fitting
            .filter_map(|(it, all)| Some((all.iter().filter_map(misfit).min()?, it)))
            .collect();
        found.sort();
        found.into_iter().map(|(_, topic)| topic).collect()
    }

    fn openings_at<'a>(&'a self, clause: &'a [Token]) -> Vec<Opening<'a>> {
        let Some((first, rest)) = clause.split_first() else { return Vec::new() };
        let read = |(stem, language, suffix): (&str, Option<Locale>, _)| {
            let classics = CLASSICS.starting_with(stem);
            let classics =
                classics.filter(move |entry| language.is_none_or(|it| it == entry.locale));
            self.verbs.starting_with(stem).chain(classics).filter_map(move |entry| {
                let (more, object) = rest.split_at_checked(entry.words.len() - 1)?;
                let object = entry.before_closing(object)?;
                let length = entry.words.len() + entry.closing.len();
                let opening = Opening { verb: &entry.meaning, length, object, suffix };
                super::vocabulary::spells(more, &entry.words[1..]).then_some(opening)
            })
        };
        let whole: Vec<_> = read((&first.plain, None, None)).collect();
        if !whole.is_empty() || VOCABULARY.has(&first.plain) {
            return whole;
        }
        stems(&first.plain).into_iter().flat_map(read).collect()
    }
}

/// What may be left of a word such as "dáselo" without its pronouns, the longest first, each with
/// their language and the pronoun for a thing.
fn stems(word: &str) -> Vec<(&str, Option<Locale>, Option<Pronoun>)> {
    let suffixed = VOCABULARY.spellings(Particle::Suffix).filter_map(|it| {
        Some((word.strip_suffix(&it.words[0])?, Some(it.locale), Some(Pronoun::of(&it.words[0]))))
    });
    let mut stems: Vec<_> = suffixed.collect();
    for (stem, _, pronoun) in [stems.clone(), vec![(word, None, None)]].concat() {
        let whom = VOCABULARY.spellings(Particle::Whom);
        stems.extend(
            whom.filter_map(|it| {
                Some((stem.strip_suffix(&it.words[0])?, Some(it.locale), pronoun))
            }),
        );
    }
    stems
}

/// The words of `text` without its articles and prepositions.
fn bare_words(text: &str) -> Vec<String> {
    let tokens = tokens(text);
    let words = content(&tokens).into_iter().filter(|token| !token.is_pause());
    words.map(|token| token.plain.clone()).collect()
}
