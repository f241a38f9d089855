//! A dungeon as the camera sees it, drawn small for the shell to scale up by a whole factor.

use super::art::{Art, CELL_PIXELS};
use super::sprite::{Pose, Sprite, scatter};
use super::{Canvas, Colour, Effects, Quad, Rect, beacon, boss, feats, lighting, scenery};
use crate::dungeon::{
    Boss, CELL, Class, ExitKind, Heading, Hero, Kind, Lob, Monster, PIXEL, Point, Shooter, Status,
    World, stats,
};
use crate::model::{
    Amulet, Breed, Cell, Direction, Icon, ItemKind, Light, Marker, Pickup, Pos, Tile,
};

/// The stage's own pixels.
pub const STAGE: Rect = Rect::new(0, 0, stats::VIEW.x / PIXEL, stats::VIEW.y / PIXEL);

const HALF: i32 = CELL_PIXELS / 2;

/// How long something that was hit stays bright.
const WOUND_TICKS: u32 = 6;

/// What the adventure and the options add to a dungeon's look.
#[derive(Clone, Debug, Default)]
pub struct Dressing {
    pub light: Light,
    pub props: Vec<Prop>,
    /// The shut exits that an item would open.
    pub gated: Vec<Direction>,
    /// Those that a boss seals.
    pub sealed: Vec<Direction>,
    pub shake: bool,
    pub flashes: bool,
}

/// A thing of the story, on its marker.
#[derive(Clone, Copy, Debug)]
pub struct Prop {
    pub marker: Marker,
    pub icon: Icon,
    pub kind: ItemKind,
    /// Whether it is a lever that has been pulled, or the like.
    pub is_worked: bool,
}

/// Where a point of the world is on the stage.
pub fn to_stage(world: &World, point: Point) -> (i32, i32) {
    let offset = point - world.camera().corner;
    (offset.x.div_euclid(PIXEL), offset.y.div_euclid(PIXEL))
}

/// The cells that are wholly or partly in view.
pub fn cells_in_view(world: &World) -> impl Iterator<Item = Pos> + Clone + use<> {
    let margin = Point::new(3, 3) * PIXEL;
    let corner = world.camera().corner;
    let (first, last) = ((corner - margin).cell(), (corner + stats::VIEW + margin).cell());
    (first.y()..=last.y())
        .flat_map(move |y| (first.x()..=last.x()).filter_map(move |x| Pos::new(x, y)))
}

pub fn draw(art: &Art, world: &World, effects: &Effects, dressing: &Dressing) -> Vec<Quad> {
    let origin = if dressing.shake { effects.shake() } else { (0, 0) };
    let (canvas, crowding) = (Canvas::new(art, origin, 1), beacon::crowding(world));
    let mut stage = Stage { canvas, world, effects, dressing, crowding };
    stage.ground();
    scenery::draw(&mut stage.canvas, world);
    cells_in_view(world).for_each(|pos| stage.cell(pos));
    world.boss().inspect(|it| boss::draw_omen(&mut stage.canvas, world, it));
    stage.generators();
    stage.actors();
    stage.missiles();
    effects.draw(&mut stage.canvas, world, dressing.flashes);
    lighting::draw(&mut stage.canvas, world, dressing.light, cells_in_view(world));
    stage.bubbles();
    stage.badges();
    stage.canvas.quads
}

struct Stage<'a> {
    canvas: Canvas<'a>,
    world: &'a World,
    effects: &'a Effects,
    dressing: &'a Dressing,
    /// From 0 for a few monsters in view, to 1 for a throng.
    crowding: f32,
}

