//! Window, sound card and gamepads: events in, a draw list out. Only this module knows macroquad.

mod audio;
mod clipboard;
mod events;
mod inbox;
mod pace;
mod pads;
mod painter;
mod system;
mod window;

pub use window::run;
