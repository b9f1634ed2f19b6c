//! Finding a language's tools on this machine.

use std::collections::BTreeMap;
use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::command::{all_on_path, on_path};
use super::language::{Language, Style};
use super::libraries::folders_in;
use super::template::{Template, Values, fill_word};
use super::windows;
use crate::disk::RealPath;
use crate::model::{Ending, Error, Limits, Result};
use crate::run::{Launch, Runner, environment, grants};
use crate::text::{excerpt, say};

/// For the tools' own small jobs, such as telling their version.
pub const PROBE_LIMITS: Limits = Limits {
    time: Duration::from_secs(20),
    memory_mb: 2048,
    output_mb: 1,
};

/// Signs that a tool is installed, but may not map the memory that it needs.
const OUT_OF_ADDRESSES: &[&str] = &[
    "ould not reserve",
    "ould not allocate",
    "ailed to reserve",
    "ailed to map",
    "annot allocate memory",
    "insufficient memory",
    "out of memory",
];

/// Where one language's compiler and interpreter are installed.
#[derive(Default)]
pub struct Tools {
    paths: BTreeMap<String, PathBuf>,
    pub version: String,
    pub readable: Vec<PathBuf>,
    /// From `--include`.
    pub include_folders: Vec<PathBuf>,
    /// Those, and the other folders that only a C compiler reads.
    pub header_folders: Vec<PathBuf>,
    /// The language's `search_paths` that the user has set.
    search_paths: Vec<OsString>,
}

impl Tools {
    pub fn find(language: &Language, include_folders: &[PathBuf]) -> Result<Self> {
        let mut tools = Self::default();
        for tool in language.commands().filter_map(Template::tool) {
            let Some(path) = candidates(tool).next().or_else(|| newest_numbered(tool)) else {
                let cause = say!(
                    "`{tool}` is not on PATH",
                    "PATH에서 `{tool}` 명령을 찾을 수 없습니다"
                );
                return Err(unusable(language, &cause));
            };
            tools.paths.insert(tool.to_owned(), path);
        }
        tools.locate(language)?;
        if cfg!(windows) && language.style == Style::Javascript {
            tools.enlarge_stack(language);
        }
        if let Some(version) = &language.version {
            tools.version = tools.probe(language, version)?;
            // On macOS `g++` is Clang, and Homebrew's GCC is `g++-15` or the like.
            if let Some(tool @ ("gcc" | "g++")) = version.tool()
                && tools.version.contains("clang")
                && let Some(real) = newest_numbered(tool)
            {
                tools.paths.insert(tool.to_owned(), real);
                tools.version = tools.probe(language, version)?;
            }
        }
        for tool in tools.paths.values() {
            tools
                .readable
                .extend(grants::around_tool(tool, &language.reads));
        }
        tools.add_search_paths(language, include_folders);
        Ok(tools)
    }

    /// For the compiler and the program.
    pub fn environment(&self, language: &Language, values: &Values) -> Vec<OsString> {
        let mut own = language.environment.clone();
        for value in own.values_mut() {
            *value = fill_word(value, values).display().to_string();
        }
        [environment::narrow(&own), self.search_paths.clone()].concat()
    }

    /// A version manager's shim is slow to start, and picks a version by the current folder.
    fn locate(&mut self, language: &Language) -> Result<()> {
        let Some(locate) = &language.locate else {
            return Ok(());
        };
        let tool = locate.tool().unwrap_or_default();
        let mut answer = self.probe(language, locate);
        // On Windows, the first `python` may be only a stub that opens the Store.
        for other in candidates(tool).skip(1).filter(|_| cfg!(windows)) {
            if answer.is_err() {
                self.paths.insert(tool.to_owned(), other);
                answer = self.probe(language, locate).or(answer);
            }
        }
        for line in answer?.lines().rev() {
            let place = Path::new(line);
            if let Some(packages) = line.strip_prefix("reads ") {
                self.readable.push(packages.into());
            } else if place.is_absolute() {
                self.readable.extend(grants::installation(place));
                let candidates = [
                    place.to_owned(),
                    place.join("bin").join(format!("{tool}{EXE_SUFFIX}")),
                ];
                if let Some(real) = candidates.into_iter().find(|path| path.is_file()) {
                    self.paths.insert(tool.to_owned(), real);
                }
            }
        }
        Ok(())
    }

