//! A level while it is being made: the map, and which of its floor is still free to hold something.

use super::LevelStyle;
use super::chamber::{AXIS, Chamber, across_axis};
use crate::dungeon::Rng;
use crate::model::{Cell, CellSet, Map, Pickup, Pos};

pub struct Draft {
    pub rng: Rng,
    /// Bare floor that nothing needs kept clear.
    pub free: CellSet,
    /// Keys whose doors lie across the axis, and so have no twin.
    pub lone_keys: CellSet,
    pub mirrored: bool,
    map: Map,
}

impl Draft {
    pub fn new(style: LevelStyle, chambers: &[Chamber], mut rng: Rng) -> Self {
        let mut map = Map::filled(Cell::Wall);
        (map.wall_style, map.floor_style) = style.look(&mut rng);
        let free = chambers.iter().fold(CellSet::EMPTY, |free, chamber| free | chamber.cells);
        free.iter().for_each(|pos| map.set(pos, Cell::Floor));
        Self { rng, free, lone_keys: CellSet::EMPTY, mirrored: style.is_mirrored(), map }
    }

    pub fn fill(&mut self, cells: CellSet, cell: Cell) {
        cells.iter().for_each(|pos| self.map.set(pos, cell));
        self.keep_clear(cells);
    }

    pub fn put(&mut self, pos: Pos, cell: Cell) {
        self.fill(CellSet::only(pos), cell);
    }

    pub fn keep_clear(&mut self, cells: CellSet) {
        self.free = self.free - cells;
    }

    /// The cells that can be walked on as things stand.
    pub fn open(&self) -> CellSet {
        self.map.find(|cell| !cell.is_solid())
    }

    /// Whether mirroring will join `cells` to their own image.
    pub fn straddles(&self, cells: CellSet) -> bool {
        self.mirrored && cells.iter().any(|pos| pos.x() == AXIS)
    }

    /// How many to place so that the finished level has about `count`.
    pub fn share(&self, count: usize) -> usize {
        if self.mirrored { count.div_ceil(2) } else { count }
    }

    pub fn into_map(mut self) -> Map {
        for pos in Pos::all().filter(|pos| self.mirrored && pos.x() <= AXIS) {
            let image = match self.map[pos] {
                Cell::Start | Cell::Thief | Cell::Death => Cell::Floor,
                Cell::Pickup(Pickup::Upgrade(_) | Pickup::Amulet(_) | Pickup::Potion) => {
                    Cell::Pickup(Pickup::Treasure)
                }
                Cell::Key if self.lone_keys.contains(pos) => Cell::Pickup(Pickup::Treasure),
                cell => cell,
            };
            self.map.set(across_axis(pos), image);
        }
        self.map
    }
}
