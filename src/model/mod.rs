//! What an author makes: maps and adventures. Nothing here reads a file or plays a game.

#[macro_use]
pub(crate) mod speech;

mod adventure;
mod autotile;
mod cell;
mod cell_set;
mod direction;
pub(crate) mod flaws;
mod grid;
mod icon;
pub(crate) mod layout;
mod map;
mod mention;
mod origin;
mod problem;
mod prop;
pub(crate) mod rule;
mod text;
pub(crate) mod usage;
pub(crate) mod wording;

pub(crate) use adventure::{About, Bundle, Card, ItemKind, Spot};
pub use adventure::{
    Adventure, Destination, Ending, EndingId, EndingKind, Exit, Item, ItemId, Light,
    LitDescription, Location, LocationId, Music,
};
pub use autotile::{Tile, TileLayer};
pub use cell::{Amulet, BossKind, Breed, Cell, Hidden, Marker, Pickup, Tier, TrapGroup, Upgrade};
pub(crate) use cell_set::CellSet;
pub use direction::Direction;
pub use grid::Pos;
pub(crate) use grid::{AREA, Grid, SIZE, Side};
pub use icon::Icon;
#[cfg(test)]
pub(crate) use map::at;
pub use map::{Map, Style};
pub(crate) use mention::Mention;
pub(crate) use origin::{MapOrigin, Origin, Origins, Unread};
pub(crate) use problem::{Code, Problem, Severity};
pub(crate) use prop::{FlatProp, SolidProp};
pub use text::Text;
