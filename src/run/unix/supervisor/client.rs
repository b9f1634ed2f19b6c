//! The judge's handle on a supervisor.

use std::ffi::OsString;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;

use super::protocol::{self, Outcome, SUPERVISOR_ARGUMENT};
use crate::model::{Error, Result, Run};
use crate::run::executor::{Dialogue, Executor, Protection, Request};
use crate::run::launch::Launch;
use crate::run::unix::{interrupt, system};
use crate::text::say;

/// This much is kept of each end of a long standard error.
const ERROR_END_BYTES: usize = 32 << 10;

/// The executor of Unix systems.
pub struct Supervisor {
    // Fields drop in this order: closing the pipes tells the supervisor to end, and then it is waited for.
    requests: BufWriter<ChildStdin>,
    replies: BufReader<Interruptible>,
    _process: Awaited,
}

impl Executor for Supervisor {
    fn platform_name() -> &'static str {
        system::platform().name()
    }

    fn offers(protection: Protection) -> bool {
        system::platform().offers(protection)
    }

    fn start(launch: &Launch, scratch: &Path) -> Result<Self> {
        let mut process = Command::new(system::own_executable().map_err(failure)?)
            .arg0("supervisor")
            .arg(SUPERVISOR_ARGUMENT)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map_err(failure)?;
        let mut supervisor = Self {
            requests: BufWriter::new(process.stdin.take().expect("it is piped")),
            replies: BufReader::new(Interruptible(process.stdout.take().expect("it is piped"))),
            _process: Awaited(process),
        };
        let (mut launch, scratch) = (launch.clone(), scratch.as_os_str());
        let temporary = OsString::from_iter(["TMPDIR=".as_ref(), scratch]);
        launch.environment.push(temporary);
        protocol::send_value(&mut supervisor.requests, &(launch, scratch)).map_err(failure)?;
        supervisor.requests.flush().map_err(failure)?;
        Ok(supervisor)
    }

    fn run(&mut self, request: &Request, input: &[u8]) -> Result<Run> {
        interrupt::check()?;
        let _ = protocol::send_value(&mut self.requests, request);
        send(&mut self.requests, protocol::STDIN, input);
        receive_run(&mut self.replies, |_| ())
    }

    /// All output passes through the judge, which so learns the true order of events.
    fn run_linked(sides: [(&mut Self, &Request); 2]) -> Result<Dialogue> {
        interrupt::check()?;
        let (sender, pieces) = mpsc::channel();
        std::thread::scope(|scope| {
            let (mut inputs, mut readers) = (Vec::new(), Vec::new());
            for (side, (supervisor, request)) in sides.into_iter().enumerate() {
                let (replies, sender) = (&mut supervisor.replies, sender.clone());
                let _ = protocol::send_value(&mut supervisor.requests, request);
                send(&mut supervisor.requests, protocol::LINKED, b"");
                inputs.push(&mut supervisor.requests);
                // A reader never waits for the other side, so two floods cannot block each other.
                let reader = std::thread::Builder::new().spawn_scoped(scope, move || {
                    let run = receive_run(replies, |piece| _ = sender.send((side, piece.to_vec())));
                    let _ = sender.send((side, Vec::new()));
                    run
                });
                readers.push(reader.map_err(failure)?);
            }
            drop(sender);
            let (mut dialogue, mut first_ended) = (Dialogue::default(), None);
            for (side, piece) in pieces {
                send(inputs[1 - side], protocol::STDIN, &piece);
                match piece.len() {
                    0 => dialogue.first_ended = *first_ended.get_or_insert(side),
                    length => dialogue.pieces.push((side, length)),
                }
            }
            for (run, reader) in dialogue.runs.iter_mut().zip(readers) {
                *run = reader.join().expect("a reader does not panic")?;
            }
            Ok(dialogue)
        })
    }
}

/// A supervisor that has gone has said why, so its reply is read regardless of a failure here.
fn send(requests: &mut impl Write, kind: u8, bytes: &[u8]) {
    let _ = protocol::send(requests, kind, bytes).and_then(|()| requests.flush());
}

fn receive_run(replies: &mut impl Read, on_output: impl Fn(&[u8])) -> Result<Run> {
    let mut run = Run::default();
    loop {
        match protocol::receive(replies).map_err(failure)? {
            (protocol::STDOUT, mut piece) => {
                let length = piece.read_to_end(&mut run.stdout).map_err(failure)?;
                on_output(&run.stdout[run.stdout.len() - length..]);
            }
            (protocol::STDERR, mut piece) => {
                piece.read_to_end(&mut run.stderr).map_err(failure)?;
                let last_part = run.stderr.len().saturating_sub(ERROR_END_BYTES);
                if last_part > ERROR_END_BYTES {
                    run.stderr.drain(ERROR_END_BYTES..last_part);
                }
            }
            (_, outcome) => {
                let outcome: Outcome = protocol::value(outcome).map_err(failure)?;
                let facts = outcome.map_err(|cause| failure(io::Error::other(cause)))?;
                (run.ending, run.memory_kb) = (facts.ending, facts.memory_kb);
                (run.cpu, run.wall) = (facts.cpu, facts.wall);
                return Ok(run);
            }
        }
    }
}

fn failure(cause: io::Error) -> Error {
    interrupt::check()
        .err()
        .unwrap_or_else(|| match cause.kind() {
            io::ErrorKind::UnexpectedEof => Error::judge(say!(
                "the process that watches the program was ended",
                "프로그램을 감시하던 프로세스가 종료되었습니다"
            )),
            _ => Error::judge(say!(
                "could not run the program: {cause}",
                "프로그램을 실행하지 못했습니다: {cause}"
            )),
        })
}

struct Interruptible(ChildStdout);

impl Read for Interruptible {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut awaited = [self.0.as_fd(), interrupt::alarm().unwrap_or(self.0.as_fd())]
            .map(|file| PollFd::from_borrowed_fd(file, PollFlags::IN));
        retry_on_intr(|| poll(&mut awaited, None))?;
        interrupt::check()?;
        self.0.read(buffer)
    }
}

struct Awaited(Child);

impl Drop for Awaited {
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}
