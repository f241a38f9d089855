//! The cells that lines and figures cover. Their corners may lie off the map.

use crate::model::{CellSet, Pos, SIZE};

/// A column and a row, on the map or not: a drag can leave it and come back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub const fn pos(self) -> Option<Pos> {
        Pos::new(self.x, self.y)
    }

    pub(super) fn clamped(self) -> Self {
        Pos::clamped(self.x, self.y).into()
    }

    /// The top left and bottom right corners of the least rectangle that holds `cells`.
    pub fn bounds(cells: &CellSet) -> Option<(Self, Self)> {
        let first = Self::from(cells.first()?);
        Some(cells.iter().map(Self::from).fold((first, first), |(least, most), point| {
            (corners(least, point).0, corners(most, point).1)
        }))
    }
}

impl From<Pos> for Point {
    fn from(pos: Pos) -> Self {
        Self::new(pos.x(), pos.y())
    }
}

/// The points from one end to the other. Each shares a side with the last, so a wall drawn along
/// them joins up, and a corridor cut along them can be walked.
pub fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let (width, height) = (i64::from(to.x - from.x).abs(), i64::from(to.y - from.y).abs());
    let (mut across, mut down) = (0, 0);
    std::iter::successors(Some(from), move |&last: &Point| {
        if last == to {
            None
        } else if (2 * across + 1) * height < (2 * down + 1) * width {
            across += 1;
            Some(Point::new(last.x + (to.x - from.x).signum(), last.y))
        } else {
            down += 1;
            Some(Point::new(last.x, last.y + (to.y - from.y).signum()))
        }
    })
}

/// A square of `size` cells a side about `middle`.
pub fn dab(middle: Point, size: u8) -> CellSet {
    let (before, after) = ((i32::from(size) - 1) / 2, i32::from(size) / 2);
    let corner = |step| Point::new(middle.x + step, middle.y + step);
    rectangle(corner(-before), corner(after))
}

pub fn rectangle(a: Point, b: Point) -> CellSet {
    let (least, most) = corners(a, b);
    let on_map = |low: i32, high: i32| low.max(0)..=high.min(SIZE as i32 - 1);
    let row = |y| on_map(least.x, most.x).filter_map(move |x| Pos::new(x, y));
    on_map(least.y, most.y).flat_map(row).collect()
}

/// The ellipse that fits the rectangle from `a` to `b`.
pub fn ellipse(a: Point, b: Point) -> CellSet {
    let (least, most) = corners(a, b);
    let (width, height) = (i64::from(most.x - least.x + 1), i64::from(most.y - least.y + 1));
    let inside = |pos: &Pos| {
        let x = i64::from(2 * pos.x() - least.x - most.x);
        let y = i64::from(2 * pos.y() - least.y - most.y);
        (x * height).pow(2) + (y * width).pow(2) <= (width * height).pow(2)
    };
    rectangle(a, b).iter().filter(inside).collect()
}

/// The cells of `area` that touch its outside, even by a corner.
pub fn rim(area: &CellSet) -> CellSet {
    let is_inner = |pos: Pos| {
        let mut around = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| pos.offset(dx, dy)));
        around.all(|next| next.is_some_and(|next| area.contains(next)))
    };
    area.iter().filter(|&pos| !is_inner(pos)).collect()
}

fn corners(a: Point, b: Point) -> (Point, Point) {
    (Point::new(a.x.min(b.x), a.y.min(b.y)), Point::new(a.x.max(b.x), a.y.max(b.y)))
}
