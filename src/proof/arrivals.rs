//! An adventure as a graph of arrivals, with the moves and finds that each map really allows.
//! Where the solver can't be sure, the graph allows the move: what it lacks is truly impossible.

use std::collections::HashMap;

use super::solver::{Budget, Question};
use crate::dungeon::Maze;
use crate::model::{
    Cell, CellSet, Destination, Direction, EndingId, EndingKind, Item, ItemId, Light, Location,
    LocationId, Map,
};
use crate::story::Book;

pub struct ArrivalGraph {
    /// The first is where the party starts.
    pub stops: Vec<Stop>,
    /// The items that open a gate or give light. The others change nothing.
    pub tools: Vec<Tool>,
    by_location: HashMap<LocationId, Vec<usize>>,
}

/// A location, as entered by one of its ways in.
pub struct Stop {
    pub location: LocationId,
    /// The exit that the party appears beside, in a dungeon.
    pub arrival: Option<Direction>,
    pub is_dungeon: bool,
    pub moves: Vec<Move>,
    /// The tools that can be walked up to.
    pub finds: Vec<usize>,
    /// Whether nothing can be taken here without bringing a lamp.
    pub is_dark: bool,
}

#[derive(Clone, Copy)]
pub struct Move {
    pub way: Direction,
    pub to: Goal,
    /// The tool that it needs.
    pub gate: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Stop(usize),
    Ending(EndingId, EndingKind),
}

pub struct Tool {
    pub id: ItemId,
    pub is_lamp: bool,
    /// Whether the party starts with it.
    pub is_given: bool,
}

/// Some of an graph's tools.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Kit(Vec<usize>);

impl Kit {
    pub fn has(&self, tool: usize) -> bool {
        self.0.binary_search(&tool).is_ok()
    }

    pub fn add(&mut self, tool: usize) {
        if let Err(place) = self.0.binary_search(&tool) {
            self.0.insert(place, tool);
        }
    }

    pub fn tools(&self) -> &[usize] {
        &self.0
    }

    pub fn opens(&self, passage: &Move) -> bool {
        passage.gate.is_none_or(|tool| self.has(tool))
    }
}

impl ArrivalGraph {
    /// All that can be reached from `start` if every gate is open. `start` must exist.
    pub fn new(book: &Book, start: LocationId, arrival: Option<Direction>) -> Self {
        let graph = Self { stops: Vec::new(), tools: Vec::new(), by_location: HashMap::new() };
        let (tools, lying, sights, scenes, stale) = Default::default();
        let mut survey = Survey { book, graph, tools, lying, sights, scenes, stale };
        survey.list_tools();
        if let Some(start) = book.location(start) {
            survey.stop(start, arrival);
        }
        while let Some(stop) = survey.stale.pop() {
            survey.chart(stop);
        }
        survey.graph
    }

    pub fn stops_at(&self, location: LocationId) -> &[usize] {
        self.by_location.get(&location).map_or(&[], Vec::as_slice)
    }

    /// The tools that pass `test`.
    pub fn kit(&self, test: impl Fn(&Tool) -> bool) -> Kit {
        Kit((0..self.tools.len()).filter(|&tool| test(&self.tools[tool])).collect())
    }

    /// The tools that a party with `kit` can add to it at `stop`.
    pub fn finds(&self, stop: usize, kit: &Kit) -> impl Iterator<Item = usize> {
        let Stop { finds, is_dark, .. } = &self.stops[stop];
        let can_see = !is_dark
            || (!finds.is_empty() && kit.tools().iter().any(|&tool| self.tools[tool].is_lamp));
        finds.iter().copied().filter(move |&tool| can_see && !kit.has(tool))
    }

    /// The stops that can be reached from `sources` by the moves that pass `is_open`.
    pub fn spread(
        &self,
        sources: impl IntoIterator<Item = usize>,
        is_open: impl Fn(&Stop, &Move) -> bool,
    ) -> Vec<bool> {
        let mut reached = vec![false; self.stops.len()];
        let mut frontier: Vec<_> = sources.into_iter().collect();
        while let Some(index) = frontier.pop() {
            if !std::mem::replace(&mut reached[index], true) {
                let stop = &self.stops[index];
                let open = stop.moves.iter().filter(|passage| is_open(stop, passage));
                frontier.extend(open.filter_map(Move::stop));
            }
        }
        reached
    }
}

impl Move {
    pub fn stop(&self) -> Option<usize> {
        if let Goal::Stop(stop) = self.to { Some(stop) } else { None }
    }

    pub fn wins(&self) -> bool {
        matches!(self.to, Goal::Ending(_, EndingKind::End))
    }
}

/// A map's name, an arrival in it, and the arrival of an earlier visit.
type Visit<'a> = (&'a str, Option<Direction>, Option<Direction>);

/// An graph in the making.
struct Survey<'a> {
    book: &'a Book,
    graph: ArrivalGraph,
    tools: HashMap<&'a ItemId, usize>,
    lying: HashMap<LocationId, Vec<&'a Item>>,
    /// The exits and markers in reach on each visit.
    sights: HashMap<Visit<'a>, Vec<Cell>>,
    /// The one stop of each location that has no map.
    scenes: HashMap<LocationId, usize>,
    /// The stops whose moves must be worked out, or worked out again.
    stale: Vec<usize>,
}

