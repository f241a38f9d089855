//! What is known of an adventure's locations before any question is asked: which can never lead
//! back to which, each dungeon's graph, and which dungeons are as good as scenes.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use strum::IntoEnumIterator;

use super::maze_graph::{Arrival, Dungeon, Features, MazeGraph};
use super::{Meter, Result, Shortcuts};
use crate::dungeon::{Entry, Maze, Remains, World};
use crate::model::rule::{Change, Condition, Effect, Event, Place, Rule, RuleId};
use crate::model::{
    Cell, Destination, Direction, EndingKind, Item, ItemId, LocationId, Map, Pos, TrapGroup,
};
use crate::session::Session;
use crate::story::{Book, Story};

pub struct Places {
    /// The story that every search starts from.
    pub story: Story,
    /// Each location once, in the author's order. The rest is indexed by place in this list.
    pub ids: Vec<LocationId>,
    index: HashMap<LocationId, usize>,
    /// The exits that lead to a location, and have no gate.
    open_exits: Vec<Vec<(Direction, usize)>>,
    /// Locations with different numbers here never lead both to and from each other.
    district: Vec<usize>,
    /// Where every exit and rule could lead, if nothing were ever shut.
    links: Vec<Vec<usize>>,
    dungeons: Vec<Option<Site>>,
    /// The answers that `is_quiet` has given.
    quiet: RefCell<HashMap<(usize, Arrival), bool>>,
    /// Where the party is in a dungeon, unless it has only just come in.
    pub standing: Option<Pos>,
    pub shortcuts: Shortcuts,
}

/// A location that is a dungeon.
#[derive(Clone)]
struct Site {
    graph: Rc<RefCell<MazeGraph>>,
    /// The exits and markers that its map has.
    cells: Features,
    is_followed: bool,
}

impl Places {
    pub fn of(session: &Session, shortcuts: Shortcuts, meter: &Meter) -> Result<Self> {
        let story = session.story().clone();
        let locations = &story.book().bundle().adventure.locations;
        let (mut ids, mut index) =
            (Vec::new(), HashMap::with_capacity_and_hasher(locations.len(), Default::default()));
        for location in locations {
            index.entry(location.id).or_insert_with(|| {
                ids.push(location.id);
                ids.len() - 1
            });
        }
        let world = session.world();
        let usual = world.and_then(|world| world.maze().arrival(story.progress().way_back));
        let leader = world.and_then(|world| world.active_heroes().chain(world.heroes()).next());
        let standing = leader.map(|hero| hero.at.cell()).filter(|&cell| Some(cell) != usual);
        let dungeons = vec![None; ids.len()];
        let (open_exits, district, links, quiet) = Default::default();
        let mut places = Self {
            story,
            ids,
            index,
            open_exits,
            district,
            links,
            dungeons,
            quiet,
            standing,
            shortcuts,
        };
        let arrivals = places.link(session.setup().walked);
        let mut graphs: HashMap<Dungeon, Rc<RefCell<MazeGraph>>> = HashMap::default();
        for (place, arrivals) in arrivals {
            let Some(dungeon) = places.describe(place, arrivals, session) else { continue };
            let cells = dungeon.maze.map().cells().map(|(_, cell)| Features::of(cell));
            let cells = cells.fold(Features::default(), Features::with);
            if !graphs.contains_key(&dungeon) {
                let graph = MazeGraph::new(dungeon.clone(), meter)?;
                graphs.insert(dungeon.clone(), Rc::new(RefCell::new(graph)));
            }
            let graph = graphs[&dungeon].clone();
            let is_open = |way| graph.borrow().features.has(Cell::Exit(way));
            let is_followed = !graph.borrow().starts_settled()
                || cells.has_boss()
                || Direction::ALL
                    .into_iter()
                    .any(|way| cells.has(Cell::Exit(way)) && !is_open(way));
            places.dungeons[place] = Some(Site { graph, cells, is_followed });
        }
        Ok(places)
    }

    pub fn book(&self) -> &Book {
        self.story.book()
    }

    pub fn find(&self, id: LocationId) -> Option<usize> {
        self.index.get(&id).copied()
    }

    pub fn here(&self) -> usize {
        self.index[&self.story.progress().here]
    }

    pub fn graph(&self, place: usize) -> Option<&RefCell<MazeGraph>> {
        self.dungeons[place].as_ref().map(|site| &*site.graph)
    }

    /// Whether a search must know the state of a place's maze. In any other dungeon, all that can
    /// ever be walked to always can, every exit included, so it is as good as a scene.
    pub fn is_followed(&self, place: usize) -> bool {
        self.dungeons[place].as_ref().is_some_and(|site| site.is_followed)
    }

