//! What an adventure asks of one of its dungeons: the way in, the things to get to, and the way on.
//! The verdict, the route, the bot and the generator all go by it.

use std::sync::Arc;

use crate::document::Document;
use crate::model::rule::{Change, Effect};
use crate::model::{Bundle, Cell, CellSet, Direction, Item, LocationId, Map, Marker, TrapGroup};
use crate::proof::adventure::{Goal, Leg, Plan, Task};
use crate::proof::visit;
use crate::story::{Command, Move};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Errand {
    /// The exit that the party first comes in by, if not at the start.
    pub way_in: Option<Direction>,
    /// What must be fetched or walked up to. Each has a marker.
    pub things: Vec<Item>,
    /// The exit that the walkthrough leaves by.
    pub way_on: Option<Direction>,
    /// Whether the game is won at the last of the things.
    pub ends_here: bool,
    /// The trap walls that rules open, and the marker of the thing here that does it, if one does.
    pub openings: Vec<(TrapGroup, Option<Marker>)>,
}

impl Errand {
    /// This proves the adventure, up to three times.
    pub fn of(document: &Document, id: LocationId) -> Self {
        let real = document.bundle();
        let without = |is_left_out: &dyn Fn(LocationId) -> bool| {
            let mut bundle = real.clone();
            let locations = bundle.adventure.locations.iter_mut();
            locations.filter(|it| is_left_out(it.id)).for_each(|it| it.map = None);
            Arc::new(bundle)
        };
        let won = |bundle: Arc<Bundle>| Some((visit::plan(&bundle, &Goal::Win).ok()??, bundle));
        // A map that spoils the game is asked for all that the story would need of it.
        let found = won(without(&|_| false))
            .map(|it| (it, false))
            .or_else(|| won(without(&|other| other == id)).map(|it| (it, true)))
            .or_else(|| won(without(&|_| true)).map(|it| (it, false)));
        let is_won = found.is_some();
        let ((plan, bundle), is_at_fault) =
            found.unwrap_or_else(|| ((Plan::default(), without(&|_| true)), false));
        let visit = visit::first_along(&bundle, &plan, id).ok().flatten();
        let way_in = visit.as_ref().and_then(|visit| visit.story.progress().way_back);
        let legs: Vec<&Leg> = if is_at_fault {
            plan.0.iter().filter(|leg| leg.location() == id).collect()
        } else {
            visit.iter().flat_map(|visit| &visit.stay).collect()
        };
        let mut things = if is_won {
            legs.iter().flat_map(|leg| approached(leg)).collect()
        } else {
            keys(&real, id)
        };
        let mut seen = Vec::new();
        things.retain(|it: &Item| {
            !seen.contains(&it.marker) && {
                seen.push(it.marker);
                true
            }
        });
        let ways = legs.iter().filter_map(|leg| match leg.task {
            Task::Story(Move::Go(way)) => Some(way),
            _ => None,
        });
        let way_on = ways.min_by_key(|&way| Some(way) == way_in);
        let ends_here = way_on.is_none()
            && legs
                .last()
                .is_some_and(|leg| leg.outcome.ending().is_some() && !approached(leg).is_empty());
        Self { way_in, things, way_on, ends_here, openings: openings(document, id) }
    }

    /// `map` in terms of the maze alone. A lever is a plate beside it, and walls that are opened
    /// from elsewhere are gone.
    pub fn maze_of(&self, map: &Map) -> Map {
        let mut maze = map.clone();
        for &(group, lever) in &self.openings {
            match lever.and_then(|marker| cells_of(map, marker).first()) {
                Some(lever) => {
                    let beside = lever.neighbours().find(|&pos| maze[pos].is_floor());
                    maze.set(beside.unwrap_or(lever), Cell::Plate(group));
                }
                None => {
                    let walls = map.find(|cell| cell == Cell::TrapWall(group));
                    walls.iter().for_each(|pos| maze.set(pos, Cell::Floor));
                }
            }
        }
        maze
    }
}

pub fn cells_of(map: &Map, marker: Marker) -> CellSet {
    map.find(|cell| cell == Cell::Marker(marker))
}

/// The things on markers that a hero must go to for a leg.
fn approached(leg: &Leg) -> Vec<Item> {
    let (story, commands) = (&leg.story, leg.commands());
    let acts = commands.iter().filter_map(|command| match command {
        Command::Act(act) => Some(act),
        _ => None,
    });
    let near = acts.flat_map(|act| story.must_approach(act));
    near.filter_map(|(id, ..)| story.book().item(id).cloned()).collect()
}

/// The things here that a gate needs, which is all there is to go by until the story can be won.
fn keys(bundle: &Bundle, id: LocationId) -> Vec<Item> {
    let adventure = &bundle.adventure;
    let exits = adventure.locations.iter().flat_map(|location| &location.exits);
    let here = adventure.items.iter().filter(|it| it.location == Some(id) && it.marker.is_some());
    here.filter(|it| exits.clone().any(|exit| exit.requires.as_ref() == Some(&it.id)))
        .cloned()
        .collect()
}

fn openings(document: &Document, id: LocationId) -> Vec<(TrapGroup, Option<Marker>)> {
    let mut openings = Vec::new();
    for rule in document.rules() {
        let fixed = document.items_of(id).map(|(_, item)| item).filter(|it| !it.is_portable());
        let lever =
            fixed.filter(|it| rule.objects().any(|id| *id == it.id)).find_map(|it| it.marker);
        for effect in &rule.effects {
            if let &Effect::Change(Change::Open(group), place) = effect
                && place.or_else(|| document.home_of(rule)).is_none_or(|place| place == id)
            {
                openings.push((group, lever));
            }
        }
    }
    openings
}
