//! Languages as data.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use regex_lite::Regex;
use serde::Deserialize;

use super::template::Template;
use crate::model::Limits;
use crate::run::WarmKind;

/// How programs in one language are recognised, built and run. `docs/languages.md` describes each key.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    #[serde(skip)]
    pub name: String,
    pub extensions: Vec<String>,
    /// More extensions, of files that are in this language only if something else says so.
    pub accepts: Vec<String>,
    /// It gives those files the same meaning, so `--language` may apply it to a problem's own programs too.
    pub is_compatible: bool,
    /// A source whose `#!` line holds this is in this language, whatever its extension says.
    pub shebang: Option<String>,
    pub install: Option<String>,
    pub locate: Option<Template>,
    pub version: Option<Template>,
    /// Tried in order until one succeeds.
    pub compile: Vec<Template>,
    pub compile_seconds: Option<u16>,
    /// A folder in which the compiler keeps its own cache. Each build starts with the trivial program's.
    pub compiler_cache: Option<String>,
    /// Whether the compiler takes GCC's flags for precompiled C++ headers.
    pub precompiles: bool,
    /// Flags for `{optional}`; the first with which the trivial program compiles is used.
    pub optional: Vec<String>,
    pub run: Template,
    pub environment: BTreeMap<String, String>,
    /// The user's variables that list folders of headers or packages. They are passed on, and the folders are readable.
    pub search_paths: Vec<String>,
    /// More of the toolchain to make readable, from the folder above its `bin`.
    pub reads: Vec<PathBuf>,
    pub forks: bool,
    pub style: Style,
    pub time: Bonus,
    pub memory: Bonus,
    /// What the runtime needs for a small program. No memory limit is lower.
    pub min_memory_mb: u64,
    /// A program that prints `ok`. If it fails too, the toolchain is at fault and not a submission.
    #[serde(rename = "canary")]
    pub trivial_program: Option<String>,
    pub warm: Option<Warm>,
}

/// What must be known of a source in order to build it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Style {
    #[default]
    Plain,
    /// It may include local headers.
    C,
    /// It must be named for its public class, and run by the class that has `main`.
    Java,
    /// These three may use modules that lie beside the source.
    Python,
    Rust,
    Javascript,
}

/// How much more than a problem's limit a language gets.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bonus {
    pub times: u8,
    pub plus: u16,
}

impl Default for Bonus {
    fn default() -> Self {
        Self { times: 1, plus: 0 }
    }
}

/// How a language's warm runner is started.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Warm {
    pub runner: WarmKind,
    /// The default is the language's own `run`.
    pub run: Option<Template>,
    /// A source that matches is always run cold.
    #[serde(default, deserialize_with = "pattern")]
    pub unless: Option<Regex>,
}

fn pattern<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Option<Regex>, D::Error> {
    Regex::new(&String::deserialize(from)?)
        .map(Some)
        .map_err(serde::de::Error::custom)
}

impl Language {
    /// Stands for a folder that brings its own `run` script, and perhaps a `build` script.
    pub fn of_scripts(has_build: bool) -> Self {
        Self {
            compile: Vec::from_iter(has_build.then(|| Template(vec!["./build".into()]))),
            run: Template(vec!["{dir}/run".into()]),
            forks: true,
            ..Self::default()
        }
    }

    /// For the copy of a source whose own extension does not fit.
    pub fn extension(&self) -> &str {
        self.extensions
            .first()
            .or(self.accepts.first())
            .map_or("", String::as_str)
    }

    pub fn fits(&self, extension: &str) -> bool {
        self.extensions
            .iter()
            .chain(&self.accepts)
            .any(|own| own == extension)
    }

    /// A check of a script's syntax does not count.
    pub fn is_compiled(&self) -> bool {
        !self.compile.is_empty() && !self.run.mentions("{source}")
    }

    /// What may stand for `{optional}`, in the order to try.
    pub fn optional_flags(&self) -> impl Iterator<Item = Option<&str>> {
        self.optional
            .iter()
            .map(|flag| Some(flag.as_str()))
            .chain([None])
    }

    pub fn with_bonus(&self, limits: Limits) -> Limits {
        let (time, memory) = (self.time, self.memory);
        Limits {
            time: limits.time * time.times.into() + Duration::from_secs(time.plus.into()),
            // Baekjoon exempts these languages from its tightest limits.
            memory_mb: (limits.memory_mb * u64::from(memory.times) + u64::from(memory.plus))
                .max(2 * self.min_memory_mb),
            ..limits
        }
    }

    pub fn commands(&self) -> impl Iterator<Item = &Template> {
        let warm = self.warm.as_ref().and_then(|warm| warm.run.as_ref());
        let others = [
            Some(&self.run),
            self.locate.as_ref(),
            self.version.as_ref(),
            warm,
        ];
        self.compile.iter().chain(others.into_iter().flatten())
    }
}
