//! The pictures that an author chooses among for a thing.

use strum::{EnumIter, EnumString, IntoEnumIterator, IntoStaticStr};

use super::ItemKind;

/// The pictures that an item can have, in the order of their sprites.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
#[allow(missing_docs)]
#[rustfmt::skip]
pub enum Icon {
    #[default]
    Bundle,
    Lamp, Key, Rope, Coin, Glove, Bell, Gem, Book, Bottle, Horn, Feather,

    Cloak, Oilcan, Letter, Map, Ring, Sword, Bread, Fish,
    Flower, Candle, Crown, Bone, Shovel, Hammer, Apple, Bucket,

    Villager, Ferrywoman, Guard, Grandmother, Grandfather, Child, Monk, Merchant,
    Smith, Miner, Queen, King, Witch, Ghost, Cat, Dog,

    Sign, Lever, Door, Chest, Well, Statue, Altar, Hook,
    Boat, Anvil, Shelf, Gravestone, Fountain, Barrel, Tree, Campfire,
}

impl Icon {
    /// The kind of thing that it was drawn for. Any thing may have any icon.
    pub(crate) const fn kind(self) -> ItemKind {
        match self as u8 {
            number if number >= Self::Sign as u8 => ItemKind::Scenery,
            number if number >= Self::Villager as u8 => ItemKind::Person,
            _ => ItemKind::Item,
        }
    }

    /// Those drawn for a kind of thing, the usual one first.
    pub(crate) fn suiting(kind: ItemKind) -> impl Iterator<Item = Self> {
        Self::iter().filter(move |icon| icon.kind() == kind)
    }

    pub(crate) fn usual_for(kind: ItemKind) -> Self {
        Self::suiting(kind).next().unwrap_or_default()
    }
}
