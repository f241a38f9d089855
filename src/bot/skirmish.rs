//! Fights off the monsters that keep the party from leaving by a command.

use super::course::Course;
use super::fight;
use super::ground::Ground;
use super::wits::Wits;
use crate::dungeon::{Intents, World};
use crate::model::CellSet;

/// What everyone does this tick. Nobody steps on or shoots a cell of `keep_off`.
pub fn intents(world: &World, keep_off: CellSet, wits: &mut Wits) -> Intents {
    let ground = Ground::of(world, |_| false).without(keep_off);
    let besetters = world.besetters().map(|monster| monster.cell).collect();
    let course = Course::to(besetters, wits.sight(), &ground);
    let mut intents = Intents::default();
    for hero in world.active_heroes() {
        let order = course.order(hero, world, &ground);
        intents[hero.seat.index()] = fight::intent(hero, order, world, &ground, wits);
    }
    intents
}
