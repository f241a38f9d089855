//! What is wrong with the structure of a map or an adventure, found without playing it.
//! The time taken is linear in the size of the adventure.

mod drawing;
mod rules;
mod translations;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

pub use rules::RulePlaces;

use super::rule::{Change, Effect, Trigger, Verb};
use super::speech::Speech;
use super::{
    Adventure, Bundle, Cell, Code, Destination, Direction, Ending, EndingId, EndingKind, Exit,
    Item, ItemId, ItemKind, Location, LocationId, Map, Pos, Problem, TrapGroup,
};

pub use drawing::of_drawing;

/// The flaws of a map by itself.
pub fn of_map(map: &Map) -> Vec<Problem> {
    let places = |wanted| map.find(|cell| cell == wanted).iter();
    let mut problems = Vec::from_iter(of_drawing(map));

    let mut starts = places(Cell::Start);
    match (starts.next(), starts.next()) {
        (None, _) => problems.push(Problem::new(
            Code::NoStart,
            tr!("the map has no start, so the party begins on its largest open area"),
        )),
        (Some(first), Some(second)) => {
            let message = tr!("the map has a start at {0} and another at {1}", first, second);
            problems.push(Problem::new(Code::ManyStarts, message).at_cell(second));
        }
        (Some(_), None) => {}
    }
    let mut bosses = map.find(|cell| matches!(cell, Cell::Boss(_))).iter();
    if let (Some(first), Some(second)) = (bosses.next(), bosses.next()) {
        let message =
            tr!("a map has one boss, so the one at {0} is fought and not {1}", first, second);
        problems.push(Problem::new(Code::ManyBosses, message).at_cell(second));
    }
    if !map.cells().any(|(_, cell)| matches!(cell, Cell::Exit(_))) {
        problems.push(Problem::new(Code::NoExit, tr!("the map has no exit")));
    }
    let mut pads = places(Cell::Transporter);
    if let (Some(only), None) = (pads.next(), pads.next()) {
        let message = tr!("the transporter at {0} has no other to lead to", only);
        problems.push(Problem::new(Code::LoneTransporter, message).at_cell(only));
    }
    for group in TrapGroup::ALL {
        let lone = match (places(Cell::Plate(group)).next(), places(Cell::TrapWall(group)).next()) {
            (Some(plate), None) => (plate, tr!("the plate at {0} has no trap wall to open", plate)),
            (None, Some(wall)) => (wall, tr!("no plate opens the trap wall at {0}", wall)),
            _ => continue,
        };
        problems.push(Problem::new(Code::LoneTrap, lone.1).at_cell(lone.0));
    }
    problems
}

/// The flaws of an adventure's graph and items, and of each map where the graph uses it.
/// Files that couldn't be read are for whoever opened the adventure to report.
pub fn of_adventure(bundle: &Bundle) -> Vec<Problem> {
    let mut survey = Survey::new(bundle);
    survey.start();
    for location in &bundle.adventure.locations {
        survey.exits(location);
        survey.dungeon(location);
    }
    for item in &bundle.adventure.items {
        survey.item(item);
    }
    survey.rules();
    survey.reach();
    translations::missing(&bundle.adventure).for_each(|problem| survey.problems.push(problem));
    survey.problems.kept
}

/// An adventure indexed by id, and the problems found in it so far.
struct Survey<'a> {
    adventure: &'a Adventure,
    /// The position in the list of the first location with each id.
    locations: HashMap<LocationId, usize>,
    endings: HashMap<EndingId, EndingKind>,
    items: HashSet<&'a ItemId>,
    maps: HashMap<&'a str, Landmarks>,
    /// For each location surveyed, its stretch of `links`: the positions that its exits lead to.
    stretches: Vec<Range<usize>>,
    links: Vec<usize>,
    used_endings: HashSet<EndingId>,
    /// The trap walls that rules open and the exit cells that they answer for, in one location or
    /// in any.
    ruled: HashSet<(Option<LocationId>, Cell)>,
    problems: Findings,
}

/// Problems, up to a number of each kind, so that the worst adventure still fits in memory.
#[derive(Default)]
struct Findings {
    kept: Vec<Problem>,
    counts: HashMap<Code, usize>,
}

impl Findings {
    const MOST_OF_A_KIND: usize = 100_000;

    fn push(&mut self, problem: Problem) {
        let count = self.counts.entry(problem.code).or_default();
        *count += 1;
        if *count <= Self::MOST_OF_A_KIND {
            self.kept.push(problem);
        }
    }
}

/// What the graph needs to know of a map, worked out once however many locations share it.
struct Landmarks {
    /// The first exit, marker, trap wall or boss of each kind.
    cells: Vec<(Cell, Pos)>,
    unreported: Vec<Problem>,
}

impl Landmarks {
    fn of(map: &Map) -> Self {
        let mut seen = HashSet::new();
        let cells = (map.cells().map(|(pos, cell)| (cell, pos))).filter(|&(cell, _)| {
            matches!(cell, Cell::Exit(_) | Cell::Marker(_) | Cell::TrapWall(_) | Cell::Boss(_))
                && seen.insert(cell)
        });
        Self { cells: cells.collect(), unreported: of_map(map) }
    }

