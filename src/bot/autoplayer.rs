//! Plays a whole session, every seat of it, on one life.

use super::itinerary::{self, Leg, Setbacks};
use super::team::Team;
use crate::dungeon::World;
use crate::model::rule::Verb;
use crate::model::{Cell, CellSet, Direction, ItemId};
use crate::proof::arrivals::{ArrivalGraph, Kit};
use crate::session::{Input, Phase, Session};
use crate::story::{Command, Story};

/// How many times it changes a plan that has gone wrong before it gives up.
const SECOND_THOUGHTS: u32 = 1_000;

/// It must be given the same session each time, changed only by the inputs that it chose.
#[derive(Default)]
pub struct Autoplayer {
    graph: Option<ArrivalGraph>,
    /// The legs that are still to go, last first.
    legs: Vec<Leg>,
    setbacks: Setbacks,
    plans_made: u32,
    team: Option<Box<Team>>,
}

impl Autoplayer {
    pub fn new() -> Self {
        Self::default()
    }

    /// What to do now. There is nothing if the game is over, or it has no route or gets nowhere.
    pub fn next(&mut self, session: &Session) -> Option<Input> {
        let world = match session.phase() {
            Phase::Over(_) => return None,
            Phase::Scene => return self.in_scene(session.story()).map(Input::Command),
            Phase::Dungeon => session.world()?,
        };
        if let Some(team) = self.team.as_mut().filter(|_| world.tick() > 0)
            && let Some(intents) = team.intents(world)
        {
            return Some(Input::Tick(intents));
        }
        if self.team.take().is_some() && world.tick() > 0 {
            return None;
        }
        let team = self.team_for(session.story(), world)?;
        self.team.insert(Box::new(team)).intents(world).map(Input::Tick)
    }

    fn in_scene(&mut self, story: &Story) -> Option<Command> {
        let (stop, kit) = self.bearings(story)?;
        let graph = self.graph.as_ref()?;
        let is_in_sight = |id: &&ItemId| story.things_here().iter().any(|item| item.id == **id);
        if let Some(id) =
            graph.finds(stop, &kit).map(|tool| &graph.tools[tool].id).find(is_in_sight)
        {
            return Some(Command::on(Verb::Take, id.clone()));
        }
        self.way_on(stop, kit).map(Command::Go)
    }

    /// A team with a route to the next exit, past the items that it can get on the way.
    fn team_for(&mut self, story: &Story, world: &World) -> Option<Team> {
        let (stop, kit) = self.bearings(story)?;
        let map = world.maze().map();
        loop {
            let way = self.way_on(stop, kit.clone())?;
            let graph = self.graph.as_ref()?;
            let goal = map.find(|cell| cell == Cell::Exit(way));
            let Some(mut team) = Team::new(world, CellSet::EMPTY, goal) else {
                self.setbacks.legs.insert((stop, way));
                self.legs.clear();
                continue;
            };
            let (mut via, mut has_all) = (CellSet::EMPTY, true);
            for tool in graph.finds(stop, &kit) {
                let marker = story.book().item(&graph.tools[tool].id).and_then(|item| item.marker);
                let cells = map.find(|cell| marker.is_some_and(|it| cell == Cell::Marker(it)));
                let mut wider = cells.iter().map(|cell| via | CellSet::only(cell));
                match wider.find_map(|via| Some((via, Team::new(world, via, goal)?))) {
                    Some(better) => (via, team) = better,
                    None => has_all &= !self.setbacks.tools.insert(tool),
                }
            }
            if has_all {
                return Some(team);
            }
            self.legs.clear();
        }
    }

    /// The exit to take from `stop`: the next of the plan, or else the first of a new one.
    fn way_on(&mut self, stop: usize, kit: Kit) -> Option<Direction> {
        if self.legs.last().is_none_or(|&(from, _)| from != stop) {
            self.plans_made += 1;
            let graph = self.graph.as_ref().filter(|_| self.plans_made <= SECOND_THOUGHTS)?;
            self.legs = itinerary::plan(graph, stop, kit, &self.setbacks)?;
        }
        self.legs.pop().map(|(_, way)| way)
    }

    /// Where the party is in the graph, and what it holds.
    fn bearings(&mut self, story: &Story) -> Option<(usize, Kit)> {
        let (here, arrival) = (story.progress().here, story.progress().way_back);
        let graph =
            self.graph.get_or_insert_with(|| ArrivalGraph::new(story.book(), here, arrival));
        let fits =
            |&stop: &usize| !graph.stops[stop].is_dungeon || graph.stops[stop].arrival == arrival;
        let stop = graph.stops_at(here).iter().copied().find(fits)?;
        Some((stop, graph.kit(|tool| story.carries(&tool.id))))
    }
}
