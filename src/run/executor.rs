//! The one seam between the judge and an operating system.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::launch::Launch;
use crate::model::{Result, Run};

/// Runs one command, any number of times, within its limits and its sandbox.
///
/// An `Err` is never the program's fault, and the executor is of no more use after one.
pub trait Executor: Sized + Send {
    fn platform_name() -> &'static str;

    fn offers(protection: Protection) -> bool;

    /// The program may write only in `scratch`, which is removed even if the judge is killed.
    fn start(launch: &Launch, scratch: &Path) -> Result<Self>;

    fn run(&mut self, request: &Request, input: &[u8]) -> Result<Run>;

    /// Runs two programs at once, the standard output of each being the standard input of the other.
    fn run_linked(sides: [(&mut Self, &Request); 2]) -> Result<Dialogue>;
}

/// Something that the sandbox keeps a program away from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Protection {
    Files,
    Network,
    Signals,
    Processes,
}

/// What may differ between two runs of one command.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Request {
    pub arguments: Vec<OsString>,
    /// In place of the command's own CPU time limit.
    pub time: Option<Duration>,
}

/// What two linked programs did. Each is known by its side, 0 or 1.
#[derive(Debug, Default)]
pub struct Dialogue {
    pub runs: [Run; 2],
    /// The other side sees the end of its input only after this one has ended.
    pub first_ended: usize,
    /// Whose output came when: a side, and the length of the next piece of its `stdout`.
    pub pieces: Vec<(usize, usize)>,
}
