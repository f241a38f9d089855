//! Which steps are worth trying where: those that could change something that bears on the goal.

use std::cell::RefCell;
use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use strum::IntoEnumIterator;

use super::{Action, Game, Manner, State, Step, Within};
use crate::model::rule::{Change, Condition, Effect, Event, Place, Rule, RuleId, Trigger, Verb};
use crate::model::{Cell, Direction, ItemId, LocationId};
use crate::proof::adventure::Result;
use crate::proof::adventure::chores::Chores;
use crate::proof::adventure::maze_graph::{Dungeon, MazeGraph};
use crate::proof::adventure::places::Places;
use crate::proof::adventure::slice::{Slice, VariableId, needs_some_thing};
use crate::proof::adventure::variables::{MazeValue, Test, Value, Variable, Write};
use crate::proof::adventure::zones::Zones;
use crate::story::{Act, DirectionSet, Move};

#[derive(Default)]
pub struct Offers {
    /// What can only be done at one location.
    fixed: HashMap<usize, Vec<Offer>>,
    /// What goes wherever its things do.
    roving: Vec<Offer>,
    /// The directions that an exit or a rule could lead in from each location, and those of them
    /// that aren't within its zone.
    ways: Vec<(DirectionSet, DirectionSet)>,
    /// The locations of each zone that have anything but exits within it.
    busy: HashMap<usize, Vec<usize>>,
    has_looks: bool,
    gate_items: Vec<VariableId>,
}

struct Offer {
    act: Act,
    objects: Vec<VariableId>,
    /// Whether it can matter which location of a zone it is done at.
    is_local: bool,
    /// The rules that it is tried for, if none of them changes anything. Once they have all been
    /// seen to fire, it has nothing more to show.
    shows: Option<Vec<RuleId>>,
}

/// A command, where it is worth trying, and why.
struct Idea {
    act: Act,
    at: Option<LocationId>,
    is_local: bool,
    /// The rule that it is tried for, if that changes nothing.
    shows: Option<RuleId>,
}

impl Offers {
    pub fn new(places: &Places, slice: &Slice, chores: &Chores, zones: &Zones) -> Self {
        let book = places.book();
        let mut ideas = Vec::new();
        // The locations that rules put each item in, or look for it in.
        let mut named: HashMap<VariableId, Vec<LocationId>> = HashMap::default();
        let (mut is_moved, mut is_sensed) =
            (HashSet::default(), HashSet::<VariableId>::from_iter(slice.sight.clone()));
        let leads_on =
            |id| slice.role(id).is_some_and(|role| role.is_useful || book.rule(id).continues);
        let mut local_verbs = HashSet::default();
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
            let is_inert =
                role.writes.is_empty() && rule.destination().is_none() && !rule.continues;
            let idea =
                |act| Idea { act, at: rule.at, is_local: false, shows: is_inert.then_some(id) };
            if needs_some_thing(rule) {
                let things = book.bundle().adventure.items.iter().map(|it| Some(it.id.clone()));
                let things = things.filter(|it| *it != rule.with);
                ideas.extend(things.map(|thing| idea(Act { thing, ..act.clone() })));
            } else {
                ideas.push(idea(act));
            }
        }
        // Where a person or scenery is, if it is there for good.
        let fixture_at = |item: &ItemId, id| match places.story.place_of(item) {
            _ if is_moved.contains(&id) || book.item(item)?.is_portable() => None,
            Place::Location(place) => Some(place),
            Place::Nowhere | Place::Party => None,
        };
        for id in slice.ids() {
            let on = |verb, item: &ItemId, at| Idea {
                act: Act::on(verb, item.clone()),
                at,
                is_local: false,
                shows: None,
            };
            let named = || named.get(&id).into_iter().flatten().copied();
            let is_taken_away =
                || slice.rules().any(|(_, role)| role.writes.contains(&(id, Write::Down)));
            match &slice.variables[id.0] {
                Variable::Item(item) if fixture_at(item, id).is_some() => {}
                Variable::Item(item) if chores.rises(id) && !is_taken_away() => {
                    let lies = match places.story.place_of(item) {
                        Place::Location(place) => Some(place),
                        Place::Nowhere | Place::Party => None,
                    };
                    ideas.extend(
                        lies.into_iter().chain(named()).map(|at| on(Verb::Take, item, Some(at))),
                    );
                }
                Variable::Item(item) => {
                    ideas.push(on(Verb::Take, item, None));
                    if !chores.rises(id) {
                        // Where only some locations are looked at, any other is as good as the next.
                        ideas.extend(named().map(|at| on(Verb::Drop, item, Some(at))));
                        ideas.push(Idea {
                            is_local: is_sensed.contains(&id),
                            ..on(Verb::Drop, item, None)
                        });
                    }
                }
                Variable::Lit(item) => {
                    ideas.push(on(Verb::Light, item, None));
                    ideas.extend((!chores.rises(id)).then(|| on(Verb::PutOut, item, None)));
                }
                _ => {}
            }
        }