    fn has(&self, wanted: Cell) -> bool {
        self.cells.iter().any(|&(cell, _)| cell == wanted)
    }
}

impl<'a> Survey<'a> {
    /// Indexes the adventure, which finds the ids that are used twice.
    fn new(bundle: &'a Bundle) -> Self {
        let adventure = &bundle.adventure;
        let mut problems = Findings::default();
        let mut locations = HashMap::with_capacity(adventure.locations.len());
        for (index, location) in adventure.locations.iter().enumerate() {
            let first = *locations.entry(location.id).or_insert(index);
            if first != index {
                let (first, second) = (named(&adventure.locations[first]), named(location));
                let message = tr!("{0} and {1} have the same id", first, second);
                problems.push(Problem::new(Code::DuplicateId, message).in_location(location.id));
            }
        }
        let mut endings = HashMap::new();
        for ending in &adventure.endings {
            if endings.contains_key(&ending.id) {
                let message = tr!("two deaths or ends have the id {0}", ending.id);
                problems.push(Problem::new(Code::DuplicateId, message).in_ending(ending.id));
            }
            endings.entry(ending.id).or_insert(ending.kind);
        }
        let mut items = HashSet::new();
        for item in adventure.items.iter().filter(|item| !items.insert(&item.id)) {
            let message = tr!("two items have the id \"{0}\"", item.id);
            problems.push(Problem::new(Code::DuplicateId, message));
        }
        let maps = bundle.maps.iter().map(|(name, map)| (name.as_str(), Landmarks::of(map)));
        let (stretches, links, used_endings) = Default::default();
        Self {
            adventure,
            locations,
            endings,
            items,
            maps: maps.collect(),
            stretches,
            links,
            used_endings,
            ruled: ruled_cells(adventure),
            problems,
        }
    }

