//! Manopla's maps and adventures, with their readers and writers.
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
pub use model::{
    Adventure, Amulet, Breed, Cell, Destination, Direction, Ending, EndingId, EndingKind, Exit,
    Hidden, Icon, Item, ItemId, Light, LitDescription, Location, LocationId, Map, Marker, Music,
    Pickup, Pos, Style, Text, Tier, Tile, TileLayer, TrapGroup, Upgrade,
};
