//! The flags of every command, turned into values.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::global::GlobalArgs;
use super::options::{LimitArgs, ReportArgs};
use crate::build::Builder;
use crate::cases::Unpacked;
use crate::model::{Event, Listener, Result};
use crate::problems::game2048::Game;
use crate::problems::package::{Place, ProblemFlags};
use crate::problems::{AnyProblem, Choice, Clues, Guess};
use crate::report::steps::TraceOffer;
use crate::report::{Progress, Reporter};
use crate::submissions::{self, Filter, LimitOverrides, Preparer, REFERENCE};
use crate::text::{either, say};

/// The commands that differ in how they choose or open a problem.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Action {
    Test,
    Stress,
    Diff,
    Shrink,
    Audit,
    Solve,
    /// It needs no problem, so its programs are not run to find one.
    Run,
    #[default]
    Other,
}

/// What a command is about, as far as that helps to choose the problem.
#[derive(Clone, Copy, Default)]
pub struct Purpose<'a> {
    pub action: Action,
    pub programs: &'a [OsString],
    pub only: &'a [Filter],
    pub cases: &'a [PathBuf],
    pub generator: Option<&'a OsStr>,
    /// Whether it has a flag that only the built-in problems take.
    pub asks_for_boards: bool,
}

impl Purpose<'_> {
    fn gives_verdicts(&self) -> bool {
        !matches!(self.action, Action::Solve | Action::Run | Action::Other)
    }
}

/// What every problem of one command shares.
pub struct Context {
    pub builder: Arc<Builder>,
    progress: Arc<Progress>,
    flags: ProblemFlags,
    named: Option<PathBuf>,
    jobs: usize,
    json: bool,
    trace_flags: Option<Vec<String>>,
    unpacked: Arc<Unpacked>,
}

/// What the flags of every command ask for.
pub struct Setup {
    pub problem: AnyProblem,
    pub builder: Arc<Builder>,
    pub progress: Arc<Progress>,
    pub jobs: usize,
    pub json: bool,
    /// Whether 12100 stands in, because nothing named a problem.
    pub is_default: bool,
    gives_verdicts: bool,
    trace_flags: Option<Vec<String>>,
    _unpacked: Arc<Unpacked>,
}

