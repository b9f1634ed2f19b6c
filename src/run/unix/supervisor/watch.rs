//! Watching one run: passing its output on, holding it to its limits, and ending all of it.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};
use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use super::protocol::{self, Facts, Launch};
use super::{MAX_ERROR_OUTPUT_BYTES, MAX_PROCESSES, MAX_THREADS};
use crate::model::Ending;
use crate::run::unix::system::{Platform, Reaped, reap};

/// A program is stopped only once it is clearly over its time.
const GRACE: f64 = 1.1;
const GRACE_WHILE_FILLING_MEMORY: f64 = 3.0;
/// A program that is neither idle nor done after this many times its limit is being starved.
const PATIENCE: u32 = 120;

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
}

pub struct Process {
    pub leader: Pid,
    pub input: File,
    pub stdout: Pipe,
    pub stderr: Pipe,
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
                Reaped::Child { cpu, memory_kb, .. } => used.add(cpu, memory_kb),
                Reaped::NoneYet => platform
                    .strays()
                    .into_iter()
                    .for_each(|pid| _ = kill_process(pid, Signal::KILL)),
                Reaped::NoneLeft => return used,
            }
        }
    }
}

impl Facts {
    fn add(&mut self, cpu: Duration, memory_kb: u64) {
        self.cpu += cpu;
        self.memory_kb = self.memory_kb.max(memory_kb);
    }
}

pub struct Watch<'a, W> {
    pub launch: &'a Launch,
    pub platform: &'a dyn Platform,
    /// Becomes readable during a run only if the judge has gone.
    pub judge: BorrowedFd<'a>,
    pub child_signals: &'a PipeReader,
    pub replies: &'a mut W,
    pub buffer: &'a mut [u8],
}

#[derive(Default)]
struct Tally {
    /// The CPU time in it is that of the processes reaped so far.
    facts: Facts,
    cpu_at_census: Duration,
    /// The memory and the CPU time when memory last rose by a good step.
    last_growth: (u64, Duration),
    idle: Duration,
    watched: Duration,
    bytes: [u64; 2],
    has_reported: bool,
}

