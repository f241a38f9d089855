//! A map's file, in the format that its extension names.

use std::path::Path;

use super::{Error, Result, extension, limits, map, read_limited, text, tmx, write_atomic};
use crate::model::Map;

/// The formats that hold a whole map and need no other file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapFormat {
    Binary,
    /// Holds the cells, but no styles, title or author.
    Text,
}

impl MapFormat {
    pub fn of(path: &Path) -> Option<Self> {
        match extension(path).as_str() {
            "map" => Some(Self::Binary),
            "txt" => Some(Self::Text),
            _ => None,
        }
    }

    pub(super) fn required_of(path: &Path) -> Result<Self> {
        Self::of(path)
            .ok_or_else(|| Error::new(tr!("a map's name must end in .map or .txt")).in_file(path))
    }

    pub(super) fn read(self, bytes: &[u8]) -> Result<Map> {
        match self {
            Self::Binary => map::read(bytes),
            Self::Text => text::read(bytes),
        }
    }

    pub(super) fn write(self, map: &Map) -> Vec<u8> {
        match self {
            Self::Binary => map::write(map),
            Self::Text => text::write(map).into_bytes(),
        }
    }

    /// The bytes to put in place of the file at `path`. A drawing keeps its title and legend.
    pub(super) fn rewrite(self, path: &Path, map: &Map) -> Vec<u8> {
        let old =
            (self == Self::Text && path.is_file()).then(|| read_limited(path, limits::MAP_BYTES));
        match old {
            Some(Ok(old)) => text::rewrite(&old, map).into_bytes(),
            _ => self.write(map),
        }
    }

    /// Whether the file at `path` already holds all of `map` that this format can.
    pub(super) fn is_saved(self, path: &Path, map: &Map) -> bool {
        let saved = path.is_file().then(|| load_map(path).ok()).flatten();
        saved.is_some_and(|saved| match self {
            Self::Binary => map::write(&saved) == map::write(map),
            Self::Text => saved.cells().eq(map.cells()),
        })
    }
}

/// Reads a `.txt` as a drawing, Tiled's XML or JSON as its map, and any other file as a `.map`.
pub fn load_map(path: impl AsRef<Path>) -> Result<Map> {
    let path = path.as_ref();
    if tmx::is_from_tiled(path) {
        return tmx::load(path, &[])?.map(None).map_err(|error| error.in_file(path));
    }
    let format = MapFormat::of(path).unwrap_or(MapFormat::Binary);
    format.read(&read_limited(path, limits::MAP_BYTES)?).map_err(|error| error.in_file(path))
}

/// Writes a `.map` or a `.txt` atomically. A file that already holds this map is left alone.
pub fn save_map(path: impl AsRef<Path>, map: &Map) -> Result<()> {
    let path = path.as_ref();
    let format = MapFormat::required_of(path)?;
    if format.is_saved(path, map) { Ok(()) } else { write_atomic(path, format.rewrite(path, map)) }
}
