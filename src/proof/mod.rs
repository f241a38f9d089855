//! Solver, bot and generator.

pub mod generator;
pub mod solver;
mod ways;
