//! `manopla tiles`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::format::load_map;
use crate::model::{Pos, SIZE, TileLayer};

/// Print a map's derived layer: 32 lines of 32 words, w0..w15 for walls and f0..f7 for floor
#[derive(clap::Args)]
#[command(after_help = "Example:\n  manopla tiles cellar.map")]
pub struct Tiles {
    /// A .map, a .txt or a map from Tiled
    map: PathBuf,
}

impl Tiles {
    pub fn run(self) -> Result<ExitCode> {
        let layer = TileLayer::derive(&load_map(&self.map)?);
        let words: Vec<_> = Pos::all().map(|pos| layer[pos].to_string()).collect();
        super::print(&words.chunks(SIZE).map(|row| row.join(" ") + "\n").collect::<String>())?;
        Ok(ExitCode::SUCCESS)
    }
}
