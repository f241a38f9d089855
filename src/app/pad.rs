//! Gamepads as the game sees them: up to four, each nothing but buttons.

use serde::{Deserialize, Serialize};

/// One of the connected pads, from 0 to 3. A pad that is plugged in takes the lowest free number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PadId(pub u8);

/// A button, named by its place. The left stick and the d-pad both press the four directions.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
pub enum PadButton {
    Up,
    Down,
    Left,
    Right,
    South,
    East,
    West,
    North,
    LeftShoulder,
    RightShoulder,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadEvent {
    Connected(PadId),
    /// It comes after the release of whatever the pad held.
    Lost(PadId),
    Pressed(PadId, PadButton),
    Released(PadId, PadButton),
}
