//! `chmod` within the scratch folder.
//!
//! Landlock does not cover a file's mode, and seccomp cannot read a path. So the call is held back,
//! and the supervisor makes it for the program if the file turns out to lie in the scratch folder.

use std::ffi::{CString, OsStr};
use std::fs::{self, File};
use std::mem;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags, open};

use super::syscalls;

/// Receives the `chmod` calls of a supervisor's programs.
pub struct Modes {
    listener: OwnedFd,
    scratch: PathBuf,
    password: usize,
}

impl Modes {
    pub fn listen(scratch: &Path, password: usize) -> Option<Self> {
        Some(Self {
            listener: syscalls::hold_chmods(password as u64)?,
            scratch: scratch.to_owned(),
            password,
        })
    }

    /// Answers one call, if any is waiting. It seems to succeed, as it does for other programs.
    pub fn answer_calls(&self) {
        let mut polled = [PollFd::new(&self.listener, PollFlags::IN)];
        let _ = poll(&mut polled, Some(&Timespec::default()));
        if !polled[0].revents().contains(PollFlags::IN) {
            return;
        }
        let listener = self.listener.as_raw_fd();
        // SAFETY: both structures are plain data, of the types that these two requests take.
        unsafe {
            let mut call: libc::seccomp_notif = mem::zeroed();
            if libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut call) == 0 {
                self.carry_out(&call);
                let mut answer: libc::seccomp_notif_resp = mem::zeroed();
                answer.id = call.id;
                libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_SEND, &raw mut answer);
            }
        }
    }

    /// The file is opened before it is checked, so the program cannot swap it in between.
    fn carry_out(&self, call: &libc::seccomp_notif) -> Option<()> {
        let (path, mode) = arguments(call)?;
        let file = open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()).ok()?;
        let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
        let place = fs::read_link(&handle).ok()?;
        if !place.starts_with(&self.scratch) || !Path::new(&handle).is_file() {
            return None;
        }
        let handle = CString::new(handle).ok()?;
        let (folder, mode) = (libc::AT_FDCWD as isize, mode & 0o755 | 0o600);
        // SAFETY: the path is a live C string, and the other arguments are plain numbers.
        unsafe {
            libc::syscall(
                libc::SYS_fchmodat,
                folder,
                handle.as_ptr(),
                mode,
                self.password,
            );
        }
        Some(())
    }
}

/// The file that the call names, as a path that works in the supervisor, and the mode.
fn arguments(call: &libc::seccomp_notif) -> Option<(PathBuf, u64)> {
    let caller = PathBuf::from(format!("/proc/{}", call.pid));
    let [first, second, third, ..] = call.data.args;
    let (descriptor, address, mode) = match call.data.nr.into() {
        libc::SYS_fchmod => return Some((caller.join(format!("fd/{}", first as i32)), second)),
        libc::SYS_fchmodat => (first as i32, second, third),
        _ => (libc::AT_FDCWD, first, second),
    };
    let folder = match descriptor {
        libc::AT_FDCWD => caller.join("cwd"),
        _ => caller.join(format!("fd/{descriptor}")),
    };
    let mut bytes = [0; libc::PATH_MAX as usize];
    let memory = File::open(caller.join("mem")).ok()?;
    memory.read_at(&mut bytes, address).ok()?;
    let path = Path::new(OsStr::from_bytes(bytes.split(|&byte| byte == 0).next()?));
    Some(match path.strip_prefix("/proc/self") {
        Ok(rest) => (caller.join(rest), mode),
        Err(_) => (folder.join(path), mode),
    })
}
