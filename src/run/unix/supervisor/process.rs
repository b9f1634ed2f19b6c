//! A program that a supervisor has started.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Seek, Write};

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
    /// Held open, so that a linked program's input never breaks.
    pub _input: File,
    pub link: Option<Link>,
    /// Standard output and standard error.
    pub outputs: [Pipe; 2],
}

/// Kills whatever is left of a program, and gives what that had used.
pub fn end(leader: Pid, platform: &dyn Platform) -> Facts {
    let mut used = Facts::default();
    let _ = kill_process_group(leader, Signal::KILL);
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
    platform.await_orphans(leader);
    used
}

/// Copies in pieces, since whatever memory the supervisor touches may be charged to its child.
pub fn fill(file: &mut File, input: &mut dyn Read, buffer: &mut [u8]) -> io::Result<()> {
    loop {
        match input.read(buffer)? {
            0 => return file.rewind(),
            length => file.write_all(&buffer[..length])?,
        }
    }
}
