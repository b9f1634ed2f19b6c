//! Building a named program for a problem.

use std::ffi::OsStr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::find::REFERENCE;
use super::source_lines::add_source_lines;
use crate::build::{Builder, Program, ProgramSpec, RunOptions};
use crate::engine::{Session, Submission};
use crate::explain::{Locator, locate};
use crate::model::{
    Ending, Error, FailedRun, Inspector, Limits, Listener, Location, Problem, Result, Run, Solver,
    Test, no_reference,
};
use crate::problems::AnyProblem;
use crate::problems::game2048::BoardTracer;
use crate::run::{HiddenFiles, interrupt};
use crate::text::say;

/// Limits that replace the problem's own, with no language bonus.
#[derive(Clone, Copy, Debug, Default)]
pub struct LimitOverrides {
    pub time: Option<Duration>,
    pub memory_mb: Option<u64>,
}

/// The conditions under which every submission of one command is built and run.
pub struct Preparer<'a> {
    pub builder: &'a Arc<Builder>,
    pub problem: &'a AnyProblem,
    pub limits: LimitOverrides,
    pub hidden_files: Arc<HiddenFiles>,
    pub jobs: usize,
    pub keeps_all_errors: bool,
    /// Whether a failure gets hints and faulty lines.
    pub inspects: bool,
    /// Whether a failure gets the name of its mistake.
    pub diagnoses: bool,
    /// The most that the search for a fix may take. With none, there is no such search.
    pub fix_time: Duration,
    /// Whether that search may use warm runners.
    pub may_explain_warm: bool,
}

/// A PROGRAM argument once it is built.
pub struct Prepared {
    name: String,
    /// `None` is the reference.
    program: Option<Program>,
}

impl Preparer<'_> {
    pub fn prepare(&self, argument: &OsStr) -> Result<Prepared> {
        interrupt::check()?;
        let name = argument.display().to_string();
        if argument == REFERENCE && self.problem.interactor().is_none() {
            return Ok(Prepared {
                name,
                program: None,
            });
        }
        // An interactive problem's reference gives no answer, and is run like any other program.
        let spec = if argument == REFERENCE {
            self.problem
                .reference_program()
                .ok_or_else(no_reference)?
                .spec
                .clone()
        } else {
            ProgramSpec::parse(argument)
        };
        if argument != REFERENCE
            && matches!(&spec, ProgramSpec::Path(path) if path.is_dir() && !self.problem.is_one_program(path))
        {
            return Err(Error::input(say!(
                "a folder, where one program is needed",
                "프로그램 하나가 필요한데 폴더입니다"
            ))
            .at(name));
        }
        let program = Some(self.builder.prepare(&spec, &self.options(&spec))?);
        Ok(Prepared { name, program })
    }

    pub fn in_session<T>(
        &self,
        prepared: &[Prepared],
        events: &dyn Listener,
        work: impl FnOnce(&Session<'_>) -> T,
    ) -> T {
        let submissions = Vec::from_iter(prepared.iter().map(|program| self.submission(program)));
        work(&Session {
            problem: &**self.problem,
            submissions: &submissions,
            jobs: self.jobs,
            events,
        })
    }

    pub fn submission<'p>(&'p self, prepared: &'p Prepared) -> Submission<'p> {
        let (name, problem) = (&prepared.name, self.problem);
        let Some(program) = &prepared.program else {
            return Submission::new(name, Box::new(Reference(&**problem)), None);
        };
        let mut submission = Submission::new(name, Box::new(Built(program, problem)), None);
        if self.builder.allows_warm()
            && problem.interactor().is_none()
            && let Some(warm) = program.warm()
        {
            submission.warm = Some(Box::new(warm));
        }
        submission.is_diagnosed = self.diagnoses;
        if self.inspects {
            submission.inspector = Some(Box::new(Built(program, problem)));
        }
        submission
    }

    /// The same for the same files on any machine.
    pub fn fingerprint(&self, arguments: &[impl AsRef<OsStr>]) -> String {
        let mut programs = String::new();
        for argument in arguments.iter().map(AsRef::as_ref) {
            let spec = ProgramSpec::parse(argument);
            let contents = (argument != REFERENCE)
                .then(|| self.builder.fingerprint(&spec, &self.options(&spec)).ok());
            programs += &format!("{spec} {contents:?}\n");
        }
        programs
    }

    fn options(&self, spec: &ProgramSpec) -> RunOptions {
        let mut options = self.problem.run_options(spec, self.builder);
        let has_bonus = self.problem.has_language_bonus();
        options.limits.time = self.limits.time.unwrap_or(options.limits.time);
        options.limits.memory_mb = self.limits.memory_mb.unwrap_or(options.limits.memory_mb);
        options.time_bonus = has_bonus && self.limits.time.is_none();
        options.memory_bonus = has_bonus && self.limits.memory_mb.is_none();
        options.hidden_files = self.hidden_files.clone();
        options.keeps_all_errors = self.keeps_all_errors || self.problem.counts_errors_as_output();
        options
    }
}

impl Prepared {
    /// `None` for the reference.
    pub fn program(&self) -> Option<&Program> {
        self.program.as_ref()
    }

    /// Of what was built, whatever has happened to its files since.
    pub fn fingerprint(&self) -> String {
        format!(
            "{} {:?}\n",
            self.name,
            self.program.as_ref().map(Program::fingerprint)
        )
    }
}

struct Built<'a>(&'a Program, &'a AnyProblem);

impl Solver for Built<'_> {
    fn run(&self, input: &[u8]) -> Result<Run> {
        self.0.run(input)
    }

    fn run_within(&self, input: &[u8], time: Duration) -> Result<Run> {
        self.0.run_within(input, time)
    }

    fn run_test(&self, test: &Test, time: Option<Duration>) -> Result<Run> {
        let mut run = match (self.1.interactor(), time) {
            (Some(interactor), _) => interactor.run(self.0, test, time),
            (None, Some(time)) => self.0.run_within(&test.input, time),
            (None, None) => self.0.run(&test.input),
        }?;
        let printed = (run.stdout.len() + run.stderr.len()) as u64;
        if self.1.counts_errors_as_output()
            && run.ending == Ending::Clean
            && printed > self.limits().output_mb << 20
        {
            run.ending = Ending::OverOutput;
        }
        Ok(run)
    }

    fn sanitizer_fault(&self, input: &[u8]) -> Result<Option<Run>> {
        self.0.sanitizer_fault(input)
    }

    fn limits(&self) -> Limits {
        self.0.limits()
    }
}

impl Inspector for Built<'_> {
    fn hints(&self, failure: &FailedRun<'_>) -> Vec<String> {
        self.0.hints(failure)
    }

    fn locations(&self, failure: &FailedRun<'_>) -> Result<Vec<Location>> {
        let Some(source) = self.0.source() else {
            return Ok(Vec::new());
        };
        let tracer = self
            .1
            .game()
            .ok()
            .map(|game| BoardTracer { moves: game.moves });
        let mut locations = locate(
            self.0,
            failure,
            tracer.as_ref().map(|tracer| tracer as &dyn Locator),
        )?;
        add_source_lines(&mut locations, source.text);
        Ok(locations)
    }
}

struct Reference<'a>(&'a dyn Problem);

impl Solver for Reference<'_> {
    fn run(&self, input: &[u8]) -> Result<Run> {
        interrupt::check()?;
        let start = Instant::now();
        let answer = self.0.answer(input)?.ok_or_else(no_reference)?;
        Ok(Run {
            cpu: start.elapsed(),
            wall: start.elapsed(),
            ..Run::printing(answer)
        })
    }
}
