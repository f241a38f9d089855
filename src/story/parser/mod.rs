//! Turns typed words into commands. It understands every language at once, and the player's own
//! only chooses the words of its questions.

mod acts;
mod exact;
mod gist;
mod grammar;
mod hints;
mod joined;
mod lexicon;
mod line;
mod names;
mod pairs;
mod prose;
mod question;
mod readings;
#[cfg(test)]
mod round_trip;
#[cfg(test)]
mod ruled_tests;
mod spell;
#[cfg(test)]
mod tests;
mod things;
mod topics;
mod verbs;
mod vocabulary;

use grammar::{Sentence, content, only_direction};
pub use hints::completions;
pub(super) use joined::JoinedNames;
pub(super) use lexicon::Lexicon;
pub use line::Line;
use question::Question;
pub(super) use verbs::Verbs;
use vocabulary::{VOCABULARY, Verb};

use super::words::Token;
use super::{Command, Phrase, Story};
use crate::locale::Locale;
use crate::model::{Direction, ItemId, rule};

/// The longest word that a reply repeats whole, in letters.
const LONGEST_QUOTE: usize = 40;

/// Why a clause gave no command. The rest of its line is then dropped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Misheard {
    /// The words made no sense.
    Unknown(String),
    /// They made sense, and this is the reply or the question.
    Reply(String),
}

/// How much a parser understands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// Only the verbs of `vocabulary.json`, each with one object. The typed lines in recordings of
    /// the first edition must go on meaning what they do in this.
    Plain,
    #[default]
    Full,
}

/// What is remembered of the conversation.
#[derive(Clone, Debug, Default)]
pub struct Parser {
    dialect: Dialect,
    /// What "them" means. "It" is the last of them.
    it: Vec<ItemId>,
    /// What "again" does.
    last: Vec<Command>,
    question: Option<Question>,
    /// Whether any reading has asked what "it" or "again" means.
    has_looked_back: bool,
}

/// One clause being read.
struct Reading<'a, 'text> {
    parser: &'a mut Parser,
    line: &'a mut Line<'text>,
    story: &'a Story,
    locale: Locale,
}

type Heard = Result<Vec<Command>, Misheard>;

impl Parser {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, ..Self::default() }
    }

    /// Reads the next sentence of `line`. One such as "take all" gives several commands.
    pub fn next(&mut self, line: &mut Line, story: &Story, locale: Locale) -> Option<Heard> {
        if self.dialect == Dialect::Full {
            if let Some(command) = line.whole(|text| exact::read(text, story.book())) {
                let commands = vec![command];
                self.note(&commands);
                return Some(Ok(commands));
            }
            line.keep_whole(|tokens| story.book().joined_names().length_at(tokens, story));
        }
        let clause = line.clause()?;
        let question = self.question.take();
        let mut reading = Reading { parser: self, line, story, locale };
        let answer = question.and_then(|question| reading.answer(question, &clause));
        let mut heard = answer.unwrap_or_else(|| reading.sentence(&clause));
        reading.reword(&mut heard);
        if let Ok(commands) = &heard {
            self.note(commands);
        }
        Some(heard)
    }

    /// Remembers commands for "it" and "again", whether or not they were typed.
    pub fn note(&mut self, commands: &[Command]) {
        let things: Vec<_> = commands.iter().filter_map(Command::item).cloned().collect();
        if !things.is_empty() {
            self.it = things;
        }
        self.last = commands.to_vec();
        self.question = None;
    }
}

