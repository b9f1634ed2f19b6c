//! Languages as data: the built-in table, and a user's changes to it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use regex_lite::Regex;
use serde::Deserialize;

use crate::disk::read_toml;
use crate::model::{Error, Limits, Result};
use crate::text::say;

const BUILT_IN: &str = include_str!("languages.toml");
const PLACEHOLDERS: &[&str] = &[
    "dir",
    "source",
    "sources",
    "main",
    "optional",
    "memory_mb",
    "runner",
];

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    #[serde(skip)]
    pub name: String,
    pub extensions: Vec<String>,
    /// A source whose `#!` line holds this is in this language, whatever its extension says.
    pub shebang: Option<String>,
    pub install: Option<String>,
    pub locate: Option<Template>,
    pub version: Option<Template>,
    /// Tried in order until one succeeds.
    pub compile: Vec<Template>,
    pub compile_seconds: Option<u16>,
    /// Flags for `{optional}`; the first with which the canary compiles is used.
    pub optional: Vec<String>,
    pub run: Template,
    pub environment: BTreeMap<String, String>,
    /// More of the toolchain to make readable, from the folder above its `bin`.
    pub reads: Vec<PathBuf>,
    pub forks: bool,
    pub style: Style,
    pub time: Bonus,
    pub memory: Bonus,
    /// A program that prints `ok`. If it fails too, the toolchain is at fault and not a submission.
    pub canary: Option<String>,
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

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Warm {
    pub runner: WarmKind,
    pub run: Template,
    /// A source that matches is always run cold.
    #[serde(deserialize_with = "pattern")]
    pub unless: Regex,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WarmKind {
    ForkServer,
    ClassLoader,
}

fn pattern<'de, D: serde::Deserializer<'de>>(from: D) -> std::result::Result<Regex, D::Error> {
    Regex::new(&String::deserialize(from)?).map_err(serde::de::Error::custom)
}

/// A command line with `{placeholders}`, split into words before any is filled in.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct Template(pub Vec<String>);

impl TryFrom<String> for Template {
    type Error = String;

    fn try_from(line: String) -> std::result::Result<Self, String> {
        let mut names = line
            .split('{')
            .skip(1)
            .filter_map(|rest| Some(rest.split_once('}')?.0));
        let is_word = |name: &str| {
            !name.is_empty()
                && name
                    .chars()
                    .all(|letter| letter.is_ascii_lowercase() || letter == '_')
        };
        if let Some(name) = names.find(|name| is_word(name) && !PLACEHOLDERS.contains(name)) {
            let known = PLACEHOLDERS.join(", ");
            return Err(say!(
                "unknown placeholder {{{name}}}; there are {known}",
                "{{{name}}}은(는) 모르는 자리 표시자입니다. 쓸 수 있는 것: {known}"
            ));
        }
        super::command::split(&line).map(Self)
    }
}

impl Template {
    /// The program to look for on `PATH`, unless the command runs something that was built.
    pub fn tool(&self) -> Option<&str> {
        self.0
            .first()
            .map(String::as_str)
            .filter(|word| !word.starts_with(['{', '.']))
    }
}

impl Language {
    pub fn with_bonus(&self, limits: Limits) -> Limits {
        Limits {
            time: limits.time * self.time.times.into()
                + std::time::Duration::from_secs(self.time.plus.into()),
            memory_mb: limits.memory_mb * u64::from(self.memory.times)
                + u64::from(self.memory.plus),
            ..limits
        }
    }

    pub fn commands(&self) -> impl Iterator<Item = &Template> {
        self.compile
            .iter()
            .chain([&self.run])
            .chain(&self.locate)
            .chain(&self.version)
            .chain(self.warm.iter().map(|warm| &warm.run))
    }
}

/// Where a user's languages are looked for if no file is named.
pub fn default_file() -> Option<PathBuf> {
    Some(
        etcetera::choose_base_strategy()
            .ok()?
            .config_dir()
            .join("banrye/languages.toml"),
    )
}

/// The user's languages come first, so that they win an extension.
pub fn load(file: Option<&Path>) -> Result<Vec<Language>> {
    let mut built_in: BTreeMap<String, toml::Table> =
        toml::from_str(BUILT_IN).expect("the built-in table is valid");
    let mut languages = Vec::new();
    if let Some(file) = file
        .map(Path::to_owned)
        .or_else(|| default_file().filter(|file| file.exists()))
    {
        // Read as languages first, for errors that give the line.
        read_toml::<BTreeMap<String, Language>>(&file)?;
        for (name, changes) in read_toml::<BTreeMap<String, toml::Table>>(&file)? {
            let mut table = built_in.remove(&name).unwrap_or_default();
            let inherits = |key| !changes.contains_key(key);
            let (warm, locate, version) = (
                inherits("warm") && !inherits("run"),
                inherits("locate"),
                inherits("version"),
            );
            table.extend(changes);
            let mut language = language(name, table).map_err(|error| error.at(file.display()))?;
            // What was inherited for commands that have been replaced would go on using the old tools.
            let is_unused = |probe: &mut Template| {
                language
                    .compile
                    .iter()
                    .chain([&language.run])
                    .all(|command| command.tool() != probe.tool())
            };
            language.locate.take_if(|probe| locate && is_unused(probe));
            language
                .version
                .take_if(|probe| version && is_unused(probe));
            language.warm.take_if(|_| warm);
            languages.push(language);
        }
    }
    for (name, table) in built_in {
        languages.push(language(name, table)?);
    }
    Ok(languages)
}

fn language(name: String, table: toml::Table) -> Result<Language> {
    let mut language: Language = table.try_into().map_err(Error::input)?;
    if language.extensions.is_empty()
        || language.run.0.is_empty()
        || language.time.times == 0
        || language.memory.times == 0
    {
        return Err(Error::input(say!(
            "[{name}] needs `extensions` and `run`, and no `times` of 0",
            "[{name}]에는 `extensions`와 `run`이 있어야 하고, `times`는 0일 수 없습니다"
        )));
    }
    for extension in &mut language.extensions {
        *extension = extension.trim_start_matches('.').to_lowercase();
    }
    Ok(Language { name, ..language })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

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
        let languages = loaded("").unwrap();
        let bonuses = languages
            .iter()
            .map(|language| (language.name.as_str(), language.with_bonus(limits)));
        let bonuses: Vec<_> = bonuses
            .map(|(name, limits)| (name, limits.time.as_secs(), limits.memory_mb))
            .collect();
        assert_eq!(
            bonuses,
            [
                ("c", 1, 512),
                ("cpp", 1, 512),
                ("java", 3, 1040),
                ("javascript", 5, 1024),
                ("python", 5, 1056),
                ("python2", 5, 1056),
                ("rust", 1, 512)
            ]
        );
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
    fn a_slip_is_named_with_its_line() {
        for (text, parts) in [
            ("[c]\n\nrnu = 'x'", ["line 3", "rnu"]),
            ("[c]\nrun = '{exe}'", ["line 2", "{exe}"]),
            ("[go]\nrun = 'x'", ["[go]", "extensions"]),
        ] {
            let message = loaded(text).unwrap_err().message;
            assert!(parts.iter().all(|part| message.contains(part)), "{message}");
        }
    }
}
