//! The judge's handle on a supervisor.

use std::ffi::OsString;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;

use super::protocol::{self, Launch, Outcome};
use super::{SUPERVISOR_ARGUMENT, Scratch};
use crate::model::{Error, Result, Run};
use crate::run::interrupt;
use crate::run::unix::system;
use crate::text::say;

/// This much is kept of each end of a long standard error.
const ERROR_END_BYTES: usize = 32 << 10;

/// Fields drop in this order: closing the pipes tells the supervisor to end, and then it is waited for.
pub struct Supervisor {
    requests: BufWriter<ChildStdin>,
    replies: BufReader<Interruptible>,
    _process: Awaited,
    pub scratch: Scratch,
}

impl Supervisor {
    pub fn start(launch: &Launch, scratch: Scratch) -> Result<Self> {
        let mut launch = Launch {
            scratch: scratch.path().into(),
            ..launch.clone()
        };
        let mut temporary = OsString::from("TMPDIR=");
        temporary.push(scratch.path());
        launch.environment.push(temporary);
        let start = || {
            let mut process = Command::new(system::own_executable()?)
                .arg0("supervisor")
                .arg(SUPERVISOR_ARGUMENT)
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()?;
            let (requests, replies) = process
                .stdin
                .take()
                .zip(process.stdout.take())
                .expect("both are piped");
            let mut supervisor = Self {
                requests: BufWriter::new(requests),
                replies: BufReader::new(Interruptible(replies)),
                _process: Awaited(process),
                scratch,
            };
            protocol::send_value(&mut supervisor.requests, &launch)?;
            supervisor.requests.flush()?;
            Ok(supervisor)
        };
        start().map_err(failure)
    }

    /// After an error the supervisor is of no more use.
    pub fn run(&mut self, arguments: &[OsString], input: &[u8]) -> Result<Run> {
        interrupt::check()?;
        self.exchange(arguments, input).map_err(failure)
    }

    fn exchange(&mut self, arguments: &[OsString], input: &[u8]) -> io::Result<Run> {
        // A supervisor that could not settle has said why and gone, so its reply is read regardless.
        let _ = protocol::send_value(&mut self.requests, &arguments)
            .and_then(|()| protocol::send(&mut self.requests, protocol::STDIN, input))
            .and_then(|()| self.requests.flush());
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        loop {
            match protocol::receive(&mut self.replies)? {
                (protocol::STDOUT, mut piece) => _ = piece.read_to_end(&mut stdout)?,
                (protocol::STDERR, mut piece) => {
                    piece.read_to_end(&mut stderr)?;
                    if stderr.len() > 2 * ERROR_END_BYTES {
                        stderr.drain(ERROR_END_BYTES..stderr.len() - ERROR_END_BYTES);
                    }
                }
                (_, outcome) => {
                    let protocol::Facts {
                        ending,
                        cpu,
                        wall,
                        memory_kb,
                    } = protocol::value::<Outcome>(outcome)?.map_err(io::Error::other)?;
                    return Ok(Run {
                        stdout,
                        stderr,
                        ending,
                        exception: None,
                        cpu,
                        wall,
                        memory_kb,
                    });
                }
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
