//! Watching a warm runner while it works through a batch of jobs.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Seek, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::FileExt;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::io::Errno;
use rustix::process::Pid;

use super::meter::Meter;
use super::process::{Pipe, fill};
use super::protocol;
use crate::model::{Ending, Limits};
use crate::run::launch::MAX_ERROR_OUTPUT_BYTES;
use crate::run::quota::Quota;
use crate::run::unix::system::{Platform, Reaped, reap};

/// The first run of a runner also waits for its runtime to start.
const START_TIME: Duration = Duration::from_secs(2);

/// The files of a warm runner, as `run/unix/warm` describes them.
pub struct WarmFiles {
    input: File,
    jobs: File,
    /// Standard output, standard error and the reports.
    results: [File; 3],
    start: (PipeReader, PipeWriter),
    done: Pipe,
    has_run: bool,
}

impl WarmFiles {
    pub fn new(platform: &dyn Platform) -> io::Result<Self> {
        let file = || platform.input_file();
        let results = [file()?, file()?, file()?];
        for file in &results {
            fcntl_setfl(file, OFlags::APPEND)?;
        }
        Ok(Self {
            input: file()?,
            jobs: file()?,
            results,
            start: io::pipe()?,
            done: Pipe::new()?,
            has_run: false,
        })
    }

    pub fn descriptors(&self) -> [BorrowedFd<'_>; 7] {
        let [stdout, stderr, reports] = self.results.each_ref().map(File::as_fd);
        let (start, done) = (self.start.0.as_fd(), self.done.writer.as_fd());
        [
            self.input.as_fd(),
            stdout,
            stderr,
            start,
            done,
            self.jobs.as_fd(),
            reports,
        ]
    }

    pub fn begin(&mut self, jobs: &mut io::Take<impl Read>, buffer: &mut [u8]) -> io::Result<()> {
        self.jobs.set_len(jobs.limit())?;
        self.jobs.rewind()?;
        fill(&mut self.jobs, jobs, buffer)?;
        self.start.1.write_all(b"\n")
    }

    /// Sends the results to the judge, and empties their files.
    pub fn pass_on(&self, replies: &mut impl Write, buffer: &mut [u8]) -> io::Result<()> {
        let kinds = [protocol::STDOUT, protocol::STDERR, protocol::REPORTS];
        for (file, kind) in self.results.iter().zip(kinds) {
            let mut sent = 0;
            while let length @ 1.. = file.read_at(buffer, sent)? {
                protocol::send(replies, kind, &buffer[..length])?;
                sent += length as u64;
            }
            if sent > 0 {
                file.set_len(0)?;
            }
        }
        Ok(())
    }
}

/// The supervision of one batch.
pub struct Batch<'a> {
    pub leader: Pid,
    pub files: &'a mut WarmFiles,
    /// For each run.
    pub limits: Limits,
    pub quota: Quota<'a>,
    pub platform: &'a dyn Platform,
    /// Becomes readable only if the judge has gone.
    pub requests: &'a File,
    pub child_signals: &'a PipeReader,
}

impl Batch<'_> {
    /// `Clean` if the runner has done all the jobs. Otherwise it must be ended.
    pub fn wait(mut self) -> io::Result<Ending> {
        let period = self.platform.usage_period();
        let is_starting = !std::mem::replace(&mut self.files.has_run, true);
        // The length of the reports, the CPU time when that was first seen, and the meter since then.
        let mut current: Option<(u64, Duration, Meter)> = None;
        let mut last_measured = Instant::now();
        loop {
            let [is_done, child_ended, judge_left] =
                self.ready(period.saturating_sub(last_measured.elapsed()))?;
            if judge_left {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            if is_done {
                self.files.done.reader.read_exact(&mut [0])?;
                let has_written_much = current.is_some() && self.quota.is_exceeded(0);
                return Ok(if has_written_much {
                    Ending::OverFileSize
                } else {
                    Ending::Clean
                });
            }
            if child_ended && self.has_runner_ended() {
                return Ok(Ending::ExitCode(-1));
            }
            if last_measured.elapsed() < period {
                continue;
            }
            let elapsed = std::mem::replace(&mut last_measured, Instant::now()).elapsed();
            let [stdout, stderr, reports] = self
                .files
                .results
                .each_ref()
                .map(|file| file.metadata().map_or(0, |file| file.len()));
            if stdout > self.limits.output_mb << 20 || stderr > MAX_ERROR_OUTPUT_BYTES {
                return Ok(Ending::OverOutput);
            }
            if self
                .quota
                .seems_exceeded(|| self.platform.nameless_bytes(self.leader))
            {
                return Ok(Ending::OverFileSize);
            }
            let mut usage = self.platform.usage(self.leader)?;
            current.take_if(|(seen, ..)| *seen != reports);
            let (_, cpu_before, meter) = current.get_or_insert_with(|| {
                let mut limits = self.limits;
                if is_starting && reports == 0 {
                    limits.time += START_TIME;
                }
                (reports, usage.cpu, Meter::new(limits, limits.idle_time()))
            });
            usage.cpu = usage.cpu.saturating_sub(*cpu_before);
            if let Some(ending) = meter.check(&usage, elapsed.min(5 * period), None)? {
                return Ok(ending);
            }
        }
    }

    fn ready(&self, timeout: Duration) -> io::Result<[bool; 3]> {
        let awaited = [
            self.files.done.reader.as_fd(),
            self.child_signals.as_fd(),
            self.requests.as_fd(),
        ];
        let mut polled = awaited.map(|file| PollFd::from_borrowed_fd(file, PollFlags::IN));
        match poll(&mut polled, Timespec::try_from(timeout).ok().as_ref()) {
            Ok(_) => Ok(polled.map(|file| !file.revents().is_empty())),
            Err(Errno::INTR) => Ok([false; 3]),
            Err(error) => Err(error.into()),
        }
    }

    fn has_runner_ended(&mut self) -> bool {
        let _ = self.child_signals.read(&mut [0; 64]);
        while let Reaped::Child(pid, ..) = reap(false) {
            if pid == self.leader.as_raw_pid() {
                return true;
            }
        }
        false
    }
}
