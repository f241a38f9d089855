//! Changes to an adventure's rules, and what the editor asks about them.

use std::collections::{BTreeSet, HashSet};

use super::Document;
use crate::model::rule::{Counter, Flag, Rule, RuleId, Trigger, Verb};
use crate::model::wording::{Cast, Wording};
use crate::model::{Direction, Ending, EndingId, Item, ItemId, Location, LocationId, Mention};

/// What a rule remembers by.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Memory {
    Flag(Flag),
    Counter(Counter),
}

impl Memory {
    pub fn name(&self) -> &str {
        let (Self::Flag(Flag(name)) | Self::Counter(Counter(name))) = self;
        name
    }

    pub const fn mention(&self) -> Mention<'_> {
        match self {
            Self::Flag(flag) => Mention::Flag(flag),
            Self::Counter(counter) => Mention::Counter(counter),
        }
    }

    pub fn of(mention: Mention) -> Option<Self> {
        match mention {
            Mention::Flag(flag) => Some(Self::Flag(flag.clone())),
            Mention::Counter(counter) => Some(Self::Counter(counter.clone())),
            Mention::Thing(_) | Mention::Location(_) | Mention::Ending(_) => None,
        }
    }
}

impl Cast for Document {
    fn item(&self, id: &ItemId) -> Option<&Item> {
        self.outline().item(id)
    }

    fn location(&self, id: LocationId) -> Option<&Location> {
        self.location(id)
    }

    fn ending(&self, id: EndingId) -> Option<&Ending> {
        self.outline().ending(id)
    }
}

impl Document {
    pub fn rules(&self) -> &[Rule] {
        &self.outline().rules
    }

    pub fn rules_where(&self, test: impl Fn(&Rule) -> bool) -> Vec<RuleId> {
        (0..self.rules().len()).filter(|&index| test(&self.rules()[index])).map(RuleId).collect()
    }

    /// All that any rule names, with repeats.
    pub fn mentions(&self) -> impl Iterator<Item = Mention<'_>> {
        self.rules().iter().flat_map(Rule::mentions)
    }

    /// Every flag, then every counter.
    pub fn memories(&self) -> BTreeSet<Memory> {
        self.mentions().filter_map(Memory::of).collect()
    }

    /// Where a rule is played: its own place, or that of its things, those that stay put first.
    pub fn home_of(&self, rule: &Rule) -> Option<LocationId> {
        let things = rule.objects().filter_map(|id| self.outline().item(id));
        let placed = things.filter(|it| it.location.is_some_and(|id| self.location(id).is_some()));
        rule.at.or_else(|| placed.min_by_key(|item| item.is_portable())?.location)
    }

    pub fn add_rule(&mut self, rule: Rule) -> RuleId {
        self.outline_mut().rules.push(rule);
        RuleId(self.rules().len() - 1)
    }

    pub fn change_rule(&mut self, id: RuleId, change: impl FnOnce(&mut Rule)) {
        if let Some(rule) = self.outline_mut().rules.get_mut(id.0) {
            change(rule);
        }
    }

    pub fn remove_rule(&mut self, id: RuleId) {
        if id.0 < self.rules().len() {
            self.outline_mut().rules.remove(id.0);
        }
    }

    /// Puts a copy straight after a rule. It remembers its own one time.
    pub fn duplicate_rule(&mut self, id: RuleId) -> Option<RuleId> {
        let mut copy = self.rules().get(id.0)?.clone();
        copy.once = copy.once.map(|flag| self.unused_flag(&flag.0));
        self.outline_mut().rules.insert(id.0 + 1, copy);
        Some(RuleId(id.0 + 1))
    }

    /// The nearest rule before or after this one with the same trigger. Order matters only there.
    pub fn rival(&self, id: RuleId, earlier: bool) -> Option<RuleId> {
        let on = &self.rules().get(id.0)?.on;
        let mut rivals = self.rules_where(|rule| rule.on == *on).into_iter();
        if earlier { rivals.rfind(|&it| it < id) } else { rivals.find(|&it| it > id) }
    }

    pub fn move_rule(&mut self, from: RuleId, to: RuleId) {
        let rules = &mut self.outline_mut().rules;
        if from.max(to).0 < rules.len() {
            let rule = rules.remove(from.0);
            rules.insert(to.0, rule);
        }
    }

    /// `wish`, or with a number after it if some rule has that flag.
    pub fn unused_flag(&self, wish: &str) -> Flag {
        let (taken, wish): (HashSet<_>, _) = (self.mentions().collect(), wish.trim());
        let wish = &wish[..wish.char_indices().nth(80).map_or(wish.len(), |(at, _)| at)];
        let numbered = (2..).map(|number| format!("{wish} {number}"));
        let mut flags = std::iter::once(wish.trim().to_owned()).chain(numbered).map(Flag);
        flags.find(|flag| !taken.contains(&Mention::Flag(flag))).unwrap_or_default()
    }

    /// A new flag that is named for what fires `rule`: "pulls the lever".
    pub fn flag_for(&self, rule: &Rule, language: &str) -> Flag {
        self.unused_flag(
            &Wording { cast: self, language }.deed(rule).replace(['“', '”', '«', '»'], ""),
        )
    }

    /// Renames a flag or a counter everywhere, unless another has that name.
    pub fn rename_memory(&mut self, old: &Memory, name: &str) -> Option<Memory> {
        let new = match (old, name.trim().to_owned()) {
            (_, name) if name.is_empty() => return None,
            (Memory::Flag(_), name) => Memory::Flag(Flag(name)),
            (Memory::Counter(_), name) => Memory::Counter(Counter(name)),
        };
        let is_free = !self.mentions().any(|it| it == new.mention());
        is_free.then(|| self.rename_in_rules(old.mention(), new.mention())).and(Some(new))
    }

    /// Gives an exit another direction, and takes the rules that guard it along.
    pub fn turn_exit(&mut self, id: LocationId, old: Direction, new: Direction) {
        self.change_location(id, |location| {
            let exit = location.exits.iter_mut().find(|exit| exit.direction == old);
            exit.into_iter().for_each(|exit| exit.direction = new);
        });
        for rule in self.rules_where(|rule| guarded(rule) == Some((id, old))) {
            self.change_rule(rule, |rule| rule.direction = Some(new));
        }
    }

    pub(super) fn rename_in_rules(&mut self, old: Mention, new: Mention) {
        self.outline_mut().rules.iter_mut().for_each(|rule| rule.rename(old, new));
    }

    pub(super) fn remove_rules_about(&mut self, gone: Mention) {
        self.outline_mut().rules.retain(|rule| rule.subjects().all(|it| it != gone));
    }

    /// Gives a copy of a location the rules of the original, but for those about its things or
    /// exits, which the copy lacks.
    pub(super) fn copy_rules(&mut self, original: LocationId, copy: LocationId) {
        let is_own = |rule: &Rule| {
            rule.at == Some(original) && rule.objects().next().is_none() && guarded(rule).is_none()
        };
        for id in self.rules_where(is_own) {
            let mut rule = self.rules()[id.0].clone();
            rule.rename(Mention::Location(original), Mention::Location(copy));
            rule.once = rule.once.map(|flag| self.unused_flag(&flag.0));
            self.add_rule(rule);
        }
    }
}

/// The one exit that a rule answers for.
pub fn guarded(rule: &Rule) -> Option<(LocationId, Direction)> {
    rule.at.zip(rule.direction).filter(|_| rule.on == Trigger::Verb(Verb::Go))
}
