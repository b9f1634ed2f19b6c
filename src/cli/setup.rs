//! The flags of every command, turned into values.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::global::GlobalArgs;
use super::options::{LimitArgs, ReportArgs};
use crate::build::Builder;
use crate::model::{Event, Listener, Result};
use crate::problems::package::{Place, ProblemFlags};
use crate::problems::{AnyProblem, Choice, Clues};
use crate::report::{Progress, Reporter};
use crate::submissions::{Preparer, REFERENCE, passes_2048_sample};
use crate::text::either;

/// What a command is about, as far as that helps to choose the problem.
#[derive(Default)]
pub struct Purpose<'a> {
    pub command: &'a str,
    pub programs: &'a [OsString],
    pub cases: &'a [PathBuf],
    pub generator: Option<&'a OsStr>,
}

impl Purpose<'_> {
    fn clues<'a>(&'a self, flags: &'a ProblemFlags) -> Clues<'a> {
        Clues {
            flags,
            programs: self.programs,
            cases: self.cases,
            generator: self
                .generator
                .filter(|_| self.command == "diff")
                .map(Path::new),
        }
    }
}

/// What the flags of every command ask for.
pub struct Setup {
    pub problem: AnyProblem,
    pub builder: Arc<Builder>,
    pub progress: Arc<Progress>,
    pub jobs: usize,
    pub json: bool,
}

impl Setup {
    pub fn new(
        global: &GlobalArgs,
        progress: &Arc<Progress>,
        purpose: &Purpose<'_>,
    ) -> Result<Self> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let jobs = global.jobs.map_or(cores, usize::from);
        let builder = global.build.open(progress.clone())?;
        let flags = global.problem.flags();
        let choice = match &global.problem.problem {
            Some(name) => Choice::named(name)?,
            None => {
                let (choice, reason) = guess(purpose, &flags, &builder)?;
                // Commands that only pass boards through have always been silent.
                if !purpose.programs.is_empty() || !matches!(choice, Choice::Game(_)) {
                    progress.notify(Event::Note(either("problem", "문제"), &reason));
                }
                choice
            }
        };
        let mut problem = AnyProblem::open(choice, &flags, &builder, jobs)?;
        if let AnyProblem::Package(package) = &mut problem
            && (purpose.command == "diff" || purpose.programs == [REFERENCE])
        {
            package.require_answers();
        }
        if let Some(package) = problem.package() {
            match purpose.command {
                "stress" | "diff" | "shrink" => package.build_in_background(true),
                "test" => package.build_in_background(!purpose.cases.is_empty()),
                _ => {}
            }
        }
        Ok(Self {
            problem,
            builder,
            progress: progress.clone(),
            jobs,
            json: global.json,
        })
    }

    pub fn reporter(&self, arguments: &ReportArgs) -> Result<Reporter<'_>> {
        let (explainer, files) = (self.problem.explainer(), arguments.files()?);
        Ok(Reporter::new(&self.progress, explainer, self.json, files))
    }

    /// For fresh processes, as in `test`. Programs can read no case under `case_folders`.
    pub fn preparer<'p>(
        &self,
        limits: &LimitArgs,
        case_folders: impl IntoIterator<Item = &'p PathBuf>,
    ) -> Preparer<'_> {
        Preparer {
            builder: &self.builder,
            problem: &self.problem,
            limits: limits.overrides(),
            hidden_files: self.problem.hidden_files(case_folders),
            jobs: self.jobs,
            reports_memory: true,
            keeps_all_errors: false,
            inspects: true,
            diagnoses: true,
            fix_time: Duration::ZERO,
            may_explain_warm: !limits.cold,
        }
    }
}

/// Samples alone give no answers, so a command that needs answers stays with 2048, unless its
/// programs show that they are meant for the samples.
fn guess(
    purpose: &Purpose<'_>,
    flags: &ProblemFlags,
    builder: &Builder,
) -> Result<(Choice, String)> {
    let guessed = Choice::guess(&purpose.clues(flags))?;
    let has_only_samples =
        flags.is_empty() && matches!(guessed.0, Choice::Package(Place::Samples(..)));
    let is_2048 = has_only_samples
        && match purpose.command {
            "solve" | "audit" => true,
            "diff" if purpose.generator.is_some() => false,
            "stress" | "diff" | "shrink" => purpose
                .programs
                .iter()
                .any(|program| passes_2048_sample(program, builder)),
            _ => false,
        };
    Ok(if is_2048 {
        Choice::default_game()
    } else {
        guessed
    })
}
