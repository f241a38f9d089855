//! One map and its errand, as the solver judges it and the bot plays it.

use super::errand::{Errand, cells_of};
use crate::bot::trial::Course;
use crate::dungeon::Maze;
use crate::model::{Cell, CellSet, Direction, Item, Map, Pos};
use crate::proof::solver::{Budget, Question, Report, Verdict, solve_for};

#[derive(Clone, PartialEq)]
pub struct Query {
    pub map: Map,
    pub errand: Errand,
    /// The exits that lead to a location or a winning end.
    pub leading_on: Vec<Direction>,
}

#[derive(Clone)]
pub struct Answer {
    pub report: Report,
    /// What can't be got to, where the way out could be.
    pub missed: Option<Missed>,
}

#[derive(Clone)]
pub enum Missed {
    Thing(Box<Item>),
    /// Each can be reached, but not all of them and then the way on.
    Together,
}

impl Query {
    /// The things of the errand that stand on this map, and where.
    pub fn things(&self) -> impl Iterator<Item = (&Item, Pos)> {
        let things = self.errand.things.iter();
        things.filter_map(|it| Some((it, cells_of(&self.map, it.marker?).first()?)))
    }

    pub fn start(&self) -> Option<Pos> {
        Maze::new(self.errand.maze_of(&self.map)).arrival(self.errand.way_in)
    }

    fn exit_cells(&self, way: Direction) -> CellSet {
        self.map.find(|cell| cell == Cell::Exit(way))
    }

    /// The way in counts only if the walkthrough leaves by it, or there is no other.
    fn wins(&self) -> Vec<Direction> {
        let painted = self.leading_on.iter().copied().filter(|&it| !self.exit_cells(it).is_empty());
        let rank = |way| (Some(way) != self.errand.way_on, Some(way) == self.errand.way_in);
        let best = painted.clone().map(rank).min();
        painted.filter(|&way| Some(rank(way)) == best).collect()
    }

    /// The cell of the thing at which the game is won.
    fn end(&self) -> Option<Pos> {
        self.things().last().filter(|_| self.errand.ends_here).map(|(_, pos)| pos)
    }

    pub fn solve(&self, budget: Budget) -> Answer {
        let (map, wins) = (self.errand.maze_of(&self.map), self.wins());
        let plain = solve_for(&map, self.errand.way_in, |way| wins.contains(&way), budget);
        let Some(from) = plain.start else { return Answer { report: plain, missed: None } };
        let maze = Maze::new(map);
        let judge = |via, goal| Question { maze: &maze, from, keys: 0, via, goal }.judge(budget);
        let is_lost = |report: &Report| matches!(report.verdict, Verdict::Unbeatable(_));
        let exits = wins.iter().fold(CellSet::EMPTY, |all, &way| all | self.exit_cells(way));
        let goal = self.end().map_or(exits, CellSet::only);
        let needed: CellSet = self.things().map(|(_, pos)| pos).collect();
        let is_way_back = self.errand.way_in.is_some_and(|way| wins.contains(&way));
        let boss = self.map.boss().filter(|_| !is_way_back && self.end().is_none());
        let via = (needed - goal) | boss.iter().map(|&(pos, _)| pos).collect();
        let mut report = if needed.is_empty() { plain.clone() } else { judge(via, goal) };

        let mut missed = None;
        if is_lost(&report) && is_lost(&plain) && self.end().is_none() {
            report = plain.clone();
        } else if is_lost(&report) {
            let alone =
                self.things().map(|(it, pos)| (it, judge(CellSet::EMPTY, CellSet::only(pos))));
            missed = Some(Missed::Together);
            if let Some((thing, blamed)) = alone.into_iter().find(|(_, it)| is_lost(it)) {
                (report, missed) = (blamed, Some(Missed::Thing(Box::new(thing.clone()))));
            }
        }

        // With a choice of exits, the route goes to the farthest.
        let reached = wins.iter().filter(|way| plain.exits.contains(way));
        if !report.route.is_empty() && self.end().is_none() && reached.clone().count() > 1 {
            let distance = |cells: &CellSet| cells.iter().map(|it| it.distance_squared(from)).min();
            let farthest = reached.map(|&way| self.exit_cells(way)).max_by_key(distance);
            let route = judge(via, farthest.unwrap_or(goal)).route;
            if !route.is_empty() {
                report.route = route;
            }
        }
        Answer {
            report: Report { reachable: plain.reachable, exits: plain.exits, ..report },
            missed,
        }
    }

    /// What the bot plays. Every exit but the one at `goal`, or else but those that win, is walled up.
    pub fn course(&self, goal: Option<Pos>) -> Course {
        let mut map = self.errand.maze_of(&self.map);
        let wins = match goal.map(|pos| map[pos]) {
            _ if self.end().is_some() => Vec::new(),
            Some(Cell::Exit(way)) => vec![way],
            _ => self.wins(),
        };
        let others = map.find(|cell| matches!(cell, Cell::Exit(way) if !wins.contains(&way)));
        others.iter().for_each(|pos| map.set(pos, Cell::Wall));
        self.end().into_iter().for_each(|pos| map.set(pos, Cell::Exit(Direction::Exit)));
        let things = self.things().filter(|&(_, pos)| matches!(map[pos], Cell::Marker(_)));
        let things = things.map(|(thing, _)| thing.clone()).collect();
        Course { map, start: self.start(), things }
    }
}
