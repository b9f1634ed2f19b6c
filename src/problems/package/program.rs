//! A problem's own programs. Whatever goes wrong in one is the judge's failure.

use std::ffi::OsString;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::build::{Builder, Program, ProgramSpec, RunOptions};
use crate::disk::{MAX_INPUT_MB, file_name};
use crate::model::{Ending, Error, ErrorKind, Event, Limits, Result, Run, Solver, judge};
use crate::text::{excerpt, say};

const MIN_TIME: Duration = Duration::from_secs(10);
const MIN_MEMORY_MB: u64 = 2048;
/// For an input that the reference was not written for.
const ATTEMPT_TIME: Duration = Duration::from_secs(1);
/// On an input that may be invalid, it gets this many times its longest run so far.
const STUCK_FACTOR: u32 = 5;

/// How a reference did in a short time.
pub enum Attempt {
    Answered(Vec<u8>),
    /// It ran out of time or memory.
    TooSlow,
    Crashed(Error),
}

/// A reference, generator, validator, checker or interactor. It is built when it is first needed,
/// and its clones share that build.
#[derive(Clone)]
pub struct ProblemProgram {
    pub spec: ProgramSpec,
    role: String,
    options: RunOptions,
    builder: Arc<Builder>,
    program: Arc<OnceLock<Result<Program>>>,
    longest_run_ms: Arc<AtomicU64>,
}

/// A program's name without its folder and extension.
pub fn short_name(program: &ProgramSpec) -> String {
    file_name(&Path::new(&program.to_string()).with_extension(""))
}

impl ProblemProgram {
    /// `options` has the problem's limits. This gets far more, since it may well be a brute force.
    pub fn new(
        role: String,
        spec: ProgramSpec,
        mut options: RunOptions,
        builder: &Arc<Builder>,
    ) -> Self {
        options.is_problem_program = true;
        options.limits = Limits {
            time: MIN_TIME.max(options.limits.time * 5),
            memory_mb: MIN_MEMORY_MB.max(options.limits.memory_mb * 2),
            output_mb: MAX_INPUT_MB,
        };
        Self {
            spec,
            role,
            options,
            builder: builder.clone(),
            program: Arc::default(),
            longest_run_ms: Arc::default(),
        }
    }

    /// With at least these limits, which a package may promise to its checker.
    pub fn allowed(mut self, limits: Option<Limits>) -> Self {
        if let Some(limits) = limits {
            let own = &mut self.options.limits;
            (own.time, own.memory_mb) = (
                own.time.max(limits.time),
                own.memory_mb.max(limits.memory_mb),
            );
        }
        self
    }

    /// Whether this is its file's name, with or without the extension.
    pub fn is_named(&self, name: &str) -> bool {
        name == short_name(&self.spec) || name == file_name(self.spec.to_string().as_ref())
    }

    pub fn fingerprint(&self) -> Result<blake3::Hash> {
        self.builder.fingerprint(&self.spec, &self.options)
    }

    /// Builds it, the first time.
    pub fn program(&self) -> Result<&Program> {
        match self
            .program
            .get_or_init(|| self.builder.prepare(&self.spec, &self.options))
        {
            Ok(program) => Ok(program),
            Err(error) if error.kind == ErrorKind::Interrupted => Err(error.clone()),
            Err(error) => Err(self.fault(&error.message)),
        }
    }

    /// What it prints, if it ends cleanly.
    pub fn output(&self, arguments: &[OsString], input: &[u8]) -> Result<Vec<u8>> {
        match self.run(input, |_| Ok(arguments.to_vec()), |_| ())? {
            (0, run, ()) => Ok(run.stdout),
            (_, run, ()) => Err(self.failure(&run)),
        }
    }

    /// Tries an input that it may be unable to answer. A compile error is a failure all the same.
    pub fn attempt(&self, input: &[u8]) -> Result<Attempt> {
        self.attempt_within(input, ATTEMPT_TIME)
    }

    /// Tries a smaller form of an input that it has answered. If that is invalid, an endless loop
    /// is common, so it does not get much longer than it has ever needed.
    pub fn attempt_smaller(&self, input: &[u8]) -> Result<Attempt> {
        let longest = Duration::from_millis(self.longest_run_ms.load(Ordering::Relaxed));
        self.attempt_within(
            input,
            (STUCK_FACTOR * longest).min(self.options.limits.time),
        )
    }

    fn note_time(&self, run: &Run) {
        if run.ending == Ending::Clean {
            self.longest_run_ms
                .fetch_max(1 + run.cpu.as_millis() as u64, Ordering::Relaxed);
        }
    }

    /// Like [`Self::attempt`], with more time if `time` is longer.
    pub fn attempt_within(&self, input: &[u8], time: Duration) -> Result<Attempt> {
        let run = self.program()?.run_within(input, time.max(ATTEMPT_TIME))?;
        self.note_time(&run);
        match run.ending {
            Ending::Clean => Ok(Attempt::Answered(run.stdout)),
            Ending::OverTime | Ending::Idle | Ending::OverMemory => Ok(Attempt::TooSlow),
            Ending::NotCompiled => Err(self.failure(&run)),
            _ => Ok(Attempt::Crashed(self.failure(&run).keeping(input))),
        }
    }

    /// Its exit code, if it ends with one. The closures are those of [`Program::run_with`].
    pub fn run<T: Default>(
        &self,
        input: &[u8],
        before: impl Fn(&Path) -> Result<Vec<OsString>>,
        after: impl Fn(&Path) -> T,
    ) -> Result<(i32, Run, T)> {
        let (run, left) = self.program()?.run_with(input, before, after)?;
        self.note_time(&run);
        match run.ending {
            Ending::Clean => Ok((0, run, left)),
            Ending::ExitCode(code) => Ok((code, run, left)),
            _ => Err(self.failure(&run)),
        }
    }

    pub fn failure(&self, run: &Run) -> Error {
        let limits = self.program().map_or(self.options.limits, Solver::limits);
        let cause = match judge(run, &limits) {
            Some(judgement) => judgement
                .detail
                .unwrap_or_else(|| judgement.verdict.meaning()),
            None => say!("exit code 0", "종료 코드 0"),
        };
        let mut message = excerpt(&run.stderr, 2 << 10);
        if run.ending == Ending::NotCompiled && message.contains("testlib.h") {
            message += &say!(
                "\nIf testlib.h is missing, name it with --testlib FILE",
                "\ntestlib.h가 없다면 --testlib FILE로 위치를 알려 주세요"
            );
        }
        self.fault(format!("{cause}\n{message}").trim_end())
    }

    pub fn fault(&self, cause: &str) -> Error {
        let Self { role, spec, .. } = self;
        Error::judge(say!(
            "the {role} {spec} failed: {cause}",
            "{role} {spec} 실패: {cause}"
        ))
    }

    /// `predicate` goes on from the program's role and name.
    pub fn warn(&self, predicate: &str) {
        let Self { role, spec, .. } = self;
        let message = say!(
            "the {role} {spec} {predicate}",
            "{role} {spec}: {predicate}"
        );
        self.builder.events().notify(Event::Warning(&message));
    }
}

/// Passes over any error but Ctrl-C, for work that can be done without.
pub fn unless_failed<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind == ErrorKind::Interrupted => Err(error),
        result => Ok(result.ok()),
    }
}
