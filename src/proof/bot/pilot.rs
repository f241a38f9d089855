//! Plays a whole session, every seat of it, on one life.

use super::crew::Crew;
use super::itinerary::{self, Leg, Setbacks};
use crate::dungeon::World;
use crate::model::{Cell, CellSet, Direction, ItemId};
use crate::proof::atlas::{Atlas, Kit};
use crate::session::{Input, Phase, Session};
use crate::story::{Command, Story};

/// How many times it changes a plan that has gone wrong before it gives up.
const SECOND_THOUGHTS: u32 = 1_000;

/// It must be given the same session each time, changed only by the inputs that it chose.
#[derive(Default)]
pub struct Pilot {
    atlas: Option<Atlas>,
    /// The legs that are still to go, last first.
    legs: Vec<Leg>,
    setbacks: Setbacks,
    plans_made: u32,
    crew: Option<Box<Crew>>,
}

impl Pilot {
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
        if let Some(crew) = self.crew.as_mut().filter(|_| world.tick() > 0)
            && let Some(intents) = crew.intents(world)
        {
            return Some(Input::Tick(intents));
        }
        if self.crew.take().is_some() && world.tick() > 0 {
            return None;
        }
        let crew = self.crew_for(session.story(), world)?;
        self.crew.insert(Box::new(crew)).intents(world).map(Input::Tick)
    }

    fn in_scene(&mut self, story: &Story) -> Option<Command> {
        let (stop, kit) = self.bearings(story)?;
        let atlas = self.atlas.as_ref()?;
        let is_in_sight = |id: &&ItemId| story.things_here().iter().any(|item| item.id == **id);
        if let Some(id) =
            atlas.finds(stop, &kit).map(|tool| &atlas.tools[tool].id).find(is_in_sight)
        {
            return Some(Command::Take(id.clone()));
        }
        self.way_on(stop, kit).map(Command::Go)
    }

    /// A crew with a route to the next exit, past the items that it can get on the way.
    fn crew_for(&mut self, story: &Story, world: &World) -> Option<Crew> {
        let (stop, kit) = self.bearings(story)?;
        let map = world.maze().map();
        loop {
            let way = self.way_on(stop, kit.clone())?;
            let atlas = self.atlas.as_ref()?;
            let goal = map.find(|cell| cell == Cell::Exit(way));
            let Some(mut crew) = Crew::new(world, CellSet::EMPTY, goal) else {
                self.setbacks.legs.insert((stop, way));
                self.legs.clear();
                continue;
            };
            let (mut via, mut has_all) = (CellSet::EMPTY, true);
            for tool in atlas.finds(stop, &kit) {
                let marker = story.book().item(&atlas.tools[tool].id).and_then(|item| item.marker);
                let cells = map.find(|cell| marker.is_some_and(|it| cell == Cell::Marker(it)));
                let mut wider = cells.iter().map(|cell| via | CellSet::only(cell));
                match wider.find_map(|via| Some((via, Crew::new(world, via, goal)?))) {
                    Some(better) => (via, crew) = better,
                    None => has_all &= !self.setbacks.tools.insert(tool),
                }
            }
            if has_all {
                return Some(crew);
            }
            self.legs.clear();
        }
    }

    /// The exit to take from `stop`: the next of the plan, or else the first of a new one.
    fn way_on(&mut self, stop: usize, kit: Kit) -> Option<Direction> {
        if self.legs.last().is_none_or(|&(from, _)| from != stop) {
            self.plans_made += 1;
            let atlas = self.atlas.as_ref().filter(|_| self.plans_made <= SECOND_THOUGHTS)?;
            self.legs = itinerary::plan(atlas, stop, kit, &self.setbacks)?;
        }
        self.legs.pop().map(|(_, way)| way)
    }

    /// Where the party is in the atlas, and what it holds.
    fn bearings(&mut self, story: &Story) -> Option<(usize, Kit)> {
        let (here, arrival) = (story.progress().here, story.progress().way_back);
        let atlas = self.atlas.get_or_insert_with(|| Atlas::new(story.book(), here, arrival));
        let fits =
            |&stop: &usize| !atlas.stops[stop].is_dungeon || atlas.stops[stop].arrival == arrival;
        let stop = atlas.stops_at(here).iter().copied().find(fits)?;
        Some((stop, atlas.kit(|tool| story.carries(&tool.id))))
    }
}
