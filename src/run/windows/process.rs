//! One run of a program: collecting its output, holding it to its limits, and ending all of it.

use std::io::{self, Read};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::job::{self, Job};
use crate::model::{CrashKind, Ending, Limits, Run};
use crate::run::executor::Request;
use crate::run::launch::{
    ERROR_END_BYTES, Launch, MAX_ERROR_OUTPUT_BYTES, MAX_PROCESSES, TIME_GRACE,
};
use crate::run::quota::Quota;
use crate::text::say;

/// How often a run is measured.
pub const PERIOD: Duration = Duration::from_millis(10);
/// Until its processes are gone, their files cannot be removed.
const MAX_WAIT_FOR_THE_END: Duration = Duration::from_secs(5);

/// The exit codes with which Windows ends a program that crashes.
const CRASHES: &[(u32, CrashKind, &str)] = &[
    (0xC000_0005, CrashKind::BadAccess, "an access violation"),
    (0xC000_00FD, CrashKind::BadAccess, "a stack overflow"),
    (0xC000_0374, CrashKind::BadAccess, "heap corruption"),
    (0xC000_0094, CrashKind::Arithmetic, "a division by zero"),
    (0xC000_0095, CrashKind::Arithmetic, "an integer overflow"),
    (0xC000_0409, CrashKind::Abort, "abort"),
    (0x4000_0015, CrashKind::Abort, "abort"),
    (0xC000_001D, CrashKind::Trap, "an illegal instruction"),
    (0x8000_0003, CrashKind::Trap, "a breakpoint"),
];
/// Those of a program that never began: a DLL is missing, lacks a function, is for another
/// processor or failed to start, or the system is out of memory.
const NEVER_BEGAN: &[u32] = &[
    0xC000_0135,
    0xC000_0139,
    0xC000_007B,
    0xC000_0142,
    0xC000_012D,
];

/// A started program.
pub struct Process<'a> {
    job: Job,
    child: Child,
    limits: Limits,
    max_idle_time: Duration,
    keeps_all_errors: bool,
    quota: Quota<'a>,
    /// Standard output and standard error. Each reader ends at its limit, or with the program.
    readers: [Reader; 2],
    start: Instant,
    last_measured: Instant,
    cpu: Duration,
    idle: Duration,
    memory_kb: u64,
}

enum Reader {
    Reading(JoinHandle<Vec<u8>>),
    Done(Vec<u8>),
}

impl<'a> Process<'a> {
    /// `on_output` is given each piece of standard output as it comes.
    pub fn start(
        launch: &Launch,
        scratch: &'a Path,
        request: &Request,
        input: Stdio,
        on_output: impl Fn(&[u8]) + Send + 'static,
    ) -> io::Result<Self> {
        let mut command = command(launch, scratch);
        command.args(&request.arguments).stdin(input);
        let (job, mut child) = Job::spawn(command.stdout(Stdio::piped()).stderr(Stdio::piped()))?;
        let (stdout, stderr) = (child.stdout.take(), child.stderr.take());
        let limits = Limits {
            time: request.time.unwrap_or(launch.limits.time),
            ..launch.limits
        };
        // A shorter time limit shortens the idle limit with it.
        let max_idle_time = request
            .time
            .map_or(launch.max_idle_time, |_| limits.idle_time());
        Ok(Self {
            readers: [
                Reader::start(
                    stdout.expect("it is piped"),
                    limits.output_mb << 20,
                    on_output,
                )?,
                Reader::start(stderr.expect("it is piped"), MAX_ERROR_OUTPUT_BYTES, |_| ())?,
            ],
            job,
            child,
            limits,
            max_idle_time: max_idle_time + request.extra_idle_time,
            keeps_all_errors: launch.keeps_all_errors,
            quota: Quota::new(scratch, launch.max_written_bytes),
            start: Instant::now(),
            last_measured: Instant::now(),
            cpu: Duration::ZERO,
            idle: Duration::ZERO,
            memory_kb: 0,
        })
    }

    pub fn take_input(&mut self) -> Option<ChildStdin> {
        self.child.stdin.take()
    }

    pub fn cpu(&self) -> Duration {
        self.cpu
    }

    /// Waits for at most one period.
    pub fn wait(&self) {
        job::wait(&self.child, PERIOD);
    }

    /// Measures it, and tells how it ends if its run is over. It was not idle during `excused`.
    pub fn check(&mut self, excused: Duration) -> io::Result<Option<Ending>> {
        let exit = self.child.try_wait()?;
        let (cpu, ids) = (self.job.cpu()?, self.job.process_ids()?);
        let others = ids.iter().filter(|&&id| id != self.child.id());
        let others = others.flat_map(|&id| job::open_process(id));
        let memory_kb = others
            .map(|process| job::peak_memory_kb(&process))
            .sum::<u64>();
        self.memory_kb = self
            .memory_kb
            .max(memory_kb + job::peak_memory_kb(&self.child));
        // A longer gap means that the judge was held up, or the machine asleep.
        let elapsed = self.last_measured.elapsed().min(10 * PERIOD);
        self.idle = (self.idle + elapsed).saturating_sub(cpu.saturating_sub(self.cpu) + excused);
        (self.cpu, self.last_measured) = (cpu, Instant::now());
        Ok(if let Some(exit) = exit {
            Some(ending_of(exit.code().unwrap_or(-1) as u32)?)
        } else if self.memory_kb > self.limits.memory_kb() {
            Some(Ending::OverMemory)
        } else if ids.len() > MAX_PROCESSES {
            Some(Ending::TooManyProcesses)
        } else if cpu > self.limits.time.mul_f64(TIME_GRACE) {
            Some(Ending::OverTime)
        } else if self.idle > self.max_idle_time {
            Some(Ending::Idle)
        } else if self.quota.seems_exceeded(|| 0) {
            Some(Ending::OverFileSize)
        } else {
            self.overflow()
        })
    }

