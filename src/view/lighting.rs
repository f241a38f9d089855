//! Darkness in a dungeon: only what is near a hero, with no wall between, can be seen.

use super::art::CELL_PIXELS;
use super::stage::{STAGE, to_stage};
use super::{Canvas, Colour, Rect};
use crate::dungeon::{CELL, PIXEL, Point, World};
use crate::model::{Light, Pos};

/// Darkness is drawn in squares of this many pixels.
const GRAIN: i32 = 4;

/// How many steps there are from full light to none.
const SHADES: i32 = 8;

/// How far heroes see in this light, if there is a limit.
pub fn sight(light: Light) -> Option<i32> {
    (light < Light::DAY).then(|| {
        if light == Light::DARK { 5 * CELL / 2 } else { (4 + i32::from(light.0) * 3 / 2) * CELL }
    })
}

/// Whether some hero can see into `pos`.
pub fn is_seen(world: &World, pos: Pos, light: Light) -> bool {
    sight(light).is_none_or(|range| world.heroes().any(|hero| sees(world, hero.at, pos, range)))
}

fn sees(world: &World, eye: Point, pos: Pos, range: i32) -> bool {
    let centre = Point::centre_of(pos);
    if eye.distance_squared(centre) > (range + CELL).pow(2) {
        return false;
    }
    // Aiming just short of the cell's nearest point lights a wall's face even along a glancing line.
    let half = Point::new(1, 1) * (CELL / 2 + 1);
    let offset = eye.greatest(centre - half).least(centre + half) - eye;
    let steps = offset.gap(Point::default()) / (CELL / 4) + 1;
    let between = (1..steps)
        .map(|step| (eye + Point::new(offset.x * step / steps, offset.y * step / steps)).cell());
    between.filter(|&cell| cell != pos).all(|cell| !world.terrain().cell(cell).is_wall())
}

pub(super) fn draw(
    canvas: &mut Canvas,
    world: &World,
    light: Light,
    cells: impl Iterator<Item = Pos>,
) {
    let Some(range) = sight(light) else { return };
    let range = range + [0, 1, 2, 1][(world.tick() / 7 % 4) as usize] * PIXEL;
    for pos in cells {
        let eyes = world.heroes().map(|hero| hero.at).filter(|&eye| sees(world, eye, pos, range));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dungeon::{Entry, Remains};
    use crate::model::{Map, at};

    #[test]
    fn a_lamp_lights_further_but_not_through_walls() {
        let world =
            World::enter(&Remains::fresh(Map::drawn("@...... ####### .......")), Entry::default());
        assert!(is_seen(&world, at(1, 0), Light::DARK));
        assert!(!is_seen(&world, at(6, 0), Light::DARK));
        assert!(is_seen(&world, at(6, 0), Light::LAMP));
        assert!(is_seen(&world, at(3, 1), Light::LAMP), "the wall itself is lit");
        assert!(!is_seen(&world, at(1, 2), Light::LAMP));
        assert!(is_seen(&world, at(1, 2), Light::DAY));
    }
}
