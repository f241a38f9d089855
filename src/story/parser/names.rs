//! Finds the things and places that typed words name, in any of their languages.

use std::collections::BTreeSet;

use super::grammar::content;
use super::vocabulary::{Particle, VOCABULARY};
use crate::model::rule::Verb;
use crate::model::{Destination, Direction, Item, ItemKind, LocationId, Text};
use crate::story::Story;
use crate::story::words::{Token, tokens, words};

/// The things in reach that have all of `said` in their names, narrowed to those that suit `verb`.
pub fn things<'a>(story: &'a Story, verb: &Verb, said: &[&Token]) -> Vec<&'a Item> {
    let mut found = story.in_reach();
    found.retain(|item| said.iter().all(|word| story.book().calls(item, &word.plain)));
    prefer(&mut found, |item| suits(story, verb, item));
    prefer(&mut found, |item| is_whole_name(&item.name, said));
    found
}

/// The thing in reach whose id is just these words.
pub fn by_id<'a>(story: &'a Story, said: &[&Token]) -> Option<&'a Item> {
    let is_said = |item: &&Item| words(&item.id.0).eq(said.iter().map(|it| it.plain.as_str()));
    story.in_reach().into_iter().find(is_said).filter(|_| !said.is_empty())
}

/// The things in reach that a way out of here speaks of in just these words, such as "the bell rope".
pub fn spoken_of<'a>(story: &'a Story, verb: &Verb, said: &[&Token]) -> Vec<&'a Item> {
    let is_in = |text: &str| {
        let tokens = tokens(text);
        let is_said = |run: &[&Token]| run.iter().zip(said).all(|(a, b)| a.plain == b.plain);
        said.len() > 1 && content(&tokens).windows(said.len()).any(is_said)
    };
    let texts = story.location().exits.iter().flat_map(|exit| [&exit.description, &exit.refusal]);
    let mut found = story.in_reach();
    found.retain(|item| said.iter().any(|word| story.book().calls(item, &word.plain)));
    prefer(&mut found, |item| suits(story, verb, item));
    if texts.flat_map(Text::versions).any(is_in) { found } else { Vec::new() }
}

/// Whether doing `verb` to `item` would achieve something.
pub fn suits(story: &Story, verb: &Verb, item: &Item) -> bool {
    match verb {
        Verb::Take => item.is_portable() && !story.carries(&item.id),
        Verb::Drop | Verb::Give | Verb::Show | Verb::Put | Verb::Throw => story.carries(&item.id),
        Verb::Light => item.light.is_some() && !story.is_lit(item),
        Verb::PutOut => story.is_lit(item),
        Verb::Talk => item.kind == ItemKind::Person,
        _ => true,
    }
}

/// The visited places that have all of `said` in their names. Of several with one name, as in a
/// maze, only the nearest counts.
pub fn places(story: &Story, said: &[&Token]) -> Vec<LocationId> {
    let mut found: Vec<_> = story.visited().filter_map(|id| story.book().location(id)).collect();
    found.retain(|location| has_words(&location.name, said));
    prefer(&mut found, |location| is_whole_name(&location.name, said));
    let ids: BTreeSet<_> = found.iter().map(|location| location.id).collect();
    if found.len() > 1 && found.iter().all(|location| location.name == found[0].name) {
        let nearest = story.route_to_nearest(|id| ids.contains(&id));
        return vec![nearest.map_or(found[0].id, |(id, _)| id)];
    }
    ids.into_iter().collect()
}

/// Whether `word` may be what a move goes through or into: "down the stairs", "enter the mill".
pub fn is_on_the_way(story: &Story, way: Direction, word: &Token) -> bool {
    let here = story.location();
    let exit = here.exit(way);
    let there = exit.and_then(|exit| match exit.destination {
        Destination::Location(id) => story.book().location(id),
        _ => None,
    });
    let texts = [&here.name, here.appearance(story.light()).0].into_iter();
    let mut texts = texts.chain(exit.map(|it| &it.description)).chain(there.map(|it| &it.name));
    VOCABULARY.is(&word.plain, Particle::Passage) || texts.any(|text| has_words(text, &[word]))
}

/// Whether `word` is in what the party reads of this place, and [names no thing](is_name).
pub fn is_scenery(story: &Story, word: &Token) -> bool {
    let here = story.location();
    let texts = [&here.name, here.appearance(story.light()).0];
    !is_name(story, word) && texts.iter().any(|text| has_words(text, &[word]))
}

/// Whether `word` names something that is in reach, or that could be carried here. The scenery and
/// people of other places take no word from the prose of this one.
pub fn is_name(story: &Story, word: &Token) -> bool {
    story.book().called(&word.plain).any(|item| item.is_portable() || story.can_reach(&item.id))
}

pub fn has_words(text: &Text, said: &[&Token]) -> bool {
    let written: Vec<String> = text.versions().flat_map(words).collect();
    said.iter().all(|word| written.contains(&word.plain))
}

fn is_whole_name(name: &Text, said: &[&Token]) -> bool {
    let plain = |words: &[&Token]| words.iter().map(|it| it.plain.clone()).collect::<BTreeSet<_>>();
    name.versions().any(|name| {
        let mut name = tokens(name);
        name.retain(|token| !token.is_pause());
        plain(&content(&name)) == plain(said)
    })
}

/// Keeps the candidates that pass `test`, unless none does.
pub fn prefer<T>(candidates: &mut Vec<T>, test: impl Fn(&T) -> bool) {
    if candidates.iter().any(&test) {
        candidates.retain(test);
    }
}
