//! Solver, bot and generator.

pub mod arcade;
mod atlas;
mod bot;
pub mod check;
#[cfg(test)]
mod drafts;
pub mod generator;
mod run;
pub mod solver;
pub mod trial;
mod ways;

pub use bot::{Companion, Pilot};
pub use run::{Run, Stay};
