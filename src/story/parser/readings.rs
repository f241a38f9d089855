//! Chooses among the things that a clause could mean: "move" is both going and pushing. A reading
//! that a rule answers wins. Otherwise a word means what `vocabulary.json` says, if that makes sense.

use super::grammar::{self, Sentence};
use super::line::Bookmark;
use super::vocabulary::{Particle, VOCABULARY};
use super::{Dialect, Heard, Misheard, Question, Reading};
use crate::model::rule::Verb;
use crate::story::words::Token;
use crate::story::{Act, Command, Story};

/// One reading, which has had no effect on the line or the conversation yet.
pub struct Attempt {
    heard: Heard,
    question: Option<Question>,
    end: Bookmark,
    /// Whether a rule's `also` gave it its meaning.
    is_reworded: bool,
}

/// How far a reading got.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sense {
    None,
    /// The words were known, but there is only a reply to them.
    Refused,
    /// It is a command, or will be after a question.
    Whole,
    /// And a rule answers it.
    Answered,
}

impl Dialect {
    /// Whether `clause` begins with a verb or a direction.
    pub(super) fn is_command(self, clause: &[Token], story: &Story) -> bool {
        !matches!(grammar::read(clause), Sentence::Other)
            || self == Self::Full && !story.book().lexicon().openings(clause).is_empty()
    }
}

impl Reading<'_, '_> {
    pub(super) fn sentence(&mut self, clause: &[Token]) -> Heard {
        let mut attempts = self.readings(clause);
        if self.parser.dialect == Dialect::Plain || !self.story.book().has_rules() {
            return self.adopt_best(attempts);
        }
        let is_lost = |it: &Self, attempts: &[Attempt]| {
            attempts.iter().all(|attempt| it.sense(attempt) < Sense::Whole)
        };
        let plainer = is_lost(self, &attempts).then(|| self.without_asides(clause)).flatten();
        if let Some(plainer) = &plainer {
            attempts.extend(self.readings(plainer));
        }
        if is_lost(self, &attempts) {
            let openings =
                self.story.book().lexicon().openings(plainer.as_deref().unwrap_or(clause));
            attempts.extend(openings.iter().filter_map(|opening| self.gist(opening)));
            attempts.extend(openings.is_empty().then(|| self.name_as_verb(clause)).flatten());
        }
        self.adopt_best(attempts)
    }

    /// All that `clause` may mean with every word of it, the likeliest first.
    fn readings(&mut self, clause: &[Token]) -> Vec<Attempt> {
        let book = self.story.book();
        let plain = self.attempt(|it| it.plain_sentence(clause));
        let is_whole = self.sense(&plain) >= Sense::Whole;
        // "Toma todo" takes everything, even with something to drink at hand.
        let is_sweeping = clause.iter().any(|word| VOCABULARY.is(&word.plain, Particle::All));
        if self.parser.dialect == Dialect::Plain || is_whole && (is_sweeping || !book.has_rules()) {
            return vec![plain];
        }
        // "Get in" and "look" aren't taking and examining, whatever rules there are for those.
        let is_about_things = !is_whole || plain.acts().next().is_some() || plain.asks_what();
        let mut openings = book.lexicon().openings(clause);
        openings.retain(|it| is_about_things || !is_plain(it.verb));
        // A word that is only in a rule's `also` keeps its usual meaning wherever that rule isn't.
        let has_a_rule = |verb| book.rules().iter().any(|it| it.acting_verb() == Some(verb));
        openings.sort_by_cached_key(|it| matches!(it.verb, Verb::Own(_)) && !has_a_rule(it.verb));
        let mut attempts = Vec::new();
        for opening in &openings {
            attempts.push(self.attempt(|it| it.act(opening.verb, opening.object, opening.suffix)));
        }
        for opening in &openings {
            for verb in book.lexicon().synonyms(opening.verb) {
                let attempt = self.attempt(|it| it.act(verb, opening.object, opening.suffix));
                attempts.extend((self.sense(&attempt) == Sense::Answered).then_some(attempt));
            }
        }
        // "Tira de la cuerda" is no way to drop a rope, although "tira" is.
        let is_outdone = plain.acts().any(|act| matches!(act.verb, Verb::Take | Verb::Drop))
            && openings.first().is_some_and(|it| it.length > 1 && !is_plain(it.verb));
        let is_first = self.sense(&plain) == Sense::Whole && !is_outdone;
        attempts.insert(if is_first { 0 } else { attempts.len() }, plain);
        attempts
    }

    pub(super) fn is_command(&self, clause: &[Token]) -> bool {
        self.parser.dialect.is_command(clause, self.story)
    }

    pub(super) fn attempt(&mut self, read: impl FnOnce(&mut Self) -> Heard) -> Attempt {
        let start = self.line.bookmark();
        let mut heard = read(self);
        let is_reworded = self.reword(&mut heard);
        let end = self.line.bookmark();
        self.line.turn_to(start);
        Attempt { heard, question: self.parser.question.take(), end, is_reworded }
    }

    /// Turns each act that is only another way to say something into that. True if one was.
    pub(super) fn reword(&self, heard: &mut Heard) -> bool {
        let mut is_reworded = false;
        for command in heard.iter_mut().flatten() {
            if let (Command::Act(act), Dialect::Full) = (&*command, self.parser.dialect)
                && let Some(meant) = self.story.reworded(act)
            {
                (*command, is_reworded) = (meant, true);
            }
        }
        is_reworded
    }

    /// The first of the readings that make the most sense. There must be one.
    pub(super) fn adopt_best(&mut self, attempts: Vec<Attempt>) -> Heard {
        let best = attempts.into_iter().rev().max_by_key(|attempt| self.sense(attempt));
        let best = best.expect("a clause has at least one reading");
        self.line.turn_to(best.end);
        self.parser.question = best.question;
        best.heard
    }

    pub(super) fn sense(&self, attempt: &Attempt) -> Sense {
        match (&attempt.heard, &attempt.question) {
            _ if attempt.is_reworded => Sense::Answered,
            _ if attempt.acts().any(|act| self.story.answering(act).is_some()) => Sense::Answered,
            (Ok(_), _) | (_, Some(_)) => Sense::Whole,
            (Err(Misheard::Reply(_)), None) => Sense::Refused,
            (Err(Misheard::Unknown(_)), None) => Sense::None,
        }
    }
}

impl Attempt {
    /// What it would do, or offers a choice of.
    pub fn acts(&self) -> impl Iterator<Item = &Act> {
        let commands = match (&self.heard, &self.question) {
            (Ok(commands), _) | (_, Some(Question::Which { choices: commands, .. })) => {
                &commands[..]
            }
            _ => &[],
        };
        commands.iter().filter_map(|it| if let Command::Act(act) = it { Some(act) } else { None })
    }

    /// Whether it is some acts, with no move or question.
    pub fn is_only_acts(&self) -> bool {
        self.heard.as_ref().is_ok_and(|commands| commands.len() == self.acts().count())
    }

    fn asks_what(&self) -> bool {
        matches!(self.question, Some(Question::What(_)))
    }
}

/// Whether `vocabulary.json` has this verb too.
pub const fn is_plain(verb: &Verb) -> bool {
    use Verb::*;
    matches!(verb, Examine | Take | Drop | Light | PutOut | Use)
}
