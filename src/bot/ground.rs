//! The dungeon's floor as the bot sees it: where it may walk, at what price, and what not to shoot.

use crate::dungeon::{Heading, PIXEL, Point, World};
use crate::model::{Cell, CellSet, Grid, Pickup, Pos};
use crate::proof::solver::touchy_cells;

/// The price of a cell that holds nothing to avoid.
pub const STRIDE: u32 = 2;

#[derive(Clone, Debug)]
pub struct Ground {
    /// Where a hero can go, shooting its way if need be, without doing what can't be undone.
    pub passable: CellSet,
    /// The part of that where a hero can step at any time and come to no harm.
    pub calm: CellSet,
    /// The part that must be shot first: generators and harmless breakable walls.
    pub barriers: CellSet,
    pub fields: CellSet,
    /// The cells that a stumble could set off.
    pub triggers: CellSet,
    pub stops_shots: CellSet,
    pub chasms: CellSet,
    /// What a stray shot would spoil.
    pub fragile: CellSet,
    pub pickups: Vec<(Pos, Pickup)>,
    price: Grid<u8>,
    /// The terrain's revision and the generators that this was drawn from.
    version: (u32, CellSet),
}

impl Ground {
    /// Walking over a cell that `is_for_others` is kept for when there is no way round.
    pub fn of(world: &World, is_for_others: fn(Cell) -> bool) -> Self {
        let touchy = touchy_cells(world.maze());
        let empty = CellSet::EMPTY;
        let mut ground = Self {
            passable: empty,
            calm: empty,
            barriers: empty,
            fields: empty,
            triggers: empty,
            stops_shots: Pos::all().filter(|&pos| world.stops_shots(pos)).collect(),
            chasms: world.maze().map().find(|cell| cell == Cell::Chasm),
            fragile: touchy - *world.maze().open(),
            pickups: Vec::new(),
            price: Grid::filled(0),
            version: version(world),
        };
        for (pos, cell) in world.maze().map().cells() {
            ground.note(pos, cell);
            let is_live = cell == Cell::Transporter && ground.stops_shots.contains(pos);
            let strides = match cell {
                Cell::Wall | Cell::Chasm | Cell::SolidProp(_) | Cell::TrapWall(_) => continue,
                _ if is_live || touchy.contains(pos) => None,
                Cell::Door | Cell::Block | Cell::Exit(_) | Cell::Plate(_) => None,
                _ if world.generators().is_at(pos) => Some(5),
                Cell::Breakable => Some(5),
                Cell::Secret(_) => Some(40),
                Cell::Pickup(Pickup::Poison) => Some(30),
                Cell::Stun | Cell::ForceField => Some(7),
                _ if is_for_others(cell) => Some(8),
                _ => Some(1),
            };
            let Some(strides) = strides else {
                ground.triggers.insert(pos);
                continue;
            };
            ground.price[pos] = strides * STRIDE as u8;
            ground.passable.insert(pos);
            if strides == 1 {
                ground.calm.insert(pos);
            } else if world.stops_heroes(pos) {
                ground.barriers.insert(pos);
            }
        }
        ground
    }

    /// The same, with some more cells that mustn't be stepped on or shot.
    pub fn without(self, cells: CellSet) -> Self {
        let cells = cells & (self.passable | self.triggers);
        Self {
            passable: self.passable - cells,
            calm: self.calm - cells,
            barriers: self.barriers - cells,
            triggers: self.triggers | cells,
            fragile: self.fragile | (cells & self.stops_shots),
            ..self
        }
    }

    pub fn is_current(&self, world: &World) -> bool {
        self.version == version(world)
    }

    pub fn price(&self, pos: Pos) -> u32 {
        self.price[pos].into()
    }

    /// Whether a hero at `at` can take a short step this way and stay on calm floor.
    pub fn has_room(&self, at: Point, heading: Heading) -> bool {
        let far = heading.delta() * (11 * PIXEL);
        let probes = [far, Point::new(far.x, 0), Point::new(0, far.y)];
        let is_calm = |cell| cell == at.cell() || self.calm.contains(cell);
        probes.into_iter().all(|probe| (at + probe).cell_on_board().is_some_and(is_calm))
    }

    fn note(&mut self, pos: Pos, cell: Cell) {
        if let Cell::Pickup(pickup) = cell {
            self.pickups.push((pos, pickup));
        }
        match cell {
            Cell::Pickup(Pickup::Jug | Pickup::Potion) => self.fragile.insert(pos),
            Cell::ForceField => self.fields.insert(pos),
            _ => {}
        }
    }
}

fn version(world: &World) -> (u32, CellSet) {
    (world.terrain().revision(), world.generators().cells())
}
