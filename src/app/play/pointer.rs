//! What a hint shows in a dungeon: an arrow by the hero, a trail, and a mark on the cell to head for.

use crate::dungeon::stats::SECOND;
use crate::dungeon::{Point, World};
use crate::model::{Cell, CellSet, Pickup, Pos};
use crate::proof::paths::Paths;
use crate::view::stage::to_stage;
use crate::view::{Canvas, Colour, Rect};

const LIFETIME: u32 = 20 * SECOND;

pub struct Pointer {
    target: Pos,
    /// What was there. Once it has been taken, opened or pushed, the hint is spent.
    sought: Cell,
    /// The walk from the hero's cell to the target, or nothing if there is none.
    trail: Vec<Pos>,
    ticks_left: u32,
}

impl Pointer {
    pub fn to(target: Pos, world: &World) -> Self {
        let sought = world.terrain().cell(target);
        Self { target, sought, trail: trail(target, world), ticks_left: LIFETIME }
    }

    /// Follows one tick. Returns whether there is still something to point at.
    pub fn follow(&mut self, world: &World) -> bool {
        self.ticks_left = self.ticks_left.saturating_sub(1);
        if self.ticks_left.is_multiple_of(SECOND / 10) {
            self.trail = trail(self.target, world);
        }
        let is_thing = matches!(self.sought, Cell::Marker(_));
        let is_there = |pos: Pos| pos.distance_squared(self.target) <= is_thing.into();
        self.ticks_left > 0
            && world.terrain().cell(self.target) == self.sought
            && !world.active_heroes().any(|hero| is_there(hero.at.cell()))
    }

    /// On a canvas of the stage's own pixels. It moves by `clock`, which runs while the game waits.
    pub fn draw(&self, canvas: &mut Canvas, world: &World, clock: u32) {
        let Some(hero) = world.active_heroes().next() else { return };
        let strength = (self.ticks_left as f32 / SECOND as f32).min(1.0);
        let (gold, ink) = (Colour::GOLD.faded(strength), Colour::INK.faded(strength * 0.8));
        let middle = |pos| to_stage(world, Point::centre_of(pos));
        let beat = (clock as f32 / 8.0).sin();

        let steps = self.trail.len().saturating_sub(1);
        for (index, &pos) in self.trail[..steps].iter().enumerate().skip(2) {
            let ((x, y), is_crest) = (middle(pos), index % 6 == (clock / 6 % 6) as usize);
            let spot = Rect::new(x - 1, y - 1, 2, 2).inset(-i32::from(is_crest));
            canvas.fill(spot.inset(-1), ink);
            canvas.fill(spot, gold);
        }

        let (x, y) = middle(self.target);
        let mark = Rect::new(x - 10, y - 10, 20, 20).inset(beat.round() as i32);
        canvas.fill(mark.inset(2), Colour::GOLD.faded(strength * 0.16));
        for (rim, colour) in [(-1, ink), (0, gold)] {
            for (w, h) in [(6, 2), (2, 6)] {
                for x in [mark.x, mark.right() - w] {
                    for y in [mark.y, mark.bottom() - h] {
                        canvas.fill(Rect::new(x, y, w, h).inset(rim), colour);
                    }
                }
            }
        }

        let from = to_stage(world, hero.at);
        let to = middle(self.trail.get(2).copied().unwrap_or(self.target));
        let (sin, cos) = ((to.1 - from.1) as f32).atan2((to.0 - from.0) as f32).sin_cos();
        let reach = 17.0 + 1.5 * beat;
        let at = (from.0 + (cos * reach).round() as i32, from.1 + (sin * reach).round() as i32);
        dart(canvas, at, (cos, sin), strength);
    }
}

/// An arrowhead at any angle, with a lit half, a shaded half and a dark rim.
fn dart(canvas: &mut Canvas, (x, y): (i32, i32), (cos, sin): (f32, f32), strength: f32) {
    let square = (-8..=8).flat_map(|dy| (-8..=8).map(move |dx| (dx, dy)));
    let pixels = square.filter_map(|(dx, dy)| {
        let (along, across) =
            (dx as f32 * cos + dy as f32 * sin, dy as f32 * cos - dx as f32 * sin);
        let is_inside = across.abs() <= (6.5 - along) * 0.5 && along >= -2.0 - across.abs() * 0.6;
        let colour = if across * (cos - sin) < 0.0 { Colour::PAPER } else { Colour::GOLD };
        is_inside.then(|| (Rect::new(x + dx, y + dy, 1, 1), colour.faded(strength)))
    });
    for (pixel, _) in pixels.clone() {
        canvas.fill(pixel.inset(-1), Colour::INK.faded(strength * strength));
    }
    pixels.for_each(|(pixel, colour)| canvas.fill(pixel, colour));
}

/// It goes round what would hurt, or set something off, where it can.
fn trail(target: Pos, world: &World) -> Vec<Pos> {
    let Some(hero) = world.active_heroes().next() else { return Vec::new() };
    let (maze, end) = (world.maze(), CellSet::only(target));
    let floor: CellSet = maze.open().iter().filter(|&pos| maze.is_standing_room(pos)).collect();
    let price = |pos| match maze.map()[pos] {
        Cell::Marker(_) | Cell::Plate(_) => 100,
        Cell::Pickup(Pickup::Poison) | Cell::Stun | Cell::ForceField => 12,
        _ => 1,
    };
    let paths = Paths::walking(&CellSet::only(hero.at.cell()), &end, &(floor | end), price);
    paths.found.map(|end| paths.path_to(end)).unwrap_or_default()
}
