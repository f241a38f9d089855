//! How a boss looks: its body, the cells that it is about to strike, and its bar.

use super::art::{CELL_PIXELS, Sheet};
use super::sprite::{Sprite, scatter};
use super::stage::{STAGE, to_stage};
use super::{Align, Canvas, Colour, Rect, Ui};
use crate::dungeon::{Attack, Boss, Deed, PIXEL, Point, World, stats};
use crate::locale::Locale;
use crate::model::{BossKind, CellSet, Pos, Side};

/// The side of one of its frames.
const SIDE: i32 = 3 * CELL_PIXELS;

/// For how long it keeps the pose of a blow, and flashes after a hit.
const STRIKING_TICKS: u32 = 18;
const WOUND_TICKS: u32 = 4;

/// How much of the bar shows while a fighter is behind it.
const SEE_THROUGH: f32 = 0.35;

/// The frames of a row, each facing west and then east.
#[derive(Clone, Copy)]
enum Frame {
    Standing,
    Stepping,
    Rearing,
    Striking,
    Slumped,
}

/// The mark on the cell where a boss sleeps.
pub(super) const fn lair(kind: BossKind) -> Sprite {
    Sprite { row: 3 * kind as u8 + 1, ..Sprite::of_boss(kind) }
}

/// What covers the exits that it seals.
pub(super) const fn seal(kind: BossKind) -> Sprite {
    Sprite { row: 3 * kind as u8 + 2, ..Sprite::of_boss(kind) }
}

pub(super) const fn colour_of(attack: Attack) -> Colour {
    match attack {
        Attack::Charge | Attack::Stomp | Attack::Rockfall => Colour::RED,
        Attack::Raise => Colour::TEAL,
        Attack::Curse | Attack::Toll => Colour::VIOLET,
        Attack::Breath | Attack::Volley | Attack::Inferno => Colour::GOLD,
    }
}

/// Each marked cell fills from its middle, and is full when the attack lands.
pub(super) fn draw_omen(canvas: &mut Canvas, world: &World, boss: &Boss) {
    let (attack, progress) = match boss.deed {
        Deed::Warning(attack) => {
            (attack, (world.tick() - boss.since) as f32 / (boss.until - boss.since) as f32)
        }
        Deed::Charging => (Attack::Charge, 1.0),
        _ => return,
    };
    let colour = colour_of(attack);
    for pos in boss.omen.iter() {
        let (x, y) = to_stage(world, Point::centre_of(pos));
        let cell = Rect::new(x, y, 0, 0).centred(CELL_PIXELS, CELL_PIXELS);
        let filled = 2 * (progress * CELL_PIXELS as f32 / 2.0).ceil() as i32;
        canvas.fill(cell, Colour::INK.faded(0.35));
        canvas.fill(cell, colour.faded(0.2));
        canvas.fill(cell.centred(filled, filled), colour.faded(0.2 + 0.25 * progress));
        for side in edges(&boss.omen, pos) {
            let edge = match side {
                Side::North => Rect { h: 1, ..cell },
                Side::South => Rect { y: cell.bottom() - 1, h: 1, ..cell },
                Side::West => Rect { w: 1, ..cell },
                Side::East => Rect { x: cell.right() - 1, w: 1, ..cell },
            };
            canvas.fill(edge, if progress > 0.75 { Colour::WHITE } else { colour });
        }
    }
}

fn edges(cells: &CellSet, pos: Pos) -> impl Iterator<Item = Side> {
    Side::ALL.into_iter().filter(move |&side| pos.step(side).is_none_or(|it| !cells.contains(it)))
}

pub(super) fn draw_body(canvas: &mut Canvas, world: &World, boss: &Boss, flashes: bool) {
    let (tick, (x, y)) = (world.tick(), to_stage(world, boss.at));
    let age = tick - boss.since;
    let stepping = |ticks| if tick / ticks % 2 == 0 { Frame::Standing } else { Frame::Stepping };
    let frame = match boss.deed {
        _ if boss.is_dazed() => Frame::Slumped,
        Deed::Asleep => Frame::Slumped,
        Deed::Roaring | Deed::Warning(_) => Frame::Rearing,
        Deed::Charging => Frame::Striking,
        Deed::Recovering(_) if age < STRIKING_TICKS => Frame::Striking,
        Deed::Stalking if boss.at != boss.goal => stepping(10),
        Deed::Stalking | Deed::Recovering(_) => stepping(28),
    };
    let column = 2 * frame as i32 + i32::from(!boss.faces_west);
    let from = Rect::new(CELL_PIXELS + column * SIDE, boss.kind as i32 * SIDE, SIDE, SIDE);
    let tremor = if matches!(frame, Frame::Rearing) { (age / 3 % 2) as i32 } else { 0 };
    let body = Rect::new(x + tremor, y - 8, 0, 0).centred(SIDE, SIDE);
    let shadow = Rect::new(x - 24, y - 14, SIDE, 32);
    canvas.stretched(Sprite::SHADOW, shadow, Colour::WHITE);
    for warden in world.wardens(boss) {
        draw_tether(canvas, world, warden, boss.at);
    }
    canvas.part(Sheet::Bosses, from, body, Colour::WHITE);
    if boss.kind == BossKind::Sexton && world.is_guarded(boss) {
        canvas.part(Sheet::Bosses, from, body, Colour::TEAL.faded(0.5).glowing());
    }
    if flashes && boss.wounded.is_some_and(|since| tick - since < WOUND_TICKS) {
        canvas.part(Sheet::Bosses, from, body, Colour::WHITE.glowing());
    }
    for star in (0..3).filter(|_| boss.is_dazed()) {
        let (sin, cos) = (tick as f32 / 8.0 + star as f32 * 2.1).sin_cos();
        let head = x + if boss.faces_west { -20 } else { 4 };
        let (x, y) = (head + (cos * 9.0) as i32, y - 24 + (sin * 3.0) as i32);
        canvas.tinted(Sprite::SPARKLE.after(1), x, y, Colour::GOLD);
    }
}

