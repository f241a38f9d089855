//! Effects and music, as samples. Nothing here knows a device or a clock: the same cues always
//! give the same sound.

mod effects;
mod instruments;
mod mixer;
mod music;
mod pitch;
mod room;
mod score;
#[cfg(test)]
mod tests;
mod voice;

use serde::{Deserialize, Serialize};

pub use effects::Effect;
pub use mixer::Mixer;
pub use music::Tune;

/// One sample for each ear, left first, from -1 to 1.
pub type Frame = [f32; 2];

/// Something that the game asks of its sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Effect(Effect),
    /// Fades to a tune, or to silence. Asking for the one that is playing changes nothing.
    Music(Option<Tune>),
    Volumes(Volumes),
}

/// The player's volume settings, each from 0 (silent) to [`Volumes::MAX`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Volumes {
    pub music: u8,
    pub effects: u8,
}

impl Volumes {
    pub const MAX: u8 = 10;
}

impl Default for Volumes {
    fn default() -> Self {
        Self { music: 6, effects: 8 }
    }
}
