//! The names that hold a stop, a comma or a joining word, and so must be found before a line is
//! cut into clauses: "Dr. Down", "the salt and pepper".

use std::collections::HashMap;

use super::grammar::opens_with;
use super::vocabulary::{Particle, VOCABULARY, spells};
use crate::model::{Adventure, ItemId, LocationId};
use crate::story::Story;
use crate::story::words::{STOP, Token, tokens};

/// Each such name, by its first word.
#[derive(Debug, Default)]
pub struct JoinedNames(HashMap<String, Vec<(Vec<String>, Bearer)>>);

/// What has the name, which counts only while a command could mean it.
#[derive(Clone, Debug)]
enum Bearer {
    Thing(ItemId),
    Place(LocationId),
    /// An author's verb or topic.
    Word,
}

impl JoinedNames {
    pub fn of(adventure: &Adventure) -> Self {
        let mut names = Self::default();
        for item in &adventure.items {
            let id = item.name.is_blank().then_some(item.id.0.as_str());
            let all = item.name.versions().chain(item.aliases.iter().map(String::as_str)).chain(id);
            all.for_each(|name| names.add(name, &Bearer::Thing(item.id.clone())));
        }
        for place in &adventure.locations {
            place.name.versions().for_each(|name| names.add(name, &Bearer::Place(place.id)));
        }
        for rule in &adventure.rules {
            let all = rule.words.all().chain(rule.topic.iter().map(|it| it.0.as_str()));
            all.chain([rule.on.name()]).for_each(|name| names.add(name, &Bearer::Word));
        }
        names
    }

    /// The length of the longest such name that `tokens` begin with.
    pub(super) fn length_at(&self, tokens: &[Token], story: &Story) -> Option<usize> {
        let found = self.0.get(&tokens.first()?.plain)?.iter().filter(|(words, bearer)| {
            tokens.get(..words.len()).is_some_and(|start| spells(start, words))
                && match bearer {
                    Bearer::Thing(id) => story.can_reach(id),
                    Bearer::Place(id) => story.has_visited(*id),
                    Bearer::Word => true,
                }
        });
        found.map(|(words, _)| words.len()).max()
    }

    fn add(&mut self, name: &str, bearer: &Bearer) {
        let tokens = tokens(name);
        let article = VOCABULARY.particle(&tokens, Particle::Filler).unwrap_or(0);
        let end = tokens.iter().rposition(|token| !token.is_pause()).map_or(0, |last| last + 1);
        let whole = &tokens[article.min(end)..end];
        let is_joint = |rest: &[Token]| {
            rest[0].is_pause()
                || opens_with(rest, Particle::And)
                || opens_with(rest, Particle::Then)
        };
        let is_joined = (1..whole.len().saturating_sub(1)).any(|at| is_joint(&whole[at..]));
        // A stop cuts even a part of a name: "St. Anne", for "St. Anne's Chapel".
        let parts = tokens.windows(3).filter(|three| three[1].plain == STOP);
        for name in parts.chain(is_joined.then_some(whole)) {
            let words = name.iter().map(|token| token.plain.clone()).collect();
            self.0.entry(name[0].plain.clone()).or_default().push((words, bearer.clone()));
        }
    }
}