/// Motes that run from a monster to the boss that it protects.
fn draw_tether(canvas: &mut Canvas, world: &World, from: Point, to: Point) {
    const GAP: i32 = 7;
    let start = ((world.tick() / 2 + scatter(to.cell())) % GAP as u32) as i32;
    let motes = (0..).map(|mote| from.towards(to, (start + mote * GAP) * PIXEL));
    for (x, y) in motes.take_while(|&at| at != to).map(|at| to_stage(world, at)) {
        canvas.fill(Rect::new(x - 1, y - 4, 2, 2), Colour::TEAL.faded(0.8));
    }
}

/// Its name and health across the top of `stage`, in points. Gives the rest of `stage`.
pub fn draw_bar(canvas: &mut Canvas, stage: Rect, world: &World, locale: Locale) -> Rect {
    let Some(boss) = world.woken_boss() else { return stage };
    let plate = Rect { y: stage.y + 3, ..stage.centred(STAGE.w - 40, 26) };
    let first = canvas.quads.len();
    canvas.fill(plate, Colour::INK.faded(0.7));
    canvas.sprite(Sprite::of_boss(boss.kind), plate.x + 4, plate.y + 5);
    let bar = Rect::new(plate.x + 26, plate.y + 16, plate.w - 32, 6);
    let words = Rect { y: plate.y + 2, h: 13, ..bar };
    canvas.label(locale.say(Ui::boss(boss.kind)), words, Align::Left, Colour::PAPER);
    let is_guarded = world.is_guarded(boss);
    let states = [(boss.is_weakened, Ui::Weakened), (is_guarded, Ui::Guarded)];
    let states = states.into_iter().filter(|(is_so, _)| *is_so).map(|(_, word)| locale.say(word));
    canvas.label(&Vec::from_iter(states).join(" · "), words, Align::Right, Colour::DIM);
    canvas.fill(bar.inset(-1), Colour::INK);
    canvas.fill(bar, Colour::SLATE);
    let w = (boss.health * bar.w as u32).div_ceil(stats::BOSS_HEALTH) as i32;
    let colour = if is_guarded { Colour::DIM } else { Colour::RED };
    canvas.fill(Rect { w, ..bar }, colour);
    canvas.fill(Rect { w, y: bar.bottom() - 2, h: 2, ..bar }, colour.shaded(0.7));
    for third in 1..3 {
        canvas.fill(Rect { x: bar.x + bar.w * third / 3, w: 1, ..bar }, Colour::INK);
    }
    let heroes = world.active_heroes().map(|hero| (hero.at, CELL_PIXELS));
    let hides_a_fighter = heroes.chain([(boss.at, SIDE)]).any(|(at, side)| {
        let (x, y) = to_stage(world, at);
        let body = Rect::new(x, y, 0, 0).centred(side, side);
        body.scaled(stage.w).overlaps(plate.shifted(-stage.x, -stage.y).scaled(STAGE.w))
    });
    if hides_a_fighter {
        canvas.quads[first..].iter_mut().for_each(|quad| quad.tint = quad.tint.faded(SEE_THROUGH));
    }
    Rect { y: plate.bottom(), h: stage.bottom() - plate.bottom(), ..stage }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dungeon::{Class, Entry, Party, Remains};
    use crate::model::{Cell, Map};
    use crate::view::art::Art;

    /// The tint of the bar's plate, with a hero and a boss on the given rows.
    fn plate(hero: i32, boss: i32) -> Colour {
        let mut map = Map::empty_room();
        map.set(Pos::new(16, boss).unwrap(), Cell::Boss(BossKind::ALL[0]));
        let party = Party::of(&[Class::Wizard]);
        let entry = Entry { party, cell: Pos::new(14, hero), ..Entry::default() };
        let mut world = World::enter(&Remains::fresh(map), entry);
        world.step(&Default::default());
        let art = Art::default();
        let mut canvas = Canvas::new(&art, (0, 0), 1);
        let stage = Rect::new(7, 5, STAGE.w * 3 / 2, STAGE.h * 3 / 2);
        draw_bar(&mut canvas, stage, &world, Locale::default());
        canvas.quads[0].tint
    }

    #[test]
    fn the_bar_hides_neither_hero_nor_boss() {
        let solid = plate(5, 5);
        assert_eq!(plate(1, 4), solid.faded(SEE_THROUGH));
        assert_eq!(plate(4, 2), solid.faded(SEE_THROUGH));
    }
}
