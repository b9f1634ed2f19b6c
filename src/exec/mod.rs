//! Building and running other people's programs.

mod build;
mod cache;
mod command;
mod crash;
mod environment;
mod grants;
mod hints;
pub mod interrupt;
mod java;
mod keeper;
mod language;
mod program;
mod runner;
mod source;
mod system;
mod terms;
mod toolchain;
mod warm;
mod workshop;

pub use grants::Secrets;
pub use keeper::{KEEPER_ARGUMENT, serve};
pub use language::default_file as default_languages_file;
pub use program::Program;
pub use system::{Guard, platform};
pub use terms::{Spec, Terms};
pub use workshop::Workshop;
