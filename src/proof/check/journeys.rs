//! Follows every journey through an adventure, taking or leaving each item that matters, to find
//! what can't be reached and the places from which the game can't be won.

use std::collections::{HashMap, HashSet};

use crate::model::flaws::named;
use crate::model::{Code, EndingId, EndingKind, LocationId, Problem};
use crate::proof::arrivals::{ArrivalGraph, Goal, Kit, Move, Stop};
use crate::story::Book;

/// How many situations may be tried beyond one for each stop, counting the items in each new kit.
const BUDGET: usize = 400_000;

pub fn problems(book: &Book, graph: &ArrivalGraph) -> Vec<Problem> {
    let journeys = Journeys::all(graph);
    let reach = journeys.as_ref().map_or_else(|| Reach::at_best(graph), |all| all.reach(graph));
    let adventure = &book.bundle().adventure;
    let mut problems = Vec::new();

    let mut told = HashSet::new();
    for location in &adventure.locations {
        let is_reached = graph.stops_at(location.id).iter().any(|&stop| reach.stops[stop]);
        if !is_reached && told.insert(location.id) {
            let message = format!("gates or mazes keep the party from {}", named(location));
            problems.push(Problem::new(Code::Unreachable, message).in_location(location.id));
        }
    }
    let ends = || adventure.endings.iter().filter(|ending| ending.kind == EndingKind::End);
    let can_win = ends().any(|end| reach.endings.contains(&end.id));
    for ending in adventure.endings.iter().filter(|ending| !reach.endings.contains(&ending.id)) {
        let (code, what) = match ending.kind {
            EndingKind::End if !can_win => (Code::Unbeatable, "end"),
            EndingKind::End => (Code::Unreachable, "end"),
            EndingKind::Death => (Code::Unreachable, "death"),
        };
        let message =
            format!("the {what} {} can't be reached{}", ending.id, reach.lack(graph, ending.id));
        problems.push(Problem::new(code, message).in_ending(ending.id));
    }
    match journeys {
        Some(journeys) if can_win => problems.extend(journeys.dead_ends(book, graph)),
        None if can_win && !reach.can_always_go_home(graph) => problems.push(Problem::new(
            Code::Undecided,
            "there are too many items and one-way exits to rule out a dead end",
        )),
        _ => {}
    }
    problems
}

/// What some journey comes to.
struct Reach {
    stops: Vec<bool>,
    tools: Vec<bool>,
    endings: HashSet<EndingId>,
}

impl Reach {
    fn nothing(graph: &ArrivalGraph) -> Self {
        let tools = graph.tools.iter().map(|tool| tool.is_given).collect();
        Self { stops: vec![false; graph.stops.len()], tools, endings: HashSet::new() }
    }

    /// What could be reached if an item, once found on any journey, were held on all.
    fn at_best(graph: &ArrivalGraph) -> Self {
        let mut reach = Self::nothing(graph);
        let mut gated: Vec<Vec<Goal>> = vec![Vec::new(); graph.tools.len()];
        let mut has_lamp = graph.tools.iter().any(|tool| tool.is_given && tool.is_lamp);
        let (mut in_sight, mut in_the_dark): (Vec<usize>, Vec<usize>) = Default::default();
        let mut frontier = vec![Goal::Stop(0)];
        loop {
            if has_lamp {
                in_sight.append(&mut in_the_dark);
            }
            if let Some(tool) = in_sight.pop() {
                reach.tools[tool] = true;
                has_lamp |= graph.tools[tool].is_lamp;
                frontier.append(&mut gated[tool]);
                continue;
            }
            match frontier.pop() {
                None => return reach,
                Some(Goal::Ending(id, _)) => drop(reach.endings.insert(id)),
                Some(Goal::Stop(index)) if std::mem::replace(&mut reach.stops[index], true) => {}
                Some(Goal::Stop(index)) => {
                    let stop = &graph.stops[index];
                    if stop.is_dark { &mut in_the_dark } else { &mut in_sight }.extend(&stop.finds);
                    for passage in &stop.moves {
                        let lacking = passage.gate.filter(|&tool| !reach.tools[tool]);
                        lacking.map_or(&mut frontier, |tool| &mut gated[tool]).push(passage.to);
                    }
                }
            }
        }
    }

