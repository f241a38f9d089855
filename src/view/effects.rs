//! Sparks, puffs, floating scores and shakes. They follow the world's events and never affect it.

use super::art::CELL_PIXELS;
use super::sprite::Sprite;
use super::stage::{STAGE, to_stage};
use super::{Align, Canvas, Colour, Rect, boss};
use crate::dungeon::{
    Attack, CELL, Class, Event, Harm, Heading, Kind, PIXEL, Point, Rng, Seat, World, stats,
};
use crate::model::{Cell, Pickup, Pos};

const FRAME_TICKS: u32 = 4;
const SLIDE_TICKS: u32 = 10;
const FLOAT_TICKS: u32 = 50;
const CHIP_TICKS: u32 = 24;
const FLASH_TICKS: u32 = 14;
const HURT_TICKS: u32 = 8;

#[derive(Clone, Debug)]
enum Look {
    /// Four frames from this one on.
    Animation(Sprite),
    /// A door or a wall going down into the floor.
    Sinking(Sprite),
    /// A pushed block, on its way into its cell.
    Sliding(Heading),
    Number(String, Colour),
    /// A cell that has just been struck.
    Glare(Colour),
    /// A speck that is thrown up at this velocity, and falls.
    Chip(Point, Colour),
}

impl Look {
    const fn lifetime(&self) -> u32 {
        match self {
            Self::Animation(_) => 4 * FRAME_TICKS,
            Self::Sinking(_) | Self::Sliding(_) | Self::Glare(_) => SLIDE_TICKS,
            Self::Number(..) => FLOAT_TICKS,
            Self::Chip(..) => CHIP_TICKS,
        }
    }
}

#[derive(Clone, Debug)]
struct Particle {
    look: Look,
    at: Point,
    age: u32,
}

#[derive(Clone, Debug)]
pub struct Effects {
    particles: Vec<Particle>,
    /// Ticks left of each.
    shake: u32,
    flash: u32,
    hurt: [u32; 4],
    scatter: Rng,
}

impl Default for Effects {
    fn default() -> Self {
        Self { particles: Vec::new(), shake: 0, flash: 0, hurt: [0; 4], scatter: Rng::new(0) }
    }
}

impl Effects {
    /// Ages everything by a tick, and starts what the world's latest events call for.
    pub fn follow(&mut self, world: &World) {
        self.particles.retain_mut(|particle| {
            particle.age += 1;
            particle.age < particle.look.lifetime()
        });
        for timer in self.hurt.iter_mut().chain([&mut self.shake, &mut self.flash]) {
            *timer = timer.saturating_sub(1);
        }
        for &event in world.events() {
            self.start(event, world);
        }
        for hero in world.active_heroes().filter(|hero| hero.cooldown == 1) {
            self.animate(Sprite::SPARKLE, hero.at);
        }
    }

    /// How far the stage is shaken, in its own pixels.
    pub fn shake(&self) -> (i32, i32) {
        let way =
            Heading::ALL[(self.shake * 3 % 8) as usize].delta() * self.shake.div_ceil(8) as i32;
        (way.x, way.y)
    }

    pub fn is_hurting(&self, seat: Seat) -> bool {
        self.hurt[seat.index()] > 0
    }

    /// Whether the block at `pos` is still being drawn on its way there.
    pub(super) fn is_sliding(&self, pos: Pos) -> bool {
        self.particles.iter().any(|it| matches!(it.look, Look::Sliding(_)) && it.at.cell() == pos)
    }

