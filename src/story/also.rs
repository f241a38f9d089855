//! A rule's `also`: the other verbs that mean it. They are reworded before they are played, so they
//! make no buttons and no work for the proof.

use super::{Act, Command, Story};
use crate::model::rule::{Rule, Trigger, Verb};

impl Story {
    /// The command that `act` is another way to say, unless a rule is for `act` itself.
    pub fn reworded(&self, act: &Act) -> Option<Command> {
        let (book, here, answer) = (self.book(), self.location().id, self.answering(act));
        if answer.is_some_and(|rule| rule.thing == act.thing) {
            return None;
        }
        let fits = |rule: &&Rule| {
            rule.also.contains(&act.verb)
                && rule.at.is_none_or(|at| at == here)
                && (rule.thing == act.thing || rule.thing.is_none() && answer.is_none())
                && (rule.with.is_none() || rule.with == act.with)
        };
        let rules = act.thing.iter().flat_map(|id| book.rules_on(id)).chain(book.rules_at(here));
        rules.map(|id| book.rule(id)).filter(fits).find_map(|rule| match &rule.on {
            Trigger::Verb(Verb::Go) => rule.direction.map(Command::Go),
            _ => {
                let meant = Act { verb: rule.acting_verb()?.clone(), ..act.clone() };
                self.answering(&meant).is_some().then_some(Command::Act(meant))
            }
        })
    }
}
