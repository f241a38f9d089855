//! Where a user's own files live. Nothing here creates a folder.

use std::path::PathBuf;

use directories::{ProjectDirs, UserDirs};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folders {
    /// Settings.
    pub config: PathBuf,
    /// Saves, recordings, adventures and maps.
    pub data: PathBuf,
    /// Where a file from a friend is likely to be: the downloads, the desktop and the home folder.
    pub inboxes: Vec<PathBuf>,
}

impl Folders {
    /// The system's usual places, unless the user has no home folder.
    pub fn of_user() -> Option<Self> {
        let folders = ProjectDirs::from("", "", "manopla")?;
        let user = UserDirs::new()?;
        let inboxes = [user.download_dir(), user.desktop_dir(), Some(user.home_dir())];
        Some(Self {
            config: folders.config_dir().into(),
            data: folders.data_dir().into(),
            inboxes: inboxes.into_iter().flatten().map(PathBuf::from).collect(),
        })
    }

    #[cfg(test)]
    pub fn under(folder: impl AsRef<std::path::Path>) -> Self {
        let [config, data, downloads] =
            ["config", "data", "downloads"].map(|it| folder.as_ref().join(it));
        Self { config, data, inboxes: vec![downloads] }
    }

    pub fn adventures(&self) -> PathBuf {
        self.data.join("adventures")
    }

    pub fn maps(&self) -> PathBuf {
        self.data.join("maps")
    }
}