impl Reading<'_, '_> {
    /// What `clause` means by the words of `vocabulary.json` alone.
    fn plain_sentence(&mut self, clause: &[Token]) -> Heard {
        let (verb, said, object, suffix) = match grammar::read(clause) {
            Sentence::Verb { verb, said, object, suffix } => (verb, said, object, suffix),
            Sentence::Move(way, rest) => return self.movement(way, rest),
            Sentence::Other if clause.is_empty() => {
                return Err(Misheard::Unknown(self.locale.say(Phrase::Pardon).to_owned()));
            }
            Sentence::Other => return Err(self.puzzled(clause)),
        };
        if let Some(verb) = verb.on_things().filter(|it| *it != rule::Verb::Examine) {
            return self.things(&verb, object, suffix);
        }
        let bare = content(object).is_empty();
        let command = match verb {
            Verb::Back if bare => Command::Back,
            Verb::Go | Verb::Back => return self.destination(object),
            Verb::Look if object.is_empty() && suffix.is_none() => Command::Look,
            Verb::Look | Verb::Examine => match only_direction(object) {
                Some(way) => Command::LookTowards(way),
                None => return self.things(&rule::Verb::Examine, object, suffix),
            },
            Verb::Save => Command::Save(self.line.name_after(said)),
            Verb::Load => Command::Load(self.line.name_after(said)),
            _ if !bare => return Err(self.puzzled(object)),
            Verb::Again => {
                self.parser.has_looked_back = true;
                let last = Some(self.parser.last.clone()).filter(|last| !last.is_empty());
                return last.ok_or_else(|| self.reply(Phrase::NothingToRepeat));
            }
            _ => verb.alone().ok_or_else(|| self.puzzled(clause))?,
        };
        Ok(vec![command])
    }

    fn movement(&self, way: Direction, rest: &[Token]) -> Heard {
        let (way, mut left_over) = grammar::heading(way, rest);
        // A second direction is never scenery, even if the description mentions it.
        let is_direction = |word| grammar::direction(std::slice::from_ref(word)).is_some();
        left_over
            .retain(|&word| is_direction(word) || !names::is_on_the_way(self.story, way, word));
        if left_over.is_empty() { Ok(vec![Command::Go(way)]) } else { Err(self.puzzled(left_over)) }
    }

    /// What follows a verb of motion: a direction, or the name of a place.
    fn destination(&mut self, object: &[Token]) -> Heard {
        if let Some(way) = only_direction(object) {
            return Ok(vec![Command::Go(way)]);
        }
        let story = self.story;
        let mut name = object.to_vec();
        // A name may hold a comma or an "and".
        while let Some(more) = self.line.continuation(|more| {
            matches!(grammar::read(more), Sentence::Other)
                && !names::places(story, &[content(&name), content(more)].concat()).is_empty()
        }) {
            name.extend(more);
        }
        let said = content(&name);
        if said.is_empty() {
            self.parser.question = Some(Question::Where);
            return Err(self.reply(Phrase::WhichWay));
        }
        let places = names::places(story, &said);
        match (places.len(), grammar::direction(object)) {
            (0, Some((way, rest))) => self.movement(way, rest),
            (0, None) => Err(self.misspelt(&said).unwrap_or(self.reply(Phrase::UnknownPlace))),
            (1, _) => Ok(vec![Command::GoTo(places[0])]),
            _ => Err(self.ask(places.into_iter().map(Command::GoTo).collect(), Vec::new())),
        }
    }

    /// Names the first unknown word among `words`, or else blames the sentence.
    fn puzzled<'t>(&self, words: impl IntoIterator<Item = &'t Token>) -> Misheard {
        let Some(word) = words.into_iter().find(|word| self.is_unknown(word)) else {
            return Misheard::Unknown(self.locale.say(Phrase::NotUnderstood).to_owned());
        };
        self.misspelt(&[word]).unwrap_or_else(|| {
            Misheard::Unknown(self.locale.fill(Phrase::UnknownWord, &[&self.quote(word)]))
        })
    }

    /// Names the first unknown word among `words`, if a known one is near it.
    fn misspelt(&self, words: &[&Token]) -> Option<Misheard> {
        let word = words.iter().find(|word| self.is_unknown(word))?;
        let near =
            hints::nearest(&word.plain, self.line.position_of(word), self.story, self.locale)?;
        let said = self.locale.fill(Phrase::UnknownWordNear, &[&self.quote(word), &near]);
        Some(Misheard::Unknown(said))
    }

    fn is_unknown(&self, word: &Token) -> bool {
        !VOCABULARY.knows(&word.plain)
            && !self.story.book().is_noun(&word.plain)
            && !self.story.book().lexicon().knows(&word.plain)
            && names::places(self.story, &[word]).is_empty()
    }

    fn quote(&self, word: &Token) -> String {
        self.line.typed(word).chars().take(LONGEST_QUOTE).collect()
    }

    fn reply(&self, phrase: Phrase) -> Misheard {
        Misheard::Reply(self.locale.say(phrase).to_owned())
    }
}
