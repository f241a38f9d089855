//! Whether a map, or a whole adventure, can be beaten.

pub mod arrivals;
pub mod check;
pub mod paths;
pub mod solver;
