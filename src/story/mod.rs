//! The turn-based rules: where the party is, what it carries and sees, and what its typed words
//! mean. The language of the messages never changes what happens.

mod also;
mod book;
mod command;
mod describe;
mod items;
mod moves;
mod offers;
mod parser;
mod phrase;
mod rules;
mod state;
mod stock;
mod tell;
#[cfg(test)]
pub mod tests;
mod travel;
mod words;

pub use book::Book;
pub use command::Command;
pub use describe::{Way, WayKind};
pub use moves::{Act, Consequence, Move, Outcome, Unmet};
pub use parser::{Dialect, Line, Misheard, Parser, completions};
pub use phrase::{Phrase, lines, listed};
pub use state::{Changes, DirectionSet, Progress, Story, Whereabouts};
pub use travel::Passage;
pub use words::fold;
