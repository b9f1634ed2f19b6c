//! One command, and the executors that run it: one for each thread that needs one.

use std::ffi::OsString;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Mutex, PoisonError, RwLock};
use std::time::Duration;

use super::dialogue::Dialogue;
use super::executor::{Executor, Job, Request};
use super::launch::Launch;
use super::native::NativeExecutor;
use super::scratch::Scratch;
use crate::disk::cannot_write;
use crate::model::{Ending, Error, Limits, Result, Run};
use crate::text::say;

/// Every run shares this, except the second try of a doubtful one, which has it alone.
/// Linked runs take it once.
static MACHINE: RwLock<()> = RwLock::new(());
static RUNS_BEGUN: AtomicU64 = AtomicU64::new(0);
static RUNS_ENDED: AtomicU64 = AtomicU64::new(0);

/// Runs one command from any number of threads, each time in a clean scratch folder.
pub struct Runner<E = NativeExecutor> {
    launch: Launch,
    links: Vec<(OsString, PathBuf)>,
    idle: Mutex<Vec<(E, Scratch)>>,
    is_slow_alone: AtomicBool,
}

/// The interactor with which a program is run.
pub struct Partner<'a, E = NativeExecutor> {
    pub runner: &'a Runner<E>,
    /// How it ends if it has found no fault.
    pub accepted: Ending,
}

impl<E: Executor> Runner<E> {
    /// `links` are names in the scratch folder, and the files that they lead to.
    pub fn new(launch: Launch, links: Vec<(OsString, PathBuf)>) -> Self {
        Self {
            launch,
            links,
            idle: Mutex::default(),
            is_slow_alone: AtomicBool::new(false),
        }
    }

    pub fn limits(&self) -> Limits {
        self.launch.limits
    }

    pub fn run(&self, input: &[u8]) -> Result<Run> {
        Ok(self.run_with(input, |_| Ok(Vec::new()), |_| ())?.0)
    }

    /// `before` may put files in the scratch folder and gives further arguments; `after` may read it.
    pub fn run_with<T>(
        &self,
        input: &[u8],
        before: impl Fn(&Path) -> Result<Vec<OsString>>,
        after: impl Fn(&Path) -> T,
    ) -> Result<(Run, T)> {
        self.confirm(true, || {
            let mut worker = self.take()?;
            let request = Request {
                arguments: before(worker.1.path())?,
                ..Request::default()
            };
            let run = worker.0.run(&request, input)?;
            let left = after(worker.1.path());
            Ok((self.put_back(worker, run)?, left))
        })
    }

    /// Runs under a shorter time limit. A timeout is not confirmed by a second run.
    pub fn run_within(&self, input: &[u8], time: Duration) -> Result<Run> {
        let (run, ()) = self.confirm(false, || {
            let mut worker = self.take()?;
            let run = worker.0.run(&self.request(Some(time)), input)?;
            Ok((self.put_back(worker, run)?, ()))
        })?;
        Ok(run)
    }

    /// `time` is as in [`Self::run_within`]. `before` and `after` are as in [`Self::run_with`], for
    /// the interactor.
    pub fn run_linked<T>(
        &self,
        partner: &Partner<'_, E>,
        time: Option<Duration>,
        before: impl Fn(&Path) -> Result<Vec<OsString>>,
        after: impl Fn(&Path) -> T,
    ) -> Result<(Dialogue, T)> {
        let (program, (dialogue, left)) = self.confirm(time.is_none(), || {
            let (mut own, mut other) = (self.take()?, partner.runner.take()?);
            let others_request = Request {
                arguments: before(other.1.path())?,
                time: None,
                // In a deadlock, it must be the program whose time runs out.
                extra_idle_time: self.launch.max_idle_time,
            };
            let request = self.request(time);
            let sides = [(&mut own.0, &request), (&mut other.0, &others_request)];
            let mut dialogue = E::run_linked(sides, partner.accepted)?;
            let left = after(other.1.path());
            dialogue.interactor = partner.runner.put_back(other, dialogue.interactor)?;
            let program = self.put_back(own, std::mem::take(&mut dialogue.program))?;
            Ok((program, (dialogue, left)))
        })?;
        Ok((
            Dialogue {
                program,
                ..dialogue
            },
            left,
        ))
    }

