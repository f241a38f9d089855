//! Every problem in a map or an adventure: the flaws in its structure, and what the proof finds.
//! `check` and the editor both list exactly these.

mod dungeons;
mod journeys;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::sync::Arc;

use super::arrivals::ArrivalGraph;
use super::solver::{Budget, Report, Verdict, solve};
use crate::model::{Bundle, Code, Map, Problem, flaws};
use crate::story::Book;

/// The problems of a map that is played by itself, where any exit wins.
pub fn map(map: &Map) -> Vec<Problem> {
    let mut problems = flaws::of_map(map);
    problems.extend(problem_of(&solve(map, None, Budget::FULL)));
    problems
}

pub fn adventure(bundle: &Arc<Bundle>) -> Vec<Problem> {
    let mut problems = flaws::of_adventure(bundle);
    let Some(start) = bundle.adventure.first_location() else { return problems };
    // With no maze, gate or ending, the proof can't find more than the flaws say.
    let mut exits = bundle.adventure.locations.iter().flat_map(|location| &location.exits);
    let is_ungated = exits.all(|exit| exit.requires.is_none());
    if is_ungated && bundle.maps.is_empty() && bundle.adventure.endings.is_empty() {
        return problems;
    }
    let book = Book::new(Arc::clone(bundle));
    let graph = ArrivalGraph::new(&book, start, None);
    let mut proved = dungeons::problems(&book, &graph);
    if !graph.stops.is_empty() {
        proved.extend(journeys::problems(&book, &graph));
    }
    let is_unreached =
        |problem: &&Problem| matches!(problem.code, Code::Unreachable | Code::UnusedEnding);
    let subject = |problem: &Problem| (problem.location, problem.ending, problem.cell);
    let told: HashSet<_> = problems.iter().filter(is_unreached).map(subject).collect();
    proved.retain(|problem| !is_unreached(&problem) || !told.contains(&subject(problem)));
    problems.extend(proved);
    problems
}

/// What is wrong, according to `report`. A map with no exit at all is a flaw, and no news.
pub fn problem_of(report: &Report) -> Option<Problem> {
    let code = match report.verdict {
        Verdict::Beatable | Verdict::NoExit => return None,
        Verdict::Unbeatable(_) => Code::Unbeatable,
        Verdict::CanGetStuck(_) => Code::CanGetStuck,
        Verdict::Undecided => Code::Undecided,
    };
    Some(Problem { cell: report.guilty(), ..Problem::new(code, report.message()) })
}
