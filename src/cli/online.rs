//! `manopla host` and `manopla join`.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use serde_json::json;

use crate::dungeon::{Difficulty, Rules};
use crate::format::{Meant, Source};
use crate::locale::Locale;
use crate::model::EndingKind;
use crate::net::bots::{GuestBot, HostBot};
use crate::net::{self, Guest, Invitation, Secret, Sockets, TICK, Words};
use crate::session::{Game, Session, Setup};

/// Invite friends to an adventure or a map, and print the code to send them
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  manopla host my-adventure\n  manopla host cellar.map --listen 127.0.0.1:0 --players 2 --bot --json"
)]
pub struct Host {
    /// An adventure or a map [default: the built-in adventure]
    path: Option<PathBuf>,
    /// Where to listen; port 0 picks a free one [default: every address, on port 4747 if it is free]
    #[arg(long, value_name = "ADDR")]
    listen: Option<SocketAddr>,
    /// With --bot, start when this many seats are taken, the host's included
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=4))]
    players: u8,
    /// Open no window: the bot plays the host's seat, in real time
    #[arg(long)]
    bot: bool,
    /// easy, normal or hard
    #[arg(long, requires = "bot", default_value = "normal")]
    difficulty: Difficulty,
    /// Write a replay to this file
    #[arg(long, value_name = "FILE", requires = "bot")]
    record: Option<PathBuf>,
    /// Print the code, and with --bot the result, as lines of JSON
    #[arg(long)]
    json: bool,
}

/// Join a friend's game
#[derive(clap::Args)]
#[command(after_help = "Example:\n  manopla join 7K2M-...")]
pub struct Join {
    /// The code that the host sent
    code: String,
    /// Call this address instead of the one in the code
    #[arg(long, value_name = "ADDR")]
    address: Option<SocketAddr>,
    /// Open no window: the bot plays the seat, in real time
    #[arg(long)]
    bot: bool,
    /// Print the result of --bot as a line of JSON
    #[arg(long)]
    json: bool,
}

impl Host {
    pub fn run(self) -> Result<ExitCode> {
        self.record.iter().try_for_each(|path| Meant::Recording.guard(path))?;
        let source = Source::new(self.path.clone());
        let rules = Rules { difficulty: self.difficulty, ..Rules::default() };
        let bundle = Arc::new(super::heeding_slips(source.open()?));
        let session = Session::new(bundle, Setup { rules, ..Setup::default() }, Locale::default())
            .map_err(|error| error.in_file(source.address().unwrap_or_else(|| source.name())))?;
        let sockets = Sockets::listen(self.listen).with_context(|| {
            format!(
                "can't listen at {}",
                self.listen.map_or("any address".into(), |it| it.to_string())
            )
        })?;
        let code = Invitation { address: sockets.addresses()[0], secret: Secret::random() };
        super::print(&if self.json {
            super::json_line(
                &json!({"code": code.to_string(), "address": code.address.to_string()}),
            )?
        } else {
            format!("Listening at {}. Send your friends this code:\n{code}\n", code.address)
        })?;
        if !self.bot {
            return super::show(super::app(None).hosting(source, sockets, code.secret));
        }
        let host = net::Host::new(Box::new(sockets), code.secret, Duration::ZERO);
        let mut bot = HostBot::new(host, &source, Game::new(session), self.players.into())?;
        in_real_time(|now| {
            bot.tick(now);
            bot.is_done()
        });
        if let Some((path, recording)) = self.record.zip(bot.game.recording()) {
            recording.save(&path)?;
        }
        report(bot.game.session(), self.json)
    }
}

impl Join {
    pub fn run(self) -> Result<ExitCode> {
        let english = Locale::default();
        let code: Invitation =
            self.code.parse().map_err(|_| anyhow!(english.say(Words::WrongCode)))?;
        let code = Invitation { address: self.address.unwrap_or(code.address), ..code };
        let sockets = Sockets::towards(code.address)
            .with_context(|| format!("can't call {}", code.address))?;
        if !self.bot {
            return super::show(super::app(None).joining(code, Box::new(sockets)));
        }
        let mut bot = GuestBot::new(Guest::new(Box::new(sockets), code, Duration::ZERO));
        in_real_time(|now| {
            bot.tick(now);
            bot.is_done()
        });
        match bot.session.as_ref().filter(|it| it.epilogue().is_some()) {
            Some(session) => report(session, self.json),
            None => {
                bail!("{}: {}", code.address, bot.guest.status().tell(english).unwrap_or_default())
            }
        }
    }
}

/// Calls `tick` sixty times a second with the time since the first, until it returns true.
fn in_real_time(mut tick: impl FnMut(Duration) -> bool) {
    let (began, mut due) = (Instant::now(), Duration::ZERO);
    while !tick(began.elapsed()) {
        // After a stall it goes on from now, rather than hurry.
        due = due.max(began.elapsed().saturating_sub(10 * TICK)) + TICK;
        std::thread::sleep(due.saturating_sub(began.elapsed()));
    }
}

fn report(session: &Session, as_json: bool) -> Result<ExitCode> {
    let won = session.epilogue().is_some_and(|it| it.kind == EndingKind::End);
    let (ticks, checksum) = (session.ticks(), format!("{:08x}", session.checksum()));
    super::print(&if as_json {
        super::json_line(&json!({"won": won, "ticks": ticks, "checksum": checksum}))?
    } else {
        format!(
            "{} after {ticks} ticks, with checksum {checksum}\n",
            if won { "Won" } else { "Lost" }
        )
    })?;
    Ok(if won { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
