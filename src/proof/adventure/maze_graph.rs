//! One dungeon as a graph of the situations that a party can be in there, over all of its visits.
//!
//! Most dungeons soon come to a *settled* situation: whatever is done from then on, and by whatever
//! way the party comes back, every exit and marker can still be walked to. From there the dungeon
//! is as good as a scene, and the search forgets its maze.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::{Meter, Result};
use crate::dungeon::Maze;
use crate::model::{BossKind, Cell, CellSet, Direction, Marker, Pos, TrapGroup};
use crate::proof::solver::{Action, Comings, Fixtures, Identity, Question, RouteStep, State};

/// The most situations that are listed to find the settled ones. Past that, none counts as settled.
const MOST_LISTED: usize = 3000;

/// What a new situation costs of the budget, which counts moves of the story.
const NODE_COST: u32 = 20;

/// The exit that the party appears beside. With none, it appears at the start.
pub type Arrival = Option<Direction>;

/// A dungeon as it is now, and all that the adventure can do to it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Dungeon {
    pub maze: Maze,
    pub keys: u32,
    pub arrivals: Vec<Arrival>,
    /// Where the party stands, if it is part-way through.
    pub standing: Option<Pos>,
    /// The cells that things and the boss stand on, and those that it is a choice to step on.
    pub markers: CellSet,
    pub stops: CellSet,
    /// The trap groups that rules can remove.
    pub ruled: Vec<TrapGroup>,
    /// Whether it may count as settled. Two things on one marker can be taken in too many ways.
    pub may_settle: bool,
    pub takes_shortcuts: bool,
}

/// A maze with the keys in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MazeId(pub u32);

/// A maze, and where in it the party is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeId(usize);

/// Some exits and markers, and the boss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features(u32);

#[derive(Clone, Copy)]
pub struct Node {
    pub maze: MazeId,
    /// The first cell of the region.
    pub cell: Pos,
    pub touches: Features,
    /// The marker underfoot, if stepping on it set something off.
    pub stop: Option<Marker>,
    pub is_settled: bool,
    /// The first step of the shortest way to a settled situation, past no stop.
    pub towards_settled: Option<Edge>,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub step: RouteStep,
    pub to: NodeId,
    /// Whether the maze is only the better for it.
    pub is_harmless: bool,
}

pub struct MazeGraph {
    dungeon: Dungeon,
    fixtures: Fixtures,
    nodes: Vec<Node>,
    states: Vec<State>,
    edges: Vec<Option<Vec<Edge>>>,
    ids: HashMap<Identity, NodeId>,
    /// A node of each maze.
    mazes: Vec<NodeId>,
    maze_ids: HashMap<(CellSet, CellSet), MazeId>,
    placed: HashMap<(MazeId, Pos), NodeId>,
    arrived: HashMap<(MazeId, Arrival), NodeId>,
    /// All that can ever be walked to, if it can settle.
    pub features: Features,
    /// The arrivals from which it can be settled, whatever has been and will be done there.
    sure: Vec<Arrival>,
}

impl MazeGraph {
    /// The maze as it is now.
    pub const FIRST: MazeId = MazeId(0);

    pub fn new(mut dungeon: Dungeon, meter: &Meter) -> Result<Self> {
        let from = dungeon.maze.arrival(None).unwrap_or_else(|| {
            dungeon.maze.clear(Pos::default());
            Pos::default()
        });
        let comings = dungeon.comings();
        let goal = comings.sides | comings.starts | dungeon.markers;
        let question =
            Question { maze: &dungeon.maze, from, keys: dungeon.keys, via: CellSet::EMPTY, goal };
        let fixtures = Fixtures::with(&question, comings);
        let first = State::untrodden(&fixtures, dungeon.keys);
        let (nodes, states, edges, ids, mazes, maze_ids, placed, arrived, features, sure) =
            Default::default();
        let mut graph = Self {
            dungeon,
            fixtures,
            nodes,
            states,
            edges,
            ids,
            mazes,
            maze_ids,
            placed,
            arrived,
            features,
            sure,
        };
        graph.intern(first, meter)?;
        if graph.dungeon.may_settle && graph.dungeon.takes_shortcuts {
            graph.find_settled(meter)?;
        }
        Ok(graph)
    }

    pub fn node(&self, id: NodeId) -> Node {
        self.nodes[id.0]
    }

    pub const fn dungeon(&self) -> &Dungeon {
        &self.dungeon
    }

