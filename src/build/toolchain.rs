//! Building and starting one language's programs, and telling their faults from their tools'.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::compile::{Compilation, Compiled, RESET_OBJECT, describe};
use super::host::Host;
use super::language::Language;
use super::narrow::narrowed;
use super::options::{RunOptions, Variant};
use super::precompiled::{Header, Timing};
use super::source::Sources;
use super::start::{Links, Start};
use super::template::Template;
use super::tools::{PROBE_LIMITS, Tools};
use super::windows;
use super::{attempts, reset};
use crate::model::{Ending, Error, Event, Result};
use crate::run::{HiddenFiles, Launch, Runner};
use crate::text::say;

/// A language with the user's flags for it, and what has been found out about it on this machine.
pub struct Toolchain {
    pub language: Language,
    pub host: Arc<Host>,
    pub flags: Vec<String>,
    tools: OnceLock<Result<Tools>>,
    /// The optional flag with which the trivial program builds, and the folder of that build.
    trivial_build: OnceLock<Result<(Option<String>, Option<PathBuf>)>>,
    health: OnceLock<Result<()>>,
    reset_object: OnceLock<Result<Option<PathBuf>>>,
}

impl Toolchain {
    pub fn new(language: Language, flags: Vec<String>, host: &Arc<Host>) -> Arc<Self> {
        Arc::new(Self {
            language,
            host: host.clone(),
            flags,
            tools: OnceLock::new(),
            trivial_build: OnceLock::new(),
            health: OnceLock::new(),
            reset_object: OnceLock::new(),
        })
    }

    pub fn tools(&self) -> Result<&Tools> {
        let find = || Tools::find(&self.language, &self.host.options.include_folders);
        self.tools.get_or_init(find).as_ref().map_err(Error::clone)
    }

    /// A failure is the source's only if the trivial program builds.
    pub fn build(
        &self,
        sources: &Sources,
        variant: &Variant,
        options: &RunOptions,
    ) -> Result<Compiled> {
        let mut flags = [&self.flags[..], &variant.flags].concat();
        // Such a program mostly reads or prints, and waits far longer for its compiler than it runs.
        // So the unused part of testlib.h is dropped at once, and the rest is optimised only lightly.
        if self.language.precompiles
            && options.is_problem_program
            && sources.is_lone_testlib_program()
        {
            flags.extend(["-fwhole-program", "-Og"].map(str::to_owned));
        }
        let mut compilation = self.compilation(sources, &flags, &options.hidden_files)?;
        compilation.only_command = variant.only_command;
        compilation.narrows_headers = variant.narrows_headers || options.is_problem_program;
        let key = compilation.key(&format!(
            "{} {} {:?} {:?}",
            compilation.narrows_headers && narrowed(sources).is_some(),
            variant.is_dynamic,
            self.language.optional,
            reset::source(&self.language)
        ));
        if let Some(folder) = self.host.cache()?.get(key) {
            return Ok(Ok(folder));
        }
        // A variant is part of a stage that has its own line of progress.
        if let Some(entry) = sources.entry(&self.language)
            && self.language.is_compiled()
            && *variant == Variant::default()
        {
            self.host.events.notify(Event::Compiling(entry.name));
        }
        if self.language.compiler_cache.is_some() {
            compilation.seed = self.trivial_build()?.1.as_deref();
        }
        let header = Header::of(sources, timing(variant)).filter(|_| self.language.precompiles);
        let likely = self.likely_flag()?;
        compilation.optional = likely.filter(|_| !variant.is_dynamic);
        // Only a static program has all of its state in its own memory.
        if compilation.optional == Some("-static") {
            let object = self
                .reset_object
                .get_or_init(|| reset::object(&compilation));
            compilation.reset_object = object.as_ref().map_err(Error::clone)?.as_deref();
        }
        let mut compiled = attempts::compile(&compilation, key, header.as_ref())?;
        compilation.reset_object = None;
        // The runner must never be what fails a build, as it would with `-m32`.
        if compiled
            .as_ref()
            .is_err_and(|error| error.message.contains(RESET_OBJECT))
        {
            compiled = attempts::compile(&compilation, key, header.as_ref())?;
        }
        if compiled.is_ok() {
            return Ok(compiled);
        }
        let working = self.trivial_build()?.0.as_deref();
        if variant.is_dynamic || working == likely {
            return Ok(compiled);
        }
        compilation.optional = working;
        attempts::compile(&compilation, key, header.as_ref())
    }

    pub fn run_command(&self) -> Template {
        let with_prelude = cfg!(windows).then(|| windows::with_prelude(&self.language));
        with_prelude
            .flatten()
            .unwrap_or_else(|| self.language.run.clone())
    }

