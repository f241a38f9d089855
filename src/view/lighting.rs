//! Darkness in a dungeon, over all that no hero sees.

use super::art::CELL_PIXELS;
use super::stage::{STAGE, to_stage};
use super::{Canvas, Colour, Rect};
use crate::dungeon::{PIXEL, Point, World, sight};
use crate::model::{Light, Pos};

/// Darkness is drawn in squares of this many pixels.
const GRAIN: i32 = 4;

/// How many steps there are from full light to none.
const SHADES: i32 = 8;

pub(super) fn draw(
    canvas: &mut Canvas,
    world: &World,
    light: Light,
    cells: impl Iterator<Item = Pos>,
) {
    let Some(range) = sight(light) else { return };
    let range = range + [0, 1, 2, 1][(world.tick() / 7 % 4) as usize] * PIXEL;
    for pos in cells {
        let eyes = world.heroes().map(|hero| hero.at).filter(|&eye| world.sees(eye, pos, range));
        let eyes: Vec<_> = eyes.map(|eye| to_stage(world, eye)).collect();
        let (x, y) = to_stage(world, Point::centre_of(pos));
        let cell = Rect::new(x - CELL_PIXELS / 2, y - CELL_PIXELS / 2, CELL_PIXELS, CELL_PIXELS);
        if eyes.is_empty() {
            canvas.fill(cell, Colour::INK);
            continue;
        }
        let across = CELL_PIXELS / GRAIN;
        for index in 0..across * across {
            let patch = Rect::new(
                cell.x + index % across * GRAIN,
                cell.y + index / across * GRAIN,
                GRAIN,
                GRAIN,
            );
            let (x, y) = patch.centre();
            let nearest = eyes.iter().map(|eye| (eye.0 - x).pow(2) + (eye.1 - y).pow(2)).min();
            let shade = (nearest.unwrap_or(0) * SHADES / (range / PIXEL).pow(2)).min(SHADES);
            if shade > 0 && STAGE.inset(-GRAIN).contains((x, y)) {
                canvas.fill(patch, Colour::INK.faded(shade as f32 / SHADES as f32));
            }
        }
    }
}
