//! A program that is ready to be judged.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::command::Command;
use super::compile::WARNINGS_FILE;
use super::host::Host;
use super::java::Heap;
use super::language::Style;
use super::options::{RunOptions, Variant};
use super::source::{Source, Sources};
use super::start::Start;
use super::toolchain::Toolchain;
use super::warm::WarmSolver;
use super::{cache, crash, libraries, sanitize, warm};
use crate::disk::read_text;
use crate::model::{Ending, Error, Limits, Result, Run, Solver};
use crate::run::{Executor, HAS_SYMLINKS, Launch, NativeExecutor, Protection, Runner, environment};
use crate::text::say;

/// A built source, an executable or a command. A source that did not compile is CE on every input.
pub struct Program {
    /// The compiler's message, for a source that did not compile.
    runner: std::result::Result<Runner, String>,
    /// A JVM that goes over the memory limit is run again with this, in case that was only garbage.
    small_heap: Option<Runner>,
    build: Option<Build>,
    command: Option<Command>,
    fingerprint: blake3::Hash,
    /// Under `--sanitize` this runs first.
    sanitized: Option<Box<Program>>,
    /// Otherwise it is built when an input without an answer needs it. `None` if that is impossible.
    sanitized_on_demand: OnceLock<Result<Option<Box<Program>>>>,
    /// Last, so that a temporary cache outlives the executors that run from it.
    host: Arc<Host>,
}

/// How a program was made from its sources.
struct Build {
    toolchain: Arc<Toolchain>,
    sources: Sources,
    options: RunOptions,
    folder: PathBuf,
    environment: Vec<(String, String)>,
    /// Made when it is first asked for.
    warm: OnceLock<Option<Runner>>,
}

impl Program {
    pub(super) fn of_command(command: Command, options: &RunOptions, host: &Arc<Host>) -> Self {
        let is_submitted = !options.is_problem_program && !command.is_line();
        let environment = if is_submitted && host.judges_class.load(Ordering::Relaxed) {
            environment::narrow(&Default::default())
        } else {
            environment::whole()
        };
        let mut launch = Launch::new(command.words.clone(), environment, options.limits);
        let mut links = Vec::from_iter(command.links.clone());
        // Without links, only the user's own folder makes a command's relative paths work.
        if !HAS_SYMLINKS && !links.is_empty() {
            launch.runs_in_judges_folder = true;
            links.clear();
        }
        let launch = host.confine(
            launch,
            command.readable.clone(),
            true,
            &options.hidden_files,
        );
        Self {
            runner: Ok(Runner::new(options.apply(launch), links)),
            small_heap: None,
            build: None,
            fingerprint: command.fingerprint(),
            command: Some(command),
            sanitized: None,
            sanitized_on_demand: OnceLock::new(),
            host: host.clone(),
        }
    }

    pub(super) fn of_sources(
        toolchain: Arc<Toolchain>,
        sources: Sources,
        options: RunOptions,
        variant: &Variant,
    ) -> Result<Self> {
        let headers = libraries::fingerprint(&sources, &toolchain.tools()?.header_folders);
        let (language, flags) = (&toolchain.language.name, &toolchain.flags);
        let contents = format!("{} {headers} {language} {flags:?}", sources.fingerprint());
        let mut small_heap = None;
        let (runner, folder) = match toolchain.build(&sources, variant, &options)? {
            Ok(folder) => {
                let template = toolchain.run_command().wrapped(&variant.wrapper);
                let mut start = Start::new(&template, &sources, &folder);
                start.environment = &variant.environment;
                let runner = toolchain.runner(&start, &options)?;
                if template.mentions("{jvm_heap}") {
                    start.heap = Heap::Small;
                    small_heap = Some(toolchain.runner(&start, &options)?);
                }
                (Ok(runner), folder)
            }
            Err(error) => (Err(error.message), PathBuf::new()),
        };
        Ok(Self {
            runner,
            small_heap,
            host: toolchain.host.clone(),
            build: Some(Build {
                toolchain,
                sources,
                options,
                folder,
                environment: variant.environment.clone(),
                // A warm runner would leave the wrapper out.
                warm: if variant.wrapper.is_empty() {
                    OnceLock::new()
                } else {
                    None.into()
                },
            }),
            command: None,
            fingerprint: blake3::hash(contents.as_bytes()),
            sanitized: None,
            sanitized_on_demand: OnceLock::new(),
        })
    }

    /// From now on, a report from a sanitizer is RE.
    pub(super) fn sanitize(&mut self) -> Result<()> {
        let (Ok(_), Some(build)) = (&self.runner, &self.build) else {
            return Ok(());
        };
        let sanitized = build.again(&Variant {
            narrows_headers: false,
            ..Variant::sanitized()
        })?;
        if let Err(message) = &sanitized.runner {
            return Err(Error::judge(say!(
                "the compiler cannot build with sanitizers. Are its libasan and libubsan installed?\n{message}",
                "컴파일러가 새니타이저를 넣어 빌드하지 못했습니다. libasan과 libubsan이 설치되어 있는지 확인하세요\n{message}"
            ))
            .at("--sanitize"));
        }
        self.fingerprint = blake3::hash(format!("{} sanitized", self.fingerprint).as_bytes());
        self.sanitized = Some(Box::new(sanitized));
        Ok(())
    }

    /// Tells programs apart by what was really built, in the same way on any machine.
    pub fn fingerprint(&self) -> blake3::Hash {
        // A command runs from the user's own files, which may have changed since it was prepared.
        match self.command.as_ref().map(Command::fingerprint) {
            Some(now) if now != self.fingerprint => {
                blake3::hash(format!("{} {now}", self.fingerprint).as_bytes())
            }
            _ => self.fingerprint,
        }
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
        Ok(self.try_variant(variant)?.ok())
    }

