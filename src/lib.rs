//! Manopla's maps and adventures, with their readers and writers.
//!
//! ```
//! use manopla::{Cell, Destination, Direction, LocationId, Pos, Tile, TileLayer};
//!
//! let mut map = manopla::read_drawing(b"#####\n#@.X#\n#####")?;
//! let middle = Pos::new(2, 1).expect("a place on the board");
//! map.set(middle, Cell::Key);
//! assert_eq!(TileLayer::derive(&map)[middle], Tile::Floor(6));
//! assert_eq!(manopla::read_map(&manopla::write_map(&map))?, map);
//!
//! let json = br#"[{"id": 1, "name": "Maze", "exits": [{"direction": 1, "destination": 1}]}]"#;
//! let adventure = manopla::read_adventure(json)?;
//! let north = adventure.locations[0].exit(Direction::North).map(|exit| exit.destination);
//! assert_eq!(north, Some(Destination::Location(LocationId(1))));
//! # Ok::<(), manopla::Error>(())
//! ```
//!
//! `load_` and `save_` functions take a path, and `read_` and `write_` ones take or give its bytes.
//!
//! The game and its editor are private to the crate. `docs/architecture.md` describes them.

// First, for the macros of `model::speech`.
#[macro_use]
mod model;

mod app;
mod bot;
mod cli;
mod document;
mod dungeon;
mod editor;
mod format;
mod generator;
mod locale;
mod net;
mod proof;
mod session;
mod shell;
mod sound;
mod story;
#[cfg(test)]
mod testing;
mod view;

#[doc(hidden)]
pub use cli::run;
pub use format::{
    Error, load_adventure, load_map, read_adventure, read_drawing, read_map, save_adventure,
    save_map, write_drawing, write_locations, write_map,
};
pub use model::{
    Adventure, Amulet, BossKind, Breed, Cell, Destination, Direction, Ending, EndingId, EndingKind,
    Exit, Hidden, Icon, Item, ItemId, Light, LitDescription, Location, LocationId, Map, Marker,
    Music, Pickup, Pos, Style, Text, Tier, Tile, TileLayer, TrapGroup, Upgrade,
};