    /// The dungeons that are followed, in the author's order.
    pub fn mazes(&self) -> impl Iterator<Item = usize> {
        (0..self.ids.len()).filter(|&place| self.is_followed(place))
    }

    /// Whether a place is a dungeon that has this exit or marker.
    pub fn has_cell(&self, place: usize, cell: Cell) -> bool {
        self.dungeons[place].as_ref().is_some_and(|site| site.cells.has(cell))
    }

    /// For each location, the exits that can always be taken, and on which no maze, boss or rule
    /// that `matters` has any bearing.
    pub fn free_exits(&self, matters: impl Fn(RuleId) -> bool) -> Vec<Vec<(Direction, usize)>> {
        let book = self.book();
        let rules = (0..book.rules().len()).map(RuleId).filter(|&id| matters(id));
        let tests = rules.flat_map(|id| book.rule(id).tests());
        let remembered: HashSet<_> = tests
            .filter_map(|it| if let Condition::Visited(id) = it { Some(*id) } else { None })
            .collect();
        let is_plain = |place: usize| !self.is_followed(place) && !book.has_boss(self.ids[place]);
        let is_silent = |(place, &id): (usize, &LocationId)| {
            let mut hearers = Event::iter().flat_map(|event| book.rules_for_event(id, event));
            is_plain(place) && !remembered.contains(&id) && !hearers.any(&matters)
        };
        let is_silent: Vec<_> = self.ids.iter().enumerate().map(is_silent).collect();
        let free = |(from, exits): (usize, &Vec<(Direction, usize)>)| {
            let is_ruled =
                |way| book.rules_for_going(self.ids[from], way).into_iter().any(&matters);
            let exits = exits.iter().filter(|&&(way, to)| is_silent[to] && !is_ruled(way));
            exits.copied().filter(|_| is_plain(from)).collect()
        };
        self.open_exits.iter().enumerate().map(free).collect()
    }

    /// Whether a dungeon counts as cleared the moment that the party has come in.
    pub fn is_quiet(&self, place: usize, back: Arrival) -> bool {
        *self.quiet.borrow_mut().entry((place, back)).or_insert_with(|| {
            let location = self.book().location(self.ids[place]);
            let map = location.and_then(|it| self.book().bundle().map_of(it));
            let entry = Entry { back, ..Entry::default() };
            map.filter(|_| self.graph(place).is_some())
                .is_none_or(|map| World::enter(&Remains::fresh(map.clone()), entry).is_cleared())
        })
    }

    /// The items that exits require.
    pub fn gate_items(&self) -> impl Iterator<Item = &ItemId> {
        let exits = self.book().bundle().adventure.locations.iter().flat_map(|it| &it.exits);
        exits.filter_map(|exit| exit.requires.as_ref())
    }

    pub fn could_return(&self, from: usize, to: usize) -> bool {
        self.district[from] == self.district[to]
    }

    pub fn dead_ends_from(&self, id: LocationId) -> Vec<LocationId> {
        let book = self.book();
        let wins =
            |to| matches!(to, Destination::Ending(id) if book.ending_kind(id) == EndingKind::End);
        let has_a_win = |&id: &LocationId| {
            book.location(id).is_some_and(|it| it.exits.iter().any(|exit| wins(exit.destination)))
                || book
                    .rules()
                    .iter()
                    .any(|it| it.destination().is_some_and(wins) && it.at.is_none_or(|at| at == id))
        };
        let beyond = |links: &dyn Fn(usize) -> Vec<usize>| {
            let (mut reached, mut pending) = (BTreeSet::new(), Vec::from_iter(self.find(id)));
            while let Some(place) = pending.pop() {
                if reached.insert(place) {
                    pending.extend(links(place));
                }
            }
            Vec::from_iter(reached.into_iter().filter_map(|place| self.ids.get(place).copied()))
        };
        if beyond(&|place| self.links[place].clone()).iter().any(has_a_win) {
            return Vec::new();
        }
        let free_exits = self.free_exits(|_| true);
        beyond(&|place| free_exits[place].iter().map(|&(_, to)| to).collect())
    }

