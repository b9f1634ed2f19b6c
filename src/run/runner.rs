//! One command, and the supervisors that run it: one for each worker that needs one.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError, RwLock};

use super::unix::supervisor::{Launch, Scratch, Supervisor};
use crate::build::crash;
use crate::disk::cannot_write;
use crate::model::{Ending, Error, Limits, Result, Run};

/// Every run shares this, except a second try at a timeout, which has it alone.
static MACHINE: RwLock<()> = RwLock::new(());
static RUNS_BEGUN: AtomicU64 = AtomicU64::new(0);
static RUNS_ENDED: AtomicU64 = AtomicU64::new(0);

pub struct Runner {
    launch: Launch,
    links: Vec<(OsString, PathBuf)>,
    spare_supervisors: Mutex<Vec<Supervisor>>,
    is_slow_alone: AtomicBool,
}

impl Runner {
    pub fn new(launch: Launch, links: Vec<(OsString, PathBuf)>) -> Self {
        Self {
            launch,
            links,
            spare_supervisors: Mutex::default(),
            is_slow_alone: AtomicBool::new(false),
        }
    }

    pub fn limits(&self) -> Limits {
        self.launch.limits
    }

    /// `before` may put files in the scratch folder and gives further arguments; `after` may read it.
    pub fn run<T>(
        &self,
        input: &[u8],
        before: impl Fn(&Path) -> Result<Vec<OsString>>,
        after: impl Fn(&Path) -> T,
    ) -> Result<(Run, T)> {
        let attempt = || self.attempt(input, &before, &after);
        let shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
        let ended_before = RUNS_ENDED.load(Ordering::SeqCst);
        RUNS_BEGUN.fetch_add(1, Ordering::SeqCst);
        let first = attempt();
        let had_company = RUNS_BEGUN.load(Ordering::SeqCst) > ended_before + 1;
        RUNS_ENDED.fetch_add(1, Ordering::SeqCst);
        drop(shared);

        // Neighbours that share a core or a cache inflate CPU time.
        let Ok((run, _)) = &first else { return first };
        let is_doubtful = || {
            run.cpu > self.limits().time
                && (run.ending != Ending::OverTime || !self.is_slow_alone.load(Ordering::SeqCst))
        };
        if !had_company || self.launch.is_warm || !is_doubtful() {
            return first;
        }
        let _alone = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
        if !is_doubtful() {
            return first;
        }
        attempt().inspect(|(run, _)| {
            _ = self
                .is_slow_alone
                .fetch_or(run.ending == Ending::OverTime, Ordering::SeqCst)
        })
    }

    fn attempt<T>(
        &self,
        input: &[u8],
        before: impl Fn(&Path) -> Result<Vec<OsString>>,
        after: impl Fn(&Path) -> T,
    ) -> Result<(Run, T)> {
        let spare = self
            .spare_supervisors
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .pop();
        let mut supervisor = match spare {
            Some(supervisor) => supervisor,
            None => Supervisor::start(
                &self.launch,
                Scratch::new(&std::env::temp_dir(), self.links.clone())?,
            )?,
        };
        let arguments = before(supervisor.scratch.path())?;
        let mut run = supervisor.run(&arguments, input)?;
        run.stderr = crash::without_accidents(run.stderr, supervisor.scratch.path());
        let left = after(supervisor.scratch.path());
        match supervisor.scratch.reset() {
            Ok(true) if self.launch.is_warm => {
                return Err(Error::judge("the warm runner was spoilt by a written file"));
            }
            Ok(_) => self
                .spare_supervisors
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push(supervisor),
            // With no sandbox a program can remove or lock its folder; the next run gets a new one.
            Err(_) if self.launch.sandbox.is_none() => {}
            Err(cause) => return Err(cannot_write(supervisor.scratch.path(), cause)),
        }
        Ok((run, left))
    }
}
