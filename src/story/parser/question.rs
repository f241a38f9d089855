//! Asks what an unclear command meant, and reads the answer. Anything else is a new command.

use super::grammar::content;
use super::vocabulary::{Particle, VOCABULARY};
use super::{Heard, Misheard, Reading, names};
use crate::model::ItemId;
use crate::model::rule::Verb;
use crate::story::words::Token;
use crate::story::{Command, Phrase};

/// The most choices that a question lists.
const MOST_CHOICES: usize = 9;

/// What the next line may be the answer to.
#[derive(Clone, Debug)]
pub enum Question {
    /// A verb of motion came with no way or place.
    Where,
    /// A verb came with no object.
    What(Verb),
    /// A name fitted each of `choices`. The rest of its list is `settled`.
    Which { choices: Vec<Command>, settled: Vec<Command> },
}

impl Reading<'_, '_> {
    /// `clause` as an answer, unless it is a new command.
    pub(super) fn answer(&mut self, question: Question, clause: &[Token]) -> Option<Heard> {
        let said = content(clause);
        let is_command = self.is_command(clause);
        let (choices, mut settled) = match question {
            _ if said.is_empty() => return None,
            Question::Where => return (!is_command).then(|| self.destination(clause)),
            Question::What(verb) => {
                let is_thing = !names::things(self.story, &verb, &said).is_empty();
                return (is_thing || !is_command).then(|| self.objects_of(&verb, clause));
            }
            Question::Which { choices, settled } => (choices, settled),
        };
        let only_word = said.first().filter(|_| said.len() == 1);
        let wants_all = only_word.is_some_and(|word| VOCABULARY.is(&word.plain, Particle::All));
        if wants_all && choices[0].item().is_some() {
            settled.extend(choices);
            return Some(Ok(settled));
        }
        let mut picked: Vec<Command> = match only_word.and_then(|word| ordinal(word)) {
            Some(nth) => options(&choices).nth(nth)?.1.to_vec(),
            None => {
                let called =
                    options(&choices).filter(|(id, all)| self.is_called(*id, &all[0], &said));
                called.flat_map(|(_, all)| all).cloned().collect()
            }
        };
        if picked.len() > 1 {
            return Some(Err(self.ask(picked, settled)));
        }
        settled.push(picked.pop()?);
        Some(Ok(settled))
    }

    fn is_called(&self, thing: Option<&ItemId>, choice: &Command, said: &[&Token]) -> bool {
        let book = self.story.book();
        match (choice, thing.and_then(|id| book.item(id))) {
            (_, Some(item)) => said.iter().all(|word| book.calls(item, &word.plain)),
            (&Command::GoTo(id), _) => {
                book.location(id).is_some_and(|location| names::has_words(&location.name, said))
            }
            _ => false,
        }
    }

    pub(super) fn ask(&mut self, choices: Vec<Command>, settled: Vec<Command>) -> Misheard {
        let (book, locale) = (self.story.book(), self.locale);
        let names = options(&choices).filter_map(|(thing, all)| match all[0] {
            Command::GoTo(id) => Some(book.place_name(id, locale)),
            _ => Some(book.item_name(thing?, locale).into()),
        });
        let mut numbered: Vec<_> =
            (1..=MOST_CHOICES).zip(names).map(|(nth, name)| format!("({nth}) {name}")).collect();
        numbered.extend((options(&choices).count() > MOST_CHOICES).then(|| "...".to_owned()));
        self.parser.question = Some(Question::Which { choices, settled });
        Misheard::Reply(locale.fill(Phrase::WhichOne, &[&numbered.join(", ")]))
    }
}

/// The things that a question offers, each with its choices. It asks for the first object, and once
/// that is known, for the second.
fn options(choices: &[Command]) -> impl Iterator<Item = (Option<&ItemId>, &[Command])> {
    let is_first_known =
        choices.len() > 1 && choices.iter().all(|it| it.item() == choices[0].item());
    let runs = choices.chunk_by(move |a, b| !is_first_known && a.item() == b.item());
    runs.map(move |run| match &run[0] {
        Command::Act(act) if is_first_known => (act.with.as_ref(), run),
        other => (other.item(), run),
    })
}

/// The choice that "second" or "2" picks, counted from 0.
fn ordinal(word: &Token) -> Option<usize> {
    let spelt = [Particle::First, Particle::Second, Particle::Third];
    let spelt = spelt.into_iter().position(|particle| VOCABULARY.is(&word.plain, particle));
    spelt.or_else(|| word.plain.parse::<usize>().ok()?.checked_sub(1))
}
