//! The campaign with four bots, on a network in memory with 150 ms of round trip and 10% loss.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::bot::{Autoplayer, Skill};
use crate::dungeon::stats::SECOND;
use crate::dungeon::{Class, Difficulty, Party, Rules};
use crate::format::Source;
use crate::locale::Locale;
use crate::model::EndingKind;
use crate::net::bots::Rehearsal;
use crate::net::{Status, TICK};
use crate::session::{Game, Input, Session, Setup};
use crate::story::Command;

fn game(party: Party) -> Result<Game> {
    let rules = Rules { difficulty: Difficulty::Easy, ..Rules::default() };
    let bundle = Arc::new(Source::BuiltIn.open()?.bundle);
    let setup = Setup { rules, party, ..Setup::default() };
    Ok(Game::new(Session::new(bundle, setup, Locale::default())?).recorded())
}

/// The kilobytes a second to a guest and from it, over a minute of play.
pub fn traffic() -> Result<(f64, f64)> {
    let mut table = Rehearsal::new(&Source::BuiltIn, game(Party::default())?, 4, 1)?;
    let mut after_a_minute = || {
        (0..60 * SECOND).for_each(|_| table.tick());
        [(Rehearsal::HOST, 1), (1, Rehearsal::HOST)].map(|(from, to)| table.network.bytes(from, to))
    };
    let (before, after) = (after_a_minute(), after_a_minute());
    let rate = |way: usize| (after[way] - before[way]) as f64 / 60_000.0;
    Ok((rate(0), rate(1)))
}

/// From a guest's first packet until it plays: the network's time, and the machines' own.
pub fn join() -> Result<Duration> {
    let mut game = game(Party::of(&Class::ALL))?;
    let mut bot = Autoplayer::with_skill(Skill::Average, 0);
    while game.session().ticks() < u64::from(3600 * SECOND) {
        let input = bot.next(game.session()).unwrap_or_else(|| {
            bot = Autoplayer::with_skill(Skill::Average, game.session().ticks());
            Input::Command(Command::Restart)
        });
        game.apply(input);
    }
    // The host waits for a fifth player, so that its own bot takes none of the time.
    let mut table = Rehearsal::new(&Source::BuiltIn, game, 5, 1)?;
    table.guests.truncate(1);
    let mut time = Duration::ZERO;
    while *table.guests[0].guest.status() != Status::Playing {
        ensure!(time < Duration::from_secs(60), "the guest never joined");
        let began = Instant::now();
        table.tick();
        time += began.elapsed().max(TICK);
    }
    Ok(time)
}

pub fn campaign() -> Result<f64> {
    let mut table = Rehearsal::new(&Source::BuiltIn, game(Party::default())?, 4, 1)?;
    let drops = table.play_with_drops(90 * SECOND).context("the guests' games differ")?;
    let ending = table.host.game.session().epilogue();
    ensure!(ending.is_some_and(|it| it.kind == EndingKind::End), "the bots didn't win");
    Ok(drops.into())
}
