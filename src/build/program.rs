//! A program that is ready to be judged.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::compile::WARNINGS_FILE;
use super::host::Host;
use super::options::{RunOptions, Variant};
use super::source::{Source, Sources};
use super::toolchain::Toolchain;
use super::{cache, crash, hints, warm};
use crate::disk::read_text;
use crate::model::{Ending, Error, FailedRun, Limits, Result, Run, Solver};
use crate::run::{Executor, NativeExecutor, Protection, Runner, environment};
use crate::text::say;

/// A built source, an executable or a command. A source that did not compile is CE on every input.
pub struct Program {
    /// The compiler's message, for a source that did not compile.
    runner: std::result::Result<Runner, String>,
    build: Option<Build>,
    /// Last, so that a temporary cache outlives the executors that run from it.
    host: Arc<Host>,
}

/// How a program was made from its sources.
struct Build {
    toolchain: Arc<Toolchain>,
    sources: Sources,
    options: RunOptions,
    folder: PathBuf,
}

impl Program {
    pub(super) fn of_command(runner: Runner, host: Arc<Host>) -> Self {
        let (runner, build) = (Ok(runner), None);
        Self {
            runner,
            build,
            host,
        }
    }

    pub(super) fn of_sources(
        toolchain: Arc<Toolchain>,
        sources: Sources,
        options: RunOptions,
        variant: &Variant,
    ) -> Result<Self> {
        let (runner, folder) = match toolchain.build(&sources, variant, &options.hidden_files)? {
            Ok(folder) => {
                let template = toolchain.language.run.wrapped(&variant.wrapper);
                let mut launch = toolchain.launch(&template, &sources, &folder, None, &options)?;
                environment::set(&mut launch.environment, &variant.environment);
                (Ok(Runner::new(options.apply(launch), Vec::new())), folder)
            }
            Err(message) => (Err(message), PathBuf::new()),
        };
        let host = toolchain.host.clone();
        let build = Some(Build {
            toolchain,
            sources,
            options,
            folder,
        });
        Ok(Self {
            runner,
            build,
            host,
        })
    }

    /// The file in which the program starts, unless it is an executable or a command.
    pub fn source(&self) -> Option<Source<'_>> {
        let build = self.build.as_ref()?;
        build.sources.entry(&build.toolchain.language)
    }

    /// The folder that a source was built into.
    pub fn folder(&self) -> Option<&Path> {
        self.runner.as_ref().ok()?;
        Some(&self.build.as_ref()?.folder)
    }

    /// What the compiler printed: its errors, or the warnings of a build that succeeded.
    pub fn compiler_message(&self) -> String {
        let (Ok(_), Some(build)) = (&self.runner, &self.build) else {
            return self.runner.as_ref().err().cloned().unwrap_or_default();
        };
        let warnings = read_text(&build.folder.join(WARNINGS_FILE)).unwrap_or_default();
        build.sources.with_real_names(&warnings, &build.folder)
    }

    /// The same source built in another way. `None` if that fails, or if there is no source.
    pub fn variant(&self, variant: &Variant) -> Result<Option<Self>> {
        let Some(build) = &self.build else {
            return Ok(None);
        };
        let mut options = build.options.clone();
        if let Some(limits) = variant.limits {
            (options.limits, options.time_bonus, options.memory_bonus) = (limits, false, false);
        }
        let sources = build.sources.changed(variant, &build.toolchain.language);
        let program = Self::of_sources(build.toolchain.clone(), sources, options, variant)?;
        Ok(program.runner.is_ok().then_some(program))
    }

    /// A quicker way to the same answers, if the program's language has one.
    pub fn warm(&self) -> Option<impl Solver + '_> {
        let (build, folder) = (self.build.as_ref()?, self.folder()?);
        warm::solver(&build.toolchain, &build.sources, folder, &build.options)
    }

    /// `before` may put files in the program's folder and gives it arguments; `after` may read that folder.
    pub fn run_with<T: Default>(
        &self,
        input: &[u8],
        before: impl Fn(&Path) -> Result<Vec<OsString>>,
        after: impl Fn(&Path) -> T,
    ) -> Result<(Run, T)> {
        let (run, left) = match &self.runner {
            Ok(runner) => runner.run_with(input, before, after)?,
            Err(message) => return Ok((not_compiled(message), T::default())),
        };
        Ok((self.explain(run)?, left))
    }

    /// Runs under a shorter limit on CPU time.
    pub fn run_within(&self, input: &[u8], time: Duration) -> Result<Run> {
        match &self.runner {
            Ok(runner) => self.explain(runner.run_within(input, time)?),
            Err(message) => Ok(not_compiled(message)),
        }
    }

    pub fn hints(&self, failure: &FailedRun<'_>) -> Vec<String> {
        hints::hints(self, self.source(), self.is_confined(), failure)
    }

    /// Adds what is known of a crash, and fails if the crash was not the program's fault.
    fn explain(&self, mut run: Run) -> Result<Run> {
        if let Some(Build {
            sources,
            folder,
            toolchain,
            ..
        }) = &self.build
        {
            let stderr = String::from_utf8_lossy(&run.stderr);
            run.stderr = sources.with_real_names(&stderr, folder).into();
            if matches!(run.ending, Ending::ExitCode(_) | Ending::Signal(_)) {
                if !cache::is_whole(folder) && self.is_confined() || !folder.exists() {
                    return Err(Error::judge(say!(
                        "changed or removed while in use; run again",
                        "사용하는 도중에 바뀌었거나 지워졌습니다. 다시 실행하세요"
                    ))
                    .at(folder.display()));
                }
                toolchain.check_health()?;
            }
        }
        crash::explain(&mut run, self.source().map(|source| source.name))?;
        Ok(run)
    }

    /// If it is not, the program itself may be what changed its folder.
    fn is_confined(&self) -> bool {
        self.host.options.allowed.is_some() && NativeExecutor::offers(Protection::Files)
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

fn not_compiled(message: &str) -> Run {
    Run {
        ending: Ending::NotCompiled,
        stderr: message.into(),
        ..Run::default()
    }
}
