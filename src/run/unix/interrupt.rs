//! Ctrl-C and other signals to stop. They end the judge at once until there is something to clean up.

use std::io::{self, PipeReader};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::{flag, low_level};

use crate::model::{Error, Result};

struct Interrupt {
    exits_at_once: Arc<AtomicBool>,
    happened: Arc<AtomicBool>,
    /// Never drained, so that it wakes every thread that waits on it.
    wake_up_pipe: PipeReader,
}

static INTERRUPT: OnceLock<Interrupt> = OnceLock::new();

pub fn listen(exit_code: i32) -> io::Result<()> {
    let (wake_up_pipe, writer) = io::pipe()?;
    let interrupt = Interrupt {
        exits_at_once: Arc::new(true.into()),
        happened: Arc::default(),
        wake_up_pipe,
    };
    if INTERRUPT.get().is_some() {
        return Ok(());
    }
    // Under nohup a hang-up is ignored, and must stay so.
    let signals = [SIGINT, SIGTERM, SIGHUP]
        .into_iter()
        .filter(|&signal| signal != SIGHUP || !super::system::is_ignored(signal));
    for signal in signals {
        flag::register_conditional_shutdown(signal, exit_code, interrupt.exits_at_once.clone())?;
        flag::register(signal, interrupt.happened.clone())?;
        low_level::pipe::register(signal, writer.try_clone()?)?;
    }
    // A limit on the size of files is to fail a write, as a full disk does, and not to kill.
    flag::register(SIGXFSZ, Arc::default())?;
    INTERRUPT.get_or_init(|| interrupt);
    Ok(())
}

/// From now on an interrupt is an error from [`check`], so that destructors run.
pub fn defer() {
    if let Some(interrupt) = INTERRUPT.get() {
        interrupt.exits_at_once.store(false, Ordering::SeqCst);
    }
}

pub fn check() -> Result<()> {
    match INTERRUPT.get() {
        Some(interrupt) if interrupt.happened.load(Ordering::SeqCst) => Err(Error::interrupted()),
        _ => Ok(()),
    }
}

/// Becomes readable at an interrupt.
pub(super) fn wake_up_pipe() -> Option<BorrowedFd<'static>> {
    INTERRUPT
        .get()
        .map(|interrupt| interrupt.wake_up_pipe.as_fd())
}
