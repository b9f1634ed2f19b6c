//! Starting and reaping processes, as on every Unix.

use std::ffi::{CString, OsString, c_char};
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;
use std::{mem, ptr};

use rustix::process::Pid;

/// A supervisor catches these, and `SIGCHLD`.
pub const OUTLIVED_SIGNALS: [i32; 3] = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP];

/// Strings as `execve` takes them.
pub struct Image {
    _strings: Vec<CString>,
    pointers: Vec<*const c_char>,
}

impl Image {
    pub fn new<'a>(words: impl IntoIterator<Item = &'a OsString>) -> io::Result<Self> {
        let strings = words.into_iter().map(|word| CString::new(word.as_bytes()));
        let strings = strings.collect::<Result<Vec<_>, _>>()?;
        let mut pointers: Vec<_> = strings.iter().map(|string| string.as_ptr()).collect();
        pointers.push(ptr::null());
        Ok(Self {
            _strings: strings,
            pointers,
        })
    }
}

/// All that a child needs, made ready beforehand: between fork and exec nothing may allocate.
pub struct Child<'a> {
    pub command: &'a Image,
    pub environment: &'a Image,
    /// These become descriptors 0, 1, 2 and so on. Each must be above all of those.
    pub files: &'a [BorrowedFd<'a>],
    /// Receives the error number if the program cannot be started.
    pub start_errors: BorrowedFd<'a>,
    /// Starts the program sooner, but its peak memory then reads as at least the supervisor's.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    pub quick_start: bool,
}

impl Child<'_> {
    /// The exit code of a child that could not start the program.
    pub const NOT_STARTED: i32 = 127;

    /// Turns a newly forked process into the program, if `confine` succeeds. The fork must have
    /// been made within [`with_signals_blocked`].
    pub(super) fn become_program(&self, confine: impl FnOnce() -> bool) -> ! {
        // SAFETY: these calls are async-signal-safe, and the images are null-terminated arrays of
        // C strings that outlive them.
        unsafe {
            let others = [libc::SIGCHLD, libc::SIGPIPE, libc::SIGSEGV, libc::SIGBUS];
            for signal in OUTLIVED_SIGNALS.into_iter().chain(others) {
                libc::signal(signal, libc::SIG_DFL);
            }
            block_signals(false);
            let mut files = self.files.iter().zip(0..);
            if confine() && files.all(|(file, number)| libc::dup2(file.as_raw_fd(), number) >= 0) {
                let (command, environment) = (&self.command.pointers, &self.environment.pointers);
                libc::execve(command[0], command.as_ptr(), environment.as_ptr());
            }
            let number = io::Error::last_os_error().raw_os_error().unwrap_or(0);
            let (file, bytes) = (self.start_errors.as_raw_fd(), number.to_ne_bytes());
            libc::write(file, bytes.as_ptr().cast(), bytes.len());
            libc::_exit(Self::NOT_STARTED)
        }
    }
}

/// A child may share the supervisor's memory until exec, so no handler may run in it. This blocks
/// signals around the fork, and the child unblocks them once it has removed the handlers.
pub(super) fn with_signals_blocked(fork: impl FnOnce() -> libc::pid_t) -> io::Result<Pid> {
    block_signals(true);
    let child = Pid::from_raw(fork().max(0)).ok_or_else(io::Error::last_os_error);
    block_signals(false);
    child
}

/// Blocks every signal, or none.
fn block_signals(blocks_all: bool) {
    // SAFETY: the set is a live local of plain data, and the calls are async-signal-safe.
    unsafe {
        let mut set: libc::sigset_t = mem::zeroed();
        if blocks_all {
            libc::sigfillset(&mut set);
        } else {
            libc::sigemptyset(&mut set);
        }
        libc::sigprocmask(libc::SIG_SETMASK, &set, ptr::null_mut());
    }
}

/// What a program's processes use at one moment.
#[derive(Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory_kb: u64,
    pub processes: usize,
    pub threads: usize,
    pub activity: Activity,
}

/// What a thread is doing. For a whole program, it is the last in this list that any thread does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    /// Waiting, and the system does not say for what.
    #[default]
    Blocked,
    /// Waiting to read from a pipe.
    Reading,
    /// Waiting for time to pass.
    Asleep,
    /// Computing, or waiting only for a core or a disk.
    Busy,
}

impl Activity {
    /// From a state as `ps` and `/proc` write it, and the kernel function in which the thread waits.
    pub(super) fn of(state: &str, wait_channel: impl FnOnce() -> String) -> Self {
        if state.starts_with(['R', 'D', 'U']) {
            return Self::Busy;
        }
        match wait_channel() {
            name if name.contains("nanosleep") => Self::Asleep,
            name if name.contains("pipe_read") || name == "pipe_wait" => Self::Reading,
            _ => Self::Blocked,
        }
    }
}

/// What a look for ended children found.
pub enum Reaped {
    Child(libc::pid_t, ExitStatus, Usage),
    NoneYet,
    NoneLeft,
}

/// Collects one ended child, with its own usage and no neighbour's.
pub fn reap(blocking: bool) -> Reaped {
    let mut status = 0;
    let flags = if blocking { 0 } else { libc::WNOHANG };
    // SAFETY: `rusage` is plain data, and both pointers are to live locals.
    let (pid, usage) = unsafe {
        let mut usage: libc::rusage = mem::zeroed();
        (libc::wait4(-1, &mut status, flags, &mut usage), usage)
    };
    if pid <= 0 {
        let none_left = pid < 0 && io::Error::last_os_error().kind() != io::ErrorKind::Interrupted;
        return if none_left {
            Reaped::NoneLeft
        } else {
            Reaped::NoneYet
        };
    }
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let units_in_kb = if cfg!(target_vendor = "apple") {
        1024
    } else {
        1
    };
    let used = Usage {
        cpu: time(usage.ru_utime) + time(usage.ru_stime),
        memory_kb: usage.ru_maxrss as u64 / units_in_kb,
        ..Usage::default()
    };
    Reaped::Child(pid, ExitStatus::from_raw(status), used)
}

/// Closes the files and unblocks the signals that the judge's own caller left so.
///
/// # Safety
///
/// Nothing in this process may own a descriptor above 2.
pub unsafe fn reset_inherited_state() {
    block_signals(false);
    let names = ["/proc/self/fd", "/dev/fd"]
        .into_iter()
        .find_map(|folder| std::fs::read_dir(folder).ok());
    let numbers: Vec<RawFd> = names
        .into_iter()
        .flatten()
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
        .collect();
    for number in numbers.into_iter().filter(|&number| number > 2) {
        // SAFETY: the caller vouches that nothing owns it.
        unsafe { libc::close(number) };
    }
}

pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: with no new action given, this only fills in a live local of plain data.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
