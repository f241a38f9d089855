//! Solver, bot and generator.

mod atlas;
pub mod arcade;
pub mod check;
#[cfg(test)]
mod drafts;
pub mod generator;
pub mod solver;
mod ways;
