//! Running a command within limits and in the sandbox.

pub mod environment;
pub mod grants;
pub mod interrupt;
pub mod runner;
pub mod unix;

pub use grants::HiddenFiles;
pub use unix::os::{file_id, make_executable, max_stack_mb, may_execute, signal_name};
pub use unix::supervisor::{SUPERVISOR_ARGUMENT, serve};
pub use unix::system::{Guard, platform};
