//! A command, and the conditions under which it runs.

use std::ffi::OsString;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::model::Limits;

/// A program is stopped only once it is clearly over its time.
pub const TIME_GRACE: f64 = 1.1;
/// This much is kept of each end of a long standard error.
pub const ERROR_END_BYTES: usize = 32 << 10;
pub const MAX_PROCESSES: usize = 256;
#[cfg(unix)]
pub const MAX_THREADS: usize = 4096;
pub const MAX_ERROR_OUTPUT_BYTES: u64 = 64 << 20;
/// For one file, and for all the files of a run together.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// All that is needed to start a program. Paths are `OsString`s, since serde refuses a `Path` that is not UTF-8.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Launch {
    /// The first word is a path; `PATH` is not searched.
    pub command: Vec<OsString>,
    /// Each as `NAME=VALUE`.
    pub environment: Vec<OsString>,
    pub limits: Limits,
    pub max_idle_time: Duration,
    /// For all the files that it writes, together.
    pub max_written_bytes: u64,
    pub sandbox: Option<Sandbox>,
    /// The program runs in its scratch folder unless this says otherwise.
    pub runs_in_judges_folder: bool,
    /// Otherwise only the beginning and the end of a long standard error are kept.
    pub keeps_all_errors: bool,
    /// `chmod` takes effect in the scratch folder, as a script needs that runs what it has built.
    pub may_set_modes: bool,
}

impl Launch {
    pub fn new(command: Vec<OsString>, environment: Vec<OsString>, limits: Limits) -> Self {
        Self {
            command,
            environment,
            limits,
            max_idle_time: limits.idle_time(),
            max_written_bytes: MAX_FILE_BYTES,
            sandbox: None,
            runs_in_judges_folder: false,
            keeps_all_errors: false,
            may_set_modes: false,
        }
    }
}

/// What a sandboxed program may do outside its scratch folder.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sandbox {
    pub readable: Vec<OsString>,
    pub listable: Vec<OsString>,
    pub forks: bool,
}
