//! Building and starting one language's programs, and telling their faults from their tools'.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::command::shebang;
use super::compile::{Compilation, Compiled, describe};
use super::host::Host;
use super::language::Language;
use super::options::{RunOptions, Variant};
use super::source::Sources;
use super::template::Template;
use super::tools::{PROBE_LIMITS, Tools};
use crate::model::{Ending, Error, Event, Result};
use crate::run::{HiddenFiles, Launch, Runner, environment};
use crate::text::say;

/// A language, and what has been found out about it on this machine.
pub struct Toolchain {
    pub language: Language,
    pub host: Arc<Host>,
    tools: OnceLock<Result<Tools>>,
    optional_flag: OnceLock<Result<Option<String>>>,
    health: OnceLock<Result<()>>,
}

impl Toolchain {
    pub fn new(language: Language, host: &Arc<Host>) -> Arc<Self> {
        Arc::new(Self {
            language,
            host: host.clone(),
            tools: OnceLock::new(),
            optional_flag: OnceLock::new(),
            health: OnceLock::new(),
        })
    }

    pub fn tools(&self) -> Result<&Tools> {
        let tools = self.tools.get_or_init(|| Tools::find(&self.language));
        tools.as_ref().map_err(Error::clone)
    }

    /// A failure is the source's only if the trivial program builds.
    pub fn build(
        &self,
        sources: &Sources,
        variant: &Variant,
        hidden_files: &HiddenFiles,
    ) -> Result<Compiled> {
        let compilation = self.compilation(sources, &variant.flags, hidden_files)?;
        let uses_optional = !variant.is_dynamic && !self.language.optional.is_empty();
        let key = compilation.key(&format!("{uses_optional} {:?}", self.language.optional));
        if let Some(folder) = self.host.cache()?.get(key) {
            return Ok(Ok(folder));
        }
        if let Some(entry) = sources.entry(&self.language) {
            self.host.events.notify(Event::Compiling(entry.name));
        }
        let flag = uses_optional.then(|| self.optional_flag()).transpose()?;
        let compiled = compilation.run(key, flag.flatten().as_deref())?;
        if compiled.is_err() {
            self.optional_flag()?;
        }
        Ok(compiled)
    }

    /// How to start what was built into `folder`. `runner` is the folder of a warm runner.
    pub fn launch(
        &self,
        template: &Template,
        sources: &Sources,
        folder: &Path,
        runner: Option<&Path>,
        options: &RunOptions,
    ) -> Result<Launch> {
        let (tools, limits) = (self.tools()?, options.limits_for(&self.language));
        let mut values = sources.values(folder, limits);
        values.insert("runner", Vec::from_iter(runner.map(Into::into)));
        let command = tools.command(template, &values);
        let is_script = command.first().and_then(|word| shebang(word.as_ref()));
        let may_fork = self.language.forks || is_script.is_some() || runner.is_some();
        let mut readable = tools.readable.clone();
        readable.extend([folder].into_iter().chain(runner).map(Path::to_owned));
        let environment = environment::narrow(&self.language.environment);
        let launch = Launch::new(command, environment, limits);
        Ok(self
            .host
            .confine(launch, readable, may_fork, &options.hidden_files))
    }

    /// Fails if not even the trivial program runs.
    pub fn check_health(&self) -> Result<()> {
        self.health.get_or_init(|| self.run_trivial()).clone()
    }

    fn run_trivial(&self) -> Result<()> {
        let Some(sources) = self.trivial_program()? else {
            return Ok(());
        };
        let compiled = self.build_trivial(&sources, self.optional_flag()?.as_deref())?;
        let folder = compiled.map_err(|message| self.broken(&message))?;
        let options = RunOptions::new(PROBE_LIMITS);
        let launch = self.launch(&self.language.run, &sources, &folder, None, &options)?;
        let run = <Runner>::new(launch, Vec::new()).run(b"")?;
        if run.ending != Ending::Clean || run.stdout.trim_ascii() != b"ok" {
            return Err(self.broken(&describe(&run, &PROBE_LIMITS)));
        }
        Ok(())
    }

    fn optional_flag(&self) -> Result<Option<String>> {
        self.optional_flag.get_or_init(|| self.find_flag()).clone()
    }

    /// The first of the optional flags with which the trivial program builds.
    fn find_flag(&self) -> Result<Option<String>> {
        let Some(sources) = self.trivial_program()? else {
            return Ok(self.language.optional.first().cloned());
        };
        for flag in &self.language.optional {
            if self.build_trivial(&sources, Some(flag))?.is_ok() {
                return Ok(Some(flag.clone()));
            }
        }
        match self.build_trivial(&sources, None)? {
            Ok(_) => Ok(None),
            Err(message) => Err(self.broken(&message)),
        }
    }

    fn trivial_program(&self) -> Result<Option<Sources>> {
        let Some(text) = &self.language.trivial_program else {
            return Ok(None);
        };
        let name = format!("canary.{}", self.language.extensions[0]);
        Sources::of_text(&name, text, &self.language).map(Some)
    }

    fn build_trivial(&self, sources: &Sources, flag: Option<&str>) -> Result<Compiled> {
        let hidden_files = HiddenFiles::default();
        let compilation = self.compilation(sources, &[], &hidden_files)?;
        let is_sandboxed = self.host.options.allowed.is_some();
        let key = compilation.key(&format!("{flag:?} {is_sandboxed}"));
        match self.host.cache()?.get(key) {
            Some(folder) => Ok(Ok(folder)),
            None => compilation.run(key, flag),
        }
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
            flags,
            hidden_files,
        })
    }

    fn broken(&self, message: &str) -> Error {
        let name = &self.language.name;
        Error::judge(say!(
            "the {name} toolchain fails on a trivial program too. If it works outside banrye, try --allow-read or --no-sandbox\n{message}",
            "{name} 도구로는 아주 간단한 프로그램도 실패합니다. banrye 밖에서는 잘 된다면 --allow-read나 --no-sandbox를 써 보세요\n{message}"
        ))
    }
}