    /// Works out the links and districts, and gives the ways into each dungeon.
    fn link(&mut self, is_walked: bool) -> Vec<(usize, Vec<Arrival>)> {
        let story = self.story.clone();
        let (book, count) = (story.book(), self.ids.len());
        let locations: Vec<_> = self.ids.iter().filter_map(|&id| book.location(id)).collect();
        let is_dungeon =
            |place: usize| !is_walked && book.bundle().map_of(locations[place]).is_some();
        let mut arrivals: Vec<Vec<Arrival>> = vec![Vec::new(); count];
        arrivals[self.here()].push(story.progress().way_back);
        (self.links, self.open_exits) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        for (from, location) in locations.iter().enumerate() {
            for exit in Direction::ALL.into_iter().filter_map(|way| location.exit(way)) {
                let Destination::Location(id) = exit.destination else { continue };
                let Some(to) = self.find(id) else { continue };
                let way = exit.direction;
                self.links[from].push(to);
                if is_dungeon(to) {
                    arrivals[to].push(book.way_back(locations[to], location.id, way));
                }
                self.open_exits[from].extend(exit.requires.is_none().then_some((way, to)));
            }
        }
        // One more node stands for "anywhere", so that such rules don't link every pair.
        self.links.push(Vec::new());
        for rule in book.rules() {
            let Some(Destination::Location(id)) = rule.destination() else { continue };
            let Some((from, to)) =
                rule.at.map_or(Some(count), |at| self.find(at)).zip(self.find(id))
            else {
                continue;
            };
            self.links[from].push(to);
            arrivals[to].push(None);
        }
        if !self.links[count].is_empty() {
            self.links[..count].iter_mut().for_each(|links| links.push(count));
        }
        self.district = components(self.links.iter().map(|links| links.iter().copied()));
        arrivals.into_iter().enumerate().filter(|&(place, _)| is_dungeon(place)).collect()
    }

    fn describe(
        &self,
        place: usize,
        mut arrivals: Vec<Arrival>,
        session: &Session,
    ) -> Option<Dungeon> {
        let (book, id) = (self.book(), self.ids[place]);
        let map = book.bundle().map_of(book.location(id)?)?;
        let mut remains = session.remains_of(id).unwrap_or_else(|| Remains::fresh(map.clone()));
        self.story.opened(id).for_each(|group| remains.open(group));
        arrivals.sort();
        arrivals.dedup();
        let effects =
            || book.rules().iter().flat_map(|rule| rule.effects.iter().map(move |it| (rule, it)));
        let brought = effects().filter_map(|(_, effect)| match effect {
            Effect::Move(item, Place::Location(to)) if *to == id => book.item(item),
            _ => None,
        });
        let mut things: Vec<&Item> =
            self.story.items_at(Place::Location(id)).into_iter().chain(brought).collect();
        things.sort_by_key(|item| &item.id);
        things.dedup_by_key(|item| &item.id);
        let portable: Vec<_> =
            things.iter().filter(|it| it.is_portable()).filter_map(|it| it.marker).collect();
        let markers = |test: &dyn Fn(_) -> bool| {
            map.find(|cell| matches!(cell, Cell::Marker(it) if test(it)))
        };
        let is_ruled = |&group: &TrapGroup| {
            let opens = |(rule, effect): (&Rule, &Effect)| matches!(*effect, Effect::Change(Change::Open(it), place) if it == group && place.or(rule.at).is_none_or(|at| at == id));
            has_trap(&remains.map, group) && effects().any(opens)
        };
        Some(Dungeon {
            ruled: TrapGroup::ALL.into_iter().filter(is_ruled).collect(),
            keys: remains.keys.into(),
            maze: Maze::resumed(remains.map, remains.settled),
            arrivals,
            standing: self.standing.filter(|_| place == self.here()),
            markers: markers(&|marker| things.iter().any(|item| item.marker == Some(marker)))
                | map.boss().map(|(pos, _)| pos).into_iter().collect(),
            stops: markers(&|marker| portable.contains(&marker)),
            may_settle: portable.iter().collect::<HashSet<_>>().len() == portable.len(),
            takes_shortcuts: self.shortcuts.mazes,
        })
    }
}

fn has_trap(map: &Map, group: TrapGroup) -> bool {
    map.cells().any(|(_, cell)| cell == Cell::Plate(group) || cell == Cell::TrapWall(group))
}

/// For each node, the first of those that it leads both to and from.
pub fn components<I: Iterator<Item = usize>>(
    links: impl ExactSizeIterator<Item = I>,
) -> Vec<usize> {
    let mut graph = DiGraph::<(), ()>::new();
    let mut firsts = vec![0; links.len()];
    (0..links.len()).for_each(|_| _ = graph.add_node(()));
    for (from, links) in links.enumerate() {
        links.for_each(|to| _ = graph.add_edge(NodeIndex::new(from), NodeIndex::new(to), ()));
    }
    for component in kosaraju_scc(&graph) {
        let first = component.iter().min().map_or(0, |node| node.index());
        component.iter().for_each(|node| firsts[node.index()] = first);
    }
    firsts
}
