//! Where the monsters are. Each walks from cell to cell and claims the cells that it needs first,
//! so no two ever overlap, and finding those near a point takes a few lookups.

use super::{CELL, Heading, Point, stats};
use crate::model::{Breed, Cell, Grid, Pickup, Pos, Tier};

/// How far from its goal a monster lets go of the cells behind it. It may stop there, and
/// whoever takes those cells must still be a body away.
const CLEARANCE: i32 = CELL - stats::BODY;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Bred(Breed),
    Death,
    Thief,
}

/// Names a living monster. A dead one's name is used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MonsterId(u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Monster {
    pub kind: Kind,
    /// Its strength and what is left of its hit points.
    pub tier: Tier,
    pub at: Point,
    pub facing: Heading,
    /// The cell that it is on, or walking into.
    pub cell: Pos,
    /// The tick of its last attack.
    pub attacked: Option<u32>,
    /// The tick of the last hit that it took.
    pub wounded: Option<u32>,
    /// What a thief is running off with.
    pub loot: Option<Pickup>,
    /// Whether it has been near the view. Until then it does nothing.
    pub awake: bool,
    /// The cell that it last left.
    pub(super) origin: Pos,
    /// Where it first stood.
    pub home: Pos,
    /// The tick before which it can't attack or, if it is a thief, slip away.
    pub(super) ready: u32,
    /// The health that Death has taken.
    pub(super) drained: u32,
    /// How many steps aside it has taken, and on which `Scent::epoch`.
    pub(super) detours: (u8, u32),
    pub(super) course: Heading,
    /// The speed of its present step.
    pub(super) speed: i32,
    /// How far it has still to go to the middle of `cell`, along each axis of its course.
    pub(super) remaining: i32,
}

impl Monster {
    pub(super) const fn new(kind: Kind, tier: Tier, cell: Pos) -> Self {
        Self {
            kind,
            tier,
            at: Point::centre_of(cell),
            facing: Heading::South,
            cell,
            attacked: None,
            wounded: None,
            loot: None,
            awake: false,
            origin: cell,
            home: cell,
            ready: 0,
            drained: 0,
            detours: (0, 0),
            course: Heading::South,
            speed: 0,
            remaining: 0,
        }
    }

    /// The monster that `cell` spells, if it spells one.
    pub(super) const fn spelled(cell: Cell, pos: Pos) -> Option<Self> {
        match cell {
            Cell::Monster(breed, tier) => Some(Self::new(Kind::Bred(breed), tier, pos)),
            Cell::Death => Some(Self::new(Kind::Death, Tier::One, pos)),
            Cell::Thief => Some(Self::new(Kind::Thief, Tier::One, pos)),
            _ => None,
        }
    }

    /// The cell that spells it.
    pub const fn spelling(&self) -> Cell {
        match self.kind {
            Kind::Bred(breed) => Cell::Monster(breed, self.tier),
            Kind::Death => Cell::Death,
            Kind::Thief => Cell::Thief,
        }
    }

    pub const fn is_walking(&self) -> bool {
        self.remaining > 0
    }

    /// Whether it is a sorcerer that has blinked out, and can't be hit.
    pub const fn is_gone(&self, tick: u32) -> bool {
        let [there, gone] = stats::FADING_TICKS;
        let phase = tick + self.home.index() as u32 * stats::FADING_STAGGER;
        matches!(self.kind, Kind::Bred(Breed::Sorcerer)) && phase % (there + gone) >= there
    }

    /// Where another tick's walk would put it.
    pub(super) fn next_point(&self) -> Point {
        self.at + self.course.delta() * self.course.pace(self.speed).min(self.remaining)
    }

