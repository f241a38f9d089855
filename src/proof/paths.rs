//! Cheapest ways across the board (Dijkstra's method), under whatever costs the caller gives.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::model::{CellSet, Grid, Pos};

/// The cheapest way to each cell from the nearest of some sources.
#[derive(Clone, Debug)]
pub struct Paths {
    cost: Grid<u32>,
    previous: Grid<Pos>,
    /// The goal at which the search stopped, if it met one.
    pub found: Option<Pos>,
}

impl Paths {
    /// Spreads from `sources` along `moves`, until it meets one of `goals` or runs out of cells.
    pub fn spread<I: Iterator<Item = (Pos, u32)>>(
        sources: &CellSet,
        goals: &CellSet,
        moves: impl Fn(Pos) -> I,
    ) -> Self {
        let mut paths =
            Self { cost: Grid::filled(u32::MAX), previous: Grid::from_fn(|pos| pos), found: None };
        sources.iter().for_each(|source| paths.cost[source] = 0);
        let mut queue: BinaryHeap<_> = sources.iter().map(|source| Reverse((0, source))).collect();
        while let Some(Reverse((cost, pos))) = queue.pop() {
            if cost > paths.cost[pos] {
                continue;
            }
            if goals.contains(pos) {
                paths.found = Some(pos);
                break;
            }
            for (next, price) in moves(pos) {
                if cost + price < paths.cost[next] {
                    paths.cost[next] = cost + price;
                    paths.previous[next] = pos;
                    queue.push(Reverse((cost + price, next)));
                }
            }
        }
        paths
    }

    /// Spreads side to side over the cells of `within`, paying `price` for each that it enters.
    pub fn walking(
        sources: &CellSet,
        goals: &CellSet,
        within: &CellSet,
        price: impl Fn(Pos) -> u32,
    ) -> Self {
        Self::spread(sources, goals, |pos| {
            pos.neighbours().filter(|&next| within.contains(next)).map(|next| (next, price(next)))
        })
    }

    pub fn cost(&self, pos: Pos) -> Option<u32> {
        Some(self.cost[pos]).filter(|&cost| cost < u32::MAX)
    }

    /// The cells from `end` back to a source, both included.
    pub fn back_from(&self, end: Pos) -> impl Iterator<Item = Pos> {
        let back = |&pos: &Pos| Some(self.previous[pos]).filter(|&previous| previous != pos);
        std::iter::successors(Some(end), back)
    }

    /// The cells from a source to `end`, both included.
    pub fn path_to(&self, end: Pos) -> Vec<Pos> {
        let mut path: Vec<_> = self.back_from(end).collect();
        path.reverse();
        path
    }
}
