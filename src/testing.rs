//! What the tests of several modules share.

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