        let mut offers = Self {
            has_looks: slice.rules().any(|(id, _)| book.rule(id).on == Trigger::Verb(Verb::Look)),
            gate_items: places
                .gate_items()
                .filter_map(|it| slice.id(&Variable::Item(it.clone())))
                .collect(),
            ..Self::default()
        };
        let (mut list, mut listed): (Vec<(_, Offer)>, HashMap<_, usize>) = Default::default();
        // Of two offers that are the same, the one that is tried at more locations is kept.
        ideas.sort_by_key(|idea| !idea.is_local);
        for Idea { act, at, is_local, shows } in ideas {
            let objects: Vec<_> =
                act.objects().filter_map(|it| slice.id(&Variable::Item(it.clone()))).collect();
            let at =
                at.or_else(|| act.objects().zip(&objects).find_map(|(it, &id)| fixture_at(it, id)));
            let index = *listed.entry((act.clone(), at)).or_insert(list.len());
            if let Some((_, offer)) = list.get_mut(index) {
                offer.shows =
                    offer.shows.take().zip(shows).map(|(all, it)| [all, vec![it]].concat());
                continue;
            }
            let is_led_on = matches!(act.verb, Verb::Read | Verb::Use) && !local_verbs.is_empty();
            let offer = Offer {
                is_local: is_local || is_led_on || local_verbs.contains(&act.verb),
                act,
                objects,
                shows: shows.map(|it| vec![it]),
            };
            list.push((at, offer));
        }
        for (at, offer) in list {
            match at {
                Some(id) => {
                    places.find(id).into_iter().zip([offer]).for_each(|(place, offer)| {
                        offers.fixed.entry(place).or_default().push(offer)
                    })
                }
                None => offers.roving.push(offer),
            }
        }
        for place in 0..places.ids.len() {
            let ways = ways_on(places, place);
            let outward: DirectionSet =
                ways.iter().filter(|&way| !zones.is_inner(place, way)).collect();
            let id = places.ids[place];
            let is_eventful = |graph: &RefCell<MazeGraph>| {
                !graph.borrow().dungeon().stops.is_empty()
                    || Event::iter().any(|event| slice.id(&Variable::Happened(id, event)).is_some())
            };
            if offers.fixed.contains_key(&place)
                || outward != DirectionSet::default()
                || places.is_followed(place)
                || places.graph(place).is_some_and(is_eventful)
            {
                offers.busy.entry(zones.of(place)).or_default().push(place);
            }
            offers.ways.push((ways, outward));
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

/// The directions that an exit or a rule could lead in.
fn ways_on(places: &Places, place: usize) -> DirectionSet {
    let (book, id) = (places.book(), places.ids[place]);
    let exits = book.location(id).into_iter().flat_map(|it| &it.exits).map(|exit| exit.direction);
    let rules = book.rules_for(id, &Trigger::Verb(Verb::Go)).map(|id| book.rule(id).direction);
    let ruled = rules.flat_map(|way| {
        Direction::ALL.into_iter().filter(move |&it| way.is_none_or(|way| way == it))
    });
    exits.chain(ruled).collect()
}

impl Game<'_> {
    /// The steps that the party could take, in an order that doesn't depend on how it came here.
    pub fn steps(&self, state: &State, manner: Manner) -> Result<Vec<Step>> {
        let (places, here) = (self.places, state.spot.place);
        let own = [here];
        let (members, busy) = match self.offers.busy.get(&here) {
            _ if !manner.is_merged => (&own[..], &own[..]),
            busy => (self.zones.around(here), busy.map_or(&[][..], Vec::as_slice)),
        };
        let mut steps = Vec::new();
        for &place in busy {
            steps.extend(
                self.maze_actions(place, state, manner)?
                    .into_iter()
                    .map(|action| Step { place, action }),
            );
        }
        let mut offer = |place, made: Move| {
            if self.is_at_hand(&made, place, state)? {
                steps.push(Step { place, action: Action::Story(made) });
            }
            Ok(())
        };
        let lies = |id: &VariableId| state.value(*id).place();
        let is_worth_trying = |it: &&Offer| {
            it.shows
                .as_ref()
                .is_none_or(|rules| rules.iter().any(|id| !self.seen.borrow().rules.contains(id)))
        };
        for &place in busy {
            let within = [Place::Party, Place::Location(places.ids[place])];
            let offers =
                self.offers.fixed.get(&place).into_iter().flatten().filter(is_worth_trying);
            for it in offers.filter(|it| it.objects.iter().all(|id| within.contains(&lies(id)))) {
                offer(place, Move::Act(it.act.clone()))?;
            }
        }
        for it in self.offers.roving.iter().filter(is_worth_trying) {
            let site;
            let sites = match it.objects.iter().map(lies).find(|&place| place != Place::Party) {
                Some(Place::Location(id)) => {
                    site =
                        places.find(id).filter(|&place| self.spot_at(place, manner).place == here);
                    site.as_slice()
                }
                Some(_) => &[],
                None if it.is_local => members,
                None => &own,
            };
            sites.iter().try_for_each(|&place| offer(place, Move::Act(it.act.clone())))?;
        }
        for &place in busy {
            let (all, outward) = self.offers.ways[place];
            let ways = if manner.is_merged { outward } else { all };
            ways.iter().try_for_each(|way| offer(place, Move::Go(way)))?;
        }
        Ok(steps)
    }

    /// What can be done in a dungeon besides the story's commands.
    fn maze_actions(&self, place: usize, state: &State, manner: Manner) -> Result<Vec<Action>> {
        let Some(graph) = self.places.graph(place) else { return Ok(Vec::new()) };
        let (mut actions, at_hand) = (Vec::new(), self.at_hand(place, state)?);
        if self.places.is_followed(place) {
            let mut seen = self.seen.borrow_mut();
            let seen = seen.features.entry(place).or_default();
            *seen = seen.with(at_hand);
        }
        let node = self.node_at(state.spot, state)?.zip(self.maze_of(place));
        match (self.maze_at(place, state), node, state.spot.within) {
            (MazeValue::Settled, ..) => {
                let graph = graph.borrow();
                let Dungeon { maze, stops, .. } = graph.dungeon();
                let stops = stops.iter().map(|pos| maze.map()[pos]).filter(|&it| at_hand.has(it));
                let markers =
                    stops.filter_map(|it| if let Cell::Marker(it) = it { Some(it) } else { None });
                let markers = BTreeSet::from_iter(markers).into_iter();
                actions.extend(markers.map(|marker| Action::Story(Move::StepOn(marker))));
            }
            (MazeValue::Unknown, _, Within::Since(arrival))
                if graph.borrow().is_sure_from(arrival) =>
            {
                actions.push(Action::Settle)
            }
            (_, Some(((id, node), maze)), _) => {
                let can_settle = node.is_settled || node.towards_settled.is_some();
                actions.extend((can_settle && !manner.watches(maze)).then_some(Action::Settle));
                if manner.follows(maze) {
                    let edges = graph.borrow_mut().edges(id, self.meter)?;
                    actions.extend(edges.iter().map(|edge| Action::Maze(edge.step)));
                }
            }
            _ => {}
        }
        let id = self.places.ids[place];
        let has_boss = self.places.book().has_boss(id);
        let events =
            [Event::Cleared, Event::Boss].into_iter().filter(|&it| state.story.awaits_at(id, it));
        let events = events.take(if has_boss { 2 } else { 1 });
        let events = events.filter(|&it| !has_boss || it != Event::Boss || at_hand.has_boss());
        actions.extend(events.map(|event| Action::Story(Move::Happen(event))));
        Ok(actions)
    }

    /// Whether a hero can get to the exit or the things that a move needs one at.
    pub fn is_at_hand(&self, made: &Move, place: usize, state: &State) -> Result<bool> {
        if self.places.graph(place).is_none() {
            return Ok(true);
        }
        let at_hand = self.at_hand(place, state)?;
        let story = || state.story.seen_from(self.places.ids[place]);
        let is_beside = |id| {
            let marker = self.places.book().item(id).and_then(|it| it.marker);
            marker.is_none_or(|it| at_hand.has(Cell::Marker(it)))
        };
        Ok(match made {
            &Move::Go(way) => self.used(place, way).is_none_or(|used| {
                at_hand.has(Cell::Exit(way))
                    || state.value(used) != Default::default()
                    || (self.places.book().has_rules() && story().is_only_words(made))
            }),
            Move::Act(act) if act.verb != Verb::Take && act.objects().all(is_beside) => true,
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
        })
    }

    /// Notes what a party sees by only being there: the locations of its spot, the `look` rules
    /// that describe them, and what it carries.
    pub fn look_at(&self, state: &State) {
        let (mut seen, members) = (self.seen.borrow_mut(), self.zones.around(state.spot.place));
        seen.places.extend(members);
        let seen_from = |&place: &usize| state.story.seen_from(self.places.ids[place]).look_rule();
        let looks = members.iter().filter(|_| self.offers.has_looks).filter_map(seen_from);
        seen.rules.extend(looks.filter(|&id| self.slice.role(id).is_some()));
        for &id in &self.offers.gate_items {
            if let Variable::Item(item) = &self.slice.variables[id.0]
                && state.value(id) == Value::CARRIED
                && !seen.carried.contains(item)
            {
                seen.carried.insert(item.clone());
            }
        }
    }
}
