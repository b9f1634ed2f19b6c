//! Running a command within limits and in the sandbox.

mod dialogue;
pub mod environment;
mod executor;
pub mod grants;
mod launch;
mod native;
mod quota;
mod runner;
mod scratch;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub use dialogue::{Dialogue, Side};
pub use executor::{Executor, Job, Protection, Request, WarmKind};
pub use grants::HiddenFiles;
pub use launch::Launch;
pub use native::*;
pub use runner::{Partner, Runner};
pub use scratch::Scratch;