    /// The cells that change where a party lands when they change.
    pub const fn landing_sides(&self) -> CellSet {
        self.fixtures.landing_sides
    }

    /// The plates and walls among them, or that lead to them.
    pub const fn touchy(&self) -> CellSet {
        self.fixtures.touchy
    }

    pub fn can_settle(&self) -> bool {
        self.nodes.iter().any(|node| node.is_settled)
    }

    pub fn is_sure_from(&self, arrival: Arrival) -> bool {
        self.sure.contains(&arrival)
    }

    /// Whether a maze is settled by whichever way the party comes in.
    pub fn is_settled(&self, maze: MazeId) -> bool {
        self.dungeon.arrivals.iter().all(|&arrival| {
            self.arrived.get(&(maze, arrival)).is_some_and(|&id| self.node(id).is_settled)
        })
    }

    /// Whether it is settled already, so that the walls which rules remove make no difference.
    pub fn starts_settled(&self) -> bool {
        let is_settled_at = |cell| {
            self.placed.get(&(Self::FIRST, cell)).is_some_and(|&id| self.node(id).is_settled)
        };
        self.can_settle()
            && self.is_settled(Self::FIRST)
            && self.dungeon.standing.is_none_or(is_settled_at)
    }

    pub fn place(&mut self, maze: MazeId, cell: Pos, meter: &Meter) -> Result<NodeId> {
        if let Some(&id) = self.placed.get(&(maze, cell)) {
            return Ok(id);
        }
        let id = match self.state_of(maze) {
            known if known.region.contains(cell) => self.mazes[maze.0 as usize],
            known => self.intern(known.placed(&self.fixtures, cell), meter)?,
        };
        self.placed.insert((maze, cell), id);
        Ok(id)
    }

    pub fn arrive(&mut self, maze: MazeId, arrival: Arrival, meter: &Meter) -> Result<NodeId> {
        if let Some(&id) = self.arrived.get(&(maze, arrival)) {
            return Ok(id);
        }
        let id =
            self.place(maze, self.state_of(maze).maze.arrival(arrival).unwrap_or_default(), meter)?;
        self.arrived.insert((maze, arrival), id);
        Ok(id)
    }

    /// The maze once a rule has removed a trap group.
    pub fn open(&mut self, maze: MazeId, group: TrapGroup, meter: &Meter) -> Result<MazeId> {
        let mut state = self.state_of(maze).clone();
        state.gone = state.gone | state.maze.spring(group);
        state.region = CellSet::EMPTY;
        let id = self.intern(state, meter)?;
        Ok(self.node(id).maze)
    }

    /// Whether a change from one maze to another, by no step, is only for the better.
    pub fn is_harmless(&self, from: MazeId, to: MazeId) -> bool {
        let changed = self.state_of(to).gone - self.state_of(from).gone - self.fixtures.keys;
        (changed & self.fixtures.landing_sides).is_empty()
    }

    pub fn edges(&mut self, id: NodeId, meter: &Meter) -> Result<Vec<Edge>> {
        if let Some(edges) = &self.edges[id.0] {
            return Ok(edges.clone());
        }
        let state = self.states[id.0].clone();
        let steps = state.steps(&self.fixtures);
        let inevitable = self.inevitable(&state, &steps);
        let has_keys = self.fixtures.has_keys_for_all(&state, &CellSet::ALL);
        let mut edges = Vec::new();
        for step in inevitable.map_or(steps, |step| vec![step]) {
            let to = self.intern(state.after(&self.fixtures, step), meter)?;
            let costs_nothing = match step.action {
                Action::Push(_) => false,
                Action::Open => has_keys || inevitable.is_some(),
                _ => true,
            };
            let is_harmless =
                costs_nothing && self.is_harmless(self.node(id).maze, self.node(to).maze);
            edges.push(Edge { step, to, is_harmless });
        }
        Ok(self.edges[id.0].insert(edges).clone())
    }

