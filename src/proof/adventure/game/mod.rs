//! An adventure as a search sees it: a state, the steps that can be tried in it, and what each does.
//! The story decides what a move does. This adds only what a session's dungeon would: whether a
//! hero can get to an exit or a thing, and the moves that follow without being asked for.

mod mazes;
mod offers;
mod state;
mod steps;

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::chores::{Chores, wins_on_entering};
use super::maze_graph::{Features, MazeGraph};
use super::places::Places;
use super::slice::{Slice, VariableId};
use super::variables::{MazeValue, Value, Variable, Write};
use super::zones::Zones;
use super::{Goal, Meter, Proof, Result};
use crate::model::rule::{Condition, Event, Place, RuleId};
use crate::model::{Direction, EndingId, ItemId, LocationId};
use crate::proof::solver;
use crate::story::{Consequence, Move, Outcome, Phrase, Story};
use offers::Offers;
pub use state::{Action, Change, Manner, Spot, State, Step, Within};

/// As in a session, only rules that keep sending the party onto a marker need more.
const MOST_FOLLOWING: usize = 64;

pub struct Game<'a> {
    pub places: &'a Places,
    pub goal: &'a Goal,
    pub meter: &'a Meter,
    pub slice: Slice,
    pub chores: Chores,
    pub zones: Zones,
    offers: Offers,
    /// For each dungeon that is followed, its maze and its exits.
    dungeons: HashMap<usize, (VariableId, Vec<(Direction, VariableId)>)>,
    /// The count above which no rule can tell, for the counters that never go down.
    ceilings: HashMap<VariableId, u64>,
    pub seen: RefCell<Seen>,
}

/// All that the steps tried so far have done. It leaves out the rules and endings that don't bear on
/// the goal, which go by a part of the story that may be no real party's.
#[derive(Default)]
pub struct Seen {
    pub rules: HashSet<RuleId>,
    pub endings: HashSet<EndingId>,
    pub places: HashSet<usize>,
    pub carried: HashSet<ItemId>,
    /// What a hero has been able to walk to, in each dungeon.
    pub features: HashMap<usize, Features>,
    /// The rules that were stopped from sending the party round for ever.
    pub circles: HashSet<RuleId>,
}

impl<'a> Game<'a> {
    pub fn new(Proof { places, bearings, meter, .. }: &'a Proof, goal: &'a Goal) -> Self {
        let slice = Slice::new(places, bearings, goal);
        let chores = Chores::find(places, &slice, goal);
        let dungeon = |place: usize| {
            let id = places.ids[place];
            let exits = Direction::ALL
                .into_iter()
                .filter_map(|way| Some((way, slice.id(&Variable::Used(id, way))?)));
            Some((place, (slice.id(&Variable::Maze(id))?, exits.collect())))
        };
        let mut ceilings = HashMap::default();
        for test in slice.rules().flat_map(|(id, _)| places.book().rule(id).tests()) {
            if let Condition::AtLeast(counter, least) = test
                && let Some(id) = slice.id(&Variable::Counter(counter.clone()))
            {
                let ceiling = ceilings.entry(id).or_insert(0);
                *ceiling = u64::from(*least).max(*ceiling);
            }
        }
        for &(id, write) in slice.rules().flat_map(|(_, role)| &role.writes) {
            if write == Write::Down {
                ceilings.remove(&id);
            }
        }
        let zones = Zones::new(places, &slice);
        let offers = Offers::new(places, &slice, &chores, &zones);
        let dungeons = places.mazes().filter_map(dungeon).collect();
        Self {
            places,
            goal,
            meter,
            slice,
            chores,
            zones,
            offers,
            dungeons,
            ceilings,
            seen: RefCell::default(),
        }
    }

    pub fn start(&self) -> Result<State> {
        self.start_in(Manner::THOROUGH)
    }

    pub fn start_in(&self, manner: Manner) -> Result<State> {
        let (places, story) = (self.places, self.places.story.clone());
        let values = self.slice.ids().map(|id| self.read(id, &story)).collect();
        let here = places.here();
        let mut state = State { story, values: Rc::new(values), spot: self.spot_at(here, manner) };
        let mut change = self.no_change(&state, here);
        for (&place, &(maze, _)) in &self.dungeons {
            let is_settled = places
                .graph(place)
                .is_some_and(|graph| graph.borrow().is_settled(MazeGraph::FIRST));
            let stands_here = place == here && places.standing.is_some();
            Rc::make_mut(&mut state.values)[maze.0] = MazeValue::Is(MazeGraph::FIRST).into();
            if is_settled && !stands_here {
                self.settle(place, &state, &mut change);
                state.take(&change);
                change.writes.clear();
            }
        }
        match (places.standing, places.graph(here).filter(|_| places.is_followed(here))) {
            (Some(cell), Some(graph)) => {
                let node = graph.borrow_mut().place(MazeGraph::FIRST, cell, self.meter)?;
                self.stand_at(here, node, &state, &mut change);
            }
            _ => {
                _ = self.land(here, state.story.progress().way_back, &state, &mut change, manner)?
            }
        }
        state.take(&change);
        self.seen.borrow_mut().places.insert(here);
        Ok(state)
    }

