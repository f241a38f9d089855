//! Gets a hero to some cells, a step at a time. It only ever walks straight at a cell that it means
//! to enter, so it can't open a door or push a block by mistake.

use super::fight::Order;
use super::ground::{Ground, STRIDE};
use super::wits::Sight;
use crate::dungeon::stats::{self, FIELD_PHASE_TICKS};
use crate::dungeon::{CELL, Heading, Hero, Kind, Point, World};
use crate::model::{CellSet, Pos, Side};
use crate::proof::paths::Paths;

/// How far from the middle of its lane a hero can be, and still clear the corners.
const DRIFT: i32 = CELL / 2 - stats::HERO_HALF;

/// What it is worth to go round a monster.
const JOSTLE: u32 = 3 * STRIDE;

/// What it is worth to keep a cell further from Death.
const DREAD: u32 = 12 * STRIDE;

/// The cheapest way from everywhere to the nearest of some cells.
#[derive(Clone, Debug)]
pub struct Course {
    paths: Box<Paths>,
    pub ends: CellSet,
}

impl Course {
    pub fn to(ends: CellSet, sight: &Sight, ground: &Ground) -> Self {
        let deaths = sight.monsters.iter().filter(|monster| monster.kind == Kind::Death);
        let dreaded = deaths.map(|death| death.cell).collect::<CellSet>().grown().grown();
        let crowd: CellSet = sight.monsters.iter().map(|monster| monster.cell).collect();
        let toll = |cells: &CellSet, pos, toll| if cells.contains(pos) { toll } else { 0 };
        let price =
            |pos| ground.price(pos) + toll(&crowd, pos, JOSTLE) + toll(&dreaded, pos, DREAD);
        Self {
            paths: Box::new(Paths::walking(&ends, &CellSet::EMPTY, &ground.passable, price)),
            ends,
        }
    }

    /// What is left to go from `pos`, in strides, if there is a way.
    pub fn distance(&self, pos: Pos) -> Option<u32> {
        let by_neighbour = || pos.neighbours().filter_map(|side| self.paths.cost(side)).min();
        Some(self.paths.cost(pos).or_else(|| Some(by_neighbour()? + STRIDE))? / STRIDE)
    }

    /// How many cells are left to go from `pos`, whatever is on them.
    pub fn steps(&self, pos: Pos) -> Option<u32> {
        self.paths.cost(pos).map(|_| self.paths.back_from(pos).count() as u32 - 1)
    }

    pub fn order(&self, hero: &Hero, world: &World, ground: &Ground) -> Order {
        let here = hero.at.cell();
        let Some((side, next)) = self.next(here, hero.facing) else { return Order::default() };
        let ahead = Heading::of_side(side);
        if ground.barriers.contains(next) {
            return Order { shoot: Some(ahead), ..Order::default() };
        }
        if ground.fields.contains(here) {
            return Order { walk: Some(ahead), is_urgent: true, ..Order::default() };
        }
        if ground.fields.contains(next) && !self.can_cross(next, hero, world, ground) {
            return Order::default();
        }
        let walk = self.corner_cut(here, ahead, ground).unwrap_or_else(|| in_lane(hero.at, ahead));
        Order { walk: Some(walk), ..Order::default() }
    }

    /// The side to leave `here` by. Between equals, it is the one that needs least turning.
    fn next(&self, here: Pos, facing: Heading) -> Option<(Side, Pos)> {
        let sides = Side::ALL.into_iter().filter_map(|side| {
            let next = here.step(side)?;
            Some(((self.paths.cost(next)?, facing.side() != Some(side)), side, next))
        });
        let best = sides.min_by_key(|&(rank, ..)| rank).filter(|_| !self.ends.contains(here));
        best.map(|(_, side, next)| (side, next))
    }

    /// A diagonal that saves a step, over nothing but calm floor.
    fn corner_cut(&self, here: Pos, ahead: Heading, ground: &Ground) -> Option<Heading> {
        let calm = |heading: Heading| heading.beyond(here).filter(|&pos| ground.calm.contains(pos));
        let straight = self.paths.cost(calm(ahead)?)?;
        [-1, 1].into_iter().find_map(|turn| {
            calm(ahead.turned(2 * turn))?;
            let diagonal = ahead.turned(turn);
            (self.paths.cost(calm(diagonal)?)? < straight).then_some(diagonal)
        })
    }

    /// Whether the force fields will stay dark for as much of the crossing as they ever could.
    fn can_cross(&self, first: Pos, hero: &Hero, world: &World, ground: &Ground) -> bool {
        let onward = |&pos: &Pos| self.next(pos, hero.facing).map(|(_, next)| next);
        let path = std::iter::successors(Some(first), onward).take(8);
        let width = path.take_while(|&pos| ground.fields.contains(pos)).count() as i32;
        let ticks = ((width + 1) * CELL / stats::of_hero(&hero.player).speed) as u32;
        let dark_for = FIELD_PHASE_TICKS - world.tick() % FIELD_PHASE_TICKS;
        !world.fields_are_lit() && dark_for >= ticks.min(FIELD_PHASE_TICKS * 3 / 4)
    }
}

/// `ahead`, bent towards the middle of the lane if the hero at `at` has strayed from it.
fn in_lane(at: Point, ahead: Heading) -> Heading {
    let to_middle = Point::centre_of(at.cell()) - at;
    let right = ahead.turned(2).delta();
    let stray = to_middle.x * right.x + to_middle.y * right.y;
    if stray.abs() > DRIFT { ahead.turned(stray.signum()) } else { ahead }
}
