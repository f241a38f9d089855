//! What the editor calls the values that files spell in English.

use crate::bot::Skill;
use crate::dungeon::Class;
use crate::generator::LevelStyle;
use crate::model::{FlatProp, Icon, ItemKind, Music, SolidProp};

pub fn solid_prop(prop: SolidProp) -> &'static str {
    match prop {
        SolidProp::Tomb => tr!("Tomb"),
        SolidProp::Gravestone => tr!("Gravestone"),
        SolidProp::Pillar => tr!("Pillar"),
        SolidProp::Statue => tr!("Statue"),
        SolidProp::Bell => tr!("Bell"),
        SolidProp::Altar => tr!("Altar"),
        SolidProp::Bookshelf => tr!("Bookshelf"),
        SolidProp::Desk => tr!("Desk"),
        SolidProp::Mirror => tr!("Mirror"),
        SolidProp::Armour => tr!("Armour"),
        SolidProp::Globe => tr!("Globe"),
        SolidProp::WineRack => tr!("Wine rack"),
        SolidProp::Cart => tr!("Cart"),
        SolidProp::Boulder => tr!("Boulder"),
        SolidProp::Crystals => tr!("Crystals"),
        SolidProp::Toadstool => tr!("Toadstool"),
        SolidProp::Stalagmite => tr!("Stalagmite"),
        SolidProp::Logs => tr!("Logs"),
        SolidProp::Tree => tr!("Tree"),
        SolidProp::FruitTree => tr!("Fruit tree"),
        SolidProp::DeadTree => tr!("Dead tree"),
        SolidProp::Pine => tr!("Pine"),
        SolidProp::Stump => tr!("Stump"),
        SolidProp::Bush => tr!("Bush"),
        SolidProp::Hay => tr!("Hay"),
        SolidProp::Fence => tr!("Fence"),
        SolidProp::Barrel => tr!("Barrel"),
        SolidProp::Crate => tr!("Crate"),
        SolidProp::Sacks => tr!("Sacks"),
        SolidProp::Beehive => tr!("Beehive"),
        SolidProp::Anvil => tr!("Anvil"),
        SolidProp::Furnace => tr!("Furnace"),
        SolidProp::Ingots => tr!("Ingots"),
        SolidProp::Coal => tr!("Coal"),
        SolidProp::Cog => tr!("Cog"),
        SolidProp::Cauldron => tr!("Cauldron"),
    }
}

pub fn flat_prop(prop: FlatProp) -> &'static str {
    match prop {
        FlatProp::Bones => tr!("Bones"),
        FlatProp::Cobweb => tr!("Cobweb"),
        FlatProp::Rubble => tr!("Rubble"),
        FlatProp::Slab => tr!("Slab"),
        FlatProp::Papers => tr!("Papers"),
        FlatProp::Carpet => tr!("Carpet"),
        FlatProp::Shards => tr!("Shards"),
        FlatProp::Grate => tr!("Grate"),
        FlatProp::Rails => tr!("Rails"),
        FlatProp::Pebbles => tr!("Pebbles"),
        FlatProp::Puddle => tr!("Puddle"),
        FlatProp::Moss => tr!("Moss"),
        FlatProp::Flowers => tr!("Flowers"),
        FlatProp::Tufts => tr!("Tufts"),
        FlatProp::Leaves => tr!("Leaves"),
        FlatProp::Reeds => tr!("Reeds"),
        FlatProp::Straw => tr!("Straw"),
        FlatProp::Crops => tr!("Crops"),
        FlatProp::Boards => tr!("Boards"),
        FlatProp::Flour => tr!("Flour"),
        FlatProp::Embers => tr!("Embers"),
        FlatProp::Soot => tr!("Soot"),
        FlatProp::Chains => tr!("Chains"),
        FlatProp::Fissure => tr!("Fissure"),
    }
}

