//! Where a user's own files live. Nothing here creates a folder.

use std::path::PathBuf;

use directories::ProjectDirs;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folders {
    /// Settings.
    pub config: PathBuf,
    /// Saves, recordings, adventures and maps.
    pub data: PathBuf,
}

impl Folders {
    /// The system's usual places, unless the user has no home folder.
    pub fn of_user() -> Option<Self> {
        let folders = ProjectDirs::from("", "", "manopla")?;
        Some(Self { config: folders.config_dir().into(), data: folders.data_dir().into() })
    }

    #[cfg(test)]
    pub fn under(folder: impl AsRef<std::path::Path>) -> Self {
        Self { config: folder.as_ref().join("config"), data: folder.as_ref().join("data") }
    }

    pub fn adventures(&self) -> PathBuf {
        self.data.join("adventures")
    }

    pub fn maps(&self) -> PathBuf {
        self.data.join("maps")
    }
}
