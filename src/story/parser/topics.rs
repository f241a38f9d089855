//! Commands with a topic: "ask Gran about the boat", "habla de la barca con Marta", "ask about rum".

use super::grammar::{content, opens_with};
use super::vocabulary::Particle;
use super::{Heard, Reading, names};
use crate::model::rule::{Topic, Verb};
use crate::model::{ItemId, ItemKind};
use crate::story::words::Token;
use crate::story::{Act, Command};

impl Reading<'_, '_> {
    /// What `words` mean if they hold a topic. One that no rule knows needs its "about".
    pub(super) fn with_topic(&mut self, verb: &Verb, words: &[Token]) -> Option<Heard> {
        let cuts = (0..=words.len()).filter(|&at| !self.is_one_name(words, at));
        let cuts = cuts.map(|at| words.split_at(at)).flat_map(|(a, b)| [(a, b), (b, a)]);
        let mut cuts: Vec<_> = cuts.map(|(who, what)| (self.unlinked(who), what)).collect();
        cuts.sort_by_key(|(who, what)| {
            (!opens_with(what, Particle::About), content(who).is_empty())
        });
        for (who, what) in &cuts {
            let is_marked = opens_with(what, Particle::About);
            let said = content(&what[usize::from(is_marked)..]);
            let topics = self.story.book().lexicon().topics(&said);
            if said.is_empty() || topics.is_empty() && !(is_marked && *verb == Verb::Talk) {
                continue;
            }
            let Some(hearers) = self.hearers(verb, who, words, is_marked) else { continue };
            let typed = Topic(Vec::from_iter(said.iter().map(|it| it.plain.as_str())).join(" "));
            let acts = hearers.into_iter().map(|thing| {
                let about = |topic: &Topic| Act {
                    thing: thing.clone(),
                    topic: Some(topic.clone()),
                    ..Act::bare(verb.clone())
                };
                let has_rule =
                    |act: &Act| self.story.answering(act).is_some_and(|it| it.topic.is_some());
                let known = topics.iter().map(|topic| about(topic)).find(has_rule);
                known.unwrap_or_else(|| about(topics.first().copied().unwrap_or(&typed)))
            });
            return Some(self.one_of(Vec::from_iter(acts)));
        }
        if *verb == Verb::Talk
            && let Some(act) = self.in_ones_own_words(words)
        {
            return Some(Ok(vec![Command::Act(act)]));
        }
        // Whoever was to be asked isn't here, and that is the thing to say.
        let (who, _) = cuts.first().filter(|(_, what)| opens_with(what, Particle::About))?;
        (!content(who).is_empty() && *verb == Verb::Talk)
            .then(|| self.single(verb, &vec![who.clone()], None))
    }

    /// "Ask Gran if she is tired": a person, and then words that the game doesn't all know. The topic
    /// is the first of them that the person has an answer to.
    fn in_ones_own_words(&mut self, words: &[Token]) -> Option<Act> {
        let unknown = words.iter().position(|word| self.is_unknown(word))?;
        let (person, rest) = (1..=unknown).rev().find_map(|at| {
            let who = Some(self.unlinked(&words[..at])).filter(|it| !content(it).is_empty())?;
            let named = self.named(&Verb::Talk, &who, None).ok()?.all();
            let person =
                named.first().filter(|it| named.len() == 1 && it.kind == ItemKind::Person)?;
            Some((person.id.clone(), content(&words[at..])))
        })?;
        let about = |topic| Act { topic, ..Act::on(Verb::Talk, person.clone()) };
        let topics = rest.iter().flat_map(|&word| self.story.book().lexicon().topics(&[word]));
        let mut acts = topics.map(|topic| about(Some(topic.clone())));
        let known = acts.find(|act| self.story.answering(act).is_some_and(|it| it.topic.is_some()));
        let typed = || Topic(Vec::from_iter(rest.iter().map(|it| it.plain.as_str())).join(" "));
        Some(known.unwrap_or_else(|| about(Some(typed()))))
    }

    /// Whom `who` may be, or nobody. With no name it is whoever is here, unless all of `words`
    /// name a thing: "talk to Gran" isn't talk about her.
    fn hearers(
        &mut self,
        verb: &Verb,
        who: &[Token],
        words: &[Token],
        is_marked: bool,
    ) -> Option<Vec<Option<ItemId>>> {
        let things = if !content(who).is_empty() {
            self.named(verb, who, None).ok()?.all()
        } else {
            let words = self.unlinked(words);
            let mut said = content(&words).into_iter();
            let people = self.story.people_in_reach();
            let names_somebody = said.any(|it| !names::things(self.story, verb, &[it]).is_empty());
            if names_somebody && !is_marked {
                return None;
            }
            if people.is_empty() || *verb != Verb::Talk {
                return Some(vec![None]);
            }
            people
        };
        (!things.is_empty()).then(|| things.iter().map(|item| Some(item.id.clone())).collect())
    }
}