impl<'a> Survey<'a> {
    fn list_tools(&mut self) {
        let book = self.book;
        let adventure = &book.bundle().adventure;
        let exits = adventure.locations.iter().flat_map(|location| &location.exits);
        let lamps = adventure.items.iter().filter(|item| shines(item)).map(|item| &item.id);
        for id in exits.filter_map(|exit| exit.requires.as_ref()).chain(lamps) {
            self.tools.entry(id).or_insert_with(|| {
                let item = book.item(id);
                if let Some((item, home)) = item.and_then(|item| Some((item, item.location?))) {
                    self.lying.entry(home).or_default().push(item);
                }
                let is_given = item.is_some_and(|item| item.location.is_none());
                let is_lamp = item.is_some_and(shines);
                self.graph.tools.push(Tool { id: id.clone(), is_lamp, is_given });
                self.graph.tools.len() - 1
            });
        }
    }

    fn stop(&mut self, location: &Location, arrival: Option<Direction>) -> usize {
        let is_dungeon = self.book.bundle().map_of(location).is_some();
        let arrival = arrival.filter(|_| is_dungeon);
        let ArrivalGraph { stops, by_location, .. } = &mut self.graph;
        let here = by_location.entry(location.id).or_default();
        if let Some(&known) = here.iter().find(|&&stop| stops[stop].arrival == arrival) {
            return known;
        }
        let has_lamp =
            self.lying.get(&location.id).is_some_and(|all| all.iter().any(|it| shines(it)));
        let is_dark = location.ambient_light == Light::DARK && !has_lamp;
        let (moves, finds) = Default::default();
        here.push(stops.len());
        self.scenes.extend((!is_dungeon).then_some((location.id, stops.len())));
        stops.push(Stop { location: location.id, arrival, is_dungeon, moves, finds, is_dark });
        // A dungeon stays as it was left, so a new way in may open ways for the others.
        self.stale.extend(here.iter());
        stops.len() - 1
    }

    /// Where going `way` from `from` arrives. Only in a dungeon does the way back matter.
    fn stop_beyond(&mut self, from: &Location, way: Direction, to: LocationId) -> Option<usize> {
        if let Some(&known) = self.scenes.get(&to) {
            return Some(known);
        }
        let book = self.book;
        let next = book.location(to)?;
        let arrival = book.bundle().map_of(next).and_then(|_| book.way_back(next, from.id, way));
        Some(self.stop(next, arrival))
    }

    fn chart(&mut self, stop: usize) {
        let book = self.book;
        let Some(location) = book.location(self.graph.stops[stop].location) else { return };
        let sights = self.sights(location, self.graph.stops[stop].arrival);
        let can_reach = |cell: Cell| sights.as_ref().is_none_or(|sights| sights.contains(&cell));
        let mut moves = Vec::new();
        for exit in Direction::ALL.into_iter().filter_map(|way| location.exit(way)) {
            let way = exit.direction;
            let to = match exit.destination {
                _ if !can_reach(Cell::Exit(way)) => None,
                Destination::Nowhere => None,
                Destination::Ending(id) => Some(Goal::Ending(id, book.ending_kind(id))),
                Destination::Location(id) => self.stop_beyond(location, way, id).map(Goal::Stop),
            };
            let gate = exit.requires.as_ref().map(|id| self.tools[id]);
            moves.extend(to.map(|to| Move { way, to, gate }));
        }
        let finds = (self.lying.get(&location.id).into_iter().flatten())
            .filter(|item| item.marker.is_none_or(|marker| can_reach(Cell::Marker(marker))));
        self.graph.stops[stop].finds = finds.map(|item| self.tools[&item.id]).collect();
        self.graph.stops[stop].moves = moves;
    }

    /// The exits and markers that a party can reach, fresh or after a visit by another way in.
    fn sights(&mut self, location: &'a Location, arrival: Option<Direction>) -> Option<Vec<Cell>> {
        let (name, map) = (location.map.as_deref()?, self.book.bundle().map_of(location)?);
        let mut all = Vec::new();
        for &stop in self.graph.stops_at(location.id) {
            let earlier = self.graph.stops[stop].arrival;
            let seen = self.sights.entry((name, arrival, earlier));
            all.extend_from_slice(
                seen.or_insert_with(|| sights(map, arrival, earlier).unwrap_or_default()),
            );
        }
        Some(all)
    }
}

fn shines(item: &Item) -> bool {
    item.light.is_some_and(|light| light > Light::DARK)
}

/// An earlier visit left by the exit that the party now comes in by, or else by its own way in.
fn sights(map: &Map, arrival: Option<Direction>, earlier: Option<Direction>) -> Option<Vec<Cell>> {
    let exit =
        |way: Option<Direction>| map.find(|cell| way.is_some_and(|way| cell == Cell::Exit(way)));
    let fresh = Maze::new(map.clone());
    let (maze, keys) = if earlier == arrival {
        (fresh, 0)
    } else {
        let any_exit = map.find(|cell| matches!(cell, Cell::Exit(_)));
        let from = fresh.arrival(earlier)?;
        [exit(arrival), exit(earlier), any_exit].into_iter().find_map(|goal| {
            Question { maze: &fresh, from, keys: 0, via: CellSet::EMPTY, goal }
                .aftermath(Budget::FULL)
        })?
    };
    let goal = map.find(|cell| matches!(cell, Cell::Exit(_) | Cell::Marker(_)));
    let from = maze.arrival(arrival)?;
    let question = Question { maze: &maze, from, keys, via: CellSet::EMPTY, goal };
    Some(question.goals_in_reach(Budget::FULL).iter().map(|pos| map[pos]).collect())
}
