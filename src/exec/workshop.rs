//! Turns what a user names into a program that can be run.

use std::ffi::OsStr;
use std::fmt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::build::Bench;
use super::cache::Cache;
use super::command::Command;
use super::keeper::{Launch, Sandbox};
use super::language::{self, Language, Template};
use super::program::{Program, Submission};
use super::runner::Runner;
use super::source::Sources;
use super::toolchain::shebang;
use super::{Secrets, environment, grants};
use crate::disk::{self, cannot_read, extension};
use crate::model::{Error, Limits, Result};
use crate::text::say;

/// Below this, the keeper's own memory could pass for the program's after a quick start.
const LEAST_MB_FOR_QUICK_START: u64 = 16;

#[derive(Clone, Debug, PartialEq)]
pub enum Spec {
    /// A source, an executable, or a package's folder that holds one program.
    Path(PathBuf),
    Command(String),
}

impl Spec {
    pub fn parse(argument: &OsStr) -> Self {
        let line = argument
            .to_str()
            .and_then(|argument| argument.strip_prefix("cmd:"));
        line.map_or_else(
            || Self::Path(argument.into()),
            |line| Self::Command(line.to_owned()),
        )
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(path) => path.display().fmt(out),
            Self::Command(line) => write!(out, "cmd:{line}"),
        }
    }
}

/// The conditions under which one program is built and run.
#[derive(Clone)]
pub struct Terms {
    pub limits: Limits,
    pub time_bonus: bool,
    pub memory_bonus: bool,
    pub secrets: Arc<Secrets>,
    pub header_folders: Vec<PathBuf>,
    /// Names of languages, of which the first that is known overrides the file's extension.
    pub languages: &'static [&'static str],
    /// Whether peak memory is reported, rather than only held to its limit.
    pub reports_memory: bool,
}

impl Terms {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            time_bonus: false,
            memory_bonus: false,
            secrets: Arc::default(),
            header_folders: Vec::new(),
            languages: &[],
            reports_memory: false,
        }
    }

    fn limits_for(&self, language: &Language) -> Limits {
        let with_bonus = language.with_bonus(self.limits);
        Limits {
            time: if self.time_bonus {
                with_bonus.time
            } else {
                self.limits.time
            },
            memory_mb: if self.memory_bonus {
                with_bonus.memory_mb
            } else {
                self.limits.memory_mb
            },
            ..self.limits
        }
    }

    fn applied_to(&self, launch: Launch) -> Launch {
        Launch {
            quick_start: !self.reports_memory
                && launch.limits.memory_mb >= LEAST_MB_FOR_QUICK_START,
            ..launch
        }
    }
}

pub struct Workshop {
    benches: Vec<Arc<Bench>>,
    /// What the user has made readable; `None` turns the sandbox off.
    allowed: Option<Vec<PathBuf>>,
    cache: OnceLock<Result<Cache>>,
}

impl Workshop {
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

    pub fn prepare(self: &Arc<Self>, spec: &Spec, terms: &Terms) -> Result<Program> {
        let command = match spec {
            Spec::Command(line) => Command::of_line(line),
            Spec::Path(path) => match self.sources(path, terms)? {
                Some((bench, sources)) => return self.build(bench, sources, terms),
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
            terms.limits,
            self.sandbox(readable, true, &terms.secrets),
        );
        Ok(Program::of_command(
            Runner::new(terms.applied_to(launch), links.into_iter().collect()),
            self.clone(),
        ))
    }

    /// Whether a file found in a folder of submissions is one.
    pub fn is_program(&self, file: &Path) -> bool {
        self.bench(&extension(file)).is_some() || is_executable(file)
    }

    /// Tells programs apart by their contents, in the same way on any machine.
    pub fn fingerprint(&self, spec: &Spec, terms: &Terms) -> Result<blake3::Hash> {
        let command = match spec {
            Spec::Command(line) => Command::of_line(line)?,
            Spec::Path(path) => match self.sources(path, terms)? {
                Some((_, sources)) => return Ok(sources.fingerprint()),
                None => Command::of_executable(path)?,
            },
        };
        Ok(command.fingerprint.finalize())
    }

    /// The files whose change would change the program.
    pub fn files_of(&self, spec: &Spec) -> Vec<PathBuf> {
        match spec {
            Spec::Command(line) => Command::of_line(line)
                .map(|command| {
                    command
                        .readable
                        .into_iter()
                        .filter(|path| path.is_file())
                        .collect()
                })
                .unwrap_or_default(),
            Spec::Path(path) => {
                let sources = self.sources(path, &Terms::new(Limits::NONE)).ok().flatten();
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
        secrets: &Secrets,
    ) -> Option<Sandbox> {
        Some(grants::sandbox(
            self.allowed.clone()?.into_iter().chain(readable),
            forks,
            secrets,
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
    fn sources(&self, path: &Path, terms: &Terms) -> Result<Option<(Arc<Bench>, Sources)>> {
        if path
            .metadata()
            .map_err(|cause| cannot_read(path, cause))?
            .is_dir()
        {
            return self.sources_in_folder(path, terms).map(Some);
        }
        match self.bench_for(path, terms) {
            Some(bench) => Ok(Some((
                bench.clone(),
                Sources::of_file(path, &bench.language, &terms.header_folders)?,
            ))),
            None if is_executable(path) => Ok(None),
            None => Err(self.unknown(path)),
        }
    }

    fn bench_for(&self, file: &Path, terms: &Terms) -> Option<&Arc<Bench>> {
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
        terms
            .languages
            .iter()
            .copied()
            .find_map(named)
            .or_else(by_shebang)
            .or_else(|| self.bench(&extension(file)))
    }

    fn sources_in_folder(&self, folder: &Path, terms: &Terms) -> Result<(Arc<Bench>, Sources)> {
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
                .find_map(|file| self.bench_for(file, terms))
                .ok_or_else(|| self.unknown(folder))?
                .clone()
        };
        Sources::of_folder(folder, &files, &bench.language, &terms.header_folders)
            .map(|sources| (bench.clone(), sources))
    }

    fn build(
        self: &Arc<Self>,
        bench: Arc<Bench>,
        sources: Sources,
        terms: &Terms,
    ) -> Result<Program> {
        let limits = terms.limits_for(&bench.language);
        let built = match bench.build(self, &sources, &terms.secrets)? {
            Ok(folder) => {
                let launch = bench.launch(
                    self,
                    &bench.language.run,
                    &sources,
                    &[("dir", &folder)],
                    limits,
                    &terms.secrets,
                )?;
                Ok((Runner::new(terms.applied_to(launch), Vec::new()), folder))
            }
            Err(message) => Err(message),
        };
        Ok(Program::of_source(
            built,
            Submission {
                bench,
                sources,
                secrets: terms.secrets.clone(),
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

/// On some file systems every file is marked executable, so the first bytes must agree.
fn is_executable(file: &Path) -> bool {
    use std::io::Read;
    const MAGIC: [[u8; 4]; 3] = [
        *b"\x7fELF",
        [0xcf, 0xfa, 0xed, 0xfe],
        [0xca, 0xfe, 0xba, 0xbe],
    ];
    let mut start = [0; 4];
    // Java's class files begin as macOS's universal binaries do.
    file.metadata()
        .is_ok_and(|metadata| metadata.is_file() && metadata.permissions().mode() & 0o111 != 0)
        && extension(file) != "class"
        && (shebang(file).is_some()
            || std::fs::File::open(file)
                .and_then(|mut file| file.read_exact(&mut start))
                .is_ok()
                && MAGIC.contains(&start))
}