    /// Runs a command that is a warm runner, as [`Executor::run_batch`] does. Nothing is confirmed,
    /// since whatever fails there is run again cold.
    pub fn run_batch(&self, jobs: &[Job<'_>], time: Duration) -> Result<Vec<Run>> {
        let mut worker = self.take()?;
        let runs = among_others(|| worker.0.run_batch(jobs, time.min(self.limits().time))).0?;
        if self.put_back_warm(worker, &runs)? && runs.len() > 1 {
            return Err(Error::judge(
                "one run of a batch may have read the files of another",
            ));
        }
        Ok(runs)
    }

    /// A batch of one job, with the closures of [`Self::run_with`].
    pub fn run_warm_with<T>(
        &self,
        input: &[u8],
        time: Duration,
        before: impl Fn(&Path) -> Result<Vec<OsString>>,
        after: impl Fn(&Path) -> T,
    ) -> Result<(Run, T)> {
        let mut worker = self.take()?;
        let arguments = &before(worker.1.path())?;
        let time = time.min(self.limits().time);
        let mut runs = among_others(|| worker.0.run_batch(&[Job { arguments, input }], time)).0?;
        let left = after(worker.1.path());
        self.put_back_warm(worker, &runs)?;
        Ok((runs.swap_remove(0), left))
    }

    /// Cleans the scratch folder, and tells whether anything was in it.
    fn put_back_warm(&self, worker: (E, Scratch), runs: &[Run]) -> Result<bool> {
        let was_used = worker
            .1
            .reset()
            .map_err(|cause| cannot_write(worker.1.path(), cause))?;
        // A runner's peak of memory never falls, so after a high one it would report no other.
        if runs
            .iter()
            .all(|run| run.memory_kb < self.limits().memory_kb() / 2)
        {
            self.idle.lock().expect("no panic holds it").push(worker);
        }
        Ok(was_used)
    }

    fn request(&self, time: Option<Duration>) -> Request {
        Request {
            time: time.map(|time| time.min(self.limits().time)),
            ..Request::default()
        }
    }

    /// Other runs inflate CPU time and use up the machine's processes and memory, so a failure that
    /// they may have caused is tried again alone. One that the machine may still cause is an error.
    fn confirm<T>(
        &self,
        doubts_time: bool,
        attempt: impl Fn() -> Result<(Run, T)>,
    ) -> Result<(Run, T)> {
        let (first, was_among_others) = among_others(&attempt);
        let first = first?;
        if !was_among_others {
            return self.check_machine(&first.0).map(|()| first);
        }
        let may_be_short = E::shortage(&first.0, &self.limits(), false).is_some();
        if !(may_be_short || doubts_time && self.is_time_doubtful(&first.0)) {
            return Ok(first);
        }
        let _alone = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
        // Another thread may have confirmed a timeout while this one waited.
        if !may_be_short && !self.is_time_doubtful(&first.0) {
            return Ok(first);
        }
        let second = attempt()?;
        self.check_machine(&second.0)?;
        let is_slow = doubts_time && second.0.ending == Ending::OverTime;
        self.is_slow_alone.fetch_or(is_slow, SeqCst);
        Ok(second)
    }

    fn is_time_doubtful(&self, run: &Run) -> bool {
        run.cpu > self.limits().time
            && (run.ending != Ending::OverTime || !self.is_slow_alone.load(SeqCst))
    }

    fn check_machine(&self, run: &Run) -> Result<()> {
        match E::shortage(run, &self.limits(), true) {
            None => Ok(()),
            Some(cause) => Err(Error::judge(say!(
                "no verdict, since the run may have failed through this machine: {cause}",
                "이 컴퓨터의 제한 때문에 실행이 실패했을 수 있어 판정하지 않습니다: {cause}"
            ))),
        }
    }

    fn take(&self) -> Result<(E, Scratch)> {
        if let Some(worker) = self.idle.lock().expect("no panic holds it").pop() {
            return Ok(worker);
        }
        let scratch = Scratch::new(&std::env::temp_dir(), self.links.clone())?;
        Ok((E::start(&self.launch, scratch.path())?, scratch))
    }

    /// Cleans the scratch folder, and takes its random name out of the run's standard error.
    fn put_back(&self, worker: (E, Scratch), mut run: Run) -> Result<Run> {
        let folder = worker.1.path();
        if let Ok(text) = str::from_utf8(&run.stderr) {
            run.stderr = text
                .replace(&format!("{}{MAIN_SEPARATOR}", folder.display()), "")
                .into();
        }
        match worker.1.reset() {
            Ok(_) => self.idle.lock().expect("no panic holds it").push(worker),
            // With no sandbox a program can remove or lock its folder; the next run gets a new one.
            Err(_) if self.launch.sandbox.is_none() => {}
            Err(cause) => return Err(cannot_write(folder, cause)),
        }
        Ok(run)
    }
}

/// Also tells whether any other run was going on meanwhile.
fn among_others<T>(attempt: impl FnOnce() -> T) -> (T, bool) {
    let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
    let ended_before = RUNS_ENDED.load(SeqCst);
    RUNS_BEGUN.fetch_add(1, SeqCst);
    let result = attempt();
    let was_among_others = RUNS_BEGUN.load(SeqCst) > ended_before + 1;
    RUNS_ENDED.fetch_add(1, SeqCst);
    (result, was_among_others)
}

#[cfg(test)]
mod tests;
