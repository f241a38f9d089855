//! The solver, the bot and the generator, as the editor shows them.

mod generator;
mod judge;
mod trials;

pub use generator::Generator;
pub use judge::Judge;
pub use trials::Trials;
