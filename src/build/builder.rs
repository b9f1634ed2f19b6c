//! Turns what a user names into a program that can be run.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::command::{Command, is_executable, shebang};
use super::host::{BuildOptions, Host};
use super::language::{Language, Style};
use super::options::{ProgramSpec, RunOptions, Variant};
use super::program::Program;
use super::select;
use super::source::Sources;
use super::toolchain::Toolchain;
use crate::disk::{self, cannot_read, extension};
use crate::model::{Error, Limits, Listener, Result};
use crate::text::say;

/// Knows the languages, and prepares programs written in them.
pub struct Builder {
    host: Arc<Host>,
    toolchains: Vec<Arc<Toolchain>>,
    /// Those of submissions that get `--compiler-flags`.
    with_flags: Vec<Arc<Toolchain>>,
}

/// What a [`ProgramSpec`] turns out to name.
enum Found {
    Sources(Arc<Toolchain>, Sources),
    Command(Command),
}

impl Builder {
    pub fn new(options: BuildOptions, events: Arc<dyn Listener>) -> Result<Arc<Self>> {
        let host = Arc::new(Host::new(options, events)?);
        let (mut toolchains, mut with_flags) = (Vec::new(), Vec::new());
        for language in &host.languages {
            toolchains.push(Toolchain::new(language.clone(), Vec::new(), &host));
            let flags = &host.options.compiler_flags;
            let takes_flags = match host.chosen_language() {
                Some(chosen) => chosen.name == language.name,
                None => language.style == Style::C,
            };
            if takes_flags && !flags.is_empty() {
                with_flags.push(Toolchain::new(language.clone(), flags.clone(), &host));
            }
        }
        Ok(Arc::new(Self {
            host,
            toolchains,
            with_flags,
        }))
    }

    /// The folder that holds `testlib.h`, if the user named one.
    pub fn testlib(&self) -> Option<&Path> {
        self.host.options.testlib.as_deref()
    }

    pub fn events(&self) -> &Arc<dyn Listener> {
        &self.host.events
    }

    /// From now on, an executable sees as few of the user's variables as a source does.
    pub fn begin_class(&self) {
        self.host.judges_class.store(true, Ordering::Relaxed);
        if cfg!(windows) && self.host.options.allowed.is_some() {
            self.host.warn_once(say!(
                "there is no sandbox on Windows, so these programs can read and change your files. Judge other people's programs under WSL, or press Ctrl-C if you do not trust them",
                "Windows에는 샌드박스가 없어서 이 프로그램들이 내 파일을 읽고 바꿀 수 있습니다. 다른 사람의 프로그램은 WSL에서 채점하세요. 믿을 수 없다면 Ctrl-C를 누르세요"
            ));
        }
    }

    /// From now on, programs may run in warm runners. Only a search confirms what those say.
    pub fn allow_warm(&self, is_allowed: bool) {
        self.host.allows_warm.store(is_allowed, Ordering::Relaxed);
    }

    pub fn allows_warm(&self) -> bool {
        self.host.allows_warm.load(Ordering::Relaxed)
    }

    pub fn cache_folder(&self) -> Result<&Path> {
        Ok(self.host.cache()?.folder())
    }

    pub fn prepare(&self, spec: &ProgramSpec, options: &RunOptions) -> Result<Program> {
        self.host.check_sandbox()?;
        let found = self.find(spec, options)?;
        if !options.is_problem_program {
            self.warn_of_unused_flags(&found);
        }
        let (toolchain, mut sources) = match found {
            Found::Sources(toolchain, sources) => (toolchain, sources),
            Found::Command(command) => {
                return Ok(Program::of_command(command, options, &self.host));
            }
        };
        let can_sanitize = toolchain.language.style == Style::C && !options.is_problem_program;
        let build = |sources| {
            Program::of_sources(
                toolchain.clone(),
                sources,
                options.clone(),
                &Variant::default(),
            )
        };
        let mut program = build(sources.clone())?;
        // A neighbour such as Stack.java would hide the library's class, so only a missing one is added.
        if toolchain.language.style == Style::Java && program.folder().is_none() {
            let message = program.compiler_message();
            let is_missing = |file: &str| {
                let class = file.trim_end_matches(".java");
                let mut symbols = message
                    .lines()
                    .filter(|line| line.trim_start().starts_with("symbol:"));
                symbols.any(|line| line.split_whitespace().last() == Some(class))
                    || message.contains(&format!("package {class} does not exist"))
            };
            if sources.add_modules(Style::Java, is_missing)? {
                program = build(sources)?;
            }
        }
        if self.host.options.sanitizes && can_sanitize {
            program.sanitize()?;
        }
        Ok(program)
    }

