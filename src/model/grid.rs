//! Places on the 32x32 board. A `Pos` is always on the board, so indexing never fails.

use std::fmt;
use std::ops::{Index, IndexMut};

use super::CellSet;

/// Cells along each edge of a map.
pub const SIZE: usize = 32;

/// Cells in a map.
pub const AREA: usize = SIZE * SIZE;

/// A cell's place, counted from the top left. Places sort in reading order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos(u16);

impl Pos {
    /// The place in column `x` and row `y`, if that is on the board.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Option<Self> {
        if x >= 0 && y >= 0 && x < SIZE as i32 && y < SIZE as i32 {
            Some(Self((y * SIZE as i32 + x) as u16))
        } else {
            None
        }
    }

    /// Every place, in reading order.
    #[inline]
    pub fn all() -> impl Iterator<Item = Self> {
        (0..AREA as u16).map(Self)
    }

    /// The column, 0 to 31.
    #[inline]
    pub const fn x(self) -> i32 {
        self.0 as i32 % SIZE as i32
    }

    /// The row, 0 to 31.
    #[inline]
    pub const fn y(self) -> i32 {
        self.0 as i32 / SIZE as i32
    }

    /// The place on the board that is nearest to column `x` and row `y`.
    #[inline]
    pub(crate) fn clamped(x: i32, y: i32) -> Self {
        let last = SIZE as i32 - 1;
        Self((y.clamp(0, last) * SIZE as i32 + x.clamp(0, last)) as u16)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % AREA
    }

    #[inline]
    pub(crate) const fn offset(self, dx: i32, dy: i32) -> Option<Self> {
        Self::new(self.x() + dx, self.y() + dy)
    }

    #[inline]
    pub(crate) const fn step(self, side: Side) -> Option<Self> {
        let (dx, dy) = side.delta();
        self.offset(dx, dy)
    }

    /// The places that share a side with this one: north, east, south, west.
    #[inline]
    pub(crate) fn neighbours(self) -> impl Iterator<Item = Self> {
        Side::ALL.into_iter().filter_map(move |side| self.step(side))
    }

    #[inline]
    pub(crate) const fn distance_squared(self, other: Self) -> i32 {
        (self.x() - other.x()).pow(2) + (self.y() - other.y()).pow(2)
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x(), self.y())
    }
}

impl fmt::Debug for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// One of a cell's four sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    North,
    East,
    South,
    West,
}

impl Side {
    /// In the order that the rules try them.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// As it follows "push the block", in the author's language.
    #[inline]
    pub fn way(self) -> &'static str {
        match self {
            Self::North => tr!("way|north"),
            Self::South => tr!("way|south"),
            Self::East => tr!("way|east"),
            Self::West => tr!("way|west"),
        }
    }

    #[inline]
    pub const fn delta(self) -> (i32, i32) {
        match self {
            Self::North => (0, -1),
            Self::East => (1, 0),
            Self::South => (0, 1),
            Self::West => (-1, 0),
        }
    }

    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }
}

/// A value for every cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T>([T; AREA]);

impl<T: Copy> Grid<T> {
    #[inline]
    pub const fn filled(value: T) -> Self {
        Self([value; AREA])
    }

    #[inline]
    pub fn from_fn(mut value: impl FnMut(Pos) -> T) -> Self {
        Self(std::array::from_fn(|index| value(Pos(index as u16))))
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Pos, T)> + '_ {
        Pos::all().map(|pos| (pos, self[pos]))
    }

    /// The places whose values pass `test`.
    #[inline]
    pub fn find(&self, test: impl Fn(T) -> bool) -> CellSet {
        CellSet::by_row(|y| {
            let mut row = 0;
            for x in 0..SIZE {
                row |= u32::from(test(self.0[y * SIZE + x])) << x;
            }
            row
        })
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, pos: Pos) -> &T {
        &self.0[pos.index()]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        &mut self.0[pos.index()]
    }
}
