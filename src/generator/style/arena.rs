//! Rings around a core, cut into sectors by spokes. Only the left half is carved.

use super::super::chamber::{AXIS, rectangle, sift, square};
use super::super::choose;
use crate::dungeon::Rng;
use crate::model::{CellSet, Pos};

const SMALLEST: usize = 9;
/// The radius of the last cell inside the border.
const RIM: i32 = AXIS - 1;

#[derive(Clone, Copy)]
enum Outline {
    Square,
    Octagon,
    Circle,
    Diamond,
}

#[derive(Clone, Copy)]
enum Spokes {
    Diagonal,
    /// Both ways, this far from the middle.
    Grid(i32),
    /// East to west only.
    Level(i32),
}

pub fn carve(rng: &mut Rng) -> Vec<CellSet> {
    use Outline::*;
    let outer = choose(rng, &[Square, Octagon, Circle, Octagon]);
    let middle = choose(rng, &[Square, Octagon, Circle, Square, Diamond]);
    let inner = choose(rng, &[Square, Octagon, Circle]);
    let (core, ring) = choose(rng, &[(4, 9), (4, 10), (5, 10)]);
    let inner_spokes = choose(rng, &[Spokes::Diagonal, Spokes::Level(0), Spokes::Level(core)]);
    let outer_spokes =
        choose(rng, &[Spokes::Diagonal, Spokes::Grid(4), Spokes::Grid(6), Spokes::Grid(ring - 2)]);
    let floor = sift(rectangle((1, 1), (AXIS, 30)), |pos| {
        let (x, y) = from_middle(pos);
        if inner.holds(x, y, core) {
            !inner.borders(x, y, core)
        } else if middle.holds(x, y, ring) {
            !middle.borders(x, y, ring) && !inner_spokes.cover(x, y)
        } else {
            outer.holds(x, y, RIM) && !outer_spokes.cover(x, y)
        }
    });
    // Slivers one cell wide are no place for a party.
    let fits = |pos: Pos| {
        let block = |(dx, dy)| {
            rectangle((pos.x() + dx, pos.y() + dy), (pos.x() + dx + 1, pos.y() + dy + 1))
        };
        [(-1, -1), (0, -1), (-1, 0), (0, 0)]
            .into_iter()
            .any(|corner| (block(corner) - floor).is_empty())
    };
    let floor = sift(floor, fits);
    let pillared = rng.chance(1, 2);
    let is_pillar = |pos: Pos| {
        let (x, y) = from_middle(pos);
        pillared && x % 4 == 0 && y % 4 == 0 && x * y > 0 && (square(pos, 1) - floor).is_empty()
    };
    sift(floor, |pos| !is_pillar(pos))
        .components()
        .filter(|cells| cells.len() >= SMALLEST)
        .collect()
}

/// How far a cell is from the four in the middle of the map.
fn from_middle(pos: Pos) -> (i32, i32) {
    (AXIS - pos.x(), (AXIS - pos.y()).max(pos.y() - AXIS - 1))
}

impl Outline {
    fn holds(self, x: i32, y: i32, radius: i32) -> bool {
        x.max(y) <= radius
            && match self {
                Self::Square => true,
                Self::Octagon => x + y <= radius * 3 / 2,
                Self::Circle => x * (x + 1) + y * (y + 1) <= (radius + 1) * (radius + 1),
                Self::Diamond => x + y <= radius + 2,
            }
    }

    fn borders(self, x: i32, y: i32, radius: i32) -> bool {
        !self.holds(x + 1, y + 1, radius)
    }
}

impl Spokes {
    fn cover(self, x: i32, y: i32) -> bool {
        match self {
            Self::Diagonal => (x - y).abs() <= 1,
            Self::Grid(offset) => x.min(y) == offset,
            Self::Level(offset) => y == offset,
        }
    }
}
