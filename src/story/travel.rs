//! Moves over the location graph: gates, endings, and routes over exits that have been used.

use std::collections::{HashMap, VecDeque};

use super::{DirectionSet, Phrase, Story};
use crate::locale::Locale;
use crate::model::{Destination, Direction, EndingId, Location, LocationId};

/// What going some way would do now, unless a rule answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passage {
    To(LocationId),
    Ending(EndingId),
    /// The party lacks the item that the exit requires.
    Gated,
    /// The exit names a location that doesn't exist.
    Dangling(LocationId),
    NoWay,
}

impl Story {
    pub fn passage(&self, way: Direction) -> Passage {
        self.passage_from(self.location(), way)
    }

    /// Why the party can't go this way, unless it can.
    pub fn refusal(&self, way: Direction, locale: Locale) -> Option<String> {
        match self.passage(way) {
            _ if self.is_sealed(way) => Some(locale.say(Phrase::Sealed).to_owned()),
            Passage::To(_) | Passage::Ending(_) => None,
            Passage::NoWay => Some(locale.say(Phrase::NoWay).to_owned()),
            Passage::Dangling(missing) => {
                let way = locale.say(Phrase::direction(way));
                Some(locale.fill(Phrase::Dangling, &[&way, &self.progress.here, &missing]))
            }
            Passage::Gated => {
                let exit = self.location().exit(way)?;
                Some(if exit.refusal.is_blank() {
                    let needed = self.book.item_name(exit.requires.as_ref()?, locale);
                    locale.fill(Phrase::Gated, &[&needed])
                } else {
                    locale.read(&exit.refusal).to_owned()
                })
            }
        }
    }

    /// Takes the party through an exit that leads `there`.
    pub(super) fn walk(&mut self, way: Direction, there: LocationId) {
        let from = self.progress.here;
        self.jump(there);
        let location = self.location();
        let back = self.book.way_back(location, from, way);
        // A scene doesn't give away a crooked way back, but in a dungeon the party is beside it.
        let in_sight = self.book.is_a_dungeon(there);
        self.remember(from, Some(way));
        self.remember(there, back.filter(|&back| in_sight || back == way.opposite()));
        self.progress.way_back = back;
    }

    /// Puts the party `there`, by no exit.
    pub(super) fn jump(&mut self, there: LocationId) {
        let progress = self.revise();
        progress.came_from = Some(std::mem::replace(&mut progress.here, there));
        progress.way_back = None;
        self.remember(there, None);
    }

    /// The shortest way to `goal` over exits that the party has used and can still pass.
    /// If every way is barred by a rule, it is one of those, so that the rule can say why.
    pub fn route(&self, goal: LocationId) -> Option<Vec<Direction>> {
        self.route_to_nearest(|id| id == goal).map(|(_, route)| route)
    }

    pub(super) fn route_to_nearest(
        &self,
        is_goal: impl Fn(LocationId) -> bool,
    ) -> Option<(LocationId, Vec<Direction>)> {
        let is_free = |from, way| {
            let gates = self.book.rules_for_going(from, way);
            gates.is_empty() || {
                let there = self.seen_from(from);
                let mut gates = gates.into_iter().map(|id| self.book.rule(id));
                let gate = gates.find(|rule| there.unmet(rule).is_none());
                gate.is_none_or(|rule| rule.continues && rule.destination().is_none())
            }
        };
        self.search(&is_goal, is_free).or_else(|| self.search(&is_goal, |_, _| true))
    }

    fn search(
        &self,
        is_goal: impl Fn(LocationId) -> bool,
        is_free: impl Fn(LocationId, Direction) -> bool,
    ) -> Option<(LocationId, Vec<Direction>)> {
        let mut reached_by = HashMap::from([(self.progress.here, None)]);
        let mut frontier = VecDeque::from([self.progress.here]);
        while let Some(id) = frontier.pop_front() {
            if is_goal(id) {
                let steps = std::iter::successors(reached_by[&id], |(from, _)| reached_by[from]);
                let mut route: Vec<_> = steps.map(|(_, way)| way).collect();
                route.reverse();
                return Some((id, route));
            }
            let location = self.book.location(id)?;
            for way in self.used_exits(id).iter().filter(|&way| is_free(id, way)) {
                if let Passage::To(next) = self.passage_from(location, way) {
                    reached_by.entry(next).or_insert_with(|| {
                        frontier.push_back(next);
                        Some((id, way))
                    });
                }
            }
        }
        None
    }

    pub fn passage_from(&self, location: &Location, way: Direction) -> Passage {
        let Some(exit) = location.exit(way) else {
            return Passage::NoWay;
        };
        match exit.destination {
            Destination::Nowhere => Passage::NoWay,
            _ if exit.requires.as_ref().is_some_and(|item| !self.carries(item)) => Passage::Gated,
            Destination::Ending(ending) => Passage::Ending(ending),
            Destination::Location(id) if self.book.location(id).is_none() => Passage::Dangling(id),
            Destination::Location(id) => Passage::To(id),
        }
    }

    fn remember(&mut self, id: LocationId, used: Option<Direction>) {
        let known = self.progress.visited.get(&id).copied();
        let ways = used.into_iter().fold(known.unwrap_or_default(), DirectionSet::with);
        if known != Some(ways) {
            self.progress.visited.insert_mut(id, ways);
        }
    }
}
