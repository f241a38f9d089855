//! `manopla autoplay`.

use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use serde_json::{Value, json};

use super::play::{hero, one_of};
use crate::bot::{Autoplayer, Run, Skill, Stay};
use crate::dungeon::stats::SECOND;
use crate::dungeon::{Class, Difficulty, Party, Rules};
use crate::format::{Meant, Source};
use crate::locale::Locale;
use crate::model::LocationId;
use crate::session::{Game, Session, Setup};

const EXAMPLES: &str = "\
Examples:
  manopla autoplay cellar.map --hero wizard
  manopla autoplay --skill novice --difficulty easy
  manopla autoplay --players 4 --difficulty hard --record run.replay";

/// How many ticks of play pass between two lines of progress.
const PROGRESS_TICKS: u64 = 20 * SECOND as u64;

/// Let the bot play a map or an adventure on one life; the status is 0 if it wins
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Autoplay {
    /// An adventure's folder, a locations file or a map [default: the built-in adventure]
    path: Option<PathBuf>,
    /// The first hero: warrior, valkyrie, wizard or elf. Any others follow in that order
    #[arg(long, default_value = "warrior", value_parser = hero)]
    hero: Class,
    /// How many heroes, from 1 to 4
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=4))]
    players: u8,
    /// The same seed gives the same game
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// easy, normal or hard
    #[arg(long, default_value = "normal", value_parser = difficulty)]
    difficulty: Difficulty,
    /// How well the bot plays: novice, average, expert, or runner, which fights only what is in its way
    #[arg(long, default_value = "expert", value_parser = skill)]
    skill: Skill,
    /// Start at this location
    #[arg(long, value_name = "ID")]
    from: Option<u32>,
    /// Write a replay to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print one JSON object instead of a table
    #[arg(long)]
    json: bool,
}

impl Autoplay {
    pub fn run(self) -> Result<ExitCode> {
        self.record.iter().try_for_each(|path| Meant::Recording.guard(path))?;
        let source = Source::new(self.path.clone());
        let name = self.path.clone().unwrap_or(source.name().into());
        let session =
            Session::new(Arc::new(source.open()?.bundle), self.setup(), Locale::default())
                .map_err(|error| error.in_file(&name))?;
        let game = Game::new(session);
        let mut game = if self.record.is_some() { game.recorded() } else { game };

        let is_watched = io::stderr().is_terminal();
        let bot = Autoplayer::with_skill(self.skill, self.seed);
        let run = Run::play_by(bot, &mut game, |session| {
            if is_watched && session.ticks().is_multiple_of(PROGRESS_TICKS) {
                show_progress(&format!("{} {:.50}", clock(session.ticks()), session.place_name()));
            }
        });
        if is_watched {
            show_progress("");
        }

        if let Some((path, recording)) = self.record.as_ref().zip(game.recording()) {
            recording.save(path)?;
        }
        let session = game.session();
        super::print(&if self.json {
            super::json_line(&report(&run, session))?
        } else {
            table(&run, session)
        })?;
        if !run.won {
            super::warn(&format!("{}: {}", name.display(), defeat(session)));
        }
        Ok(if run.won { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn setup(&self) -> Setup {
        let classes = Class::ALL.into_iter().cycle().skip_while(|&class| class != self.hero);
        Setup {
            seed: self.seed,
            rules: Rules { difficulty: self.difficulty, ..Rules::default() },
            party: Party::of(&Vec::from_iter(classes.take(self.players.into()))),
            from: self.from.map(LocationId),
            ..Setup::default()
        }
    }
}

fn report(run: &Run, session: &Session) -> Value {
    let figures = |&Stay { location, ticks, health_lost, health }: &Stay| json!({"location": location.0, "ticks": ticks, "health_lost": health_lost, "health": health});
    json!({
        "won": run.won,
        "ticks": session.ticks(),
        "score": session.party().score(),
        "visited": Vec::from_iter(run.stays.iter().map(|stay| stay.location.0)),
        "dungeons": Vec::from_iter(run.stays.iter().filter(|stay| stay.ticks > 0).map(figures)),
    })
}

fn table(run: &Run, session: &Session) -> String {
    let mut table = String::new();
    for stay in run.stays.iter().filter(|stay| stay.ticks > 0) {
        if table.is_empty() {
            table.push_str("    Id  Dungeon                           Time  Damage  Health\n");
        }
        let name =
            super::one_line(&session.story().book().place_name(stay.location, Locale::default()));
        let Stay { location: LocationId(id), health_lost, health, .. } = stay;
        let time = clock(stay.ticks);
        writeln!(table, "{id:>6}  {name:<30.30}  {time:>6}  {health_lost:>6}  {health:>6}").ok();
    }
    let (outcome, score) = (if run.won { "Won" } else { "Lost" }, session.party().score());
    table + &format!("{outcome} after {}, with {score} points.\n", clock(session.ticks()))
}

fn defeat(session: &Session) -> String {
    let place = format!("location {} ({})", session.location().id, session.place_name());
    match session.epilogue() {
        Some(_) => format!("the party fell in {place}"),
        None => format!("the bot found no way to win from {place}"),
    }
}

fn clock(ticks: u64) -> String {
    let seconds = ticks / u64::from(SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Replaces the terminal's last line.
fn show_progress(line: &str) {
    write!(io::stderr(), "\r{:<60}\r", super::one_line(line)).ok();
}

fn skill(name: &str) -> Result<Skill, String> {
    name.parse().map_err(|_| one_of(Skill::ALL.map(|skill| skill.to_string())))
}

fn difficulty(name: &str) -> Result<Difficulty, String> {
    name.parse().map_err(|_| one_of(Difficulty::ALL.map(|level| level.to_string())))
}
