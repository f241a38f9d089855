//! The solver, the bot and the generator, as the editor shows them.

mod errand;
mod generator;
mod live_solver;
mod query;
mod trials;

pub use generator::Generator;
pub use live_solver::LiveSolver;
pub use trials::Trials;
