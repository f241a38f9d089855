//! `manopla edit`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::editor::Opening;
use crate::format::Source;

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
        let source = self.path.map(|path| Source::new(Some(path)));
        super::show(super::app(None).editing(source.map_or(Opening::Blank, Opening::Source)))
    }
}
