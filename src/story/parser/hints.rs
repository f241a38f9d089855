//! Help with spelling: the nearest known word, and the ways to finish a line. Neither gives away
//! a thing that is out of reach, a place not yet visited, a magic word or what a rule wants.

use std::collections::HashSet;

use super::Line;
use super::grammar::{self, Sentence};
use super::lexicon::CLASSICS;
use super::vocabulary::{Meaning, Particle, VOCABULARY, Verb};
use crate::locale::Locale;
use crate::model::{ItemKind, rule};
use crate::story::words::{fold, tokens};
use crate::story::{Act, Story};

const MOST_COMPLETIONS: usize = 24;

/// How many letters of an author's verb a player must have thought of before it is finished.
const LEAST_OF_AN_OWN_VERB: usize = 3;

/// Where in a command a word stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Position {
    First,
    /// Where no verb can.
    Later,
}

/// The known word that `unknown` is most likely a slip for, in the player's language.
pub fn nearest(unknown: &str, at: Position, story: &Story, locale: Locale) -> Option<String> {
    let places = story.visited().filter_map(|id| story.book().location(id));
    let plain = VOCABULARY.entries().iter().filter(|entry| match entry.meaning {
        Meaning::Particle(Particle::Filler | Particle::Link) => false,
        Meaning::Verb(_) => entry.locale == locale && at == Position::First,
        Meaning::Particle(_) | Meaning::Direction(_) => entry.locale == locale,
    });
    let classics = CLASSICS.entries().iter();
    let classics = classics.filter(|entry| entry.locale == locale && at == Position::First);
    let spellings = (names_in_reach(story, locale).into_iter())
        .chain(plain.map(|it| it.spelling.as_str()))
        .chain(classics.map(|it| it.spelling.as_str()))
        .chain(places.map(|location| locale.read(&location.name)).take(1000));
    nearest_of(unknown, spellings).map(str::to_owned)
}

/// Whether `unknown` may be a slip for the name of something in reach.
pub fn is_near_a_name(unknown: &str, story: &Story, locale: Locale) -> bool {
    nearest_of(unknown, names_in_reach(story, locale)).is_some()
}

fn names_in_reach(story: &Story, locale: Locale) -> Vec<&str> {
    let items = story.in_reach();
    let names = items.iter().map(|item| locale.read(&item.name));
    // Aliases have no language, unless the name itself has only one.
    let untranslated = items.iter().filter(|item| item.name.versions().count() == 1);
    names.chain(untranslated.flat_map(|item| item.aliases.iter().map(String::as_str))).collect()
}

/// The word of `spellings` that is nearest to `unknown`, if any is near.
fn nearest_of<'a>(unknown: &str, spellings: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = unknown.chars().count();
    let tolerance = match length {
        ..=2 => return None,
        3..=5 => 1,
        6..=9 => 2,
        _ => 3,
    };
    let candidates = spellings.into_iter().flat_map(|text| {
        tokens(text).into_iter().map(move |token| (token.plain, &text[token.span]))
    });
    candidates
        .filter(|(plain, _)| plain.len() > 1 && plain.chars().count().abs_diff(length) <= tolerance)
        .map(|(plain, spelling)| (strsim::damerau_levenshtein(unknown, &plain), spelling))
        .filter(|&(distance, _)| distance <= tolerance)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, spelling)| spelling)
}

