//! Judges each dungeon's map as the graph uses it: from each way in by which a party can first
//! meet it, and with only the exits that lead on counting as a way out.

use std::collections::HashMap;

use super::problem_of;
use crate::model::flaws::named;
use crate::model::{Code, Destination, Direction, EndingKind, Location, Map, Problem};
use crate::proof::arrivals::{ArrivalGraph, Move, Stop};
use crate::proof::solver::{Budget, Report, Verdict, solve_for};
use crate::story::{Book, DirectionSet};

/// How many stops may be visited, in all, to learn whether suspect maps matter. Past that, each
/// is taken to matter only where a party comes in first.
const PATIENCE: usize = 20_000_000;

pub fn problems(book: &Book, graph: &ArrivalGraph) -> Vec<Problem> {
    let mut judge = Judge { book, graph, reports: HashMap::new(), patience: PATIENCE };
    let mut problems = Vec::new();
    for location in &book.bundle().adventure.locations {
        let is_first = book.location(location.id).is_some_and(|it| std::ptr::eq(it, location));
        if let (Some(file), Some(map)) = (location.map.as_deref(), book.bundle().map_of(location))
            && is_first
        {
            problems.extend(judge.problems(Dungeon { location, file, map }));
        }
    }
    problems
}

#[derive(Clone, Copy)]
struct Dungeon<'a> {
    location: &'a Location,
    file: &'a str,
    map: &'a Map,
}

/// What the solver said of one map, arrival and set of exits.
#[derive(Clone)]
struct Finding {
    verdict: Verdict,
    problem: Option<Problem>,
}

struct Judge<'a> {
    book: &'a Book,
    graph: &'a ArrivalGraph,
    reports: HashMap<(&'a str, Option<Direction>, DirectionSet), Finding>,
    patience: usize,
}

impl<'a> Judge<'a> {
    fn problems(&mut self, dungeon: Dungeon<'a>) -> Vec<Problem> {
        let (graph, location) = (self.graph, dungeon.location);
        let ways_out = self.ways_out(location);
        let stops = graph.stops_at(location.id);
        let mut problems: Vec<Problem> = Vec::new();
        let mut report = |problem: Problem, arrival: Option<Direction>| {
            let by = arrival.map(|way| format!(", entered by its {way} exit")).unwrap_or_default();
            let message =
                format!("{} in {}{by}: {}", dungeon.file, named(location), problem.message);
            if !problems.iter().any(|told| (told.code, told.cell) == (problem.code, problem.cell)) {
                problems.push(Problem { message, ..problem }.in_location(location.id));
            }
        };
        if stops.is_empty() {
            self.solve(dungeon, None, ways_out).problem.into_iter().for_each(|it| report(it, None));
        }
        let moves = || stops.iter().flat_map(|&stop| &graph.stops[stop].moves);
        let unused: DirectionSet =
            ways_out.iter().filter(|&way| !moves().any(|it| it.way == way)).collect();
        let mut is_unbeatable = false;
        for &stop in stops {
            let arrival = graph.stops[stop].arrival;
            let problem = self.on_arrival(dungeon, stop, ways_out, unused);
            if let Some(problem) = problem.filter(|_| self.can_be_first(stop)) {
                is_unbeatable |= problem.code == Code::Unbeatable;
                report(problem, arrival);
            }
        }
        let arrival = stops.first().map(|&stop| graph.stops[stop].arrival);
        for (way, arrival) in unused.iter().zip(arrival.into_iter().cycle()) {
            let finding = self.solve(dungeon, arrival, DirectionSet::default().with(way));
            if let (Verdict::Unbeatable(obstacle), false) = (finding.verdict, is_unbeatable) {
                let message = format!("the {way} exit can't be reached: {obstacle}");
                report(
                    Problem { cell: obstacle.cell(), ..Problem::new(Code::Unreachable, message) },
                    None,
                );
            }
        }
        problems
    }

    fn on_arrival(
        &mut self,
        dungeon: Dungeon<'a>,
        stop: usize,
        ways_out: DirectionSet,
        unused: DirectionSet,
    ) -> Option<Problem> {
        let arrival = self.graph.stops[stop].arrival;
        let onward: DirectionSet = ways_out.iter().filter(|&way| Some(way) != arrival).collect();
        let finding = self.solve(dungeon, arrival, onward);
        match finding.verdict {
            // A door that opens from its other side is no fault, if the party can turn back.
            Verdict::Unbeatable(_) if onward != unused => {
                self.solve(dungeon, arrival, ways_out).problem
            }
            Verdict::NoExit => self.solve(dungeon, arrival, ways_out).problem,
            Verdict::Beatable if onward.iter().count() > 1 => {
                self.loses_its_way(dungeon, stop, onward)
            }
            _ => finding.problem,
        }
    }

    /// Whether the party can be left with only exits to side trips.
    fn loses_its_way(
        &mut self,
        dungeon: Dungeon<'a>,
        stop: usize,
        onward: DirectionSet,
    ) -> Option<Problem> {
        let Stop { arrival, moves, location, .. } = &self.graph.stops[stop];
        let mut can_be_lost = |way| {
            let finding = self.solve(dungeon, *arrival, DirectionSet::default().with(way));
            matches!(finding.verdict, Verdict::CanGetStuck(_))
        };
        onward.iter().find(|&way| can_be_lost(way))?;
        let mut useful = DirectionSet::default();
        for passage in moves {
            let beyond = self.spread(passage.stop(), |stop, _| stop.location != *location)?;
            let mut stops = self.graph.stops.iter().zip(beyond);
            let wins =
                |stop: &Stop| stop.location != *location && stop.moves.iter().any(Move::wins);
            if passage.wins() || stops.any(|(stop, reached)| reached && wins(stop)) {
                useful = useful.with(passage.way);
            }
        }
        let problem = self.solve(dungeon, *arrival, useful).problem?;
        Some(Problem { message: format!("{} that leads to an ending", problem.message), ..problem })
            .filter(|problem| problem.code == Code::CanGetStuck)
    }

    /// Whether the party can come to `stop` before it has been in that dungeon.
    fn can_be_first(&mut self, stop: usize) -> bool {
        let location = self.graph.stops[stop].location;
        self.graph.stops_at(location)[0] == stop
            || self.spread(Some(0), |from, _| from.location != location).is_some_and(|it| it[stop])
    }

    fn spread(
        &mut self,
        from: Option<usize>,
        is_open: impl Fn(&Stop, &Move) -> bool,
    ) -> Option<Vec<bool>> {
        self.patience = self.patience.checked_sub(self.graph.stops.len())?;
        Some(self.graph.spread(from, is_open))
    }

    /// The exits that lead somewhere and don't kill.
    fn ways_out(&self, location: &Location) -> DirectionSet {
        let is_way_out = |&way: &Direction| match location.exit(way).map(|exit| exit.destination) {
            Some(Destination::Location(id)) => self.book.location(id).is_some(),
            Some(Destination::Ending(id)) => self.book.ending_kind(id) == EndingKind::End,
            Some(Destination::Nowhere) | None => false,
        };
        Direction::ALL.into_iter().filter(is_way_out).collect()
    }

    fn solve(
        &mut self,
        dungeon: Dungeon<'a>,
        arrival: Option<Direction>,
        goal: DirectionSet,
    ) -> Finding {
        let finding = self.reports.entry((dungeon.file, arrival, goal)).or_insert_with(|| {
            let report: Report =
                solve_for(dungeon.map, arrival, |way| goal.contains(way), Budget::FULL);
            Finding { verdict: report.verdict, problem: problem_of(&report) }
        });
        finding.clone()
    }
}
