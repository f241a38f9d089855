//! A labyrinth of corridors two cells wide, in districts, around a few open courts. The walls are
//! the same after half a turn.

use super::super::chamber::rectangle;
use super::super::{choose, shuffle};
use crate::dungeon::Rng;
use crate::model::{CellSet, Pos, Side};

/// Junctions along each side. A `Pos` here is a junction, until `floor` makes cells of it.
const JUNCTIONS: i32 = 10;
/// Cells from one junction to the next.
const PITCH: i32 = 3;

/// Courts, as their first and last junctions. Each has a twin half a turn away.
type Courts = &'static [((i32, i32), (i32, i32))];
const COURTS: [Courts; 5] = [
    &[((4, 4), (5, 5)), ((0, 0), (1, 1)), ((8, 0), (9, 1))],
    &[((3, 4), (6, 5)), ((0, 0), (2, 1))],
    &[((4, 3), (5, 6)), ((0, 0), (1, 1)), ((0, 6), (1, 7))],
    &[((2, 2), (4, 3)), ((7, 0), (9, 1))],
    &[((4, 4), (5, 5)), ((4, 0), (5, 1)), ((0, 4), (1, 5))],
];

pub fn carve(rng: &mut Rng) -> Vec<CellSet> {
    let mut unused = rectangle((0, 0), (JUNCTIONS - 1, JUNCTIONS - 1));
    let mut chambers = Vec::new();
    for &(first, last) in choose(rng, &COURTS) {
        let court = rectangle(first, last);
        unused = unused - court - court.iter().map(twin).collect();
        chambers.push(floor(Pos::clamped(first.0, first.1), Pos::clamped(last.0, last.1)));
    }
    while let Some(first) = unused.first() {
        chambers.push(district(rng, first, &mut unused));
    }
    let last_cell = JUNCTIONS * PITCH;
    let turned = |pos: Pos| Pos::clamped(last_cell - pos.x(), last_cell - pos.y());
    let twins: Vec<CellSet> =
        chambers.iter().map(|cells| cells.iter().map(turned).collect()).collect();
    for twin in twins {
        if !chambers.contains(&twin) {
            chambers.push(twin);
        }
    }
    chambers
}

/// Winds corridors from `first` through a share of the unused junctions.
fn district(rng: &mut Rng, first: Pos, unused: &mut CellSet) -> CellSet {
    let mut cells = floor(first, first);
    let mut trail = vec![first];
    let mut to_go = rng.within(7..=12);
    *unused = *unused - [first, twin(first)].into_iter().collect();
    while let Some(&here) = trail.last() {
        let mut sides = Side::ALL;
        shuffle(rng, &mut sides);
        // A district that has its share still takes any scrap too small to be one.
        let wanted = |&next: &Pos| {
            unused.contains(next) && (to_go > 0 || CellSet::only(next).flood(unused).len() < 4)
        };
        let Some(next) = sides.into_iter().filter_map(|side| here.step(side)).find(wanted) else {
            trail.pop();
            continue;
        };
        *unused = *unused - [next, twin(next)].into_iter().collect();
        cells = cells | floor(here.min(next), here.max(next));
        to_go -= 1;
        trail.push(next);
    }
    cells
}

fn twin(junction: Pos) -> Pos {
    Pos::clamped(JUNCTIONS - 1 - junction.x(), JUNCTIONS - 1 - junction.y())
}

/// The cells of a block of junctions, with no walls between them.
fn floor(first: Pos, last: Pos) -> CellSet {
    rectangle(
        (first.x() * PITCH + 1, first.y() * PITCH + 1),
        (last.x() * PITCH + 2, last.y() * PITCH + 2),
    )
}
