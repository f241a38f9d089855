//! What the editor calls each cell, what it says the cell does, and where the palette keeps it.

use egui::{Align2, FontId, Painter, Rect, vec2};
use strum::VariantArray;

use crate::editor::names;
use crate::editor::widgets::{Textures, colour};
use crate::model::{Amulet, BossKind, Breed, Cell, Hidden, Pickup, Upgrade};
use crate::view::sprite::Sprite;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Group {
    Maze,
    Exits,
    Traps,
    Pickups,
    Horde,
    Bosses,
    Markers,
    SolidProps,
    FlatProps,
}

impl Group {
    pub fn name(self) -> &'static str {
        match self {
            Self::Maze => tr!("Maze"),
            Self::Exits => tr!("Exits"),
            Self::Traps => tr!("Traps"),
            Self::Pickups => tr!("Pickups"),
            Self::Horde => tr!("Monsters and generators"),
            Self::Bosses => tr!("Bosses"),
            Self::Markers => tr!("Item markers"),
            Self::SolidProps => tr!("Solid props"),
            Self::FlatProps => tr!("Flat props"),
        }
    }

    pub const fn of(cell: Cell) -> Self {
        use Cell::*;
        match cell {
            Floor | Wall | Chasm | Start | Key | Door | Breakable | Secret(_) | Block
            | Transporter => Self::Maze,
            Exit(_) => Self::Exits,
            Plate(_) | TrapWall(_) | Stun | ForceField => Self::Traps,
            Pickup(_) => Self::Pickups,
            Monster(..) | Generator(..) | Death | Thief => Self::Horde,
            Boss(_) => Self::Bosses,
            Marker(_) => Self::Markers,
            SolidProp(_) => Self::SolidProps,
            FlatProp(_) => Self::FlatProps,
        }
    }
}

pub fn name(cell: Cell) -> String {
    let name = match cell {
        Cell::Floor => tr!("Floor"),
        Cell::Wall => tr!("Wall"),
        Cell::Start => tr!("cell|Start"),
        Cell::Key => tr!("Key"),
        Cell::Door => tr!("Door"),
        Cell::Transporter => tr!("Transporter"),
        Cell::Breakable => tr!("Breakable wall"),
        Cell::ForceField => tr!("Force field"),
        Cell::Stun => tr!("Stun tile"),
        Cell::Block => tr!("Pushable block"),
        Cell::Secret(Hidden::Nothing) => tr!("Secret wall"),
        Cell::Secret(Hidden::Treasure) => tr!("Secret wall with treasure"),
        Cell::Secret(Hidden::Food) => tr!("Secret wall with food"),
        Cell::Secret(Hidden::Potion) => tr!("Secret wall with potion"),
        Cell::Pickup(pickup) => pickup_name(pickup),
        Cell::Death => tr!("monster|Death"),
        Cell::Thief => tr!("Thief"),
        Cell::Chasm => tr!("Water, lava or pit"),
        Cell::SolidProp(prop) => names::solid_prop(prop),
        Cell::FlatProp(prop) => names::flat_prop(prop),
        Cell::Boss(BossKind::Tusker) => tr!("Boss: Tusker"),
        Cell::Boss(BossKind::Sexton) => tr!("Boss: Sexton"),
        Cell::Boss(BossKind::Salamander) => tr!("Boss: Salamander"),
        Cell::Exit(direction) => return tr!("Exit: {0}", direction.said()),
        Cell::Plate(group) => return tr!("Trap plate {0}", group.number()),
        Cell::TrapWall(group) => return tr!("Trap wall {0}", group.number()),
        Cell::Marker(marker) => return tr!("Marker {0}", marker.number()),
        Cell::Monster(breed, tier) => {
            return tr!("{0}, tier {1}", breed_names(breed).0, tier as u8 + 1);
        }
        Cell::Generator(breed, tier) => {
            return tr!("{0}, tier {1}", breed_names(breed).1, tier as u8 + 1);
        }
    };
    name.to_owned()
}

