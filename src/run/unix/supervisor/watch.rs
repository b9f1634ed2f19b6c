//! Watching one run: passing its output on, holding it to its limits, and ending all of it.

use std::array::from_fn;
use std::fs::File;
use std::io::{self, BufReader, PipeReader, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::link::Link;
use super::meter::Meter;
use super::process::{Pipe, Process, end};
use super::protocol::{self, Facts};
use crate::model::{CrashKind, Ending};
use crate::run::launch::MAX_ERROR_OUTPUT_BYTES;
use crate::run::quota::Quota;
use crate::run::unix::system::{Activity, Platform, Reaped, reap};

/// The supervision of one run.
pub struct Watch<'a, W> {
    pub meter: Meter,
    pub quota: Quota<'a>,
    pub platform: &'a dyn Platform,
    /// During a run it brings only news of a linked program's other side, or its own end if the judge has gone.
    pub requests: &'a mut BufReader<File>,
    pub child_signals: &'a PipeReader,
    pub replies: &'a mut W,
    pub buffer: &'a mut [u8],
    pub progress: Progress,
}

/// What is known of a run so far.
#[derive(Default)]
pub struct Progress {
    /// The CPU time in it is that of the processes reaped so far.
    facts: Facts,
    bytes: [u64; 2],
}

impl<W: Write> Watch<'_, W> {
    /// Unless it fails, nothing is left of the process afterwards.
    pub fn run(mut self, process: &mut Process, start: Instant) -> io::Result<Facts> {
        let ending = self.wait(process, start)?;
        self.progress.facts.wall = start.elapsed();
        self.progress.facts.was_shown_end = process.link.as_ref().is_some_and(Link::is_closed);
        let rest = end(process.leader, self.platform);
        self.progress.facts.add(rest.cpu, rest.memory_kb);
        for stream in 0..2 {
            while self.overflow().is_none() && self.pass_on(process, stream)? {}
        }
        let overflow = self
            .overflow()
            .or_else(|| self.quota.is_exceeded(0).then_some(Ending::OverFileSize));
        Ok(Facts {
            ending: overflow.unwrap_or(ending),
            cpu: self.progress.facts.cpu.max(self.meter.cpu()),
            ..self.progress.facts
        })
    }

    fn wait(&mut self, process: &mut Process, start: Instant) -> io::Result<Ending> {
        let period = self.platform.usage_period();
        let mut last_measured = start;
        loop {
            let timeout = period.saturating_sub(last_measured.elapsed());
            let [has_request, has_output, has_errors, child_ended] =
                self.ready(process, timeout)?;
            if self.take_news(process, has_request)? {
                return Ok(Ending::Clean);
            }
            for (stream, is_ready) in [has_output, has_errors].into_iter().enumerate() {
                if is_ready {
                    self.pass_on(process, stream)?;
                }
            }
            let mut ending = self.overflow();
            if child_ended {
                ending = ending.or(self.collect(process));
            }
            if ending.is_none() && last_measured.elapsed() >= period {
                // A longer gap means that the supervisor was held up, or the machine asleep.
                ending = self.enforce(process, last_measured.elapsed().min(5 * period))?;
                last_measured = Instant::now();
            }
            if let Some(ending) = ending {
                return Ok(ending);
            }
            if let Some(link) = &mut process.link {
                link.feed(self.buffer)?;
                link.report(self.replies)?;
            }
        }
    }

    /// Waits for a request, output, error output, an ended child, or room for input.
    fn ready(&self, process: &Process, timeout: Duration) -> io::Result<[bool; 4]> {
        if !self.requests.buffer().is_empty() {
            return Ok([true, false, false, false]);
        }
        let judge = self.requests.get_ref().as_fd();
        let [stdout, stderr] = process.outputs.each_ref().map(|pipe| pipe.reader.as_fd());
        let signals = self.child_signals.as_fd();
        let mut polled = [judge, stdout, stderr, signals, judge]
            .map(|file| PollFd::from_borrowed_fd(file, PollFlags::IN));
        if let Some(pipe) = process.link.as_ref().and_then(Link::pipe_to_fill) {
            polled[4] = PollFd::new(pipe, PollFlags::OUT);
        }
        match poll(&mut polled, Timespec::try_from(timeout).ok().as_ref()) {
            Ok(_) => Ok(from_fn(|place| !polled[place].revents().is_empty())),
            Err(Errno::INTR) => Ok([false; 4]),
            Err(error) => Err(error.into()),
        }
    }

    /// Tells whether the program is to be stopped. Fails if the judge has gone.
    fn take_news(&mut self, process: &mut Process, has_request: bool) -> io::Result<bool> {
        if !has_request {
            return Ok(false);
        }
        let (kind, message) = protocol::receive(self.requests)?;
        if let Some(link) = &mut process.link {
            link.receive(kind, message)?;
        }
        Ok(kind == protocol::STOP)
    }

    /// Whether there was anything to pass on.
    fn pass_on(&mut self, process: &Process, stream: usize) -> io::Result<bool> {
        let length = match (&process.outputs[stream].reader).read(self.buffer) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Ok(false),
            length => length?,
        };
        self.progress.bytes[stream] += length as u64;
        let kind = [protocol::STDOUT, protocol::STDERR][stream];
        protocol::send(self.replies, kind, &self.buffer[..length]).map(|()| length > 0)
    }

    fn overflow(&self) -> Option<Ending> {
        if self.progress.bytes[0] > self.meter.limits.output_mb << 20 {
            return Some(Ending::OverOutput);
        }
        (self.progress.bytes[1] > MAX_ERROR_OUTPUT_BYTES).then_some(Ending::OverErrorOutput)
    }

    /// Reaps what has ended, and tells how the program did if it is among them.
    fn collect(&mut self, process: &Process) -> Option<Ending> {
        let _ = self.child_signals.read(self.buffer);
        while let Reaped::Child(pid, status, used) = reap(false) {
            self.progress.facts.add(used.cpu, used.memory_kb);
            if pid == process.leader.as_raw_pid() {
                self.progress.facts.signal = status.signal();
                return Some(ending_of(status));
            }
        }
        None
    }

    fn enforce(&mut self, process: &mut Process, elapsed: Duration) -> io::Result<Option<Ending>> {
        self.platform.answer_calls();
        let mut usage = self.platform.usage(process.leader)?;
        if self
            .quota
            .seems_exceeded(|| self.platform.nameless_bytes(process.leader))
        {
            return Ok(Some(Ending::OverFileSize));
        }
        // Waiting for a busy judge to take its output is not the program's own idleness.
        if process.outputs.iter().any(Pipe::is_full) {
            usage.activity = Activity::Busy;
        }
        let facts = &mut self.progress.facts;
        facts.add(Duration::ZERO, usage.memory_kb);
        facts.was_asleep = usage.activity == Activity::Asleep;
        usage.cpu += facts.cpu;
        self.meter.check(&usage, elapsed, process.link.as_mut())
    }
}

fn ending_of(status: ExitStatus) -> Ending {
    match (status.code(), status.signal()) {
        (Some(0), _) => Ending::Clean,
        (_, Some(libc::SIGXFSZ)) => Ending::OverFileSize,
        (_, Some(signal)) => Ending::Crashed(crash_kind(signal)),
        (code, None) => Ending::ExitCode(code.unwrap_or(-1)),
    }
}

fn crash_kind(signal: i32) -> CrashKind {
    match signal {
        libc::SIGSEGV | libc::SIGBUS => CrashKind::BadAccess,
        libc::SIGFPE => CrashKind::Arithmetic,
        libc::SIGABRT => CrashKind::Abort,
        libc::SIGILL | libc::SIGTRAP => CrashKind::Trap,
        libc::SIGKILL | libc::SIGXCPU => CrashKind::Killed,
        _ => CrashKind::Other,
    }
}
