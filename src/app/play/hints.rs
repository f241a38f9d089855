//! A line of advice at the first meeting with each thing, said by `assets/lang/*/hints.json`.

use std::collections::BTreeSet;

use strum::{EnumIter, IntoStaticStr};

use super::seats::Seats;
use crate::app::controls::Device;
use crate::dungeon::{CELL, Class, Hero, Point, World};
use crate::locale::Message;
use crate::model::{Amulet, BossKind, Breed, Cell, Light, Pickup, Upgrade};
use crate::view::stage::cells_in_view;

/// How near a hero something must be to count as met.
const NEAR: i32 = 5 * CELL;

/// The settings file remembers these by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Hint {
    Key,
    Door,
    Breakable,
    Secret,
    Block,
    Transporter,
    Stun,
    ForceField,
    Chasm,
    Exit,
    Plate,
    Food,
    Jug,
    Poison,
    Treasure,
    Potion,
    Speed,
    Armour,
    Melee,
    ShotSpeed,
    ShotPower,
    Magic,
    Invisibility,
    Invulnerability,
    Repulsion,
    Bounce,
    Pierce,
    Ghost,
    Grunt,
    Demon,
    Lobber,
    Sorcerer,
    Generator,
    Death,
    Thief,
    Tusker,
    Sexton,
    Salamander,
    Charge,
    Shield,
    Blink,
    Roll,
    Stones,
    Backstab,
}

impl Message for Hint {
    const CATALOGUE: &'static str = "hints";
}

impl Hint {
    /// The nearest thing in sight whose hint isn't among `seen`.
    pub fn first_meeting(
        world: &World,
        light: Light,
        seen: &BTreeSet<String>,
        seats: &Seats,
    ) -> Option<(Self, Cell, Option<Device>)> {
        let maze = cells_in_view(world).map(|pos| (pos, world.terrain().cell(pos)));
        let monsters = world.horde().iter().map(|monster| (monster.cell, monster.spelling()));
        let generators =
            world.generators().iter().map(|it| (it.cell, Cell::Generator(it.breed, it.tier)));
        let met = maze.chain(monsters).chain(generators).filter_map(|(pos, cell)| {
            let hint = Self::of(cell).filter(|&hint| !seen.contains(<&str>::from(hint)))?;
            let gap = world.active_heroes().map(|hero| hero.at.gap(Point::centre_of(pos))).min()?;
            (gap <= NEAR && world.is_seen(pos, light)).then_some((gap, hint, cell))
        });
        let is_boss = |cell| matches!(cell, Cell::Boss(_));
        let nearest = met
            .min_by_key(|&(gap, _, cell)| (!is_boss(cell), gap))
            .map(|(_, hint, cell)| (hint, cell, None));
        nearest.or_else(|| {
            let besetter = world.besetters().next()?.spelling();
            world.active_heroes().find_map(|hero| {
                let device = seats.device_of(hero.seat)?;
                let hint =
                    Self::of_fight(hero, world).find(|&it| !seen.contains(<&str>::from(it)))?;
                Some((hint, besetter, Some(device)))
            })
        })
    }

    /// What a hero who is in a fight could learn from it.
    fn of_fight(hero: &Hero, world: &World) -> impl Iterator<Item = Self> {
        let feat = match hero.player.class {
            Class::Warrior => Self::Charge,
            Class::Valkyrie => Self::Shield,
            Class::Wizard => Self::Blink,
            Class::Elf => Self::Roll,
        };
        let is_fleeing = hero.reeling > 0 && world.besetters().any(|it| hero.flees(it.at));
        let lessons =
            [(true, feat), (world.is_camping(hero), Self::Stones), (is_fleeing, Self::Backstab)];
        lessons.into_iter().filter_map(|(is_due, hint)| is_due.then_some(hint))
    }

    const fn of(cell: Cell) -> Option<Self> {
        Some(match cell {
            Cell::Floor | Cell::Wall | Cell::Start | Cell::Marker(_) | Cell::TrapWall(_) => {
                return None;
            }
            Cell::SolidProp(_) | Cell::FlatProp(_) => return None,
            Cell::Chasm => Self::Chasm,
            Cell::Key => Self::Key,
            Cell::Door => Self::Door,
            Cell::Breakable => Self::Breakable,
            Cell::Secret(_) => Self::Secret,
            Cell::Block => Self::Block,
            Cell::Transporter => Self::Transporter,
            Cell::Stun => Self::Stun,
            Cell::ForceField => Self::ForceField,
            Cell::Exit(_) => Self::Exit,
            Cell::Plate(_) => Self::Plate,
            Cell::Pickup(pickup) => Self::of_pickup(pickup),
            Cell::Monster(Breed::Ghost, _) => Self::Ghost,
            Cell::Monster(Breed::Grunt, _) => Self::Grunt,
            Cell::Monster(Breed::Demon, _) => Self::Demon,
            Cell::Monster(Breed::Lobber, _) => Self::Lobber,
            Cell::Monster(Breed::Sorcerer, _) => Self::Sorcerer,
            Cell::Generator(..) => Self::Generator,
            Cell::Death => Self::Death,
            Cell::Thief => Self::Thief,
            Cell::Boss(BossKind::Tusker) => Self::Tusker,
            Cell::Boss(BossKind::Sexton) => Self::Sexton,
            Cell::Boss(BossKind::Salamander) => Self::Salamander,
        })
    }

    const fn of_pickup(pickup: Pickup) -> Self {
        match pickup {
            Pickup::Food => Self::Food,
            Pickup::Jug => Self::Jug,
            Pickup::Poison => Self::Poison,
            Pickup::Treasure => Self::Treasure,
            Pickup::Potion => Self::Potion,
            Pickup::Upgrade(Upgrade::Speed) => Self::Speed,
            Pickup::Upgrade(Upgrade::Armour) => Self::Armour,
            Pickup::Upgrade(Upgrade::Melee) => Self::Melee,
            Pickup::Upgrade(Upgrade::ShotSpeed) => Self::ShotSpeed,
            Pickup::Upgrade(Upgrade::ShotPower) => Self::ShotPower,
            Pickup::Upgrade(Upgrade::Magic) => Self::Magic,
            Pickup::Amulet(Amulet::Invisibility) => Self::Invisibility,
            Pickup::Amulet(Amulet::Invulnerability) => Self::Invulnerability,
            Pickup::Amulet(Amulet::Repulsion) => Self::Repulsion,
            Pickup::Amulet(Amulet::Bounce) => Self::Bounce,
            Pickup::Amulet(Amulet::Pierce) => Self::Pierce,
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_language_has_every_hint() {
        crate::locale::assert_complete::<super::Hint>();
    }
}
