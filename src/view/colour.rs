//! The colours of text and tints, taken from the art's palette.

use crate::dungeon::Class;

/// Red, green, blue and alpha, premultiplied: colour with no alpha adds light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    /// Leaves a sprite as it was drawn.
    pub const WHITE: Self = Self::hex(0xffffff);
    pub const INK: Self = Self::hex(0x0e0b16);
    pub const SLATE: Self = Self::hex(0x2b2a3d);
    pub const FAINT: Self = Self::hex(0x5c5c75);
    pub const DIM: Self = Self::hex(0x9a9cb3);
    pub const PAPER: Self = Self::hex(0xf0e8d8);
    pub const GOLD: Self = Self::hex(0xffcf4a);
    pub const RED: Self = Self::hex(0xff6b5a);
    pub const GREEN: Self = Self::hex(0x8bdc6a);
    pub const BLUE: Self = Self::hex(0x74b6ff);
    pub const VIOLET: Self = Self::hex(0xd08cff);
    pub const TEAL: Self = Self::hex(0x6ff0d0);

    const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, 255])
    }

    pub const fn of_class(class: Class) -> Self {
        match class {
            Class::Warrior => Self::RED,
            Class::Valkyrie => Self::BLUE,
            Class::Wizard => Self::GOLD,
            Class::Elf => Self::GREEN,
        }
    }

    /// Only `share` of it, from 0 for nothing to 1 for all.
    pub fn faded(self, share: f32) -> Self {
        Self(self.0.map(|channel| (f32::from(channel) * share.clamp(0.0, 1.0)) as u8))
    }

    /// As solid, but with only `share` of its light.
    pub fn shaded(self, share: f32) -> Self {
        let [red, green, blue, _] = self.faded(share).0;
        Self([red, green, blue, self.0[3]])
    }

    /// Brightens what is under it instead of covering it.
    pub const fn glowing(self) -> Self {
        Self([self.0[0], self.0[1], self.0[2], 0])
    }
}
