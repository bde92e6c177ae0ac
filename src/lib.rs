//! A survival-game server core whose every decision passes through Lua hooks.
#![allow(dead_code, unused_imports)]
pub mod cli;
mod content;
mod import;
mod problem;
mod services;
mod sim;
mod text;
mod toml_file;

/// Settings for a property test that runs the same cases every time.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
