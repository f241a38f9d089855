//! Solver, bot and generator.
