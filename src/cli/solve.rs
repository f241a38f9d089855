//! `manopla solve`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, bail};
use serde_json::json;

use crate::format::Source;
use crate::locale::Locale;
use crate::model::EndingId;
use crate::proof::adventure::{Goal, OutOfBudget};
use crate::proof::solution::walkthrough;

/// Print a way to win, a command a line; the status is 1 if there is none
#[derive(clap::Args)]
#[command(after_help = "Example:\n  manopla solve my-adventure | manopla play my-adventure --text")]
pub struct Solve {
    /// An adventure's folder, a locations file or a map [default: the built-in adventure]
    path: Option<PathBuf>,
    /// Reach this death or end, such as -3, rather than any winning end
    #[arg(long, value_name = "ID", allow_negative_numbers = true)]
    ending: Option<i32>,
    /// The language of the commands, such as en, es or ca [default: the system's]
    #[arg(long, value_parser = super::play::language)]
    lang: Option<Locale>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub fn run(self) -> Result<ExitCode> {
        let source = Source::new(self.path);
        let name = source.path().map_or_else(|| source.name(), |path| path.display().to_string());
        let goal = self.ending.map_or(Goal::Win, |id| Goal::Ending(EndingId(id.unsigned_abs())));
        let wanted = self
            .ending
            .map_or("a winning end".to_owned(), |id| format!("the ending -{}", id.unsigned_abs()));
        let bundle = Arc::new(source.open()?.bundle);
        let commands =
            match walkthrough(&bundle, &goal, self.lang.unwrap_or_else(Locale::of_system)) {
                Ok(Some(commands)) => commands,
                Ok(None) => bail!(
                    "{name}: no sequence of moves reaches {wanted}; `manopla check` may say why"
                ),
                Err(OutOfBudget) => bail!(
                    "{name}: there are too many choices to tell whether {wanted} can be reached"
                ),
            };
        super::print(&if self.json {
            super::json_line(&json!({"commands": commands}))?
        } else {
            commands.into_iter().map(|command| command + "\n").collect()
        })?;
        Ok(ExitCode::SUCCESS)
    }
}
