//! Runs an author's rules: which one answers, whether its conditions hold, and what its effects do.

use super::moves::{Act, Consequence, Turn, Unmet};
use super::{Passage, Phrase, Progress, Story, Whereabouts};
use crate::model::rule::{Condition, Effect, Event, Place, Rule, RuleId};
use crate::model::{Destination, Direction, LocationId};

/// The most times that rules may move the party in one turn. A circle is stopped as soon as it
/// repeats itself, so only one that also counts gets this far.
const MOST_HOPS: usize = 500;

impl Story {
    pub fn holds(&self, condition: &Condition) -> bool {
        let Progress { here, flags, .. } = &self.progress;
        match condition {
            Condition::Flag(flag) => flags.contains(flag),
            Condition::Carried(item) => self.carries(item),
            Condition::Here(item) => {
                [Place::Party, Place::Location(*here)].contains(&self.place_of(item))
            }
            Condition::Lies(item, place) => self.place_of(item) == *place,
            Condition::Visited(id) => self.has_visited(*id),
            Condition::AtLeast(counter, least) => self.count(counter) >= *least,
            Condition::Not(inner) => !self.holds(inner),
            Condition::Any(inner) => inner.iter().any(|it| self.holds(it)),
        }
    }

    /// What keeps `rule` from firing now, if anything does.
    pub fn unmet(&self, rule: &Rule) -> Option<Unmet> {
        if rule.at.is_some_and(|at| at != self.progress.here) {
            return Some(Unmet::Elsewhere);
        }
        if rule.once.as_ref().is_some_and(|flag| self.progress.flags.contains(flag)) {
            return Some(Unmet::Spent);
        }
        let absent = rule.objects().find(|id| !self.can_reach(id)).cloned().map(Unmet::Absent);
        absent
            .or_else(|| rule.conditions.iter().position(|it| !self.holds(it)).map(Unmet::Condition))
    }

    /// The rule that would answer `act` now, whether or not the party can pay.
    pub(super) fn answering(&self, act: &Act) -> Option<&Rule> {
        let rules = self.book.rules_for_act(self.progress.here, act).into_iter();
        rules.map(|id| self.book.rule(id)).find(|rule| self.unmet(rule).is_none())
    }

    /// The `look` rule that describes this place now.
    pub fn look_rule(&self) -> Option<RuleId> {
        let mut rules = self.book.rules_for_looking(self.progress.here).into_iter();
        rules.find(|&id| self.unmet(self.book.rule(id)).is_none())
    }

    /// Whether a boss bars this way: one that leads anywhere, and that the party hasn't used.
    pub fn is_sealed(&self, way: Direction) -> bool {
        let here = self.progress.here;
        self.book.has_boss(here)
            && self.awaits(Event::Boss)
            && !self.used_exits(here).contains(way)
            && (self.passage(way) != Passage::NoWay
                || !self.book.rules_for_going(here, way).is_empty())
    }

    /// Whether a dungeon's event would change anything, and has yet to happen here.
    pub fn awaits(&self, event: Event) -> bool {
        self.awaits_at(self.progress.here, event)
    }

    pub fn awaits_at(&self, id: LocationId, event: Event) -> bool {
        self.book.listens_for(id, event) && !self.progress.happened.contains(&(id, event))
    }
}

