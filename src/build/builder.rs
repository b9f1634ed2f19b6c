//! Turns what a user names into a program that can be run.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::command::{Command, is_executable, shebang};
use super::host::{BuildOptions, Host};
use super::language::Language;
use super::options::{ProgramSpec, RunOptions, Variant};
use super::program::Program;
use super::source::Sources;
use super::toolchain::Toolchain;
use crate::disk::{self, cannot_read, extension};
use crate::model::{Error, Limits, Listener, Result};
use crate::run::{Launch, Runner, environment};
use crate::text::say;

/// Knows the languages, and prepares programs written in them.
pub struct Builder {
    host: Arc<Host>,
    toolchains: Vec<Arc<Toolchain>>,
}

/// What a [`ProgramSpec`] turns out to name.
enum Found {
    Sources(Arc<Toolchain>, Sources),
    Command(Command),
}

impl Builder {
    pub fn new(options: BuildOptions, events: Arc<dyn Listener>) -> Result<Arc<Self>> {
        let host = Arc::new(Host::new(options, events)?);
        let languages = host.languages.iter().cloned();
        let toolchains = languages.map(|one| Toolchain::new(one, &host)).collect();
        Ok(Arc::new(Self { host, toolchains }))
    }

    /// The folder that holds `testlib.h`, if the user named one.
    pub fn testlib(&self) -> Option<&Path> {
        self.host.options.testlib.as_deref()
    }

    pub fn events(&self) -> &Arc<dyn Listener> {
        &self.host.events
    }

    pub fn cache_folder(&self) -> Result<&Path> {
        Ok(self.host.cache()?.folder())
    }

    pub fn prepare(&self, spec: &ProgramSpec, options: &RunOptions) -> Result<Program> {
        self.host.check_sandbox()?;
        match self.find(spec, options)? {
            Found::Sources(toolchain, sources) => {
                Program::of_sources(toolchain, sources, options.clone(), &Variant::default())
            }
            Found::Command(command) => {
                let launch = Launch::new(command.words, environment::whole(), options.limits);
                let launch =
                    self.host
                        .confine(launch, command.readable, true, &options.hidden_files);
                let runner = Runner::new(options.apply(launch), Vec::from_iter(command.links));
                Ok(Program::of_command(runner, self.host.clone()))
            }
        }
    }

    /// Whether a file found in a folder of submissions is one.
    pub fn is_program(&self, file: &Path) -> bool {
        self.host.language_of(&extension(file)).is_some() || is_executable(file)
    }

    /// Tells programs apart by their contents, in the same way on any machine.
    pub fn fingerprint(&self, spec: &ProgramSpec, options: &RunOptions) -> Result<blake3::Hash> {
        Ok(match self.find(spec, options)? {
            Found::Sources(_, sources) => sources.fingerprint(),
            Found::Command(command) => command.fingerprint(),
        })
    }

    /// The files whose change would change the program.
    pub fn files_of(&self, spec: &ProgramSpec) -> Vec<PathBuf> {
        let mut files = match self.find(spec, &RunOptions::new(Limits::NONE)) {
            Ok(Found::Sources(_, sources)) => sources.real_names.values().map(Into::into).collect(),
            Ok(Found::Command(command)) => command.files,
            Err(_) => Vec::new(),
        };
        if let ProgramSpec::Path(path) = spec {
            files.push(path.clone());
        }
        files
    }

    /// Each language's name, and its version if a trivial program in it builds and runs.
    pub fn survey(&self) -> impl Iterator<Item = (&str, Result<&str>)> {
        self.toolchains.iter().map(|toolchain| {
            let tools = toolchain.check_health().and_then(|()| toolchain.tools());
            let version = tools.map(|tools| tools.version.lines().next().unwrap_or_default());
            (toolchain.language.name.as_str(), version)
        })
    }

    fn find(&self, spec: &ProgramSpec, options: &RunOptions) -> Result<Found> {
        let command = match spec {
            ProgramSpec::Command(line) => Command::of_line(line),
            ProgramSpec::Path(path) => {
                let metadata = path.metadata().map_err(|cause| cannot_read(path, cause))?;
                if metadata.is_dir() {
                    return self.find_in_folder(path, options);
                }
                if let Some(toolchain) = self.toolchain_for(path, options) {
                    let sources = Sources::of_file(path, &toolchain.language, options)?;
                    return Ok(Found::Sources(toolchain, sources));
                }
                if !is_executable(path) {
                    return Err(self.unknown(path));
                }
                Command::of_executable(path)
            }
        };
        command.map(Found::Command).map_err(|error| error.at(spec))
    }

    fn find_in_folder(&self, folder: &Path, options: &RunOptions) -> Result<Found> {
        let mut files = Vec::new();
        for file in disk::files_under(folder) {
            files.push(file.map_err(|(path, cause)| cannot_read(&path, cause))?);
        }
        let has_build_script = folder.join("build").is_file();
        let toolchain = if has_build_script || folder.join("run").is_file() {
            Toolchain::new(Language::of_scripts(has_build_script), &self.host)
        } else {
            let found = files
                .iter()
                .find_map(|file| self.toolchain_for(file, options));
            found.ok_or_else(|| self.unknown(folder))?
        };
        let sources = Sources::of_folder(folder, &files, &toolchain.language, options)?;
        Ok(Found::Sources(toolchain, sources))
    }

    /// A named language comes first, then the file's `#!` line, and then its extension.
    fn toolchain_for(&self, file: &Path, options: &RunOptions) -> Option<Arc<Toolchain>> {
        for name in options.languages {
            if let Some(named) = self.toolchain_where(|language| language.name == *name) {
                return Some(named);
            }
        }
        let (line, extension) = (shebang(file).unwrap_or_default(), extension(file));
        self.toolchain_where(|language| language.shebang.iter().any(|text| line.contains(text)))
            .or_else(|| self.toolchain_where(|language| language.extensions.contains(&extension)))
    }

    fn toolchain_where(&self, fits: impl Fn(&Language) -> bool) -> Option<Arc<Toolchain>> {
        let mut toolchains = self.toolchains.iter();
        toolchains.find(|one| fits(&one.language)).cloned()
    }

    fn unknown(&self, path: &Path) -> Error {
        let extensions = self.host.languages.iter().flat_map(|one| &one.extensions);
        let known = Vec::from_iter(extensions.map(|extension| format!(".{extension}"))).join(" ");
        Error::input(say!(
            "neither an executable nor a source in a known language ({known}). --languages FILE adds others",
            "실행 파일도 아니고, 아는 언어({known})의 소스도 아닙니다. --languages FILE로 언어를 추가할 수 있습니다"
        ))
        .at(path.display())
    }
}