/// `text` with its last word finished in each way that fits, the player's language first.
pub fn completions(text: &str, story: &Story, locale: Locale) -> Vec<String> {
    let last = tokens(text).pop().filter(|token| token.span.end == text.len() && !token.is_pause());
    let (before, begun) = text.split_at(last.map_or(text.len(), |token| token.span.start));
    let begun = fold(begun);
    // A stand-in for the word being typed keeps its clause open.
    let probe = format!("{before} _0");
    let mut line = Line::new(&probe);
    let clause = std::iter::from_fn(|| line.clause()).last().unwrap_or_default();
    let acting = story.book().lexicon().openings(&clause).first().map(|it| it.verb);
    let mut own_words = Vec::new();
    let verb = match grammar::read(&clause) {
        Sentence::Verb { verb, .. } => Some(verb),
        Sentence::Move(..) if acting.is_none() => return Vec::new(),
        Sentence::Move(..) | Sentence::Other => None,
    };
    let is_opening = verb.is_none() && acting.is_none();

    let mut options: Vec<&str> = Vec::new();
    let mut items = story.in_reach();
    // Scenery is for the player to notice in the prose.
    items.retain(|item| item.kind != ItemKind::Scenery || !begun.is_empty());
    let follows_about =
        clause.iter().rev().nth(1).is_some_and(|it| VOCABULARY.is(&it.plain, Particle::About));
    if follows_about && acting == Some(&rule::Verb::Talk) {
        let acts = open_acts(story).filter(|act| act.verb == rule::Verb::Talk);
        let topics =
            acts.filter_map(|act| story.topic_names(&act, locale).first().map(|it| it.to_string()));
        own_words.extend(topics);
    } else if acting.is_some() && !(begun.is_empty() && verb == Some(Verb::Go)) {
        let own = items.iter().map(|item| story.book().item_name(&item.id, locale));
        let names: Vec<_> = own.chain(items.iter().flat_map(|it| it.name.versions())).collect();
        let names = &names[..if begun.is_empty() { items.len() } else { names.len() }];
        options.extend(names.iter().flat_map(|name| words_of(name)));
    } else if is_opening && begun.chars().count() >= LEAST_OF_AN_OWN_VERB {
        let acts = open_acts(story).filter(|act| matches!(act.verb, rule::Verb::Own(_)));
        own_words.extend(acts.map(|act| story.verb_names(&act, locale)[0].to_owned()));
    }
    let mut entries: Vec<_> = VOCABULARY.entries().iter().collect();
    entries.retain(|entry| {
        let fits = match entry.meaning {
            Meaning::Direction(_) => is_opening || matches!(verb, Some(Verb::Go | Verb::Look)),
            Meaning::Verb(_) => is_opening,
            Meaning::Particle(particle) => {
                particle == Particle::All && matches!(verb, Some(Verb::Take | Verb::Drop))
            }
        };
        let is_word = entry.closing.is_empty() && entry.spelling.len() > 1;
        fits && is_word && (entry.locale == locale || !begun.is_empty())
    });
    let classics = CLASSICS.entries().iter().filter(|it| is_opening && it.closing.is_empty());
    let mut entries: Vec<_> = entries.iter().map(|it| (it.locale, it.spelling.as_str())).collect();
    entries.extend(classics.map(|it| (it.locale, it.spelling.as_str())));
    entries.sort_by_key(|&(language, _)| language != locale);
    options.extend(entries.iter().map(|&(_, spelling)| spelling));
    options.extend(own_words.iter().map(String::as_str));
    if matches!(verb, Some(Verb::Go | Verb::Back)) {
        let places = story.visited().filter_map(|id| story.book().location(id));
        options.extend(places.flat_map(|location| words_of(locale.read(&location.name))));
    }

    let mut seen = HashSet::new();
    let options = options.into_iter().filter(|option| {
        let plain = fold(option);
        plain.starts_with(&begun) && seen.insert(plain)
    });
    options.take(MOST_COMPLETIONS).map(|option| format!("{before}{option}")).collect()
}

/// What rules would answer now with one thing in reach.
fn open_acts(story: &Story) -> impl Iterator<Item = Act> {
    let rules = story.in_reach().into_iter().flat_map(|item| story.book().rules_on(&item.id));
    let rules = rules.map(|id| story.book().rule(id)).filter(|rule| story.unmet(rule).is_none());
    rules.filter_map(|rule| {
        let act = Act::on(rule.acting_verb()?.clone(), rule.thing.clone()?);
        Some(Act { topic: rule.topic.clone(), ..act })
    })
}

/// The words of a name as it spells them, without its articles.
fn words_of(name: &str) -> Vec<&str> {
    let tokens = tokens(name);
    let content = grammar::content(&tokens).into_iter().filter(|token| !token.is_pause());
    content.map(|token| &name[token.span.clone()]).collect()
}
