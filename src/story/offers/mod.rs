//! What a player with no keyboard is offered. Every rule can be reached from here, yet the offers
//! don't tell which of them would work: only a topic or a label waits until its rule could fire.

#[cfg(test)]
mod tests;

use super::{Act, Move, Story, Unmet};
use crate::model::rule::{Change, Effect, Rule, Trigger, Verb};
use crate::model::{Icon, Item, ItemId, ItemKind};

/// What can be tried anywhere, so that a place's own verb doesn't stand alone.
const PLACE_VERBS: [Verb; 3] = [Verb::Listen, Verb::Smell, Verb::Wait];

/// The verbs that do something to a thing after a rule has let them continue.
const HANDLING_VERBS: [Verb; 7] =
    [Verb::Examine, Verb::Read, Verb::Take, Verb::Drop, Verb::Use, Verb::Light, Verb::PutOut];

impl Story {
    /// What can be done with one thing, the likeliest first.
    pub fn acts_on(&self, item: &Item) -> Vec<Act> {
        let (id, is_carried) = (&item.id, self.carries(&item.id));
        let first = [
            (item.is_portable() && !is_carried).then_some(Verb::Take),
            (item.kind == ItemKind::Person).then_some(Verb::Talk),
            Some(Verb::Examine),
            item.light.map(|_| if self.is_lit(item) { Verb::PutOut } else { Verb::Light }),
        ];
        let for_anything = self.rules_for_anything().filter(|rule| match rule.acting_verb() {
            Some(Verb::Talk) => item.kind == ItemKind::Person,
            Some(verb) => rule.continues && HANDLING_VERBS.contains(verb),
            None => false,
        });
        let rules = self.book.rules_on(id).map(|rule| self.book.rule(rule)).chain(for_anything);
        let decoys = if self.book.has_rules() { verbs_that_suit(item) } else { &[] };
        let middle = self.among_decoys(rules, Some(id), decoys);
        let on = |verb| Act::on(verb, id.clone());
        let last = is_carried.then(|| on(Verb::Drop));
        let middle = middle.into_iter().filter(|act| Some(act) != last.as_ref());
        let middle = middle.filter_map(|act| self.addressed(act));
        distinct(first.into_iter().flatten().map(on).chain(middle).chain(last.clone()))
    }

    /// Giving or showing is to the one person here, as when it is typed. Among several it is left to
    /// the pairs, unless a rule does something with it as it is.
    fn addressed(&self, act: Act) -> Option<Act> {
        let is_carried = act.thing.as_ref().is_some_and(|id| self.carries(id));
        let is_an_offer = matches!(act.verb, Verb::Give | Verb::Show) && is_carried;
        if !is_an_offer || act.topic.is_some() || !self.is_only_words(&Move::Act(act.clone())) {
            return Some(act);
        }
        match self.people_in_reach()[..] {
            [] => Some(act),
            [person] => Some(Act { with: Some(person.id.clone()), ..act }),
            _ => None,
        }
    }

    /// What can be done with no thing. It is empty throughout an adventure that has no such rule.
    pub fn bare_acts(&self) -> Vec<Act> {
        let is_bare = |rule: &Rule| rule.acting_verb().is_some() && rule.objects().next().is_none();
        if !self.book.rules().iter().any(is_bare) {
            return Vec::new();
        }
        self.among_decoys(self.rules_for_anything(), None, &PLACE_VERBS)
    }

    /// Whether any two things can be tried together, as they can if any rule is for two.
    pub fn offers_pairs(&self) -> bool {
        self.book.rules().iter().any(|rule| rule.acting_verb().is_some() && rule.with.is_some())
    }

    /// What using one thing on another comes to: whatever a rule for the two would answer, either
    /// way round, or else a plain try. It is never empty.
    pub fn acts_between(&self, one: &Item, other: &Item) -> Vec<Act> {
        let ruled = [(one, other), (other, one)].into_iter().flat_map(|(thing, with)| {
            let own = self.book.rules_on(&thing.id).map(|id| self.book.rule(id));
            let rules = own.chain(self.rules_for_anything());
            rules
                .filter(|rule| rule.with.as_ref() == Some(&with.id) && self.unmet(rule).is_none())
                .filter_map(|rule| act_of(rule, Some(&thing.id)))
        });
        let ruled = distinct(ruled);
        if !ruled.is_empty() {
            return ruled;
        }
        let is_reversed = other.is_portable() && !one.is_portable();
        let (thing, with) = if is_reversed { (other, one) } else { (one, other) };
        let is_gift = thing.is_portable() && with.kind == ItemKind::Person;
        let verb = if is_gift { Verb::Give } else { Verb::Use };
        let with = (with.id != thing.id).then(|| with.id.clone());
        vec![Act { with, ..Act::on(verb, thing.id.clone()) }]
    }

    /// Whether a way with no exit is worth trying somewhere in this adventure.
    pub fn offers_every_way(&self) -> bool {
        let has_exit = |rule: &Rule| self.book.location(rule.at?)?.exit(rule.direction?);
        let mut rules = self.book.rules().iter();
        rules.any(|rule| rule.on == Trigger::Verb(Verb::Go) && has_exit(rule).is_none())
    }

    /// The gold that `act` would cost.
    pub fn price_of(&self, act: &Act) -> Option<u32> {
        let (_, outcome) = self.after(&Move::Act(act.clone()));
        self.book.rule(outcome.answers().next()?).price.filter(|&price| price > 0)
    }

