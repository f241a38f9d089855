//! The derived tile layer: which wall joint or floor shadow each cell shows.
//! It is never stored, and after any `update` it equals a fresh `derive`.

use std::fmt;
use std::ops::Index;

use super::{Grid, Map, Pos};

/// The neighbours that a wall joins, from the lowest bit: north, east, south, west.
const JOINTS: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// The neighbours that shade a floor, from the lowest bit: west, south-west, south.
const SHADOWS: [(i32, i32); 3] = [(-1, 0), (-1, 1), (0, 1)];

/// The picture that one cell shows. It prints as `w0` to `w15` or `f0` to `f7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// The sum of N=1, E=2, S=4 and W=8 for each side that touches a wall.
    Wall(u8),
    /// The sum of W=1, SW=2 and S=4 for each of those neighbours that is a wall.
    Floor(u8),
}

impl Tile {
    fn of(map: &Map, pos: Pos) -> Self {
        let walls_among = |neighbours: &[(i32, i32)]| {
            let is_wall = |&(dx, dy)| pos.offset(dx, dy).is_some_and(|next| map[next].is_wall());
            neighbours.iter().rev().fold(0, |sum, offset| sum << 1 | u8::from(is_wall(offset)))
        };
        if map[pos].is_wall() {
            Self::Wall(walls_among(&JOINTS))
        } else {
            Self::Floor(walls_among(&SHADOWS))
        }
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wall(variant) => write!(f, "w{variant}"),
            Self::Floor(variant) => write!(f, "f{variant}"),
        }
    }
}

/// A [`Tile`] for every cell of a map. Index it with a [`Pos`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileLayer(Grid<Tile>);

impl TileLayer {
    /// Derives every tile of `map`.
    pub fn derive(map: &Map) -> Self {
        Self(Grid::from_fn(|pos| Tile::of(map, pos)))
    }

    /// Derives again the six tiles that a change to one cell of `map` can affect.
    pub fn update(&mut self, map: &Map, changed: Pos) {
        const AFFECTED: [(i32, i32); 6] = [(0, 0), (0, -1), (1, -1), (1, 0), (0, 1), (-1, 0)];
        for pos in AFFECTED.into_iter().filter_map(|(dx, dy)| changed.offset(dx, dy)) {
            self.0[pos] = Tile::of(map, pos);
        }
    }
}

impl Index<Pos> for TileLayer {
    type Output = Tile;

    fn index(&self, pos: Pos) -> &Tile {
        &self.0[pos]
    }
}

#[cfg(test)]
mod tests;
