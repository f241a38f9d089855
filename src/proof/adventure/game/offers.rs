//! Which steps are worth trying where: those that could change something that bears on the goal.

use std::collections::{HashMap, HashSet};

use super::{Action, Game, Manner, State, Step, Within};
use crate::model::rule::{Change, Condition, Effect, Event, Place, Rule, RuleId, Trigger, Verb};
use crate::model::{Cell, Direction, ItemId, LocationId, Marker};
use crate::proof::adventure::Result;
use crate::proof::adventure::chores::Chores;
use crate::proof::adventure::maze_graph::Features;
use crate::proof::adventure::places::Places;
use crate::proof::adventure::slice::{Slice, VariableId, needs_some_thing};
use crate::proof::adventure::variables::{MazeValue, Test, Variable, Write};
use crate::story::{Act, Move};

#[derive(Default)]
pub struct Offers {
    /// What can only be done at one location.
    fixed: HashMap<usize, Vec<Offer>>,
    /// What goes wherever its things do.
    roving: Vec<Offer>,
    /// The locations of each zone, and those of them that have anything but exits within it.
    members: HashMap<usize, Vec<usize>>,
    busy: HashMap<usize, Vec<usize>>,
}

struct Offer {
    act: Act,
    objects: Vec<VariableId>,
    /// Whether it can matter which location of a zone it is done at.
    is_local: bool,
}

impl Offers {
    pub fn new(places: &Places, slice: &Slice, chores: &Chores) -> Self {
        let book = places.book();
        let mut acts: Vec<(Act, Option<LocationId>, bool)> = Vec::new();
        // The locations that rules put each item in, or look for it in.
        let mut named: HashMap<VariableId, Vec<LocationId>> = HashMap::new();
        let (mut is_moved, mut is_sensed) =
            (HashSet::new(), HashSet::<VariableId>::from_iter(slice.sight.clone()));
        let leads_on =
            |id| slice.role(id).is_some_and(|role| role.is_useful || book.rule(id).continues);
        let mut local_verbs = HashSet::new();
        for (id, role) in slice.rules() {
            let rule = book.rule(id);
            for &(variable, write) in &role.writes {
                is_moved.insert(variable);
                if let Write::To(Place::Location(place)) = write {
                    named.entry(variable).or_default().push(place);
                }
            }
            for (variable, read) in &role.reads {
                match read.test {
                    Test::LiesIn(Place::Location(place)) => {
                        named.entry(*variable).or_default().push(place)
                    }
                    Test::Present | Test::InReach => _ = is_sensed.insert(*variable),
                    Test::Up | Test::LiesIn(_) => {}
                }
            }
            let Some(verb) = rule.acting_verb() else { continue };
            local_verbs.extend(depends_on_the_place(rule).then_some(verb));
            let act = Act {
                verb: verb.clone(),
                thing: rule.thing.clone(),
                with: rule.with.clone(),
                topic: rule.topic.clone(),
            };
            if !leads_on(id) {
                continue;
            }
            if needs_some_thing(rule) {
                let things = book
                    .bundle()
                    .adventure
                    .items
                    .iter()
                    .filter(|it| Some(&it.id) != rule.with.as_ref());
                acts.extend(
                    things.map(|it| {
                        (Act { thing: Some(it.id.clone()), ..act.clone() }, rule.at, false)
                    }),
                );
            } else {
                acts.push((act, rule.at, false));
            }
        }
        for id in slice.ids() {
            let on = |verb, item: &ItemId| Act::on(verb, item.clone());
            let named = || named.get(&id).into_iter().flatten().map(|&place| Some(place));
            match &slice.variables[id.0] {
                Variable::Item(item)
                    if chores.rises(id)
                        && !slice
                            .rules()
                            .any(|(_, role)| role.writes.contains(&(id, Write::Down))) =>
                {
                    let lies = if let Place::Location(place) = places.story.place_of(item) {
                        Some(place)
                    } else {
                        None
                    };
                    acts.extend(
                        lies.map(Some)
                            .into_iter()
                            .chain(named())
                            .map(|place| (on(Verb::Take, item), place, false)),
                    );
                }
                Variable::Item(item) => {
                    acts.push((on(Verb::Take, item), None, false));
                    // Where only some locations are looked at, any other is as good as the next.
                    let drops = !chores.rises(id);
                    acts.extend(
                        named().filter(|_| drops).map(|place| (on(Verb::Drop, item), place, false)),
                    );
                    acts.extend(
                        drops.then(|| (on(Verb::Drop, item), None, is_sensed.contains(&id))),
                    );
                }
                Variable::Lit(item) => {
                    acts.push((on(Verb::Light, item), None, false));
                    acts.extend((!chores.rises(id)).then(|| (on(Verb::PutOut, item), None, false)));
                }
                _ => {}
            }
        }

        let mut offers = Self::default();
        let mut listed = HashSet::new();
        // Of two offers that are the same, the one that is tried at more locations is kept.
        acts.sort_by_key(|&(_, _, is_local)| !is_local);
        for (act, at, is_local) in acts {
            let objects: Vec<_> =
                act.objects().filter_map(|it| slice.id(&Variable::Item(it.clone()))).collect();
            let stays = |&(item, id): &(&ItemId, &VariableId)| {
                !is_moved.contains(id) && book.item(item).is_some_and(|it| !it.is_portable())
            };
            let home = act.objects().zip(&objects).filter(stays).find_map(|(item, _)| match places
                .story
                .place_of(item)
            {
                Place::Location(place) => Some(place),
                Place::Nowhere | Place::Party => None,
            });
            let at = at.or(home);
            if !listed.insert((act.clone(), at)) {
                continue;
            }
            let is_led_on = matches!(act.verb, Verb::Read | Verb::Use) && !local_verbs.is_empty();
            let offer = Offer {
                is_local: is_local || is_led_on || local_verbs.contains(&act.verb),
                act,
                objects,
            };
            match at {
                Some(id) => {
                    places.find(id).into_iter().zip([offer]).for_each(|(place, offer)| {
                        offers.fixed.entry(place).or_default().push(offer)
                    })
                }
                None => offers.roving.push(offer),
            }
        }
        for (place, &zone) in places.zone.iter().enumerate() {
            offers.members.entry(zone).or_default().push(place);
            if offers.fixed.contains_key(&place) || ways_on(places, place, true).next().is_some() {
                offers.busy.entry(zone).or_default().push(place);
            }
        }
        offers
    }
}

