//! Where everything that a map can hold is on the sheets. Game, editor and export all look here.

use super::art::{CELL_PIXELS, COLOURS, Sheet, TILESETS};
use super::{Rect, scenery};
use crate::dungeon::{Class, Heading, Seat};
use crate::model::{
    BossKind, Breed, Cell, Direction, Icon, ItemKind, Map, Pickup, Pos, Side, Style, Tier, Tile,
    TrapGroup,
};

/// One 16x16 cell of a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sprite {
    pub sheet: Sheet,
    pub column: u8,
    pub row: u8,
}

impl Sprite {
    pub const SETTLED_BLOCK: Self = Self::thing(9, 0);
    pub const SECRET_BADGE: Self = Self::thing(14, 0);
    pub const SHADOW: Self = Self::thing(15, 0);
    pub const HEART: Self = Self::thing(11, 1);
    pub const SKULL: Self = Self::thing(12, 1);
    pub const HOURGLASS: Self = Self::thing(13, 1);
    pub const PADLOCK: Self = Self::thing(14, 1);
    pub const RUBBLE: Self = Self::thing(15, 1);
    pub const DEADLY: Self = Self::thing(12, 2);
    pub const KEY: Self = Self::thing(0, 0);
    pub const KEYBOARD: Self = Self::thing(4, 11);
    pub const GAMEPAD: Self = Self::thing(5, 11);
    pub const ROBOT: Self = Self::thing(6, 11);

    pub const LIT_LAMP: Self = Self::thing(12, 10);
    pub(super) const BUBBLE: Self = Self { sheet: Sheet::Props, column: 0, row: 5 };
    pub(super) const TORCH: Self = Self::thing(13, 2);
    pub(super) const DARK_FIELD: Self = Self::thing(10, 4);
    pub(super) const FIREBALL: Self = Self::thing(0, 8);
    pub(super) const ROCK: Self = Self::thing(8, 8);
    pub(super) const ROCK_MARK: Self = Self::thing(10, 8);
    pub(super) const SPARK: Self = Self::thing(0, 9);
    pub(super) const PUFF: Self = Self::thing(4, 9);
    pub(super) const SPARKLE: Self = Self::thing(8, 9);
    pub(super) const BURST: Self = Self::thing(12, 9);

    pub(super) const fn thing(column: u8, row: u8) -> Self {
        Self { sheet: Sheet::Things, column, row }
    }

    /// Its pixels on its sheet.
    pub const fn area(self) -> Rect {
        Rect::new(
            self.column as i32 * CELL_PIXELS,
            self.row as i32 * CELL_PIXELS,
            CELL_PIXELS,
            CELL_PIXELS,
        )
    }

    /// The sprite `frames` further along the same row.
    pub(super) const fn after(self, frames: u8) -> Self {
        Self { column: self.column + frames, ..self }
    }

    /// The wall or floor under a cell of `map`.
    pub fn ground(map: &Map, pos: Pos, tile: Tile) -> Self {
        match tile {
            Tile::Wall(variant) => Self::wall(map.wall_style, variant),
            Tile::Floor(variant) => Self::floor(map.floor_style, variant, floor_alternate(pos)),
        }
    }

    /// A style beyond those that were drawn wraps round, so that any map can be shown.
    pub const fn wall(style: Style, variant: u8) -> Self {
        Self {
            sheet: Sheet::Walls(style.tileset() % TILESETS),
            column: variant,
            row: style.colour() % COLOURS,
        }
    }

    pub const fn floor(style: Style, variant: u8, alternate: u8) -> Self {
        let sheet = Sheet::Floors(style.tileset() % TILESETS);
        Self { sheet, column: alternate * 8 + variant, row: style.colour() % COLOURS }
    }

    /// What an author sees over the ground at `pos`: as `of_cell`, but doors, chasms and some
    /// props join their neighbours.
    pub fn over(map: &Map, pos: Pos) -> Option<Self> {
        if map[pos] != Cell::Door {
            return scenery::at(map, pos).or(Self::of_cell(map[pos]));
        }
        let joins = |side| {
            pos.step(side).is_some_and(|next| map[next] == Cell::Door || map[next].is_wall())
        };
        Some(Self::door(
            Side::ALL.into_iter().rev().fold(0, |sum, side| sum << 1 | u8::from(joins(side))),
        ))
    }

