//! Warm runners: an interpreter or a JVM that stays up between runs. They only screen inputs.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use super::language::{Warm, WarmKind};
use super::options::{RunOptions, Variant};
use super::source::Sources;
use super::start::Start;
use super::toolchain::Toolchain;
use crate::model::{Error, Result, Run, Solver};
use crate::run::Runner;

/// The warm runner of a built program. It starts at its first run.
pub struct WarmSolver<'a> {
    toolchain: &'a Toolchain,
    warm: &'a Warm,
    sources: &'a Sources,
    folder: &'a Path,
    options: &'a RunOptions,
    runner: OnceLock<Result<Runner>>,
}

impl<'a> WarmSolver<'a> {
    /// `None` if the language has no warm runner, or if the program could tell that it is in one.
    pub fn new(
        toolchain: &'a Toolchain,
        sources: &'a Sources,
        folder: &'a Path,
        options: &'a RunOptions,
    ) -> Option<Self> {
        let (warm, runner) = (toolchain.language.warm.as_ref()?, OnceLock::new());
        let mut texts = sources
            .files
            .values()
            .map(|file| String::from_utf8_lossy(file));
        if texts.any(|text| warm.unless.is_match(&text)) {
            return None;
        }
        Some(Self {
            toolchain,
            warm,
            sources,
            folder,
            options,
            runner,
        })
    }

    fn runner(&self) -> Result<&Runner> {
        let runner = self.runner.get_or_init(|| self.start());
        runner.as_ref().map_err(Error::clone)
    }

    fn start(&self) -> Result<Runner> {
        let folder = self.build_runner()?;
        let mut start = Start::new(&self.warm.run, self.sources, self.folder);
        start.warm_runner = Some(&folder);
        let (mut launch, links) = self.toolchain.launch(&start, self.options)?;
        launch.is_warm = true;
        // A run that comes anywhere near the limit is repeated cold, so there is no use in waiting for it.
        launch.limits.time /= 2;
        Ok(Runner::new(launch, links))
    }

    fn build_runner(&self) -> Result<PathBuf> {
        let host = &self.toolchain.host;
        let (language, name, text) = match self.warm.runner {
            WarmKind::ForkServer => (None, "fork_server.py", include_str!("fork_server.py")),
            WarmKind::ClassLoader => (
                host.language_of("java"),
                "WarmRunner.java",
                include_str!("WarmRunner.java"),
            ),
        };
        let toolchain = Toolchain::new(language.cloned().unwrap_or_default(), Vec::new(), host);
        let sources = Sources::of_text(name, text, &toolchain.language)?;
        let compiled = toolchain.build(&sources, &Variant::default(), self.options)?;
        compiled.map_err(|error| Error::judge(error.message))
    }
}

impl Solver for WarmSolver<'_> {
    fn run(&self, input: &[u8]) -> Result<Run> {
        self.runner()?.run(input)
    }

    fn run_within(&self, input: &[u8], time: Duration) -> Result<Run> {
        self.runner()?.run_within(input, time)
    }
}
