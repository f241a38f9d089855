//! Help with spelling: the nearest known word, and the ways to finish a line. Neither gives away
//! a thing that is out of reach or a place not yet visited.

use std::collections::HashSet;

use super::Line;
use super::grammar::{self, Sentence};
use super::vocabulary::{Meaning, Particle, VOCABULARY, Verb};
use crate::locale::Locale;
use crate::story::Story;
use crate::story::words::{fold, tokens};

const MOST_COMPLETIONS: usize = 24;

/// The known word that `unknown` is most likely a slip for, favouring the player's language.
pub fn nearest(unknown: &str, story: &Story, locale: Locale) -> Option<String> {
    let length = unknown.chars().count();
    let tolerance = match length {
        ..=2 => return None,
        3..=4 => 1,
        5..=7 => 2,
        _ => 3,
    };
    let items = story.in_reach();
    let own = items.iter().map(|item| locale.read(&item.name));
    let other =
        items.iter().flat_map(|it| it.name.versions().chain(it.aliases.iter().map(|it| &**it)));
    let places = story.visited().filter_map(|id| story.book().location(id));
    let entries = |own: bool| {
        let entries = VOCABULARY.entries().iter().filter(move |it| (it.locale == locale) == own);
        entries.map(|entry| entry.spelling.as_str())
    };
    let spellings = (own.chain(entries(true)).chain(other).chain(entries(false)))
        .chain(places.map(|location| locale.read(&location.name)).take(1000));
    let candidates = spellings.flat_map(|text| {
        tokens(text).into_iter().map(move |token| (token.plain, &text[token.span]))
    });
    candidates
        .filter(|(plain, _)| plain.len() > 1 && plain.chars().count().abs_diff(length) <= tolerance)
        .map(|(plain, spelling)| (strsim::damerau_levenshtein(unknown, &plain), spelling))
        .filter(|&(distance, _)| distance <= tolerance)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, spelling)| spelling.to_owned())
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
    let verb = match grammar::read(&clause) {
        Sentence::Verb { verb, .. } => Some(verb),
        Sentence::Move(..) => return Vec::new(),
        Sentence::Other => None,
    };

    let mut options: Vec<&str> = Vec::new();
    let items = story.in_reach();
    if verb.is_some_and(Verb::takes_things) {
        let own = items.iter().map(|item| story.book().item_name(&item.id, locale));
        let names: Vec<_> = own.chain(items.iter().flat_map(|it| it.name.versions())).collect();
        let names = &names[..if begun.is_empty() { items.len() } else { names.len() }];
        options.extend(names.iter().flat_map(|name| words_of(name)));
    }
    let mut entries: Vec<_> = VOCABULARY.entries().iter().collect();
    entries.retain(|entry| {
        let fits = match entry.meaning {
            Meaning::Direction(_) => matches!(verb, None | Some(Verb::Go | Verb::Look)),
            Meaning::Verb(_) => verb.is_none(),
            Meaning::Particle(particle) => {
                particle == Particle::All && matches!(verb, Some(Verb::Take | Verb::Drop))
            }
        };
        let is_word = entry.closing.is_empty() && entry.spelling.len() > 1;
        fits && is_word && (entry.locale == locale || !begun.is_empty())
    });
    entries.sort_by_key(|entry| entry.locale != locale);
    options.extend(entries.iter().map(|entry| entry.spelling.as_str()));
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

/// The words of a name as it spells them, without its articles.
fn words_of(name: &str) -> Vec<&str> {
    let tokens = tokens(name);
    let content = grammar::content(&tokens).into_iter().filter(|token| !token.is_pause());
    content.map(|token| &name[token.span.clone()]).collect()
}