    /// The command, and the links that its working folder needs.
    pub fn launch(&self, start: &Start<'_>, options: &RunOptions) -> Result<(Launch, Links)> {
        Ok(start.launch(&self.host, &self.language, self.tools()?, options))
    }

    pub fn runner(&self, start: &Start<'_>, options: &RunOptions) -> Result<Runner> {
        let (launch, links) = self.launch(start, options)?;
        Ok(Runner::new(options.apply(launch), links))
    }

    /// Fails if not even the trivial program runs.
    pub fn check_health(&self) -> Result<()> {
        self.health.get_or_init(|| self.run_trivial()).clone()
    }

    fn run_trivial(&self) -> Result<()> {
        let (Some(sources), (_, Some(folder))) = (self.trivial_program()?, self.trivial_build()?)
        else {
            return Ok(());
        };
        let command = self.run_command();
        let start = Start::new(&command, &sources, folder);
        let run = self
            .runner(&start, &RunOptions::new(PROBE_LIMITS))?
            .run(b"")?;
        if run.ending != Ending::Clean || run.stdout.trim_ascii() != b"ok" {
            return Err(self.broken(&describe(&run, &PROBE_LIMITS)));
        }
        Ok(())
    }

    /// The optional flag that an earlier run found to work, or else the first. This compiles nothing.
    fn likely_flag(&self) -> Result<Option<&str>> {
        if let Some(sources) = self
            .trivial_program()?
            .filter(|_| !self.language.optional.is_empty())
        {
            for flag in self.language.optional_flags() {
                if self
                    .host
                    .cache()?
                    .get(self.trivial_key(&sources, flag)?)
                    .is_some()
                {
                    return Ok(flag);
                }
            }
        }
        Ok(self.language.optional_flags().next().flatten())
    }

    fn trivial_build(&self) -> Result<&(Option<String>, Option<PathBuf>)> {
        let build = self.trivial_build.get_or_init(|| self.build_trivial());
        build.as_ref().map_err(Error::clone)
    }

    fn build_trivial(&self) -> Result<(Option<String>, Option<PathBuf>)> {
        let Some(sources) = self.trivial_program()? else {
            return Ok((self.language.optional.first().cloned(), None));
        };
        let (hidden_files, mut message) = (HiddenFiles::default(), String::new());
        let mut compilation = self.compilation(&sources, &self.flags, &hidden_files)?;
        for flag in self.language.optional_flags() {
            let key = self.trivial_key(&sources, flag)?;
            compilation.optional = flag;
            let compiled = match self.host.cache()?.get(key) {
                Some(folder) => Ok(folder),
                None => attempts::compile(&compilation, key, None)?,
            };
            match compiled {
                Ok(folder) => return Ok((flag.map(str::to_owned), Some(folder))),
                Err(error) => message = error.message,
            }
        }
        Err(self.broken(&message))
    }

    fn trivial_program(&self) -> Result<Option<Sources>> {
        let Some(text) = &self.language.trivial_program else {
            return Ok(None);
        };
        let name = format!("trivial.{}", self.language.extension());
        Sources::of_text(&name, text, &self.language).map(Some)
    }

    fn trivial_key(&self, sources: &Sources, flag: Option<&str>) -> Result<blake3::Hash> {
        let setting = format!("{flag:?} {}", self.host.options.allowed.is_some());
        Ok(self
            .compilation(sources, &self.flags, &HiddenFiles::default())?
            .key(&setting))
    }

    fn compilation<'a>(
        &'a self,
        sources: &'a Sources,
        flags: &'a [String],
        hidden_files: &'a HiddenFiles,
    ) -> Result<Compilation<'a>> {
        Ok(Compilation {
            host: &self.host,
            language: &self.language,
            tools: self.tools()?,
            sources,
            optional: None,
            flags,
            seed: None,
            reset_object: None,
            narrows_headers: false,
            only_command: None,
            hidden_files,
        })
    }

    fn broken(&self, message: &str) -> Error {
        let name = &self.language.name;
        if !self.flags.is_empty() {
            return Error::input(say!(
                "not even a trivial {name} program works with --compiler-flags\n{message}",
                "--compiler-flags에 준 옵션으로는 아주 간단한 {name} 프로그램도 실패합니다\n{message}"
            ));
        }
        Error::judge(say!(
            "the {name} toolchain fails on a trivial program too. If it works outside banrye, try --allow-read or --no-sandbox\n{message}",
            "{name} 도구로는 아주 간단한 프로그램도 실패합니다. banrye 밖에서는 잘 된다면 --allow-read나 --no-sandbox를 써 보세요\n{message}"
        ))
    }
}

fn timing(variant: &Variant) -> Timing {
    if variant.flags.is_empty() {
        Timing::InLaterRun
    } else {
        Timing::WhenItPays
    }
}
