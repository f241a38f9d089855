//! Fights that are no part of a route: with a boss, and with the monsters that keep the party from
//! leaving by a command.

use super::course::Course;
use super::fight::{self, Order};
use super::ground::Ground;
use super::wits::Wits;
use crate::dungeon::stats::SECOND;
use crate::dungeon::{Heading, Intents, Point, World};
use crate::model::{CellSet, Pos};

/// How many cells from a boss the bot likes to stand.
const DUELLING: std::ops::Range<usize> = 2..5;

/// What everyone does this tick. Nobody steps on or shoots a cell of `keep_off`.
pub fn intents(world: &World, keep_off: CellSet, wits: &mut Wits) -> Intents {
    let ground = Ground::of(world, |_| false).without(keep_off);
    let boss = world.woken_boss().map(|boss| wits.sight().boss.unwrap_or(boss.at).cell());
    let ends = match boss {
        Some(boss) => stances(boss, &ground),
        None => world.besetters().map(|monster| monster.cell).collect(),
    };
    let course = Course::to(ends, wits.sight(), &ground);
    let mut intents = Intents::default();
    for hero in world.active_heroes() {
        let here = hero.at.cell();
        let order = match boss.filter(|_| ends.contains(here)) {
            Some(boss) => {
                let shoot = Heading::nearest(Point::centre_of(boss) - Point::centre_of(here));
                Order { shoot: shoot.or(Some(hero.facing)), ..Order::default() }
            }
            None => course.order(hero, world, &ground),
        };
        let is_its_turn = world.tick() % SECOND == hero.seat.index() as u32 * SECOND / 4;
        let magic = is_its_turn && fight::needs_potion(hero, world, wits);
        intents[hero.seat.index()] = fight::intent(hero, order, world, &ground, wits);
        intents[hero.seat.index()].magic = magic;
    }
    intents
}

/// The cells from which a shot hits a boss on `target`, at a good distance if there is room.
fn stances(target: Pos, ground: &Ground) -> CellSet {
    let lines = Heading::ALL.into_iter().flat_map(|way| {
        let step = move |&pos: &Pos| {
            let is_clear = |pos: &Pos| !ground.stops_shots.contains(*pos);
            let mut corners = way.sides().filter_map(|side| pos.step(side));
            way.beyond(pos).filter(|next| is_clear(next) && corners.all(|it| is_clear(&it)))
        };
        std::iter::successors(Some(target), step).take(DUELLING.end).skip(DUELLING.start)
    });
    let stances = lines.collect::<CellSet>() & CellSet::only(target).flood(&ground.calm);
    if stances.is_empty() { CellSet::only(target).grown() & ground.passable } else { stances }
}
