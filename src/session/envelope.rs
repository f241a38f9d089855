//! What saves and replays are wrapped in: a format name, a version and a checksum. The checksum
//! is of the content, so it survives a change of layout, key order or encoding.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::format::{self, Error, Result};

pub struct Envelope {
    /// What the file is, in its `format` field and in errors.
    pub kind: &'static str,
    /// The newest, which is the one that it writes.
    pub version: u64,
}

impl Envelope {
    pub fn seal(&self, content: &impl Serialize) -> Vec<u8> {
        let content = json!(content);
        let (format, version, checksum) = (self.format(), self.version, checksum(&content));
        let file =
            json!({"format": format, "version": version, "checksum": checksum, "content": content});
        format!("{file}\n").into_bytes()
    }

    /// The file's version, and its content.
    pub fn open<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<(u64, T)> {
        let Self { kind, version: known } = *self;
        let file = format::json::parse(bytes)
            .map_err(|error| Error::new(format!("the {kind} is cut or damaged: {error}")))?;
        if file["format"] != self.format() {
            return Err(Error::new(format!("it isn't a Manopla {kind}")));
        }
        let version = match file["version"].as_u64() {
            Some(version) if (1..=known).contains(&version) => version,
            Some(version) if version > known => {
                return Err(Error::new(format!(
                    "the {kind} has version {version}, newer than {known}, the last that this program reads"
                )));
            }
            _ => return Err(self.damaged("it has no known version")),
        };
        if file["checksum"] != checksum(&file["content"]) {
            return Err(self.damaged("its checksum doesn't match its content"));
        }
        let content = T::deserialize(&file["content"]);
        Ok((version, content.map_err(|error| self.damaged(&error.to_string()))?))
    }

    pub fn damaged(&self, why: &str) -> Error {
        Error::new(format!("the {} is damaged: {why}", self.kind))
    }

    fn format(&self) -> String {
        format!("manopla {}", self.kind)
    }
}

fn checksum(content: &Value) -> String {
    let mut sorted = content.clone();
    sorted.sort_all_objects();
    format!("{:08x}", crc32fast::hash(sorted.to_string().as_bytes()))
}
