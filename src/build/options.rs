//! What is to be run, and under which conditions.

use std::ffi::OsStr;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::language::Language;
use crate::model::Limits;
use crate::run::HiddenFiles;
use crate::run::unix::supervisor::Launch;

/// Below this, the supervisor's own memory could pass for the program's after a quick start.
const MIN_MB_FOR_QUICK_START: u64 = 16;

#[derive(Clone, Debug, PartialEq)]
pub enum ProgramSpec {
    /// A source, an executable, or a package's folder that holds one program.
    Path(PathBuf),
    Command(String),
}

impl ProgramSpec {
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
    pub hidden_files: Arc<HiddenFiles>,
    pub header_folders: Vec<PathBuf>,
    /// Names of languages, of which the first that is known overrides the file's extension.
    pub languages: &'static [&'static str],
    /// Whether peak memory is reported, rather than only held to its limit.
    pub reports_memory: bool,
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
            reports_memory: false,
        }
    }

    pub(super) fn limits_for(&self, language: &Language) -> Limits {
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

    pub(super) fn applied_to(&self, launch: Launch) -> Launch {
        Launch {
            quick_start: !self.reports_memory && launch.limits.memory_mb >= MIN_MB_FOR_QUICK_START,
            ..launch
        }
    }
}