    /// Whether the party can always return to the start, which makes `at_best` exact and leaves no
    /// dead end. It is sure to hold an item only where it can't have come without it.
    fn can_always_go_home(&self, graph: &ArrivalGraph) -> bool {
        if graph.tools.len() * graph.stops.len() > 100 * BUDGET {
            return false;
        }
        let without = |tool| graph.spread([0], |_, passage| passage.gate != Some(tool));
        let without: Vec<_> = (0..graph.tools.len()).map(without).collect();
        let mut sources = vec![Vec::new(); graph.stops.len()];
        for (index, stop) in graph.stops.iter().enumerate() {
            let is_held = |tool: usize| graph.tools[tool].is_given || !without[tool][index];
            let sure = stop.moves.iter().filter(|passage| passage.gate.is_none_or(is_held));
            sure.filter_map(Move::stop).for_each(|next| sources[next].push(index));
        }
        let ways = |stop: &Stop| stop.moves.iter().map(|passage| passage.way).collect::<Vec<_>>();
        let start = &graph.stops[0];
        let homes = graph.stops_at(start.location).iter().copied().filter(|&home| {
            ways(&graph.stops[home]) == ways(start) && graph.stops[home].finds == start.finds
        });
        let can_return = leading_to(homes.collect(), &sources);
        self.stops.iter().zip(can_return).all(|(&is_reached, can_return)| !is_reached || can_return)
    }

    /// Names an item that can't be had, and that a gate on the way to `ending` asks for.
    fn lack(&self, graph: &ArrivalGraph, ending: EndingId) -> String {
        let lacking = |passage: &Move| passage.gate.filter(|&tool| !self.tools[tool]);
        let is_ending = |passage: &Move| matches!(passage.to, Goal::Ending(id, _) if id == ending);
        if self.tools.iter().all(|&is_found| is_found) {
            return String::new();
        }
        let mut sources = vec![Vec::new(); graph.stops.len()];
        let mut last = Vec::new();
        for (index, stop) in graph.stops.iter().enumerate() {
            stop.moves.iter().filter_map(Move::stop).for_each(|next| sources[next].push(index));
            last.extend(stop.moves.iter().any(is_ending).then_some(index));
        }
        let leads_there = leading_to(last, &sources);
        let reached = graph.stops.iter().zip(&self.stops).filter(|(_, is_reached)| **is_reached);
        let mut ways = reached.flat_map(|(stop, _)| &stop.moves).filter(|passage| {
            is_ending(passage)
                || passage.stop().is_some_and(|to| leads_there[to] && !self.stops[to])
        });
        let tool = ways.find_map(lacking).map(|tool| &graph.tools[tool].id);
        tool.map(|id| format!(": a gate needs \"{id}\", which can't be had")).unwrap_or_default()
    }
}

/// Every situation that the party can be in, as a stop and an index into `kits`.
struct Journeys {
    situations: Vec<(usize, usize)>,
    kits: Vec<Kit>,
    /// The situations that lead to each one.
    sources: Vec<Vec<usize>>,
    /// Those in which a move wins.
    finals: Vec<usize>,
}

