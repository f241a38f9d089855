//! Commands with two objects: "give the rum to Marta", "give Marta the rum", "dáselo a Marta".

use super::grammar::{content, opens_with};
use super::readings::Attempt;
use super::things::List;
use super::vocabulary::{Particle, Pronoun};
use super::{Heard, Reading, names};
use crate::model::rule::{Topic, Verb};
use crate::model::{Item, ItemKind};
use crate::story::words::Token;
use crate::story::{Act, Command, Phrase};

/// One way to cut a verb's words in two.
pub struct Split {
    things: List,
    with: Vec<Token>,
}

impl Reading<'_, '_> {
    /// The places where `list` could turn from one object to the other, those at a preposition first.
    pub(super) fn splits(
        &mut self,
        verb: &Verb,
        list: &List,
        suffix: Option<Pronoun>,
    ) -> Vec<Split> {
        let (mut linked, mut unlinked) = (Vec::new(), Vec::new());
        for (nth, name) in list.iter().enumerate() {
            for at in 0..name.len() {
                let is_linked = opens_with(&name[at..], Particle::Link);
                let (left, right) = (self.unlinked(&name[..at]), self.unlinked(&name[at..]));
                let mut names_something = |words: &[Token], suffix| {
                    !content(words).is_empty() || is_linked && self.recall(words, suffix).is_some()
                };
                let has_both = names_something(&left, suffix) && names_something(&right, None);
                if !has_both || self.is_one_name(name, at) {
                    continue;
                }
                let is_backwards = !is_linked
                    && (opens_with(name, Particle::Link)
                        || self.is_person(&left)
                        || self.is_an_epithet(verb, &left));
                let split = match (is_backwards, &list[..nth], &list[nth + 1..]) {
                    (false, before, []) => {
                        Split { things: [before, &[left]].concat(), with: right }
                    }
                    (true, [], after) => Split { things: [&[right], after].concat(), with: left },
                    _ => continue,
                };
                if is_linked { linked.push(split) } else { unlinked.push(split) }
            }
        }
        linked.into_iter().chain(unlinked).collect()
    }

    /// Whether `words` name one thing, across `at`: "the key to the door", but not "key on door".
    pub(super) fn is_one_name(&self, words: &[Token], at: usize) -> bool {
        let unlinked = self.unlinked(words);
        let mut said = content(&unlinked);
        let is_inside = !content(&words[..at]).is_empty();
        said.retain(|word| !names::is_scenery(self.story, word));
        said.extend(words.get(at).filter(|_| opens_with(&words[at..], Particle::Link)));
        is_inside && !said.is_empty() && !names::things(self.story, &Verb::Use, &said).is_empty()
    }

    pub(super) fn pair(&mut self, verb: &Verb, split: &Split, suffix: Option<Pronoun>) -> Heard {
        let mut seconds = self.named(&Verb::Use, &split.with, None)?.all();
        let mut chosen = self.chosen(verb, &split.things, suffix)?;
        // Nothing is used on itself, which may settle either name.
        if let [second] = seconds[..] {
            chosen.each.retain(|item| item.id != second.id);
            chosen.one_of.retain(|item| item.id != second.id);
        }
        seconds.retain(|second| chosen.each.iter().all(|item| item.id != second.id));
        let pairs = |things: &[&Item]| {
            let pairs =
                things.iter().flat_map(|thing| seconds.iter().map(move |with| (thing, with)));
            let acts = pairs.filter(|(thing, with)| thing.id != with.id).map(|(thing, with)| Act {
                with: Some(with.id.clone()),
                ..Act::on(verb.clone(), thing.id.clone())
            });
            Vec::from_iter(acts.map(|act| Command::Act(self.as_ruled(act))))
        };
        let (mut settled, mut choices) = (pairs(&chosen.each), pairs(&chosen.one_of));
        if seconds.len() > 1 {
            choices.splice(..0, settled.drain(..));
        }
        if choices.len() > 1 {
            return Err(self.ask(choices, settled));
        }
        settled.append(&mut choices);
        if settled.is_empty() { Err(self.reply(Phrase::NothingSuits)) } else { Ok(settled) }
    }

    /// `act`, or if no rule answers it, what a rule for the same two things calls the same deed.
    fn as_ruled(&self, act: Act) -> Act {
        if self.story.answering(&act).is_some() {
            return act;
        }
        let (book, with_verb) = (self.story.book(), |verb| vec![Act { verb, ..act.clone() }]);
        let is_a_person = |id| book.item(id).is_some_and(|it| it.kind == ItemKind::Person);
        let others = match act.verb {
            Verb::Use => {
                let rules = act.objects().flat_map(|id| book.rules_on(id)).map(|id| book.rule(id));
                let rules =
                    rules.filter(|rule| act.objects().all(|id| rule.objects().any(|it| it == id)));
                let acts = rules.filter_map(|rule| {
                    let verb = rule.acting_verb()?.clone();
                    Some(Act {
                        verb,
                        thing: rule.thing.clone(),
                        with: rule.with.clone(),
                        topic: None,
                    })
                });
                let mut acts: Vec<_> = acts.collect();
                acts.sort_by_key(|it| it.verb != Verb::Use);
                acts
            }
            // "Pide pan a la abuela" is no talk with the bread.
            Verb::Talk if act.with.as_ref().is_some_and(is_a_person) => {
                let topic = act.thing.map(|id| Topic(id.0));
                return Act { thing: act.with, topic, ..Act::bare(Verb::Talk) };
            }
            Verb::Open => with_verb(Verb::Unlock),
            Verb::Close => with_verb(Verb::Lock),
            Verb::Drop => with_verb(Verb::Put),
            Verb::Pour | Verb::Put | Verb::Rub => with_verb(Verb::Use),
            _ => Vec::new(),
        };
        others.into_iter().find(|other| self.is_meant(other)).unwrap_or(act)
    }

    /// "Oil the door": a thing's name as the verb, where a rule uses it on the other.
    pub(super) fn name_as_verb(&mut self, clause: &[Token]) -> Option<Attempt> {
        let tools = names::things(self.story, &Verb::Use, &[clause.first()?]);
        let attempt = self.attempt(|it| it.act(&Verb::Use, clause, None));
        let is_ruled = |act: &Act| {
            let has_tool = tools.iter().any(|it| act.thing.as_ref() == Some(&it.id));
            act.verb == Verb::Use && has_tool && act.with.is_some() && self.is_meant(act)
        };
        (attempt.is_only_acts() && attempt.acts().all(is_ruled)).then_some(attempt)
    }

    /// Whether `name` only says which thing is meant, as in "take the bell rope" beside a bell.
    fn is_an_epithet(&self, verb: &Verb, name: &[Token]) -> bool {
        let found = names::things(self.story, verb, &content(name));
        matches!(verb, Verb::Take | Verb::Drop | Verb::Examine)
            && !found.is_empty()
            && !found.iter().any(|it| it.is_portable())
    }

    fn is_person(&self, name: &[Token]) -> bool {
        let found = names::things(self.story, &Verb::Talk, &content(name));
        opens_with(name, Particle::Him)
            || found.first().is_some_and(|it| it.kind == ItemKind::Person)
    }
}
