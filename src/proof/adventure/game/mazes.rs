//! Where the party is in a dungeon, and what becomes of the maze as it comes and goes.

use super::{Change, Game, Manner, Spot, State, Within};
use crate::model::{Cell, Direction, LocationId};
use crate::proof::adventure::Result;
use crate::proof::adventure::maze_graph::{Arrival, Features, Node, NodeId};
use crate::proof::adventure::slice::VariableId;
use crate::proof::adventure::variables::{MazeValue, Value, Variable};
use crate::story::{Move, Story};

impl Game<'_> {
    /// The variable of a dungeon's maze.
    pub fn maze_of(&self, place: usize) -> Option<VariableId> {
        self.dungeons.get(&place).map(|&(maze, _)| maze)
    }

    pub fn used(&self, place: usize, way: Direction) -> Option<VariableId> {
        self.dungeons.get(&place)?.1.iter().find(|&&(it, _)| it == way).map(|&(_, id)| id)
    }

    /// The usual name for a spot, which may have been named when the maze was less open.
    pub fn normal(&self, spot: Spot, state: &State, manner: Manner) -> Result<Spot> {
        let Some(maze) = self.maze_of(spot.place) else { return Ok(spot) };
        let within = match (self.node_at(spot, state)?, spot.within) {
            (_, Within::Since(arrival))
                if !manner.follows(maze) || state.value(maze).maze() == MazeValue::Unknown =>
            {
                Within::Since(arrival)
            }
            (Some((_, node)), _) => Within::Near(node.cell),
            (None, _) => Within::Anywhere,
        };
        Ok(Spot { within, ..spot })
    }

    /// Where the party is in a maze that is being followed.
    pub fn node_at(&self, spot: Spot, state: &State) -> Result<Option<(NodeId, Node)>> {
        let Some((graph, maze)) = self.places.graph(spot.place).zip(self.maze_of(spot.place))
        else {
            return Ok(None);
        };
        let (mut graph, MazeValue::Is(maze)) = (graph.borrow_mut(), state.value(maze).maze())
        else {
            return Ok(None);
        };
        let id = match spot.within {
            Within::Near(cell) => graph.place(maze, cell, self.meter)?,
            Within::Since(arrival) => graph.arrive(maze, arrival, self.meter)?,
            Within::Anywhere => return Ok(None),
        };
        Ok(Some((id, graph.node(id))))
    }

    /// What has become of a dungeon's maze.
    pub fn maze_at(&self, place: usize, state: &State) -> MazeValue {
        self.maze_of(place).map_or(MazeValue::Settled, |maze| state.value(maze).maze())
    }

    /// The exits and markers that a hero can walk to without changing anything, at one of the
    /// locations of the party's spot.
    pub fn at_hand(&self, place: usize, state: &State) -> Result<Features> {
        let Some(graph) = self.places.graph(place) else { return Ok(Features::default()) };
        Ok(match self.node_at(state.spot, state)? {
            Some((_, node)) => node.touches,
            None if self.maze_at(place, state) == MazeValue::Settled => graph.borrow().features,
            None => Features::default(),
        })
    }

    /// A dungeon's maze, with the trap groups that the story has opened there.
    pub(super) fn open(&self, id: LocationId, maze: Value, story: &Story) -> Result<Value> {
        let graph = self.places.find(id).and_then(|place| self.places.graph(place));
        let (Some(graph), MazeValue::Is(mut maze)) = (graph, maze.maze()) else { return Ok(maze) };
        for group in story.opened(id) {
            maze = graph.borrow_mut().open(maze, group, self.meter)?;
        }
        Ok(MazeValue::Is(maze).into())
    }

    /// Puts the party in a location, and gives the move that the cell it lands on makes.
    pub(super) fn land(
        &self,
        place: usize,
        arrival: Arrival,
        before: &State,
        change: &mut Change,
        manner: Manner,
    ) -> Result<Option<Move>> {
        change.to = Some(self.spot_at(place, manner));
        let Some((graph, variable)) = self.places.graph(place).zip(self.maze_of(place)) else {
            return Ok(None);
        };
        let since = Some(Spot { place, within: Within::Since(arrival) });
        let mut stop = None;
        match change.value(variable, before).maze() {
            MazeValue::Is(maze) => {
                let id = graph.borrow_mut().arrive(maze, arrival, self.meter)?;
                let node = self.stand_at(place, id, before, change);
                change.is_harmless &=
                    node.is_settled || graph.borrow().is_harmless(maze, node.maze);
                stop = node.stop;
            }
            MazeValue::Unknown => change.to = since,
            MazeValue::Settled => {}
        }
        if !manner.follows(variable) {
            change.to = since;
        }
        Ok(stop.map(Move::StepOn))
    }

    pub(super) fn stand_at(
        &self,
        place: usize,
        id: NodeId,
        before: &State,
        change: &mut Change,
    ) -> Node {
        let node = self.places.graph(place).expect("only a dungeon has nodes").borrow().node(id);
        change.to = Some(Spot { place, within: Within::Near(node.cell) });
        if node.is_settled {
            self.settle(place, before, change);
        } else if let Some(maze) = self.maze_of(place) {
            change.write(maze, MazeValue::Is(node.maze).into(), before);
        }
        node
    }

    /// A maze that the party has left is settled if it is from every way in.
    pub(super) fn leave(&self, place: usize, before: &State, change: &mut Change) {
        if let Some((graph, maze)) = self.places.graph(place).zip(self.maze_of(place))
            && let MazeValue::Is(maze) = change.value(maze, before).maze()
            && graph.borrow().is_settled(maze)
        {
            self.settle(place, before, change);
        }
    }

    /// Forgets a dungeon's maze, and which of the exits that can be walked to have been used.
    pub(super) fn settle(&self, place: usize, before: &State, change: &mut Change) {
        let Some((graph, (maze, exits))) = self.places.graph(place).zip(self.dungeons.get(&place))
        else {
            return;
        };
        change.write(*maze, MazeValue::Settled.into(), before);
        // A boss seals the exits that haven't been used, so there it still matters which have.
        let has_boss = self.places.book().has_boss(self.places.ids[place]);
        let is_open = |way| !has_boss && graph.borrow().features.has(Cell::Exit(way));
        for &(_, id) in exits.iter().filter(|&&(way, _)| is_open(way)) {
            change.write(id, Value::UP, before);
        }
        if let Some(to @ Spot { within: Within::Near(_), .. }) = &mut change.to
            && to.place == place
        {
            to.within = Within::Anywhere;
        }
    }

    /// Whether `id` is of an exit that a change counts as used by settling its dungeon. Freezing it
    /// mustn't bar that change, or a chore inside could shut the party in.
    pub(super) fn is_forgotten(&self, id: VariableId, change: &Change) -> bool {
        let Variable::Used(dungeon, _) = self.slice.variables[id.0] else { return false };
        let maze = self.slice.id(&Variable::Maze(dungeon));
        change
            .writes
            .iter()
            .any(|&(it, value)| Some(it) == maze && value.maze() == MazeValue::Settled)
    }
}
