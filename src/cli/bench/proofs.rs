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
use crate::model::{Bundle, Code};
use crate::proof::adventure::{self, Goal};
use crate::proof::check;
use crate::proof::hint::Hints;
use crate::proof::solution::walkthrough;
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

pub fn campaign() -> Result<Duration> {
    let bundle = Arc::new(Source::BuiltIn.open()?.bundle);
    Ok(median_time(11, || decided(&bundle)))
}

pub fn errands(is_guarded: bool) -> Duration {
    let bundle = Arc::new(adventure::samples::errands(200, is_guarded));
    median_time(3, || {
        decided(&bundle);
        let lines = walkthrough(&bundle, &Goal::Win, Locale::default());
        assert!(matches!(lines, Ok(Some(_))), "a run counts only if it finds a way");
    })
}

pub fn ring() -> Duration {
    let bundle = Arc::new(adventure::samples::ring(100_000));
    median_time(3, || decided(&bundle))
}

pub fn hint() -> Result<Duration> {
    let session = Session::new(
        Arc::new(Source::BuiltIn.open()?.bundle),
        Setup::default(),
        Locale::default(),
    )?;
    Ok(median_time(5, || Hints::default().next(&session)))
}

fn decided(bundle: &Arc<Bundle>) {
    let is_decided = check::adventure(bundle).iter().all(|problem| problem.code != Code::Undecided);
    assert!(is_decided, "a run counts only if it reaches a verdict");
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
