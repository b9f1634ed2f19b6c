//! The three jobs. Nothing here knows of 2048 or of processes.

pub mod pool;
mod search;
mod shrink;
mod submission;
mod test;
mod trial;

#[cfg(test)]
mod tests;

pub use search::{Plan, Searched, examine, search};
pub use submission::Submission;
pub use test::Suite;
pub use trial::Session;

/// What happens along the way, for a display of progress.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// One more input or case has been judged.
    Judged,
    Shrinking,
    Diagnosing,
    /// `diff`'s programs gave the same wrong answer at this index; sent once.
    BothWrong(u64),
    /// This program's warm runner disagreed with a fresh process, and the work starts again cold.
    WentCold(String),
}
