//! Finds the changes that can never do harm: after one, the party can still do all that it could
//! before, or has already got what that would give. A search makes such *chores* at once.
//!
//! It starts by taking every change for harmless, and strikes off those that aren't until none is
//! left to strike. Whatever it can't be sure of is a choice, which only costs time.

use super::Goal;
use super::places::Places;
use super::slice::{Role, Slice, VariableId, events_of, is_forced};
use super::variables::{Read, Test, Variable, Write};
use crate::model::rule::{Condition, Event, Place, Rule, RuleId, Trigger, Verb};
use crate::model::{Destination, ItemId};

pub struct Chores {
    /// Whether it never does harm for each variable to go up.
    rises: Vec<bool>,
    /// Whether each rule's writes never do harm.
    is_chore: Vec<bool>,
}

struct Judge<'a> {
    places: &'a Places,
    slice: &'a Slice,
    goal: &'a Goal,
    readers: Vec<Vec<(RuleId, &'a Read)>>,
    writers: Vec<Vec<(RuleId, Write)>>,
    is_forced: Vec<bool>,
    /// Whether an exit requires each variable's item.
    opens_a_gate: Vec<bool>,
    chores: Chores,
}

impl Chores {
    pub fn find(places: &Places, slice: &Slice, goal: &Goal) -> Self {
        let (book, count, is_on) = (places.book(), slice.variables.len(), places.shortcuts.chores);
        let chores = Self { rises: vec![is_on; count], is_chore: vec![is_on; slice.roles.len()] };
        let is_forced = book
            .rules()
            .iter()
            .zip(&slice.roles)
            .map(|(rule, role)| role.is_some() && is_forced(rule, book))
            .collect();
        let (readers, writers, opens_a_gate) =
            (vec![Vec::new(); count], vec![Vec::new(); count], vec![false; count]);
        let mut judge =
            Judge { places, slice, goal, readers, writers, is_forced, opens_a_gate, chores };
        for (id, role) in slice.rules() {
            role.reads
                .iter()
                .for_each(|(variable, read)| judge.readers[variable.0].push((id, read)));
            role.writes
                .iter()
                .for_each(|&(variable, write)| judge.writers[variable.0].push((id, write)));
        }
        for id in places.gate_items().filter_map(|it| slice.id(&Variable::Item(it.clone()))) {
            judge.opens_a_gate[id.0] = true;
        }
        loop {
            let fallen: Vec<_> =
                slice.ids().filter(|&id| judge.chores.rises(id) && !judge.can_rise(id)).collect();
            let spoilt: Vec<_> = slice
                .rules()
                .filter(|&(id, role)| judge.chores.is_chore(id) && !judge.does_no_harm(id, role))
                .map(|(id, _)| id)
                .collect();
            if fallen.is_empty() && spoilt.is_empty() {
                return judge.chores;
            }
            fallen.into_iter().for_each(|id| judge.chores.rises[id.0] = false);
            spoilt.into_iter().for_each(|id| judge.chores.is_chore[id.0] = false);
        }
    }

    pub fn rises(&self, variable: VariableId) -> bool {
        self.rises[variable.0]
    }

    pub fn is_chore(&self, rule: RuleId) -> bool {
        self.is_chore[rule.0]
    }
}

/// Whether a rule wins as the party comes in, which no search need be kept from.
pub fn wins_on_entering(id: RuleId, places: &Places, slice: &Slice, goal: &Goal) -> bool {
    let (book, rule) = (places.book(), places.book().rule(id));
    let wins =
        matches!(rule.destination(), Some(Destination::Ending(end)) if goal.is_won_by(end, book));
    let is_a_scene = |id| book.location(id).is_some_and(|location| location.map.is_none());
    wins && rule.on == Trigger::Event(Event::Enter)
        && rule.at.is_some_and(is_a_scene)
        && slice.role(id).is_some_and(|role| role.writes.is_empty() && role.hides.is_empty())
}

