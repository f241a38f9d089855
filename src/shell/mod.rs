//! Window, sound card and gamepads: events in, a draw list out. Only this module knows macroquad.

mod audio;
mod events;
mod pads;
mod painter;
mod window;

pub use window::run;
