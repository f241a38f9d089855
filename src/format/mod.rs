//! Bytes to model and back. Bad input is an [`Error`] that names the file, the place and the
//! cause, never a panic, and every write is atomic. `docs/formats.md` describes each format.

pub mod adventure;
pub mod bundle;
mod disk;
pub mod dot;
mod encoding;
mod error;
mod folders;
pub mod json;
mod legacy;
pub mod limits;
pub mod map;
mod map_file;
pub mod picture;
mod source;
pub mod text;
mod xml;

pub use disk::{read_limited, write_atomic};
pub use error::{Error, Result};
pub use folders::Folders;
pub use map_file::{MapFormat, load_map, save_map};
pub use source::{Opened, Source, load_adventure};

use std::path::Path;

/// The extension of `path` in lower case, or nothing.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
