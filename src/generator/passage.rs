//! Finds where each two chambers could be joined by a short, straight passage. No passage touches
//! another, or a third chamber, so closing its gate always parts the two that it joins.

use super::LevelStyle;
use super::chamber::{AXIS, Chamber};
use crate::model::{CellSet, Grid, Pos};

/// The most rock that a passage goes through.
const LONGEST: usize = 5;

#[derive(Clone, Copy)]
pub struct Passage {
    /// The chambers that it joins, by their place in the list.
    pub ends: [usize; 2],
    pub cells: CellSet,
    /// The cells to close. They are joined by their sides, so doors there are one run.
    pub gate: CellSet,
}

/// A line of rock between two chambers, one cell wide.
#[derive(Clone, Copy)]
struct Lane {
    ends: [usize; 2],
    cells: CellSet,
    middle: Pos,
}

pub fn find(chambers: &[Chamber], style: LevelStyle) -> Vec<Passage> {
    let mut owners = Grid::filled(None);
    for (number, chamber) in chambers.iter().enumerate() {
        chamber.cells.iter().for_each(|pos| owners[pos] = Some(number));
    }
    let mut candidates = Vec::new();
    for (dx, dy) in [(1, 0), (0, 1)] {
        for first in Pos::all().filter_map(|pos| lane(&owners, pos, (dx, dy))) {
            // On the axis, mirroring doubles the width.
            let is_halved = style.is_mirrored() && first.middle.x() == AXIS;
            let width = if is_halved { 1 } else { style.passage_width() };
            let beside = |step| lane(&owners, first.middle.offset(step * dy, step * dx)?, (dx, dy));
            let alike = |lane: &Lane| lane.ends == first.ends;
            let lanes: Option<Vec<_>> = (0..width).map(|step| beside(step).filter(alike)).collect();
            let Some(lanes) = lanes else { continue };
            let cells = lanes.iter().fold(CellSet::EMPTY, |cells, lane| cells | lane.cells);
            let gate: CellSet = lanes.iter().map(|lane| lane.middle).collect();
            // Short ones first, and then those that face the middles of their chambers.
            let askew =
                |end: usize| gate.iter().map(|pos| chambers[end].off_centre(pos)).sum::<i32>();
            let smaller = first.ends.into_iter().min_by_key(|&end| chambers[end].cells.len());
            let cost = 200 * cells.len() as i32 + smaller.map_or(0, askew);
            candidates.push((cost, Passage { ends: first.ends, cells, gate }));
        }
    }
    candidates.sort_by_key(|&(cost, _)| cost);

    let mut taken = chambers.iter().fold(CellSet::EMPTY, |all, chamber| all | chamber.cells);
    let mut passages: Vec<Passage> = Vec::new();
    for (_, mut passage) in candidates {
        let [a, b] = passage.ends;
        if passages.iter().any(|other| other.beyond(a) == Some(b)) {
            continue;
        }
        let (from, to) = (chambers[a].cells, chambers[b].cells);
        if !(passage.cells.grown() & (taken - from - to)).is_empty() {
            continue;
        }
        if !(from.flood(&(passage.cells - passage.gate)).grown() & to).is_empty() {
            passage.gate = passage.cells;
        }
        taken = taken | passage.cells;
        passages.push(passage);
    }
    passages
}

impl Passage {
    /// The chamber at the other end from `chamber`, if it joins that one.
    pub fn beyond(&self, chamber: usize) -> Option<usize> {
        Some(self.ends[1 - self.ends.iter().position(|&end| end == chamber)?])
    }
}

/// The lane through `middle`, if that is rock with different chambers before and behind it.
fn lane(owners: &Grid<Option<usize>>, middle: Pos, (dx, dy): (i32, i32)) -> Option<Lane> {
    if owners[middle].is_some() {
        return None;
    }
    let mut cells = CellSet::only(middle);
    let mut dig = |sign: i32| {
        for step in 1..=LONGEST as i32 {
            let pos = middle.offset(sign * step * dx, sign * step * dy)?;
            if owners[pos].is_some() {
                return owners[pos];
            }
            cells.insert(pos);
        }
        None
    };
    let ends = [dig(-1)?, dig(1)?];
    (ends[0] != ends[1] && cells.len() <= LONGEST).then_some(Lane { ends, cells, middle })
}
