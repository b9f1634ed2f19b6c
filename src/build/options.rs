//! What is to be run, and under which conditions.

use std::ffi::OsStr;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::language::Language;
use super::sanitize;
use crate::model::Limits;
use crate::run::{HiddenFiles, Launch};

/// A program as the user or a problem names it.
#[derive(Clone, Debug, PartialEq)]
pub enum ProgramSpec {
    /// A source, an executable, or a package's folder that holds one program.
    Path(PathBuf),
    Command(String),
}

impl ProgramSpec {
    pub fn parse(argument: &OsStr) -> Self {
        match argument.to_str().and_then(|text| text.strip_prefix("cmd:")) {
            Some(line) => Self::Command(line.to_owned()),
            None => Self::Path(argument.into()),
        }
    }
}

impl fmt::Display for ProgramSpec {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(path) => path.display().fmt(out),
            Self::Command(line) => write!(out, "cmd:{line}"),
        }
    }
}

/// The conditions under which one program is built and run.
#[derive(Clone)]
pub struct RunOptions {
    pub limits: Limits,
    pub time_bonus: bool,
    pub memory_bonus: bool,
    /// Names of languages, and the MB that this problem adds to their memory bonus.
    pub extra_memory_mb: &'static [(&'static str, u64)],
    pub hidden_files: Arc<HiddenFiles>,
    pub header_folders: Vec<PathBuf>,
    /// Names of languages, of which the first that is installed overrides the file's extension.
    pub languages: &'static [&'static str],
    /// Otherwise only the beginning and the end of a long standard error are kept.
    pub keeps_all_errors: bool,
    /// A reference, generator, validator or checker. The flags that are meant for submissions pass it by.
    pub is_problem_program: bool,
    /// In a folder: the file or the Java class in which the program starts.
    pub entry_point: Option<String>,
    /// In a folder: whether a file or subfolder of this name is no part of the program.
    pub skips_file: fn(&str) -> bool,
    /// Whether the program finds the files of its folder in its working folder.
    pub works_among_own_files: bool,
}

impl RunOptions {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            time_bonus: false,
            memory_bonus: false,
            hidden_files: Arc::default(),
            header_folders: Vec::new(),
            languages: &[],
            extra_memory_mb: &[],
            keeps_all_errors: false,
            is_problem_program: false,
            entry_point: None,
            skips_file: |_| false,
            works_among_own_files: false,
        }
    }

    pub(super) fn limits_for(&self, language: &Language) -> Limits {
        let (mut limits, with_bonus) = (self.limits, language.with_bonus(self.limits));
        if self.time_bonus {
            limits.time = with_bonus.time;
        }
        if self.memory_bonus {
            let extra = self
                .extra_memory_mb
                .iter()
                .find(|(name, _)| *name == language.name);
            limits.memory_mb = with_bonus.memory_mb + extra.map_or(0, |(_, more)| *more);
        }
        limits.memory_mb = limits.memory_mb.max(language.min_memory_mb);
        limits
    }

    pub(super) fn apply(&self, mut launch: Launch) -> Launch {
        launch.keeps_all_errors = self.keeps_all_errors;
        launch
    }
}

/// Another way to build and run a source, for finding out why it fails. The default changes nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variant {
    /// Replaces the text of the file in which the program starts.
    pub text: Option<String>,
    /// Names and texts of files to put beside it. Those in its language are compiled with it.
    pub files: Vec<(String, String)>,
    /// Flags that end the compile command.
    pub flags: Vec<String>,
    /// Leaves out the language's optional flag, which asks for static linking.
    pub is_dynamic: bool,
    pub environment: Vec<(String, String)>,
    /// Words of the run command that come just before the script or main class. They may use `{dir}`.
    pub wrapper: Vec<String>,
    /// Exact limits, in place of the program's own.
    pub limits: Option<Limits>,
    /// Unless `limits` are given, the program's own are raised by what sanitizers need.
    pub needs_room: bool,
    /// First tries only the headers that it seems to need, in place of `bits/stdc++.h`.
    pub narrows_headers: bool,
    /// Tries only this one of the language's compile commands. If that fails, the message is the
    /// start of every line that names the source, however many there are.
    pub only_command: Option<usize>,
}

impl Variant {
    /// C or C++ with the address and undefined-behaviour sanitizers, and the library's assertions.
    pub fn sanitized() -> Self {
        let environment = sanitize::ENVIRONMENT.iter();
        Self {
            flags: sanitize::FLAGS
                .iter()
                .map(|&flag| flag.to_owned())
                .collect(),
            is_dynamic: true,
            environment: environment
                .map(|&(name, value)| (name.into(), value.into()))
                .collect(),
            needs_room: true,
            narrows_headers: true,
            ..Self::default()
        }
    }
}
