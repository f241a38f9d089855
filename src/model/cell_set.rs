//! A set of cells as one bit each, so that a flood fill works on a whole row at a time.

use std::ops::{BitAnd, BitOr, Sub};

use super::{Pos, SIZE};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellSet([u32; SIZE]);

impl CellSet {
    pub const EMPTY: Self = Self([0; SIZE]);
    pub const ALL: Self = Self([u32::MAX; SIZE]);

    #[inline]
    pub fn only(pos: Pos) -> Self {
        Self::from_iter([pos])
    }

    /// From a number for each row, whose lowest bit is the cell furthest west.
    #[inline]
    pub const fn of_rows(rows: [u32; SIZE]) -> Self {
        Self(rows)
    }

    #[inline]
    pub const fn rows(&self) -> [u32; SIZE] {
        self.0
    }

    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        self.0[pos.index() / SIZE] >> pos.x() & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, pos: Pos) {
        self.0[pos.index() / SIZE] |= 1 << pos.x();
    }

    #[inline]
    pub fn remove(&mut self, pos: Pos) {
        self.0[pos.index() / SIZE] &= !(1 << pos.x());
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// The cells in reading order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Pos> + use<> {
        let (mut rows, mut y) = (self.0, 0);
        std::iter::from_fn(move || {
            while *rows.get(y)? == 0 {
                y += 1;
            }
            let x = rows[y].trailing_zeros();
            rows[y] &= rows[y] - 1;
            Pos::new(x as i32, y as i32)
        })
    }

    #[inline]
    pub fn first(&self) -> Option<Pos> {
        self.iter().next()
    }

    /// These cells and all that share a side with one of them.
    #[inline]
    pub fn grown(&self) -> Self {
        let mut padded = [0; SIZE + 2];
        padded[1..=SIZE].copy_from_slice(&self.0);
        Self(std::array::from_fn(|y| {
            let row = padded[y + 1];
            row | row << 1 | row >> 1 | padded[y] | padded[y + 2]
        }))
    }

    /// These cells and all that touch one of them, at a side or a corner.
    #[inline]
    pub fn thickened(&self) -> Self {
        let wide = |y: usize| self.0.get(y).map_or(0, |row| row | row << 1 | row >> 1);
        Self(std::array::from_fn(|y| wide(y.wrapping_sub(1)) | wide(y) | wide(y + 1)))
    }

    /// These cells and all of `within` that can be reached from them, side to side.
    #[inline]
    pub fn flood(&self, within: &Self) -> Self {
        let mut reached = *self;
        loop {
            let next = reached | (reached.grown() & *within);
            if next == reached {
                return reached;
            }
            reached = next;
        }
    }

    /// The groups of cells that are joined by their sides, in reading order.
    #[inline]
    pub fn components(&self) -> impl Iterator<Item = Self> + use<> {
        let mut rest = *self;
        std::iter::from_fn(move || {
            let component = Self::only(rest.first()?).flood(&rest);
            rest = rest - component;
            Some(component)
        })
    }

    #[inline]
    fn zip(self, other: Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        Self(std::array::from_fn(|y| combine(self.0[y], other.0[y])))
    }
}

impl FromIterator<Pos> for CellSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Pos>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|pos| set.insert(pos));
        set
    }
}

impl BitOr for CellSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl Sub for CellSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}
