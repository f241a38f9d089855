//! Positions finer than a cell, and the eight ways to face.

use std::ops::{Add, Mul, Sub};

use crate::model::{Pos, Side};

/// Units of length in a pixel.
pub const PIXEL: i32 = 16;

/// Units of length along a cell.
pub const CELL: i32 = 16 * PIXEL;

/// A position, or the difference between two. A body's position is its centre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub const fn centre_of(pos: Pos) -> Self {
        Self::new(pos.x() * CELL + CELL / 2, pos.y() * CELL + CELL / 2)
    }

    /// The cell that holds this point, or the nearest one.
    pub fn cell(self) -> Pos {
        Pos::clamped(self.x.div_euclid(CELL), self.y.div_euclid(CELL))
    }

    pub const fn cell_on_board(self) -> Option<Pos> {
        Pos::new(self.x.div_euclid(CELL), self.y.div_euclid(CELL))
    }

    /// The larger of the distances along each axis. Bodies are squares, so this says if they touch.
    pub fn gap(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    pub const fn distance_squared(self, other: Self) -> i32 {
        (self.x - other.x).pow(2) + (self.y - other.y).pow(2)
    }

    /// The point `distance` from here in a straight line to `goal`, and no further than that.
    pub fn towards(self, goal: Self, distance: i32) -> Self {
        let (x, y) = (i64::from(goal.x - self.x), i64::from(goal.y - self.y));
        let whole = (x * x + y * y).isqrt();
        if whole <= distance.into() {
            return goal;
        }
        let part = |along: i64| (along * i64::from(distance) / whole) as i32;
        self + Self::new(part(x), part(y))
    }

    /// The cells under a square around this point.
    pub fn cells_within(self, half_side: i32) -> impl Iterator<Item = Pos> {
        let first = (self - Self::new(half_side, half_side)).cell();
        let last = (self + Self::new(half_side - 1, half_side - 1)).cell();
        (first.y()..=last.y())
            .flat_map(move |y| (first.x()..=last.x()).map(move |x| Pos::clamped(x, y)))
    }

    pub fn least(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y))
    }

    pub fn greatest(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i32> for Point {
    type Output = Self;

    fn mul(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// One of the eight ways to walk, face or shoot, clockwise from north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Heading {
    North,
    Northeast,
    East,
    Southeast,
    South,
    Southwest,
    West,
    Northwest,
}

impl Heading {
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::Northeast,
        Self::East,
        Self::Southeast,
        Self::South,
        Self::Southwest,
        Self::West,
        Self::Northwest,
    ];

    /// One step this way along each axis.
    pub const fn delta(self) -> Point {
        const X: [i32; 8] = [0, 1, 1, 1, 0, -1, -1, -1];
        Point::new(X[self as usize], X[(self as usize + 6) % 8])
    }

    /// The heading with these signs, unless both are zero.
    pub fn from_signs(dx: i32, dy: i32) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|heading| heading.delta() == Point::new(dx.signum(), dy.signum()))
    }

    /// The heading nearest to the direction of `offset`.
    pub fn nearest(offset: Point) -> Option<Self> {
        // 12/5 is close to the tangent of 67.5 degrees, where one heading gives way to the next.
        let significant =
            |this: i32, other: i32| if this.abs() * 12 < other.abs() * 5 { 0 } else { this };
        Self::from_signs(significant(offset.x, offset.y), significant(offset.y, offset.x))
    }

    pub const fn of_side(side: Side) -> Self {
        Self::ALL[side as usize * 2]
    }

    /// The side that it points at, unless it is diagonal.
    pub const fn side(self) -> Option<Side> {
        if self.is_diagonal() { None } else { Some(Side::ALL[self as usize / 2]) }
    }

    /// The sides that it is made of, across and then up or down.
    pub fn sides(self) -> impl Iterator<Item = Side> {
        let Point { x, y } = self.delta();
        [Self::from_signs(x, 0), Self::from_signs(0, y)]
            .into_iter()
            .flatten()
            .filter_map(Self::side)
    }

    pub const fn is_diagonal(self) -> bool {
        self as usize % 2 == 1
    }

    /// Turned clockwise by so many eighths of a circle.
    pub const fn turned(self, eighths: i32) -> Self {
        Self::ALL[(self as i32 + eighths).rem_euclid(8) as usize]
    }

    /// How far `speed` goes along each axis that this heading uses.
    pub const fn pace(self, speed: i32) -> i32 {
        if self.is_diagonal() { speed * 3 / 4 } else { speed }
    }

    /// The next cell this way.
    pub const fn beyond(self, pos: Pos) -> Option<Pos> {
        pos.offset(self.delta().x, self.delta().y)
    }
}
