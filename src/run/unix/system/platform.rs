//! What differs between Linux and other Unix systems.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Duration;

use rustix::process::Pid;

use super::process::{Child, Usage};
use crate::run::executor::Protection;
use crate::run::launch::Launch;

/// How one kind of Unix starts, confines and measures a program.
pub trait Platform {
    fn name(&self) -> &'static str;

    fn offers(&self, protection: Protection) -> bool;

    /// Makes this process a supervisor. The other methods below are for a supervisor alone.
    fn set_up(&mut self, launch: &Launch, scratch: &Path) -> io::Result<()>;

    /// A nameless file that a program can also open as `/dev/stdin`.
    fn input_file(&self) -> io::Result<File>;

    /// Keeps a program from changing its input, where the system can.
    fn seal(&self, _input: &File) -> io::Result<()> {
        Ok(())
    }

    /// Starts the child as the leader of a new process group.
    fn spawn(&mut self, child: &Child<'_>) -> io::Result<Pid>;

    /// Carries out the calls that the sandbox has held back for the supervisor to check.
    fn answer_calls(&self) {}

    fn usage(&self, leader: Pid) -> io::Result<Usage>;

    /// The size of the files that the program has deleted and still holds open, where the system tells.
    fn nameless_bytes(&self, _leader: Pid) -> u64 {
        0
    }

    fn usage_period(&self) -> Duration;

    /// This supervisor's own children, among them those that left the group.
    fn own_children(&self) -> Vec<Pid> {
        Vec::new()
    }

    /// Waits for the end of the killed group's orphans, where the supervisor does not adopt them.
    fn await_orphans(&self, _leader: Pid) {}
}
