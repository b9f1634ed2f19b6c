//! Finding a language's tools on this machine.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::command::on_path;
use super::language::Language;
use super::template::{Template, Values};
use crate::model::{Ending, Error, Limits, Result};
use crate::run::{Launch, Runner, environment, grants, interrupt};
use crate::text::{excerpt, say};

/// For the tools' own small jobs, such as telling their version.
pub const PROBE_LIMITS: Limits = Limits {
    time: Duration::from_secs(20),
    memory_mb: 2048,
    output_mb: 1,
};

/// Where one language's compiler and interpreter are installed.
#[derive(Default)]
pub struct Tools {
    paths: BTreeMap<String, PathBuf>,
    pub version: String,
    pub readable: Vec<PathBuf>,
}

impl Tools {
    pub fn find(language: &Language) -> Result<Self> {
        let mut tools = Self::default();
        for tool in language.commands().filter_map(Template::tool) {
            let Some(path) = on_path(tool) else {
                let cause = say!("`{tool}` is not on PATH", "PATH에 `{tool}`이(가) 없습니다");
                return Err(unusable(language, &cause));
            };
            tools.paths.insert(tool.to_owned(), path);
        }
        // A version manager's shim is slow to start, and picks a version by the current folder.
        if let Some(locate) = &language.locate
            && let Some(tool) = locate.tool()
        {
            let output = tools.probe(language, locate)?;
            let places = output.lines().rev().map(Path::new);
            for place in places.filter(|place| place.is_absolute()) {
                tools.readable.extend(grants::installation(place));
                let candidates = [place.to_owned(), place.join("bin").join(tool)];
                if let Some(real) = candidates.into_iter().find(|path| path.is_file()) {
                    tools.paths.insert(tool.to_owned(), real);
                }
            }
        }
        if let Some(version) = &language.version {
            tools.version = tools.probe(language, version)?;
        }
        for tool in tools.paths.values() {
            tools
                .readable
                .extend(grants::around_tool(tool, &language.reads));
        }
        Ok(tools)
    }

    /// Changes whenever a tool does.
    pub fn identity(&self) -> String {
        let mut identity = self.version.clone();
        for tool in self.paths.values() {
            let stamp = tool.metadata().map(|file| (file.len(), file.modified()));
            identity += &format!(" {:?} {stamp:?}", tool.canonicalize());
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
        let cause = match <Runner>::new(launch, Vec::new()).run(b"") {
            Ok(run) => {
                let output = excerpt(&[run.stdout, run.stderr].concat(), 4 << 10);
                if run.ending == Ending::Clean {
                    return Ok(output);
                }
                output
            }
            Err(error) => interrupt::check().map(|()| error.message)?,
        };
        let (line, cause) = (template.0.join(" "), cause.trim());
        let cause = say!(
            "`{line}` failed: {cause}",
            "`{line}` 실행에 실패했습니다: {cause}"
        );
        Err(unusable(language, &cause))
    }
}

fn unusable(language: &Language, cause: &str) -> Error {
    let name = &language.name;
    let advice = match &language.install {
        Some(install) => say!(". Install {install}", ". 다음을 설치하세요: {install}"),
        None => String::new(),
    };
    Error::judge(say!(
        "cannot judge {name} programs: {cause}{advice}",
        "{name} 프로그램을 채점할 수 없습니다. {cause}{advice}"
    ))
}
