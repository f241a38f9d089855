//! The bot. It plays by ordinary intents, with a player's health, speed and reach, and has no
//! randomness of its own. Each layer leaves the one below it to fill in the details:
//!
//! `Pilot` picks exits and items, `Crew` a route and errands, `Course` the next cell, and `fight`
//! what to do this tick. A `Companion` has only the last two, and follows the players.

mod aim;
mod companion;
mod course;
mod crew;
mod errand;
mod fight;
mod ground;
mod itinerary;
#[cfg(test)]
mod measure;
mod pilot;
#[cfg(test)]
mod tests;

pub use companion::Companion;
pub use pilot::Pilot;
