//! The props that dress a dungeon. Each tileset has six solid ones and four flat ones, listed in
//! the order of the tilesets, and any of them can go in any map.

/// Stops feet and shots for ever, as a wall does, but not light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum SolidProp {
    Tomb,
    Gravestone,
    Pillar,
    Statue,
    Bell,
    Altar,
    Bookshelf,
    Desk,
    Mirror,
    Armour,
    Globe,
    WineRack,
    Cart,
    Boulder,
    Crystals,
    Toadstool,
    Stalagmite,
    Logs,
    Tree,
    FruitTree,
    DeadTree,
    Pine,
    Stump,
    Bush,
    Hay,
    Fence,
    Barrel,
    Crate,
    Sacks,
    Beehive,
    Anvil,
    Furnace,
    Ingots,
    Coal,
    Cog,
    Cauldron,
}

/// Lies on the floor, and does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum FlatProp {
    Bones,
    Cobweb,
    Rubble,
    Slab,
    Papers,
    Carpet,
    Shards,
    Grate,
    Rails,
    Pebbles,
    Puddle,
    Moss,
    Flowers,
    Tufts,
    Leaves,
    Reeds,
    Straw,
    Crops,
    Boards,
    Flour,
    Embers,
    Soot,
    Chains,
    Fissure,
}