    /// A step that can be taken first, because nothing can ever keep the party from it, not even
    /// leaving, and it is never worse to have taken it.
    fn inevitable(&self, state: &State, steps: &[RouteStep]) -> Option<RouteStep> {
        let fixtures = &self.fixtures;
        let changeable = fixtures.doors | fixtures.brittle | fixtures.blocks;
        let changeable = fixtures.traps.iter().fold(changeable, |cells, trap| cells | trap.walls);
        let beyond_stops = fixtures.stops.grown() - fixtures.stops - fixtures.rock - fixtures.exits;
        let is_at_hand =
            |&arrival| state.maze.arrival(arrival).is_some_and(|cell| state.region.contains(cell));
        let is_calm = self.dungeon.takes_shortcuts
            && !fixtures.has_hazards(state, &CellSet::ALL)
            && ((changeable - state.gone) & fixtures.landing_sides).is_empty()
            && (beyond_stops - state.region).is_empty()
            && self.dungeon.arrivals.iter().all(is_at_hand);
        let has_keys = fixtures.has_keys_for_all(state, &CellSet::ALL);
        let rank = |step: &RouteStep| match step.action {
            Action::Take | Action::Spring | Action::Break => Some(0),
            Action::Push(_) => Some(1),
            Action::Open if has_keys || fixtures.free_doors.contains(step.to) => Some(1),
            Action::Open | Action::Travel | Action::Walk | Action::Arrive => None,
        };
        let ranked =
            steps.iter().filter(|_| is_calm).filter_map(|&step| Some((rank(&step)?, step)));
        ranked.min_by_key(|&(rank, _)| rank).map(|(_, step)| step)
    }

    fn state_of(&self, maze: MazeId) -> &State {
        &self.states[self.mazes[maze.0 as usize].0]
    }

    fn intern(&mut self, state: State, meter: &Meter) -> Result<NodeId> {
        let id = NodeId(self.nodes.len());
        let known = *self.ids.entry(state.identity()).or_insert(id);
        if known != id {
            return Ok(known);
        }
        let fresh = MazeId(self.mazes.len() as u32);
        let maze = *self.maze_ids.entry((state.gone, *state.maze.settled())).or_insert(fresh);
        self.mazes.extend((maze == fresh).then_some(id));
        let map = state.maze.map();
        let near = state.region.grown() & (self.fixtures.exits | self.dungeon.markers);
        let cell = state.region.first().unwrap_or_default();
        let stop = (state.region & self.fixtures.stops).first().map(|pos| map[pos]);
        self.nodes.push(Node {
            maze,
            cell,
            touches: near
                .iter()
                .fold(Features::default(), |all, pos| all.with(Features::of(map[pos]))),
            stop: if let Some(Cell::Marker(marker)) = stop { Some(marker) } else { None },
            is_settled: false,
            towards_settled: None,
        });
        self.states.push(state);
        self.edges.push(None);
        meter.spend(NODE_COST).map(|()| id)
    }

    /// Lists every situation, and marks those that are settled and the ways to them.
    fn find_settled(&mut self, meter: &Meter) -> Result<()> {
        let (arrivals, ruled) = (self.dungeon.arrivals.clone(), self.dungeon.ruled.clone());
        if let Some(cell) = self.dungeon.standing {
            self.place(Self::FIRST, cell, meter)?;
        }
        // What each node leads to by its steps, and by all that can happen from outside.
        let (mut steps, mut others): (Vec<Vec<Edge>>, Vec<Vec<NodeId>>) = Default::default();
        while let Some(&node) = self.nodes.get(steps.len()) {
            if self.nodes.len() > MOST_LISTED {
                return Ok(());
            }
            let is_nowhere = self.states[steps.len()].region.is_empty();
            steps.push(self.edges(NodeId(steps.len()), meter)?);
            let mut next = Vec::new();
            for &arrival in &arrivals {
                next.push(self.arrive(node.maze, arrival, meter)?);
            }
            for &group in &ruled {
                let opened = self.open(node.maze, group, meter)?;
                if !is_nowhere {
                    next.push(self.place(opened, node.cell, meter)?);
                }
            }
            others.push(next);
        }
        let mut sources = vec![Vec::new(); steps.len()];
        for (from, edges) in steps.iter().enumerate() {
            edges.iter().for_each(|&edge| sources[edge.to.0].push((from, edge)));
        }
        self.features = self.nodes.iter().fold(Features::default(), |all, it| all.with(it.touches));
        let reach = self.reach(&sources);
        let lands_on_a_stop = self.arrived.values().any(|&id| self.node(id).stop.is_some());
        // Every node can leave and come back, so the settled ones are those that lead to no other.
        let mut is_settled: Vec<_> =
            reach.iter().map(|&it| it == self.features && !lands_on_a_stop).collect();
        let leads_to = |from: usize| {
            steps[from].iter().map(|edge| edge.to).chain(others[from].iter().copied())
        };
        while let lost @ [_, ..] = &(0..steps.len())
            .filter(|&from| is_settled[from] && leads_to(from).any(|to| !is_settled[to.0]))
            .collect::<Vec<_>>()[..]
        {
            lost.iter().for_each(|&from| is_settled[from] = false);
        }
        self.nodes.iter_mut().zip(&is_settled).for_each(|(node, &it)| node.is_settled = it);
        self.find_ways_to_settle(&sources);
        self.sure =
            arrivals.into_iter().filter(|&arrival| self.always_settles(arrival, &steps)).collect();
        Ok(())
    }

