//! The bot. It plays by ordinary intents, with a player's health, speed and reach.
//! Each layer leaves the one below it to fill in the details:
//!
//! `Autoplayer` follows the proof's plan, `Team` a route and detours, `Course` the next cell, and `fight`
//! what to do this tick. A `Companion` has only the last two, and follows the players.
//! `Wits` holds them all to a `Skill`: what has been seen, how late, and which shots go wide.

mod aim;
mod autoplayer;
mod companion;
mod course;
mod detour;
mod feat;
mod fight;
mod ground;
mod run;
mod skill;
mod skirmish;
mod team;
#[cfg(test)]
mod tests;
pub mod trial;
pub mod verdict;
mod wits;

pub use autoplayer::Autoplayer;
pub use companion::Companion;
pub use run::{Run, Stay};
pub use skill::Skill;
