//! `manopla play`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;

use super::terminal::Terminal;
use crate::app::Run;
use crate::dungeon::{Class, Party};
use crate::format::{Folders, Meant, Source};
use crate::locale::Locale;
use crate::model::LocationId;
use crate::session::{Game, Session, Setup, Slots};

/// Play an adventure, or a single map in which any exit wins
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  manopla play cellar.map --hero elf\n  manopla play --text --lang ca"
)]
pub struct Play {
    /// An adventure's folder, a locations file or a map [default: the built-in adventure]
    path: Option<PathBuf>,
    /// Start at this location, and make no autosaves
    #[arg(long, value_name = "ID")]
    from: Option<u32>,
    /// warrior, valkyrie, wizard or elf
    #[arg(long, value_parser = hero)]
    hero: Option<Class>,
    /// The language of the messages, such as en, es or ca [default: the system's]
    #[arg(long, value_parser = language)]
    lang: Option<Locale>,
    /// Write a replay to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play on standard input and output, with the dungeons counted as walked
    #[arg(long)]
    text: bool,
    /// Print a line of JSON at the start and for each command
    #[arg(long, requires = "text")]
    json: bool,
}

impl Play {
    pub fn run(self) -> Result<ExitCode> {
        self.record.iter().try_for_each(|path| Meant::Recording.guard(path))?;
        let source = Source::new(self.path.clone());
        if self.text { self.in_terminal(&source) } else { self.in_window(source) }
    }

    fn in_terminal(self, source: &Source) -> Result<ExitCode> {
        let setup = Setup { walked: true, ..Setup::default() };
        let session = self.session(source, setup, self.lang.unwrap_or_else(Locale::of_system))?;
        let slots = Folders::of_user().map(|folders| Slots::of(&folders, source, session.bundle()));
        let game = Game::new(session).saving_in(slots);
        let game = if self.record.is_some() { game.recorded() } else { game };
        Terminal { game, json: self.json, autosaves: self.from.is_none(), record: self.record }
            .run()
    }

    fn in_window(self, source: Source) -> Result<ExitCode> {
        let app = super::app(self.lang);
        let session = self.session(&source, app.setup(), app.locale())?;
        let mut run = Run::adventure(session, source, Folders::of_user().as_ref());
        if let Some(path) = self.record {
            run = run.recorded_to(path)?;
        }
        super::show(app.playing(run))
    }

    fn session(&self, source: &Source, setup: Setup, locale: Locale) -> Result<Session> {
        let party = Party::of(&[self.hero.unwrap_or_default()]);
        let setup = Setup { party, from: self.from.map(LocationId), ..setup };
        let session = Session::new(Arc::new(super::heeding_slips(source.open()?)), setup, locale);
        Ok(session
            .map_err(|error| error.in_file(self.path.clone().unwrap_or(source.name().into())))?)
    }
}

pub(super) fn hero(name: &str) -> Result<Class, String> {
    name.parse().map_err(|_| one_of(Class::ALL.map(|class| class.to_string())))
}

pub(super) fn language(tag: &str) -> Result<Locale, String> {
    Locale::from_tag(tag).ok_or_else(|| one_of(Locale::all().map(|it| it.code().to_owned())))
}

pub(super) fn one_of(choices: impl IntoIterator<Item = String>) -> String {
    format!("choose one of {}", Vec::from_iter(choices).join(", "))
}
