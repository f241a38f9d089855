//! Makes what it can of a sentence that has words to spare: "cross the bridge carefully", "read the
//! label of the bottle". It is the last resort, and never changes the game on a guess.

use std::sync::LazyLock;

use super::grammar::content;
use super::lexicon::Opening;
use super::readings::Attempt;
use super::verbs::Verbs;
use super::vocabulary::{Entry, Vocabulary};
use super::{Reading, hints, names};
use crate::locale::Locale;
use crate::model::rule::Verb;
use crate::story::words::Token;
use crate::story::{Act, Move};

/// The words that say how a thing is done, and change nothing about what.
static ASIDES: LazyLock<Vocabulary<()>> = LazyLock::new(|| {
    let of = |locale| Verbs::of(locale).asides.iter().map(move |it| Entry::new((), locale, it));
    Locale::all().flat_map(of).collect()
});

impl Reading<'_, '_> {
    /// `clause` without its asides, if it has some and more besides.
    pub(super) fn without_asides(&self, clause: &[Token]) -> Option<Vec<Token>> {
        let (mut kept, mut rest) = (Vec::new(), clause);
        while let Some(first) = rest.first() {
            let aside = ASIDES.opening(rest).map(|entry| entry.words.len()).max();
            let aside = aside.filter(|&length| length > 1 || !names::is_name(self.story, first));
            kept.extend(aside.is_none().then(|| first.clone()));
            rest = &rest[aside.unwrap_or(1)..];
        }
        (1..clause.len()).contains(&kept.len()).then_some(kept)
    }

    /// What a verb does to the things that are named after it, whatever other words there are, if
    /// that is only to answer.
    pub(super) fn gist(&mut self, opening: &Opening) -> Option<Attempt> {
        let (story, said) = (self.story, content(opening.object));
        let spare: Vec<_> = said.iter().filter(|word| !names::is_name(story, word)).collect();
        let is_a_slip = |word: &Token| {
            self.is_unknown(word) && hints::is_near_a_name(&word.plain, story, self.locale)
        };
        let names_something = spare.len() < said.len();
        if spare.is_empty()
            || spare.iter().any(|word| is_a_slip(word))
            || names_something && has_a_target(opening.verb) && spare[0] == &said[0]
            || !names_something && !self.is_its_own_object(opening.verb)
        {
            return None;
        }
        let kept = opening.object.iter().filter(|word| names_something && !spare.contains(&word));
        let kept: Vec<_> = kept.cloned().collect();
        let attempt = self.attempt(|it| it.act(opening.verb, &kept, opening.suffix));
        let is_harmless = |act: &Act| story.is_only_words(&Move::Act(act.clone()));
        (attempt.is_only_acts() && attempt.acts().all(is_harmless)).then_some(attempt)
    }

    /// Whether what follows a verb may only say more of the verb, as in "sing a lullaby".
    fn is_its_own_object(&self, verb: &Verb) -> bool {
        match verb {
            Verb::Own(_) => self.story.answering(&Act::bare(verb.clone())).is_some(),
            _ => matches!(verb, Verb::Sing | Verb::Pray | Verb::Shout | Verb::Wait | Verb::Dig),
        }
    }
}

/// Whether a verb does one thing to or about another, so that the second can't stand for the first.
const fn has_a_target(verb: &Verb) -> bool {
    use Verb::*;
    matches!(verb, Talk | Give | Show | Throw | Put | Drop | Pour | Fill | Tie | Use)
}
