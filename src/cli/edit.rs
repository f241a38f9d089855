//! `manopla edit`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::editor::Opening;

/// Open the editor
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  manopla edit cellar.map\n  manopla edit my-adventure")]
pub struct Edit {
    /// A map, which needn't exist yet, a locations file or an adventure's folder [default: the
    /// built-in adventure]
    path: Option<PathBuf>,
}

impl Edit {
    pub fn run(self) -> Result<ExitCode> {
        super::show(super::app(None).editing(self.path.map_or(Opening::Blank, Opening::Path)))
    }
}