impl Turn<'_> {
    /// Lets the first of `rules` that can fire answer in place of the `usual` result.
    /// True if one did.
    pub fn answer(&mut self, rules: &[RuleId], usual: &dyn Fn(&mut Turn)) -> bool {
        let book = self.story.book.clone();
        for (index, &id) in rules.iter().enumerate() {
            if !self.is_due(id) {
                continue;
            }
            let rule = book.rule(id);
            if let Some(destination) = self.fire(id) {
                if self.send(destination) {
                    self.arrive();
                }
            } else if rule.is_a_single_sale()
                && self.answer_if_it_matters(&rules[index + 1..], usual)
            {
                return false;
            } else if rule.continues {
                usual(self);
                return false;
            }
            return true;
        }
        usual(self);
        false
    }

    /// A purchase that can be made once would hide what comes after it from a party that can't
    /// pay. No win may depend on gold, so that happens either way, unless it is only words.
    fn answer_if_it_matters(&mut self, rules: &[RuleId], usual: &dyn Fn(&mut Turn)) -> bool {
        let mut story = self.story.clone();
        let mut trial = Turn { story: &mut story, gold: 0, outcome: Default::default() };
        trial.answer(rules, usual);
        let outcome = trial.outcome;
        let matters = outcome.is_over_here() || story.differs_from(self.story);
        if matters {
            *self.story = story;
            self.outcome.0.extend(outcome.0);
        }
        matters
    }

    /// Fires the rules of an event. A dungeon's happen once each, and the start is an `Enter`.
    pub fn happen(&mut self, event: Event) {
        if event != Event::Enter {
            if !self.story.awaits(event) {
                return;
            }
            self.story.mark_as_happened(event);
            if event == Event::Boss && self.story.book.has_boss(self.story.progress.here) {
                self.note(Consequence::Remark(Phrase::Unsealed, None));
            }
        }
        if self.fire_all(event).is_some_and(|(_, destination)| self.send(destination)) {
            self.arrive();
        }
    }

    /// Fires the `enter` rules where the party has just come, and wherever they send it.
    pub fn arrive(&mut self) {
        let mut earlier: Vec<(LocationId, Progress)> = Vec::new();
        loop {
            self.note(Consequence::Arrived(self.story.progress.here));
            let Some((id, destination)) = self.fire_all(Event::Enter) else { return };
            let now = (self.story.progress.here, self.story.progress.clone());
            if earlier.len() >= MOST_HOPS || earlier.contains(&now) {
                return self.note(Consequence::Circled(id));
            }
            earlier.push(now);
            if !self.send(destination) {
                return;
            }
        }
    }

    /// Fires each rule of an event at its turn, up to one that sends the party somewhere.
    fn fire_all(&mut self, event: Event) -> Option<(RuleId, Destination)> {
        let rules = self.story.book.rules_for_event(self.story.progress.here, event);
        rules.into_iter().find_map(|id| Some((id, self.is_due(id).then(|| self.fire(id))??)))
    }

    fn is_due(&mut self, id: RuleId) -> bool {
        let unmet = self.story.unmet(self.story.book.rule(id));
        unmet.map(|why| self.note(Consequence::PassedOver(id, why))).is_none()
    }

    /// Does a rule's effects, but for sending the party: it gives where to.
    fn fire(&mut self, id: RuleId) -> Option<Destination> {
        let book = self.story.book.clone();
        let rule = book.rule(id);
        if let Some(price) = rule.price.filter(|&price| price > 0) {
            let Some(left) = self.gold.checked_sub(price) else {
                self.note(Consequence::TooPoor(id, price));
                return None;
            };
            self.gold = left;
            self.note(Consequence::Paid(price));
        }
        self.note(Consequence::Fired(id));
        rule.once.iter().for_each(|flag| self.story.set_flag(flag, true));
        for (index, effect) in rule.effects.iter().enumerate() {
            let story = &mut *self.story;
            match effect {
                Effect::Say(_) => self.note(Consequence::Said(id, index)),
                Effect::Set(flag) => story.set_flag(flag, true),
                Effect::Clear(flag) => story.set_flag(flag, false),
                Effect::Add(counter, by) => story.add(counter, *by),
                Effect::Move(item, Place::Nowhere) => story.put(item, Whereabouts::Nowhere),
                Effect::Move(item, Place::Party) => story.put(item, Whereabouts::Carried),
                Effect::Move(item, Place::Location(to)) => {
                    story.put(item, Whereabouts::Placed(*to))
                }
                Effect::Change(change, place) => {
                    story.change(place.unwrap_or(story.progress.here), change)
                }
                Effect::Reward(reward) => self.note(Consequence::Rewarded(*reward)),
                Effect::Go(_) => {}
            }
        }
        rule.destination()
    }

    /// Puts the party where a rule sends it. True if that is a location, at which it must arrive.
    fn send(&mut self, destination: Destination) -> bool {
        match destination {
            Destination::Location(id) if self.story.book.location(id).is_some() => {
                self.story.jump(id);
                return true;
            }
            Destination::Ending(id) => self.note(Consequence::Ended(id)),
            Destination::Location(_) | Destination::Nowhere => {}
        }
        false
    }
}
