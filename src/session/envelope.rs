//! What saves and replays are wrapped in: a format name, a version and a checksum. The checksum
//! is of the content, so it survives a change of layout, key order or encoding.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::format::json::{KeyOrder, Members};
use crate::format::{Error, Result};

pub struct Envelope {
    /// What the file is, in its `format` field and in errors.
    pub kind: &'static str,
    /// The newest, which is the one that it writes.
    pub version: u64,
}

impl Envelope {
    pub fn seal(&self, content: &impl Serialize) -> Vec<u8> {
        let (format, version) = (self.format(), self.version);
        let content = serde_json::to_string(content).expect("its keys are all strings");
        let file = |checksum: &str| {
            let head =
                format!(r#""format":"{format}","version":{version},"checksum":"{checksum}""#);
            format!("{{{head},\"content\":{content}}}\n").into_bytes()
        };
        // A file that is past the parser's limits is refused for that, whatever its checksum.
        let sum = Members::parse(&file("")).map(|draft| checksum(&draft));
        file(&sum.unwrap_or_default())
    }

    /// The file's version, and its content.
    pub fn open<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<(u64, T)> {
        let Self { kind, version: known } = *self;
        let file = Members::parse(bytes)
            .map_err(|error| Error::new(format!("the {kind} is cut or damaged: {error}")))?;
        if file.value("format") != self.format() {
            return Err(Error::new(format!("it isn't a Manopla {kind}")));
        }
        let version = match file.value("version").as_u64() {
            Some(version) if (1..=known).contains(&version) => version,
            Some(version) if version > known => {
                return Err(Error::new(format!(
                    "the {kind} has version {version}, newer than {known}, the last that this program reads"
                )));
            }
            _ => return Err(self.damaged("it has no known version")),
        };
        if file.value("checksum") != checksum(&file) {
            return Err(self.damaged("its checksum doesn't match its content"));
        }
        let content = serde_json::from_str(&file.compact("content", KeyOrder::AsWritten));
        let damaged = |error: serde_json::Error| {
            // Its place in the compact text is no place in the file.
            let why = error.to_string();
            self.damaged(why.rsplit_once(" at line ").map_or(&why, |(why, _)| why))
        };
        Ok((version, content.map_err(damaged)?))
    }

    pub fn damaged(&self, why: &str) -> Error {
        Error::new(format!("the {} is damaged: {why}", self.kind))
    }

    fn format(&self) -> String {
        format!("manopla {}", self.kind)
    }
}

fn checksum(file: &Members) -> String {
    format!("{:08x}", crc32fast::hash(file.compact("content", KeyOrder::Sorted).as_bytes()))
}
