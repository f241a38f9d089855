//! The shape of one clause, from the vocabulary alone. Names are left as words.

use super::vocabulary::{Meaning, Particle, Pronoun, VOCABULARY, Verb};
use crate::model::Direction;
use crate::story::words::Token;

#[derive(Clone, Copy, Debug)]
pub enum Sentence<'a> {
    /// A direction, and any words after it: "down the stairs".
    Move(Direction, &'a [Token]),
    Verb {
        verb: Verb,
        /// The verb's last word.
        said: &'a Token,
        object: &'a [Token],
        /// The pronoun that the verb ends in.
        suffix: Option<Pronoun>,
    },
    Other,
}

pub fn read(mut clause: &[Token]) -> Sentence<'_> {
    loop {
        let sentence = read_from_first_word(clause);
        match (sentence, VOCABULARY.particle(clause, Particle::Filler)) {
            (Sentence::Other, Some(filler)) => clause = &clause[filler..],
            _ => return sentence,
        }
    }
}

/// The direction that `words` begin with, after any filler, and the words after it.
pub fn direction(mut words: &[Token]) -> Option<(Direction, &[Token])> {
    loop {
        let ways = VOCABULARY.opening(words).filter_map(|entry| match entry.meaning {
            Meaning::Direction(way) => Some((way, &words[entry.words.len()..])),
            _ => None,
        });
        // "Escala" is "climb" in Spanish, but after a verb it is Catalan for a ladder.
        let is_scenery = VOCABULARY.particle(words, Particle::Passage).is_some();
        if let Some(found) = ways.filter(|_| !is_scenery).min_by_key(|(_, rest)| rest.len()) {
            return Some(found);
        }
        words = &words[VOCABULARY.particle(words, Particle::Filler)?..];
    }
}

/// The direction of a whole phrase, and the words that it leaves over. A word for in, out, up or
/// down gives way to a direction after it: "climb down", "sal por el norte".
pub fn heading(way: Direction, rest: &[Token]) -> (Direction, Vec<&Token>) {
    // In "entra en este túnel" and "down in the hole", the second direction is only a filler.
    let is_meant = |after: &[Token]| after.is_empty() || content(after).len() < content(rest).len();
    let second = direction(rest).filter(|(_, after)| way.compass().is_none() && is_meant(after));
    let (way, rest) = second.unwrap_or((way, rest));
    (way, content(rest))
}

/// The direction that `words` name, if they name nothing else.
pub fn only_direction(words: &[Token]) -> Option<Direction> {
    let (way, rest) = direction(words)?;
    let (way, left_over) = heading(way, rest);
    left_over.is_empty().then_some(way)
}

/// The pronoun among `words`, which in Spanish and Catalan may be only an article.
pub fn pronoun(words: &[Token]) -> Option<Pronoun> {
    let word = words.iter().find(|word| VOCABULARY.is(&word.plain, Particle::It))?;
    Some(Pronoun::of(&word.plain))
}

/// Whether `words` begin with this particle.
pub fn opens_with(words: &[Token], particle: Particle) -> bool {
    VOCABULARY.particle(words, particle).is_some()
}

/// `words` without their articles, prepositions and pronouns.
pub fn content(mut words: &[Token]) -> Vec<&Token> {
    let mut kept = Vec::new();
    while let Some(first) = words.first() {
        let skipped = VOCABULARY.particle(words, Particle::Filler);
        let skipped = skipped.or_else(|| VOCABULARY.particle(words, Particle::It));
        kept.extend(skipped.is_none().then_some(first));
        words = &words[skipped.unwrap_or(1)..];
    }
    kept
}

/// The longest verb or direction wins. Of "leave" and its like, the direction wins unless the
/// verb has something to act on.
fn read_from_first_word(clause: &[Token]) -> Sentence<'_> {
    let readings = VOCABULARY.opening(clause).filter_map(|entry| {
        let (opening, rest) = clause.split_at(entry.words.len());
        let sentence = match entry.meaning {
            Meaning::Direction(way) => Sentence::Move(way, rest),
            Meaning::Verb(verb) => {
                let (said, object) = (opening.last()?, entry.before_closing(rest)?);
                Sentence::Verb { verb, said, object, suffix: None }
            }
            Meaning::Particle(_) => return None,
        };
        let is_a_way = content(rest).iter().all(|it| VOCABULARY.is(&it.plain, Particle::Passage))
            && !rest.iter().any(|word| VOCABULARY.is(&word.plain, Particle::It));
        let fits = matches!(sentence, Sentence::Move(..)) == is_a_way;
        Some(((entry.words.len() + entry.closing.len(), fits), sentence))
    });
    let suffixed = || {
        let (said, object) = clause.split_first()?;
        let (verb, pronoun) = VOCABULARY.verb_with_suffix(&said.plain)?;
        Some(Sentence::Verb { verb, said, object, suffix: Some(pronoun) })
    };
    let best = readings.max_by_key(|&(rank, _)| rank).map(|(_, sentence)| sentence);
    best.or_else(suffixed).unwrap_or(Sentence::Other)
}
