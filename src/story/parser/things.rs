//! Reads the objects of a verb: names, lists, "all", "except" and "it".

use super::grammar::{self, content};
use super::vocabulary::{Particle, Pronoun, VOCABULARY};
use super::{Dialect, Heard, Misheard, Question, Reading, names};
use crate::model::Item;
use crate::model::rule::Verb;
use crate::story::words::Token;
use crate::story::{Act, Command, Phrase};

/// The words for each entry of a list.
pub type List = Vec<Vec<Token>>;

/// What a list came to.
#[derive(Default)]
pub struct Chosen<'a> {
    pub each: Vec<&'a Item>,
    /// The things that fit a name which should have fitted one.
    pub one_of: Vec<&'a Item>,
}

impl<'a> Reading<'a, '_> {
    /// What follows a verb that acts on things: a list of them, and perhaps of exceptions.
    pub(super) fn things(
        &mut self,
        verb: &Verb,
        object: &[Token],
        suffix: Option<Pronoun>,
    ) -> Heard {
        let list = self.list(verb, object);
        let chosen = self.chosen(verb, &list, suffix)?;
        self.each(verb, chosen)
    }

    /// A command for each of the things, or a question about one of them.
    pub(super) fn each(&mut self, verb: &Verb, chosen: Chosen) -> Heard {
        let act = |item: &&Item| Command::on(verb.clone(), item.id.clone());
        let commands: Vec<_> = chosen.each.iter().map(act).collect();
        if !chosen.one_of.is_empty() {
            return Err(self.ask(chosen.one_of.iter().map(act).collect(), commands));
        }
        if commands.is_empty() { Err(self.reply(self.nothing_for(verb))) } else { Ok(commands) }
    }

    /// `object`, and the clauses after it that name more things and are no commands.
    pub(super) fn list(&mut self, verb: &Verb, object: &[Token]) -> List {
        let (story, dialect) = (self.story, self.parser.dialect);
        let names_things =
            |said: &[&Token]| !said.is_empty() && !names::things(story, verb, said).is_empty();
        let belongs = |more: &[Token]| {
            // "Sal" is salt where there is some, and otherwise a way out.
            let mut said = content(more);
            if !Dialect::Plain.is_command(more, story)
                && said.first().is_some_and(|&it| names_things(&[it]))
            {
                said.retain(|word| !names::is_scenery(story, word));
            }
            !dialect.is_command(more, story) || names_things(&said)
        };
        let rest = std::iter::from_fn(|| self.line.continuation(belongs));
        [object.to_vec()].into_iter().chain(rest).collect()
    }

    pub(super) fn chosen(
        &mut self,
        verb: &Verb,
        list: &[Vec<Token>],
        suffix: Option<Pronoun>,
    ) -> Result<Chosen<'a>, Misheard> {
        let (mut chosen, mut excepting) = (Chosen::default(), false);
        for name in list.iter().map(Vec::as_slice) {
            let except = (0..name.len())
                .find_map(|at| Some((at, VOCABULARY.particle(&name[at..], Particle::Except)?)));
            let (wanted, unwanted) = match except {
                Some((at, length)) => (&name[..at], &name[at + length..]),
                None if excepting => (&[][..], name),
                None => (name, &[][..]),
            };
            if !excepting && (chosen.each.is_empty() || !wanted.is_empty()) {
                let Chosen { each, one_of } = self.named(verb, wanted, suffix)?;
                for item in each {
                    if !chosen.each.iter().any(|it| it.id == item.id) {
                        chosen.each.push(item);
                    }
                }
                if chosen.one_of.is_empty() {
                    chosen.one_of = one_of;
                }
            }
            if !unwanted.is_empty() {
                let items = self.named(verb, unwanted, None)?.all();
                chosen.each.retain(|kept| !items.iter().any(|item| item.id == kept.id));
            }
            excepting |= except.is_some();
        }
        Ok(chosen)
    }

    /// The things that one name stands for. Where nothing is called that, it may be an id, "her",
    /// or what the prose calls it.
    pub(super) fn named(
        &mut self,
        verb: &Verb,
        name: &[Token],
        suffix: Option<Pronoun>,
    ) -> Result<Chosen<'a>, Misheard> {
        self.called(verb, name, suffix).or_else(|misheard| {
            let said = content(name);
            let found = match said[..] {
                _ if self.parser.dialect == Dialect::Plain => Vec::new(),
                [word] if VOCABULARY.is(&word.plain, Particle::Him) => self.story.people_in_reach(),
                _ => names::by_id(self.story, &said)
                    .map_or_else(|| names::spoken_of(self.story, verb, &said), |item| vec![item]),
            };
            if found.is_empty() { Err(misheard) } else { Ok(Chosen::one_of(found)) }
        })
    }

    fn called(
        &mut self,
        verb: &Verb,
        name: &[Token],
        suffix: Option<Pronoun>,
    ) -> Result<Chosen<'a>, Misheard> {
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
            found.retain(|item| item.is_portable() || story.carries(&item.id));
            found.retain(|item| names::suits(story, verb, item));
            return Ok(Chosen::each(found));
        }
        if said.is_empty() {
            if let Some(meant) = self.recall(name, suffix) {
                return Ok(Chosen::each(meant));
            }
            // With nothing named, the only thing that makes sense is meant.
            let is_lamp_verb = matches!(verb, Verb::Light | Verb::PutOut);
            found.retain(|it| {
                if is_lamp_verb { it.light.is_some() } else { names::suits(story, verb, it) }
            });
            if found.len() > 1 {
                self.parser.question = Some(Question::What(verb.clone()));
                return Err(self.reply(Phrase::WhichThing));
            }
        }
        // Nobody could tell twins apart, so there is no point in asking.
        if found.iter().all(|item| item.name == found[0].name && !item.name.is_blank()) {
            if found.len() > 1 {
                names::prefer(&mut found, |it| {
                    story.answering(&Act::on(verb.clone(), it.id.clone())).is_some()
                });
            }
            found.truncate(1);
        }
        Ok(Chosen::one_of(found))
    }

    /// What a verb's `suffix` or a pronoun among `words` stands for, if anything has been named.
    pub(super) fn recall(
        &mut self,
        words: &[Token],
        suffix: Option<Pronoun>,
    ) -> Option<Vec<&'a Item>> {
        let pronoun = suffix.or(grammar::pronoun(words))?;
        self.parser.has_looked_back = true;
        let (last, book) = (self.parser.it.len().checked_sub(1)?, self.story.book());
        let is_one = pronoun == Pronoun::It && self.parser.dialect == Dialect::Full;
        let meant = &self.parser.it[if is_one { last } else { 0 }..];
        Some(meant.iter().filter_map(|id| book.item(id)).collect())
    }

    fn nothing_for(&self, verb: &Verb) -> Phrase {
        match verb {
            Verb::Take if self.story.is_dark() => Phrase::TooDark,
            Verb::Take => Phrase::NothingToTake,
            Verb::Drop if self.story.carried().is_empty() => Phrase::CarryingNothing,
            _ => Phrase::NothingSuits,
        }
    }
}

impl<'a> Chosen<'a> {
    fn each(each: Vec<&'a Item>) -> Self {
        Self { each, one_of: Vec::new() }
    }

    pub fn one_of(items: Vec<&'a Item>) -> Self {
        if items.len() > 1 { Self { each: Vec::new(), one_of: items } } else { Self::each(items) }
    }

    pub fn all(self) -> Vec<&'a Item> {
        [self.each, self.one_of].concat()
    }
}