    pub fn start(&mut self, event: Event, world: &World) {
        let centre = Point::centre_of;
        match event {
            Event::Joined { at, .. } | Event::Exited { at, .. } | Event::Stunned { at } => {
                self.animate(Sprite::SPARKLE, at)
            }
            Event::Feat { class: Class::Wizard, from, to } => {
                self.ring(Sprite::BURST, from, stats::BLINK_BURST * 2 / 3);
                let step = Point::new((to.x - from.x) / 4, (to.y - from.y) / 4);
                (1..=4).for_each(|steps| self.animate(Sprite::SPARKLE, from + step * steps));
            }
            Event::Feat { class: Class::Warrior | Class::Elf, from, .. } => {
                self.animate(Sprite::PUFF, from)
            }
            Event::Turned { at } => self.ring(Sprite::SPARK, at, CELL / 4),
            Event::KeyTaken { at } => self.animate(Sprite::SPARKLE, centre(at)),
            Event::Transported { to } => {
                self.flash = FLASH_TICKS / 2;
                self.ring(Sprite::SPARKLE, centre(to), CELL);
            }
            Event::Hurt { seat, at, amount, by } => {
                self.hurt[seat.index()] = HURT_TICKS;
                self.chips(at, 2, Colour::RED);
                self.shake = self.shake.max(if amount >= 15 || by == Harm::Death { 6 } else { 0 });
            }
            Event::Fell { at, .. } => {
                self.shake = 16;
                self.ring(Sprite::PUFF, at, CELL / 2);
            }
            Event::Scored { seat, at, points } => {
                let colour = world
                    .hero(seat)
                    .map_or(Colour::GOLD, |hero| Colour::of_class(hero.player.class));
                self.add(Look::Number(points.to_string(), colour), at);
            }
            Event::Took { at, pickup: Pickup::Food | Pickup::Jug, .. } => {
                self.add(
                    Look::Number(format!("+{}", stats::FOOD_HEALTH), Colour::PAPER),
                    centre(at),
                );
            }
            Event::Took { at, pickup: Pickup::Upgrade(_) | Pickup::Amulet(_), .. } => {
                self.ring(Sprite::SPARKLE, centre(at), CELL / 2);
            }
            Event::Took { at, .. } => self.animate(Sprite::SPARKLE, centre(at)),
            Event::Smashed { at, .. } | Event::Cracked { at } => {
                self.chips(centre(at), 5, Colour::DIM)
            }
            Event::Blast { at } => {
                (self.flash, self.shake) = (FLASH_TICKS, 20);
                (1..=3).for_each(|cells| self.ring(Sprite::SPARKLE, at, cells * 2 * CELL));
            }
            Event::DoorOpened { at } => Sprite::of_cell(Cell::Door)
                .into_iter()
                .for_each(|door| self.add(Look::Sinking(door), centre(at))),
            Event::TrapWallSank { at } => {
                self.shake = self.shake.max(8);
                self.add(Look::Sinking(Sprite::wall(world.maze().map().wall_style, 0)), centre(at));
            }
            Event::Crumbled { at } => {
                self.animate(Sprite::PUFF, centre(at));
                self.chips(centre(at), 10, Colour::DIM);
            }
            Event::Pushed { to, towards } => {
                self.add(Look::Sliding(Heading::of_side(towards)), centre(to))
            }
            Event::ShotSpent { at } | Event::MonsterHit { at } | Event::Stolen { at, .. } => {
                self.animate(Sprite::SPARK, at)
            }
            Event::MonsterKilled { at, kind: Kind::Death } => {
                self.ring(Sprite::BURST, at, CELL / 2)
            }
            Event::MonsterKilled { at, .. } | Event::Vanished { at } | Event::Landed { at } => {
                self.animate(Sprite::PUFF, at);
                self.chips(at, 3, Colour::PAPER);
            }
            Event::GeneratorHit { at } => self.chips(centre(at), 4, Colour::GOLD),
            Event::GeneratorDestroyed { at } => {
                self.shake = self.shake.max(8);
                self.animate(Sprite::BURST, centre(at));
                self.chips(centre(at), 12, Colour::GOLD);
            }
            Event::BossRoared { at } => {
                self.shake = 24;
                self.ring(Sprite::PUFF, at, 2 * CELL);
            }
            Event::BossStruck { attack, at } => self.show_attack(attack, at, world),
            Event::BossHit { at, is_guarded: true } => self.chips(at, 2, Colour::DIM),
            Event::BossHit { at, is_guarded: false } => self.animate(Sprite::SPARK, at),
            Event::BossBeaten { at } => {
                (self.flash, self.shake) = (FLASH_TICKS, 40);
                (0..4).for_each(|halves| self.ring(Sprite::BURST, at, halves * CELL / 2));
                self.chips(at, 60, Colour::GOLD);
            }
            _ => {}
        }
    }

