//! How fast the solver and the bot are.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::median_time;
use crate::bot::Run;
use crate::dungeon::stats::SECOND;
use crate::dungeon::{Class, Party};
use crate::format::Source;
use crate::locale::Locale;
use crate::proof::solver::{Budget, samples, solve};
use crate::session::{Game, Session, Setup};

pub fn ordinary() -> Duration {
    let map = samples::ordinary();
    median_time(51, || solve(&map, None, Budget::FULL))
}

pub fn hard() -> Duration {
    let map = samples::hard();
    median_time(3, || solve(&map, None, Budget::FULL))
}

pub fn bot_speed() -> Result<f64> {
    let setup = Setup { party: Party::of(&Class::ALL), ..Setup::default() };
    let mut game = Game::new(Session::new(
        Arc::new(Source::BuiltIn.open()?.bundle),
        setup,
        Locale::default(),
    )?);
    let began = Instant::now();
    Run::play(&mut game, |_| ());
    Ok(game.session().ticks() as f64 / f64::from(SECOND) / began.elapsed().as_secs_f64())
}
