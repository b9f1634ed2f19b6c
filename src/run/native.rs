//! All that is taken from the folder of this operating system.

#[cfg(unix)]
pub use super::unix::{
    interrupt,
    os::*,
    supervisor::{SUPERVISOR_ARGUMENT, Supervisor as NativeExecutor, serve},
    warm::warm_source,
};
