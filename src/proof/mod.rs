//! Whether a map, or a whole adventure, can be beaten.

pub mod adventure;
pub mod check;
pub mod hint;
pub mod paths;
pub mod solution;
pub mod solver;
pub mod visit;
