//! Languages as data: the built-in table, and a user's changes to it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use etcetera::BaseStrategy;
use regex_lite::Regex;
use serde::Deserialize;

use super::template::Template;
use crate::disk::read_toml;
use crate::model::{Error, Limits, Result};
use crate::text::say;

const BUILT_IN: &str = include_str!("languages.toml");
/// Users of 0.1.0 defined these themselves, so a whole definition of one inherits nothing.
const ONCE_USER_DEFINED: &[&str] = &["go", "kotlin", "pypy"];

/// How programs in one language are recognised, built and run. `docs/languages.md` describes each key.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    #[serde(skip)]
    pub name: String,
    pub extensions: Vec<String>,
    /// More extensions, of files that are in this language only if something else says so.
    pub accepts: Vec<String>,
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
}

/// How much more than a problem's limit a language gets.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bonus {
    times: u8,
    plus: u16,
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
    pub run: Template,
    /// A source that matches is always run cold.
    #[serde(deserialize_with = "pattern")]
    pub unless: Regex,
}

/// The warm runners that come with the judge.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WarmKind {
    ForkServer,
    ClassLoader,
}

fn pattern<'de, D: serde::Deserializer<'de>>(from: D) -> std::result::Result<Regex, D::Error> {
    Regex::new(&String::deserialize(from)?).map_err(serde::de::Error::custom)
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
        !self.compile.is_empty() && self.run.0.iter().all(|word| !word.contains("{source}"))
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
            memory_mb: limits.memory_mb * u64::from(memory.times) + u64::from(memory.plus),
            ..limits
        }
    }

    pub fn commands(&self) -> impl Iterator<Item = &Template> {
        let warm = self.warm.as_ref().map(|warm| &warm.run);
        let others = [
            Some(&self.run),
            self.locate.as_ref(),
            self.version.as_ref(),
            warm,
        ];
        self.compile.iter().chain(others.into_iter().flatten())
    }

    fn of_table(name: String, table: toml::Table) -> Result<Self> {
        let mut language: Self = table.try_into().map_err(Error::input)?;
        let has_zero = language.time.times == 0 || language.memory.times == 0;
        if language.extension().is_empty() || language.run.0.is_empty() || has_zero {
            return Err(Error::input(say!(
                "[{name}] needs `extensions` and `run`, and no `times` of 0",
                "[{name}]에는 `extensions`와 `run`이 있어야 하고, `times`는 0일 수 없습니다"
            )));
        }
        for extension in language.extensions.iter_mut().chain(&mut language.accepts) {
            *extension = extension.trim_start_matches('.').to_lowercase();
        }
        Ok(Self { name, ..language })
    }

    /// What was inherited for commands that have been replaced would go on using the old tools.
    fn drop_stale(&mut self, changes: &toml::Table) {
        let commands = self.compile.iter().chain([&self.run]);
        let tools: Vec<_> = commands.map(Template::tool).collect();
        for (key, probe) in [("locate", &mut self.locate), ("version", &mut self.version)] {
            probe.take_if(|probe| !changes.contains_key(key) && !tools.contains(&probe.tool()));
        }
        if changes.contains_key("compile") && !changes.contains_key("precompiles") {
            self.precompiles &= self
                .compile
                .iter()
                .all(|command| command.tool() == Some("g++"));
        }
        if changes.contains_key("run") && !changes.contains_key("warm") {
            self.warm = None;
        }
    }
}

/// Where a user's languages are looked for if no file is named.
pub fn default_file() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(folders.config_dir().join("banrye/languages.toml"))
}

/// The user's languages come first, so that theirs is used if two claim an extension.
pub fn load(file: Option<&Path>) -> Result<Vec<Language>> {
    let mut built_in: BTreeMap<String, toml::Table> =
        toml::from_str(BUILT_IN).expect("the built-in table is valid");
    let mut languages = Vec::new();
    let usual = default_file().filter(|file| file.exists());
    if let Some(file) = file.or(usual.as_deref()) {
        // Read as languages first, for errors that give the line.
        read_toml::<BTreeMap<String, Language>>(file)?;
        for (name, changes) in read_toml::<BTreeMap<String, toml::Table>>(file)? {
            let mut table = built_in.remove(&name).unwrap_or_default();
            let is_whole = changes.contains_key("extensions") && changes.contains_key("run");
            if is_whole && ONCE_USER_DEFINED.contains(&name.as_str()) {
                table.clear();
            }
            table.extend(changes.clone());
            let mut language =
                Language::of_table(name, table).map_err(|error| error.at(file.display()))?;
            language.drop_stale(&changes);
            languages.push(language);
        }
    }
    for (name, table) in built_in {
        languages.push(Language::of_table(name, table)?);
    }
    Ok(languages)
}

/// The language that a user means by its name, its extension or its interpreter.
pub fn named<'a>(languages: &'a [Language], name: &str) -> Result<&'a Language> {
    let word = name.to_lowercase();
    let by_name = languages.iter().find(|one| one.name.to_lowercase() == word);
    let by_extension = languages.iter().find(|one| one.extensions.contains(&word));
    let by_tool = languages.iter().find(|one| one.run.tool() == Some(&word));
    by_name.or(by_extension).or(by_tool).ok_or_else(|| {
        let known = Vec::from_iter(languages.iter().map(|one| one.name.as_str())).join(", ");
        Error::input(say!(
            "--language: unknown language `{name}`; there are {known}",
            "--language: `{name}`은(는) 모르는 언어입니다. 쓸 수 있는 언어: {known}"
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn loaded(text: &str) -> Result<Vec<Language>> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        load(Some(file.path()))
    }

    #[test]
    fn slower_languages_get_their_bonus() {
        let limits = Limits {
            time: Duration::from_secs(1),
            memory_mb: 512,
            output_mb: 8,
        };
        let mut bonuses = String::new();
        for language in loaded("").unwrap() {
            let (name, limits) = (&language.name, language.with_bonus(limits));
            bonuses += &format!("{name} {:?} {}, ", limits.time, limits.memory_mb);
        }
        let expected = "c 1s 512, cpp 1s 512, go 3s 1024, java 3s 1040, javascript 5s 1024, \
            kotlin 3s 1040, pypy 5s 1152, python 5s 1056, python2 5s 1056, rust 1s 512, ";
        assert_eq!(bonuses, expected);
    }

    #[test]
    fn a_changed_command_keeps_the_other_keys_but_not_the_warm_runner() {
        let python = loaded("[python]\nrun = 'pypy3 {dir}/{source}'")
            .unwrap()
            .remove(0);
        assert_eq!((python.run.tool(), python.time.times), (Some("pypy3"), 3));
        assert!(python.warm.is_none());
    }

    #[test]
    fn a_users_own_go_is_not_mixed_with_the_built_in_one() {
        let own = loaded("[go]\nextensions = ['go']\nrun = 'go run {dir}/{source}'")
            .unwrap()
            .remove(0);
        assert!(own.compile.is_empty() && own.environment.is_empty() && own.memory.plus == 0);
        let changed = loaded("[go]\ntime = { plus = 9 }").unwrap().remove(0);
        assert!(!changed.compile.is_empty() && changed.time.plus == 9);
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        for (text, parts) in [
            ("[c]\n\nrnu = 'x'", ["line 3", "rnu"]),
            ("[c]\nrun = '{exe}'", ["line 2", "{exe}"]),
            ("[zig]\nrun = 'x'", ["[zig]", "extensions"]),
        ] {
            let message = loaded(text).unwrap_err().message;
            assert!(parts.iter().all(|part| message.contains(part)), "{message}");
        }
    }
}
