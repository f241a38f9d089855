//! `manopla bench`. `docs/performance.md` says what each figure measures.

mod frames;
mod proofs;
mod ticks;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::Map;

use crate::dungeon::Edition;

/// Time the rules, the drawing and the proof
#[derive(clap::Args)]
#[command(after_help = "Example:\n  manopla bench --json")]
pub struct Bench {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Instead, draw an hour of bot play, printing a line after each of its minutes
    #[arg(long, hide = true, conflicts_with = "json")]
    soak: bool,
}

/// A figure's key in the JSON, what it is, and how to measure it.
type Figure = (&'static str, &'static str, fn() -> Result<f64>);

#[rustfmt::skip]
const FIGURES: [Figure; 17] = [
    ("tick_us_100", "a tick with 100 grunts, µs", || Ok(micros(ticks::crowd(100)))),
    ("tick_us_900", "a tick with 900 grunts, µs", || Ok(micros(ticks::crowd(899)))),
    ("tick_us_chase_400", "a tick with 400 chasing a hero, µs", || Ok(micros(ticks::chase(Edition::default())))),
    ("tick_us_chase_400_edition_1", "the same under the first edition's rules, µs", || Ok(micros(ticks::chase(Edition::First)))),
    ("frame_us_busy", "a busy four-player frame, µs", || frames::busy().map(micros)),
    ("automap_us_200", "an automap frame with 200 locations, µs", || frames::automap(200).map(micros)),
    ("automap_us_2000", "an automap frame with 2,000 locations, µs", || frames::automap(2000).map(micros)),
    ("graph_us_200", "a graph editor frame with 200 locations, µs", || Ok(micros(frames::graph(200)))),
    ("graph_us_2000", "a graph editor frame with 2,000 locations, µs", || Ok(micros(frames::graph(2000)))),
    ("solver_us_ordinary", "solving an ordinary level, µs", || Ok(micros(proofs::ordinary()))),
    ("solver_us_hard", "solving a level with 60 doors and 40 keys, µs", || Ok(micros(proofs::hard()))),
    ("proof_ms_campaign", "deciding the campaign, ms", || proofs::campaign().map(millis)),
    ("proof_ms_errands", "deciding and solving 200 errands with an open chute, ms", || Ok(millis(proofs::errands(false)))),
    ("proof_ms_errands_guarded", "the same with a guarded chute, ms", || Ok(millis(proofs::errands(true)))),
    ("proof_ms_100000", "deciding 100,000 locations with no rules, ms", || Ok(millis(proofs::ring()))),
    ("hint_ms_campaign", "a hint at the start of the campaign, off the frame's thread, ms", || proofs::hint().map(millis)),
    ("bot_times_real_time", "four bots in the campaign, times real time", proofs::bot_speed),
];

impl Bench {
    pub fn run(self) -> Result<ExitCode> {
        if self.soak {
            return frames::soak(|minute| super::print(&format!("{minute}\n")))
                .map(|()| ExitCode::SUCCESS);
        }
        let mut object = Map::new();
        for (key, meaning, measure) in FIGURES {
            if self.json && io::stderr().is_terminal() {
                writeln!(io::stderr(), "measuring {meaning}").ok();
            }
            let figure = (measure()? * 100.0).round() / 100.0;
            object.insert(key.to_owned(), figure.into());
            if !self.json {
                super::print(&format!("{figure:>12.2}  {meaning}\n"))?;
            }
        }
        if self.json {
            super::print(&super::json_line(&object)?)?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn micros(time: Duration) -> f64 {
    time.as_secs_f64() * 1e6
}

fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

/// The median time that `work` takes, of so many `runs`.
fn median_time<T>(runs: usize, mut work: impl FnMut() -> T) -> Duration {
    let time = |_| {
        let began = Instant::now();
        std::hint::black_box(work());
        began.elapsed()
    };
    let mut times: Vec<_> = (0..runs).map(time).collect();
    times.sort_unstable();
    times[runs / 2]
}
