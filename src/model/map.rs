//! A level: 32x32 cells and how they are dressed. This is the only truth about it.

use std::fmt;
use std::ops::Index;

use super::{BossKind, Cell, CellSet, Grid, MapOrigin, Pos, SIZE};

/// The look of a map's walls or floors: a tileset and one of its colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Style(u8);

impl Style {
    /// A style from the low four bits of each number.
    pub const fn new(tileset: u8, colour: u8) -> Self {
        Self(tileset << 4 | colour & 0xf)
    }

    /// The tileset, 0 to 15.
    pub const fn tileset(self) -> u8 {
        self.0 >> 4
    }

    /// The colour, 0 to 15.
    pub const fn colour(self) -> u8 {
        self.0 & 0xf
    }

    pub(crate) const fn from_byte(byte: u8) -> Self {
        Self(byte)
    }

    pub(crate) const fn byte(self) -> u8 {
        self.0
    }
}

/// A level. Index it with a [`Pos`] to read a cell.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Map {
    /// The look of the walls.
    pub wall_style: Style,
    /// The look of the floor.
    pub floor_style: Style,
    /// Its name, which may be empty.
    pub title: String,
    /// Who made it, which may be empty.
    pub author: String,
    pub(crate) origin: MapOrigin,
    cells: Grid<Cell>,
}

impl Map {
    /// A map with `cell` everywhere.
    pub fn filled(cell: Cell) -> Self {
        Self {
            wall_style: Style::default(),
            floor_style: Style::default(),
            title: String::new(),
            author: String::new(),
            origin: MapOrigin::default(),
            cells: Grid::filled(cell),
        }
    }

    /// Bare floor inside a one-cell border of wall.
    pub fn empty_room() -> Self {
        let mut map = Self::filled(Cell::Floor);
        for pos in Pos::all().filter(|pos| pos.neighbours().count() < 4) {
            map.set(pos, Cell::Wall);
        }
        map
    }

    /// Changes one cell.
    pub fn set(&mut self, pos: Pos, cell: Cell) {
        self.cells[pos] = cell;
    }

    /// Every cell with its place, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Pos, Cell)> + '_ {
        self.cells.iter()
    }

    /// The places of the cells that pass `test`.
    #[inline]
    pub(crate) fn find(&self, test: impl Fn(Cell) -> bool) -> CellSet {
        self.cells.find(test)
    }

    /// Its boss, which is the first if there are more, and where that sleeps.
    pub(crate) fn boss(&self) -> Option<(Pos, BossKind)> {
        self.cells().find_map(|(pos, cell)| match cell {
            Cell::Boss(kind) => Some((pos, kind)),
            _ => None,
        })
    }

    /// Whether the first release knew all of its cells.
    pub(crate) fn is_original(&self) -> bool {
        self.cells().all(|(_, cell)| cell.is_original())
    }

    /// A test's level, drawn in the text form with any indentation and padded with wall.
    #[cfg(test)]
    pub(crate) fn drawn(drawing: &str) -> Self {
        let mut map = Self::filled(Cell::Wall);
        for (y, row) in drawing.split_whitespace().enumerate() {
            for (x, glyph) in row.chars().enumerate() {
                map.set(at(x as i32, y as i32), Cell::from_glyph(glyph).expect("a known cell"));
            }
        }
        map
    }
}

/// A place that a test knows to be on the board.
#[cfg(test)]
pub(crate) fn at(x: i32, y: i32) -> Pos {
    Pos::new(x, y).expect("a place on the board")
}

impl Index<Pos> for Map {
    type Output = Cell;

    fn index(&self, pos: Pos) -> &Cell {
        &self.cells[pos]
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { title, author, wall_style, floor_style, .. } = self;
        write!(f, "{title:?} by {author:?}, {wall_style:?}, {floor_style:?}")?;
        for (pos, cell) in self.cells() {
            let line_break = if pos.index() % SIZE == 0 { "\n" } else { "" };
            write!(f, "{line_break}{}", cell.glyph())?;
        }
        Ok(())
    }
}
