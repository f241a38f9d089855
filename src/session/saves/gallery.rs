//! The file, beside an adventure's saves, that lists the deaths and ends that have been found.

use std::collections::BTreeSet;
use std::path::Path;

use crate::format::{self, Result};
use crate::model::EndingId;
use crate::session::envelope::Envelope;

const FILE: &str = "gallery.json";
const ENVELOPE: Envelope = Envelope { kind: "gallery", version: 1 };
const MOST_BYTES: u64 = 4 << 20;

pub fn read(folder: &Path) -> Result<BTreeSet<EndingId>> {
    let path = folder.join(FILE);
    if !path.exists() {
        return Ok(BTreeSet::new());
    }
    let opened = ENVELOPE.open::<Vec<u32>>(&format::read_limited(&path, MOST_BYTES)?);
    let (_, ids) = opened.map_err(|error| error.in_file(path))?;
    Ok(ids.into_iter().map(EndingId).collect())
}

pub fn write(folder: &Path, found: &BTreeSet<EndingId>) -> Result<()> {
    let ids: Vec<u32> = found.iter().map(|id| id.0).collect();
    format::write_atomic(&folder.join(FILE), ENVELOPE.seal(&ids))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_version_still_opens() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/gallery-1");
        assert_eq!(read(folder.as_ref()), Ok([1, 7].map(EndingId).into()));
    }
}
