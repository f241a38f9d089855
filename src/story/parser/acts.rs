//! Reads what follows a verb that rules can answer, and supplies what goes without saying.

use super::grammar::{self, content, only_direction};
use super::readings::{Sense, is_plain};
use super::things::{Chosen, List};
use super::vocabulary::{Particle, Pronoun, VOCABULARY};
use super::{Heard, Misheard, Question, Reading, names, prose};
use crate::model::rule::Verb;
use crate::model::{Item, ItemKind};
use crate::story::words::Token;
use crate::story::{Act, Command, Phrase, stock};

/// The most words after a verb that are searched for two objects, or for an object and a topic.
const LONGEST_OBJECTS: usize = 32;

impl Reading<'_, '_> {
    pub(super) fn act(&mut self, verb: &Verb, object: &[Token], suffix: Option<Pronoun>) -> Heard {
        // In "dona-l'hi" the pronoun is spelt as an article.
        let is_elided = matches!(object, [it, whom, ..] if it.plain.ends_with('\'') && VOCABULARY.is(&whom.plain, Particle::Whom));
        let suffix = suffix.or(is_elided.then_some(Pronoun::It));
        let may_have_topic =
            self.story.book().lexicon().has_topics(verb) && object.len() <= LONGEST_OBJECTS;
        if let Some(heard) = may_have_topic.then(|| self.with_topic(verb, object)).flatten() {
            return heard;
        }
        let list = self.list(verb, object);
        let mut attempts = Vec::new();
        if list.iter().map(Vec::len).sum::<usize>() <= LONGEST_OBJECTS {
            for split in self.splits(verb, &list, suffix) {
                let attempt = self.attempt(|it| it.pair(verb, &split, suffix));
                attempts.extend((self.sense(&attempt) >= Sense::Whole).then_some(attempt));
            }
        }
        // What names two things is never about one of them alone, even if a rule is.
        if attempts.is_empty() {
            self.single(verb, &list, suffix)
        } else {
            self.adopt_best(attempts)
        }
    }

    /// The answer to "Pull what?".
    pub(super) fn objects_of(&mut self, verb: &Verb, clause: &[Token]) -> Heard {
        if is_plain(verb) { self.things(verb, clause, None) } else { self.act(verb, clause, None) }
    }

    /// `words` without the prepositions and pronouns that only the full dialect skips.
    pub(super) fn unlinked(&self, words: &[Token]) -> Vec<Token> {
        let is_skipped = |word: &Token| {
            [Particle::Link, Particle::About, Particle::Whom]
                .iter()
                .any(|&it| VOCABULARY.is(&word.plain, it))
                && names::things(self.story, &Verb::Use, &[word]).is_empty()
        };
        words.iter().filter(|word| !is_skipped(word)).cloned().collect()
    }

    /// Whether a rule for these very objects would answer `act`.
    pub(super) fn is_meant(&self, act: &Act) -> bool {
        self.story
            .answering(act)
            .is_some_and(|rule| rule.thing == act.thing && rule.with == act.with)
    }

    /// The only one of `acts`, or else a question.
    pub(super) fn one_of(&mut self, acts: impl IntoIterator<Item = Act>) -> Heard {
        let choices: Vec<_> = acts.into_iter().map(Command::Act).collect();
        if choices.len() == 1 { Ok(choices) } else { Err(self.ask(choices, Vec::new())) }
    }

    /// A verb with one object, a list of them, or none.
    pub(super) fn single(&mut self, verb: &Verb, list: &List, suffix: Option<Pronoun>) -> Heard {
        let names: List = list.iter().map(|name| self.unlinked(name)).collect();
        let words = names.concat();
        let said = content(&words);
        let typed = content(&list[0]);
        if matches!(typed[..], [word] if VOCABULARY.is(&word.plain, Particle::Me))
            && names::things(self.story, verb, &typed).is_empty()
        {
            return Err(self.reply(Phrase::Yourself));
        }
        if said.is_empty() && self.recall(&words, suffix).is_none() {
            // "Take over" is no request to take whatever is here.
            return if is_plain(verb) && !typed.is_empty() {
                Err(self.puzzled(typed))
            } else {
                self.bare(verb)
            };
        }
        let chosen = match self.chosen(verb, &names, suffix) {
            Ok(chosen) => chosen,
            Err(misheard) if only_direction(&list[0]).is_some() => return Err(misheard),
            Err(misheard) => {
                let heard = self.before_prose(verb, list, suffix);
                return heard.or_else(|| self.in_prose(verb, &said)).unwrap_or(Err(misheard));
            }
        };
        // "Give the rum to the sea" has said whom to.
        let is_open = !said.iter().any(|word| names::is_scenery(self.story, word));
        match chosen.each[..] {
            [_, ..] if is_open && chosen.one_of.is_empty() => self.completed(verb, chosen),
            _ => self.each(verb, chosen),
        }
    }

