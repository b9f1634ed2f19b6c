//! Turning what a user names into a program that can be run.

mod builder;
mod cache;
mod command;
mod compile;
pub mod crash;
mod hints;
mod java;
mod language;
mod options;
mod program;
mod source;
mod toolchain;
mod warm;

pub use builder::Builder;
pub use language::default_file as default_languages_file;
pub use options::{ProgramSpec, RunOptions};
pub use program::Program;
