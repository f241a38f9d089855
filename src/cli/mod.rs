//! The command line: one small file per command. Exit status 0 is fine, 1 is a bad file or a
//! failed check, and 2 is wrong usage.

mod add;
mod autoplay;
mod bench;
mod check;
mod convert;
mod edit;
mod generate;
mod play;
mod replay;
mod solve;
mod terminal;
mod tiles;

use std::borrow::Cow;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};

use crate::app::App;
use crate::format::{Folders, Opened};
use crate::locale::Locale;
use crate::model::{Bundle, Code};

const EXAMPLES: &str = "\
Examples:
  manopla                            Open the title screen
  manopla play --text --lang es      Play the adventure in this terminal, in Spanish
  manopla edit cellar.map            Paint a new level
  manopla check my-adventure         List what is wrong with an adventure
  manopla convert cellar.map a.png   Draw a level";

/// A co-op arcade dungeon crawler inside a text adventure, with its own editor.
#[derive(Parser)]
#[command(name = "manopla", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Play),
    Edit(edit::Edit),
    Add(add::Add),
    Tiles(tiles::Tiles),
    Convert(convert::Convert),
    Check(check::Check),
    Solve(solve::Solve),
    Bench(bench::Bench),
    Autoplay(autoplay::Autoplay),
    Replay(replay::Replay),
    Generate(generate::Generate),
}

impl Command {
    fn run(self) -> Result<ExitCode> {
        match self {
            Self::Play(command) => command.run(),
            Self::Replay(command) => command.run(),
            Self::Edit(command) => command.run(),
            Self::Add(command) => command.run(),
            Self::Tiles(command) => command.run(),
            Self::Convert(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Autoplay(command) => command.run(),
            Self::Generate(command) => command.run(),
        }
    }
}

/// Runs the program with the process's arguments.
pub fn run() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Some(command) => command.run(),
        None => show(app(None)),
    };
    outcome.unwrap_or_else(|error| {
        if error.downcast_ref().is_some_and(is_closed_pipe) {
            return ExitCode::SUCCESS;
        }
        warn(&format!("{error:#}"));
        ExitCode::FAILURE
    })
}

/// The windowed program, with this user's files.
fn app(locale: Option<Locale>) -> App {
    App::new(Folders::of_user(), locale)
}

fn show(app: App) -> Result<ExitCode> {
    crate::shell::run(app).map(|()| ExitCode::SUCCESS)
}

/// Writes to standard output. A reader that has seen enough and left is no error.
fn print(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if is_closed_pipe(&error) => Ok(()),
        written => written.context("standard output can't be written"),
    }
}

fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Warns of the fields that were meant to be read and weren't.
fn heeding_slips(Opened { bundle, problems }: Opened) -> Bundle {
    let slips = problems.iter().filter(|problem| problem.code == Code::IgnoredField);
    slips.take(20).for_each(|slip| warn(&slip.message));
    bundle
}

/// Writes one line to standard error, if that is still open.
fn warn(message: &str) {
    writeln!(io::stderr(), "manopla: {}", one_line(message)).ok();
}

/// `text` without anything that a terminal would obey. Line breaks and tabs stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_command) {
        return text.into();
    }
    text.replace("\r\n", "\n").replace(is_command, "\u{fffd}").into()
}

/// As [`printable`], so that a name with a line break in it can't pass for a line of ours.
fn one_line(text: &str) -> String {
    printable(text).replace('\n', " ")
}

/// JSON as one line, in which whatever a terminal would obey is escaped.
fn json_line(value: &impl serde::Serialize) -> Result<String> {
    let mut line = serde_json::to_string(value)?;
    if line.contains(is_command) {
        let escape = |letter| {
            if is_command(letter) { format!("\\u{:04x}", u32::from(letter)) } else { letter.into() }
        };
        line = line.chars().map(escape).collect();
    }
    Ok(line + "\n")
}

/// Control characters, and those that reorder a line.
fn is_command(letter: char) -> bool {
    (letter.is_control() && !matches!(letter, '\n' | '\t'))
        || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
