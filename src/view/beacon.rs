//! What picks a hero out: a white rim, which nothing else has, and as a crowd gathers a ring of the
//! hero's colour while the crowd itself grows dimmer.

use super::art::CELL_PIXELS;
use super::sprite::Sprite;
use super::stage::to_stage;
use super::{Canvas, Colour, Rect};
use crate::dungeon::{Hero, World};
use crate::model::Amulet;

/// The share of their light that monsters lose in a throng.
pub const DIMMING: f32 = 0.3;

/// How many monsters in view begin a crowd, and how many make a throng.
const CROWD: [f32; 2] = [12.0, 40.0];

/// The outer edge of the ring, in pixels.
const RADIUS: i32 = 14;

pub fn crowding(world: &World) -> f32 {
    let in_view = world.horde().iter().filter(|it| world.camera().shows(it.at, 0)).count();
    ((in_view as f32 - CROWD[0]) / (CROWD[1] - CROWD[0])).clamp(0.0, 1.0)
}

/// What goes under the hero's `sprite`.
pub fn draw(canvas: &mut Canvas, world: &World, hero: &Hero, sprite: Sprite, crowding: f32) {
    let (x, y) = to_stage(world, hero.at);
    if crowding > 0.0 {
        let colour = Colour::of_class(hero.player.class);
        ring(canvas, (x, y), [RADIUS - 3, RADIUS - 1], colour.faded(crowding));
        ring(canvas, (x, y), [RADIUS - 1, RADIUS], Colour::INK.faded(crowding));
        ring(canvas, (x, y), [0, RADIUS - 3], Colour::INK.faded(0.45 * crowding));
    }
    let strength = if hero.wears(Amulet::Invisibility) { 0.1 } else { 1.0 };
    let body = Rect::new(x, y - 1, 0, 0).centred(CELL_PIXELS, CELL_PIXELS);
    canvas.rim(sprite, body, Colour::WHITE.faded(strength));
}

/// Fills between two circles, a row of pixels at a time.
fn ring(canvas: &mut Canvas, (x, y): (i32, i32), radii: [i32; 2], colour: Colour) {
    for row in -radii[1]..radii[1] {
        let reach =
            |radius: i32| ((4 * radius.pow(2) - (2 * row + 1).pow(2)).max(0).isqrt() + 1) / 2;
        let [inner, outer] = radii.map(reach);
        for left in [x - outer, x + inner] {
            canvas.fill(Rect::new(left, y + row, outer - inner, 1), colour);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::dungeon::{Class, Entry, Party, Remains};
    use crate::model::Map;
    use crate::view::art::{Art, Sheet};
    use crate::view::stage::{self, Dressing};
    use crate::view::{Effects, Quad};

    /// The quads of the monsters and those of the heroes, each with its place in the draw list.
    fn actors(drawing: &str) -> [Vec<(usize, Quad)>; 2] {
        let entry = Entry { party: Party::of(&Class::ALL), ..Entry::default() };
        let (art, world) =
            (Art::default(), World::enter(&Remains::fresh(Map::drawn(drawing)), entry));
        let quads = stage::draw(&art, &world, &Effects::default(), &Dressing::default());
        let is_actor =
            |quad: &Quad| quad.picture.iter().any(|it| Arc::ptr_eq(it, art.sheet(Sheet::Actors)));
        let actors = quads.into_iter().enumerate().filter(|(_, quad)| is_actor(quad));
        <[_; 2]>::from(actors.partition(|(_, quad)| quad.from.y >= 4 * CELL_PIXELS))
    }

    #[test]
    fn heroes_are_in_front_of_a_throng_and_brighter_than_it() {
        let rows = "uuuuuuuuuuuuu ".repeat(4);
        let [monsters, heroes] = actors(&format!("{rows} uuuuuu@uuuuuu {rows}"));
        assert!(monsters.len() > 100 && heroes.len() == 4);
        assert!(monsters.last().unwrap().0 < heroes[0].0);
        assert!(monsters.iter().all(|(_, quad)| quad.tint.0[0] < 190));
        assert!(heroes.iter().all(|(_, quad)| quad.tint == Colour::WHITE));
    }

    #[test]
    fn a_few_monsters_keep_their_colours() {
        let [monsters, _] = actors("@......uuu");
        assert_eq!(Vec::from_iter(monsters.iter().map(|it| it.1.tint)), [Colour::WHITE; 3]);
    }
}
