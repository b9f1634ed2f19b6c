//! Watching one run: passing its output on, holding it to its limits, and ending all of it.

use std::array::from_fn;
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufReader, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};
use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use super::protocol::{self, Facts};
use crate::model::{Ending, Limits};
use crate::run::launch::{MAX_ERROR_OUTPUT_BYTES, MAX_PROCESSES, MAX_THREADS};
use crate::run::unix::system::{Platform, Reaped, reap};

/// A program is stopped only once it is clearly over its time.
const GRACE: f64 = 1.1;
const GRACE_WHILE_FILLING_MEMORY: f64 = 3.0;
/// A program that is neither idle nor done after this many times its limit is being starved.
const MAX_WAIT_IN_LIMITS: u32 = 120;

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

/// A started program, and the supervisor's ends of its streams.
pub struct Process {
    pub leader: Pid,
    pub input: File,
    /// Writes to `input` while a linked program's input has not ended.
    pub feed: Option<PipeWriter>,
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

/// The supervision of one run.
pub struct Watch<'a, W> {
    pub limits: Limits,
    pub idle_time: Duration,
    pub platform: &'a dyn Platform,
    /// During a run it brings only a linked program's input, or its own end if the judge has gone.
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
    measured_cpu: Duration,
    /// The memory and the CPU time when memory last rose by a good step.
    last_growth: (u64, Duration),
    idle: Duration,
    watched: Duration,
    bytes: [u64; 2],
    has_reported: bool,
    unsent_input: VecDeque<u8>,
    has_all_input: bool,
}

