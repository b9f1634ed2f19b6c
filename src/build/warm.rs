//! Warm runners: a process that stays up between runs. They only screen inputs.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::compile::RESET_OBJECT;
use super::options::{RunOptions, Variant};
use super::source::Sources;
use super::start::Start;
use super::toolchain::Toolchain;
use crate::model::{Result, Run, Solver};
use crate::run::{Job, Runner, WarmKind, environment, warm_source};

/// A built program in its warm runner. A run that does not end cleanly shows only that there is no answer.
#[derive(Clone, Copy)]
pub struct WarmSolver<'a>(pub(super) &'a Runner);

impl WarmSolver<'_> {
    /// The runs of the first jobs, in order. They end after one that broke a limit, or with the last job.
    /// All the jobs must have the same number of arguments.
    pub fn run_jobs(&self, jobs: &[Job<'_>], time: Duration) -> Result<Vec<Run>> {
        self.0.run_batch(jobs, time)
    }

    /// The closures are those of [`super::Program::run_with`].
    pub fn run_with<T>(
        &self,
        input: &[u8],
        time: Duration,
        before: impl Fn(&Path) -> Result<Vec<OsString>>,
        after: impl Fn(&Path) -> T,
    ) -> Result<(Run, T)> {
        self.0.run_warm_with(input, time, before, after)
    }
}

impl Solver for WarmSolver<'_> {
    fn run(&self, input: &[u8]) -> Result<Run> {
        self.run_within(input, self.0.limits().time)
    }

    fn run_within(&self, input: &[u8], time: Duration) -> Result<Run> {
        Ok(self.run_with(input, time, |_| Ok(Vec::new()), |_| ())?.0)
    }

    fn run_each(&self, inputs: &[&[u8]], time: Duration) -> Result<Vec<Run>> {
        let jobs = inputs.iter().map(|input| Job {
            arguments: &[],
            input,
        });
        self.run_jobs(&Vec::from_iter(jobs), time)
    }
}

/// `None` if the program has no warm runner, or if it could tell that it is in one.
pub fn runner(
    toolchain: &Toolchain,
    sources: &Sources,
    folder: &Path,
    variables: &[(String, String)],
    options: &RunOptions,
) -> Option<Runner> {
    let language = &toolchain.language;
    let warm = language.warm.as_ref()?;
    let mut texts = sources
        .files
        .values()
        .map(|file| String::from_utf8_lossy(file));
    if warm
        .unless
        .as_ref()
        .is_some_and(|unless| texts.any(|text| unless.is_match(&text)))
    {
        return None;
    }
    let own_folder = match warm.runner {
        WarmKind::Reset if folder.join(RESET_OBJECT).exists() => None,
        WarmKind::Reset => return None,
        kind => Some(build_runner(toolchain, kind, options)?),
    };
    let mut start = Start::new(warm.run.as_ref().unwrap_or(&language.run), sources, folder);
    (start.warm_runner, start.environment) = (own_folder.as_deref(), variables);
    let (mut launch, links) = toolchain.launch(&start, options).ok()?;
    if warm.runner == WarmKind::Reset {
        environment::set(
            &mut launch.environment,
            &[("BANRYE_WARM".into(), "1".into())],
        );
    }
    // A run that comes anywhere near the limit is repeated cold, so there is no use in waiting for it.
    launch.limits.time /= 2;
    Some(Runner::new(launch, links))
}

fn build_runner(toolchain: &Toolchain, kind: WarmKind, options: &RunOptions) -> Option<PathBuf> {
    let (host, (name, text)) = (&toolchain.host, warm_source(kind)?);
    let language = host
        .language_of("java")
        .filter(|_| kind == WarmKind::ClassLoader);
    let toolchain = Toolchain::new(language.cloned().unwrap_or_default(), Vec::new(), host);
    let sources = Sources::of_text(name, text, &toolchain.language).ok()?;
    toolchain
        .build(&sources, &Variant::default(), options)
        .ok()?
        .ok()
}
