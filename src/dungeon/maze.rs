//! The rules of the maze itself: doors, traps, walls that break, blocks and transporters.
//! The game and the solver both change a maze through these methods only, so they can't disagree.

use std::sync::Arc;

use crate::model::{Cell, CellSet, Direction, Hidden, Map, Pickup, Pos, Side, TrapGroup};

/// How many cells from the bank of a chasm a shot can break a wall. The view always holds that many.
pub const FAR_SHOT: usize = 6;

/// A map as play has left it. Each method that changes it returns the cells that changed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Maze {
    /// Shared until it changes, since a search makes many copies.
    map: Arc<Map>,
    /// The cells that aren't solid.
    open: CellSet,
    pads: CellSet,
    /// Where the exits, starts, plates and trap walls were at first, to find those that still are.
    landmarks: CellSet,
    /// Blocks that have been pushed, and will never move again.
    settled: CellSet,
}

impl Maze {
    pub fn new(map: Map) -> Self {
        Self::resumed(map, CellSet::EMPTY)
    }

    /// A maze in which the blocks at `settled` have already been pushed.
    pub fn resumed(map: Map, settled: CellSet) -> Self {
        let open = map.find(|cell| !cell.is_solid());
        let pads = map.find(|cell| cell == Cell::Transporter);
        let landmarks = map.find(|cell| {
            matches!(cell, Cell::Exit(_) | Cell::Start | Cell::Plate(_) | Cell::TrapWall(_))
        });
        Self { map: Arc::new(map), open, pads, landmarks, settled }
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The cells that aren't solid, exits and transporters among them.
    pub fn open(&self) -> &CellSet {
        &self.open
    }

    pub fn pads(&self) -> &CellSet {
        &self.pads
    }

    pub fn settled(&self) -> &CellSet {
        &self.settled
    }

    /// Whether somebody can be put on `pos` without being sent anywhere else.
    pub fn is_standing_room(&self, pos: Pos) -> bool {
        self.open.contains(pos) && !matches!(self.map[pos], Cell::Exit(_) | Cell::Transporter)
    }

    /// Where a party appears: beside the exit cell in direction `back`, or else at the start,
    /// or else in the middle of the largest open area. A map that is all wall has no such place.
    pub fn arrival(&self, back: Option<Direction>) -> Option<Pos> {
        back.and_then(|back| self.all(Cell::Exit(back)).find_map(|exit| self.first_open_side(exit)))
            .or_else(|| self.all(Cell::Start).next())
            .or_else(|| self.middle_of_largest_area())
    }

    /// Where stepping on `pad` takes the party: to the first open side of the nearest other pad.
    /// With no such place, `pad` is only floor.
    pub fn landing(&self, pad: Pos) -> Option<Pos> {
        self.first_open_side(self.partner(pad)?)
    }

    /// The nearest other pad in a straight line, with ties going to the first in reading order.
    pub fn partner(&self, pad: Pos) -> Option<Pos> {
        let others = self.pads.iter().filter(|&other| other != pad);
        others.min_by_key(|other| other.distance_squared(pad))
    }

    /// The doors that one key opens along with `door`.
    pub fn door_run(&self, door: Pos) -> CellSet {
        CellSet::only(door).flood(&self.map.find(|cell| cell == Cell::Door))
    }

    /// Leaves bare floor where a key, a pickup or a door was.
    pub fn clear(&mut self, pos: Pos) -> CellSet {
        self.put(pos, Cell::Floor)
    }

    /// The plates and walls of a trap group.
    pub fn trap(&self, group: TrapGroup) -> CellSet {
        self.all(Cell::Plate(group)).chain(self.all(Cell::TrapWall(group))).collect()
    }

    /// Removes the walls of a trap group, and its plates with them.
    pub fn spring(&mut self, group: TrapGroup) -> CellSet {
        let gone = self.trap(group);
        for pos in gone.iter() {
            self.clear(pos);
        }
        gone
    }

    /// Whether enough shots would remove the wall at `pos`.
    pub fn can_break(&self, pos: Pos) -> bool {
        matches!(self.map[pos], Cell::Breakable | Cell::Secret(_))
    }

    /// Shots stop where walking would, but for chasms.
    pub fn stops_shots(&self, pos: Pos) -> bool {
        match self.map[pos] {
            Cell::Exit(_) => true,
            Cell::Transporter => self.landing(pos).is_some(),
            cell => cell.is_cover(),
        }
    }

    /// The walls that can be broken across a chasm from `bank`: the first in each straight line,
    /// if it is near enough. A shot that has crossed a chasm harms no other.
    pub fn walls_across(&self, bank: Pos) -> impl Iterator<Item = Pos> {
        let over =
            move |&side: &Side| bank.step(side).is_some_and(|pos| self.map[pos] == Cell::Chasm);
        let struck = move |side: Side| {
            let line = std::iter::successors(bank.step(side), |pos| pos.step(side));
            line.take(FAR_SHOT).find(|&pos| self.stops_shots(pos))
        };
        Side::ALL.into_iter().filter(over).filter_map(struck).filter(|&pos| self.can_break(pos))
    }

    /// Removes a breakable or secret wall, leaving whatever it hid.
    pub fn break_wall(&mut self, pos: Pos) -> CellSet {
        let left = match self.map[pos] {
            Cell::Secret(Hidden::Treasure) => Cell::Pickup(Pickup::Treasure),
            Cell::Secret(Hidden::Food) => Cell::Pickup(Pickup::Food),
            Cell::Secret(Hidden::Potion) => Cell::Pickup(Pickup::Potion),
            _ => Cell::Floor,
        };
        self.put(pos, left)
    }

    /// Where the block at `block` would slide if pushed `towards` a side. It flattens monsters
    /// and loose pickups, so that only the maze decides, but nothing that a route may need.
    pub fn slide(&self, block: Pos, towards: Side) -> Option<Pos> {
        let loose = self.map[block] == Cell::Block && !self.settled.contains(block);
        let has_room = |&pos: &Pos| {
            self.is_standing_room(pos)
                && !matches!(
                    self.map[pos],
                    Cell::Key | Cell::Plate(_) | Cell::Marker(_) | Cell::Boss(_)
                )
        };
        block.step(towards).filter(|pos| loose && has_room(pos))
    }

    /// Slides a block one cell and sets it there, if it can move.
    pub fn push(&mut self, block: Pos, towards: Side) -> CellSet {
        let Some(rest) = self.slide(block, towards) else {
            return CellSet::EMPTY;
        };
        self.settled.insert(rest);
        self.clear(block) | self.put(rest, Cell::Block)
    }

    /// Lays a pickup on bare floor, such as a thief's loot.
    pub fn lay(&mut self, pos: Pos, pickup: Pickup) -> CellSet {
        self.put(pos, Cell::Pickup(pickup))
    }

    fn put(&mut self, pos: Pos, cell: Cell) -> CellSet {
        Arc::make_mut(&mut self.map).set(pos, cell);
        if cell.is_solid() {
            self.open.remove(pos);
        } else {
            self.open.insert(pos);
        }
        CellSet::only(pos)
    }

    /// The places of one kind of landmark.
    fn all(&self, cell: Cell) -> impl Iterator<Item = Pos> {
        self.landmarks.iter().filter(move |&pos| self.map[pos] == cell)
    }

    fn first_open_side(&self, pos: Pos) -> Option<Pos> {
        pos.neighbours().find(|&side| self.is_standing_room(side))
    }

    fn middle_of_largest_area(&self) -> Option<Pos> {
        let room: CellSet = self.open.iter().filter(|&pos| self.is_standing_room(pos)).collect();
        let area = room.components().min_by_key(|area| std::cmp::Reverse(area.len()))?;
        let mean = |axis: fn(Pos) -> i32| area.iter().map(axis).sum::<i32>() / area.len() as i32;
        let middle = Pos::clamped(mean(Pos::x), mean(Pos::y));
        area.iter().min_by_key(|pos| pos.distance_squared(middle))
    }
}
