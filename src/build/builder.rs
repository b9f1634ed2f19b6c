//! Turns what a user names into a program that can be run.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::cache::Cache;
use super::command::{Command, is_executable};
use super::compile::Bench;
use super::language::{self, Language, Template};
use super::options::{ProgramSpec, RunOptions};
use super::program::{BuiltSource, Program};
use super::source::Sources;
use super::toolchain::shebang;
use crate::disk::{self, cannot_read, extension};
use crate::model::{Error, Limits, Result};
use crate::run::runner::Runner;
use crate::run::unix::supervisor::{Launch, Sandbox};
use crate::run::{HiddenFiles, environment, grants};
use crate::text::say;

pub struct Builder {
    benches: Vec<Arc<Bench>>,
    /// What the user has made readable; `None` turns the sandbox off.
    allowed: Option<Vec<PathBuf>>,
    cache: OnceLock<Result<Cache>>,
}

impl Builder {
    pub fn new(languages_file: Option<&Path>, allowed: Option<Vec<PathBuf>>) -> Result<Arc<Self>> {
        for path in allowed.iter().flatten() {
            path.metadata().map_err(|cause| cannot_read(path, cause))?;
        }
        let benches = language::load(languages_file)?
            .into_iter()
            .map(|language| Arc::new(Bench::new(language)))
            .collect();
        Ok(Arc::new(Self {
            benches,
            allowed,
            cache: OnceLock::new(),
        }))
    }

    pub fn prepare(self: &Arc<Self>, spec: &ProgramSpec, options: &RunOptions) -> Result<Program> {
        let command = match spec {
            ProgramSpec::Command(line) => Command::of_line(line),
            ProgramSpec::Path(path) => match self.sources(path, options)? {
                Some((bench, sources)) => return self.build(bench, sources, options),
                None => Command::of_executable(path),
            },
        };
        let Command {
            words,
            readable,
            links,
            ..
        } = command.map_err(|error| error.at(spec))?;
        let launch = Launch::new(
            words,
            environment::whole(),
            options.limits,
            self.sandbox(readable, true, &options.hidden_files),
        );
        Ok(Program::of_command(
            Runner::new(options.applied_to(launch), links.into_iter().collect()),
            self.clone(),
        ))
    }

    /// Whether a file found in a folder of submissions is one.
    pub fn is_program(&self, file: &Path) -> bool {
        self.bench(&extension(file)).is_some() || is_executable(file)
    }

    /// Tells programs apart by their contents, in the same way on any machine.
    pub fn fingerprint(&self, spec: &ProgramSpec, options: &RunOptions) -> Result<blake3::Hash> {
        let command = match spec {
            ProgramSpec::Command(line) => Command::of_line(line)?,
            ProgramSpec::Path(path) => match self.sources(path, options)? {
                Some((_, sources)) => return Ok(sources.fingerprint()),
                None => Command::of_executable(path)?,
            },
        };
        Ok(command.fingerprint.finalize())
    }

    /// The files whose change would change the program.
    pub fn files_of(&self, spec: &ProgramSpec) -> Vec<PathBuf> {
        match spec {
            ProgramSpec::Command(line) => Command::of_line(line)
                .map(|command| {
                    command
                        .readable
                        .into_iter()
                        .filter(|path| path.is_file())
                        .collect()
                })
                .unwrap_or_default(),
            ProgramSpec::Path(path) => {
                let sources = self
                    .sources(path, &RunOptions::new(Limits::NONE))
                    .ok()
                    .flatten();
                sources
                    .into_iter()
                    .flat_map(|(_, sources)| sources.real_names.into_values())
                    .map(PathBuf::from)
                    .chain([path.clone()])
                    .collect()
            }
        }
    }

    /// Each language's name, and its version if a trivial program in it builds and runs.
    pub fn survey(&self) -> impl Iterator<Item = (&str, Result<&str>)> {
        self.benches.iter().map(|bench| {
            let toolchain = bench
                .toolchain()
                .and_then(|toolchain| bench.check_health(self).map(|()| toolchain));
            (
                bench.language.name.as_str(),
                toolchain.map(|toolchain| toolchain.version.lines().next().unwrap_or_default()),
            )
        })
    }

    pub fn cache_folder(&self) -> Result<&Path> {
        self.cache().map(Cache::folder)
    }

    pub(super) fn cache(&self) -> Result<&Cache> {
        self.cache
            .get_or_init(Cache::open)
            .as_ref()
            .map_err(Error::clone)
    }

