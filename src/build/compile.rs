//! Running a compiler in the sandbox, and putting what it made in the cache.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::host::Host;
use super::language::Language;
use super::source::Sources;
use super::template::Template;
use super::tools::Tools;
use crate::disk::cannot_write;
use crate::model::{Ending, Error, Limits, Result, Run, judge};
use crate::run::{Executor, HiddenFiles, Launch, NativeExecutor, Request, Scratch};
use crate::run::{environment, make_executable, signal_name};
use crate::text::{excerpt, say};

/// The file of a built program that holds its compiler's warnings, if there were any.
pub const WARNINGS_FILE: &str = ".banrye-warnings";
const COMPILE_SECONDS: u16 = 30;
const COMPILE_MEMORY_MB: u64 = 2048;
const COMPILE_IDLE_TIME: Duration = Duration::from_secs(10);
/// Signs in a compiler's message that the machine failed it.
const MACHINE_FAULTS: &[&str] = &[
    "No space left on device",
    "Disk quota exceeded",
    "Resource temporarily unavailable",
    "Too many open files",
];

/// The folder of a built program, or its compiler's message.
pub type Compiled = std::result::Result<PathBuf, String>;

/// One program, and all that is needed to compile it.
pub struct Compilation<'a> {
    pub host: &'a Host,
    pub language: &'a Language,
    pub tools: &'a Tools,
    pub sources: &'a Sources,
    /// These follow the language's own flags.
    pub flags: &'a [String],
    pub hidden_files: &'a HiddenFiles,
}

impl Compilation<'_> {
    /// `setting` is whatever else the result depends on.
    pub fn key(&self, setting: &str) -> blake3::Hash {
        let (sources, tools) = (self.sources.fingerprint(), self.tools.identity());
        let recipe = (
            &self.language.compile,
            &self.language.environment,
            self.flags,
        );
        blake3::hash(format!("{sources} {tools} {recipe:?} {setting}").as_bytes())
    }

    /// Tries the language's commands in order. The message is that of the first.
    pub fn run(&self, key: blake3::Hash, optional: Option<&str>) -> Result<Compiled> {
        let (cache, mut first_message) = (self.host.cache()?, None);
        for template in &self.language.compile {
            let (launch, scratch) = (self.launch(template, optional), self.stage()?);
            let mut executor = NativeExecutor::start(&launch, scratch.path())?;
            let run = executor.run(&Request::default(), b"")?;
            let message = describe(&run, &launch.limits);
            if run.ending == Ending::Clean {
                if !message.is_empty() {
                    write(&scratch.path().join(WARNINGS_FILE), message.as_bytes())?;
                }
                return cache.put(key, scratch.path()).map(Ok);
            }
            let message = self.sources.with_real_names(&message, scratch.path());
            if is_machine_fault(&run, &message) {
                return Err(Error::judge(message));
            }
            first_message.get_or_insert(message);
            if !matches!(run.ending, Ending::ExitCode(_)) {
                break;
            }
        }
        match first_message {
            Some(message) => Ok(Err(message)),
            None => cache.put(key, self.stage()?.path()).map(Ok),
        }
    }

    fn launch(&self, template: &Template, optional: Option<&str>) -> Launch {
        let seconds = self.language.compile_seconds.unwrap_or(COMPILE_SECONDS);
        let limits = Limits {
            time: Duration::from_secs(seconds.into()),
            memory_mb: COMPILE_MEMORY_MB,
            output_mb: 8,
        };
        let mut values = self.sources.values(Path::new("."), limits);
        values.insert("optional", Vec::from_iter(optional.map(Into::into)));
        let mut command = self.tools.command(template, &values);
        command.extend(self.flags.iter().map(Into::into));
        let environment = environment::narrow(&self.language.environment);
        let mut launch = Launch::new(command, environment, limits);
        launch.max_idle_time = COMPILE_IDLE_TIME;
        let readable = self.tools.readable.clone();
        self.host.confine(launch, readable, true, self.hidden_files)
    }

    fn stage(&self) -> Result<Scratch> {
        let scratch = Scratch::new(self.host.cache()?.folder(), Vec::new())?;
        for (name, bytes) in &self.sources.files {
            write(&scratch.path().join(name), bytes)?;
        }
        Ok(scratch)
    }
}

fn write(file: &Path, bytes: &[u8]) -> Result<()> {
    fs::create_dir_all(file.parent().unwrap_or(file))
        .and_then(|()| fs::write(file, bytes))
        .and_then(|()| make_executable(file))
        .map_err(|cause| cannot_write(file, cause))
}

fn is_machine_fault(run: &Run, message: &str) -> bool {
    // SIGKILL that the supervisor did not send comes from outside, as when the machine is out of memory.
    matches!(run.ending, Ending::Signal(number) if signal_name(number) == "SIGKILL")
        || MACHINE_FAULTS.iter().any(|sign| message.contains(sign))
}

/// What a tool printed, and the limit that stopped it if one did.
pub fn describe(run: &Run, limits: &Limits) -> String {
    let printed = excerpt(&run.stdout, 16 << 10) + &excerpt(&run.stderr, 16 << 10);
    let cause = match run.ending {
        Ending::ExitCode(_) if !printed.trim().is_empty() => None,
        Ending::Idle => Some(say!(
            "it was idle for too long",
            "너무 오래 대기만 했습니다"
        )),
        _ => judge(run, limits).and_then(|judgement| judgement.detail),
    };
    let cause = cause.map(|cause| say!("Stopped: {cause}\n", "중단됨: {cause}\n"));
    cause.unwrap_or_default() + printed.trim_end()
}
