//! Documents, tools and history, with no pixels or keys. Only the history changes a document.

mod aftermath;
mod cards;
mod content;
mod dungeons;
mod graph;
mod history;
mod patch;
mod patterns;
mod rules;
mod shape;
mod things;
mod tool;

pub use cards::{Cards, PITCH};
pub use content::{Document, Node};
pub use dungeons::missing_exits;
pub use graph::LinkMode;
pub use history::{Gesture, History, Revision};
pub use patch::{Patch, Turn};
pub use patterns::{Awaited, Pattern, can_be_awaited};
pub use rules::{Memory, guarded};
pub use shape::Point;
pub use tool::{Brush, Stroke, Symmetry, Tool};

#[cfg(test)]
mod tests;
