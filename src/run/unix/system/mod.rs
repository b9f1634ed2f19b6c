//! The seam between the judge and the operating system.

#![allow(unsafe_code, reason = "system calls that no safe crate offers")]

#[cfg(target_os = "linux")]
mod linux;
mod portable;
mod unix;

use std::fs::File;
use std::io;
use std::time::Duration;

use rustix::process::Pid;
pub use unix::{Child, Image, Reaped, is_ignored, reap, shed_inheritance};

use super::supervisor::Launch;

/// Set to `portable` to run on Linux the code that other systems use.
const PLATFORM_VARIABLE: &str = "BANRYE_PLATFORM";

/// A promise of the sandbox.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guard {
    Files,
    Network,
    Signals,
    Processes,
}

/// What a program's processes use at one moment.
#[derive(Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory_kb: u64,
    pub processes: usize,
    pub threads: usize,
    /// Whether any of them is computing, or waiting only for a core or a disk.
    pub is_busy: bool,
}

pub trait Platform {
    fn name(&self) -> &'static str;

    fn offers(&self, guard: Guard) -> bool;

    /// Makes this process a supervisor. The other methods below are for a supervisor alone.
    fn settle(&mut self, launch: &Launch) -> io::Result<()>;

    /// A nameless file that a program can also open as `/dev/stdin`.
    fn input_file(&self) -> io::Result<File>;

    /// Keeps a program from changing its input, where the system can.
    fn seal(&self, _input: &File) -> io::Result<()> {
        Ok(())
    }

    /// Starts the child as the leader of a new process group.
    fn spawn(&mut self, child: &Child<'_>) -> io::Result<Pid>;

    fn census(&self, leader: Pid) -> io::Result<Usage>;

    fn census_period(&self) -> Duration;

    /// This supervisor's own children, among them those that left the group.
    fn strays(&self) -> Vec<Pid> {
        Vec::new()
    }
}

pub fn platform() -> Box<dyn Platform> {
    if std::env::var_os(PLATFORM_VARIABLE).is_none_or(|name| name != "portable") {
        #[cfg(target_os = "linux")]
        return Box::new(linux::Linux::default());
    }
    Box::new(portable::Portable)
}

/// The judge's own executable. On Linux this works even after an upgrade has replaced the file.
pub fn own_executable() -> io::Result<std::path::PathBuf> {
    if cfg!(target_os = "linux") {
        Ok("/proc/self/exe".into())
    } else {
        std::env::current_exe()
    }
}