    /// What a person or scenery says to whoever walks up. It never changes anything.
    pub fn greeting(&self, item: &Item) -> Option<Act> {
        let first = if item.kind == ItemKind::Person { Verb::Talk } else { Verb::Read };
        [first, Verb::Examine].map(|verb| Act::on(verb, item.id.clone())).into_iter().find(|act| {
            let made = Move::Act(act.clone());
            let has_words = self.after(&made).1.answers().next().is_some()
                || act.verb == Verb::Examine && !item.description.is_blank();
            has_words && self.is_only_words(&made)
        })
    }

    /// Whether there is more to a thing than its greeting, now or later.
    pub fn has_more_to_offer(&self, item: &Item) -> bool {
        let greeting = self.greeting(item);
        let is_about_it = |rule: &&Rule| rule.objects().any(|id| *id == item.id);
        let unspent = self.book.rules().iter().filter(is_about_it).filter(|it| !self.is_spent(it));
        let mut acts = unspent.filter_map(|rule| act_of(rule, rule.thing.as_ref()));
        acts.any(|act| Some(act) != greeting)
            || (self.acts_on(item).into_iter())
                .any(|act| act.topic.is_some() || !self.is_only_words(&Move::Act(act)))
    }

    /// Whether a lever has been pulled, a door opened and so on: what a rule for that does is so.
    pub fn is_worked(&self, item: &Item) -> bool {
        let verbs: &[Verb] = match item.icon {
            Icon::Lever => &[Verb::Pull, Verb::Push, Verb::Turn, Verb::Use],
            Icon::Door | Icon::Chest => &[Verb::Open, Verb::Unlock, Verb::Push],
            Icon::Fountain => &[Verb::Close, Verb::Break],
            Icon::Campfire => &[Verb::PutOut],
            _ => return false,
        };
        self.book.rules_on(&item.id).map(|id| self.book.rule(id)).any(|rule| {
            let walls = rule.effects.iter().filter_map(|effect| match *effect {
                Effect::Change(Change::Open(group), at) => {
                    Some(self.opened(at.unwrap_or(self.progress.here)).any(|it| it == group))
                }
                _ => None,
            });
            let flags = rule.sets().map(|flag| self.progress.flags.contains(flag));
            rule.acting_verb().is_some_and(|verb| verbs.contains(verb))
                && flags.chain(walls).min() == Some(true)
        })
    }

    fn rules_for_anything(&self) -> impl Iterator<Item = &Rule> {
        self.book.rules_at(self.progress.here).map(|id| self.book.rule(id))
    }

    fn is_spent(&self, rule: &Rule) -> bool {
        self.unmet(rule) == Some(Unmet::Spent)
    }

    /// The acts of `rules` that need no second thing, mixed with `decoys`, and then their topics.
    fn among_decoys<'a>(
        &self,
        rules: impl Iterator<Item = &'a Rule>,
        thing: Option<&ItemId>,
        decoys: &[Verb],
    ) -> Vec<Act> {
        let shows = |rule: &&Rule| {
            let tells_too_much = rule.topic.is_some() || !rule.label.is_blank();
            let is_due =
                if tells_too_much { self.unmet(rule).is_none() } else { !self.is_spent(rule) };
            rule.with.is_none() && is_due
        };
        let decoys =
            decoys.iter().map(|verb| Act { thing: thing.cloned(), ..Act::bare(verb.clone()) });
        let mut acts =
            distinct(rules.filter(shows).filter_map(|it| act_of(it, thing)).chain(decoys));
        acts.sort_by_key(|act| (act.topic.is_some(), act.verb.clone()));
        acts
    }
}

/// The command that `rule` is for, done to `thing`.
fn act_of(rule: &Rule, thing: Option<&ItemId>) -> Option<Act> {
    let verb = rule.acting_verb()?.clone();
    Some(Act { verb, thing: thing.cloned(), with: rule.with.clone(), topic: rule.topic.clone() })
}

fn distinct(acts: impl Iterator<Item = Act>) -> Vec<Act> {
    let mut seen = std::collections::HashSet::new();
    acts.filter(|act| seen.insert(act.clone())).collect()
}

/// What anybody might try on a thing that looks like this, whatever the rules are.
const fn verbs_that_suit(item: &Item) -> &'static [Verb] {
    use {Icon::*, Verb as V};
    match (item.icon, item.kind) {
        (_, ItemKind::Person) => &[],
        (Sign | Gravestone | Book | Letter | Map, _) => &[V::Read],
        (Lever, _) => &[V::Pull, V::Push],
        (Door, _) => &[V::Knock, V::Open, V::Push],
        (Chest | Barrel, _) => &[V::Open, V::Push, V::Search],
        (Well | Fountain, _) => &[V::Climb, V::Drink, V::Search],
        (Tree | Boat | Shelf, _) => &[V::Climb, V::Push, V::Search],
        (Cloak | Ring | Crown | Glove, _) => &[V::Rub, V::Wear],
        (Bread | Fish | Apple | Flower, _) => &[V::Eat, V::Smell],
        (Bottle | Oilcan | Bucket, _) => &[V::Drink, V::Pour],
        (Bell, _) => &[V::Ring, V::Rub],
        (_, ItemKind::Item) => &[V::Use, V::Rub],
        (_, ItemKind::Scenery) => &[V::Pull, V::Push, V::Search],
    }
}
