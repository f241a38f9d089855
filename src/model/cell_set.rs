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
        self.0.iter().fold(0, |any, row| any | row) == 0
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
        let y = self.0.iter().position(|&row| row != 0)?;
        Pos::new(self.0[y].trailing_zeros() as i32, y as i32)
    }

    /// These cells and all that share a side with one of them.
    #[inline]
    pub fn grown(&self) -> Self {
        let mut padded = [0; SIZE + 2];
        padded[1..=SIZE].copy_from_slice(&self.0);
        Self::by_row(|y| {
            let row = padded[y + 1];
            row | row << 1 | row >> 1 | padded[y] | padded[y + 2]
        })
    }

    /// These cells and all that touch one of them, at a side or a corner.
    #[inline]
    pub fn thickened(&self) -> Self {
        let wide = |y: usize| self.0.get(y).map_or(0, |row| row | row << 1 | row >> 1);
        Self::by_row(|y| wide(y.wrapping_sub(1)) | wide(y) | wide(y + 1))
    }

    /// These cells and all of `within` that can be reached from them, side to side.
    #[inline]
    pub fn flood(&self, within: &Self) -> Self {
        let mut rows = self.0;
        // The rows that have gained cells, or whose neighbours have.
        let mut stale = (0..SIZE).fold(0, |stale, y| stale | u32::from(rows[y] != 0) << y);
        stale |= stale << 1 | stale >> 1;
        while stale != 0 {
            let y = stale.trailing_zeros() as usize;
            let beside = |y: usize| rows.get(y).copied().unwrap_or(0);
            let near =
                rows[y] | rows[y] << 1 | rows[y] >> 1 | beside(y.wrapping_sub(1)) | beside(y + 1);
            let row = rows[y] | along(near & within.0[y], within.0[y]);
            stale ^= 1 << y;
            if std::mem::replace(&mut rows[y], row) != row {
                stale |= 1 << y << 1 | 1 << y >> 1;
            }
        }
        Self(rows)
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
        Self::by_row(|y| combine(self.0[y], other.0[y]))
    }

    /// A plain loop is vectorised where `array::from_fn` isn't, in a build with no link-time pass.
    #[inline]
    pub fn by_row(row: impl Fn(usize) -> u32) -> Self {
        let mut rows = [0; SIZE];
        for (y, cells) in rows.iter_mut().enumerate() {
            *cells = row(y);
        }
        Self(rows)
    }
}

/// The runs of a `row`'s cells that hold any of `seeds`, which must be among them.
#[inline]
fn along(seeds: u32, row: u32) -> u32 {
    // A seed's carry runs east to the end of its run. Westwards, the reach doubles at each step.
    let (mut reached, mut open) = (seeds | (row.wrapping_add(seeds) ^ row) & row, row);
    for shift in [1, 2, 4, 8, 16] {
        reached |= reached >> shift & open;
        open &= open >> shift;
    }
    reached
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dungeon::Rng;

    #[test]
    fn a_flood_reaches_what_growing_step_by_step_would() {
        let mut rng = Rng::new(1);
        for round in 0..300 {
            let mut sprinkle = |in_100| Pos::all().filter(|_| rng.below(100) < in_100).collect();
            let (seeds, within): (CellSet, CellSet) =
                (sprinkle(round % 2), sprinkle(40 + round / 5));
            let seeds = seeds | CellSet::only(Pos::clamped(round as i32 % 32, round as i32 / 9));
            let steps = std::iter::successors(Some(seeds), |&reached| {
                Some(reached | (reached.grown() & within)).filter(|&next| next != reached)
            });
            assert_eq!(Some(seeds.flood(&within)), steps.last());
        }
    }
}
