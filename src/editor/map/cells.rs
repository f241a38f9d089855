//! What the editor calls each cell, what it says the cell does, and where the palette keeps it.

use egui::{Align2, FontId, Painter, Rect, vec2};
use strum::{Display, VariantArray};

use crate::editor::widgets::{Textures, colour};
use crate::model::{Amulet, BossKind, Breed, Cell, Hidden, Pickup, SolidProp, Upgrade};
use crate::view::sprite::Sprite;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub enum Group {
    Maze,
    Exits,
    Traps,
    Pickups,
    #[strum(to_string = "Monsters and generators")]
    Horde,
    #[strum(to_string = "Item markers")]
    Markers,
    #[strum(to_string = "Solid props")]
    SolidProps,
    #[strum(to_string = "Flat props")]
    FlatProps,
}

impl Group {
    pub const fn of(cell: Cell) -> Self {
        use Cell::*;
        match cell {
            Floor | Wall | Chasm | Start | Key | Door | Breakable | Secret(_) | Block
            | Transporter => Self::Maze,
            Exit(_) => Self::Exits,
            Plate(_) | TrapWall(_) | Stun | ForceField => Self::Traps,
            Pickup(_) => Self::Pickups,
            Monster(..) | Generator(..) | Death | Thief | Boss(_) => Self::Horde,
            Marker(_) => Self::Markers,
            SolidProp(_) => Self::SolidProps,
            FlatProp(_) => Self::FlatProps,
        }
    }
}

pub fn name(cell: Cell) -> String {
    match cell {
        Cell::Breakable => "Breakable wall".into(),
        Cell::ForceField => "Force field".into(),
        Cell::Stun => "Stun tile".into(),
        Cell::Block => "Pushable block".into(),
        Cell::Secret(Hidden::Nothing) => "Secret wall".into(),
        Cell::Secret(hidden) => {
            format!("Secret wall with {}", format!("{hidden:?}").to_lowercase())
        }
        Cell::Exit(direction) => format!("Exit: {direction}"),
        Cell::Plate(group) => format!("Trap plate {}", group as u8 + 1),
        Cell::TrapWall(group) => format!("Trap wall {}", group as u8 + 1),
        Cell::Marker(marker) => format!("Marker {}", marker.number()),
        Cell::Pickup(Pickup::Upgrade(Upgrade::ShotSpeed)) => "Shot speed upgrade".into(),
        Cell::Pickup(Pickup::Upgrade(Upgrade::ShotPower)) => "Shot power upgrade".into(),
        Cell::Pickup(Pickup::Upgrade(upgrade)) => format!("{upgrade:?} upgrade"),
        Cell::Pickup(Pickup::Amulet(amulet)) => format!("{amulet:?} amulet"),
        Cell::Pickup(pickup) => format!("{pickup:?}"),
        Cell::Monster(breed, tier) => format!("{breed:?}, tier {}", tier as u8 + 1),
        Cell::Generator(breed, tier) => format!("{breed:?} generator, tier {}", tier as u8 + 1),
        Cell::SolidProp(SolidProp::WineRack) => "Wine rack".into(),
        Cell::SolidProp(SolidProp::FruitTree) => "Fruit tree".into(),
        Cell::SolidProp(SolidProp::DeadTree) => "Dead tree".into(),
        Cell::SolidProp(prop) => format!("{prop:?}"),
        Cell::FlatProp(prop) => format!("{prop:?}"),
        Cell::Boss(kind) => format!("Boss: {kind:?}"),
        Cell::Chasm
        | Cell::Floor
        | Cell::Wall
        | Cell::Start
        | Cell::Key
        | Cell::Door
        | Cell::Transporter
        | Cell::Death
        | Cell::Thief => format!("{cell:?}"),
    }
}

pub const fn purpose(cell: Cell) -> &'static str {
    match cell {
        Cell::Floor => "Bare ground. Its shadows come from the walls beside it.",
        Cell::Wall => "Nothing removes it. It joins its neighbours by itself.",
        Cell::Chasm => "Stops feet, not shots. Water, lava or a pit, by the floor's style.",
        Cell::SolidProp(_) => "Stops feet and shots for ever, but not light.",
        Cell::FlatProp(_) => "Only for show: it plays as floor.",
        Cell::Start => "Where the party appears. Painting it again moves it.",
        Cell::Key => "Opens one run of doors, and is spent.",
        Cell::Door => "One key opens every door joined to it by a side.",
        Cell::Breakable => "Crumbles under shots.",
        Cell::Secret(_) => "Looks like any wall to a player, until it is shot.",
        Cell::Block => "Slides one cell when pushed, once, and sets.",
        Cell::Transporter => "Takes the whole party to the nearest other one.",
        Cell::Stun => "Holds a hero still for a moment.",
        Cell::ForceField => "Hurts while it is lit.",
        Cell::Exit(_) => "Leaves in this direction. In a map by itself, any exit wins.",
        Cell::Plate(_) => "Removes every trap wall with the same sign.",
        Cell::TrapWall(_) => {
            "Stands until a plate with the same sign is stepped on, or a rule opens it."
        }
        Cell::Marker(_) => "Where one of an adventure's people or things can stand.",
        Cell::Pickup(Pickup::Food) => "Heals, and survives a shot.",
        Cell::Pickup(Pickup::Jug) => "Heals, but breaks when shot.",
        Cell::Pickup(Pickup::Poison) => "Hurts, and makes a hero dizzy.",
        Cell::Pickup(Pickup::Treasure) => "Adds to the score.",
        Cell::Pickup(Pickup::Potion) => "Carried until used; then it strikes everything in view.",
        Cell::Pickup(Pickup::Upgrade(_)) => "Improves one hero for the rest of the game.",
        Cell::Pickup(Pickup::Amulet(Amulet::Invisibility)) => {
            "For a while, monsters can't see the hero."
        }
        Cell::Pickup(Pickup::Amulet(Amulet::Invulnerability)) => {
            "For a while, nothing hurts the hero."
        }
        Cell::Pickup(Pickup::Amulet(Amulet::Repulsion)) => {
            "For a while, monsters flee from the hero."
        }
        Cell::Pickup(Pickup::Amulet(Amulet::Bounce)) => "For a while, shots bounce off walls.",
        Cell::Pickup(Pickup::Amulet(Amulet::Pierce)) => "The next few shots go through monsters.",
        Cell::Monster(Breed::Ghost, _) => {
            "Bursts on contact, and hurts a lot. The tier is its hit points."
        }
        Cell::Monster(Breed::Grunt, _) => "Walks up and clubs. The tier is its hit points.",
        Cell::Monster(Breed::Demon, _) => "Bites, and spits fire along straight lines.",
        Cell::Monster(Breed::Lobber, _) => "Keeps its distance, and throws over walls.",
        Cell::Monster(Breed::Sorcerer, _) => "Blinks out, and can't be hit until it is back.",
        Cell::Generator(..) => "Makes monsters of its tier until it is destroyed.",
        Cell::Death => "Drains a hero's health. Only a potion kills it.",
        Cell::Thief => "Robs the richest hero and runs. Drops the loot if shot.",
        Cell::Boss(BossKind::Tusker) => {
            "Seals the ways onward. It charges, and is soft while dazed. Give it room to run."
        }
        Cell::Boss(BossKind::Sexton) => {
            "Seals the ways onward. He raises ghosts, and any monster near him protects him."
        }
        Cell::Boss(BossKind::Salamander) => {
            "Seals the ways onward. It sets the floor alight, so give the heroes cover."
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
