//! Compiling, in the sandbox and through the cache.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use super::builder::Builder;
use super::language::{Language, Template};
use super::source::Sources;
use super::toolchain::{Toolchain, shebang};
use crate::disk::cannot_write;
use crate::model::{Ending, Error, Limits, Result, Run, judge};
use crate::run::runner::Runner;
use crate::run::unix::supervisor::{Launch, Scratch, Supervisor};
use crate::run::{HiddenFiles, environment, make_executable, signal_name};
use crate::text::{excerpt, say};

const COMPILE_SECONDS: u16 = 30;
const COMPILE_MEMORY_MB: u64 = 2048;
const COMPILE_IDLE_TIME: Duration = Duration::from_secs(10);
const CANARY_LIMITS: Limits = Limits {
    time: Duration::from_secs(20),
    memory_mb: 1024,
    output_mb: 1,
};
/// Signs in a compiler's message that the machine failed it.
const MACHINE_FAULTS: &[&str] = &[
    "No space left on device",
    "Disk quota exceeded",
    "Resource temporarily unavailable",
    "Too many open files",
];

/// The folder of a built program, or its compiler's message.
pub type Built = std::result::Result<PathBuf, String>;

/// A language, and what has been found out about it on this machine.
pub struct Bench {
    pub language: Language,
    toolchain: OnceLock<Result<Toolchain>>,
    optional_flags: OnceLock<Result<Vec<OsString>>>,
    health: OnceLock<Result<()>>,
}

impl Bench {
    pub fn new(language: Language) -> Self {
        Self {
            language,
            toolchain: OnceLock::new(),
            optional_flags: OnceLock::new(),
            health: OnceLock::new(),
        }
    }

    pub fn toolchain(&self) -> Result<&Toolchain> {
        self.toolchain
            .get_or_init(|| Toolchain::find(&self.language))
            .as_ref()
            .map_err(Error::clone)
    }

    /// A failure is the source's only if the canary builds.
    pub fn build(
        &self,
        builder: &Builder,
        sources: &Sources,
        hidden_files: &HiddenFiles,
    ) -> Result<Built> {
        let recipe = format!(
            "{} {:?} {:?}",
            self.toolchain()?.identity(),
            self.language.optional,
            self.language.environment
        );
        let built = self.cached(builder, sources, hidden_files, &recipe, || {
            match &self.language.optional[..] {
                [] => Ok(Vec::new()),
                _ => self.optional_flags(builder),
            }
        })?;
        if built.is_err() {
            self.optional_flags(builder)?;
        }
        Ok(built)
    }

    /// Fails if not even the canary runs.
    pub fn check_health(&self, builder: &Builder) -> Result<()> {
        let check = || {
            let Some(canary) = self.canary()? else {
                return Ok(());
            };
            let folder = self
                .build_canary(builder, &canary, &self.optional_flags(builder)?)?
                .map_err(|message| self.broken(&message))?;
            let launch = self.launch(
                builder,
                &self.language.run,
                &canary,
                &[("dir", &folder)],
                CANARY_LIMITS,
                &HiddenFiles::default(),
            )?;
            let run = Runner::new(launch, Vec::new())
                .run(b"", |_| Ok(Vec::new()), |_| ())?
                .0;
            if run.ending == Ending::Clean && run.stdout.trim_ascii() == b"ok" {
                Ok(())
            } else {
                Err(self.broken(&complaint(&run, &CANARY_LIMITS)))
            }
        };
        self.health.get_or_init(check).clone()
    }

    /// How to run a built program. Each of `folders` fills a placeholder and is readable.
    pub fn launch(
        &self,
        builder: &Builder,
        template: &Template,
        sources: &Sources,
        folders: &[(&str, &Path)],
        limits: Limits,
        hidden_files: &HiddenFiles,
    ) -> Result<Launch> {
        let toolchain = self.toolchain()?;
        let mut values = values(sources);
        values.push(("memory_mb", vec![limits.memory_mb.to_string().into()]));
        values.extend(
            folders
                .iter()
                .map(|&(name, folder)| (name, vec![folder.into()])),
        );
        let command = toolchain.command(template, &values);
        let is_script = command
            .first()
            .is_some_and(|program| shebang(program.as_ref()).is_some());
        let forks =
            self.language.forks || is_script || folders.iter().any(|&(name, _)| name == "runner");
        let readable = toolchain
            .readable
            .iter()
            .cloned()
            .chain(folders.iter().map(|&(_, folder)| folder.to_owned()));
        Ok(Launch::new(
            command,
            environment::narrow(&self.language.environment),
            limits,
            builder.sandbox(readable, forks, hidden_files),
        ))
    }

    fn optional_flags(&self, builder: &Builder) -> Result<Vec<OsString>> {
        let probe = || {
            let Some(canary) = self.canary()? else {
                return Ok(self
                    .language
                    .optional
                    .iter()
                    .take(1)
                    .map(OsString::from)
                    .collect());
            };
            let mut message = String::new();
            for flags in self
                .language
                .optional
                .iter()
                .map(|flag| vec![flag.into()])
                .chain([Vec::new()])
            {
                match self.build_canary(builder, &canary, &flags)? {
                    Ok(_) => return Ok(flags),
                    Err(refusal) => message = refusal,
                }
            }
            Err(self.broken(&message))
        };
        self.optional_flags.get_or_init(probe).clone()
    }

