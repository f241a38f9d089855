//! A chamber is a connected patch of floor. These are the places in one that look chosen: its
//! heart, its far corners and their mirror images.

use crate::model::{CellSet, Pos, SIZE};

/// The last column of the half that a mirrored level is designed in.
pub const AXIS: i32 = SIZE as i32 / 2 - 1;

pub struct Chamber {
    pub cells: CellSet,
    /// In half cells, since the middle of an even width falls between two.
    pub middle: (i32, i32),
    symmetric: bool,
}

impl Chamber {
    /// In a `mirrored` level, a chamber that reaches the axis is half of a larger one.
    pub fn new(cells: CellSet, mirrored: bool) -> Self {
        let halved = mirrored && cells.iter().any(|pos| pos.x() == AXIS);
        let whole = if halved { cells | cells.iter().map(across_axis).collect() } else { cells };
        let extremes = |axis: fn(Pos) -> i32| {
            whole.iter().map(axis).min().unwrap_or(0) + whole.iter().map(axis).max().unwrap_or(0)
        };
        let middle = (extremes(Pos::x), extremes(Pos::y));
        let symmetric = whole
            .iter()
            .all(|pos| whole.contains(Pos::clamped(middle.0 - pos.x(), middle.1 - pos.y())));
        Self { cells, middle, symmetric }
    }

    /// The square of the distance from its middle, in half cells.
    pub fn off_centre(&self, pos: Pos) -> i32 {
        (2 * pos.x() - self.middle.0).pow(2) + (2 * pos.y() - self.middle.1).pow(2)
    }

    /// The cell of `among` that is nearest to its middle.
    pub fn heart(&self, among: CellSet) -> Option<Pos> {
        (among & self.cells).iter().min_by_key(|&pos| self.off_centre(pos))
    }

    /// `pos`, and then its mirror images if the chamber has any.
    pub fn images(&self, pos: Pos) -> Vec<Pos> {
        let (x, y) = (self.middle.0 - pos.x(), self.middle.1 - pos.y());
        let images = [Pos::clamped(x, y), Pos::clamped(x, pos.y()), Pos::clamped(pos.x(), y)];
        [pos].into_iter().chain(images.into_iter().filter(|_| self.symmetric)).collect()
    }

    /// Up to `count` cells of `among` that are a long walk from `from` and from each other.
    pub fn nooks(&self, from: CellSet, among: CellSet, count: usize) -> CellSet {
        let mut nooks = CellSet::EMPTY;
        while nooks.len() < count {
            let Some(nook) = self.farthest(from | nooks, among - nooks) else { break };
            for image in self.images(nook) {
                if nooks.len() < count && (among & self.cells).contains(image) {
                    nooks.insert(image);
                }
            }
        }
        nooks
    }

    /// The cell of `among` that is the longest walk from `from`.
    pub fn farthest(&self, from: CellSet, among: CellSet) -> Option<Pos> {
        let last = rings(from, self.cells)
            .map(|ring| ring & among)
            .filter(|ring| !ring.is_empty())
            .last()?;
        last.iter().max_by_key(|&pos| self.off_centre(pos))
    }

    /// The `count` cells of `among` that are the shortest walk from `from`.
    pub fn nearest(&self, from: CellSet, among: CellSet, count: usize) -> CellSet {
        rings(from, self.cells).flat_map(|ring| (ring & among).iter()).take(count).collect()
    }

    /// The cell nearest its middle that has nothing but `clear` floor for `radius` cells all round.
    pub fn clearing(&self, clear: CellSet, radius: i32) -> Option<Pos> {
        let blocked = (0..radius).fold(CellSet::ALL - (clear & self.cells), |set, _| widened(set));
        self.heart(CellSet::ALL - blocked)
    }
}

/// The cells of `within` that are one step from `from`, then two, and so on.
pub fn rings(from: CellSet, within: CellSet) -> impl Iterator<Item = CellSet> {
    let mut reached = from;
    std::iter::from_fn(move || {
        let ring = (reached.grown() & within) - reached;
        reached = reached | ring;
        (!ring.is_empty()).then_some(ring)
    })
}

/// These cells and all that touch them, even by a corner.
pub fn widened(cells: CellSet) -> CellSet {
    let beside = |pos: Pos| [pos.offset(-1, 0), pos.offset(1, 0)];
    let row: CellSet = cells.iter().flat_map(beside).flatten().collect::<CellSet>() | cells;
    row.iter().flat_map(|pos| [pos.offset(0, -1), pos.offset(0, 1)]).flatten().collect::<CellSet>()
        | row
}

/// The cells from column `left` and row `top` to column `right` and row `bottom`, inclusive.
pub fn rectangle((left, top): (i32, i32), (right, bottom): (i32, i32)) -> CellSet {
    (top..=bottom).flat_map(|y| (left..=right).filter_map(move |x| Pos::new(x, y))).collect()
}

pub fn square(centre: Pos, radius: i32) -> CellSet {
    rectangle(
        (centre.x() - radius, centre.y() - radius),
        (centre.x() + radius, centre.y() + radius),
    )
}

pub fn disc(centre: Pos, radius: i32) -> CellSet {
    sift(square(centre, radius), |pos| pos.distance_squared(centre) <= radius * (radius + 1))
}

pub fn sift(cells: CellSet, keep: impl Fn(Pos) -> bool) -> CellSet {
    cells.iter().filter(|&pos| keep(pos)).collect()
}

pub fn across_axis(pos: Pos) -> Pos {
    Pos::clamped(2 * AXIS + 1 - pos.x(), pos.y())
}
