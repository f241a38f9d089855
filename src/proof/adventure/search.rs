//! Whether the goal can be reached: a search over areas, which remembers what it has decided.

use std::collections::VecDeque;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::Result;
use super::area::{Area, Key, Link};
use super::game::{Game, Manner, Spot, State, Step};

/// How many areas are tried in order of the fewest choices. After that it goes deep first, which
/// finds a way sooner where many choices can be made in any order.
const MOST_BY_BREADTH: usize = 3000;

pub struct Search<'a> {
    game: &'a Game<'a>,
    manner: Manner<'a>,
    decided: HashMap<Key, bool>,
}

/// A step that can't be taken back, and where it is taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub from: Spot,
    pub step: Step,
}

impl Link {
    pub fn choice(&self) -> Choice {
        Choice { from: self.from, step: self.step.clone() }
    }
}

impl<'a> Search<'a> {
    pub fn new(game: &'a Game<'a>, frozen: Option<&'a [bool]>) -> Self {
        Self { game, manner: Manner { frozen, ..Manner::THOROUGH }, decided: HashMap::default() }
    }

    pub fn wins(&mut self, state: &State) -> Result<bool> {
        let hasty = Manner { is_hasty: true, ..self.manner };
        Ok(self.way_in(hasty, state, usize::MAX)?.is_some())
    }

    /// No more than `most` choices that win, or that lead to where an earlier search won from.
    pub fn way(&mut self, start: &State, most: usize) -> Result<Option<Vec<Choice>>> {
        self.way_in(self.manner, start, most)
    }

    fn way_in(
        &mut self,
        manner: Manner,
        start: &State,
        most: usize,
    ) -> Result<Option<Vec<Choice>>> {
        let spot = self.game.normal(start.spot, start, manner)?;
        // Each area's key, with the number of the one before and the choice made there.
        let mut trail: Vec<(Key, Option<(usize, Choice)>)> = Vec::new();
        let mut met = HashSet::default();
        let mut pending = VecDeque::from([(State { spot, ..start.clone() }, None, 1)]);
        while let Some((state, origin, depth)) =
            if trail.len() < MOST_BY_BREADTH { pending.pop_front() } else { pending.pop_back() }
        {
            let entry = (Rc::clone(&state.values), state.spot);
            let (mut known, mut last) = (self.decided.get(&entry).copied(), None);
            if known.is_none() && !met.contains(&entry) {
                let area = Area::around(&state, self.game, manner)?;
                let is_new = met.insert(area.key());
                known = self.decided.get(&area.key()).copied();
                last = area.choices().find(|link| link.change.wins).map(Link::choice);
                if is_new && known.is_none() && last.is_none() && depth < most {
                    let onward = area.choices().filter(|link| link.change.to.is_some());
                    pending.extend(onward.map(|link| {
                        (
                            area.state.after(&link.change),
                            Some((trail.len(), link.choice())),
                            depth + 1,
                        )
                    }));
                }
                met.insert(entry.clone());
                trail.push((area.key(), origin.clone()));
            }
            if known == Some(true) || last.is_some() {
                self.decided.insert(entry, true);
                let origins = std::iter::successors(origin, |(index, _)| trail[*index].1.clone());
                let (before, mut choices): (Vec<_>, Vec<_>) = origins.unzip();
                let own = trail.last().filter(|_| last.is_some());
                let winners = before.into_iter().map(|index| &trail[index]).chain(own);
                self.decided.extend(winners.map(|(key, _)| (key.clone(), true)));
                choices.reverse();
                choices.extend(last);
                return Ok(Some(choices));
            }
        }
        if most == usize::MAX {
            self.decided.extend(met.into_iter().map(|key| (key, false)));
        }
        Ok(None)
    }
}

/// Visits every area that can be reached, for as long as `visit` says to: fewest changes first, but
/// for those that are made beside the goal. True if it saw them all.
pub fn explore(
    game: &Game,
    start: State,
    manner: Manner,
    mut visit: impl FnMut(&Area) -> bool,
) -> Result<bool> {
    let mut met = HashSet::default();
    let mut pending = VecDeque::from([start]);
    while let Some(state) = pending.pop_front() {
        let entry = (Rc::clone(&state.values), state.spot);
        if met.contains(&entry) {
            continue;
        }
        let area = Area::around(&state, game, manner)?;
        if met.insert(area.key()) {
            if !visit(&area) {
                return Ok(false);
            }
            for link in area.choices().filter(|link| link.change.to.is_some()) {
                let after = area.state.after(&link.change);
                if link.change.writes.is_empty() || game.is_beside_the_goal(&link.step) {
                    pending.push_front(after);
                } else {
                    pending.push_back(after);
                }
            }
        }
        met.insert(entry);
    }
    Ok(true)
}
