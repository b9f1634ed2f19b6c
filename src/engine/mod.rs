//! The three jobs. Nothing here knows of 2048 or of processes.

mod diagnose;
mod follow_up;
pub mod pool;
mod search;
mod session;
mod shrink;
mod submission;
mod suite;
mod tally;
mod test;
mod trial;
pub mod warm;

#[cfg(test)]
mod tests;

pub use follow_up::{SearchOptions, SearchOutcome};
pub use search::{SearchRange, examine, search};
pub use session::Session;
pub use submission::Submission;
pub use suite::Suite;
pub use test::{Stop, TestOptions, test};