    /// As `of_cell`, but a chasm holds what it would in `map`.
    pub const fn alone(cell: Cell, map: &Map) -> Option<Self> {
        match cell {
            Cell::Chasm => Some(scenery::Depth::of(map.floor_style).alone()),
            _ => Self::of_cell(cell),
        }
    }

    /// What stands for `cell` by itself, drawn over its wall or floor. It gives secret walls away.
    pub const fn of_cell(cell: Cell) -> Option<Self> {
        Some(match cell {
            Cell::Floor | Cell::Wall => return None,
            Cell::Start => Self::thing(6, 0),
            Cell::Key => Self::KEY,
            Cell::Door => Self::door(10),
            Cell::Breakable => Self::cracks(0),
            Cell::Secret(_) => Self::SECRET_BADGE,
            Cell::Block => Self::thing(8, 0),
            Cell::Transporter => Self::thing(6, 4),
            Cell::Stun => Self::thing(10, 0),
            Cell::ForceField => Self::thing(11, 4),
            Cell::Chasm => scenery::Depth::Water.alone(),
            Cell::SolidProp(prop) => scenery::solid(prop),
            Cell::FlatProp(prop) => scenery::flat(prop),
            Cell::Exit(direction) => Self::exit(direction),
            Cell::Plate(group) => Self::thing(group as u8, 4),
            Cell::TrapWall(group) => Self::trap_wall(group),
            Cell::Marker(_) => Self::thing(7, 0),
            Cell::Pickup(pickup) => Self::pickup(pickup),
            Cell::Generator(breed, tier) => Self::generator(breed, tier),
            Cell::Monster(breed, tier) => {
                Self::monster(breed, tier).posed(Heading::South, Pose::Standing)
            }
            Cell::Boss(kind) => Self::of_boss(kind),
            Cell::Death => Self::DEATH.posed(Heading::South, Pose::Standing),
            Cell::Thief => Self::THIEF.posed(Heading::South, Pose::Standing),
        })
    }

    pub const fn pickup(pickup: Pickup) -> Self {
        match pickup {
            Pickup::Food => Self::thing(1, 0),
            Pickup::Jug => Self::thing(2, 0),
            Pickup::Poison => Self::thing(3, 0),
            Pickup::Treasure => Self::thing(4, 0),
            Pickup::Potion => Self::thing(5, 0),
            Pickup::Upgrade(upgrade) => Self::thing(upgrade as u8, 1),
            Pickup::Amulet(amulet) => Self::thing(6 + amulet as u8, 1),
        }
    }

    /// A boss's face. Under it on the sheet are the mark of its lair, and the seal on its exits.
    pub const fn of_boss(kind: BossKind) -> Self {
        Self { sheet: Sheet::Bosses, column: 0, row: 3 * kind as u8 }
    }

    pub const fn exit(direction: Direction) -> Self {
        Self::thing(direction.code() - 1, 2)
    }

    pub const fn item(icon: Icon) -> Self {
        match (icon as u8).checked_sub(Icon::Cloak as u8) {
            None => Self::thing(icon as u8, 10),
            Some(place) => Self {
                sheet: Sheet::Props,
                column: place % 16,
                row: (place / 16 * 2).saturating_sub(1),
            },
        }
    }

    /// A person's other idle frame, or scenery that has been worked: a pulled lever, an open door.
    pub const fn second_look(icon: Icon) -> Self {
        let first = Self::item(icon);
        Self { row: first.row + !matches!(icon.kind(), ItemKind::Item) as u8, ..first }
    }

    /// A person's frame at `tick`.
    pub const fn idling(icon: Icon, tick: u32) -> Self {
        let breathes = matches!(icon.kind(), ItemKind::Person) && tick / 32 % 2 == 1;
        if breathes { Self::second_look(icon) } else { Self::item(icon) }
    }