    /// What can be walked to from each node, past no stop.
    fn reach(&self, sources: &[Vec<(usize, Edge)>]) -> Vec<Features> {
        let mut reach: Vec<_> = self.nodes.iter().map(|node| node.touches).collect();
        let mut pending: Vec<_> = (0..reach.len()).collect();
        while let Some(to) = pending.pop() {
            for &(from, _) in sources[to].iter().filter(|_| self.nodes[to].stop.is_none()) {
                let more = reach[from].with(reach[to]);
                if std::mem::replace(&mut reach[from], more) != more {
                    pending.push(from);
                }
            }
        }
        reach
    }

    fn find_ways_to_settle(&mut self, sources: &[Vec<(usize, Edge)>]) {
        let mut pending: VecDeque<_> =
            (0..sources.len()).filter(|&id| self.nodes[id].is_settled).collect();
        while let Some(to) = pending.pop_front() {
            for &(from, edge) in &sources[to] {
                let is_new =
                    !self.nodes[from].is_settled && self.nodes[from].towards_settled.is_none();
                if is_new && self.nodes[to].stop.is_none() {
                    self.nodes[from].towards_settled = Some(edge);
                    pending.push_back(from);
                }
            }
        }
    }

    fn always_settles(&self, arrival: Arrival, steps: &[Vec<Edge>]) -> bool {
        let landings = self.arrived.iter().filter(|&(&(_, by), _)| by == arrival);
        let mut pending: Vec<_> = landings.map(|(_, &id)| id).collect();
        let mut is_seen = vec![false; steps.len()];
        while let Some(id) = pending.pop() {
            let node = self.node(id);
            if !node.is_settled && !std::mem::replace(&mut is_seen[id.0], true) {
                if node.towards_settled.is_none() {
                    return false;
                }
                pending.extend(steps[id.0].iter().map(|edge| edge.to));
            }
        }
        true
    }
}

impl Dungeon {
    /// Where the party can appear, and what can change that. Where it might be put in the middle of
    /// the largest area, everything can, and the solver then takes none of its shortcuts.
    fn comings(&self) -> Comings {
        let (maze, map) = (&self.maze, self.maze.map());
        let beside_blocks = (map.find(|cell| cell == Cell::Block) - *maze.settled()).grown();
        let is_lasting = |pos| maze.is_standing_room(pos) && !beside_blocks.contains(pos);
        let never =
            map.find(|cell| cell.is_rock() || matches!(cell, Cell::Exit(_) | Cell::Transporter));
        let mut starts = CellSet::from_iter(self.standing);
        let mut is_known = self.takes_shortcuts;
        for &arrival in &self.arrivals {
            let exits = map.find(|cell| arrival.is_some_and(|way| cell == Cell::Exit(way)));
            let sides = exits.iter().flat_map(Pos::neighbours).filter(|&pos| !never.contains(pos));
            let mut places = sides.chain(map.find(|cell| cell == Cell::Start).iter());
            is_known &= places.any(|pos| {
                starts.insert(pos);
                is_lasting(pos)
            });
        }
        let starts = if is_known { starts } else { CellSet::ALL };
        let sides = starts.iter().filter(|&pos| !is_known || !is_lasting(pos)).collect();
        Comings { starts, sides, stops: self.stops }
    }
}

impl Features {
    pub const fn of(cell: Cell) -> Self {
        match cell {
            Cell::Exit(way) => Self(1 << way.code()),
            Cell::Marker(marker) => Self(1 << (16 + marker.number())),
            Cell::Boss(_) => Self(1),
            _ => Self(0),
        }
    }

    pub const fn has_boss(self) -> bool {
        self.has(Cell::Boss(BossKind::Tusker))
    }

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn has(self, cell: Cell) -> bool {
        self.0 & Self::of(cell).0 != 0
    }
}
