//! The vocabulary that every other module shares. Nothing here does I/O.

pub mod compare;
mod diagnosis;
mod error;
mod event;
mod evidence;
mod explanation;
mod group;
mod identity;
mod judge;
mod location;
mod problem;
mod random;
mod results;
mod run;
mod shrinking;
mod skip;
mod test;
mod verdict;

pub use diagnosis::*;
pub use error::{Error, ErrorKind, Result};
pub use event::{Event, Listener, Stage};
pub use evidence::*;
pub use explanation::*;
pub use group::{Group, group_of, groups};
pub use identity::Identity;
pub use judge::judge;
pub use location::*;
pub use problem::*;
pub use random::Random;
pub use results::*;
pub use run::*;
pub use shrinking::*;
pub use skip::{Skip, Skipped};
pub use test::*;
pub use verdict::{Judgement, Verdict};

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
