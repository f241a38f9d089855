//! What an author makes: maps and adventures. Nothing here reads a file or plays a game.

mod adventure;
mod autotile;
mod cell;
mod cell_set;
mod direction;
pub(crate) mod flaws;
mod grid;
pub(crate) mod layout;
mod map;
mod origin;
mod problem;
mod text;

pub use adventure::*;
pub use autotile::*;
pub use cell::*;
pub(crate) use cell_set::*;
pub use direction::*;
pub use grid::*;
pub use map::*;
pub(crate) use origin::*;
pub(crate) use problem::*;
pub use text::*;
