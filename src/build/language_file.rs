//! Reading the built-in table of languages, and a user's changes to it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::language::Language;
use super::template::Template;
use super::windows;
use crate::disk::read_toml;
use crate::model::{Error, Result};
use crate::run::WarmKind;
use crate::text::say;

const BUILT_IN: &str = include_str!("languages.toml");
/// Users of 0.1.0 defined these themselves, so a whole definition of one inherits nothing.
const ONCE_USER_DEFINED: &[&str] = &["go", "kotlin", "pypy"];

/// Where a user's languages are looked for if no file is named.
pub fn default_file() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(folders.config_dir().join("banrye").join("languages.toml"))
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
            let mut language = of_table(name, table).map_err(|error| error.at(file.display()))?;
            drop_stale(&mut language, &changes);
            languages.push(language);
        }
    }
    for (name, table) in built_in {
        languages.push(of_table(name, table)?);
    }
    if cfg!(windows) {
        languages.iter_mut().for_each(windows::adapt);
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
            "--language: `{name}` 언어는 없습니다. 쓸 수 있는 언어: {known}"
        ))
    })
}

fn of_table(name: String, table: toml::Table) -> Result<Language> {
    let mut language: Language = table.try_into().map_err(Error::input)?;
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
    Ok(Language { name, ..language })
}

/// What was inherited for commands that have been replaced would go on using the old tools.
fn drop_stale(language: &mut Language, changes: &toml::Table) {
    let commands = language.compile.iter().chain([&language.run]);
    let tools: Vec<_> = commands.map(Template::tool).collect();
    for (key, probe) in [
        ("locate", &mut language.locate),
        ("version", &mut language.version),
    ] {
        probe.take_if(|probe| !changes.contains_key(key) && !tools.contains(&probe.tool()));
    }
    if changes.contains_key("compile") && !changes.contains_key("precompiles") {
        language.precompiles &= language
            .compile
            .iter()
            .all(|command| command.tool() == Some("g++"));
    }
    let is_linked_in = language
        .warm
        .as_ref()
        .is_some_and(|warm| warm.runner == WarmKind::Reset);
    let is_stale = changes.contains_key("run") || is_linked_in && changes.contains_key("compile");
    if is_stale && !changes.contains_key("warm") {
        language.warm = None;
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::model::Limits;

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
