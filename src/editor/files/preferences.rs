//! What the editor remembers between runs. A file that it can't read is left as it is.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::project::make_folder_for;
use crate::dungeon::Class;
use crate::editor::map::Overlay;
use crate::format::{self, Error, Folders, Result};

const VERSION: u32 = 1;
const FILE: &str = "editor.json";
const SCALES: [u16; 9] = [75, 90, 100, 110, 125, 150, 175, 200, 300];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    version: u32,
    /// The size of the panels, in percent.
    pub scale: u16,
    pub hero: Class,
    pub overlays: BTreeSet<Overlay>,
    /// Newest first.
    pub recent: Vec<PathBuf>,
}

impl Default for Preferences {
    fn default() -> Self {
        let overlays = [Overlay::Route, Overlay::Exits, Overlay::Heat].into();
        Self { version: VERSION, scale: 100, hero: Class::default(), overlays, recent: Vec::new() }
    }
}

impl Preferences {
    pub fn load(folders: Option<&Folders>) -> Result<Self> {
        let path = folders.map(|folders| folders.config.join(FILE)).filter(|path| path.exists());
        path.map_or_else(|| Ok(Self::default()), |path| Self::read(&path))
    }

    pub fn save(&self, folders: &Folders) -> Result<()> {
        let path = folders.config.join(FILE);
        Self::load(Some(folders))?;
        make_folder_for(&path)?;
        let text =
            serde_json::to_string_pretty(self).map_err(|error| Error::new(error.to_string()))?;
        format::write_atomic(&path, text + "\n")
    }

    /// Goes a step up or down the scales.
    pub fn rescale(&mut self, steps: isize) {
        let present =
            SCALES.iter().position(|&scale| scale >= self.scale).unwrap_or(SCALES.len() - 1);
        self.scale = SCALES[present.saturating_add_signed(steps).min(SCALES.len() - 1)];
    }

    pub fn note_as_recent(&mut self, path: PathBuf) {
        const KEPT: usize = 10;
        // JSON can't hold a path that isn't Unicode.
        if path.to_str().is_some() {
            self.recent.retain(|old| *old != path);
            self.recent.insert(0, path);
            self.recent.truncate(KEPT);
        }
    }

    fn read(path: &Path) -> Result<Self> {
        let bytes = format::read_limited(path, 1 << 20)?;
        format::json::read_versioned(&bytes, VERSION).map_err(|error| error.in_file(path))
    }
}
