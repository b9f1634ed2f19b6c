//! Building a problem's programs while the submission is being built.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use super::program::ProblemProgram;
use crate::engine::pool;

/// Dropping this waits for the builds that have begun, so that no compiler outlives the command.
pub struct BackgroundBuilds {
    is_wanted: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl BackgroundBuilds {
    /// A build that fails says so when its program is used.
    pub fn start(programs: Vec<ProblemProgram>, jobs: usize) -> Self {
        let is_wanted = Arc::new(AtomicBool::new(true));
        let go_on = is_wanted.clone();
        let build_all = move || {
            let go_on = || go_on.load(Ordering::Relaxed);
            pool::first_hit(jobs, programs.len() as u64, go_on, |place| {
                let _ = programs[place as usize].program();
                Ok(None::<()>)
            });
        };
        Self {
            is_wanted,
            thread: thread::Builder::new().spawn(build_all).ok(),
        }
    }
}

impl Drop for BackgroundBuilds {
    fn drop(&mut self) {
        self.is_wanted.store(false, Ordering::Relaxed);
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
