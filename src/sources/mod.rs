//! Bringing problems from other places.

mod archive;

pub use archive::{fetched_root, problem_folder};
