//! The one rule for replacing a file: only if it holds what the user takes it to hold.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::limits::ADVENTURE_BYTES;
use super::{
    Error, PACK_EXTENSION, Result, adventure, encoding, extension, json, picture, read_limited, tmx,
};

/// What a write is meant to replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meant {
    /// An earlier recording.
    Recording,
    /// An earlier export in the format that the file's extension names.
    Export,
    /// The picture, of at most this size, that an earlier export put beside its TMX.
    Tileset((u32, u32)),
    /// The file as it was when it was last read or written, or none if there was none.
    Seen(Option<Fingerprint>),
}

/// Tells one content of a file from another. It is the same in every release, so it can be stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(u64);

impl Fingerprint {
    /// FNV-1a, not CRC-32: a map ends in its own, which would give every map the same one.
    pub fn of(path: &Path) -> Option<Self> {
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Some(Self(contents(path)?.into_iter().fold(0xcbf2_9ce4_8422_2325, mix)))
    }
}

impl Meant {
    /// Fails if writing `path` would destroy anything else.
    pub fn guard(self, path: &Path) -> Result<()> {
        let refuse = |loss| Err(Error::new(tr!("it wasn't replaced: {0}", loss)).in_file(path));
        self.loss(path).map_or(Ok(()), refuse)
    }

    /// Why writing `path` would destroy something else, if it would.
    pub fn loss(self, path: &Path) -> Option<&'static str> {
        // Whatever isn't an ordinary file is refused by the write itself.
        let size = path.metadata().ok().filter(|file| file.is_file())?.len();
        match self {
            Self::Seen(seen) => Fingerprint::of(path)
                .filter(|&now| Some(now) != seen)
                .map(|_| tr!("it has changed")),
            _ if size == 0 => None,
            Self::Recording => {
                (!is_recording(path)).then_some(tr!("a recording replaces only a recording"))
            }
            Self::Tileset(size) => {
                let old = contents(path).and_then(|bytes| picture::read(&bytes).ok());
                old.is_none_or(|old| old.width() != size.0 || old.height() > size.1)
                    .then_some(tr!("the export's tileset goes here, and this is another picture"))
            }
            Self::Export => match extension(path).as_str() {
                "tmx" => tmx::holds_more_than_an_export(&contents(path)?).then_some(tr!(
                    "it has layers or tiles from Tiled that an export doesn't keep"
                )),
                PACK_EXTENSION => {
                    (!contents(path)?.starts_with(b"PK")).then_some(tr!("it isn't a pack"))
                }
                "json" => loss_of_json(path, &contents(path)?),
                _ => None,
            },
        }
    }
}

fn contents(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| read_limited(path, ADVENTURE_BYTES).ok()).flatten()
}

/// Only its start is read, so one that is cut short or very long counts too.
fn is_recording(path: &Path) -> bool {
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(200).read_to_end(&mut start)).ok();
    extension(path) == "replay" || String::from_utf8_lossy(&start).contains("\"manopla replay\"")
}

/// What a file has besides the bare list of locations that an export is.
fn loss_of_json(path: &Path, bytes: &[u8]) -> Option<&'static str> {
    let another_part = tr!("it holds something other than a list of locations");
    if ["death_infos.json", "rules.json"].iter().any(|name| path.ends_with(name)) {
        return Some(another_part);
    }
    let text = encoding::decode(bytes.into()).ok()?;
    let mut scanner = Scanner::new(&text, &ScannerOptions::default());
    let mut tokens = std::iter::from_fn(|| scanner.scan().ok().flatten()).peekable();
    let is_object = tokens.peek() == Some(&Token::OpenBrace);
    if tokens.any(|token| matches!(token, Token::CommentLine(_) | Token::CommentBlock(_))) {
        return Some(tr!("its comments would be lost"));
    }
    let Value::Object(members) = is_object.then(|| json::parse(bytes).ok())?? else { return None };
    let is_one_list = members.len() == 1 || members.values().all(Value::is_object);
    let is_bare = is_one_list
        && !path.ends_with(adventure::File::Header.name())
        && adventure::read(bytes).is_ok_and(|old| old.is_only_locations());
    (!is_bare).then_some(another_part)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::save_map;
    use crate::model::{Cell, Map};

    #[test]
    fn a_file_that_has_changed_or_appeared_since_it_was_seen_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.map");
        let absent = Meant::Seen(Fingerprint::of(&path));
        assert_eq!(absent.loss(&path), None);
        save_map(&path, &Map::empty_room()).unwrap();
        let seen = Meant::Seen(Fingerprint::of(&path));
        assert_eq!((absent.loss(&path), seen.loss(&path)), (Some("it has changed"), None));
        save_map(&path, &Map::filled(Cell::Floor)).unwrap();
        assert_eq!(seen.loss(&path), Some("it has changed"));
    }
}
