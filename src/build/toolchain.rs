//! Finding a language's tools on this machine.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::language::{Language, Template};
use crate::model::{Ending, Error, ErrorKind, Limits, Result};
use crate::run::unix::supervisor::{Launch, Scratch, Supervisor};
use crate::run::{environment, grants};
use crate::text::{excerpt, say};

const PROBE_LIMITS: Limits = Limits {
    time: Duration::from_secs(20),
    memory_mb: 2048,
    output_mb: 1,
};

#[derive(Clone, Debug, Default)]
pub struct Toolchain {
    tools: BTreeMap<String, PathBuf>,
    pub version: String,
    pub readable: Vec<PathBuf>,
}

/// The words that stand for each placeholder.
pub type Values<'a> = [(&'a str, Vec<OsString>)];

impl Toolchain {
    pub fn find(language: &Language) -> Result<Self> {
        let mut toolchain = Self::default();
        for tool in language.commands().filter_map(Template::tool) {
            let path = on_path(tool).ok_or_else(|| {
                unusable(
                    language,
                    &say!("`{tool}` is not on PATH", "PATH에 `{tool}`이(가) 없습니다"),
                )
            })?;
            toolchain.tools.insert(tool.to_owned(), path);
        }
        // A version manager's shim is slow to start, and picks a version by the current folder.
        if let Some((locate, tool)) = language
            .locate
            .as_ref()
            .and_then(|locate| Some((locate, locate.tool()?)))
        {
            let output = toolchain.probe(language, locate)?;
            for path in output
                .lines()
                .map(Path::new)
                .filter(|path| path.is_absolute())
                .rev()
            {
                toolchain.readable.extend(grants::installation(path));
                if let Some(real) = [path.to_owned(), path.join("bin").join(tool)]
                    .into_iter()
                    .find(|path| path.is_file())
                {
                    toolchain.tools.insert(tool.to_owned(), real);
                }
            }
        }
        if let Some(version) = &language.version {
            toolchain.version = toolchain.probe(language, version)?;
        }
        toolchain.readable.extend(
            toolchain
                .tools
                .values()
                .flat_map(|tool| grants::around_tool(tool, &language.reads)),
        );
        Ok(toolchain)
    }

    /// Changes whenever a tool does.
    pub fn identity(&self) -> String {
        let stamp = |tool: &PathBuf| {
            (
                tool.canonicalize().ok(),
                tool.metadata()
                    .ok()
                    .map(|file| (file.len(), file.modified().ok())),
            )
        };
        format!(
            "{} {:?}",
            self.version,
            self.tools.values().map(stamp).collect::<Vec<_>>()
        )
    }

    /// A placeholder that is a whole word may become any number of words.
    pub fn command(&self, template: &Template, values: &Values<'_>) -> Vec<OsString> {
        let value = |name: &str| {
            values
                .iter()
                .find(|(known, _)| *known == name)
                .map(|(_, words)| words)
        };
        let mut command = Vec::new();
        for word in &template.0 {
            if let Some(words) = word
                .strip_prefix('{')
                .and_then(|rest| value(rest.strip_suffix('}')?))
            {
                command.extend_from_slice(words);
                continue;
            }
            let mut pieces = word.split('{');
            let mut filled = OsString::from(pieces.next().unwrap_or_default());
            for piece in pieces {
                match piece
                    .split_once('}')
                    .and_then(|(name, rest)| Some((value(name)?, rest)))
                {
                    Some((words, rest)) => filled.extend([words.join(" ".as_ref()), rest.into()]),
                    None => filled.push(format!("{{{piece}")),
                }
            }
            command.push(filled);
        }
        if let Some(tool) = template.tool().and_then(|tool| self.tools.get(tool)) {
            command[0] = tool.into();
        }
        command
    }

    /// Runs one of the user's own tools, as their shell would.
    fn probe(&self, language: &Language, template: &Template) -> Result<String> {
        let launch = Launch {
            runs_in_judges_folder: true,
            ..Launch::new(
                self.command(template, &[]),
                environment::whole(),
                PROBE_LIMITS,
                None,
            )
        };
        let failed = |cause: &str| {
            unusable(
                language,
                &say!(
                    "`{}` failed: {cause}",
                    "`{}` 실행에 실패했습니다: {cause}",
                    template.0.join(" ")
                ),
            )
        };
        let run = Supervisor::start(&launch, Scratch::new(&std::env::temp_dir(), Vec::new())?)?
            .run(&[], b"");
        let run = run.map_err(|error| {
            if error.kind == ErrorKind::Interrupted {
                error
            } else {
                failed(&error.message)
            }
        })?;
        let output = excerpt(&[run.stdout, run.stderr].concat(), 4 << 10);
        if run.ending == Ending::Clean {
            Ok(output)
        } else {
            Err(failed(output.trim()))
        }
    }
}

pub fn on_path(tool: &str) -> Option<PathBuf> {
    std::path::absolute(which::which(tool).ok()?).ok()
}

/// What follows `#!`, if the file is a script.
pub fn shebang(file: &Path) -> Option<String> {
    let mut start = Vec::new();
    File::open(file)
        .ok()?
        .take(256)
        .read_to_end(&mut start)
        .ok()?;
    Some(
        String::from_utf8_lossy(start.strip_prefix(b"#!")?)
            .split('\n')
            .next()?
            .to_owned(),
    )
}

fn unusable(language: &Language, cause: &str) -> Error {
    let name = &language.name;
    let advice = language
        .install
        .as_ref()
        .map(|install| say!(". Install {install}", ". 다음을 설치하세요: {install}"))
        .unwrap_or_default();
    Error::judge(say!(
        "cannot judge {name} programs: {cause}{advice}",
        "{name} 프로그램을 채점할 수 없습니다. {cause}{advice}"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_never_split_or_filled_in_again() {
        let template =
            Template::try_from("cc {optional} -o{dir}/a '{ x }' {sources}".to_owned()).unwrap();
        let values = [
            ("optional", vec![]),
            ("dir", vec!["a b{sources}".into()]),
            ("sources", vec!["1.c".into(), "2.c".into()]),
        ];
        assert_eq!(
            Toolchain::default().command(&template, &values),
            ["cc", "-oa b{sources}/a", "{ x }", "1.c", "2.c"]
        );
    }
}