    fn show_attack(&mut self, attack: Attack, at: Point, world: &World) {
        let (look, shake) = match attack {
            Attack::Volley => return,
            Attack::Charge => {
                self.shake = 16;
                return self.chips(at, 16, Colour::DIM);
            }
            Attack::Stomp | Attack::Rockfall => (Sprite::PUFF, 16),
            Attack::Raise | Attack::Curse => (Sprite::SPARKLE, 0),
            Attack::Toll => (Sprite::SPARKLE, 12),
            Attack::Breath | Attack::Inferno => (Sprite::BURST, 8),
        };
        self.shake = self.shake.max(shake);
        for at in world.boss().iter().flat_map(|boss| boss.omen.iter()).map(Point::centre_of) {
            self.add(Look::Glare(boss::colour_of(attack)), at);
            self.animate(look, at);
            self.chips(at, 3 * u32::from(attack == Attack::Rockfall), Colour::DIM);
        }
    }

    fn add(&mut self, look: Look, at: Point) {
        self.particles.push(Particle { look, at, age: 0 });
    }

    fn animate(&mut self, first: Sprite, at: Point) {
        self.add(Look::Animation(first), at);
    }

    fn ring(&mut self, first: Sprite, at: Point, radius: i32) {
        for heading in Heading::ALL {
            self.animate(first, at + heading.delta() * heading.pace(radius));
        }
    }

    fn chips(&mut self, at: Point, count: u32, colour: Colour) {
        for _ in 0..count {
            let velocity = Point::new(self.scatter.within(-14..=14), self.scatter.within(-30..=-8));
            self.add(Look::Chip(velocity, colour), at);
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, world: &World, flashes: bool) {
        for &Particle { ref look, at, age } in &self.particles {
            let (x, y) = to_stage(world, at);
            let cell =
                Rect::new(x - CELL_PIXELS / 2, y - CELL_PIXELS / 2, CELL_PIXELS, CELL_PIXELS);
            let left = 1.0 - age as f32 / look.lifetime() as f32;
            let span = (left * CELL_PIXELS as f32) as i32;
            match look {
                Look::Animation(first) => {
                    canvas.sprite(first.after((age / FRAME_TICKS) as u8), cell.x, cell.y)
                }
                Look::Sinking(sprite) => {
                    let from = Rect { h: span, ..sprite.area() };
                    canvas.part(
                        sprite.sheet,
                        from,
                        Rect { y: cell.bottom() - span, h: span, ..cell },
                        Colour::WHITE,
                    );
                }
                Look::Sliding(way) => canvas.sprite(
                    Sprite::SETTLED_BLOCK,
                    cell.x - way.delta().x * span,
                    cell.y - way.delta().y * span,
                ),
                Look::Glare(colour) => canvas.fill(cell, colour.faded(0.6 * left)),
                Look::Number(text, colour) => {
                    let area = cell.centred(40, 12).shifted(0, -8 - age as i32 / 4);
                    canvas.label(text, area, Align::Centre, colour.faded(left * 3.0));
                }
                Look::Chip(velocity, colour) => {
                    let flown = *velocity * age as i32 + Point::new(0, age.pow(2) as i32);
                    canvas.fill(
                        Rect::new(x + flown.x / PIXEL, y + flown.y / PIXEL, 2, 2),
                        colour.faded(left * 2.0),
                    );
                }
            }
        }
        if flashes && self.flash > 0 {
            canvas.fill(
                STAGE.inset(-CELL_PIXELS),
                Colour::WHITE.faded(self.flash as f32 / FLASH_TICKS as f32 * 0.7),
            );
        }
    }
}
