//! The steps that a party can try where it is: what is on offer there, and within a hero's reach.

use std::collections::BTreeSet;

use super::offers::{Aim, Offer};
use super::{Action, Game, Manner, State, Step, Within};
use crate::model::Cell;
use crate::model::rule::{Event, Place, Verb};
use crate::proof::adventure::maze_graph::Dungeon;
use crate::proof::adventure::slice::VariableId;
use crate::proof::adventure::variables::{MazeValue, Value, Variable};
use crate::proof::adventure::{Goal, Result};
use crate::story::Move;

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
        let is_worth_trying = |it: &&Offer| match &it.aim {
            Aim::Show(rules) => rules.iter().any(|id| !self.seen.borrow().rules.contains(id)),
            &Aim::Raise(id) => state.value(id) != Value::UP,
            Aim::Other => true,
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

    /// Whether a step is a command that is given where the only rule to be seen is tried.
    pub fn is_beside_the_goal(&self, step: &Step) -> bool {
        let mut offers = self.offers.fixed.get(&step.place).into_iter().flatten();
        matches!(self.goal, Goal::Witness { rules, .. } if rules.len() == 1)
            && matches!(step.action, Action::Story(Move::Act(_)))
            && offers.any(|offer| matches!(offer.aim, Aim::Show(_)))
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
