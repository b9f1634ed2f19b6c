//! Reading a supervisor's replies, in the judge.

use std::io::{self, BufReader, Read};
use std::os::fd::AsFd;
use std::process::ChildStdout;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;

use super::protocol::{self, Facts, Outcome};
use crate::model::{Ending, Error, Result, Run};
use crate::run::launch::ERROR_END_BYTES;
use crate::run::unix::interrupt;
use crate::text::say;

/// The pipe from one supervisor.
pub struct Replies {
    pipe: BufReader<Interruptible>,
    keeps_all_errors: bool,
}

impl Replies {
    pub fn new(pipe: ChildStdout, keeps_all_errors: bool) -> Self {
        Self {
            pipe: BufReader::new(Interruptible(pipe)),
            keeps_all_errors,
        }
    }

    /// `on_news` is given each message that the other side of a linked run must hear of.
    pub fn receive_run(&mut self, on_news: impl Fn(u8, &[u8])) -> Result<(Run, Facts)> {
        let mut run = Run::default();
        loop {
            match protocol::receive(&mut self.pipe).map_err(failure)? {
                (protocol::STDOUT, mut piece) => {
                    let length = piece.read_to_end(&mut run.stdout).map_err(failure)?;
                    on_news(protocol::STDIN, &run.stdout[run.stdout.len() - length..]);
                }
                (protocol::STDERR, mut piece) => {
                    piece.read_to_end(&mut run.stderr).map_err(failure)?;
                    let last_part = run.stderr.len().saturating_sub(ERROR_END_BYTES);
                    if last_part > ERROR_END_BYTES && !self.keeps_all_errors {
                        run.stderr.drain(ERROR_END_BYTES..last_part);
                    }
                }
                (kind @ (protocol::WAITS | protocol::WORKS), _) => on_news(kind, b""),
                (_, outcome) => {
                    let facts = facts(outcome)?;
                    (run.ending, run.memory_kb) = (facts.ending, facts.memory_kb);
                    (run.cpu, run.wall) = (facts.cpu, facts.wall);
                    run.killed_by = facts.signal.map(signal_name).unwrap_or_default();
                    return Ok((run, facts));
                }
            }
        }
    }

    /// A warm runner's output, errors and reports, and why it was stopped if it was.
    pub fn receive_batch(&mut self) -> Result<([Vec<u8>; 3], Ending)> {
        let kinds = [protocol::STDOUT, protocol::STDERR, protocol::REPORTS];
        let mut results = [const { Vec::new() }; 3];
        loop {
            let (kind, mut message) = protocol::receive(&mut self.pipe).map_err(failure)?;
            match kinds.iter().position(|&known| known == kind) {
                Some(place) => message.read_to_end(&mut results[place]).map_err(failure)?,
                None => return Ok((results, facts(message)?.ending)),
            };
        }
    }
}

fn facts(message: impl Read) -> Result<Facts> {
    let outcome: Outcome = protocol::value(message).map_err(failure)?;
    outcome.map_err(|cause| failure(io::Error::other(cause)))
}

fn signal_name(number: i32) -> String {
    signal_hook::low_level::signal_name(number)
        .map_or_else(|| format!("signal {number}"), str::to_owned)
}

pub fn failure(cause: io::Error) -> Error {
    if let Err(interrupted) = interrupt::check() {
        return interrupted;
    }
    Error::judge(match cause.kind() {
        io::ErrorKind::UnexpectedEof => say!(
            "the process that watches the program was ended",
            "프로그램을 감시하던 프로세스가 종료되었습니다"
        ),
        _ => say!(
            "could not run the program: {cause}",
            "프로그램을 실행하지 못했습니다: {cause}"
        ),
    })
}

struct Interruptible(ChildStdout);

impl Read for Interruptible {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut awaited = [
            self.0.as_fd(),
            interrupt::wake_up_pipe().unwrap_or(self.0.as_fd()),
        ]
        .map(|file| PollFd::from_borrowed_fd(file, PollFlags::IN));
        retry_on_intr(|| poll(&mut awaited, None))?;
        interrupt::check()?;
        self.0.read(buffer)
    }
}