impl<W: Write> Watch<'_, W> {
    /// Leaves the process in its place only if it is a warm runner fit for another run.
    pub fn run(mut self, slot: &mut Option<Process>, start: Instant) -> io::Result<Facts> {
        let process = slot.as_ref().expect("a run has begun");
        let mut tally = Tally::default();
        let mut ending = self.wait(process, start, &mut tally)?;
        tally.facts.wall = start.elapsed();
        if !tally.has_reported {
            let rest = process.end(self.platform);
            tally.facts.add(rest.cpu, rest.memory_kb);
        }
        for stream in 0..2 {
            while self.overflow(&tally).is_none() && self.pass_on(process, stream, &mut tally)? {}
        }
        if let Some(overflow) = self.overflow(&tally) {
            ending = overflow;
            // A warm runner's pipes may still hold some of this run's output.
            if std::mem::take(&mut tally.has_reported) {
                process.end(self.platform);
            }
        }
        if !tally.has_reported {
            *slot = None;
        }
        Ok(Facts {
            ending,
            cpu: tally.facts.cpu.max(tally.cpu_at_census),
            ..tally.facts
        })
    }

    fn wait(&mut self, process: &Process, start: Instant, tally: &mut Tally) -> io::Result<Ending> {
        let period = self.platform.census_period();
        let mut last_census = start;
        loop {
            let report = process
                .warm
                .as_ref()
                .map_or(self.judge, |(_, done)| done.reader.as_fd());
            let files = [
                self.judge,
                process.stdout.reader.as_fd(),
                process.stderr.reader.as_fd(),
                self.child_signals.as_fd(),
                report,
            ];
            let [judge_left, has_output, has_errors, child_ended, has_report] =
                readable(files, period.saturating_sub(last_census.elapsed()))?;
            if judge_left {
                return Err(io::ErrorKind::BrokenPipe.into());
            }
            for stream in [has_output, has_errors]
                .iter()
                .zip(0..)
                .filter_map(|(ready, stream)| ready.then_some(stream))
            {
                self.pass_on(process, stream, tally)?;
            }
            let mut ending = self.overflow(tally);
            if child_ended {
                ending = ending.or(self.collect(process, tally));
            }
            if let (None, true, Some((_, done))) = (ending, has_report, &process.warm) {
                ending = Some(self.read_report(&done.reader, tally)?);
            }
            if ending.is_none() && last_census.elapsed() >= period {
                // A longer gap means that the supervisor was held up, or the machine asleep.
                ending = self.enforce(process, last_census.elapsed().min(5 * period), tally)?;
                last_census = Instant::now();
            }
            if let Some(ending) = ending {
                return Ok(ending);
            }
        }
    }

    /// Whether there was anything to pass on.
    fn pass_on(&mut self, process: &Process, stream: usize, tally: &mut Tally) -> io::Result<bool> {
        let (pipe, kind) = [
            (&process.stdout, protocol::STDOUT),
            (&process.stderr, protocol::STDERR),
        ][stream];
        let length = match (&pipe.reader).read(self.buffer) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Ok(false),
            length => length?,
        };
        tally.bytes[stream] += length as u64;
        protocol::send(self.replies, kind, &self.buffer[..length]).map(|()| length > 0)
    }

    fn overflow(&self, tally: &Tally) -> Option<Ending> {
        if tally.bytes[0] > self.launch.limits.output_mb << 20 {
            return Some(Ending::OverOutput);
        }
        (tally.bytes[1] > MAX_ERROR_OUTPUT_BYTES).then_some(Ending::OverErrorOutput)
    }

    /// Reaps what has ended, and tells how the program did if it is among them.
    fn collect(&mut self, process: &Process, tally: &mut Tally) -> Option<Ending> {
        let _ = self.child_signals.read(self.buffer);
        while let Reaped::Child {
            pid,
            status,
            cpu,
            memory_kb,
        } = reap(false)
        {
            tally.facts.add(cpu, memory_kb);
            if pid == process.leader.as_raw_pid() {
                // A warm runner that exits has not answered, whatever its status.
                return Some(if process.warm.is_some() {
                    Ending::ExitCode(-1)
                } else {
                    ending_of(status)
                });
            }
        }
        None
    }

    fn read_report(&mut self, mut done: &PipeReader, tally: &mut Tally) -> io::Result<Ending> {
        let length = done.read(self.buffer)?;
        let line = String::from_utf8_lossy(&self.buffer[..length]);
        let parsed = line
            .trim()
            .split_once(' ')
            .and_then(|(code, peak)| Some((code.parse().ok()?, peak.parse().ok()?)));
        let (code, peak_kb) =
            parsed.ok_or_else(|| io::Error::other("the warm runner's report is garbled"))?;
        tally.facts.add(Duration::ZERO, peak_kb);
        tally.has_reported = true;
        Ok(if code == 0 {
            Ending::Clean
        } else {
            Ending::ExitCode(code)
        })
    }

    fn enforce(
        &self,
        process: &Process,
        elapsed: Duration,
        tally: &mut Tally,
    ) -> io::Result<Option<Ending>> {
        let limits = &self.launch.limits;
        let census = self.platform.census(process.leader)?;
        tally.watched += elapsed;
        // A warm runner's CPU time is that of all its runs, so it goes by the clock.
        let cpu = if process.warm.is_some() {
            tally.watched
        } else {
            census.cpu + tally.facts.cpu
        };
        // The CPU time that it got meanwhile shows short bursts of work between two censuses.
        let worked = cpu.saturating_sub(tally.cpu_at_census);
        tally.idle += if census.is_busy {
            Duration::ZERO
        } else {
            elapsed.saturating_sub(worked)
        };
        tally.cpu_at_census = cpu;
        tally.facts.add(Duration::ZERO, census.memory_kb);
        if census.memory_kb > tally.last_growth.0 + limits.memory_kb() / 16 {
            tally.last_growth = (census.memory_kb, cpu);
        }
        // What touching memory costs varies with the machine, and must not turn MLE into TLE.
        let is_filling_memory = tally.last_growth.0 > limits.memory_kb() / 4
            && cpu.saturating_sub(tally.last_growth.1) < limits.time / 2;
        let grace = if is_filling_memory {
            GRACE_WHILE_FILLING_MEMORY
        } else {
            GRACE
        };
        Ok(if census.memory_kb > limits.memory_kb() {
            Some(Ending::OverMemory)
        } else if census.processes > MAX_PROCESSES || census.threads > MAX_THREADS {
            Some(Ending::TooManyProcesses)
        } else if cpu > limits.time.mul_f64(grace) {
            Some(Ending::OverTime)
        } else if tally.idle > self.launch.idle_time {
            Some(Ending::Idle)
        } else if tally.watched > self.launch.idle_time + limits.time * PATIENCE {
            return Err(io::Error::other(
                "the machine is too busy to give it any CPU time",
            ));
        } else {
            None
        })
    }
}

fn readable<const N: usize>(
    files: [BorrowedFd<'_>; N],
    timeout: Duration,
) -> io::Result<[bool; N]> {
    let mut polled = files.map(|file| PollFd::from_borrowed_fd(file, PollFlags::IN));
    match poll(&mut polled, Timespec::try_from(timeout).ok().as_ref()) {
        Ok(_) => Ok(polled.map(|file| !file.revents().is_empty())),
        Err(Errno::INTR) => Ok([false; N]),
        Err(error) => Err(error.into()),
    }
}

fn ending_of(status: ExitStatus) -> Ending {
    match (status.code(), status.signal()) {
        (Some(0), _) => Ending::Clean,
        (_, Some(libc::SIGXFSZ)) => Ending::OverFileSize,
        (_, Some(signal)) => Ending::Signal(signal),
        (code, None) => Ending::ExitCode(code.unwrap_or(-1)),
    }
}
