//! What can never happen: the rules that never fire, and the endings, locations and exit cells
//! that are never reached. A tour sees most of them happen. Each of the rest is then a question of
//! its own, on which little bears, and that is played until it is seen or all that there is has been.

use std::collections::BTreeSet;

use super::game::{Game, Manner, Seen, State};
use super::places::Places;
use super::search::explore;
use super::slice::is_idle;
use super::tour::tour;
use super::{Goal, Proof};
use crate::model::rule::{Event, Rule, RuleId, Trigger};
use crate::model::{Cell, Destination, Direction, EndingId, ItemId, LocationId};

/// All of it gets one part in this many of a question's budget, since no verdict waits on it.
const SHARE: u32 = 4;

/// The most of that which one rule or ending may spend.
const MOST_FOR_ONE: u32 = 60_000;

/// How many areas a look round goes through after its tour.
const FIRST_AREAS: usize = 4;

/// With fewer rules and endings left than this, it is quicker to ask of each than to look round.
const FEW: usize = 16;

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

/// What has yet to be seen.
struct Unseen {
    rules: BTreeSet<RuleId>,
    endings: BTreeSet<EndingId>,
    places: BTreeSet<usize>,
    items: BTreeSet<ItemId>,
    exits: Vec<(usize, Direction)>,
    bosses: Vec<usize>,
}

/// Asks questions out of one budget, and strikes off whatever any of them sees.
struct Inquiry<'a> {
    proof: &'a Proof,
    budget: u32,
    unseen: Unseen,
    circles: BTreeSet<RuleId>,
}

pub fn unreached(proof: &Proof) -> Unreached {
    let places = &proof.places;
    let (budget, circles) = (proof.budget() / SHARE, proof.opening.circles().collect());
    let mut inquiry = Inquiry { proof, budget, unseen: Unseen::at_first(proof), circles };
    while places.shortcuts.tours && inquiry.look_round() {}
    let can_circle = places.book().rules().iter().any(sends_on);
    let is_mapped = !can_circle && inquiry.unseen.is_all_mapped()
        || inquiry
            .exhausts(&Goal::witness([], []), u32::MAX, |seen| can_circle || !seen.is_all_mapped());
    let mut unreached =
        if is_mapped { inquiry.unseen.of_the_map(places) } else { Default::default() };
    for id in inquiry.unseen.endings.clone() {
        if inquiry.exhausts(&Goal::witness([], [id]), MOST_FOR_ONE, |it| it.endings.contains(&id)) {
            unreached.endings.push(id);
        }
    }
    for id in inquiry.unseen.rules.clone() {
        let at = places.book().rule(id).at.and_then(|at| places.find(at));
        if is_mapped && at.is_some_and(|at| inquiry.unseen.places.contains(&at))
            || inquiry.exhausts(&Goal::witness([id], []), MOST_FOR_ONE, |it| it.rules.contains(&id))
        {
            unreached.rules.push(id);
        }
    }
    Unreached { circles: Vec::from_iter(inquiry.circles), ..unreached }
}

/// Whether a rule sends on a party that has just come in, as each in a circle must.
fn sends_on(rule: &Rule) -> bool {
    rule.on == Trigger::Event(Event::Enter)
        && matches!(rule.destination(), Some(Destination::Location(_)))
}

impl Inquiry<'_> {
    /// Takes a tour, which sees what comes of doing things, and then looks through the first few
    /// areas, which sees what comes of leaving them undone. True if it is worth doing that again.
    fn look_round(&mut self) -> bool {
        let before = self.unseen.count();
        self.ask(&self.unseen.as_goal(), self.budget / 2, |game, _| tour(game));
        let mut areas = 0;
        self.exhausts(&self.unseen.as_goal(), MOST_FOR_ONE, |unseen| {
            areas += 1;
            areas <= FIRST_AREAS && unseen.count() > 0
        });
        (FEW..before).contains(&self.unseen.count())
    }

    /// Plays for as long as something `is_missing`. True if it still is after all that can be done.
    fn exhausts(
        &mut self,
        goal: &Goal,
        most: u32,
        mut is_missing: impl FnMut(&Unseen) -> bool,
    ) -> bool {
        let is_exhausted = is_missing(&self.unseen)
            && self.ask(goal, most, |game, unseen| {
                let manner = Manner { is_hasty: true, ..Manner::THOROUGH };
                explore(game, game.start()?, manner, |area| {
                    for &spot in &area.spots {
                        game.look_at(&State { spot, ..area.state.clone() });
                    }
                    unseen.strike_off(&game.seen.borrow());
                    is_missing(unseen)
                })
            }) == Some(true);
        is_exhausted && is_missing(&self.unseen)
    }

    /// Does some work with no more than `most` of the budget, unless that is too little.
    fn ask<T>(
        &mut self,
        goal: &Goal,
        most: u32,
        work: impl FnOnce(&Game, &mut Unseen) -> super::Result<T>,
    ) -> Option<T> {
        let Proof { places, meter, .. } = self.proof;
        // Slicing takes a look at every rule and location.
        let cost = places.book().rules().len() + places.ids.len();
        self.budget = self.budget.checked_sub(cost as u32)?;
        let game = self.proof.game(goal);
        let before = meter.left();
        let result = meter.within(most.min(self.budget), || work(&game, &mut self.unseen));
        self.budget -= before - meter.left();
        self.unseen.strike_off(&game.seen.borrow());
        self.circles.extend(&game.seen.borrow().circles);
        result.ok()
    }
}

