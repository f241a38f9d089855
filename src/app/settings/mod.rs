//! The options, remembered as `settings.json` in the user's config folder.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::bindings::Bindings;
use crate::dungeon::Difficulty;
use crate::format::{self, Error, Folders, Result};
use crate::sound::Volumes;

const VERSION: u32 = 2;
const LARGEST_FILE: u64 = 1 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u32,
    /// A language's code. With none, the system's is used.
    pub language: Option<String>,
    pub difficulty: Difficulty,
    pub fullscreen: bool,
    pub volumes: Volumes,
    pub shake: bool,
    pub flashes: bool,
    pub hints: bool,
    pub hints_seen: BTreeSet<String>,
    pub bindings: Bindings,
    /// Fields that this release doesn't know, which are written back as they were.
    #[serde(flatten)]
    unknown: serde_json::Map<String, serde_json::Value>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            language: None,
            difficulty: Difficulty::default(),
            fullscreen: false,
            volumes: Volumes::default(),
            shake: true,
            flashes: true,
            hints: true,
            hints_seen: BTreeSet::new(),
            bindings: Bindings::default(),
            unknown: serde_json::Map::new(),
        }
    }
}

impl Settings {
    pub fn load(folders: &Folders) -> Result<Self> {
        let path = Self::path(folders);
        if !path.exists() {
            return Ok(Self::default());
        }
        Self::read(&format::read_limited(&path, LARGEST_FILE)?).map_err(|error| error.in_file(path))
    }

    /// A file that can't be read is first set aside, never overwritten.
    pub fn save(&self, folders: &Folders) -> Result<()> {
        let path = Self::path(folders);
        let failed = |error: std::io::Error| Error::new(error.to_string()).in_file(&path);
        if Self::load(folders).is_err() {
            let mut names =
                (1..).map(|number| path.with_extension(format!("unread-{number}.json")));
            fs::rename(&path, names.find(|name| !name.exists()).unwrap_or_default())
                .map_err(failed)?;
        }
        fs::create_dir_all(&folders.config).map_err(failed)?;
        format::write_atomic(&path, format!("{:#}\n", serde_json::json!(self)))
    }

    fn read(bytes: &[u8]) -> Result<Self> {
        let mut settings: Self = format::json::read_versioned(bytes, VERSION)?;
        if settings.version < 2 {
            settings.bindings.add_special();
        }
        settings.version = VERSION;
        let Volumes { music, effects } = settings.volumes;
        settings.volumes =
            Volumes { music: music.min(Volumes::MAX), effects: effects.min(Volumes::MAX) };
        Ok(settings)
    }

    fn path(folders: &Folders) -> PathBuf {
        folders.config.join("settings.json")
    }
}

#[cfg(test)]
mod tests;
