//! Saved games as files. `docs/saves.md` describes the format.

mod gallery;
mod likeness;
mod owner;
pub(super) mod record;
mod slots;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use record::GameRecord;
use serde::{Deserialize, Serialize};
pub use slots::{Damaged, Listing, Slot, Slots, age};

use super::Save;
use super::envelope::Envelope;
use crate::format::{self, Result, Source};
use crate::model::Bundle;

pub(super) const ENVELOPE: Envelope = Envelope { kind: "save", version: 2 };

const MOST_BYTES: u64 = 64 << 20;

/// What a save file holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Saved {
    /// The adventure to open before loading it.
    pub source: Source,
    pub slot: Slot,
    pub time: SystemTime,
    pub save: Save,
}

#[derive(Serialize, Deserialize)]
struct SavedRecord {
    /// None for the built-in one.
    adventure: Option<String>,
    /// None for the autosave.
    slot: Option<String>,
    /// Microseconds since 1970.
    time: u64,
    game: GameRecord,
}

impl Saved {
    pub fn load(path: &Path) -> Result<Self> {
        Self::read(&format::read_limited(path, MOST_BYTES)?).map_err(|error| error.in_file(path))
    }

    pub fn read(bytes: &[u8]) -> Result<Self> {
        let (_, SavedRecord { adventure, slot, time, game }) = ENVELOPE.open(bytes)?;
        Ok(Self {
            source: Source::new(adventure.map(PathBuf::from)),
            slot: slot.map_or(Slot::Auto, Slot::Named),
            time: UNIX_EPOCH.checked_add(Duration::from_micros(time)).unwrap_or(UNIX_EPOCH),
            save: game.read().map_err(|why| ENVELOPE.damaged(&why))?,
        })
    }

    /// Whether the place where it was made is in `bundle`, with the same id and name.
    fn fits(&self, bundle: &Bundle) -> bool {
        let is_named =
            |name: &str| !name.is_empty() && self.save.place.versions().any(|it| it == name);
        let place = bundle.adventure.location(self.save.location());
        place.is_some_and(|place| place.name.versions().any(is_named))
    }

    pub fn write(&self) -> Vec<u8> {
        ENVELOPE.seal(&SavedRecord {
            adventure: self.source.address(),
            slot: match &self.slot {
                Slot::Auto => None,
                Slot::Named(name) => Some(name.clone()),
            },
            time: self.time.duration_since(UNIX_EPOCH).unwrap_or_default().as_micros() as u64,
            game: GameRecord::of(&self.save),
        })
    }
}