impl Unseen {
    fn at_first(Proof { places, opening, .. }: &Proof) -> Self {
        let book = places.book();
        let adventure = &book.bundle().adventure;
        // The search has no gold, so it can't get past a sale that is made once.
        let sales: Vec<_> =
            book.rules().iter().filter(|it| it.is_a_single_sale()).map(|it| &it.on).collect();
        // A rule that is only there for its `also` does its job without firing.
        let is_a_synonym = |rule: &Rule| is_idle(rule) && !rule.also.is_empty();
        let can_be_judged = |rule: &Rule| {
            !is_a_synonym(rule) && (rule.is_a_single_sale() || !sales.contains(&&rule.on))
        };
        let rules = (0..book.rules().len()).map(RuleId).filter(|&id| can_be_judged(book.rule(id)));
        let cells = |place| {
            let ways = Direction::ALL.into_iter();
            ways.filter(move |&way| places.has_cell(place, Cell::Exit(way)))
                .map(move |way| (place, way))
        };
        let mut unseen = Self {
            rules: rules.collect(),
            endings: adventure.endings.iter().map(|it| it.id).collect(),
            places: (0..places.ids.len()).collect(),
            items: places.gate_items().cloned().collect(),
            exits: places.mazes().flat_map(cells).collect(),
            bosses: places.mazes().filter(|&it| book.has_boss(places.ids[it])).collect(),
        };
        opening.answers().for_each(|id| _ = unseen.rules.remove(&id));
        let arrivals = opening.arrivals().filter_map(|id| places.find(id));
        arrivals.for_each(|place| _ = unseen.places.remove(&place));
        unseen
    }

    /// How many rules and endings it holds.
    fn count(&self) -> usize {
        self.rules.len() + self.endings.len()
    }

    fn as_goal(&self) -> Goal {
        Goal::witness(self.rules.iter().copied(), self.endings.iter().copied())
    }

    fn strike_off(&mut self, seen: &Seen) {
        let features = |place: &usize| seen.features.get(place).copied().unwrap_or_default();
        self.rules.retain(|id| !seen.rules.contains(id));
        self.endings.retain(|id| !seen.endings.contains(id));
        self.places.retain(|place| !seen.places.contains(place));
        self.items.retain(|id| !seen.carried.contains(id));
        self.exits.retain(|(place, way)| !features(place).has(Cell::Exit(*way)));
        self.bosses.retain(|place| !features(place).has_boss());
    }

    /// Whether all has been seen but rules and endings. Every slice holds what bears on the rest.
    fn is_all_mapped(&self) -> bool {
        self.places.is_empty()
            && self.items.is_empty()
            && self.exits.is_empty()
            && self.bosses.is_empty()
    }

    fn of_the_map(&self, places: &Places) -> Unreached {
        let is_reached = |place: &usize| !self.places.contains(place);
        let exits = self.exits.iter().filter(|(place, _)| is_reached(place));
        Unreached {
            locations: self.places.iter().map(|&place| places.ids[place]).collect(),
            items: self.items.iter().cloned().collect(),
            exits: exits.map(|&(place, way)| (places.ids[place], way)).collect(),
            bosses: self
                .bosses
                .iter()
                .copied()
                .filter(is_reached)
                .map(|it| places.ids[it])
                .collect(),
            ..Unreached::default()
        }
    }
}
