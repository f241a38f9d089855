//! The real-time rules. Integers, a seeded generator and a stable order make them a pure function.
//! Start at `World::step`, which lists the phases of a tick.

mod balance;
mod boss;
mod camera;
mod chase;
mod checksum;
mod combat;
mod entry;
mod event;
mod feat;
mod floor;
mod generator;
mod geometry;
mod hero;
mod horde;
mod intent;
mod maze;
mod monster;
mod motion;
mod party;
mod placement;
mod pressure;
mod rng;
mod shot;
mod sight;
pub mod stats;
mod terrain;
#[cfg(test)]
mod tests;
mod thief;
mod world;

pub use balance::Balance;
pub use boss::{Attack, Boss, Deed, Vigour};
pub use checksum::Digest;
pub use entry::{Difficulty, Edition, Entry, ExitKind, Exits, Remains, Rules};
pub use event::{Event, Harm};
pub use geometry::{CELL, Heading, PIXEL, Point};
pub use hero::{Hero, Status};
pub use horde::{Kind, Monster};
pub use intent::{Intent, Intents};
pub use maze::{FAR_SHOT, Maze};
pub use party::{Class, Party, Perk, Player, Seat};
pub use rng::Rng;
pub use shot::{Lob, Shooter};
pub use sight::sight;
pub use world::{Outcome, World};
