//! All that is taken from the folder of this operating system.

#[cfg(unix)]
pub use super::unix::{
    interrupt,
    os::*,
    supervisor::{Supervisor as NativeExecutor, serve_if_asked},
    warm::warm_source,
};
#[cfg(windows)]
pub use super::windows::{executor::JobExecutor as NativeExecutor, interrupt, os::*};
