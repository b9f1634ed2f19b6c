//! The system calls of a supervisor.

#![allow(unsafe_code, reason = "system calls that no safe crate offers")]

#[cfg(target_os = "linux")]
mod linux;
mod platform;
mod portable;
mod process;

pub use platform::Platform;
pub use process::{
    Activity, Child, Image, OUTLIVED_SIGNALS, Reaped, Usage, is_ignored, reap,
    reset_inherited_state,
};

/// Set to `portable` to run on Linux the code that other systems use.
const PLATFORM_VARIABLE: &str = "BANRYE_PLATFORM";

pub fn platform() -> Box<dyn Platform> {
    if std::env::var_os(PLATFORM_VARIABLE).is_none_or(|name| name != "portable") {
        #[cfg(target_os = "linux")]
        return Box::new(linux::Linux::default());
    }
    Box::new(portable::Portable)
}

/// The judge's own executable. On Linux this works even after an upgrade has replaced the file.
pub fn own_executable() -> std::io::Result<std::path::PathBuf> {
    if cfg!(target_os = "linux") {
        Ok("/proc/self/exe".into())
    } else {
        std::env::current_exe()
    }
}
