//! Read-only state in, sprites and text out. Nothing here changes a game or knows a window.

pub mod art;
pub mod automap;
mod batch;
mod beacon;
pub mod boss;
mod canvas;
mod colour;
mod effects;
pub mod export;
mod feats;
pub mod floor_plan;
pub mod font;
mod lighting;
pub mod panel;
mod rect;
pub mod scenery;
pub mod sprite;
pub mod stage;
mod words;

pub use batch::{Batch, batches};
pub use canvas::{Align, Border, Canvas, LINE, Quad};
pub use colour::Colour;
pub use effects::Effects;
pub use font::undrawable;
pub use rect::Rect;
pub use words::Ui;
