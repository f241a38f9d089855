//! Solver, bot and generator.

pub mod solver;
mod ways;
