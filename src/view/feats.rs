//! How the heroes' own moves look, and the wait for the next.

use std::f32::consts::TAU;

use super::sprite::{Pose, Sprite};
use super::stage::to_stage;
use super::{Canvas, Colour, Rect};
use crate::dungeon::{Class, Heading, Hero, PIXEL, World, stats};

/// How many dots make the rim of a shield.
const RIM_DOTS: u32 = 56;

/// The last stretch of a shield, in which it flickers.
const FAILING_TICKS: u32 = 30;

/// How much of the wait for its move is over, from 0 to 1.
pub fn readiness(hero: &Hero) -> f32 {
    1.0 - hero.cooldown as f32 / stats::of_feat(hero.player.class).cooldown as f32
}

/// What goes behind a hero: the blur of a dash, or a shield's ring.
pub fn draw_behind(canvas: &mut Canvas, world: &World, hero: &Hero) {
    let colour = Colour::of_class(hero.player.class);
    if hero.is_dashing() {
        let sprite = Sprite::hero(hero.player.class).posed(hero.facing, Pose::Attacking);
        for back in (1..=3).rev() {
            let (x, y) = to_stage(world, hero.at - hero.velocity * (2 * back));
            canvas.tinted(sprite, x - 8, y - 9, colour.faded(0.75 - 0.2 * back as f32).glowing());
        }
    }
    if hero.shields(hero.at) {
        let (x, y) = to_stage(world, hero.at);
        let strength = if hero.feat < FAILING_TICKS && hero.feat % 8 < 4 { 0.35 } else { 1.0 };
        let radius = stats::SHIELD_RADIUS / PIXEL;
        for row in -radius..radius {
            let half = (radius.pow(2) - row.pow(2)).isqrt();
            canvas.fill(Rect::new(x - half, y + row, 2 * half, 1), colour.faded(0.16 * strength));
        }
        for dot in 0..RIM_DOTS {
            let (sin, cos) = (dot as f32 * TAU / RIM_DOTS as f32).sin_cos();
            let along = |share: f32| (share * radius as f32).round() as i32 - 1;
            let is_glint = (dot + world.tick()) % 14 < 3;
            let tint = if is_glint { Colour::WHITE } else { colour };
            canvas.fill(Rect::new(x + along(cos), y + along(sin), 2, 2), tint.faded(strength));
        }
    }
}

/// A bar under a hero that fills until its move is ready.
pub fn draw_wait(canvas: &mut Canvas, world: &World, hero: &Hero) {
    if hero.cooldown > 0 {
        let (x, y) = to_stage(world, hero.at);
        let bar = Rect::new(x - 6, y + 9, 12, 1);
        canvas.fill(bar.inset(-1), Colour::INK.faded(0.8));
        let w = (readiness(hero) * bar.w as f32) as i32;
        canvas.fill(Rect { w, ..bar }, Colour::of_class(hero.player.class));
    }
}

/// The way that a hero's sprite faces: a rolling elf turns head over heels.
pub const fn facing(hero: &Hero) -> Heading {
    let is_rolling = hero.is_dashing() && matches!(hero.player.class, Class::Elf);
    if is_rolling { hero.facing.turned(hero.feat as i32) } else { hero.facing }
}