    pub(super) fn is_sandboxed(&self) -> bool {
        self.allowed.is_some()
    }

    pub(super) fn sandbox(
        &self,
        readable: impl IntoIterator<Item = PathBuf>,
        forks: bool,
        hidden_files: &HiddenFiles,
    ) -> Option<Sandbox> {
        Some(grants::sandbox(
            self.allowed.clone()?.into_iter().chain(readable),
            forks,
            hidden_files,
        ))
    }

    pub(super) fn bench(&self, extension: &str) -> Option<&Arc<Bench>> {
        self.benches.iter().find(|bench| {
            bench
                .language
                .extensions
                .iter()
                .any(|known| known == extension)
        })
    }

    /// `None` for an executable.
    fn sources(&self, path: &Path, options: &RunOptions) -> Result<Option<(Arc<Bench>, Sources)>> {
        if path
            .metadata()
            .map_err(|cause| cannot_read(path, cause))?
            .is_dir()
        {
            return self.sources_in_folder(path, options).map(Some);
        }
        match self.bench_for(path, options) {
            Some(bench) => Ok(Some((
                bench.clone(),
                Sources::of_file(path, &bench.language, &options.header_folders)?,
            ))),
            None if is_executable(path) => Ok(None),
            None => Err(self.unknown(path)),
        }
    }

    fn bench_for(&self, file: &Path, options: &RunOptions) -> Option<&Arc<Bench>> {
        let named = |name| {
            self.benches
                .iter()
                .find(|bench| bench.language.name == name)
        };
        let by_shebang = || {
            let line = file.is_file().then(|| shebang(file))??;
            self.benches.iter().find(|bench| {
                bench
                    .language
                    .shebang
                    .as_ref()
                    .is_some_and(|text| line.contains(text))
            })
        };
        options
            .languages
            .iter()
            .copied()
            .find_map(named)
            .or_else(by_shebang)
            .or_else(|| self.bench(&extension(file)))
    }

    fn sources_in_folder(
        &self,
        folder: &Path,
        options: &RunOptions,
    ) -> Result<(Arc<Bench>, Sources)> {
        let files = disk::files_under(folder)
            .map(|file| file.map_err(|(path, cause)| cannot_read(&path, cause)))
            .collect::<Result<Vec<_>>>()?;
        let has = |script| folder.join(script).is_file();
        let bench = if has("build") || has("run") {
            let script = |path: &str| Template(vec![path.to_owned()]);
            let compile = Vec::from_iter(has("build").then(|| script("./build")));
            Arc::new(Bench::new(Language {
                compile,
                run: script("{dir}/run"),
                forks: true,
                ..Language::default()
            }))
        } else {
            files
                .iter()
                .find_map(|file| self.bench_for(file, options))
                .ok_or_else(|| self.unknown(folder))?
                .clone()
        };
        Sources::of_folder(folder, &files, &bench.language, &options.header_folders)
            .map(|sources| (bench.clone(), sources))
    }

    fn build(
        self: &Arc<Self>,
        bench: Arc<Bench>,
        sources: Sources,
        options: &RunOptions,
    ) -> Result<Program> {
        let limits = options.limits_for(&bench.language);
        let built = match bench.build(self, &sources, &options.hidden_files)? {
            Ok(folder) => {
                let launch = bench.launch(
                    self,
                    &bench.language.run,
                    &sources,
                    &[("dir", &folder)],
                    limits,
                    &options.hidden_files,
                )?;
                Ok((Runner::new(options.applied_to(launch), Vec::new()), folder))
            }
            Err(message) => Err(message),
        };
        Ok(Program::of_source(
            built,
            BuiltSource {
                bench,
                sources,
                hidden_files: options.hidden_files.clone(),
            },
            self.clone(),
        ))
    }

    fn unknown(&self, path: &Path) -> Error {
        let known = self
            .benches
            .iter()
            .flat_map(|bench| &bench.language.extensions)
            .map(|extension| format!(".{extension}"))
            .collect::<Vec<_>>()
            .join(" ");
        Error::input(say!(
            "neither an executable nor a source in a known language ({known}). --languages FILE adds others",
            "실행 파일도 아니고, 아는 언어({known})의 소스도 아닙니다. --languages FILE로 언어를 추가할 수 있습니다"
        ))
        .at(path.display())
    }
}