fn pickup_name(pickup: Pickup) -> &'static str {
    match pickup {
        Pickup::Food => tr!("Food"),
        Pickup::Jug => tr!("Jug"),
        Pickup::Poison => tr!("Poison"),
        Pickup::Treasure => tr!("Treasure"),
        Pickup::Potion => tr!("Potion"),
        Pickup::Upgrade(Upgrade::Speed) => tr!("Speed upgrade"),
        Pickup::Upgrade(Upgrade::Armour) => tr!("Armour upgrade"),
        Pickup::Upgrade(Upgrade::Melee) => tr!("Melee upgrade"),
        Pickup::Upgrade(Upgrade::ShotSpeed) => tr!("Shot speed upgrade"),
        Pickup::Upgrade(Upgrade::ShotPower) => tr!("Shot power upgrade"),
        Pickup::Upgrade(Upgrade::Magic) => tr!("Magic upgrade"),
        Pickup::Amulet(Amulet::Invisibility) => tr!("Invisibility amulet"),
        Pickup::Amulet(Amulet::Invulnerability) => tr!("Invulnerability amulet"),
        Pickup::Amulet(Amulet::Repulsion) => tr!("Repulsion amulet"),
        Pickup::Amulet(Amulet::Bounce) => tr!("Bounce amulet"),
        Pickup::Amulet(Amulet::Pierce) => tr!("Pierce amulet"),
    }
}

/// The monster's name, and its generator's.
fn breed_names(breed: Breed) -> (&'static str, &'static str) {
    match breed {
        Breed::Ghost => (tr!("Ghost"), tr!("Ghost generator")),
        Breed::Grunt => (tr!("Grunt"), tr!("Grunt generator")),
        Breed::Demon => (tr!("Demon"), tr!("Demon generator")),
        Breed::Lobber => (tr!("Lobber"), tr!("Lobber generator")),
        Breed::Sorcerer => (tr!("Sorcerer"), tr!("Sorcerer generator")),
    }
}

