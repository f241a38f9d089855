//! When a hero's own move is worth using, and which way.

use super::ground::Ground;
use super::wits::Sight;
use crate::dungeon::stats::{self, HERO_HALF, LOB_TICKS, REACH, SHIELD_RADIUS};
use crate::dungeon::{CELL, Class, Heading, Hero, Kind, PIXEL, Point, World};

/// How many monsters make a crowd.
const CROWD: usize = 3;

/// The way to face while using the move, if now is the time.
pub fn choose(hero: &Hero, world: &World, ground: &Ground, sight: &Sight) -> Option<Heading> {
    if hero.cooldown > 1 || hero.dizzy > 0 {
        return None;
    }
    let monsters = || {
        let near = sight.monsters.iter().filter(|it| it.at.gap(hero.at) < 7 * CELL);
        near.filter(|it| it.kind != Kind::Thief)
    };
    let around = |at: Point, gap| monsters().filter(|it| it.at.gap(at) < gap).count();
    let at_hand = around(hero.at, REACH + 6 * PIXEL);
    let ways = || {
        let way = |heading| Some((heading, landing(hero, heading, world, ground)?));
        Heading::ALL.into_iter().filter_map(way)
    };
    let escape = || {
        let safest = ways().min_by_key(|&(_, to)| around(to, 2 * CELL));
        safest.filter(|&(_, to)| around(to, 2 * CELL) < around(hero.at, 2 * CELL)).map(|it| it.0)
    };
    match hero.player.class {
        _ if at_hand == 0 && hero.player.class != Class::Valkyrie => None,
        Class::Warrior => {
            let gain = |&(heading, to): &(Heading, Point)| {
                let lane =
                    (0..=to.gap(hero.at) / CELL).map(|it| hero.at + heading.delta() * it * CELL);
                let is_trampled = |at: Point| lane.clone().any(|step| step.gap(at) < REACH);
                let (trampled, rest): (Vec<_>, Vec<_>) = monsters()
                    .map(|it| (it.at, it.kind))
                    .partition(|&(at, kind)| kind != Kind::Death && is_trampled(at));
                let waiting = rest.iter().filter(|(at, _)| at.gap(to) < 3 * CELL / 2).count();
                trampled.len().saturating_sub(waiting)
            };
            ways().max_by_key(gain).filter(|way| gain(way) >= CROWD).map(|(heading, _)| heading)
        }
        Class::Valkyrie => {
            let is_aimed = |&(at, velocity): &(Point, Point)| {
                (1..6).any(|beat| (at + velocity * (4 * beat)).gap(hero.at) < REACH)
            };
            let mut rocks = sight.lobs.iter().filter(|lob| lob.age > LOB_TICKS / 3);
            let is_under_fire = sight.fire.iter().any(is_aimed)
                || rocks.any(|lob| lob.to.gap(hero.at) < SHIELD_RADIUS / 2);
            (is_under_fire || at_hand > 0 && around(hero.at, 2 * CELL) >= 2).then_some(hero.facing)
        }
        Class::Wizard => escape(),
        Class::Elf => (around(hero.at, 4 * CELL) >= CROWD).then(escape).flatten(),
    }
}

/// Where a dash or a blink this way would end, unless that is close by or it might set something off.
fn landing(hero: &Hero, heading: Heading, world: &World, ground: &Ground) -> Option<Point> {
    let feat = stats::of_feat(hero.player.class);
    let reach = match feat.dash_ticks {
        0 => stats::BLINK_STEP * stats::BLINK_STEPS as i32,
        ticks => feat.dash_speed * ticks as i32,
    };
    let (step, mut at) = (heading.delta() * heading.pace(4 * PIXEL), hero.at);
    for _ in 0..=reach / (4 * PIXEL) {
        let under = || (at + step).cells_within(HERO_HALF);
        if under().any(|pos| !ground.calm.contains(pos) && !world.stops_heroes(pos)) {
            return None;
        }
        if under().any(|pos| world.stops_heroes(pos)) {
            break;
        }
        at = at + step;
    }
    (at.gap(hero.at) >= 3 * CELL / 2).then_some(at)
}
