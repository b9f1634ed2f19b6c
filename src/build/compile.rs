//! Running one compile command in the sandbox, and putting what it made in the cache.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::host::Host;
use super::language::Language;
use super::source::Sources;
use super::template::{Template, Values};
use super::tools::Tools;
use super::{cache, libraries};
use crate::disk::{MAX_SOURCE_MB, cannot_write, read};
use crate::model::{CrashKind, Ending, Error, Limits, Result, Run, judge};
use crate::run::{Executor, HiddenFiles, Launch, NativeExecutor, Request, Scratch};
use crate::run::{make_executable, remove_all};
use crate::text::{clip, excerpt, say};

/// The file of a built program that holds its compiler's warnings, if there were any.
pub const WARNINGS_FILE: &str = ".banrye-warnings";
/// A built program has this file if the warm runner of C and C++ is linked into it.
pub const RESET_OBJECT: &str = "banrye-reset.o";
const COMPILE_SECONDS: u16 = 30;
const COMPILE_MEMORY_MB: u64 = 2048;
/// On Windows, a virus scanner may hold up a compiler's first start for long.
const COMPILE_IDLE_TIME: Duration = Duration::from_secs(if cfg!(windows) { 120 } else { 10 });
/// Signs in a compiler's message that the machine failed it.
const MACHINE_FAULTS: &[&str] = &[
    "No space left on device",
    "Disk quota exceeded",
    "Resource temporarily unavailable",
    "Too many open files",
];

/// The folder of a built program, or why there is none.
pub type Compiled = std::result::Result<PathBuf, CompileError>;

/// A compiler's refusal of a source.
pub struct CompileError {
    pub message: String,
    /// The compiler crashed or met a limit, so another of its commands would fare no better.
    pub was_stopped: bool,
}

/// One program, and all that is needed to compile it.
#[derive(Clone, Copy)]
pub struct Compilation<'a> {
    pub host: &'a Host,
    pub language: &'a Language,
    pub tools: &'a Tools,
    pub sources: &'a Sources,
    /// What stands for `{optional}`.
    pub optional: Option<&'a str>,
    /// These follow the language's own flags.
    pub flags: &'a [String],
    /// An earlier build, whose `compiler_cache` this one starts with and does not keep.
    pub seed: Option<&'a Path>,
    /// What is linked in as [`RESET_OBJECT`].
    pub reset_object: Option<&'a Path>,
    pub hidden_files: &'a HiddenFiles,
    /// These two are as in [`super::Variant`].
    pub narrows_headers: bool,
    pub only_command: Option<usize>,
}

