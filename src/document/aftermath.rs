//! What else changed when something was deleted, in words for the author.

use std::collections::HashSet;

use super::{Document, Node, guarded};
use crate::model::rule::RuleId;
use crate::model::speech::Phrase;
use crate::model::wording::Wording;
use crate::model::{Exit, Location, Mention};

impl Document {
    /// What became of the gates, rules and things that leant on whatever `before` had and this
    /// lacks. It is empty if nothing did.
    pub fn aftermath(&self, before: &Self, language: &str) -> String {
        let exits = |it: &Self| it.locations().map(|it| it.exits.len()).sum::<usize>();
        let things = |it: &Self| it.outline().items.len() + it.nodes().count();
        let has_lost_things = things(self) < things(before);
        if self.has_same_graph(before) || !(has_lost_things || exits(self) < exits(before)) {
            return String::new();
        }
        let words = Wording { cast: self, language };
        let mut news = Vec::new();
        let mut tell = |subjects: Vec<String>, one: Phrase, many: Phrase| match &subjects[..] {
            [] => {}
            [only] => news.push(one.with(&[only])),
            all => news.push(many.with(&[&all.len()])),
        };

        let was_gated = |location: &Location, exit: &Exit| {
            let old = before.location(location.id).and_then(|it| it.exit(exit.direction));
            exit.requires.is_none() && old.is_some_and(|old| old.requires.is_some())
        };
        let opened = self.locations().flat_map(|location| {
            let exits = location.exits.iter().filter(move |exit| was_gated(location, exit));
            exits.map(|it| {
                tr!("The way {0} from {1}", it.direction.way(), words.location(location.id))
            })
        });
        tell(
            opened.collect(),
            phrase!("{0} needed it, and is now open."),
            phrase!("{0} exits needed it, and are now open."),
        );

        let gone = before.rules().len().saturating_sub(self.rules().len());
        tell(
            vec![tr!("A rule").to_owned(); gone],
            phrase!("{0} about it went too."),
            phrase!("{0} rules about it went too."),
        );

        let (had, has) = (before.cast(), self.cast());
        let is_lost = |it: Mention| had.contains(&it) && !has.contains(&it);
        let numbered =
            |ids: Vec<RuleId>| ids.into_iter().map(|id| tr!("Rule {0}", id.0 + 1)).collect();
        let broken = numbered(self.rules_where(|rule| rule.mentions().any(is_lost)));
        tell(
            broken,
            phrase!("{0} still names it: see the problems."),
            phrase!("{0} rules still name it: see the problems."),
        );

        let has_exit =
            |it: &Self, (id, way)| it.location(id).is_some_and(|it| it.exit(way).is_some());
        let idle = numbered(self.rules_where(|rule| {
            guarded(rule).is_some_and(|exit| has_exit(before, exit) && !has_exit(self, exit))
        }));
        tell(
            idle,
            phrase!("{0} still answers for an exit that is gone."),
            phrase!("{0} rules still answer for lost exits."),
        );

        let stranded = before
            .outline()
            .items
            .iter()
            .filter(|item| item.location.is_some_and(|id| is_lost(Mention::Location(id))));
        let stranded = stranded.map(|item| tr!("“{0}”", words.thing(&item.id))).collect();
        tell(
            stranded,
            phrase!("{0} moved to the start."),
            phrase!("{0} things moved to the start."),
        );
        news.join(" ")
    }

    fn cast(&self) -> HashSet<Mention<'_>> {
        let things = self.outline().items.iter().map(|item| Mention::Thing(&item.id));
        things.chain(self.nodes().map(Node::mention)).collect()
    }
}