    pub const fn facing_us(class: Class) -> Self {
        Self::hero(class).posed(Heading::South, Pose::Standing)
    }

    pub const fn generator(breed: Breed, tier: Tier) -> Self {
        Self::thing(breed as u8 * 3 + tier as u8, 5)
    }

    /// The shape that tells a player apart without colour. It is white, to be tinted.
    pub const fn badge(seat: Seat) -> Self {
        Self::thing(seat.index() as u8, 11)
    }

    pub const fn arrow(heading: Heading) -> Self {
        Self::thing(8 + heading as u8, 11)
    }

    pub const fn hero(class: Class) -> Self {
        Self::actor(class as u8)
    }

    /// One frame of the actor whose row this starts.
    pub const fn posed(self, facing: Heading, pose: Pose) -> Self {
        self.after(facing as u8 * 4 + pose as u8)
    }

    /// The first of the eight facings of a class's shot.
    pub(super) const fn shot(class: Class) -> Self {
        Self::thing(class as u8 % 2 * 8, 6 + class as u8 / 2)
    }

    /// The cracks on a wall that has taken `stage` hits.
    pub(super) const fn cracks(stage: u8) -> Self {
        Self::thing(11 + if stage < 2 { stage } else { 2 }, 0)
    }

    pub(super) const fn door(variant: u8) -> Self {
        Self::thing(variant, 3)
    }

    const fn trap_wall(group: TrapGroup) -> Self {
        Self::thing(3 + group as u8, 4)
    }

    /// The first frame on a row of the actors' sheet.
    pub(super) const fn actor(row: u8) -> Self {
        Self { sheet: Sheet::Actors, column: 0, row }
    }

    pub(super) const DEATH: Self = Self::actor(19);
    pub(super) const THIEF: Self = Self::actor(20);

    pub(super) const fn monster(breed: Breed, tier: Tier) -> Self {
        Self::actor(4 + breed as u8 * 3 + tier as u8)
    }
}

/// The frames that every actor has, for each facing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pose {
    Standing,
    LeftStep,
    RightStep,
    Attacking,
}

impl Pose {
    /// The frame of a walk at `tick`.
    pub const fn walking(tick: u32) -> Self {
        [Self::LeftStep, Self::Standing, Self::RightStep, Self::Standing][(tick / 6 % 4) as usize]
    }
}

/// A number that looks random but is always the same for a place.
pub(super) const fn scatter(pos: Pos) -> u32 {
    let mixed = (pos.index() as u32).wrapping_mul(0x9e37_79b1);
    (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 16
}

/// Which of a floor's four drawings a cell shows: mostly the two plain ones.
const fn floor_alternate(pos: Pos) -> u8 {
    match scatter(pos) % 24 {
        0 => 2,
        1 => 3,
        other => (other % 2) as u8,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use image::GenericImageView;
    use strum::IntoEnumIterator;

    use super::*;
    use crate::model::Item;
    use crate::view::art::Art;

    #[test]
    fn every_icon_has_a_drawing_of_its_own() {
        let art = Art::default();
        let pixels = |sprite: Sprite| {
            let Rect { x, y, .. } = sprite.area();
            art.sheet(sprite.sheet).view(x as u32, y as u32, 16, 16).to_image().into_raw()
        };
        let mut seen = HashSet::from([vec![0; 16 * 16 * 4]]);
        for icon in Icon::iter() {
            assert!(seen.insert(pixels(Sprite::item(icon))), "{icon:?}");
        }
        for icon in Icon::suiting(ItemKind::Person).chain([Icon::Lever, Icon::Door, Icon::Chest]) {
            assert!(seen.insert(pixels(Sprite::second_look(icon))), "{icon:?}");
        }
    }

    #[test]
    fn a_thing_with_no_icon_is_drawn_as_its_kind() {
        let shown = ItemKind::iter().map(|kind| Item { kind, ..Item::default() }.shown_icon());
        assert_eq!(Vec::from_iter(shown), [Icon::Bundle, Icon::Sign, Icon::Villager]);
    }
}