pub fn purpose(cell: Cell) -> &'static str {
    match cell {
        Cell::Floor => tr!("Bare ground. Its shadows come from the walls beside it."),
        Cell::Wall => tr!("Nothing removes it. It joins its neighbours by itself."),
        Cell::Chasm => tr!("Stops feet, not shots. Water, lava or a pit, by the floor's style."),
        Cell::SolidProp(_) => tr!("Stops feet and shots for ever, but not light."),
        Cell::FlatProp(_) => tr!("Only for show: it plays as floor."),
        Cell::Start => tr!("Where the party appears. Painting it again moves it."),
        Cell::Key => tr!("Opens one run of doors, and is spent."),
        Cell::Door => tr!("One key opens every door joined to it by a side."),
        Cell::Breakable => tr!("Crumbles under shots."),
        Cell::Secret(_) => tr!("Looks like any wall to a player, until it is shot."),
        Cell::Block => tr!("Slides one cell when pushed, once, and sets."),
        Cell::Transporter => tr!("Takes the whole party to the nearest other one."),
        Cell::Stun => tr!("Holds a hero still for a moment."),
        Cell::ForceField => tr!("Hurts while it is lit."),
        Cell::Exit(_) => tr!("Leaves in this direction. In a map by itself, any exit wins."),
        Cell::Plate(_) => tr!("Removes every trap wall with the same sign."),
        Cell::TrapWall(_) => {
            tr!("Stands until a plate with the same sign is stepped on, or a rule opens it.")
        }
        Cell::Marker(_) => tr!("Where one of an adventure's people or things can stand."),
        Cell::Pickup(Pickup::Food) => tr!("Heals, and survives a shot."),
        Cell::Pickup(Pickup::Jug) => tr!("Heals, but breaks when shot."),
        Cell::Pickup(Pickup::Poison) => tr!("Hurts, and makes a hero dizzy."),
        Cell::Pickup(Pickup::Treasure) => tr!("Adds to the score."),
        Cell::Pickup(Pickup::Potion) => {
            tr!("Carried until used; then it strikes everything in view.")
        }
        Cell::Pickup(Pickup::Upgrade(_)) => tr!("Improves one hero for the rest of the game."),
        Cell::Pickup(Pickup::Amulet(Amulet::Invisibility)) => {
            tr!("For a while, monsters can't see the hero.")
        }
        Cell::Pickup(Pickup::Amulet(Amulet::Invulnerability)) => {
            tr!("For a while, nothing hurts the hero.")
        }
        Cell::Pickup(Pickup::Amulet(Amulet::Repulsion)) => {
            tr!("For a while, monsters flee from the hero.")
        }
        Cell::Pickup(Pickup::Amulet(Amulet::Bounce)) => tr!("For a while, shots bounce off walls."),
        Cell::Pickup(Pickup::Amulet(Amulet::Pierce)) => {
            tr!("The next few shots go through monsters.")
        }
        Cell::Monster(Breed::Ghost, _) => {
            tr!("Bursts on contact, and hurts a lot. The tier is its hit points.")
        }
        Cell::Monster(Breed::Grunt, _) => tr!("Walks up and clubs. The tier is its hit points."),
        Cell::Monster(Breed::Demon, _) => tr!("Bites, and spits fire along straight lines."),
        Cell::Monster(Breed::Lobber, _) => tr!("Keeps its distance, and throws over walls."),
        Cell::Monster(Breed::Sorcerer, _) => tr!("Blinks out, and can't be hit until it is back."),
        Cell::Generator(..) => tr!("Makes monsters of its tier until it is destroyed."),
        Cell::Death => tr!("Drains a hero's health. Only a potion kills it."),
        Cell::Thief => tr!("Robs the richest hero and runs. Drops the loot if shot."),
        Cell::Boss(BossKind::Tusker) => {
            tr!("Seals the ways onward. It charges, and is soft while dazed. Give it room to run.")
        }
        Cell::Boss(BossKind::Sexton) => {
            tr!("Seals the ways onward. He raises ghosts, and any monster near him protects him.")
        }
        Cell::Boss(BossKind::Salamander) => {
            tr!("Seals the ways onward. It sets the floor alight, so give the heroes cover.")
        }
    }
}

/// Draws what a cell's sprite doesn't say: a marker's number, or what a secret wall hides.
pub fn paint_detail(painter: &Painter, textures: &mut Textures, cell: Cell, rect: Rect) {
    use Cell::*;
    match cell {
        Secret(hidden) => {
            if let Some(pickup) = contents(hidden) {
                let corner = Rect::from_min_max(rect.center(), rect.max);
                textures.sprite(painter, Sprite::pickup(pickup), corner);
            }
        }
        Marker(marker) => {
            let font = FontId::monospace((rect.height() * 0.6).round().max(5.0));
            for (offset, ink) in [(1.0, colour::INK), (0.0, colour::TEXT)] {
                let at = rect.center() + vec2(offset, offset);
                painter.text(at, Align2::CENTER_CENTER, marker.number(), font.clone(), ink);
            }
        }
        Floor | Wall | Chasm | SolidProp(_) | FlatProp(_) | Start | Key | Door | Breakable
        | Block | Transporter | Stun | ForceField | Exit(_) | Plate(_) | TrapWall(_)
        | Pickup(_) | Monster(..) | Generator(..) | Death | Thief | Boss(_) => {}
    }
}

const fn contents(hidden: Hidden) -> Option<Pickup> {
    match hidden {
        Hidden::Nothing => None,
        Hidden::Treasure => Some(Pickup::Treasure),
        Hidden::Food => Some(Pickup::Food),
        Hidden::Potion => Some(Pickup::Potion),
    }
}
