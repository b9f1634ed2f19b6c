//! Warm runners: an interpreter or a JVM that stays up between runs. They only screen inputs.

use std::sync::OnceLock;

use super::compile::Bench;
use super::language::{Language, Warm, WarmKind};
use super::program::Program;
use super::source::Sources;
use crate::model::{Error, Limits, Result, Run, Solver};
use crate::run::runner::Runner;
use crate::run::unix::supervisor::Launch;

pub struct WarmSolver<'a> {
    program: &'a Program,
    warm: &'a Warm,
    runner: OnceLock<Result<Runner>>,
}

impl<'a> WarmSolver<'a> {
    pub fn of(program: &'a Program) -> Option<Self> {
        let (submission, _) = program.submission.as_ref()?;
        let warm = submission.bench.language.warm.as_ref()?;
        let is_excluded = submission
            .sources
            .files
            .values()
            .any(|file| warm.unless.is_match(&String::from_utf8_lossy(file)));
        (!is_excluded).then(|| Self {
            program,
            warm,
            runner: OnceLock::new(),
        })
    }

    fn start(&self) -> Result<Runner> {
        let builder = &self.program.builder;
        let (submission, folder) = self
            .program
            .submission
            .as_ref()
            .expect("only a source has a warm runner");
        let uncompiled = Bench::new(Language::default());
        let (bench, name, text) = match self.warm.runner {
            WarmKind::ForkServer => (
                &uncompiled,
                "fork_server.py",
                include_str!("fork_server.py"),
            ),
            WarmKind::ClassLoader => (
                builder.bench("java").map_or(&uncompiled, |bench| bench),
                "WarmRunner.java",
                include_str!("WarmRunner.java"),
            ),
        };
        let runner = bench
            .build(
                builder,
                &Sources::of_text(name, text, &bench.language)?,
                &submission.hidden_files,
            )?
            .map_err(Error::judge)?;
        let folders = [("dir", folder.as_path()), ("runner", &runner)];
        let limits = self.program.limits();
        let launch = submission.bench.launch(
            builder,
            &self.warm.run,
            &submission.sources,
            &folders,
            limits,
            &submission.hidden_files,
        )?;
        // A run that comes anywhere near the limit is repeated cold, so there is no use in waiting for it.
        Ok(Runner::new(
            Launch {
                is_warm: true,
                limits: Limits {
                    time: limits.time / 2,
                    ..limits
                },
                ..launch
            },
            Vec::new(),
        ))
    }
}

impl Solver for WarmSolver<'_> {
    fn run(&self, input: &[u8]) -> Result<Run> {
        let runner = self
            .runner
            .get_or_init(|| self.start())
            .as_ref()
            .map_err(Error::clone)?;
        Ok(runner.run(input, |_| Ok(Vec::new()), |_| ())?.0)
    }
}
