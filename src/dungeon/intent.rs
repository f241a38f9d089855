//! What a player wants for one tick. Keyboard, pad, bot and replay all speak only this.

use super::Heading;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Intent {
    /// The way to walk, or to aim while firing.
    pub walk: Option<Heading>,
    pub fire: bool,
    /// Uses a potion on the tick that this turns true.
    pub magic: bool,
    /// Uses the hero's own move, if it is ready.
    pub feat: bool,
}

/// An intent for each seat.
pub type Intents = [Intent; 4];

impl Intent {
    /// As recordings store it: the heading from 1 in the low four bits, then fire, magic and feat.
    pub fn to_byte(self) -> u8 {
        self.walk.map_or(0, |heading| heading as u8 + 1)
            | u8::from(self.fire) << 4
            | u8::from(self.magic) << 5
            | u8::from(self.feat) << 6
    }

    pub fn from_byte(byte: u8) -> Option<Self> {
        let walk = usize::from(byte & 0xf)
            .checked_sub(1)
            .and_then(|index| Heading::ALL.get(index).copied());
        let [fire, magic, feat] = [4, 5, 6].map(|bit| byte >> bit & 1 == 1);
        let intent = Self { walk, fire, magic, feat };
        (intent.to_byte() == byte).then_some(intent)
    }
}