impl Journeys {
    /// All of them, unless they are too many.
    fn all(graph: &ArrivalGraph) -> Option<Self> {
        let mut kits = vec![graph.kit(|tool| tool.is_given)];
        let mut kit_numbers = HashMap::from([(kits[0].clone(), 0)]);
        let mut situations = vec![(0, 0)];
        // Most situations have the first kit, and a list finds those faster than a hash map.
        let (mut plain, mut numbers) = (vec![None; graph.stops.len()], HashMap::new());
        plain[0] = Some(0);
        let (mut sources, mut finals) = (vec![Vec::new()], Vec::new());
        let mut budget = BUDGET + graph.stops.len();
        let mut current = 0;
        while let Some(&(stop, kit)) = situations.get(current) {
            budget = budget.checked_sub(1)?;
            let held = &kits[kit];
            let moves = || graph.stops[stop].moves.iter().filter(|passage| held.opens(passage));
            finals.extend(moves().any(Move::wins).then_some(current));
            let mut nexts: Vec<_> = moves().filter_map(Move::stop).map(|to| (to, kit)).collect();
            for tool in graph.finds(stop, held).collect::<Vec<_>>() {
                let mut more = kits[kit].clone();
                more.add(tool);
                budget = budget.checked_sub(more.tools().len())?;
                let number = kit_numbers.entry(more).or_insert_with_key(|more| {
                    kits.push(more.clone());
                    kits.len() - 1
                });
                nexts.push((stop, *number));
            }
            for next in nexts {
                let slot =
                    if next.1 == 0 { &mut plain[next.0] } else { numbers.entry(next).or_default() };
                let number = *slot.get_or_insert_with(|| {
                    situations.push(next);
                    sources.push(Vec::new());
                    situations.len() - 1
                });
                sources[number].push(current);
            }
            current += 1;
        }
        Some(Self { situations, kits, sources, finals })
    }

    fn reach(&self, graph: &ArrivalGraph) -> Reach {
        let mut reach = Reach::nothing(graph);
        self.kits.iter().flat_map(Kit::tools).for_each(|&tool| reach.tools[tool] = true);
        for &(stop, kit) in &self.situations {
            reach.stops[stop] = true;
            for passage in graph.stops[stop].moves.iter().filter(|it| self.kits[kit].opens(it)) {
                if let Goal::Ending(id, _) = passage.to {
                    reach.endings.insert(id);
                }
            }
        }
        reach
    }

    /// The places from which the game can never be won, and those where it can come to that.
    fn dead_ends(&self, book: &Book, graph: &ArrivalGraph) -> Vec<Problem> {
        let wins = leading_to(self.finals.clone(), &self.sources);
        let place = |situation: usize| graph.stops[self.situations[situation].0].location;
        let name = |id: LocationId| book.location(id).map(named).unwrap_or_default();
        let mut winner_at = HashMap::new();
        for situation in (0..wins.len()).filter(|&situation| wins[situation]) {
            winner_at.entry(place(situation)).or_insert(situation);
        }
        let mut told = HashSet::new();
        let mut problems = Vec::new();
        for lost in (0..wins.len()).filter(|&situation| !wins[situation]) {
            let here = place(lost);
            let before = self.sources[lost].iter().find(|&&source| wins[source]);
            let problem = match (winner_at.get(&here), before) {
                _ if told.contains(&here) => continue,
                (Some(_), None) => continue,
                (None, _) => Problem::new(
                    Code::DeadEnd,
                    format!("no winning end can be reached from {}", name(here)),
                ),
                (Some(&winner), Some(&before)) => {
                    let kit = |situation: usize| &self.kits[self.situations[situation].1];
                    let lacking = kit(winner).tools().iter().filter(|&&tool| !kit(lost).has(tool));
                    let lacking: Vec<_> =
                        lacking.map(|&it| format!("\"{}\"", graph.tools[it].id)).collect();
                    let without = if lacking.is_empty() { "" } else { " without " };
                    let (from, to, lacking) =
                        (name(place(before)), name(here), lacking.join(" and "));
                    let message = format!(
                        "a party that goes from {from} to {to}{without}{lacking} can't win"
                    );
                    Problem::new(Code::CanGetStuck, message)
                }
            };
            told.insert(here);
            problems.push(problem.in_location(here));
        }
        problems
    }
}

/// Which nodes lead to one of `ends`, given the nodes that lead straight to each.
fn leading_to(mut ends: Vec<usize>, sources: &[Vec<usize>]) -> Vec<bool> {
    let mut leads = vec![false; sources.len()];
    while let Some(node) = ends.pop() {
        if !std::mem::replace(&mut leads[node], true) {
            ends.extend(&sources[node]);
        }
    }
    leads
}
