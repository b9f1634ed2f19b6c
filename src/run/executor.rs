//! The one seam between the judge and an operating system.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::dialogue::Dialogue;
use super::launch::Launch;
use crate::model::{Ending, Error, Limits, Result, Run};

/// Runs one command, any number of times, within its limits and its sandbox.
///
/// An `Err` is never the program's fault, and the executor is of no more use after one.
pub trait Executor: Sized + Send {
    fn platform_name() -> &'static str;

    fn offers(protection: Protection) -> bool;

    /// The program may write only in `scratch`, which is removed even if the judge is killed.
    fn start(launch: &Launch, scratch: &Path) -> Result<Self>;

    fn run(&mut self, request: &Request, input: &[u8]) -> Result<Run>;

    /// Hands the jobs to the command, which is a warm runner and stays up for the next batch.
    ///
    /// Gives a run for each job, or for those up to the one at which the runner had to be stopped.
    fn run_batch(&mut self, _jobs: &[Job<'_>], _time: Duration) -> Result<Vec<Run>> {
        Err(Error::judge("this system has no warm runners"))
    }

    /// Runs a program and its interactor at once, the output of each being the input of the other.
    ///
    /// If the interactor ends first, and not with `accepted`, the program is stopped and ends `Clean`.
    fn run_linked(sides: [(&mut Self, &Request); 2], accepted: Ending) -> Result<Dialogue>;

    /// The limit of this machine that may have made the run fail. Other runs share some of those
    /// limits, so more is suspected of a run that was not alone.
    fn shortage(run: &Run, limits: &Limits, was_alone: bool) -> Option<String>;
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
    pub extra_idle_time: Duration,
}

/// One run in a warm runner.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub arguments: &'a [OsString],
    pub input: &'a [u8],
}

/// The warm runners that come with the judge.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WarmKind {
    ForkServer,
    ClassLoader,
    NewContext,
    /// It is linked into a C or C++ program, and puts the memory back after each run.
    Reset,
}
