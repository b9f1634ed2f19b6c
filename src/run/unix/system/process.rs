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
}

impl Child<'_> {
    /// The exit code of a child that could not start the program.
    pub const NOT_STARTED: i32 = 127;

    /// Turns a newly forked process into the program, if `confine` succeeds.
    pub(super) fn become_program(&self, confine: impl FnOnce() -> bool) -> ! {
        // SAFETY: these calls are async-signal-safe, and the images are null-terminated arrays of
        // C strings that outlive them.
        unsafe {
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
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

pub(super) fn started(pid: libc::pid_t) -> io::Result<Pid> {
    Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error)
}

/// What a program's processes use at one moment.
#[derive(Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory_kb: u64,
    pub processes: usize,
    pub threads: usize,
    /// Whether any of them is computing, or waiting only for a core or a disk.
    pub is_busy: bool,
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

/// Closes the files and unblocks the signals that the judge's own caller left so. To be called
/// before anything else is opened.
pub fn shed_inheritance() {
    // SAFETY: the set is a live local of plain data.
    unsafe {
        let mut none: libc::sigset_t = mem::zeroed();
        libc::sigemptyset(&mut none);
        libc::sigprocmask(libc::SIG_SETMASK, &none, ptr::null_mut());
    }
    let names = ["/proc/self/fd", "/dev/fd"]
        .into_iter()
        .find_map(|folder| std::fs::read_dir(folder).ok());
    let numbers: Vec<RawFd> = names
        .into_iter()
        .flatten()
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
        .collect();
    for number in numbers.into_iter().filter(|&number| number > 2) {
        // SAFETY: nothing in this process owns a descriptor above 2 yet.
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
