//! What is wrong with an adventure's rules, found by reading them.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};

use super::{Survey, named};
use crate::model::rule::{Change, Condition, Effect, Flag, Rule, RuleId, Trigger, Verb};
use crate::model::{Adventure, BossKind, Cell, Code, LocationId, Mention, Problem};

/// Makes problems that say where their rule is.
pub struct RulePlaces<'a> {
    rules: &'a [Rule],
    /// Where each line of the rules' file starts, once a problem has needed that.
    lines: OnceCell<Vec<usize>>,
}

impl<'a> RulePlaces<'a> {
    pub fn of(adventure: &'a Adventure) -> Self {
        Self { rules: &adventure.rules, lines: OnceCell::new() }
    }

    /// `line 12`, or `rule 3` if it isn't in the file yet.
    pub fn name(&self, id: RuleId) -> String {
        match self.rules[id.0].origin.get() {
            Some((text, span)) => {
                let lines = self.lines.get_or_init(|| line_starts(text));
                tr!("line {0}", lines.partition_point(|&at| at <= span.start as usize))
            }
            None => tr!("rule {0}", id.0 + 1),
        }
    }

    /// The words that a problem with `rule` starts with.
    pub fn subject(rule: &Rule, place: &str) -> String {
        tr!("rules.json: {0}: this `{1}` rule", place, rule.on.name())
    }

    pub fn problem(&self, id: RuleId, code: Code, what: &str) -> Problem {
        let rule = &self.rules[id.0];
        let message = format!("{} {what}", Self::subject(rule, &self.name(id)));
        Problem { rule: Some(id), location: rule.at, ..Problem::new(code, message) }
    }
}

fn line_starts(text: &str) -> Vec<usize> {
    let is_break = |&(at, mark): &(usize, &str)| mark == "\n" || !text[at..].starts_with("\r\n");
    let breaks = text.match_indices(['\r', '\n']).filter(is_break).map(|(at, _)| at + 1);
    [0].into_iter().chain(breaks).collect()
}

impl Survey<'_> {
    pub(super) fn rules(&mut self) {
        let (rules, places) = (&self.adventure.rules, RulePlaces::of(self.adventure));
        let names = Names::of(rules);
        let mut earlier: HashMap<_, Vec<RuleId>> = HashMap::new();
        for (index, rule) in rules.iter().enumerate() {
            let mut flaws = self.strangers(rule);
            flaws.extend(names.never_set(rule));
            flaws.extend(names.overreach(rule).map(|what| (Code::ForbiddenEffect, what)));
            let keys =
                [(&rule.thing, rule.at), (&None, rule.at), (&rule.thing, None), (&None, None)];
            let rivals = keys.iter().filter_map(|&(thing, at)| earlier.get(&(&rule.on, thing, at)));
            if let Some(&first) = rivals.flatten().find(|id| hides(&rules[id.0], rule)) {
                let what = match rules[first.0].origin.get() {
                    Some(_) => {
                        tr!("is hidden: the one at {0} always comes first", places.name(first))
                    }
                    None => tr!("is hidden: {0} always comes first", places.name(first)),
                };
                flaws.push((Code::HiddenRule, what));
            }
            earlier.entry((&rule.on, &rule.thing, rule.at)).or_default().push(RuleId(index));
            flaws.dedup();
            for (code, what) in flaws {
                self.problems.push(places.problem(RuleId(index), code, &what));
            }
        }
    }

    /// What `rule` names that doesn't exist.
    fn strangers(&mut self, rule: &Rule) -> Vec<(Code, String)> {
        let mut flaws = Vec::new();
        for effect in &rule.effects {
            if let Effect::Change(change, place) = effect {
                flaws.extend(self.nothing_to_change(change, place.or(rule.at)));
            }
        }
        for mention in rule.mentions() {
            flaws.push(match mention {
                Mention::Thing(item) if !self.items.contains(item) => {
                    let known = self.adventure.items.iter().map(|it| it.id.0.as_str());
                    let near = offer(&item.0, known);
                    (Code::UnknownItem, tr!("names \"{0}\", which isn't an item{1}", item, near))
                }
                Mention::Location(id) if !self.locations.contains_key(&id) => {
                    (Code::UnknownLocation, tr!("names location {0}, which doesn't exist", id))
                }
                Mention::Ending(id) => {
                    self.used_endings.insert(id);
                    if self.endings.contains_key(&id) {
                        continue;
                    }
                    (
                        Code::UndeclaredEnding,
                        tr!("leads to {0}, which isn't in death_infos.json", id),
                    )
                }
                _ => continue,
            });
        }
        flaws
    }

    fn nothing_to_change(&self, change: &Change, id: Option<LocationId>) -> Option<(Code, String)> {
        let location = self.location(id?)?;
        // A map that can't be read has a problem of its own.
        let lacks = |cell| match location.map.as_deref() {
            Some(file) => self.maps.get(file).is_some_and(|map| !map.has(cell)),
            None => true,
        };
        match *change {
            Change::Open(group) if lacks(Cell::TrapWall(group)) => {
                let (group, place) = (group.number(), named(location));
                let what = tr!("opens trap group {0}, but {1} has none of its walls", group, place);
                Some((Code::LoneTrap, what))
            }
            Change::Weaken if BossKind::ALL.map(Cell::Boss).into_iter().all(lacks) => {
                Some((Code::NoBoss, tr!("weakens a boss, but {0} has none", named(location))))
            }
            _ => None,
        }
    }
}