fn depends_on_the_place(rule: &Rule) -> bool {
    let changes_here = |effect: &Effect| {
        matches!(effect, Effect::Change(Change::Light(_) | Change::Open(_), None))
    };
    rule.at.is_some()
        || rule.tests().any(|it| matches!(it, Condition::Here(_)))
        || rule.effects.iter().any(changes_here)
        || (rule.continues && rule.on == Trigger::Verb(Verb::Drop))
}

/// The directions that an exit or a rule could lead in, but for those within a merged zone.
fn ways_on(places: &Places, place: usize, is_merged: bool) -> impl Iterator<Item = Direction> {
    let (book, id) = (places.book(), places.ids[place]);
    let location = book.location(id);
    let is_inner = move |way| {
        is_merged
            && places.free_exits[place]
                .iter()
                .any(|&(it, to)| it == way && places.zone[to] == places.zone[place])
    };
    Direction::ALL.into_iter().filter(move |&way| {
        let is_ruled = || book.has_rules() && !book.rules_for_going(id, way).is_empty();
        (location.is_some_and(|it| it.exit(way).is_some()) || is_ruled()) && !is_inner(way)
    })
}

impl Game<'_> {
    /// The locations that a spot stands for.
    pub fn members(&self, state: &State) -> &[usize] {
        self.offers.members.get(&self.places.zone[state.spot.place]).map_or(&[], Vec::as_slice)
    }

    /// The steps that the party could take, in an order that doesn't depend on how it came here.
    pub fn steps(&self, state: &State, manner: Manner) -> Result<Vec<Step>> {
        let (places, here) = (self.places, state.spot.place);
        let own = [here];
        let (members, busy) = match self.offers.busy.get(&here) {
            _ if !manner.is_merged => (&own[..], &own[..]),
            busy => (self.members(state), busy.map_or(&[][..], Vec::as_slice)),
        };
        let mut steps = self.maze_steps(state, manner)?;
        let at_hand = self.at_hand(state)?;
        if places.book().has_boss(places.ids[here]) && !at_hand.has_boss() {
            steps.retain(|step| step.action != Action::Story(Move::Happen(Event::Boss)));
        }
        let mut offer = |place, made: Move| {
            if self.is_at_hand(&made, at_hand, state) {
                steps.push(Step { place, action: Action::Story(made) });
            }
        };
        let lies = |id: &VariableId| state.value(*id).place();
        for &place in busy {
            let within = [Place::Party, Place::Location(places.ids[place])];
            let offers = self.offers.fixed.get(&place).into_iter().flatten();
            for it in offers.filter(|it| it.objects.iter().all(|id| within.contains(&lies(id)))) {
                offer(place, Move::Act(it.act.clone()));
            }
        }
        for it in &self.offers.roving {
            let sites = match it.objects.iter().map(lies).find(|&place| place != Place::Party) {
                Some(Place::Location(id)) => {
                    let spot =
                        places.find(id).map(|place| (place, self.spot_at(place, manner).place));
                    Vec::from_iter(spot.filter(|&(_, spot)| spot == here).map(|(place, _)| place))
                }
                Some(_) => Vec::new(),
                None if it.is_local => members.to_vec(),
                None => vec![here],
            };
            sites.into_iter().for_each(|place| offer(place, Move::Act(it.act.clone())));
        }
        for &place in busy {
            ways_on(places, place, manner.is_merged).for_each(|way| offer(place, Move::Go(way)));
        }
        Ok(steps)
    }

    /// What can be done in a dungeon besides the story's commands.
    fn maze_steps(&self, state: &State, manner: Manner) -> Result<Vec<Step>> {
        let place = state.spot.place;
        let Some((graph, maze)) = self.places.graph(place).zip(self.maze_of(place)) else {
            return Ok(Vec::new());
        };
        let mut actions = Vec::new();
        let node = self.node_at(state.spot, state)?;
        match (state.value(maze).maze(), node, state.spot.within) {
            (MazeValue::Settled, ..) => {
                let graph = graph.borrow();
                let markers = (1..=9)
                    .filter_map(Marker::new)
                    .filter(|&it| graph.features.has(Cell::Marker(it)));
                actions.extend(markers.map(|marker| Action::Story(Move::StepOn(marker))));
            }
            (MazeValue::Unknown, _, Within::Since(arrival))
                if graph.borrow().is_sure_from(arrival) =>
            {
                actions.push(Action::Settle)
            }
            (_, Some((id, node)), _) => {
                let can_settle = node.is_settled || node.towards_settled.is_some();
                actions.extend((can_settle && !manner.watches(maze)).then_some(Action::Settle));
                if manner.follows(maze) {
                    actions.extend(
                        graph
                            .borrow_mut()
                            .edges(id, self.meter)?
                            .iter()
                            .map(|edge| Action::Maze(edge.step)),
                    );
                }
            }
            _ => {}
        }
        let story = state.story.seen_from(self.places.ids[place]);
        let has_boss = story.book().has_boss(self.places.ids[place]);
        let events = [Event::Cleared, Event::Boss].into_iter().filter(|&it| story.awaits(it));
        let events = events.take(if has_boss { 2 } else { 1 });
        actions.extend(events.map(|event| Action::Story(Move::Happen(event))));
        Ok(actions.into_iter().map(|action| Step { place, action }).collect())
    }

    /// Whether a hero can get to the exit or the things that a move needs one at.
    fn is_at_hand(&self, made: &Move, at_hand: Features, state: &State) -> bool {
        let place = state.spot.place;
        if self.places.graph(place).is_none() {
            return true;
        }
        let story = || state.story.seen_from(self.places.ids[place]);
        match made {
            &Move::Go(way) => self.used(place, way).is_none_or(|used| {
                at_hand.has(Cell::Exit(way))
                    || state.value(used) != Default::default()
                    || (self.places.book().has_rules() && story().is_only_words(made))
            }),
            Move::Act(act) => {
                let underfoot = || {
                    self.node_at(state.spot, state).ok().flatten().and_then(|(_, node)| node.stop)
                };
                let needed = story().must_approach(act);
                needed.is_empty()
                    || needed.into_iter().any(|(_, marker, must_stand_on)| {
                        !self.places.has_cell(place, Cell::Marker(marker))
                            || if must_stand_on {
                                underfoot() == Some(marker)
                            } else {
                                at_hand.has(Cell::Marker(marker))
                            }
                    })
            }
            Move::StepOn(_) | Move::Happen(_) => true,
        }
    }

    /// The `look` rules that describe the locations of a spot.
    pub fn look_rules(&self, state: &State) -> Vec<RuleId> {
        let seen_from = |&place: &usize| state.story.seen_from(self.places.ids[place]).look_rule();
        self.members(state).iter().filter_map(seen_from).collect()
    }
}