    /// The cells that its present step passes over, apart from its goal.
    fn wake(&self) -> [Pos; 3] {
        let (from, to) = (self.origin, self.cell);
        [from, Pos::clamped(from.x(), to.y()), Pos::clamped(to.x(), from.y())]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Horde {
    monsters: Vec<Option<Monster>>,
    /// The tick before which each monster does nothing. It is apart from them so that a tick can
    /// skip a resting crowd without reading it.
    resting_until: Vec<u32>,
    vacant: Vec<MonsterId>,
    claims: Grid<Option<MonsterId>>,
}

impl Horde {
    pub(super) const fn new() -> Self {
        Self {
            monsters: Vec::new(),
            resting_until: Vec::new(),
            vacant: Vec::new(),
            claims: Grid::filled(None),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Monster> {
        self.monsters.iter().flatten()
    }

    /// The monsters whose centres are within `gap` of `point`. One may be named more than once.
    pub fn near(&self, point: Point, gap: i32) -> impl Iterator<Item = (MonsterId, &Monster)> {
        // A monster's centre is always in a cell that it claims.
        let ids = point.cells_within(gap).filter_map(|pos| self.claims[pos]);
        ids.filter_map(|id| Some((id, self.get(id)?)))
            .filter(move |(_, monster)| monster.at.gap(point) < gap)
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = MonsterId> + use<> {
        (0..self.monsters.len() as u16).map(MonsterId)
    }

    pub(super) fn get(&self, id: MonsterId) -> Option<&Monster> {
        self.monsters[usize::from(id.0)].as_ref()
    }

    pub(super) fn update(&mut self, id: MonsterId, change: impl FnOnce(&mut Monster)) {
        if let Some(monster) = &mut self.monsters[usize::from(id.0)] {
            change(monster);
        }
    }

    pub(super) fn claimant(&self, pos: Pos) -> Option<MonsterId> {
        self.claims[pos]
    }

    pub(super) fn is_resting(&self, id: MonsterId, tick: u32) -> bool {
        self.resting_until[usize::from(id.0)] > tick
    }

    /// Lets a monster rest for about `ticks`. Rests differ a little, so a crowd's work is spread.
    pub(super) fn rest(&mut self, id: MonsterId, tick: u32, ticks: u32) {
        self.resting_until[usize::from(id.0)] = tick + ticks + u32::from(id.0) % stats::REST_SPREAD;
    }

    /// Puts a monster, standing still, on `pos`, unless another has claimed it.
    pub(super) fn add(&mut self, monster: Monster, pos: Pos) {
        if self.claims[pos].is_some() {
            return;
        }
        let id = self.vacant.pop().unwrap_or_else(|| {
            self.monsters.push(None);
            self.resting_until.push(0);
            MonsterId(self.monsters.len() as u16 - 1)
        });
        self.claims[pos] = Some(id);
        self.resting_until[usize::from(id.0)] = 0;
        let placed =
            Monster { at: Point::centre_of(pos), cell: pos, origin: pos, remaining: 0, ..monster };
        self.monsters[usize::from(id.0)] = Some(placed);
    }

    pub(super) fn remove(&mut self, id: MonsterId) -> Option<Monster> {
        let monster = self.monsters[usize::from(id.0)].take()?;
        self.claims[monster.cell] = None;
        Self::release(&mut self.claims, id, &monster);
        self.resting_until[usize::from(id.0)] = u32::MAX;
        self.vacant.push(id);
        Some(monster)
    }

    /// Starts a step that `Chase` has found to be free.
    pub(super) fn set_off(&mut self, id: MonsterId, course: Heading, speed: i32) {
        let Some(monster) = &mut self.monsters[usize::from(id.0)] else { return };
        let Some(goal) = course.beyond(monster.cell) else { return };
        *monster = Monster {
            origin: monster.cell,
            cell: goal,
            course,
            speed,
            facing: course,
            remaining: CELL,
            ..*monster
        };
        for pos in monster.wake().into_iter().chain([goal]) {
            self.claims[pos] = Some(id);
        }
    }

    pub(super) fn advance(&mut self, id: MonsterId) {
        let Some(monster) = &mut self.monsters[usize::from(id.0)] else { return };
        let was_clear = monster.remaining <= CLEARANCE;
        monster.at = monster.next_point();
        monster.remaining = (monster.remaining - monster.course.pace(monster.speed)).max(0);
        monster.facing = monster.course;
        if !was_clear && monster.remaining <= CLEARANCE {
            Self::release(&mut self.claims, id, monster);
        }
    }

    fn release(claims: &mut Grid<Option<MonsterId>>, id: MonsterId, monster: &Monster) {
        for pos in monster.wake() {
            if pos != monster.cell && claims[pos] == Some(id) {
                claims[pos] = None;
            }
        }
    }
}