    /// What a step that is on offer does, unless it does nothing or may not be made.
    pub fn attempt(&self, state: &State, step: &Step, manner: Manner) -> Result<Option<Change>> {
        self.meter.spend(1)?;
        let mut change = self.no_change(state, step.place);
        let mut due = None;
        match &step.action {
            Action::Story(made) => due = Some(made.clone()),
            Action::Settle => self.settle(step.place, state, &mut change),
            Action::Maze(taken) => {
                let Some(((id, _), graph)) =
                    self.node_at(state.spot, state)?.zip(self.places.graph(step.place))
                else {
                    return Ok(None);
                };
                let edges = graph.borrow_mut().edges(id, self.meter)?;
                let Some(edge) = edges.into_iter().find(|edge| edge.step == *taken) else {
                    return Ok(None);
                };
                let node = self.stand_at(step.place, edge.to, state, &mut change);
                change.is_harmless = edge.is_harmless || node.is_settled;
                due = node
                    .stop
                    .filter(|_| taken.from != node.cell || taken.action == solver::Action::Travel)
                    .map(Move::StepOn);
            }
        }
        for _ in 0..MOST_FOLLOWING {
            let Some(made) = due.take() else { break };
            due = self.make(&made, state, &mut change, manner)?;
        }
        let is_frozen = manner.frozen.is_some_and(|frozen| {
            change.writes.iter().any(|&(id, _)| frozen[id.0] && !self.is_forgotten(id, &change))
        });
        let is_nothing = change.writes.is_empty() && change.to.is_none_or(|to| to == state.spot);
        Ok((!is_frozen && !self.is_a_waste(&change) && (change.wins || !is_nothing))
            .then_some(change))
    }

    /// Whether every rule and ending that was to be seen has been, if any was.
    pub fn has_seen_all(&self) -> bool {
        let (Goal::Witness { rules, endings }, seen) = (self.goal, self.seen.borrow()) else {
            return false;
        };
        rules.len() + endings.len() > 0
            && rules.is_subset(&seen.rules)
            && endings.is_subset(&seen.endings)
    }

    /// Whether a command that was tried for the sake of a rule only dropped or put out something
    /// that it never does harm to have.
    fn is_a_waste(&self, change: &Change) -> bool {
        let mut roles = change.outcome.answers().filter_map(|id| self.slice.role(id));
        change.lets_go()
            && change.writes.iter().all(|&(id, _)| self.chores.rises(id))
            && !roles.any(|role| role.is_useful)
    }

    /// Makes one move of the story, and gives the one that follows by itself.
    fn make(
        &self,
        made: &Move,
        before: &State,
        change: &mut Change,
        manner: Manner,
    ) -> Result<Option<Move>> {
        let from = change.story.progress().here;
        let outcome = change.story.apply(made, 0);
        self.note(made, from, &outcome, before, change)?;
        let (ending, has_arrived) = (outcome.ending(), outcome.has_arrived());
        let last_rule = outcome.answers().last();
        if change.outcome.0.is_empty() {
            change.outcome = outcome;
        } else {
            change.outcome.0.extend(outcome.0);
        }
        let here = self.places.find(change.story.progress().here).unwrap_or_default();
        if let Some(id) = ending {
            change.wins = self.goal.is_won_by(id, self.places.book());
            // A party that had done less might have come in and not won.
            let lets_others_in = manner.watched.is_some()
                && last_rule.is_some_and(|rule| {
                    wins_on_entering(rule, self.places, &self.slice, self.goal)
                        && self.slice.role(rule).is_some_and(|role| {
                            role.reads.iter().any(|&(id, _)| !manner.watches(id))
                        })
                });
            change.to = lets_others_in.then(|| self.spot_at(here, manner));
            change.writes.retain(|_| lets_others_in);
            return Ok(None);
        }
        let mut underfoot = None;
        if has_arrived {
            if let Some(left) = self.places.find(from) {
                self.leave(left, before, change);
            }
            underfoot =
                self.land(here, change.story.progress().way_back, before, change, manner)?;
        }
        let is_under_way = matches!(made, Move::Happen(Event::Cleared)) && !has_arrived;
        if !is_under_way && !change.outcome.has_arrived() {
            return Ok(None);
        }
        let is_fought =
            self.places.graph(here).is_some() && self.places.book().has_boss(self.places.ids[here]);
        let mut events = [Event::Cleared, Event::Boss].into_iter().take(2 - usize::from(is_fought));
        let event = events.find(|&event| change.story.awaits(event));
        let way_back = change.story.progress().way_back;
        let event = event.filter(|_| is_under_way || self.places.is_quiet(here, way_back));
        Ok(underfoot.or(event.map(Move::Happen)))
    }