pub fn icon(icon: Icon) -> &'static str {
    match icon {
        Icon::Bundle => tr!("icon|bundle"),
        Icon::Lamp => tr!("icon|lamp"),
        Icon::Key => tr!("icon|key"),
        Icon::Rope => tr!("icon|rope"),
        Icon::Coin => tr!("icon|coin"),
        Icon::Glove => tr!("icon|glove"),
        Icon::Bell => tr!("icon|bell"),
        Icon::Gem => tr!("icon|gem"),
        Icon::Book => tr!("icon|book"),
        Icon::Bottle => tr!("icon|bottle"),
        Icon::Horn => tr!("icon|horn"),
        Icon::Feather => tr!("icon|feather"),
        Icon::Cloak => tr!("icon|cloak"),
        Icon::Oilcan => tr!("icon|oilcan"),
        Icon::Letter => tr!("icon|letter"),
        Icon::Map => tr!("icon|map"),
        Icon::Ring => tr!("icon|ring"),
        Icon::Sword => tr!("icon|sword"),
        Icon::Bread => tr!("icon|bread"),
        Icon::Fish => tr!("icon|fish"),
        Icon::Flower => tr!("icon|flower"),
        Icon::Candle => tr!("icon|candle"),
        Icon::Crown => tr!("icon|crown"),
        Icon::Bone => tr!("icon|bone"),
        Icon::Shovel => tr!("icon|shovel"),
        Icon::Hammer => tr!("icon|hammer"),
        Icon::Apple => tr!("icon|apple"),
        Icon::Bucket => tr!("icon|bucket"),
        Icon::Villager => tr!("icon|villager"),
        Icon::Ferrywoman => tr!("icon|ferrywoman"),
        Icon::Guard => tr!("icon|guard"),
        Icon::Grandmother => tr!("icon|grandmother"),
        Icon::Grandfather => tr!("icon|grandfather"),
        Icon::Child => tr!("icon|child"),
        Icon::Monk => tr!("icon|monk"),
        Icon::Merchant => tr!("icon|merchant"),
        Icon::Smith => tr!("icon|smith"),
        Icon::Miner => tr!("icon|miner"),
        Icon::Queen => tr!("icon|queen"),
        Icon::King => tr!("icon|king"),
        Icon::Witch => tr!("icon|witch"),
        Icon::Ghost => tr!("icon|ghost"),
        Icon::Cat => tr!("icon|cat"),
        Icon::Dog => tr!("icon|dog"),
        Icon::Sign => tr!("icon|sign"),
        Icon::Lever => tr!("icon|lever"),
        Icon::Door => tr!("icon|door"),
        Icon::Chest => tr!("icon|chest"),
        Icon::Well => tr!("icon|well"),
        Icon::Statue => tr!("icon|statue"),
        Icon::Altar => tr!("icon|altar"),
        Icon::Hook => tr!("icon|hook"),
        Icon::Boat => tr!("icon|boat"),
        Icon::Anvil => tr!("icon|anvil"),
        Icon::Shelf => tr!("icon|shelf"),
        Icon::Gravestone => tr!("icon|gravestone"),
        Icon::Fountain => tr!("icon|fountain"),
        Icon::Barrel => tr!("icon|barrel"),
        Icon::Tree => tr!("icon|tree"),
        Icon::Campfire => tr!("icon|campfire"),
    }
}

pub fn music(music: Music) -> &'static str {
    match music {
        Music::Fields => tr!("Fields"),
        Music::Woods => tr!("Woods"),
        Music::Caves => tr!("Caves"),
        Music::Ruins => tr!("Ruins"),
        Music::Fire => tr!("Fire"),
    }
}

pub fn level_style(style: LevelStyle) -> &'static str {
    match style {
        LevelStyle::Rooms => tr!("Rooms"),
        LevelStyle::Maze => tr!("Maze"),
        LevelStyle::Caves => tr!("Caves"),
        LevelStyle::Arena => tr!("Arena"),
    }
}

pub fn skill(skill: Skill) -> &'static str {
    match skill {
        Skill::Novice => tr!("Novice"),
        Skill::Average => tr!("Average"),
        Skill::Expert => tr!("Expert"),
        Skill::Runner => tr!("Runner"),
    }
}

pub fn hero(class: Class) -> &'static str {
    match class {
        Class::Warrior => tr!("Warrior"),
        Class::Valkyrie => tr!("Valkyrie"),
        Class::Wizard => tr!("Wizard"),
        Class::Elf => tr!("Elf"),
    }
}

pub fn kind(kind: ItemKind) -> &'static str {
    match kind {
        ItemKind::Item => tr!("Item"),
        ItemKind::Scenery => tr!("Scenery"),
        ItemKind::Person => tr!("Person"),
    }
}
