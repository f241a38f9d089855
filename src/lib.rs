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
//! The game and its editor are private to the crate. Each module imports only from those above it:
//!
//! | Module | Job |
//! |---|---|
//! | `model` | what an author makes: maps, their derived tiles, adventures and their flaws |
//! | `locale` | the game's own words, in each language |
//! | `format` | bytes to model and back, and safe writes |
//! | `dungeon` | the real-time rules |
//! | `story` | the turn-based rules and their parser |
//! | `session` | one playthrough, where those two meet; saves and replays |
//! | `proof` | solver, bot and level generator |
//! | `editor` | documents, tools and history, with no pixels or keys |
//! | `sound` | effects and music, as samples |
//! | `view` | read-only state to sprites and text |
//! | `app` | the whole program without a window |
//! | `shell` | window, sound card and gamepads |
//! | `cli` | the commands |

mod app;
mod cli;
mod dungeon;
mod editor;
mod format;
mod locale;
mod model;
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
    Adventure, Amulet, Breed, Cell, Destination, Direction, Ending, EndingId, EndingKind, Exit,
    Hidden, Icon, Item, ItemId, Light, LitDescription, Location, LocationId, Map, Marker, Music,
    Pickup, Pos, Style, Text, Tier, Tile, TileLayer, TrapGroup, Upgrade,
};
