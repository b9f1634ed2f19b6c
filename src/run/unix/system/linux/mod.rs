//! What only Linux has: a sandbox that needs no privilege, `/proc`, and a quicker start.

mod files;
mod modes;
mod syscalls;
mod usage;

use std::ffi::{c_int, c_void};
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;
use std::time::Duration;

use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};
use rustix::process::{Pid, Signal, getpid, set_child_subreaper, set_parent_process_death_signal};
use rustix::thread::{CapabilitySet, capabilities, set_capabilities, set_name, set_no_new_privs};

use self::modes::Modes;
use super::platform::Platform;
use super::process::{Child, Usage, with_signals_blocked};
use crate::run::executor::Protection;
use crate::run::launch::Launch;

const CHILD_STACK_BYTES: usize = 64 << 10;

/// The platform with a sandbox.
#[derive(Default)]
pub struct Linux {
    ruleset: Option<OwnedFd>,
    modes: Option<Modes>,
    /// A spare argument by which the supervisor's own calls pass the filter that its children inherit.
    password: usize,
    has_one_process: bool,
    memory_limit_kb: u64,
    child_stack: Vec<u128>,
}

impl Platform for Linux {
    fn name(&self) -> &'static str {
        "linux"
    }

    fn offers(&self, protection: Protection) -> bool {
        match protection {
            Protection::Files => files::version() >= 1,
            Protection::Signals => files::version() >= files::VERSION_WITH_SIGNALS,
            Protection::Network | Protection::Processes => syscalls::can_filter(),
        }
    }

    fn set_up(&mut self, launch: &Launch, scratch: &Path) -> io::Result<()> {
        // Under the judge's name, `pkill -9 banrye` would end the one process that cleans up.
        set_name(c"supervisor")?;
        set_child_subreaper(Some(getpid()))?;
        self.memory_limit_kb = launch.limits.memory_kb();
        self.child_stack = vec![0; CHILD_STACK_BYTES / size_of::<u128>()];
        let Some(sandbox) = &launch.sandbox else {
            return Ok(());
        };
        set_no_new_privs(true)?;
        drop_capabilities()?;
        if self.offers(Protection::Files) {
            self.ruleset = files::ruleset(sandbox, scratch).map_err(io::Error::other)?;
        }
        if syscalls::can_filter() {
            self.password = RandomState::new().hash_one(()) as usize;
            self.has_one_process = !sandbox.forks;
            if launch.may_set_modes {
                self.modes = Modes::listen(scratch, self.password);
            }
            syscalls::filter(self.password as u64, sandbox.forks, self.modes.is_some())
                .map_err(io::Error::other)?;
        }
        Ok(())
    }

    fn input_file(&self) -> io::Result<File> {
        Ok(memfd_create("input", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?.into())
    }

    fn seal(&self, input: &File) -> io::Result<()> {
        Ok(fcntl_add_seals(
            input,
            SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK,
        )?)
    }

    fn spawn(&mut self, child: &Child<'_>) -> io::Result<Pid> {
        extern "C" fn start(argument: *mut c_void) -> c_int {
            // SAFETY: `spawn` passes this pair, and sleeps until the child has exec'd or exited.
            let (linux, child) = unsafe { *argument.cast::<(&Linux, &Child<'_>)>() };
            child.become_program(|| linux.confine_this_child())
        }
        let stack_top = self.child_stack.as_mut_ptr_range().end;
        // The password goes in place of `parent_tid`, which the kernel ignores under these flags.
        // musl passes that argument on only if some flag names a thread ID, so the child's is asked for.
        let mut flags = libc::SIGCHLD | libc::CLONE_VFORK | libc::CLONE_CHILD_SETTID;
        let mut child_tid: libc::pid_t = 0;
        if child.quick_start {
            flags |= libc::CLONE_VM;
        }
        let mut argument = (&*self, child);
        // SAFETY: the child has an aligned stack of its own and runs no signal handler. Besides that
        // stack it writes only to `errno` and `child_tid`, while this process sleeps.
        with_signals_blocked(|| unsafe {
            libc::clone(
                start,
                stack_top.cast(),
                flags,
                (&raw mut argument).cast(),
                self.password,
                0usize,
                &raw mut child_tid,
            )
        })
    }

    fn answer_calls(&self) {
        if let Some(modes) = &self.modes {
            modes.answer_calls();
        }
    }

    fn usage(&self, leader: Pid) -> io::Result<Usage> {
        usage::take(&self.processes(leader), self.memory_limit_kb)
    }

    fn nameless_bytes(&self, leader: Pid) -> u64 {
        usage::nameless_bytes(&self.processes(leader))
    }

    fn usage_period(&self) -> Duration {
        Duration::from_millis(10)
    }

    fn own_children(&self) -> Vec<Pid> {
        usage::children(getpid())
    }
}

impl Linux {
    fn processes(&self, leader: Pid) -> Vec<Pid> {
        if self.has_one_process {
            vec![leader]
        } else {
            usage::descendants()
        }
    }

    fn confine_this_child(&self) -> bool {
        // SAFETY: a system call on plain numbers.
        let leads_group =
            unsafe { libc::syscall(libc::SYS_setpgid, 0usize, 0usize, self.password) } == 0;
        leads_group
            && set_parent_process_death_signal(Some(Signal::KILL)).is_ok()
            && self.ruleset.as_ref().is_none_or(files::enter)
    }
}

/// Root keeps only its right to other users' files, which Landlock then narrows.
fn drop_capabilities() -> io::Result<()> {
    let mut sets = capabilities(None)?;
    if sets.permitted.is_empty() {
        return Ok(());
    }
    for set in [
        &mut sets.effective,
        &mut sets.permitted,
        &mut sets.inheritable,
    ] {
        *set &= CapabilitySet::DAC_OVERRIDE;
    }
    Ok(set_capabilities(None, sets)?)
}
