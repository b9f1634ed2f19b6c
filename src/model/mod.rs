//! The vocabulary that every other module shares. Nothing here does I/O.

pub mod compare;
mod error;
mod insight;
mod problem;
mod random;
mod run;
mod summary;
mod verdict;

pub use error::{Error, ErrorKind, Result};
pub use insight::*;
pub use problem::*;
pub use random::Random;
pub use run::{Ending, Limits, Run, Solver};
pub use summary::*;
pub use verdict::{Judgement, Verdict, judge};

/// Property tests draw the same values every time.
#[cfg(test)]
pub fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config {
        cases: 2000,
        rng_seed: RngSeed::Fixed(2048),
        failure_persistence: None,
        ..Config::default()
    }
}
