//! Chooses the way through an adventure: the one with fewest dungeons that gathers what its gates
//! need and comes to a winning end.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use crate::model::Direction;
use crate::proof::arrivals::{ArrivalGraph, Kit};

/// How many scenes the bot would walk through to save one dungeon.
const DUNGEON: usize = 10;

/// How many situations it weighs beyond one for each stop, counting the items in each kit.
const BUDGET: usize = 200_000;

/// Leaving a stop by one of its exits.
pub type Leg = (usize, Direction);

/// The number of the situation before, and the leg from there.
type Origin = (usize, Leg);

/// What the graph allows, but the game as it has gone doesn't.
#[derive(Default)]
pub struct Setbacks {
    pub legs: HashSet<Leg>,
    pub tools: HashSet<usize>,
}

/// The legs from `start`, last first. With too many items to weigh, they lead only as far as the
/// best kit that was met, from where it can look again.
pub fn plan(graph: &ArrivalGraph, start: usize, kit: Kit, setbacks: &Setbacks) -> Option<Vec<Leg>> {
    let held = kit.tools().len();
    let mut situations: Vec<(usize, Kit, Option<Origin>)> = vec![(start, kit, None)];
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    let mut weighed = HashSet::new();
    let mut budget = BUDGET + graph.stops.len();
    let mut richest = (held, None);
    let last = 'search: loop {
        let Reverse((cost, index)) = queue.pop()?;
        let (stop, mut kit, origin) = situations[index].clone();
        for tool in graph.finds(stop, &kit).collect::<Vec<_>>() {
            if !setbacks.tools.contains(&tool) {
                kit.add(tool);
            }
        }
        if !weighed.insert((stop, kit.clone())) {
            continue;
        }
        if kit.tools().len() > richest.0 && origin.is_some() {
            richest = (kit.tools().len(), origin);
        }
        let Some(left) = budget.checked_sub(1 + kit.tools().len() - held) else { break richest.1? };
        budget = left;
        let is_open = |way| !setbacks.legs.contains(&(stop, way));
        for passage in graph.stops[stop].moves.iter().filter(|it| kit.opens(it) && is_open(it.way))
        {
            let origin = (index, (stop, passage.way));
            if passage.wins() {
                break 'search origin;
            }
            if let Some(next) = passage.stop() {
                let price = if graph.stops[next].is_dungeon { DUNGEON } else { 1 };
                queue.push(Reverse((cost + price, situations.len())));
                situations.push((next, kit.clone(), Some(origin)));
            }
        }
    };
    let origins = std::iter::successors(Some(last), |&(index, _)| situations[index].2);
    Some(origins.map(|(_, leg)| leg).collect())
}
