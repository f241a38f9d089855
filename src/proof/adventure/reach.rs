//! What can never happen: the rules that never fire, and the endings, locations and exit cells
//! that are never reached. It plays until it has seen each of them, or all that there is.

use std::collections::HashSet;

use super::game::{Manner, State};
use super::search::explore;
use super::{Goal, Proof};
use crate::model::rule::{Rule, RuleId, Trigger, Verb};
use crate::model::{Cell, Direction, EndingId, ItemId, LocationId};

/// How many areas it looks through before it narrows the goal to what it hasn't seen, which often
/// turns choices into chores.
const FIRST_PATIENCE: usize = 8;

/// It gets one part in this many of a question's budget. No verdict waits on it, and a spare rule
/// that guards against the impossible would spend any budget.
const SHARE: u32 = 8;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Unreached {
    pub rules: Vec<RuleId>,
    pub endings: Vec<EndingId>,
    pub locations: Vec<LocationId>,
    /// The items that a gate requires, and that are never carried.
    pub items: Vec<ItemId>,
    /// The exit cells that no hero gets to, in dungeons that the party does.
    pub exits: Vec<(LocationId, Direction)>,
    /// The same for bosses.
    pub bosses: Vec<LocationId>,
    /// The rules that were seen to send the party round for ever.
    pub circles: Vec<RuleId>,
}

pub fn unreached(proof: &Proof) -> Unreached {
    let (places, book) = (&proof.places, proof.places.book());
    // The search has no gold, so it can't get past a sale that is made once.
    let sales: HashSet<_> =
        book.rules().iter().filter(|it| it.is_a_single_sale()).map(|it| &it.on).collect();
    let can_be_judged = |rule: &Rule| rule.is_a_single_sale() || !sales.contains(&rule.on);
    let mut rules: HashSet<_> =
        (0..book.rules().len()).map(RuleId).filter(|&id| can_be_judged(book.rule(id))).collect();
    proof.opening.answers().for_each(|id| _ = rules.remove(&id));
    let mut endings: HashSet<_> = book.bundle().adventure.endings.iter().map(|it| it.id).collect();
    let mut is_seen = vec![false; places.ids.len()];
    proof
        .opening
        .arrivals()
        .filter_map(|id| places.find(id))
        .for_each(|place| is_seen[place] = true);
    let cells = |place| {
        Direction::ALL
            .into_iter()
            .filter(move |&way| places.has_cell(place, Cell::Exit(way)))
            .map(move |way| (place, way))
    };
    let mut exits: Vec<_> = places.dungeons().flat_map(cells).collect();
    let mut bosses = Vec::from_iter(places.dungeons().filter(|&it| book.has_boss(places.ids[it])));
    let mut circles: HashSet<_> = proof.opening.circles().collect();
    let gates = book.bundle().adventure.locations.iter().flat_map(|location| &location.exits);
    let mut items: HashSet<_> = gates.filter_map(|exit| exit.requires.clone()).collect();
    let has_looks = book.rules().iter().any(|rule| rule.on == Trigger::Verb(Verb::Look));
    let (mut patience, mut budget) = (FIRST_PATIENCE, None);
    let is_exhausted = loop {
        let goal = Goal::Witness { rules: rules.clone(), endings: endings.clone() };
        let game = proof.game(&goal);
        let mut areas = 0;
        let explored =
            proof.meter.within(*budget.get_or_insert(proof.meter.left() / SHARE), || {
                let before = proof.meter.left();
                let explored = explore(&game, game.start()?, Manner::THOROUGH, |area| {
                    for &spot in &area.spots {
                        let state = State { spot, ..area.state.clone() };
                        game.members(&state).iter().for_each(|&place| is_seen[place] = true);
                        if has_looks {
                            game.look_rules(&state).iter().for_each(|id| _ = rules.remove(id));
                        }
                    }
                    items.retain(|id| !area.state.story.carries(id));
                    areas += 1;
                    areas < patience
                });
                budget =
                    budget.map(|budget| budget.saturating_sub(before - proof.meter.left() + 1000));
                explored
            });
        let seen = game.seen.borrow();
        rules.retain(|id| !seen.rules.contains(id));
        endings.retain(|id| !seen.endings.contains(id));
        seen.places.iter().for_each(|&place| is_seen[place] = true);
        exits.retain(|(place, way)| {
            !seen.features.get(place).is_some_and(|it| it.has(Cell::Exit(*way)))
        });
        bosses.retain(|place| !seen.features.get(place).is_some_and(|it| it.has_boss()));
        circles.extend(&seen.circles);
        let is_narrower = goal != Goal::Witness { rules: rules.clone(), endings: endings.clone() };
        match explored {
            Ok(false) => patience *= if is_narrower { 2 } else { 8 },
            explored => break explored.is_ok(),
        }
    };
    let circles = sorted(circles);
    if !is_exhausted {
        return Unreached { circles, ..Unreached::default() };
    }
    Unreached {
        rules: sorted(rules),
        endings: sorted(endings),
        locations: (0..is_seen.len())
            .filter(|&place| !is_seen[place])
            .map(|place| places.ids[place])
            .collect(),
        exits: exits
            .into_iter()
            .filter(|&(place, _)| is_seen[place])
            .map(|(place, way)| (places.ids[place], way))
            .collect(),
        bosses: bosses.into_iter().filter(|&it| is_seen[it]).map(|it| places.ids[it]).collect(),
        items: sorted(items),
        circles,
    }
}

fn sorted<T: Ord>(set: HashSet<T>) -> Vec<T> {
    let mut list = Vec::from_iter(set);
    list.sort_unstable();
    list
}
