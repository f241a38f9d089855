//! A whole adventure with its maps as one JSON value, for recordings and recovery copies.
//! It holds the text of each file, so what survives a save survives this too.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, json};

use super::adventure::{File, PartialAdventure, Shape, write_files};
use super::{Error, Result, map};
use crate::model::Bundle;

const VERSION: u64 = 1;

#[derive(Deserialize)]
struct Stored {
    files: BTreeMap<String, String>,
    maps: BTreeMap<String, String>,
}

pub fn to_json(bundle: &Bundle) -> Value {
    let has_header = bundle.adventure.origins[File::Header as usize].get().is_some();
    let was_read = bundle.adventure.origins[File::Locations as usize].get().is_some();
    let is_lone = was_read && !has_header && bundle.adventure.about.is_blank();
    let shape = if is_lone { Shape::Lone } else { Shape::Folder };
    let files =
        write_files(&bundle.adventure, shape).into_iter().map(|(file, text)| (file.name(), text));
    let maps =
        bundle.maps.iter().map(|(name, map)| (name, BASE64_STANDARD.encode(map::write(map))));
    json!({"version": VERSION, "files": files.collect::<Value>(), "maps": maps.collect::<Value>()})
}

/// Reads what [`to_json`] wrote. As in the editor, unreadable values are kept aside.
pub fn from_json(value: &Value) -> Result<Bundle> {
    if let Some(version) = value["version"].as_u64().filter(|&version| version > VERSION) {
        return Err(Error::new(tr!(
            "its adventure has version {0}, newer than {1}, the last that this program reads",
            version,
            VERSION
        )));
    }
    let damaged = |why: String| Error::new(tr!("its adventure is damaged: {0}", why));
    let mut stored = Stored::deserialize(value).map_err(|error| damaged(error.to_string()))?;
    let mut partial = PartialAdventure::default();
    for file in File::ALL {
        if let Some(text) = stored.files.remove(file.name()) {
            (partial.add(file, None, text.into_bytes().into()))
                .map_err(|error| damaged(format!("{}: {error}", file.name())))?;
        }
    }
    let maps = stored.maps.into_iter().map(|(name, text)| {
        let bytes =
            BASE64_STANDARD.decode(text).map_err(|error| damaged(format!("{name}: {error}")))?;
        let map = map::read(&bytes).map_err(|error| damaged(format!("{name}: {error}")))?;
        Ok((name, map))
    });
    Ok(Bundle { adventure: partial.adventure, maps: maps.collect::<Result<_>>()? })
}
