//! Ctrl-C and Ctrl-Break. They end the judge at once until there is something to clean up.

#![allow(unsafe_code)]

use std::io;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::SeqCst};

use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;

use crate::model::{Error, Result};

static EXIT_CODE: AtomicI32 = AtomicI32::new(1);
static IS_DEFERRED: AtomicBool = AtomicBool::new(false);
static HAS_HAPPENED: AtomicBool = AtomicBool::new(false);

pub fn listen(exit_code: i32) -> io::Result<()> {
    EXIT_CODE.store(exit_code, SeqCst);
    // SAFETY: the handler has the type that Windows calls, and lives as long as the process.
    match unsafe { SetConsoleCtrlHandler(Some(handle), 1) } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// Windows calls this in a thread of its own.
extern "system" fn handle(_event: u32) -> i32 {
    HAS_HAPPENED.store(true, SeqCst);
    if !IS_DEFERRED.load(SeqCst) {
        std::process::exit(EXIT_CODE.load(SeqCst));
    }
    1
}

/// From now on an interrupt is an error from [`check`], so that destructors run.
pub fn defer() {
    IS_DEFERRED.store(true, SeqCst);
}

pub fn check() -> Result<()> {
    match HAS_HAPPENED.load(SeqCst) {
        true => Err(Error::interrupted()),
        false => Ok(()),
    }
}
