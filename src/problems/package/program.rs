//! A problem's own programs. Whatever goes wrong in one is the judge's failure.

use std::ffi::OsString;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::warm::Warmth;
use crate::build::{Builder, Program, ProgramSpec, RunOptions, WarmSolver};
use crate::disk::{MAX_INPUT_MB, file_name};
use crate::model::{Ending, Error, ErrorKind, Event, Limits, Result, Run, Solver, judge};
use crate::run::Job;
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
    /// `None` keeps it to fresh processes.
    warm: Option<Arc<Warmth>>,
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
            warm: Some(Arc::default()),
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
        match self.run_on(arguments, input)? {
            (0, run) => Ok(run.stdout),
            (_, run) => Err(self.failure(&run)),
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
        let (program, time) = (self.program()?, time.max(ATTEMPT_TIME));
        let cold = || Ok((program.run_within(input, time)?, ()));
        let run = self.run_job(
            Job {
                arguments: &[],
                input,
            },
            time,
            cold,
        )?;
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
        let program = self.program()?;
        let cold = || program.run_with(input, &before, &after);
        let warm =
            |solver: WarmSolver<'_>, time| solver.run_with(input, time, &before, &after).ok();
        let (run, left) = self.run_quickest(input, program.limits().time, warm, cold)?;
        Ok((self.exit_code(&run)?, run, left))
    }

    /// Like [`Self::run`], where no files are needed.
    pub fn run_on(&self, arguments: &[OsString], input: &[u8]) -> Result<(i32, Run)> {
        let program = self.program()?;
        let cold = || program.run_with(input, |_| Ok(arguments.to_vec()), |_| ());
        let run = self.run_job(Job { arguments, input }, program.limits().time, cold)?;
        Ok((self.exit_code(&run)?, run))
    }

    /// Makes later runs of these jobs on this thread quicker. See [`Warmth::run_ahead`].
    pub fn run_ahead(&self, jobs: &[Job<'_>]) -> Vec<Option<Vec<u8>>> {
        match (self.warmth(), self.program.get()) {
            (Some(warmth), Some(Ok(program))) => warmth.run_ahead(program, jobs),
            _ => Vec::new(),
        }
    }

    fn exit_code(&self, run: &Run) -> Result<i32> {
        match run.ending {
            Ending::Clean => Ok(0),
            Ending::ExitCode(code) => Ok(code),
            _ => Err(self.failure(run)),
        }
    }

    /// The same program in fresh processes only, if a warm runner has ever answered for it.
    pub fn cold_if_warm(&self) -> Option<Self> {
        self.warm
            .as_ref()
            .filter(|warmth| warmth.record.has_answered())?;
        Some(Self {
            warm: None,
            ..self.clone()
        })
    }

    /// For a warm runner that a fresh process has contradicted.
    pub fn retire_warm(&self) {
        if let Some(warmth) = &self.warm {
            warmth.record.retire();
        }
    }

    fn warmth(&self) -> Option<&Warmth> {
        self.warm.as_deref().filter(|_| self.builder.allows_warm())
    }

    fn run_job(
        &self,
        job: Job<'_>,
        time: Duration,
        cold: impl FnOnce() -> Result<(Run, ())>,
    ) -> Result<Run> {
        let warm =
            |solver: WarmSolver<'_>, time| Some((self.warmth()?.run_job(solver, job, time)?, ()));
        Ok(self.run_quickest(job.input, time, warm, cold)?.0)
    }

    fn run_quickest<T>(
        &self,
        input: &[u8],
        time: Duration,
        warm: impl FnOnce(WarmSolver<'_>, Duration) -> Option<(Run, T)>,
        cold: impl FnOnce() -> Result<(Run, T)>,
    ) -> Result<(Run, T)> {
        let result = match self.warmth() {
            Some(warmth) => warmth.run(self.program()?, input, time, warm, cold)?,
            None => cold()?,
        };
        self.note_time(&result.0);
        Ok(result)
    }

    pub fn failure(&self, run: &Run) -> Error {
        let limits = self.program().map_or(self.options.limits, Solver::limits);
        let cause = match judge(run, &limits) {
            Some(judgement) => judgement
                .detail
                .unwrap_or_else(|| judgement.verdict.meaning()),
            None => say!("exit code 0", "종료 코드 0"),
        };
        // Where the cause is known, the compiler's own words only bury it.
        let hint = self
            .program()
            .ok()
            .filter(|_| run.ending == Ending::NotCompiled)
            .and_then(Program::compile_hint);
        let message = match hint {
            Some(hint) => format!("{cause}: {hint}"),
            None => format!("{cause}\n{}", excerpt(&run.stderr, 2 << 10)),
        };
        self.fault(message.trim_end())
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