    /// Node's `--stack-size` only says how much of the executable's own stack it may use.
    fn enlarge_stack(&mut self, language: &Language) {
        if let Some((tool, version)) = language.run.tool().zip(language.version.as_ref())
            && let Some(own) = self.paths.get(tool).cloned()
            && let Some(copy) = windows::with_large_stack(&own)
        {
            self.paths.insert(tool.to_owned(), copy);
            if self.probe(language, version).is_err() {
                self.paths.insert(tool.to_owned(), own);
            }
        }
    }

    fn add_search_paths(&mut self, language: &Language, include_folders: &[PathBuf]) {
        let mut all = Vec::new();
        for name in &language.search_paths {
            let folders = folders_in(name);
            if !folders.is_empty()
                && !language.environment.contains_key(name)
                && let Ok(list) = env::join_paths(&folders)
            {
                self.search_paths
                    .push([name.into(), list].join("=".as_ref()));
                all.extend(folders);
            }
        }
        if language.style == Style::C {
            self.include_folders = include_folders.to_vec();
            self.header_folders = [include_folders, &all].concat();
        } else {
            self.readable.extend(all);
        }
    }

    /// Changes whenever a tool does.
    pub fn identity(&self) -> String {
        let mut identity = format!(
            "{} {:?} {:?}",
            self.version, self.search_paths, self.include_folders
        );
        for tool in self.paths.values() {
            let stamp = tool.metadata().map(|file| (file.len(), file.modified()));
            identity += &format!(" {:?} {stamp:?}", tool.real_path());
        }
        identity
    }

    pub fn command(&self, template: &Template, values: &Values) -> Vec<OsString> {
        let mut command = template.fill(values);
        if let Some(tool) = template.tool().and_then(|tool| self.paths.get(tool)) {
            command[0] = tool.into();
        }
        command
    }

    /// Runs one of the user's own tools, as their shell would.
    fn probe(&self, language: &Language, template: &Template) -> Result<String> {
        let command = self.command(template, &Values::new());
        let mut launch = Launch::new(command, environment::whole(), PROBE_LIMITS);
        launch.runs_in_judges_folder = true;
        let run = <Runner>::new(launch, Vec::new()).run(b"");
        let line = template.0.join(" ");
        let run = run.map_err(|error| error.at(format_args!("`{line}`")))?;
        let output = excerpt(&[run.stdout, run.stderr].concat(), 32 << 10);
        if run.ending == Ending::Clean {
            return Ok(output);
        }
        let cause = output.trim();
        let cause = say!(
            "`{line}` failed: {cause}",
            "`{line}` 실행에 실패했습니다: {cause}"
        );
        if OUT_OF_ADDRESSES.iter().any(|sign| output.contains(sign)) {
            return Err(Error::judge(say!(
                "{cause}\nIt could not get the memory that it needs. Is there a limit on it (ulimit -v)?",
                "{cause}\n필요한 메모리를 얻지 못했습니다. 메모리에 제한이 걸려 있는지(ulimit -v) 확인하세요"
            )));
        }
        Err(unusable(language, &cause))
    }
}

fn candidates(tool: &str) -> impl Iterator<Item = PathBuf> {
    let names = if cfg!(windows) {
        windows::names_of(tool)
    } else {
        vec![tool]
    };
    names.into_iter().flat_map(all_on_path)
}

/// The `TOOL-NN` on `PATH` with the highest number.
fn newest_numbered(tool: &str) -> Option<PathBuf> {
    (5..40)
        .rev()
        .find_map(|number| on_path(&format!("{tool}-{number}")))
}

fn unusable(language: &Language, cause: &str) -> Error {
    let name = &language.name;
    let advice = match &language.install {
        Some(install) => say!("\nInstall {install}", "\n다음을 설치하세요: {install}"),
        None => String::new(),
    };
    Error::judge(say!(
        "cannot judge {name} programs: {cause}{advice}",
        "{name} 프로그램을 채점할 수 없습니다. {cause}{advice}"
    ))
}
