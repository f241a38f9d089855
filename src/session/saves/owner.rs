//! Which adventure a folder of saves belongs to. Each adventure has its own folder, and takes
//! into it the saves that it made under other paths.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Saved;
use super::likeness::Likeness;
use crate::format::{self, Result, Source};
use crate::model::Bundle;
use crate::session::envelope::Envelope;

const FILE: &str = "owner.json";
const ENVELOPE: Envelope = Envelope { kind: "owner", version: 1 };
const MOST_BYTES: u64 = 1 << 20;

/// An adventure as it was when it was last played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Owner {
    /// None for the campaign.
    adventure: Option<String>,
    likeness: Likeness,
}

impl Owner {
    pub fn new(source: &Source, bundle: &Bundle) -> Self {
        let likeness = Likeness::of(bundle);
        Self {
            adventure: source.address(),
            likeness: if source.is_map() { likeness.without_texts() } else { likeness },
        }
    }

    /// Nothing, for a folder that is new or that the first release made.
    pub fn of(folder: &Path) -> Option<Self> {
        let bytes = format::read_limited(&folder.join(FILE), MOST_BYTES).ok()?;
        ENVELOPE.open(&bytes).ok().map(|(_, owner)| owner)
    }

    pub fn claim(&self, folder: &Path) -> Result<()> {
        if Self::of(folder).as_ref() == Some(self) {
            return Ok(());
        }
        format::write_atomic(&folder.join(FILE), ENVELOPE.seal(self))
    }

    /// Whether it can be the adventure that was at the same path `before`.
    pub fn succeeds(&self, before: &Self) -> bool {
        self.adventure.is_none() || self.likeness.may_be(&before.likeness)
    }

    /// Whether it is a copy of `other`, or an edition of it that has left its old path.
    pub fn inherits_from(&self, other: &Self) -> bool {
        self.likeness == other.likeness
            || (self.likeness.is_edition_of(&other.likeness) && !other.is_at_its_path())
    }

    /// Likewise, for an adventure of which one of its saves is all that is known.
    pub fn inherits(&self, bundle: &Bundle, saved: &Saved) -> bool {
        saved.fits(bundle)
            && Self::at(&saved.source, |there| saved.fits(there))
                .is_none_or(|there| there.likeness == self.likeness)
    }

    pub fn is_at_its_path(&self) -> bool {
        let source = Source::new(self.adventure.as_ref().map(PathBuf::from));
        Self::at(&source, |_| true).is_some_and(|there| there.succeeds(self))
    }

    fn at(source: &Source, test: impl Fn(&Bundle) -> bool) -> Option<Self> {
        let bundle = source.open_to_mend().ok()?.bundle;
        test(&bundle).then(|| Self::new(source, &bundle))
    }
}
