//! Finds typed words in what the party can read here, so that what is only prose gets a reply.

use super::names;
use crate::locale::Locale;
use crate::model::Text;
use crate::model::rule::Effect;
use crate::story::Story;
use crate::story::words::{Token, words};

/// The sentences in the player's language that mention `said`, if the prose does so in any
/// language, and it isn't the name of a thing that is elsewhere.
pub fn mention(story: &Story, said: &[&Token], locale: Locale) -> Option<String> {
    let is_in = |text: &str, word: &Token| words(text).any(|it| is_same_noun(&it, &word.plain));
    let all = Locale::all().flat_map(|language| texts(story, language));
    let all: Vec<String> = all.chain(replies(story).map(str::to_owned)).collect();
    let is_mentioned = said.iter().all(|word| all.iter().any(|text| is_in(text, word)))
        && said.iter().any(|word| !names::is_name(story, word));
    is_mentioned.then(|| {
        let texts = texts(story, locale);
        let mut sentences = texts.iter().flat_map(|text| sentences(text));
        let found = sentences.find(|it| said.iter().all(|word| is_in(it, word)));
        found.unwrap_or_default().trim().to_owned()
    })
}

/// The description, what can be seen of each thing and each way, and the name of the place.
fn texts(story: &Story, locale: Locale) -> Vec<String> {
    let here = story.location();
    let things = story.in_reach().into_iter().filter(|_| !story.is_dark());
    let others =
        things.map(|it| &it.description).chain(here.exits.iter().map(|it| &it.description));
    let others = others.chain([&here.name]).map(|text| locale.read(text).to_owned());
    [story.description(locale).into_owned()].into_iter().chain(others).collect()
}

/// What the rules of this place and its things can say. It may not have been said, so it is never
/// quoted.
fn replies(story: &Story) -> impl Iterator<Item = &str> {
    let (book, here) = (story.book(), story.location().id);
    let things = story.things_here().into_iter().flat_map(|item| book.rules_on(&item.id));
    let rules = things.map(|id| book.rule(id));
    let own = book.rules().iter().filter(move |rule| rule.at == Some(here));
    let effects =
        rules.filter(|rule| rule.topic.is_none()).chain(own).flat_map(|rule| &rule.effects);
    let said = effects.filter_map(|it| if let Effect::Say(text) = it { Some(text) } else { None });
    said.flat_map(Text::versions)
}

/// Cuts `text` after each stop that isn't inside a quotation, and after a quotation that ends in one.
fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let (mut is_quoted, mut last) = (false, ' ');
    text.split_inclusive(move |letter: char| {
        let is_closing = is_quoted && "”»\"".contains(letter);
        is_quoted = !is_closing && (is_quoted || "“«\"".contains(letter));
        let end = if is_closing { last } else { letter };
        last = letter;
        !is_quoted && ".!?\n".contains(end)
    })
}

/// Whether two words differ at most by a plural's ending.
fn is_same_noun(a: &str, b: &str) -> bool {
    let ending = a.strip_prefix(b).or_else(|| b.strip_prefix(a));
    a == b || a.len().min(b.len()) > 2 && matches!(ending, Some("s" | "es" | "os"))
}
