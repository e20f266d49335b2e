//! What the property tests share.

pub mod fighter;
pub mod player;

use proptest::test_runner::{Config, RngSeed};

/// One physics step at the default rate.
pub const STEP: f64 = 1.0 / 60.0;

/// The same cases on every run, and no files left behind.
pub fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(0x57EAD1),
        failure_persistence: None,
        ..Config::default()
    }
}
