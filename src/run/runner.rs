//! One command, and the executors that run it: one for each thread that needs one.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Mutex, PoisonError, RwLock};
use std::time::Duration;

use super::executor::{Dialogue, Executor, Request};
use super::launch::Launch;
use super::native::NativeExecutor;
use super::scratch::Scratch;
use crate::disk::cannot_write;
use crate::model::{Ending, Error, Limits, Result, Run};

/// Every run shares this, except a second try at a timeout, which has it alone. Linked runs take it once.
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
        self.confirm_timeout(|| {
            let mut worker = self.take()?;
            let (arguments, time) = (before(worker.1.path())?, None);
            let run = worker.0.run(&Request { arguments, time }, input)?;
            let left = after(worker.1.path());
            Ok((self.put_back(worker, run)?, left))
        })
    }

    /// Runs under a shorter time limit. A timeout is not confirmed by a second run.
    pub fn run_within(&self, input: &[u8], time: Duration) -> Result<Run> {
        let (arguments, time) = (Vec::new(), Some(time.min(self.limits().time)));
        let mut worker = self.take()?;
        let (run, _) = among_others(|| worker.0.run(&Request { arguments, time }, input));
        self.put_back(worker, run?)
    }

    /// This command is side 0. `before` and `after` are as in [`Self::run_with`], for `other`.
    pub fn run_linked<T>(
        &self,
        other: &Self,
        before: impl Fn(&Path) -> Result<Vec<OsString>>,
        after: impl Fn(&Path) -> T,
    ) -> Result<(Dialogue, T)> {
        let (run, (mut dialogue, left)) = self.confirm_timeout(|| {
            let (mut own, mut others) = (self.take()?, other.take()?);
            let (arguments, time) = (before(others.1.path())?, None);
            let requests = [Request::default(), Request { arguments, time }];
            let sides = [(&mut own.0, &requests[0]), (&mut others.0, &requests[1])];
            let mut dialogue = E::run_linked(sides)?;
            let left = after(others.1.path());
            let [run, others_run] = std::mem::take(&mut dialogue.runs);
            dialogue.runs[1] = other.put_back(others, others_run)?;
            Ok((self.put_back(own, run)?, (dialogue, left)))
        })?;
        dialogue.runs[0] = run;
        Ok((dialogue, left))
    }

    /// Other runs on the same core or cache inflate CPU time, so a timeout is tried again alone.
    fn confirm_timeout<T>(&self, attempt: impl Fn() -> Result<(Run, T)>) -> Result<(Run, T)> {
        let (first, had_company) = among_others(&attempt);
        let first = first?;
        if !had_company || self.launch.is_warm || !self.is_doubtful(&first.0) {
            return Ok(first);
        }
        let _alone = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
        if !self.is_doubtful(&first.0) {
            return Ok(first);
        }
        let second = attempt()?;
        let is_slow = second.0.ending == Ending::OverTime;
        self.is_slow_alone.fetch_or(is_slow, SeqCst);
        Ok(second)
    }

    fn is_doubtful(&self, run: &Run) -> bool {
        run.cpu > self.limits().time
            && (run.ending != Ending::OverTime || !self.is_slow_alone.load(SeqCst))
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
            run.stderr = text.replace(&format!("{}/", folder.display()), "").into();
        }
        match worker.1.reset() {
            Ok(true) if self.launch.is_warm => {
                return Err(Error::judge("the warm runner was spoilt by a written file"));
            }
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
    let had_company = RUNS_BEGUN.load(SeqCst) > ended_before + 1;
    RUNS_ENDED.fetch_add(1, SeqCst);
    (result, had_company)
}
