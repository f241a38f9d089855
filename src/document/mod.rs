//! Documents, tools and history, with no pixels or keys. Only the history changes a document.

mod cards;
mod content;
mod dungeons;
mod graph;
mod history;
mod patch;
mod shape;
mod tool;

pub use cards::{Cards, PITCH};
pub use content::{Document, Node};
pub use dungeons::missing_exits;
pub use graph::LinkMode;
pub use history::{Gesture, History, Revision};
pub use patch::{Patch, Turn};
pub use shape::Point;
pub use tool::{Brush, Stroke, Symmetry, Tool};

#[cfg(test)]
mod tests;
