//! A piece lifted from a map, to move, turn or paste. It needn't be a full rectangle.

use super::{Point, tool};
use crate::model::{Cell, CellSet, Map, Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    FlipAcross,
    FlipDown,
    Clockwise,
    Anticlockwise,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patch {
    /// Counted from the top left of the least rectangle that holds them.
    cells: Vec<(Point, Cell)>,
    size: Point,
}

impl Patch {
    /// A copy of the `selected` cells, and where its top left corner was.
    pub fn copied(map: &Map, selected: &CellSet) -> Option<(Self, Point)> {
        let (corner, _) = Point::bounds(selected)?;
        let within = |pos: Pos| Point::new(pos.x() - corner.x, pos.y() - corner.y);
        Some((Self::new(selected.iter().map(|pos| (within(pos), map[pos])).collect())?, corner))
    }

    pub fn of_rows(rows: &[Vec<Cell>]) -> Option<Self> {
        let cells = (0..)
            .zip(rows)
            .flat_map(|(y, row)| (0..).zip(row).map(move |(x, &cell)| (Point::new(x, y), cell)));
        Self::new(cells.collect())
    }

    fn new(cells: Vec<(Point, Cell)>) -> Option<Self> {
        let extent = |axis: fn(Point) -> i32| cells.iter().map(|&(at, _)| axis(at) + 1).max();
        let size = Point::new(extent(|at| at.x)?, extent(|at| at.y)?);
        Some(Self { cells, size })
    }

    /// Its rectangle, with floor in any holes.
    pub fn rows(&self) -> Vec<Vec<Cell>> {
        let mut rows = vec![vec![Cell::Floor; self.size.x as usize]; self.size.y as usize];
        for &(at, cell) in &self.cells {
            rows[at.y as usize][at.x as usize] = cell;
        }
        rows
    }

    /// Where its corner goes to put its middle on `middle`.
    pub fn corner_about(&self, middle: Point) -> Point {
        Point::new(middle.x - self.size.x / 2, middle.y - self.size.y / 2)
    }

    /// Exits keep their directions, since those are what the adventure links.
    pub fn turned(&self, turn: Turn) -> Self {
        let (right, bottom) = (self.size.x - 1, self.size.y - 1);
        let image = |Point { x, y }| match turn {
            Turn::FlipAcross => Point::new(right - x, y),
            Turn::FlipDown => Point::new(x, bottom - y),
            Turn::Clockwise => Point::new(bottom - y, x),
            Turn::Anticlockwise => Point::new(y, right - x),
        };
        let size = match turn {
            Turn::FlipAcross | Turn::FlipDown => self.size,
            Turn::Clockwise | Turn::Anticlockwise => Point::new(self.size.y, self.size.x),
        };
        Self { cells: self.cells.iter().map(|&(at, cell)| (image(at), cell)).collect(), size }
    }

    /// Lays it on `map` with its top left at `corner`, and returns the cells that it covered.
    pub fn stamp(&self, map: &mut Map, corner: Point) -> CellSet {
        let mut covered = CellSet::EMPTY;
        for &(at, cell) in &self.cells {
            if let Some(pos) = Pos::new(corner.x + at.x, corner.y + at.y) {
                tool::put(map, pos, cell);
                covered.insert(pos);
            }
        }
        covered
    }

    /// Leaves floor in the `selected` cells.
    pub fn clear(map: &mut Map, selected: &CellSet) {
        selected.iter().for_each(|pos| map.set(pos, Cell::Floor));
    }

    /// Moves the `selected` cells as far as the map allows, and returns where they now are.
    pub fn shift(map: &mut Map, selected: &CellSet, by: Point) -> CellSet {
        let Some((patch, corner)) = Self::copied(map, selected) else { return *selected };
        Self::clear(map, selected);
        patch.stamp(map, patch.kept_on_map(Point::new(corner.x + by.x, corner.y + by.y)))
    }

    /// Turns the `selected` cells about their middle, and returns where they now are.
    pub fn turn(map: &mut Map, selected: &CellSet, turn: Turn) -> CellSet {
        let Some((patch, corner)) = Self::copied(map, selected) else { return *selected };
        let middle = Point::new(corner.x + patch.size.x / 2, corner.y + patch.size.y / 2);
        let patch = patch.turned(turn);
        Self::clear(map, selected);
        patch.stamp(map, patch.kept_on_map(patch.corner_about(middle)))
    }

    /// The nearest place to `corner` at which none of it is cut off.
    pub fn kept_on_map(&self, corner: Point) -> Point {
        let far = Point::new(corner.x + self.size.x - 1, corner.y + self.size.y - 1).clamped();
        Point::new(far.x - self.size.x + 1, far.y - self.size.y + 1).clamped()
    }
}