impl Judge<'_> {
    fn rule(&self, id: RuleId) -> (&Rule, &Role) {
        (
            self.places.book().rule(id),
            self.slice.role(id).expect("only rules that matter are judged"),
        )
    }

    fn can_rise(&self, id: VariableId) -> bool {
        let is_free = match &self.slice.variables[id.0] {
            variable @ Variable::Happened(..) => self.slice.rules().all(|(rule, role)| {
                let is_unconditional =
                    role.reads.iter().all(|&(read, _)| self.is_its_own(rule, read));
                !events_of(self.rule(rule).0, self.places).contains(variable)
                    || (is_unconditional && self.is_benign(rule) && self.lasts(rule))
            }),
            _ => true,
        };
        // With light, a thing on a marker is taken whether the party means to or not.
        let mut things = self.places.book().bundle().adventure.items.iter();
        is_free
            && self.is_harmless(id, Write::Up, None)
            && (!self.slice.sight.contains(&id)
                || things.all(|it| it.marker.is_none() || self.is_safe_to_take(&it.id)))
    }

    fn does_no_harm(&self, rule: RuleId, role: &Role) -> bool {
        role.writes.iter().all(|&(id, write)| match (&self.slice.variables[id.0], write) {
            (_, Write::Up) => self.chores.rises(id),
            (_, Write::Down) => false,
            (Variable::Item(item), Write::To(place)) => {
                let is_spent = place == Place::Nowhere;
                let is_safe = if is_spent {
                    !self.opens_a_gate[id.0] && self.uses_up(rule, item)
                } else {
                    self.brings(rule, item)
                };
                is_safe
                    && self.chores.rises(id)
                    && self.moves_once(id, item)
                    && self.lasts(rule)
                    && !self.slice.sight.contains(&id)
                    && self.is_harmless(id, write, Some(rule))
            }
            (_, Write::To(_)) => false,
        })
    }

    /// Whether a write changes every rule that reads its variable for the better. The rule `by`
    /// which it is made may lose its own object.
    fn is_harmless(&self, id: VariableId, write: Write, by: Option<RuleId>) -> bool {
        self.readers[id.0].iter().all(|&(rule, read)| {
            let (enables, disables) = read.is_changed_by(write);
            let is_own =
                if write == Write::Up { self.is_its_own(rule, id) } else { by == Some(rule) };
            // A command that couldn't be given hid nothing.
            let is_only_offered =
                read.test == Test::InReach && (!self.is_forced[rule.0] || self.is_benign(rule));
            let is_spare = |rule| write == Write::Up && self.only_sets(rule, id);
            (!enables || is_only_offered || self.can_enable(rule, is_spare))
                && (!disables || self.can_disable(rule, is_own, is_spare(rule)))
        })
    }

    /// Whether all that a rule is good for is to set this flag, as half of a switch does.
    fn only_sets(&self, id: RuleId, flag: VariableId) -> bool {
        let (rule, role) = self.rule(id);
        matches!(self.slice.variables[flag.0], Variable::Flag(_))
            && role.writes.iter().all(|&write| write == (flag, Write::Up))
            && rule.destination().is_none()
            && !rule.continues
            && !self.is_forced[id.0]
            && !self.goal.wants_rule(id)
    }

    /// Whether only this rule ever raises a variable, so that by then it has fired.
    fn is_its_own(&self, rule: RuleId, id: VariableId) -> bool {
        let is_usual = match &self.slice.variables[id.0] {
            Variable::Item(item) => {
                let (own, _) = self.rule(rule);
                let is_plain = own.conditions.is_empty() && own.once.is_none() && own.at.is_none();
                !(is_plain
                    && own.acting_verb() == Some(&Verb::Take)
                    && own.thing.as_ref() == Some(item)
                    && own.with.is_none())
            }
            Variable::Flag(_) => false,
            _ => true,
        };
        let writers = &self.writers[id.0];
        !is_usual && !writers.is_empty() && writers.iter().all(|&(writer, _)| writer == rule)
    }

    /// A rule may be gained if it hides nothing of use, which a rule that `is_spare` no longer is.
    fn can_enable(&self, id: RuleId, is_spare: impl Fn(RuleId) -> bool) -> bool {
        let (rule, role) = self.rule(id);
        if wins_on_entering(id, self.places, self.slice, self.goal) {
            return true;
        }
        if let Trigger::Event(_) = rule.on {
            return self.is_benign(id);
        }
        let hides_some = role.hides.iter().any(|&later| self.leads_on(later) && !is_spare(later));
        let keeps_the_usual =
            !self.has_a_usual_result(rule) || (rule.continues && self.is_benign(id));
        !hides_some && keeps_the_usual && (!self.is_forced[id.0] || self.is_benign(id))
    }

    /// A rule may be lost if it only stood in the way, if it `has_fired` for good, or if it `is_spare`.
    fn can_disable(&self, id: RuleId, has_fired: bool, is_spare: bool) -> bool {
        let (rule, role) = self.rule(id);
        let is_done = has_fired && self.is_benign(id) && self.lasts(id);
        let lets_through = rule.continues && self.has_a_usual_result(rule);
        let is_exact = rule.with.is_some() || rule.topic.is_some();
        let uncovers_harm = self.is_forced[id.0]
            && rule.acting_verb().is_some()
            && !(role.hides.iter().all(|&later| self.is_benign(later))
                && self.things_of(rule).all(|it| self.is_safe_to_take(it)));
        (!role.is_useful || is_done || is_spare)
            && !uncovers_harm
            && (!lets_through || (role.hides.is_empty() && !is_exact))
    }

    fn leads_on(&self, id: RuleId) -> bool {
        let (rule, role) = self.rule(id);
        role.is_useful || (rule.continues && self.has_a_usual_result(rule))
    }

    /// Whether what a rule's command does with no rule could be wanted.
    fn has_a_usual_result(&self, rule: &Rule) -> bool {
        let any = |variable: fn(ItemId) -> Variable, test: &dyn Fn(VariableId) -> bool| {
            self.things_of(rule).filter_map(|it| self.slice.id(&variable(it.clone()))).any(test)
        };
        match &rule.on {
            Trigger::Verb(Verb::Go) => {
                let location = rule.at.and_then(|id| self.places.book().location(id));
                location
                    .zip(rule.direction)
                    .is_none_or(|(location, way)| location.exit(way).is_some())
            }
            Trigger::Verb(Verb::Take) => any(Variable::Item, &|_| true),
            Trigger::Verb(Verb::Drop) => any(Variable::Item, &|id| !self.chores.rises(id)),
            Trigger::Verb(Verb::Light) => any(Variable::Lit, &|_| true),
            Trigger::Verb(Verb::PutOut) => any(Variable::Lit, &|id| !self.chores.rises(id)),
            Trigger::Verb(_) | Trigger::Event(_) => false,
        }
    }

    fn things_of<'b>(&'b self, rule: &'b Rule) -> impl Iterator<Item = &'b ItemId> {
        let all = self.places.book().bundle().adventure.items.iter().map(|item| &item.id);
        rule.thing.iter().chain(all.filter(|_| rule.thing.is_none()))
    }

    fn is_safe_to_take(&self, item: &ItemId) -> bool {
        self.slice.id(&Variable::Item(item.clone())).is_none_or(|id| self.chores.rises(id))
    }

    /// Whether it is a chore that leaves the party where it is.
    fn is_benign(&self, id: RuleId) -> bool {
        self.chores.is_chore(id) && self.rule(id).0.destination().is_none()
    }

    /// Whether nothing can take back what a rule does, and firing it again would add nothing.
    fn lasts(&self, id: RuleId) -> bool {
        let (rule, role) = self.rule(id);
        role.writes.iter().all(|&(variable, _)| {
            let only_rises = self.writers[variable.0].iter().all(|&(_, write)| write == Write::Up);
            match &self.slice.variables[variable.0] {
                Variable::Item(item) => only_rises || self.moves_once(variable, item),
                Variable::Counter(_) => {
                    only_rises && (rule.once.is_some() || self.uses_up_something(id))
                }
                _ => only_rises,
            }
        })
    }

    /// Whether rules move an item no more than this: one brings it from nowhere, once, and one uses
    /// it up.
    fn moves_once(&self, id: VariableId, item: &ItemId) -> bool {
        let (spent, brought): (Vec<_>, Vec<_>) =
            self.writers[id.0].iter().partition(|&&(_, it)| it == Write::To(Place::Nowhere));
        let is_brought =
            |&&(rule, write): &&(RuleId, Write)| write != Write::Down && self.brings(rule, item);
        spent.len() <= 1
            && brought.len() <= 1
            && brought.iter().all(is_brought)
            && spent.iter().all(|&&(rule, _)| self.uses_up(rule, item))
    }

    fn brings(&self, id: RuleId, item: &ItemId) -> bool {
        let (book, (rule, _)) = (self.places.book(), self.rule(id));
        let once = rule.once.as_ref().and_then(|flag| self.slice.id(&Variable::Flag(flag.clone())));
        let is_asked_by_a_step = |(id, _): (RuleId, &Role)| {
            let rule = book.rule(id);
            rule.acting_verb() == Some(&Verb::Take) && self.things_of(rule).any(|it| it == item)
        };
        once.is_some_and(|flag| self.writers[flag.0].iter().all(|&(_, write)| write == Write::Up))
            && book.item(item).is_some_and(|it| {
                book.home_of(it) == Place::Nowhere
                    && (it.marker.is_none() || !self.slice.rules().any(is_asked_by_a_step))
            })
    }

    /// Whether a rule needs the item that it sends nowhere.
    fn uses_up(&self, id: RuleId, item: &ItemId) -> bool {
        let (rule, _) = self.rule(id);
        let needs = |condition: &Condition| matches!(condition, Condition::Carried(it) | Condition::Here(it) if it == item);
        rule.objects().any(|it| it == item) || rule.conditions.iter().any(needs)
    }

    fn uses_up_something(&self, id: RuleId) -> bool {
        self.rule(id).1.writes.iter().any(|&(variable, write)| {
            write == Write::To(Place::Nowhere)
                && matches!(&self.slice.variables[variable.0], Variable::Item(item) if self.moves_once(variable, item))
        })
    }
}
