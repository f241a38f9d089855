//! `manopla replay`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};

use crate::app::Run;
use crate::dungeon::Edition;
use crate::session::Recording;

/// Watch a recording, or check that it still plays the same
#[derive(clap::Args)]
#[command(after_help = "Example:\n  manopla replay run.replay --verify")]
pub struct Replay {
    /// A file written by `play --record` or `autoplay --record`
    file: PathBuf,
    /// Run it again with no window, and compare its checksums
    #[arg(long)]
    verify: bool,
}

impl Replay {
    pub fn run(self) -> Result<ExitCode> {
        let recording = Recording::load(&self.file)?;
        let file = self.file.display();
        if recording.has_other_rules() {
            let (version, newest) = (recording.rules_version(), Edition::default().number());
            super::warn(&format!(
                "{file}: made under rules version {version}, not {newest}, so it may play differently"
            ));
        }
        if !self.verify {
            let app = super::app(None);
            let run =
                Run::replay(recording, app.locale()).map_err(|error| error.in_file(&self.file))?;
            return super::show(app.playing(run));
        }
        let (session, drift) = recording.verify().map_err(|error| error.in_file(&self.file))?;
        if let Some(drift) = drift {
            bail!("{file}: {drift}");
        }
        let (ticks, score) = (session.ticks(), session.party().score());
        let verdict = super::one_line(&format!("{file}: verified, {ticks} ticks, score {score}"));
        super::print(&(verdict + "\n"))?;
        Ok(ExitCode::SUCCESS)
    }
}