    fn location(&self, id: LocationId) -> Option<&'a Location> {
        Some(&self.adventure.locations[*self.locations.get(&id)?])
    }

    fn start(&mut self) {
        if self.adventure.locations.is_empty() {
            self.problems
                .push(Problem::new(Code::NoLocations, tr!("the adventure has no locations")));
        } else if let Some(start) = self.adventure.start.filter(|&id| self.location(id).is_none()) {
            let message = tr!("the adventure starts at location {0}, which doesn't exist", start);
            self.problems.push(Problem::new(Code::MissingStart, message));
        }
    }

    fn exits(&mut self, location: &Location) {
        let mut listed = [false; Direction::ALL.len()];
        let first_link = self.links.len();
        for exit in &location.exits {
            let mut report = |code, what: String| {
                let message =
                    tr!("the {0} exit of {1} {2}", exit.direction.said(), named(location), what);
                self.problems.push(Problem::new(code, message).in_location(location.id));
            };
            if std::mem::replace(&mut listed[usize::from(exit.direction.code() - 1)], true) {
                report(
                    Code::DuplicateExit,
                    tr!("is listed twice; only the first counts").to_owned(),
                );
            }
            match exit.destination {
                Destination::Location(id) => match self.locations.get(&id) {
                    Some(&next) => self.links.push(next),
                    None => report(
                        Code::DanglingExit,
                        tr!("leads to location {0}, which doesn't exist", id),
                    ),
                },
                Destination::Ending(id) => {
                    self.used_endings.insert(id);
                    let kind = self.endings.get(&id);
                    if kind.is_none() {
                        let what = tr!("leads to {0}, which isn't in death_infos.json", id);
                        report(Code::UndeclaredEnding, what);
                    }
                    if kind != Some(&EndingKind::End) && exit.description.is_blank() {
                        let what = tr!("kills, and has no description to warn of it").to_owned();
                        report(Code::UnwarnedDeath, what);
                    }
                }
                Destination::Nowhere => {}
            }
            if let Some(item) = exit.requires.as_ref().filter(|item| !self.items.contains(item)) {
                report(Code::UnknownItem, tr!("requires \"{0}\", which isn't an item", item));
            }
        }
        self.stretches.push(first_link..self.links.len());
    }

    /// Compares a location's exits with the exit cells of its map.
    fn dungeon(&mut self, location: &Location) {
        let Some(file) = location.map.as_deref() else { return };
        let Some(map) = self.maps.get_mut(file) else { return };
        let mut report = |problem: Problem| self.problems.push(problem.in_location(location.id));
        let is_ruled =
            |cell| [None, Some(location.id)].iter().any(|&at| self.ruled.contains(&(at, cell)));
        let is_opened = |problem: &Problem| {
            let wall = map.cells.iter().find(|&&(_, pos)| Some(pos) == problem.cell);
            problem.code == Code::LoneTrap && wall.is_some_and(|&(cell, _)| is_ruled(cell))
        };
        for problem in std::mem::take(&mut map.unreported).into_iter().filter(|it| !is_opened(it)) {
            report(Problem { message: format!("{file}: {}", problem.message), ..problem });
        }
        let leads_on = |exit: &&Exit| exit.destination != Destination::Nowhere;
        for Exit { direction, .. } in location.exits.iter().filter(leads_on) {
            if !map.has(Cell::Exit(*direction)) {
                let (from, direction) = (named(location), direction.said());
                let message = tr!("the {0} exit of {1} has no cell in {2}", direction, from, file);
                report(Problem::new(Code::ExitWithoutCell, message));
            }
        }
        for &(cell, pos) in &map.cells {
            if let Cell::Exit(direction) = cell
                && location.exit(direction).is_none()
                && !is_ruled(cell)
            {
                let (from, direction) = (named(location), direction.said());
                let message =
                    tr!("{0} has a way {1} at {2}, but {3} has none", file, direction, pos, from);
                report(Problem::new(Code::CellWithoutExit, message).at_cell(pos));
            }
        }
    }

    fn item(&mut self, item: &Item) {
        let Some(id) = item.location else { return };
        let Some(location) = self.location(id) else {
            if id == Item::NOWHERE {
                return;
            }
            let message = tr!("\"{0}\" lies in location {1}, which doesn't exist", item.id, id);
            return self.problems.push(Problem::new(Code::MisplacedItem, message));
        };
        let Some((file, map)) = location.map.as_deref().and_then(|it| self.maps.get_key_value(it))
        else {
            return;
        };
        let message = match item.marker {
            Some(marker) if map.has(Cell::Marker(marker)) => return,
            Some(marker) => {
                tr!(
                    "\"{0}\" lies on marker {1}, which isn't in {2}",
                    item.id,
                    marker.number(),
                    file
                )
            }
            None if item.kind == ItemKind::Scenery => return,
            None => tr!("\"{0}\" lies in the dungeon {1}, so it needs a marker", item.id, file),
        };
        self.problems.push(Problem::new(Code::MisplacedItem, message).in_location(id));
    }

    /// Follows every exit and rule from the start, gated or not, and reports what is never reached.
    fn reach(&mut self) {
        let Adventure { locations, endings, .. } = self.adventure;
        let start = self.adventure.first_location();
        let Some(&start) = start.and_then(|id| self.locations.get(&id)) else { return };
        let mut reached = vec![false; locations.len()];
        reached[start] = true;
        let mut frontier = vec![start];
        let mut jumps: HashMap<usize, Vec<usize>> = HashMap::new();
        for rule in &self.adventure.rules {
            let from = rule.at.map_or(Some(&start), |id| self.locations.get(&id));
            if let (Some(&from), Some(Destination::Location(to))) = (from, rule.destination()) {
                jumps.entry(from).or_default().extend(self.locations.get(&to));
            }
        }
        while let Some(index) = frontier.pop() {
            let exits = &self.links[self.stretches[index].clone()];
            for &next in exits.iter().chain(jumps.get(&index).into_iter().flatten()) {
                if !std::mem::replace(&mut reached[next], true) {
                    frontier.push(next);
                }
            }
        }
        for (index, location) in locations.iter().enumerate() {
            if !reached[index] && self.locations[&location.id] == index {
                let message = tr!("no way leads from the start to {0}", named(location));
                self.problems
                    .push(Problem::new(Code::Unreachable, message).in_location(location.id));
            }
        }
        for ending in endings.iter().filter(|it| !self.used_endings.contains(&it.id)) {
            let message = tr!("no exit or rule leads to {0}", numbered(ending.id));
            self.problems.push(Problem::new(Code::UnusedEnding, message).in_ending(ending.id));
        }
    }
}

fn ruled_cells(adventure: &Adventure) -> HashSet<(Option<LocationId>, Cell)> {
    let mut cells = HashSet::new();
    for rule in &adventure.rules {
        let way = rule.direction.filter(|_| rule.on == Trigger::Verb(Verb::Go));
        cells.extend(way.map(|way| (rule.at, Cell::Exit(way))));
        for effect in &rule.effects {
            if let &Effect::Change(Change::Open(group), place) = effect {
                cells.insert((place.or(rule.at), Cell::TrapWall(group)));
            }
        }
    }
    cells
}

/// A location as a message names it: `location 4 (Farm)`.
pub fn named(location: &Location) -> String {
    const LONGEST: usize = 60;
    match location.name.get(Speech::current().code).trim() {
        "" => tr!("location {0}", location.id),
        name => tr!("location {0} ({1})", location.id, format!("{name:.LONGEST$}")),
    }
}

/// A death or an end as a message names it: `the end -2 (Home)`.
pub fn titled(ending: &Ending) -> String {
    let number = match ending.kind {
        EndingKind::End => tr!("the end {0}", ending.id),
        EndingKind::Death => tr!("the death {0}", ending.id),
    };
    match ending.title.get(Speech::current().code).trim() {
        "" => number,
        title => format!("{number} ({title:.60})"),
    }
}

/// Likewise, where its kind and title don't matter.
pub fn numbered(id: EndingId) -> String {
    tr!("the death or end {0}", id)
}

#[cfg(test)]
mod tests;
