//! What the tests of several modules share.

pub mod builder;

use std::cell::RefCell;
use std::path::{Component, Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};

/// As [`seeded`], with the `usual` number of cases multiplied by `MANOPLA_FUZZ` if that is set.
pub fn fuzzed(usual: u32) -> Config {
    seeded(
        usual * std::env::var("MANOPLA_FUZZ").map_or(1, |times| times.parse().expect("a number")),
    )
}

/// Settings that make a property test try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

thread_local! {
    /// A folder that the editor's file browser may not leave, so that random input stays in it.
    pub static FENCE: RefCell<Option<PathBuf>> = const { RefCell::new(None) };
}

pub fn is_fenced_off(path: &Path) -> bool {
    let climbs = path.components().any(|part| part == Component::ParentDir);
    FENCE
        .with_borrow(|fence| fence.as_ref().is_some_and(|fence| climbs || !path.starts_with(fence)))
}
