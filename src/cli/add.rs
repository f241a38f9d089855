//! `manopla add`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};

use crate::format::{Added, Folders, Source};

/// Put an adventure in your library, where the Adventures screen lists it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  manopla add from-a-friend.manopla")]
pub struct Add {
    /// A .manopla file, a .zip of an adventure's folder, or the folder itself
    file: PathBuf,
}

impl Add {
    pub fn run(self) -> Result<ExitCode> {
        let folders = Folders::of_user().context("there is no home folder to keep a library in")?;
        let news = match Source::Path(self.file).add_to(&folders)? {
            Added::New(path) => format!("Added as {}", path.display()),
            Added::Beside(path) => {
                format!("Added as {}, beside another of the same name", path.display())
            }
            Added::Already(path) => format!("It is already there, as {}", path.display()),
        };
        super::print(&(super::one_line(&news) + "\n")).map(|()| ExitCode::SUCCESS)
    }
}