enum Actor<'a> {
    Hero(&'a Hero),
    Monster(&'a Monster),
    Boss(&'a Boss),
    Prop(Prop, Pos),
}

impl<'a> Stage<'a> {
    /// Draws `sprite` centred on `at`, and `lift` pixels above it.
    fn put(&mut self, sprite: Sprite, at: Point, lift: i32, tint: Colour) {
        let (x, y) = to_stage(self.world, at);
        self.canvas.tinted(sprite, x - HALF, y - HALF - lift, tint);
    }

    fn lay(&mut self, sprite: Sprite, pos: Pos) {
        self.put(sprite, Point::centre_of(pos), 0, Colour::WHITE);
    }

    /// Which of `frames` frames, each `ticks` long, something at `pos` shows. Neighbours differ.
    fn frame(&self, pos: Pos, ticks: u32, frames: u32) -> u8 {
        ((self.world.tick() + scatter(pos)) / ticks % frames) as u8
    }

    /// Floors and then walls, so that each sheet is one draw call. Solid rock darkens away from
    /// the rooms, which keeps the eye on them.
    fn ground(&mut self) {
        let (map, tiles) = (self.world.maze().map(), self.world.terrain().tiles());
        let lit = map.find(|cell| !cell.is_wall()).thickened();
        let dim = lit.grown();
        let light = |pos| {
            if lit.contains(pos) {
                1.0
            } else if dim.contains(pos) {
                0.72
            } else {
                0.55
            }
        };
        for walls in [false, true] {
            for pos in cells_in_view(self.world).filter(|&pos| map[pos].is_wall() == walls) {
                self.put(
                    Sprite::ground(map, pos, tiles[pos]),
                    Point::centre_of(pos),
                    0,
                    Colour::WHITE.shaded(light(pos)),
                );
            }
        }
    }

    fn cell(&mut self, pos: Pos) {
        let map = self.world.maze().map();
        let Some(sprite) = Sprite::over(map, pos).filter(|_| !matches!(map[pos], Cell::Secret(_)))
        else {
            return self.torch(pos);
        };
        match map[pos] {
            Cell::Breakable => self.lay(Sprite::cracks(self.world.terrain().cracks(pos)), pos),
            Cell::Chasm | Cell::SolidProp(_) | Cell::FlatProp(_) => {}
            Cell::Boss(kind) => self.lay(boss::lair(kind), pos),
            Cell::Block if self.effects.is_sliding(pos) => {}
            Cell::Block if self.world.maze().settled().contains(pos) => {
                self.lay(Sprite::SETTLED_BLOCK, pos)
            }
            Cell::Transporter => self.lay(sprite.after(self.frame(pos, 6, 4)), pos),
            Cell::ForceField => self.force_field(sprite, pos),
            Cell::Exit(direction) => self.exit(sprite, direction, pos),
            Cell::Marker(marker) => {
                let props = self.dressing.props.iter().filter(|prop| prop.marker == marker);
                if props.clone().all(|prop| prop.kind == ItemKind::Item) {
                    self.lay(sprite, pos);
                }
                for prop in props.filter(|prop| prop.kind == ItemKind::Item) {
                    self.hover(Sprite::item(prop.icon), pos, 4);
                    self.lay(Sprite::SPARKLE.after(self.frame(pos, 10, 4)), pos);
                }
            }
            Cell::Key | Cell::Pickup(Pickup::Upgrade(_) | Pickup::Amulet(_)) => {
                self.hover(sprite, pos, 0)
            }
            _ => self.lay(sprite, pos),
        }
    }

    fn hover(&mut self, sprite: Sprite, pos: Pos, height: i32) {
        let bob = [0, 1, 2, 1][usize::from(self.frame(pos, 12, 4))];
        self.put(sprite, Point::centre_of(pos), height + bob, Colour::WHITE);
    }

    /// Some straight stretches of wall carry a torch on their face. Secret walls do too.
    fn torch(&mut self, pos: Pos) {
        let faces_a_room = matches!(self.world.terrain().tiles()[pos], Tile::Wall(10 | 11))
            && pos.offset(0, 1).is_some();
        if faces_a_room && (pos.x() + pos.y() * 2) % 6 == 0 && self.dressing.light >= Light::DAY {
            self.lay(Sprite::TORCH.after(self.frame(pos, 7, 3)), pos);
        }
    }

    /// A field glimmers for a moment before it lights, as a warning.
    fn force_field(&mut self, lit: Sprite, pos: Pos) {
        const WARNING_TICKS: u32 = 20;
        let warming = self.world.tick() % stats::FIELD_PHASE_TICKS
            >= stats::FIELD_PHASE_TICKS - WARNING_TICKS;
        self.lay(Sprite::DARK_FIELD, pos);
        if self.world.fields_are_lit() || warming {
            let strength = if self.world.fields_are_lit() { 1.0 } else { 0.3 };
            self.put(
                lit.after(self.frame(pos, 5, 3)),
                Point::centre_of(pos),
                0,
                Colour::WHITE.faded(strength),
            );
        }
    }

    fn exit(&mut self, sprite: Sprite, direction: Direction, pos: Pos) {
        let (tint, overlay) = match self.world.exits().kind(direction) {
            ExitKind::Open => (Colour::WHITE, None),
            ExitKind::Deadly => (Colour::RED, Some(Sprite::DEADLY)),
            ExitKind::Shut if self.dressing.sealed.contains(&direction) => {
                (Colour::DIM, self.world.boss().map(|it| boss::seal(it.kind)))
            }
            ExitKind::Shut if self.dressing.gated.contains(&direction) => {
                (Colour::DIM, Some(Sprite::PADLOCK))
            }
            ExitKind::Shut => (Colour::FAINT, Some(Sprite::RUBBLE)),
        };
        self.put(sprite, Point::centre_of(pos), 0, tint);
        let pulse = (self.world.tick() as f32 / 12.0).sin() * 0.15 + 0.15;
        match overlay {
            Some(overlay) => self.lay(overlay, pos),
            None => {
                self.put(sprite, Point::centre_of(pos), 0, Colour::WHITE.faded(pulse).glowing())
            }
        }
    }

    fn generators(&mut self) {
        for generator in self.world.generators().iter() {
            let at = Point::centre_of(generator.cell);
            if self.world.camera().shows(at, CELL) {
                self.body(
                    Sprite::generator(generator.breed, generator.tier),
                    at,
                    0,
                    Colour::WHITE,
                    generator.wounded,
                );
            }
        }
    }

    /// A sprite that flashes for a moment after the tick when it was `wounded`.
    fn body(&mut self, sprite: Sprite, at: Point, lift: i32, tint: Colour, wounded: Option<u32>) {
        self.put(sprite, at, lift, tint);
        if self.dressing.flashes
            && wounded.is_some_and(|tick| self.world.tick() - tick < WOUND_TICKS)
        {
            (0..2).for_each(|_| self.put(sprite, at, lift, Colour::WHITE.glowing()));
        }
    }

    /// Monsters from the back to the front, over their shadows, and then the heroes.
    fn actors(&mut self) {
        let world = self.world;
        let monsters =
            world.horde().iter().filter(|monster| world.camera().shows(monster.at, CELL));
        let mut actors: Vec<_> =
            monsters.map(|monster| (monster.at, Actor::Monster(monster))).collect();
        for hero in world.heroes() {
            match hero.status {
                Status::Fallen(tick) if tick > 0 => {
                    self.put(Sprite::SKULL, hero.at, 0, Colour::of_class(hero.player.class))
                }
                Status::Out(tick) if world.tick() - tick >= stats::PARTING_TICKS => {}
                Status::Fallen(_) => {}
                Status::Active | Status::Out(_) => actors.push((hero.at, Actor::Hero(hero))),
            }
        }
        let props = self.standing();
        actors.extend(props.map(|(prop, pos)| (Point::centre_of(pos), Actor::Prop(prop, pos))));
        actors.extend(world.boss().map(|boss| (boss.at, Actor::Boss(boss))));
        actors.sort_by_key(|(at, actor)| (matches!(actor, Actor::Hero(_)), at.y));
        for &(at, _) in &actors {
            self.put(Sprite::SHADOW, at, -1, Colour::WHITE);
        }
        for (_, actor) in actors {
            match actor {
                Actor::Hero(hero) => self.hero(hero),
                Actor::Monster(monster) => self.monster(monster),
                Actor::Boss(it) => {
                    boss::draw_body(&mut self.canvas, world, it, self.dressing.flashes)
                }
                Actor::Prop(prop, pos) if prop.is_worked => {
                    self.lay(Sprite::second_look(prop.icon), pos)
                }
                Actor::Prop(prop, pos) => {
                    self.lay(Sprite::idling(prop.icon, world.tick() + scatter(pos)), pos)
                }
            }
        }
    }

    /// The people and scenery in view.
    fn standing(&self) -> impl Iterator<Item = (Prop, Pos)> + use<'a> {
        let world = self.world;
        let standing = self.dressing.props.iter().filter(|prop| prop.kind != ItemKind::Item);
        standing.flat_map(move |&prop| {
            let is_its = move |&pos: &Pos| world.terrain().cell(pos) == Cell::Marker(prop.marker);
            cells_in_view(world).filter(is_its).map(move |pos| (prop, pos))
        })
    }

    /// A bubble over the people and scenery that a hero is near, but not yet beside.
    fn bubbles(&mut self) {
        for (prop, pos) in
            self.standing().filter(|it| self.world.is_seen(it.1, self.dressing.light))
        {
            let at = Point::centre_of(pos);
            let gap = self.world.active_heroes().map(|hero| hero.at.gap(at)).min();
            if gap.is_some_and(|gap| (3 * CELL / 2..7 * CELL / 2).contains(&gap)) {
                let is_person = prop.kind == ItemKind::Person;
                self.hover(Sprite::BUBBLE.after(u8::from(!is_person)), pos, 15);
            }
        }
    }

    fn hero(&mut self, hero: &Hero) {
        let tick = self.world.tick();
        let row = Sprite::hero(hero.player.class);
        if let Status::Out(since) = hero.status {
            let left = 1.0 - (tick - since) as f32 / stats::PARTING_TICKS as f32;
            let spin = hero.facing.turned((tick - since) as i32 / 2);
            return self.put(
                row.posed(spin, Pose::Standing),
                hero.at,
                1,
                Colour::WHITE.faded(left),
            );
        }
        let pose =
            if hero.swinging > stats::SWING_TICKS / 2 || hero.reloading > stats::RELOAD_TICKS / 2 {
                Pose::Attacking
            } else if hero.velocity != Point::default() || hero.pushing.is_some() {
                Pose::walking(tick)
            } else {
                Pose::Standing
            };
        let tint = match () {
            () if self.effects.is_hurting(hero.seat) => Colour::RED,
            () if hero.wears(Amulet::Invisibility) => Colour::WHITE.faded(0.45),
            () if hero.dizzy > 0 => Colour::GREEN,
            () => Colour::WHITE,
        };
        let sprite = row.posed(feats::facing(hero), pose);
        feats::draw_behind(&mut self.canvas, self.world, hero);
        beacon::draw(&mut self.canvas, self.world, hero, sprite, self.crowding);
        self.put(sprite, hero.at, 1, tint);
        if hero.wears(Amulet::Invulnerability) {
            self.put(
                sprite,
                hero.at,
                1,
                Colour::GOLD.faded((tick as f32 / 6.0).sin() * 0.3 + 0.6).glowing(),
            );
        }
        if hero.stunned > 0 || hero.dizzy > 0 {
            self.put(Sprite::SPARKLE.after((tick / 5 % 4) as u8), hero.at, HALF, Colour::GOLD);
        }
    }

    fn monster(&mut self, monster: &Monster) {
        const ATTACK_TICKS: u32 = 12;
        let tick = self.world.tick();
        let row = match monster.kind {
            Kind::Bred(breed) => Sprite::monster(breed, monster.tier),
            Kind::Death => Sprite::DEATH,
            Kind::Thief => Sprite::THIEF,
        };
        let floats = matches!(monster.kind, Kind::Bred(Breed::Ghost) | Kind::Death);
        let gait = tick + scatter(monster.home);
        let pose = if monster.attacked.is_some_and(|since| tick - since < ATTACK_TICKS) {
            Pose::Attacking
        } else {
            Pose::walking(if monster.is_walking() || floats { gait } else { gait / 3 })
        };
        let lift = if floats { [1, 2, 3, 2][(gait / 8 % 4) as usize] } else { 1 };
        let tint = Colour::WHITE.faded(if monster.is_gone(tick) { 0.18 } else { 1.0 });
        let tint = tint.shaded(1.0 - beacon::DIMMING * self.crowding);
        self.body(row.posed(monster.facing, pose), monster.at, lift, tint, monster.wounded);
        if let Some(loot) = monster.loot {
            self.put(Sprite::pickup(loot), monster.at, 12, Colour::WHITE);
        }
    }

    fn missiles(&mut self) {
        for shot in self.world.shots() {
            let (row, facing) = match shot.shooter {
                Shooter::Hero(_, class @ Class::Warrior) => {
                    (Sprite::shot(class), shot.heading.turned(self.world.tick() as i32 / 2))
                }
                Shooter::Feat(_, Class::Valkyrie) => (Sprite::shot(Class::Wizard), shot.heading),
                Shooter::Hero(_, class) | Shooter::Feat(_, class) => {
                    (Sprite::shot(class), shot.heading)
                }
                Shooter::Demon => (Sprite::FIREBALL, shot.heading),
            };
            self.put(row.after(facing as u8), shot.at, 0, Colour::WHITE);
        }
        for &Lob { from, to, age, .. } in self.world.lobs() {
            let (age, flight) = (age as i32, stats::LOB_TICKS as i32);
            let under =
                from + Point::new((to.x - from.x) * age / flight, (to.y - from.y) * age / flight);
            self.put(Sprite::ROCK_MARK, to, 0, Colour::WHITE);
            self.put(
                Sprite::ROCK.after((age / 4 % 2) as u8),
                under,
                age * (flight - age) / 20,
                Colour::WHITE,
            );
        }
    }

    /// Each player's shape above their hero, and how far a push on a deadly exit has got.
    fn badges(&mut self) {
        let crowded = self.world.heroes().count() > 1;
        for hero in self.world.active_heroes() {
            let colour = Colour::of_class(hero.player.class);
            if crowded {
                let above = hero.at - Point::new(0, 14 * PIXEL);
                let hides_a_friend =
                    self.world.active_heroes().any(|it| it.at.gap(above) < HALF * PIXEL);
                self.put(
                    Sprite::badge(hero.seat),
                    above,
                    0,
                    colour.faded(if hides_a_friend { 0.3 } else { 1.0 }),
                );
            } else if hero.grace > stats::SMITTEN_TICKS {
                self.put(
                    Sprite::arrow(Heading::South),
                    hero.at,
                    17 + (hero.grace / 8 % 2) as i32,
                    colour,
                );
            }
            feats::draw_wait(&mut self.canvas, self.world, hero);
            let Some((pos, ticks)) = hero.pushing else { continue };
            if matches!(self.world.terrain().cell(pos), Cell::Exit(way) if self.world.exits().kind(way) == ExitKind::Deadly)
            {
                let (x, y) = to_stage(self.world, hero.at);
                let bar = Rect::new(x - HALF, y + HALF + 1, CELL_PIXELS, 3);
                self.canvas.fill(bar.inset(-1), Colour::INK);
                self.canvas.fill(
                    Rect { w: bar.w * ticks as i32 / stats::DEADLY_PUSH_TICKS as i32, ..bar },
                    Colour::RED,
                );
            }
        }
    }
}
