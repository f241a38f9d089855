//! The real-time rules. Integers, a seeded generator and a stable order make them a pure function.

mod maze;
mod rng;

pub use maze::Maze;
pub use rng::Rng;
