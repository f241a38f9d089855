//! Finds what a hero can hit from where it stands, and where to stand to hit a generator.
//! No line that it aims along has food or a potion anywhere along it, since a shot may fly on.

use super::ground::Ground;
use super::wits::Sight;
use crate::dungeon::stats::{BOSS_BULK, SHOT_REACH};
use crate::dungeon::{CELL, FAR_SHOT, Heading, Hero, Kind, PIXEL, Point, World};
use crate::model::{CellSet, Pos, Side};

/// How far off a monster is worth a shot. A longer one leaves the hero unarmed for too long.
const RANGE: i32 = 8 * CELL;

/// How many cells from a generator the bot stands to shoot it, at most, chasms aside.
/// From further off, the monsters that it makes take most of the shots.
const SIEGE_RANGE: usize = 2;

/// The ways in which a shot would hit something within `limit`, nearest first.
pub fn shots(
    hero: &Hero,
    world: &World,
    sight: &Sight,
    ground: &Ground,
    limit: i32,
) -> impl Iterator<Item = Heading> {
    let monsters = (sight.monsters.iter())
        .filter(|monster| monster.at.gap(hero.at) < RANGE && !monster.is_gone(sight.tick))
        .map(|monster| (monster.at, monster.kind != Kind::Death));
    let generators = world.generators().iter().map(|it| (Point::centre_of(it.cell), true));
    let mut nearest = [(limit.min(RANGE), false); 8];
    let small = monsters.chain(generators).map(|(at, is_mortal)| (at, is_mortal, 0));
    for (at, is_mortal, bulk) in small.chain(sight.boss.map(|at| (at, true, BOSS_BULK))) {
        let (offset, gap) = (at - hero.at, at.gap(hero.at) - bulk);
        for heading in lines_to(offset, SHOT_REACH + bulk - PIXEL) {
            if gap < nearest[heading as usize].0 {
                nearest[heading as usize] = (gap, is_mortal);
            }
        }
    }
    let mut lines = Heading::ALL.map(|heading| (nearest[heading as usize], heading));
    lines.sort_by_key(|&((gap, _), heading)| (gap, heading.is_diagonal()));
    let hits = move |&((gap, is_mortal), heading): &((i32, bool), Heading)| {
        is_mortal
            && flight(hero.at, heading, world, ground, &ground.fragile)
                .is_some_and(|far| far > gap - SHOT_REACH / 2)
    };
    lines.into_iter().filter(hits).map(|(_, heading)| heading)
}

/// `aimed`, off by `slip`. A wide shot may smash food, but it never breaks a wall that the route
/// needs whole: it goes to the other side instead, or else straight.
pub fn wide(aimed: Heading, slip: i32, hero: &Hero, world: &World, ground: &Ground) -> Heading {
    let needed = ground.fragile & ground.stops_shots;
    let is_harmless = |&way: &Heading| flight(hero.at, way, world, ground, &needed).is_some();
    [slip, -slip].map(|turn| aimed.turned(turn)).into_iter().find(is_harmless).unwrap_or(aimed)
}

/// The cells from which a straight shot hits the generator at `target`.
pub fn stances(target: Pos, ground: &Ground) -> CellSet {
    let line = |side: Side| {
        let cells = std::iter::successors(target.step(side), move |pos| pos.step(side));
        cells.take_while(|&pos| !ground.stops_shots.contains(pos))
    };
    let is_safe = |side: &Side| line(side.opposite()).all(|pos| !ground.fragile.contains(pos));
    let is_clear = |pos: &Pos| !ground.fragile.contains(*pos) && !ground.barriers.contains(*pos);
    let sides = Side::ALL.into_iter().filter(is_safe);
    let floor = |side| {
        line(side).take_while(is_clear).take(FAR_SHOT).filter(|&pos| !ground.chasms.contains(pos))
    };
    sides.flat_map(|side| floor(side).take(SIEGE_RANGE)).collect::<CellSet>() & ground.calm
}

/// The headings along which a shot passes within `reach` of something at `offset`.
fn lines_to(offset: Point, reach: i32) -> impl Iterator<Item = Heading> {
    let (wide, tall) = (offset.x.abs(), offset.y.abs());
    let straight = match (wide >= tall, wide.min(tall) < reach) {
        (_, false) => None,
        (true, _) => Heading::from_signs(offset.x, 0).or(Some(Heading::South)),
        (false, _) => Heading::from_signs(0, offset.y),
    };
    // Bodies are square, so they are wider across a diagonal.
    let is_diagonal = (wide - tall).abs() < reach * 3 / 2 && wide.min(tall) > PIXEL;
    straight.into_iter().chain(Heading::from_signs(offset.x, offset.y).filter(|_| is_diagonal))
}

/// How far along each axis a shot would fly, unless it could hit a cell of `spared`.
fn flight(
    from: Point,
    heading: Heading,
    world: &World,
    ground: &Ground,
    spared: &CellSet,
) -> Option<i32> {
    const STEP: i32 = 3 * PIXEL;
    let step = heading.delta() * STEP;
    let mut at = from;
    while world.camera().shows(at, 0) {
        for next in [at + Point::new(step.x, 0), at + step] {
            let Some(cell) = next.cell_on_board() else { return Some(at.gap(from)) };
            if spared.contains(cell) && cell != from.cell() {
                return None;
            }
            if ground.stops_shots.contains(cell) && cell != from.cell() {
                return Some(at.gap(from));
            }
        }
        at = at + step;
    }
    Some(at.gap(from))
}
