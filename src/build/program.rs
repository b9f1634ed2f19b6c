//! A program that is ready to be judged.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::builder::Builder;
use super::compile::Bench;
use super::hints::{Circumstances, hints};
use super::source::Sources;
use super::warm::WarmSolver;
use super::{cache, crash};
use crate::model::{Ending, Error, Limits, Result, Run, RunReport, Solver, Test, compare};
use crate::run::runner::Runner;
use crate::run::{Guard, HiddenFiles, platform};
use crate::text::say;

pub struct Program {
    /// The compiler's message, for a source that did not compile.
    runner: std::result::Result<Runner, String>,
    /// With the folder that it was built into.
    pub(super) submission: Option<(BuiltSource, PathBuf)>,
    /// Last, so that a temporary cache outlives the supervisors that run from it.
    pub(super) builder: Arc<Builder>,
}

pub(super) struct BuiltSource {
    pub bench: Arc<Bench>,
    pub sources: Sources,
    pub hidden_files: Arc<HiddenFiles>,
}

impl Program {
    pub(super) fn of_command(runner: Runner, builder: Arc<Builder>) -> Self {
        Self {
            runner: Ok(runner),
            submission: None,
            builder,
        }
    }

    pub(super) fn of_source(
        built: std::result::Result<(Runner, PathBuf), String>,
        submission: BuiltSource,
        builder: Arc<Builder>,
    ) -> Self {
        let (runner, folder) = built.map_or_else(
            |message| (Err(message), PathBuf::new()),
            |(runner, folder)| (Ok(runner), folder),
        );
        Self {
            runner,
            submission: Some((submission, folder)),
            builder,
        }
    }

    /// A quicker way to the same answers, if the program's language has one.
    pub fn warm(&self) -> Option<impl Solver + '_> {
        self.runner.as_ref().ok().and_then(|_| WarmSolver::of(self))
    }

    /// `before` may put files in the program's folder and gives it arguments; `after` may read that folder.
    pub fn run_with<T: Default>(
        &self,
        input: &[u8],
        before: impl Fn(&Path) -> Result<Vec<OsString>>,
        after: impl Fn(&Path) -> T,
    ) -> Result<(Run, T)> {
        let (mut run, left) = match &self.runner {
            Ok(runner) => runner.run(input, before, after)?,
            Err(message) => {
                return Ok((
                    Run {
                        ending: Ending::NotCompiled,
                        stderr: message.clone().into_bytes(),
                        ..Run::default()
                    },
                    T::default(),
                ));
            }
        };
        if let Some((BuiltSource { bench, sources, .. }, folder)) = &self.submission {
            run.stderr = sources.with_real_names(&run.stderr, folder);
            if matches!(run.ending, Ending::ExitCode(_) | Ending::Signal(_)) {
                if !cache::is_whole(folder) && self.is_confined() || !folder.exists() {
                    return Err(Error::judge(say!(
                        "changed or removed while in use; run again",
                        "사용하는 도중에 바뀌었거나 지워졌습니다. 다시 실행하세요"
                    ))
                    .at(folder.display()));
                }
                bench.check_health(&self.builder)?;
            }
        }
        crash::explain(&mut run, self.source().map(|(name, _)| name))?;
        Ok((run, left))
    }

    /// `sample` gives a case on which to try a guess, if the problem has one at hand.
    pub fn hints(
        &self,
        run: &RunReport,
        expected: Option<&str>,
        often_passes: bool,
        sample: impl Fn() -> Option<Test>,
    ) -> Vec<String> {
        let ends_right = |test: Test| {
            self.run(&test.input).is_ok_and(|run| {
                test.expected
                    .as_ref()
                    .is_some_and(|expected| compare::ends_with(&run.stdout, expected))
            })
        };
        let ends_right_again = &|| sample().is_none_or(ends_right);
        hints(
            run,
            &Circumstances {
                source: self.source(),
                expected,
                often_passes,
                is_sandboxed: self.is_confined(),
                memory_limit_mb: self.limits().memory_mb,
                ends_right_again,
            },
        )
    }

    fn source(&self) -> Option<(&str, &str)> {
        self.submission.as_ref()?.0.sources.entry()
    }

    /// If it is not, the program itself may be what changed its folder.
    fn is_confined(&self) -> bool {
        self.builder.is_sandboxed() && platform().offers(Guard::Files)
    }
}

impl Solver for Program {
    fn run(&self, input: &[u8]) -> Result<Run> {
        Ok(self.run_with(input, |_| Ok(Vec::new()), |_| ())?.0)
    }

    fn limits(&self) -> Limits {
        self.runner.as_ref().map_or(Limits::NONE, Runner::limits)
    }
}