    fn warn_of_unused_flags(&self, submission: &Found) {
        let (is_c, has_flags) = match submission {
            Found::Sources(toolchain, _) => (
                toolchain.language.style == Style::C,
                !toolchain.flags.is_empty(),
            ),
            Found::Command(_) => (false, false),
        };
        if self.host.options.sanitizes && !is_c {
            self.host.warn_once(say!(
                "--sanitize applies only to C and C++ sources",
                "--sanitize는 C와 C++ 소스에만 적용됩니다"
            ));
        }
        if !self.host.options.compiler_flags.is_empty() && !has_flags {
            self.host.warn_once(say!(
                "--compiler-flags applies only to C and C++ sources, or to the language of --language",
                "--compiler-flags는 C와 C++ 소스에만, --language를 주었다면 그 언어에만 적용됩니다"
            ));
        }
    }

    /// The name of the language that a file's extension stands for.
    pub fn language_name(&self, file: &Path) -> Option<&str> {
        Some(&self.host.language_of(&extension(file))?.name)
    }

    /// Whether a file found in a folder of submissions is one.
    pub fn is_program(&self, file: &Path) -> bool {
        self.host.language_of(&extension(file)).is_some() || is_executable(file)
    }

    /// Tells programs apart by their contents, in the same way on any machine.
    pub fn fingerprint(&self, spec: &ProgramSpec, options: &RunOptions) -> Result<blake3::Hash> {
        Ok(match self.find(spec, options)? {
            Found::Sources(toolchain, sources) => {
                let contents = format!("{} {}", sources.fingerprint(), toolchain.language.name);
                blake3::hash(contents.as_bytes())
            }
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
    pub fn versions(&self) -> impl Iterator<Item = (&str, Result<&str>)> {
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
            let file = file.map_err(|(path, cause)| cannot_read(&path, cause))?;
            let mut names = file.strip_prefix(folder).unwrap_or(&file).iter();
            if !names.any(|name| (options.skips_file)(&name.to_string_lossy())) {
                files.push(file);
            }
        }
        let has_build_script = folder.join("build").is_file();
        let toolchain = if has_build_script || folder.join("run").is_file() {
            Toolchain::new(
                Language::of_scripts(has_build_script),
                Vec::new(),
                &self.host,
            )
        } else {
            let entry = options.entry_point.as_ref().map(|name| folder.join(name));
            let mut candidates = entry.iter().chain(&files).filter(|file| {
                self.host.language_of(&extension(file)).is_some() || shebang(file).is_some()
            });
            let found = candidates.find_map(|file| self.toolchain_for(file, options));
            found.ok_or_else(|| self.unknown(folder))?
        };
        let sources = Sources::of_folder(folder, &files, &toolchain.language, options)?;
        Ok(Found::Sources(toolchain, sources))
    }

    fn toolchain_for(&self, file: &Path, options: &RunOptions) -> Option<Arc<Toolchain>> {
        let name = &select::language_of(&self.host, file, options)?.name;
        let with_flags = self
            .with_flags
            .iter()
            .filter(|_| !options.is_problem_program);
        let mut toolchains = with_flags.chain(&self.toolchains);
        toolchains.find(|one| one.language.name == *name).cloned()
    }

    fn unknown(&self, path: &Path) -> Error {
        let extensions = self.host.languages.iter().flat_map(|one| &one.extensions);
        let known = Vec::from_iter(extensions.map(|extension| format!(".{extension}"))).join(" ");
        Error::input(say!(
            "neither an executable nor a source in a known language ({known}). --language NAME chooses one, and --languages FILE adds others",
            "실행 파일도 아니고, 아는 언어({known})의 소스도 아닙니다. --language NAME으로 언어를 지정하거나 --languages FILE로 언어를 추가할 수 있습니다"
        ))
        .at(path.display())
    }
}