    fn canary(&self) -> Result<Option<Sources>> {
        let name = || format!("canary.{}", self.language.extensions[0]);
        self.language
            .canary
            .as_ref()
            .map(|text| Sources::of_text(&name(), text, &self.language))
            .transpose()
    }

    fn build_canary(
        &self,
        builder: &Builder,
        canary: &Sources,
        flags: &[OsString],
    ) -> Result<Built> {
        let recipe = format!(
            "{} {flags:?} {}",
            self.toolchain()?.identity(),
            builder.is_sandboxed()
        );
        self.cached(builder, canary, &HiddenFiles::default(), &recipe, || {
            Ok(flags.to_vec())
        })
    }

    fn broken(&self, message: &str) -> Error {
        let name = &self.language.name;
        Error::judge(say!(
            "the {name} toolchain fails on a trivial program too. If it works outside banrye, try --allow-read or --no-sandbox\n{message}",
            "{name} 도구로는 아주 간단한 프로그램도 실패합니다. banrye 밖에서는 잘 된다면 --allow-read나 --no-sandbox를 써 보세요\n{message}"
        ))
    }

    fn cached(
        &self,
        builder: &Builder,
        sources: &Sources,
        hidden_files: &HiddenFiles,
        recipe: &str,
        flags: impl FnOnce() -> Result<Vec<OsString>>,
    ) -> Result<Built> {
        let cache = builder.cache()?;
        let key = blake3::hash(
            format!(
                "{} {:?} {recipe}",
                sources.fingerprint(),
                self.language.compile
            )
            .as_bytes(),
        );
        if let Some(folder) = cache.get(key) {
            return Ok(Ok(folder));
        }
        let toolchain = self.toolchain()?;
        let mut values = values(sources);
        values.extend([
            ("optional", flags()?),
            ("dir", vec![".".into()]),
            ("memory_mb", vec![COMPILE_MEMORY_MB.to_string().into()]),
        ]);
        let seconds = self.language.compile_seconds.unwrap_or(COMPILE_SECONDS);
        let limits = Limits {
            time: Duration::from_secs(seconds.into()),
            memory_mb: COMPILE_MEMORY_MB,
            output_mb: 8,
        };

        let mut first_message = None;
        for template in &self.language.compile {
            let sandbox = builder.sandbox(toolchain.readable.iter().cloned(), true, hidden_files);
            let launch = Launch::new(
                toolchain.command(template, &values),
                environment::narrow(&self.language.environment),
                limits,
                sandbox,
            );
            let mut supervisor = Supervisor::start(
                &Launch {
                    idle_time: COMPILE_IDLE_TIME,
                    ..launch
                },
                staged(sources, cache.folder())?,
            )?;
            let run = supervisor.run(&[], b"")?;
            if run.ending == Ending::Clean {
                return cache.put(key, supervisor.scratch.path()).map(Ok);
            }
            let message = sources.with_real_names(
                complaint(&run, &limits).as_bytes(),
                supervisor.scratch.path(),
            );
            let message = String::from_utf8_lossy(&message).into_owned();
            // SIGKILL that the supervisor did not send comes from outside, as when the machine is out of memory.
            if matches!(run.ending, Ending::Signal(number) if signal_name(number) == "SIGKILL")
                || MACHINE_FAULTS.iter().any(|sign| message.contains(sign))
            {
                return Err(Error::judge(message));
            }
            first_message.get_or_insert(message);
            if !matches!(run.ending, Ending::ExitCode(_)) {
                break;
            }
        }
        match first_message {
            Some(message) => Ok(Err(message)),
            None => cache
                .put(key, staged(sources, cache.folder())?.path())
                .map(Ok),
        }
    }
}

fn values(sources: &Sources) -> Vec<(&'static str, Vec<OsString>)> {
    let names = || sources.compiled.iter().map(OsString::from);
    vec![
        ("source", names().take(1).collect()),
        ("sources", names().collect()),
        (
            "main",
            vec![sources.main_class.as_deref().unwrap_or("Main").into()],
        ),
    ]
}

fn staged(sources: &Sources, parent: &Path) -> Result<Scratch> {
    let scratch = Scratch::new(parent, Vec::new())?;
    for (name, bytes) in &sources.files {
        let path = scratch.path().join(name);
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            fs::write(&path, bytes)?;
            make_executable(&path)
        };
        write().map_err(|cause| cannot_write(&path, cause))?;
    }
    Ok(scratch)
}

/// What a failed tool printed, and the limit that stopped it if one did.
fn complaint(run: &Run, limits: &Limits) -> String {
    let printed = [&run.stdout, &run.stderr]
        .map(|bytes| excerpt(bytes, 16 << 10))
        .concat();
    let cause = match run.ending {
        Ending::ExitCode(_) if !printed.trim().is_empty() => None,
        Ending::Idle => Some(say!(
            "it was idle for too long",
            "너무 오래 대기만 했습니다"
        )),
        _ => judge(run, limits).and_then(|judgement| judgement.detail),
    };
    let cause = cause.map(|cause| say!("Stopped: {cause}\n", "중단됨: {cause}\n"));
    format!("{}{}", cause.unwrap_or_default(), printed.trim_end())
}
