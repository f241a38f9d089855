//! Bytes to model and back. Bad input is an [`Error`] that names the file, the place and the
//! cause, never a panic, and every write is atomic. `docs/formats.md` describes each format.

pub mod adventure;
pub mod bundle;
mod disk;
pub mod dot;
pub mod encoding;
mod error;
mod folders;
mod guard;
pub mod json;
mod legacy;
pub mod limits;
pub mod map;
mod map_file;
pub mod picture;
mod source;
#[cfg(test)]
mod tests;
pub mod text;
pub mod tmx;
mod xml;

pub use adventure::{read as read_adventure, write as write_locations};
pub use disk::{read_limited, write_atomic, write_together};
pub use error::{Error, Result};
pub use folders::Folders;
pub use guard::{Fingerprint, Meant};
pub use map::{read as read_map, write as write_map};
pub use map_file::{MapFormat, load_map, save_map};
pub use source::{Added, Opened, PACK_EXTENSION, Source, is_pack, load_adventure, save_adventure};
pub use text::{read as read_drawing, write as write_drawing};

use std::path::Path;

/// The extension of `path` in lower case, or nothing.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