impl Context {
    pub fn new(global: &GlobalArgs, progress: &Arc<Progress>) -> Result<Self> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Ok(Self {
            builder: global.build.open(progress.clone())?,
            progress: progress.clone(),
            flags: global.problem.flags(),
            named: global.problem.problem.clone(),
            jobs: global.jobs.map_or(cores, usize::from),
            json: global.json,
            trace_flags: global.trace_flags.clone(),
            unpacked: Arc::new(Unpacked),
        })
    }

    /// The programs, problem by problem, if they are for more than one.
    pub fn by_problem(&self, purpose: &Purpose<'_>) -> Result<Option<Vec<Vec<OsString>>>> {
        match self.named {
            Some(_) => Ok(None),
            None => self.with_clues(purpose, |clues| clues.by_problem()),
        }
    }

    pub fn setup(&self, purpose: &Purpose<'_>) -> Result<Setup> {
        if let Some(name) = &self.named {
            return self.open(Choice::named(name)?, purpose);
        }
        let has_programs = !purpose.programs.is_empty();
        let (choice, reason) = match self.with_clues(purpose, |clues| clues.guess())? {
            // Samples alone give no answers, and have no solutions to check.
            Guess::Found(Choice::Package(Place::Samples(_)), _)
                if self.flags.is_empty()
                    && matches!(purpose.action, Action::Solve | Action::Audit) =>
            {
                return self.default(purpose);
            }
            Guess::Found(choice, reason) => (choice, reason),
            Guess::Unknown(_) if !has_programs || purpose.asks_for_boards => {
                return self.default(purpose);
            }
            Guess::Unknown(samples) if purpose.gives_verdicts() => {
                let stand_in = self.default(purpose)?;
                let preparer = stand_in.plain_preparer(LimitOverrides::default(), []);
                let programs = submissions::find(
                    purpose.programs,
                    purpose.only,
                    &stand_in.problem,
                    &self.builder,
                )?;
                return Err(submissions::unknown_problem(
                    &preparer,
                    purpose.programs,
                    &programs,
                    &samples,
                ));
            }
            Guess::Unknown(samples) => {
                let reason = say!(
                    "unknown, so the default limits apply",
                    "알 수 없어서 기본 제한을 씁니다"
                );
                (Choice::Package(Place::Samples(samples)), reason)
            }
        };
        // Commands that only pass boards through are silent.
        if has_programs || !matches!(choice, Choice::Game(_)) {
            self.progress
                .notify(Event::Note(either("problem", "문제"), &reason));
        }
        self.open(choice, purpose)
    }

    pub fn open(&self, choice: Choice, purpose: &Purpose<'_>) -> Result<Setup> {
        let mut problem = AnyProblem::open(choice, &self.flags, &self.builder, self.jobs)?;
        if let AnyProblem::Package(package) = &mut problem {
            if purpose.action == Action::Diff || purpose.programs == [REFERENCE] {
                package.require_answers();
            }
            match purpose.action {
                Action::Stress | Action::Diff | Action::Shrink => package.build_in_background(true),
                Action::Test => package.build_in_background(!purpose.cases.is_empty()),
                _ => {}
            }
        }
        Ok(Setup {
            problem,
            builder: self.builder.clone(),
            progress: self.progress.clone(),
            jobs: self.jobs,
            json: self.json,
            trace_flags: self.trace_flags.clone(),
            is_default: false,
            gives_verdicts: purpose.gives_verdicts(),
            _unpacked: self.unpacked.clone(),
        })
    }

    fn default(&self, purpose: &Purpose<'_>) -> Result<Setup> {
        Ok(Setup {
            is_default: true,
            ..self.open(Choice::Game(Game::EASY), purpose)?
        })
    }

    fn with_clues<T>(&self, purpose: &Purpose<'_>, work: impl FnOnce(Clues<'_>) -> T) -> T {
        let programs = submissions::listed(purpose.programs, purpose.only, &self.builder);
        let searches = matches!(purpose.action, Action::Stress | Action::Diff);
        // Finding the problem may run a class's programs.
        if !searches && (programs.len() > 1 || programs != purpose.programs) {
            self.builder.begin_class();
        }
        let needs_no_problem = purpose.action == Action::Run
            || purpose.action == Action::Diff && purpose.generator.is_some();
        work(Clues {
            flags: &self.flags,
            arguments: purpose.programs,
            programs: &programs,
            cases: purpose.cases,
            generator: purpose.generator.filter(|_| searches).map(Path::new),
            may_run: !programs.is_empty() && !needs_no_problem,
            builder: &self.builder,
        })
    }
}

impl Setup {
    pub fn new(
        global: &GlobalArgs,
        progress: &Arc<Progress>,
        purpose: &Purpose<'_>,
    ) -> Result<Self> {
        Context::new(global, progress)?.setup(purpose)
    }

    pub fn reporter(&self, arguments: &ReportArgs) -> Result<Reporter<'_>> {
        let (explainer, files) = (self.problem.explainer(), arguments.files()?);
        let mut reporter = Reporter::new(&self.progress, explainer, self.json, files);
        let flags = self.trace_flags.clone();
        reporter.trace_offer = flags.map(|flags| TraceOffer::new(flags, self.builder.clone()));
        Ok(reporter)
    }

    /// For fresh processes, as in `test`. Programs can read no case under `case_folders`.
    pub fn preparer<'p>(
        &self,
        limits: &LimitArgs,
        case_folders: impl IntoIterator<Item = &'p PathBuf>,
    ) -> Preparer<'_> {
        let mut preparer = self.plain_preparer(limits.overrides(), case_folders);
        preparer.may_explain_warm = !limits.cold;
        if self.gives_verdicts && preparer.limits.time.is_none() {
            let measuring = self.plain_preparer(preparer.limits, []);
            preparer.limits.time = submissions::derived_time_limit(measuring, &*self.progress);
        }
        preparer
    }

    fn plain_preparer<'p>(
        &self,
        limits: LimitOverrides,
        case_folders: impl IntoIterator<Item = &'p PathBuf>,
    ) -> Preparer<'_> {
        Preparer {
            builder: &self.builder,
            problem: &self.problem,
            limits,
            hidden_files: self.problem.hidden_files(case_folders),
            jobs: self.jobs,
            keeps_all_errors: false,
            inspects: true,
            diagnoses: true,
            fix_time: Duration::ZERO,
            may_explain_warm: false,
        }
    }
}