    /// Like [`Self::variant`], with the compiler's message if it fails.
    pub fn try_variant(&self, variant: &Variant) -> Result<std::result::Result<Self, String>> {
        let program = self.build.as_ref().map(|build| build.again(variant));
        Ok(match program.transpose()? {
            Some(program) if program.runner.is_ok() => Ok(program),
            failed => Err(failed
                .map(|program| program.compiler_message())
                .unwrap_or_default()),
        })
    }

    /// A quicker way to the same answers, if the program's language has one.
    pub fn warm(&self) -> Option<WarmSolver<'_>> {
        // It would not run the sanitized build.
        let (build, folder) = (
            self.build.as_ref().filter(|_| self.sanitized.is_none())?,
            self.folder()?,
        );
        let start = || {
            warm::runner(
                &build.toolchain,
                &build.sources,
                folder,
                &build.environment,
                &build.options,
            )
        };
        build.warm.get_or_init(start).as_ref().map(WarmSolver)
    }

    /// `before` may put files in the program's folder and gives it arguments; `after` may read that folder.
    pub fn run_with<T: Default>(
        &self,
        input: &[u8],
        before: impl Fn(&Path) -> Result<Vec<OsString>>,
        after: impl Fn(&Path) -> T,
    ) -> Result<(Run, T)> {
        self.run_by(|runner| runner.run_with(input, &before, &after))
    }

    /// Makes a run with the program's runner, and adds what is known of a crash. It may call `run` twice.
    pub fn run_by<T: Default>(
        &self,
        run: impl Fn(&Runner) -> Result<(Run, T)>,
    ) -> Result<(Run, T)> {
        let runner = match &self.runner {
            Ok(runner) => runner,
            Err(message) => return Ok((not_compiled(message), T::default())),
        };
        if let Some(sanitized) = &self.sanitized
            && let Ok(runner) = &sanitized.runner
        {
            let mut result = sanitized.explained(run(runner)?)?;
            if sanitize::settles(&mut result.0, &self.limits()) {
                return Ok(result);
            }
        }
        let first = self.explained(run(runner)?)?;
        let memory_kb = self.limits().memory_kb();
        if let Some(small_heap) = self
            .small_heap
            .as_ref()
            .filter(|_| first.0.memory_kb > memory_kb)
        {
            let second = self.explained(run(small_heap)?)?;
            if second.0.memory_kb <= memory_kb && second.0.ending != Ending::OverMemory {
                return Ok(second);
            }
        }
        Ok(first)
    }

    /// If it is not, the program itself may be what changed its folder.
    pub(super) fn is_confined(&self) -> bool {
        self.host.options.allowed.is_some() && NativeExecutor::offers(Protection::Files)
    }

    fn explained<T>(&self, (mut run, left): (Run, T)) -> Result<(Run, T)> {
        if let Some(build) = &self.build {
            let stderr = String::from_utf8_lossy(&run.stderr);
            run.stderr = build.sources.with_real_names(&stderr, &build.folder).into();
            if run.ending.is_error() {
                build.check_health(self.is_confined())?;
            }
        }
        crash::explain(&mut run, self.source())?;
        Ok((run, left))
    }
}

impl Build {
    fn again(&self, variant: &Variant) -> Result<Program> {
        let (mut options, language) = (self.options.clone(), &self.toolchain.language);
        let mut limits = options.limits_for(language);
        if variant.needs_room {
            limits = sanitize::inflated(limits);
        }
        options.limits = variant.limits.unwrap_or(limits);
        (options.time_bonus, options.memory_bonus) = (false, false);
        let sources = self.sources.changed(variant, language);
        Program::of_sources(self.toolchain.clone(), sources, options, variant)
    }

    /// Fails if a crash may not have been the program's fault.
    fn check_health(&self, is_confined: bool) -> Result<()> {
        if is_confined && !cache::is_whole(&self.folder) || !self.folder.exists() {
            return Err(Error::judge(say!(
                "changed or removed while in use; run again",
                "사용하는 도중에 바뀌었거나 지워졌습니다. 다시 실행하세요"
            ))
            .at(self.folder.display()));
        }
        self.toolchain.check_health()
    }
}

impl Solver for Program {
    fn run(&self, input: &[u8]) -> Result<Run> {
        Ok(self.run_by(|runner| Ok((runner.run(input)?, ())))?.0)
    }

    fn run_within(&self, input: &[u8], time: Duration) -> Result<Run> {
        Ok(self
            .run_by(|runner| Ok((runner.run_within(input, time)?, ())))?
            .0)
    }

    fn sanitizer_fault(&self, input: &[u8]) -> Result<Option<Run>> {
        let is_c = |build: &Build| build.toolchain.language.style == Style::C;
        if self.sanitized.is_some() || !self.build.as_ref().is_some_and(is_c) {
            return Ok(None);
        }
        let build = || Ok(self.variant(&Variant::sanitized())?.map(Box::new));
        let Some(sanitized) = self
            .sanitized_on_demand
            .get_or_init(build)
            .as_ref()
            .map_err(Clone::clone)?
        else {
            return Ok(None);
        };
        let mut run = sanitized.run_within(input, sanitized.limits().time)?;
        let is_fault = run.ending != Ending::Clean && sanitize::settles(&mut run, &self.limits());
        Ok(is_fault.then_some(run))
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