    fn bare(&mut self, verb: &Verb) -> Heard {
        let (story, bare) = (self.story, Act::bare(verb.clone()));
        let on = |item: &Item| Act::on(verb.clone(), item.id.clone());
        let is_answered = story.answering(&bare).is_some();
        if is_plain(verb) {
            let obvious = self.attempt(|it| it.things(verb, &[], None));
            if !is_answered || self.sense(&obvious) >= Sense::Whole {
                return self.adopt_best(vec![obvious]);
            }
        }
        let people = story.people_in_reach();
        if *verb == Verb::Talk && !people.is_empty() {
            return self.one_of(people.into_iter().map(on));
        }
        // These are harmless, so the one thing that they would do something to can be assumed.
        if !is_answered && matches!(verb, Verb::Knock | Verb::Listen | Verb::Sit | Verb::Smell) {
            let meant = story.in_reach().into_iter().map(on).filter(|act| self.is_meant(act));
            if let Ok([act]) = <[Act; 1]>::try_from(Vec::from_iter(meant)) {
                return Ok(vec![Command::Act(act)]);
            }
        }
        if is_answered || !self.needs_a_thing(verb) {
            return Ok(vec![Command::Act(bare)]);
        }
        self.parser.question = Some(Question::What(verb.clone()));
        Err(match verb {
            Verb::Own(_) => self.reply(Phrase::WhichThing),
            _ => Misheard::Reply(story.stock_reply(&bare, self.locale)),
        })
    }

    fn needs_a_thing(&self, verb: &Verb) -> bool {
        use Verb::*;
        match verb {
            Climb | Dig | Jump | Knock | Listen | Pray | Search | Shout | Sing | Sit | Sleep
            | Smell | Swim | Talk | Wait | Wave => false,
            Own(_) => {
                let rules = self.story.book().rules().iter();
                rules.filter(|it| it.acting_verb() == Some(verb)).all(|it| it.thing.is_some())
            }
            _ => true,
        }
    }

    /// A thing whose second object is only in the prose: "hang the lamp on a hook".
    fn before_prose(&mut self, verb: &Verb, list: &List, suffix: Option<Pronoun>) -> Option<Heard> {
        let [name] = &list[..] else { return None };
        let link = (1..name.len()).find(|&at| grammar::opens_with(&name[at..], Particle::Link))?;
        let (thing, rest) = (self.unlinked(&name[..link]), self.unlinked(&name[link..]));
        prose::mention(self.story, &content(&rest), self.locale)?;
        let thing = Some(thing).filter(|thing| !content(thing).is_empty())?;
        let chosen = self.chosen(verb, &[thing], suffix).ok()?;
        Some(self.each(verb, chosen))
    }

    /// What `verb` does to something that is only in the prose, if `said` is.
    fn in_prose(&self, verb: &Verb, said: &[&Token]) -> Option<Heard> {
        let sentence = prose::mention(self.story, said, self.locale)?;
        let bare = Act::bare(verb.clone());
        Some(match verb {
            _ if self.story.answering(&bare).is_some() => Ok(vec![Command::Act(bare)]),
            Verb::Read if !sentence.is_empty() => Err(Misheard::Reply(sentence)),
            _ if is_plain(verb) => Err(self.reply(Phrase::Scenery)),
            _ => Err(Misheard::Reply(stock::about_prose(verb, self.locale))),
        })
    }

    /// The commands for some things, each with the second object that goes without saying.
    fn completed(&mut self, verb: &Verb, chosen: Chosen) -> Heard {
        let story = self.story;
        let pair = |thing: &Item, with: &Item| Act {
            with: Some(with.id.clone()),
            ..Act::on(verb.clone(), thing.id.clone())
        };
        let people = story.people_in_reach();
        let alone = Act::on(verb.clone(), chosen.each[0].id.clone());
        let is_answered = story.answering(&alone).is_some();
        match (verb, &chosen.each[..], &people[..]) {
            (Verb::Give | Verb::Show, &[person], _) if person.kind == ItemKind::Person => {
                if is_answered {
                    return self.each(verb, chosen);
                }
                let gifts = story.carried().into_iter().map(|it| Command::Act(pair(it, person)));
                let gifts: Vec<_> = gifts.collect();
                Err(if gifts.is_empty() {
                    self.reply(Phrase::CarryingNothing)
                } else {
                    self.ask(gifts, Vec::new())
                })
            }
            (Verb::Give | Verb::Show, things, &[person]) => {
                Ok(things.iter().map(|it| Command::Act(pair(it, person))).collect())
            }
            (Verb::Give | Verb::Show, &[thing], [_, ..]) => {
                self.one_of(people.iter().map(|it| pair(thing, it)))
            }
            (Verb::Unlock | Verb::Lock | Verb::Put | Verb::Own(_), &[thing], _) if !is_answered => {
                let pairs = story.in_reach().into_iter().map(|with| pair(thing, with));
                match <[Act; 1]>::try_from(Vec::from_iter(pairs.filter(|it| self.is_meant(it)))) {
                    Ok([act]) => Ok(vec![Command::Act(act)]),
                    Err(_) => self.each(verb, chosen),
                }
            }
            _ => self.each(verb, chosen),
        }
    }
}
