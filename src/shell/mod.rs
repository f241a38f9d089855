//! Window, sound card and gamepads.

pub mod audio;
pub mod pads;
