//! Running a problem's own program warm. Only a success is taken from a warm runner, so every
//! refusal and every fault comes from a fresh process.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::Duration;

use crate::build::{Program, WarmSolver};
use crate::engine::warm::{WarmRecord, is_far_from};
use crate::model::{Ending, Limits, Result, Run, Solver};
use crate::run::Job;

/// The exit code with which Kattis's programs accept.
pub const KATTIS_SUCCESS: i32 = 42;
/// A program that is run only a few times does not repay the start of a warm runner.
const RUNS_BEFORE_WARM: u64 = 3;
/// On a larger input, starting a process is a small part of the work.
const MAX_INPUT_BYTES: usize = 256 << 10;
/// A batch is made only of quick runs, so one that is not is soon given up.
const TIME_AHEAD: Duration = Duration::from_millis(250);

/// By the hashes of their jobs.
type Runs = HashMap<blake3::Hash, Run>;

/// What is known of one program's warm runner.
#[derive(Default)]
pub struct Warmth {
    pub record: WarmRecord,
    runs: AtomicU64,
    /// Each thread's latest batch.
    ahead: Mutex<HashMap<ThreadId, Runs>>,
}

impl Warmth {
    /// The run of `warm`, which is given its time, or else that of `cold`.
    pub fn run<T>(
        &self,
        program: &Program,
        input: &[u8],
        time: Duration,
        warm: impl FnOnce(WarmSolver<'_>, Duration) -> Option<(Run, T)>,
        cold: impl FnOnce() -> Result<(Run, T)>,
    ) -> Result<(Run, T)> {
        let pays = self.runs.fetch_add(1, Ordering::Relaxed) >= RUNS_BEFORE_WARM
            && input.len() <= MAX_INPUT_BYTES
            && self.record.is_in_use();
        let Some(solver) = pays.then(|| program.warm()).flatten() else {
            return cold();
        };
        let limits = Limits {
            time,
            ..program.limits()
        };
        let answer =
            warm(solver, time / 2).filter(|(run, _)| is_success(run) && is_far_from(&limits, run));
        let Some(answer) = answer else {
            self.record.add_miss();
            return cold();
        };
        if !is_repeated(self.record.add_answer()) {
            return Ok(answer);
        }
        let fresh = cold()?;
        if (fresh.0.ending, &fresh.0.stdout) != (answer.0.ending, &answer.0.stdout) {
            self.record.retire();
        }
        Ok(fresh)
    }

    /// The job's run from this thread's latest batch, or else a new one.
    pub fn run_job(&self, solver: WarmSolver<'_>, job: Job<'_>, time: Duration) -> Option<Run> {
        let known = self
            .ahead()
            .get(&thread::current().id())
            .and_then(|runs| runs.get(&hash(job)).cloned());
        known.or_else(|| solver.run_jobs(&[job], time).ok()?.pop())
    }

    /// Runs a batch for [`Self::run_job`] to draw on. Gives what the first jobs printed, if they succeeded.
    pub fn run_ahead(&self, program: &Program, jobs: &[Job<'_>]) -> Vec<Option<Vec<u8>>> {
        let pays = jobs.len() > 1 && self.record.has_answered() && self.record.is_in_use();
        let Some(solver) = pays.then(|| program.warm()).flatten() else {
            return Vec::new();
        };
        let mut runs = solver.run_jobs(jobs, TIME_AHEAD).unwrap_or_default();
        runs.pop_if(|run| run.ending != Ending::Clean && !run.ending.is_error());
        let outputs = runs
            .iter()
            .map(|run| is_success(run).then(|| run.stdout.clone()))
            .collect();
        let runs = jobs.iter().copied().map(hash).zip(runs).collect();
        self.ahead().insert(thread::current().id(), runs);
        outputs
    }

    fn ahead(&self) -> MutexGuard<'_, HashMap<ThreadId, Runs>> {
        self.ahead.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Whether a fresh process repeats the warm run of this number. Few are, since every run that a
/// failure rests on is repeated anyway.
fn is_repeated(number: u64) -> bool {
    [1, 2, 16, 128].contains(&number) || number.is_multiple_of(2048)
}

fn is_success(run: &Run) -> bool {
    [Ending::Clean, Ending::ExitCode(KATTIS_SUCCESS)].contains(&run.ending)
}

fn hash(Job { arguments, input }: Job<'_>) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    hasher.update(&arguments.len().to_ne_bytes());
    for argument in arguments {
        hasher.update(argument.as_encoded_bytes()).update(&[0]);
    }
    hasher.update(input).finalize()
}
