//! Reads the objects of a verb: names, lists, "all", "except" and "it".

use super::grammar::{self, Sentence, content};
use super::vocabulary::{Particle, VOCABULARY, Verb};
use super::{Heard, Misheard, Question, Reading, names};
use crate::model::{Item, rule};
use crate::story::words::Token;
use crate::story::{Command, Phrase};

impl<'a> Reading<'a, '_> {
    /// What follows a verb that acts on things: a list of them, and perhaps of exceptions.
    pub(super) fn things(&mut self, verb: Verb, object: &[Token], suffixed: bool) -> Heard {
        let story = self.story;
        let mut list = object.to_vec();
        let mut ends = vec![list.len()];
        while let Some(more) = self.line.continuation(|more| {
            // "Sal" is salt where there is some, and otherwise a way out.
            let said = content(more);
            matches!(grammar::read(more), Sentence::Other)
                || !said.is_empty() && !names::things(story, verb, &said).is_empty()
        }) {
            list.extend(more);
            ends.push(list.len());
        }

        let (mut chosen, mut unsure) = (Vec::<&Item>::new(), None);
        let (mut start, mut excepting) = (0, false);
        for end in ends {
            let name = &list[std::mem::replace(&mut start, end)..end];
            let except = (0..name.len())
                .find_map(|at| Some((at, VOCABULARY.particle(&name[at..], Particle::Except)?)));
            let (wanted, unwanted) = match except {
                Some((at, length)) => (&name[..at], &name[at + length..]),
                None if excepting => (&[][..], name),
                None => (name, &[][..]),
            };
            if !excepting && (chosen.is_empty() || !wanted.is_empty()) {
                match self.named(verb, wanted, suffixed)? {
                    Named::Each(items) => chosen.extend(items),
                    Named::OneOf(items) => unsure = unsure.or(Some(items)),
                }
            }
            if !unwanted.is_empty() {
                let (Named::Each(items) | Named::OneOf(items)) =
                    self.named(verb, unwanted, false)?;
                chosen.retain(|kept| !items.iter().any(|item| item.id == kept.id));
            }
            excepting |= except.is_some();
        }

        let mut commands = Vec::new();
        for command in chosen.into_iter().map(|item| act(verb, item)) {
            if !commands.contains(&command) {
                commands.push(command);
            }
        }
        match unsure {
            Some(items) => Err(self.ask(items.iter().map(|it| act(verb, it)).collect(), commands)),
            None if commands.is_empty() => Err(self.reply(self.nothing_for(verb))),
            None => Ok(commands),
        }
    }

    /// The things that one name stands for.
    fn named(&mut self, verb: Verb, name: &[Token], suffixed: bool) -> Result<Named<'a>, Misheard> {
        let story = self.story;
        let is = |word: &Token, particle| VOCABULARY.is(&word.plain, particle);
        let (all, said): (Vec<_>, Vec<_>) =
            content(name).into_iter().partition(|word| is(word, Particle::All));
        // "Take the lamp from the table" needs no table.
        let (scenery, said): (Vec<_>, Vec<_>) =
            said.into_iter().partition(|word| names::is_scenery(story, word));
        if said.is_empty() && all.is_empty() && !scenery.is_empty() {
            return Err(self.reply(Phrase::Scenery));
        }
        let mut found = names::things(story, verb, &said);
        if !said.is_empty() && found.is_empty() {
            let stranger = said.iter().any(|word| self.is_unknown(word));
            return Err(if stranger { self.puzzled(said) } else { self.reply(story.absence()) });
        }
        if !all.is_empty() {
            found.retain(|item| names::suits(story, verb, item));
            return Ok(Named::Each(found));
        }
        if said.is_empty() {
            let pronoun = suffixed || name.iter().any(|word| is(word, Particle::It));
            if pronoun && !self.parser.it.is_empty() {
                let it = self.parser.it.iter().filter_map(|id| story.book().item(id));
                return Ok(Named::Each(it.collect()));
            }
            // With nothing named, the only thing that makes sense is meant.
            let is_lamp_verb = matches!(verb, Verb::Light | Verb::PutOut);
            found.retain(|it| {
                if is_lamp_verb { it.light.is_some() } else { names::suits(story, verb, it) }
            });
            if found.len() > 1 {
                self.parser.question = Some(Question::What(verb));
                return Err(self.reply(Phrase::WhichThing));
            }
        }
        // Nobody could tell twins apart, so there is no point in asking.
        if found.iter().all(|item| item.name == found[0].name && !item.name.is_blank()) {
            found.truncate(1);
        }
        Ok(if found.len() > 1 { Named::OneOf(found) } else { Named::Each(found) })
    }

    fn nothing_for(&self, verb: Verb) -> Phrase {
        match verb {
            Verb::Take if self.story.is_dark() => Phrase::TooDark,
            Verb::Take => Phrase::NothingToTake,
            Verb::Drop if self.story.carried().is_empty() => Phrase::CarryingNothing,
            _ => Phrase::NothingSuits,
        }
    }
}

/// What a name came to.
enum Named<'a> {
    Each(Vec<&'a Item>),
    OneOf(Vec<&'a Item>),
}

fn act(verb: Verb, item: &Item) -> Command {
    let verb = match verb {
        Verb::Take => rule::Verb::Take,
        Verb::Drop => rule::Verb::Drop,
        Verb::Light => rule::Verb::Light,
        Verb::PutOut => rule::Verb::PutOut,
        Verb::Use => rule::Verb::Use,
        _ => rule::Verb::Examine,
    };
    Command::on(verb, item.id.clone())
}
