//! The facts of one run, and whatever can make one.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Judgement, Result, Test};
use crate::text::say;

/// What one run may use.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    pub memory_mb: u64,
    pub output_mb: u64,
}

impl Limits {
    /// For solvers that run inside the judge.
    pub const NONE: Self = Self {
        time: Duration::from_secs(1 << 32),
        memory_mb: 1 << 32,
        output_mb: 1 << 32,
    };

    pub fn checked_time(seconds: f64) -> std::result::Result<Duration, String> {
        let time = (0.001..=86_400.0)
            .contains(&seconds)
            .then(|| Duration::from_secs_f64(seconds));
        time.ok_or_else(|| {
            say!(
                "a time limit is from 0.001 to 86400 s, not {seconds}",
                "시간 제한은 0.001초 이상 86400초 이하여야 하는데 {seconds}입니다"
            )
        })
    }

    pub fn checked_memory(megabytes: u64) -> std::result::Result<u64, String> {
        let memory = (1..=1 << 20).contains(&megabytes).then_some(megabytes);
        memory.ok_or_else(|| {
            say!(
                "a memory limit is from 1 MB to 1 TB, not {megabytes} MB",
                "메모리 제한은 1 MB 이상 1 TB 이하여야 하는데 {megabytes} MB입니다"
            )
        })
    }

    /// How long a program may wait without computing.
    pub fn idle_time(&self) -> Duration {
        self.time * 2 + Duration::from_secs(1)
    }

    pub fn memory_kb(&self) -> u64 {
        self.memory_mb << 10
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    #[default]
    Clean,
    ExitCode(i32),
    /// The system ended it. Its own name for the cause is the run's `killed_by`.
    Crashed(CrashKind),
    OverTime,
    Idle,
    /// Stopped at the limit, or its runtime said that memory ran out.
    OverMemory,
    OverOutput,
    OverErrorOutput,
    OverFileSize,
    TooManyProcesses,
    /// The compiler's message is the run's `stderr`.
    NotCompiled,
}

impl Ending {
    /// The program failed by itself, and not at a limit.
    pub fn is_error(self) -> bool {
        matches!(self, Self::ExitCode(_) | Self::Crashed(_))
    }
}

/// Why the system ended a program, in terms that hold on every system.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CrashKind {
    /// It touched memory that is not its own, or ran out of stack.
    BadAccess,
    /// It divided an integer by zero.
    Arithmetic,
    /// It called `abort`, as a failed assertion or an uncaught C++ exception does.
    Abort,
    /// It reached an instruction that the compiler put there to stop it.
    Trap,
    /// Something outside it stopped it.
    Killed,
    Other,
}

/// The exception, panic or crash that ended a run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Crash {
    /// The exception's class or the run's `killed_by`. It is the same for the same bug on any input.
    pub name: String,
    /// What the runtime printed about it; empty if it printed nothing.
    pub message: String,
    /// The line in the program's own file.
    pub line: Option<u32>,
}

impl Crash {
    /// The message with its line; `None` if there is no message.
    pub fn description(&self) -> Option<String> {
        let Self { message, line, .. } = self;
        match line {
            _ if message.is_empty() => None,
            Some(line) => Some(say!(
                "{message}, at line {line}",
                "{line}번째 줄에서 {message}"
            )),
            None => Some(message.clone()),
        }
    }
}

/// How a run of an interactive problem went.
#[derive(Clone, Debug)]
pub struct Interaction {
    /// It stands, whatever the run's other facts say.
    pub judgement: Judgement,
    /// What both sides wrote, in order.
    pub dialogue: String,
    pub hint: Option<String>,
}

/// The facts of one run of a program.
#[derive(Clone, Debug, Default)]
pub struct Run {
    pub stdout: Vec<u8>,
    /// Its beginning and end, if it is long.
    pub stderr: Vec<u8>,
    pub ending: Ending,
    /// The system's name for a crash, such as `SIGSEGV`.
    pub killed_by: String,
    pub crash: Option<Crash>,
    pub interaction: Option<Interaction>,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kb: u64,
}

impl Run {
    pub fn printing(stdout: impl Into<Vec<u8>>) -> Self {
        Self {
            stdout: stdout.into(),
            ..Self::default()
        }
    }
}

/// Anything that answers an input: the reference, a user's program or a warm runner.
pub trait Solver: Send + Sync {
    fn run(&self, input: &[u8]) -> Result<Run>;

    /// Runs once under this limit on CPU time. Unlike [`Self::run`], it never repeats a timeout.
    fn run_within(&self, input: &[u8], _time: Duration) -> Result<Run> {
        self.run(input)
    }

    /// Like [`Self::run_within`] for the first of these inputs, and for as many more as is convenient.
    fn run_each(&self, inputs: &[&[u8]], time: Duration) -> Result<Vec<Run>> {
        inputs
            .iter()
            .take(1)
            .map(|input| self.run_within(input, time))
            .collect()
    }

    /// An interactive problem needs the whole test, since its interactor reads the answer too.
    fn run_test(&self, test: &Test, time: Option<Duration>) -> Result<Run> {
        match time {
            Some(time) => self.run_within(&test.input, time),
            None => self.run(&test.input),
        }
    }

    /// A run under the compiler's sanitizers, if they report a fault in it.
    fn sanitizer_fault(&self, _input: &[u8]) -> Result<Option<Run>> {
        Ok(None)
    }

    fn limits(&self) -> Limits {
        Limits::NONE
    }
}

impl<F: Fn(&[u8]) -> Result<Run> + Send + Sync> Solver for F {
    fn run(&self, input: &[u8]) -> Result<Run> {
        self(input)
    }
}