/// Whether `first` answers whenever `later` would. Both have one trigger, and `first` has the same
/// thing and place, or none.
fn hides(first: &Rule, later: &Rule) -> bool {
    let takes_the_turn = matches!(first.on, Trigger::Verb(_)) || first.destination().is_some();
    takes_the_turn
        && (&first.with, &first.topic) == (&later.with, &later.topic)
        && first.direction.is_none_or(|way| later.direction == Some(way))
        && (first.once.is_none() || first.once == later.once)
        && first.conditions.iter().all(|condition| later.conditions.contains(condition))
}

/// The flags and counters that some rule changes, and how often each flag is read.
#[derive(Default)]
struct Names<'a> {
    set: BTreeSet<&'a str>,
    counted: BTreeSet<&'a str>,
    readers: HashMap<&'a Flag, usize>,
}

impl<'a> Names<'a> {
    fn of(rules: &'a [Rule]) -> Self {
        let mut names = Self::default();
        for rule in rules {
            names.set.extend(rule.sets().map(|flag| flag.0.as_str()));
            for effect in &rule.effects {
                if let Effect::Add(counter, _) = effect {
                    names.counted.insert(&counter.0);
                }
            }
            let tested = rule
                .tests()
                .filter_map(|it| if let Condition::Flag(flag) = it { Some(flag) } else { None });
            for flag in tested.chain(&rule.once) {
                *names.readers.entry(flag).or_default() += 1;
            }
        }
        names
    }

    fn never_set(&self, rule: &'a Rule) -> impl Iterator<Item = (Code, String)> {
        rule.tests().filter_map(|test| {
            let (name, known, fault) = match test {
                Condition::Flag(flag) => {
                    (&flag.0, &self.set, phrase!("tests the flag \"{0}\", which no rule sets{1}"))
                }
                Condition::AtLeast(counter, _) => (
                    &counter.0,
                    &self.counted,
                    phrase!("tests the counter \"{0}\", which no rule adds to{1}"),
                ),
                _ => return None,
            };
            (!known.contains(name.as_str())).then(|| {
                let near = offer(name, known.iter().copied());
                (Code::FlagNeverSet, fault.with(&[name, &near]))
            })
        })
    }

    /// What `rule` does that its kind may not.
    fn overreach(&self, rule: &Rule) -> Option<String> {
        let only = |allowed: fn(&Effect) -> bool| rule.effects.iter().all(allowed);
        if rule.on == Trigger::Verb(Verb::Look) {
            let only_says = only(|it| matches!(it, Effect::Say(_)));
            let is_fine = only_says && rule.once.is_none() && rule.price.is_none();
            return (!is_fine).then(|| tr!("may only say").to_owned());
        }
        rule.price?;
        if let Some(flag) = rule.once.as_ref().filter(|flag| self.readers[flag] > 1) {
            return Some(tr!("has a price, so nothing else may read its flag \"{0}\"", flag));
        }
        let is_fine = only(|it| matches!(it, Effect::Say(_) | Effect::Reward(_)));
        (!is_fine).then(|| tr!("has a price, so it may only say and reward").to_owned())
    }
}

/// `; did you mean "paid"?`, if one of `known` is a slip away from `name`.
fn offer<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> String {
    /// Comparing spellings is slow, and a huge adventure may be full of slips.
    const MOST_TRIED: usize = 1000;
    let tolerance = (name.len() / 3).clamp(1, 3);
    let alike = known.filter(|it| it.len().abs_diff(name.len()) <= tolerance && it.len() <= 64);
    let distance = |it: &str| strsim::osa_distance(&it.to_lowercase(), &name.to_lowercase());
    let nearest = alike.take(MOST_TRIED).map(|it| (distance(it), it)).min();
    let near = nearest.filter(|&(distance, _)| distance <= tolerance);
    near.map(|(_, it)| tr!("; did you mean \"{0}\"?", it)).unwrap_or_default()
}
