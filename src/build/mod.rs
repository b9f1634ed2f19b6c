//! Turning what a user names into a program that can be run.

mod attempts;
mod builder;
mod cache;
mod command;
mod compile;
mod crash;
mod entry_point;
mod hints;
mod host;
mod include;
mod java;
mod language;
mod language_file;
mod libraries;
mod local_headers;
mod local_modules;
mod options;
mod precompiled;
mod program;
mod real_names;
mod reset;
mod sanitize;
mod select;
mod source;
mod start;
mod template;
mod toolchain;
mod tools;
mod warm;
mod windows;

pub use builder::Builder;
pub use host::BuildOptions;
pub use language_file::default_file as default_languages_file;
pub use options::{ProgramSpec, RunOptions, Variant};
pub use program::Program;
pub use source::Source;