impl Compilation<'_> {
    /// `setting` is whatever else the result depends on.
    pub fn key(&self, setting: &str) -> blake3::Hash {
        let (sources, tools) = (self.sources.fingerprint(), self.tools.identity());
        let headers = libraries::fingerprint(self.sources, &self.tools.header_folders);
        let recipe = (
            &self.language.compile,
            &self.language.environment,
            self.flags,
        );
        blake3::hash(format!("{sources} {headers} {tools} {recipe:?} {setting}").as_bytes())
    }

    pub fn command(&self, template: &Template) -> Vec<OsString> {
        let mut values = self.values(Path::new("."));
        values.insert("optional", Vec::from_iter(self.optional.map(Into::into)));
        let mut command = self.tools.command(template, &values);
        for folder in &self.tools.include_folders {
            command.extend(["-I".into(), folder.into()]);
        }
        command.extend(self.flags.iter().map(Into::into));
        if self.reset_object.is_some() {
            command.extend(["-x", "none", RESET_OBJECT].map(Into::into));
        }
        command
    }

    /// The compiler may also read `readable`.
    pub fn run(
        &self,
        key: blake3::Hash,
        command: Vec<OsString>,
        readable: Option<&Path>,
    ) -> Result<Compiled> {
        let (scratch, limits) = (self.stage()?, self.limits());
        let environment = self
            .tools
            .environment(self.language, &self.values(scratch.path()));
        let mut launch = Launch::new(command, environment, limits);
        // A folder's own `build` script may run what it has just compiled.
        launch.may_set_modes = launch.command.first().is_some_and(|word| word == "./build");
        launch.max_idle_time = COMPILE_IDLE_TIME;
        launch.max_written_bytes = COMPILE_MEMORY_MB << 20;
        launch.keeps_all_errors = self.only_command.is_some();
        let mut paths = [&self.tools.readable[..], &self.tools.header_folders].concat();
        paths.extend(readable.map(Path::to_owned));
        let launch = self.host.confine(launch, paths, true, self.hidden_files);
        // The executor removes the folder when it is dropped.
        let mut executor = NativeExecutor::start(&launch, scratch.path())?;
        let run = executor.run(&Request::default(), b"")?;
        let message = describe(&run, &limits);
        if run.ending == Ending::Clean {
            if !message.is_empty() {
                write(&scratch.path().join(WARNINGS_FILE), message.as_bytes())?;
            }
            if let (Some(_), Some(name)) = (self.seed, &self.language.compiler_cache) {
                let _ = remove_all(&scratch.path().join(name));
            }
            return self.host.cache()?.put(key, scratch.path()).map(Ok);
        }
        let is_machine_fault = self.is_machine_fault(&run, &message);
        let message = match (self.only_command, self.sources.compiled.first()) {
            (Some(_), Some(name)) => {
                let printed = String::from_utf8_lossy(&run.stderr);
                let own = printed.lines().filter(|line| line.starts_with(name));
                own.map(|line| clip(line, name.len() + 100) + "\n")
                    .collect()
            }
            _ => self.sources.with_real_names(&message, scratch.path()),
        };
        if let Some(cause) = NativeExecutor::shortage(&run, &limits, false) {
            return Err(Error::judge(format!("{cause}\n{message}")));
        }
        if is_machine_fault {
            return Err(Error::judge(message));
        }
        let was_stopped = !matches!(run.ending, Ending::ExitCode(_));
        Ok(Err(CompileError {
            message,
            was_stopped,
        }))
    }

    /// Puts the sources in the cache as they are.
    pub fn copy(&self, key: blake3::Hash) -> Result<PathBuf> {
        self.host.cache()?.put(key, self.stage()?.path())
    }

    fn limits(&self) -> Limits {
        let seconds = self.language.compile_seconds.unwrap_or(COMPILE_SECONDS);
        Limits {
            time: Duration::from_secs(seconds.into()),
            memory_mb: COMPILE_MEMORY_MB,
            output_mb: 8,
        }
    }

    fn values(&self, folder: &Path) -> Values {
        self.sources.values(folder, self.limits())
    }

    fn stage(&self) -> Result<Scratch> {
        let scratch = Scratch::new(self.host.cache()?.folder(), Vec::new())?;
        for (name, bytes) in &self.sources.files {
            write(&scratch.path().join(name), bytes)?;
        }
        if let Some(object) = self.reset_object {
            write(
                &scratch.path().join(RESET_OBJECT),
                &read(object, MAX_SOURCE_MB)?,
            )?;
        }
        if let (Some(seed), Some(name)) = (self.seed, &self.language.compiler_cache) {
            // Whatever is missing from it is only compiled again.
            for file in cache::files(&seed.join(name)).unwrap_or_default() {
                if let (Ok(inside), Ok(bytes)) = (file.strip_prefix(seed), fs::read(&file)) {
                    write(&scratch.path().join(inside), &bytes)?;
                }
            }
        }
        Ok(scratch)
    }

    fn is_machine_fault(&self, run: &Run, message: &str) -> bool {
        // The system kills a process when the machine is out of memory.
        run.ending == Ending::Crashed(CrashKind::Killed)
            || MACHINE_FAULTS
                .iter()
                .any(|sign| message.contains(sign) && !self.sources.contain(sign))
    }
}

fn write(file: &Path, bytes: &[u8]) -> Result<()> {
    fs::create_dir_all(file.parent().unwrap_or(file))
        .and_then(|()| fs::write(file, bytes))
        .and_then(|()| make_executable(file))
        .map_err(|cause| cannot_write(file, cause))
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