    /// Records what an outcome did to the variables, and whether all of that was harmless.
    fn note(
        &self,
        made: &Move,
        from: LocationId,
        outcome: &Outcome,
        before: &State,
        change: &mut Change,
    ) -> Result<()> {
        let mut seen = self.seen.borrow_mut();
        let mut touched: Vec<(Variable, Write)> = Vec::new();
        if let &Move::Happen(event) = made {
            touched.push((Variable::Happened(from, event), Write::Up));
        }
        for consequence in &outcome.0 {
            match consequence {
                &Consequence::Fired(id) => {
                    let Some(role) = self.slice.role(id) else { continue };
                    seen.rules.insert(id);
                    for &(variable, write) in &role.writes {
                        let was = change.value(variable, before);
                        let now = match self.slice.variables[variable.0] {
                            Variable::Maze(place) => self.open(place, was, &change.story)?,
                            _ => self.read(variable, &change.story),
                        };
                        // Only a saved game from another edition can have it anywhere but nowhere.
                        let is_fetched =
                            matches!(write, Write::To(Place::Location(_))) && was != Value::NOWHERE;
                        change.is_harmless &= now == was || !is_fetched;
                        change.write(variable, now, before);
                    }
                    // Even if it changes nothing now, it may once more chores are done.
                    change.is_harmless &= self.chores.is_chore(id) || role.writes.is_empty();
                }
                &Consequence::TooPoor(id, _) if self.slice.role(id).is_some() => {
                    _ = seen.rules.insert(id)
                }
                &Consequence::Circled(id) => _ = seen.circles.insert(id),
                &Consequence::Ended(id) if self.goal.wants_ending(id, self.places.book()) => {
                    _ = seen.endings.insert(id)
                }
                &Consequence::Arrived(id) => {
                    seen.places.extend(self.places.find(id));
                    touched.push((Variable::Visited(id), Write::Up));
                    let progress = change.story.progress();
                    let ways = [
                        (from, if let &Move::Go(way) = made { Some(way) } else { None }),
                        (id, progress.way_back),
                    ];
                    let ways = ways.into_iter().filter_map(|(id, way)| Some((id, way?)));
                    let ways = ways.filter(|&(id, way)| change.story.used_exits(id).contains(way));
                    touched.extend(ways.map(|(id, way)| (Variable::Used(id, way), Write::Up)));
                    // A rule may have sent the party on from the place that the exit led to.
                    let used = change.story.used_exits(id).iter().filter(|_| id != progress.here);
                    touched.extend(used.map(|way| (Variable::Used(id, way), Write::Up)));
                }
                Consequence::Remark(phrase, Some(item)) => touched.extend(match phrase {
                    Phrase::Taken => Some((Variable::Item(item.clone()), Write::Up)),
                    Phrase::Dropped => Some((Variable::Item(item.clone()), Write::Down)),
                    Phrase::Lit => Some((Variable::Lit(item.clone()), Write::Up)),
                    Phrase::PutOut => Some((Variable::Lit(item.clone()), Write::Down)),
                    _ => None,
                }),
                _ => {}
            }
        }
        for (variable, write) in touched {
            let Some(id) = self.slice.id(&variable) else { continue };
            let now = self.read(id, &change.story);
            let is_new = now != before.value(id);
            change.is_harmless &= !is_new || (write == Write::Up && self.chores.rises(id));
            change.write(id, now, before);
        }
        Ok(())
    }

    fn read(&self, id: VariableId, story: &Story) -> Value {
        let Value(value) = self.slice.variables[id.0].read(story);
        Value(self.ceilings.get(&id).map_or(value, |&ceiling| value.min(ceiling)))
    }

    pub fn spot_at(&self, place: usize, manner: Manner) -> Spot {
        Spot {
            place: if manner.is_merged { self.zones.of(place) } else { place },
            within: Within::Anywhere,
        }
    }

    fn no_change(&self, state: &State, place: usize) -> Change {
        let (writes, outcome) = Default::default();
        Change {
            story: state.story.seen_from(self.places.ids[place]),
            writes,
            to: Some(state.spot),
            wins: false,
            is_harmless: true,
            outcome,
        }
    }
}