    /// Ends whatever is left of the program. Its output still has the line ends that it printed.
    pub fn finish(mut self, ending: Ending) -> Run {
        let (wall, stop) = (self.start.elapsed(), Instant::now());
        let exit = self
            .child
            .try_wait()
            .ok()
            .flatten()
            .and_then(|exit| exit.code());
        self.job.terminate();
        while self.job.process_ids().is_ok_and(|ids| !ids.is_empty())
            && stop.elapsed() < MAX_WAIT_FOR_THE_END
        {
            thread::sleep(Duration::from_millis(1));
        }
        self.readers.iter_mut().for_each(Reader::join);
        let over_quota = self.quota.is_exceeded(0).then_some(Ending::OverFileSize);
        let ending = self.overflow().or(over_quota).unwrap_or(ending);
        let [stdout, mut stderr] = self.readers.map(Reader::into_bytes);
        let last_part = stderr.len().saturating_sub(ERROR_END_BYTES);
        if last_part > ERROR_END_BYTES && !self.keeps_all_errors {
            stderr.drain(ERROR_END_BYTES..last_part);
        }
        Run {
            stdout,
            stderr,
            ending,
            killed_by: exit
                .filter(|_| matches!(ending, Ending::Crashed(_)))
                .map(crash_name)
                .unwrap_or_default(),
            cpu: self.cpu,
            wall,
            memory_kb: self.memory_kb,
            ..Run::default()
        }
    }

    fn overflow(&mut self) -> Option<Ending> {
        let [output, errors] = self.readers.each_mut().map(Reader::length_if_done);
        if output > self.limits.output_mb << 20 {
            return Some(Ending::OverOutput);
        }
        (errors > MAX_ERROR_OUTPUT_BYTES).then_some(Ending::OverErrorOutput)
    }
}

impl Reader {
    fn start(
        pipe: impl Read + Send + 'static,
        max_bytes: u64,
        on_piece: impl Fn(&[u8]) + Send + 'static,
    ) -> io::Result<Self> {
        let read_all = move || {
            let (mut pipe, mut all, mut piece) =
                (pipe.take(max_bytes + 1), Vec::new(), vec![0; 64 << 10]);
            while let Ok(length @ 1..) = pipe.read(&mut piece) {
                on_piece(&piece[..length]);
                all.extend(&piece[..length]);
            }
            all
        };
        thread::Builder::new().spawn(read_all).map(Self::Reading)
    }

    /// It is 0 while it still reads.
    fn length_if_done(&mut self) -> u64 {
        if matches!(self, Self::Reading(thread) if thread.is_finished()) {
            self.join();
        }
        match self {
            Self::Reading(_) => 0,
            Self::Done(bytes) => bytes.len() as u64,
        }
    }

    fn join(&mut self) {
        *self = Self::Done(std::mem::replace(self, Self::Done(Vec::new())).into_bytes());
    }

    fn into_bytes(self) -> Vec<u8> {
        match self {
            Self::Reading(thread) => thread.join().expect("reading does not panic"),
            Self::Done(bytes) => bytes,
        }
    }
}

fn command(launch: &Launch, scratch: &Path) -> Command {
    let mut command = Command::new(&launch.command[0]);
    command.args(&launch.command[1..]).env_clear();
    for variable in &launch.environment {
        if let Some((name, value)) = variable
            .to_string_lossy()
            .split_once('=')
            .filter(|(name, _)| !name.is_empty())
        {
            command.env(name, value);
        }
    }
    // MinGW cannot make temporary files in a folder whose path has letters outside its code page.
    let mut temporary = Path::new(".");
    if launch.runs_in_judges_folder {
        temporary = scratch;
    } else {
        command.current_dir(scratch);
    }
    command.envs(["TEMP", "TMP", "TMPDIR"].map(|name| (name, temporary)));
    command
}

fn ending_of(code: u32) -> io::Result<Ending> {
    if NEVER_BEGAN.contains(&code) {
        return Err(io::Error::other(say!(
            "Windows could not load it or one of its DLLs (status {code:#X})",
            "Windows가 이 프로그램이나 필요한 DLL을 불러오지 못했습니다(상태 코드 {code:#X})"
        )));
    }
    Ok(match CRASHES.iter().find(|crash| crash.0 == code) {
        Some(&(_, kind, _)) => Ending::Crashed(kind),
        None if code == 0 => Ending::Clean,
        None if code >> 16 == 0xC000 => Ending::Crashed(CrashKind::Other),
        None => Ending::ExitCode(code as i32),
    })
}

fn crash_name(code: i32) -> String {
    match CRASHES.iter().find(|crash| crash.0 == code as u32) {
        Some((.., name)) => format!("{name} ({code:#X})"),
        None => format!("status {code:#X}"),
    }
}