impl<W: Write> Watch<'_, W> {
    /// Leaves the process in its place only if it is a warm runner fit for another run.
    pub fn run(mut self, slot: &mut Option<Process>, start: Instant) -> io::Result<Facts> {
        let process = slot.as_mut().expect("a run has begun");
        let ending = self.wait(process, start)?;
        self.progress.facts.wall = start.elapsed();
        if !self.progress.has_reported {
            let rest = process.end(self.platform);
            self.progress.facts.add(rest.cpu, rest.memory_kb);
        }
        for stream in 0..2 {
            while self.overflow().is_none() && self.pass_on(process, stream)? {}
        }
        let overflow = self.overflow();
        // A warm runner's pipes may still hold some of this run's output.
        if overflow.is_some() && std::mem::take(&mut self.progress.has_reported) {
            process.end(self.platform);
        }
        if !self.progress.has_reported {
            *slot = None;
        }
        Ok(Facts {
            ending: overflow.unwrap_or(ending),
            cpu: self.progress.facts.cpu.max(self.progress.measured_cpu),
            ..self.progress.facts
        })
    }

    fn wait(&mut self, process: &mut Process, start: Instant) -> io::Result<Ending> {
        let period = self.platform.usage_period();
        let mut last_measured = start;
        loop {
            let timeout = period.saturating_sub(last_measured.elapsed());
            let [has_request, has_output, has_errors, child_ended, has_report] =
                self.ready(process, timeout)?;
            self.feed(process, has_request)?;
            for (stream, is_ready) in [has_output, has_errors].into_iter().enumerate() {
                if is_ready && self.pass_on(process, stream)? && process.feed.is_some() {
                    self.replies.flush()?;
                }
            }
            let mut ending = self.overflow();
            if child_ended {
                ending = ending.or(self.collect(process));
            }
            if let (None, true, Some((_, done))) = (ending, has_report, &process.warm) {
                ending = Some(self.read_report(&done.reader)?);
            }
            if ending.is_none() && last_measured.elapsed() >= period {
                // A longer gap means that the supervisor was held up, or the machine asleep.
                ending = self.enforce(process, last_measured.elapsed().min(5 * period))?;
                last_measured = Instant::now();
            }
            if let Some(ending) = ending {
                return Ok(ending);
            }
        }
    }

    /// Waits for a request, output, error output, an ended child, a warm runner's report, or room for input.
    fn ready(&self, process: &Process, timeout: Duration) -> io::Result<[bool; 5]> {
        if !self.requests.buffer().is_empty() {
            return Ok([true, false, false, false, false]);
        }
        let judge = self.requests.get_ref().as_fd();
        let [stdout, stderr] = process.outputs.each_ref().map(|pipe| pipe.reader.as_fd());
        let report = process.warm.as_ref().map(|(_, done)| done.reader.as_fd());
        let signals = self.child_signals.as_fd();
        let mut polled = [
            judge,
            stdout,
            stderr,
            signals,
            report.unwrap_or(judge),
            judge,
        ]
        .map(|file| PollFd::from_borrowed_fd(file, PollFlags::IN));
        if let (Some(feed), false) = (&process.feed, self.progress.unsent_input.is_empty()) {
            polled[5] = PollFd::new(feed, PollFlags::OUT);
        }
        match poll(&mut polled, Timespec::try_from(timeout).ok().as_ref()) {
            Ok(_) => Ok(from_fn(|place| !polled[place].revents().is_empty())),
            Err(Errno::INTR) => Ok([false; 5]),
            Err(error) => Err(error.into()),
        }
    }

    /// Gives a linked program as much of its input as it has room for. Fails if the judge has gone.
    fn feed(&mut self, process: &mut Process, has_request: bool) -> io::Result<()> {
        let input = &mut self.progress.unsent_input;
        if has_request {
            let (_, mut piece) = protocol::receive(self.requests)?;
            self.progress.has_all_input = io::copy(&mut piece, input)? == 0;
            self.progress.idle = Duration::ZERO;
        }
        if let Some(feed) = &mut process.feed {
            input.drain(..feed.write(input.as_slices().0).unwrap_or(0));
        }
        if self.progress.has_all_input && input.is_empty() {
            process.feed = None;
        }
        Ok(())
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
        if self.progress.bytes[0] > self.limits.output_mb << 20 {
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
                // A warm runner that exits has not answered, whatever its status.
                return Some(match process.warm {
                    Some(_) => Ending::ExitCode(-1),
                    None => ending_of(status),
                });
            }
        }
        None
    }

    fn read_report(&mut self, mut done: &PipeReader) -> io::Result<Ending> {
        let length = done.read(self.buffer)?;
        let line = String::from_utf8_lossy(&self.buffer[..length]);
        let (code, peak_kb) = line.trim().split_once(' ').unwrap_or_default();
        let (Ok(code), Ok(peak_kb)) = (code.parse(), peak_kb.parse()) else {
            return Err(io::Error::other("the warm runner's report is garbled"));
        };
        self.progress.facts.add(Duration::ZERO, peak_kb);
        self.progress.has_reported = true;
        Ok(match code {
            0 => Ending::Clean,
            _ => Ending::ExitCode(code),
        })
    }

    fn enforce(&mut self, process: &Process, elapsed: Duration) -> io::Result<Option<Ending>> {
        let (limits, progress) = (&self.limits, &mut self.progress);
        let usage = self.platform.usage(process.leader)?;
        progress.watched += elapsed;
        // A warm runner's CPU time is that of all its runs, so it goes by the clock.
        let cpu = match process.warm {
            Some(_) => progress.watched,
            None => usage.cpu + progress.facts.cpu,
        };
        if !usage.is_busy {
            // The CPU time that it got meanwhile shows short bursts of work between two measurements.
            progress.idle += elapsed.saturating_sub(cpu.saturating_sub(progress.measured_cpu));
        }
        progress.measured_cpu = cpu;
        progress.facts.add(Duration::ZERO, usage.memory_kb);
        if usage.memory_kb > progress.last_growth.0 + limits.memory_kb() / 16 {
            progress.last_growth = (usage.memory_kb, cpu);
        }
        // What touching memory costs varies with the machine, and must not turn MLE into TLE.
        let is_filling_memory = progress.last_growth.0 > limits.memory_kb() / 4
            && cpu.saturating_sub(progress.last_growth.1) < limits.time / 2;
        let grace = if is_filling_memory {
            GRACE_WHILE_FILLING_MEMORY
        } else {
            GRACE
        };
        Ok(if usage.memory_kb > limits.memory_kb() {
            Some(Ending::OverMemory)
        } else if usage.processes > MAX_PROCESSES || usage.threads > MAX_THREADS {
            Some(Ending::TooManyProcesses)
        } else if cpu > limits.time.mul_f64(grace) {
            Some(Ending::OverTime)
        } else if progress.idle > self.idle_time {
            Some(Ending::Idle)
        } else if progress.watched > self.idle_time + limits.time * MAX_WAIT_IN_LIMITS {
            let cause = "the machine is too busy to give it any CPU time";
            return Err(io::Error::other(cause));
        } else {
            None
        })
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
