//! Cases on disk: finding, reading and saving them.

mod choose;
mod counterexample;
mod embedded;
mod find;
mod generated;
pub mod named;
mod naming;
mod owner;
pub mod paste;
mod save;
mod unpacked;
mod written;

pub use choose::{added_samples, choose, no_cases, saved};
pub use counterexample::{keep_input, newest_counterexample, save_counterexample, save_folder};
pub use embedded::store_samples;
pub use find::{INPUT_FILE, StoredCase, as_typed, find, find_among, unread_settings};
pub use generated::{GENERATED_CASES, generated};
pub use naming::{is_answer_folder, is_case_file, is_input_folder};
pub use owner::written_from;
pub use save::{CaseStore, save};
pub use unpacked::{Unpacked, is_zip, unzip};
