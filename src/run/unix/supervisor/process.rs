//! A program that a supervisor has started.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::ioctl_fionbio;
use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use super::link::Link;
use super::protocol::Facts;
use crate::run::unix::system::{Platform, Reaped, reap};

/// The supervisor holds both ends, so a run ends when the program does, not when it closes its output.
pub struct Pipe {
    pub reader: PipeReader,
    pub writer: PipeWriter,
}

impl Pipe {
    /// Reading it never blocks.
    pub fn new() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        ioctl_fionbio(&reader, true)?;
        Ok(Self { reader, writer })
    }

    /// Whether a write to it would have to wait.
    pub fn is_full(&self) -> bool {
        let mut polled = [PollFd::new(&self.writer, PollFlags::OUT)];
        poll(&mut polled, Some(&Timespec::default())) == Ok(0)
    }
}

/// A started program, and the supervisor's ends of its streams.
pub struct Process {
    pub leader: Pid,
    pub input: File,
    pub link: Option<Link>,
    /// Standard output and standard error.
    pub outputs: [Pipe; 2],
    /// A warm runner's pipes for starting a run and for reporting it.
    pub warm: Option<(Pipe, Pipe)>,
}

impl Process {
    /// Kills whatever is left of the program, and gives what that had used.
    pub fn end(&self, platform: &dyn Platform) -> Facts {
        let mut used = Facts::default();
        let _ = kill_process_group(self.leader, Signal::KILL);
        let mut blocking = false;
        loop {
            let reaped = reap(blocking);
            blocking = matches!(reaped, Reaped::NoneYet);
            match reaped {
                Reaped::Child(_, _, child) => used.add(child.cpu, child.memory_kb),
                Reaped::NoneYet => platform
                    .own_children()
                    .into_iter()
                    .for_each(|pid| _ = kill_process(pid, Signal::KILL)),
                Reaped::NoneLeft => break,
            }
        }
        platform.await_orphans(self.leader);
        used
    }
}
