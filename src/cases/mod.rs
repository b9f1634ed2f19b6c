//! Cases on disk: finding, reading and saving them.

mod find;
mod save;

pub use find::{StoredCase, find, find_saved};
pub use save::{CaseStore, save};

const INPUT_FILE: &str = "input.txt";
const EXPECTED_FILE: &str = "expected.txt";
const NOTES_FILE: &str = "case.toml";

/// Among saved counterexamples, the inputs on which the judge itself failed.
pub const UNJUDGED_FOLDER: &str = "unjudged";
