//! Cases on disk: finding, reading and saving them.

mod choose;
mod counterexample;
mod find;
mod generated;
mod owner;
pub mod paste;
mod save;

pub use choose::{choose, saved};
pub use counterexample::{keep_input, newest_counterexample, save_counterexample, save_folder};
pub use find::{StoredCase, find};
pub use generated::{GENERATED_CASES, generated};
pub use owner::written_from;
pub use save::{CaseStore, save};
