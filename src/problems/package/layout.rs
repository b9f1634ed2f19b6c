//! What every kind of problem folder comes down to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::de::DeserializeOwned;

use super::checker::{Checker, Protocol};
use super::{kattis, manifest, testcase_ac};
use crate::build::Builder;
use crate::cases::StoredCase;
use crate::disk::{self, MAX_INPUT_MB, cannot_read, file_name};
use crate::model::compare::TokenRules;
use crate::model::{Error, Limits, Result};
use crate::text::say;

pub struct Layout {
    pub name: String,
    pub limits: Limits,
    pub has_language_bonus: bool,
    pub reference: Option<PathBuf>,
    /// Whether a stored answer stands even against the reference, which is then just a submission.
    pub answers_rule: bool,
    pub generators: Vec<PathBuf>,
    pub validators: Vec<PathBuf>,
    pub validator_protocol: Protocol,
    pub checker: Checker<PathBuf>,
    /// For inputs that are none of the problem's own cases.
    pub arguments: Arguments,
    pub cases: Vec<OwnCase>,
    /// By file name, the languages that a source is meant for.
    pub languages: BTreeMap<String, &'static [&'static str]>,
    /// Submissions that are folders.
    pub folder_programs: Vec<PathBuf>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Arguments {
    pub checker: Vec<String>,
    /// By a validator's name without its extension; the empty name stands for all.
    pub validators: BTreeMap<String, Vec<String>>,
}

pub struct OwnCase {
    pub stored: StoredCase,
    pub origin: Origin,
    pub arguments: Arguments,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    File,
    /// The case's input file is a program that prints the input.
    Program,
    NoInput,
}

impl OwnCase {
    pub fn new(stored: StoredCase, origin: Origin) -> Self {
        Self {
            stored,
            origin,
            arguments: Arguments::default(),
        }
    }
}

impl Layout {
    /// A problem of which nothing is known yet.
    pub fn named(name: String) -> Self {
        Self {
            name,
            limits: Limits {
                time: Duration::from_secs(2),
                memory_mb: 1024,
                // Any answer that a case can hold must be possible to print.
                output_mb: MAX_INPUT_MB,
            },
            has_language_bonus: true,
            reference: None,
            answers_rule: false,
            generators: Vec::new(),
            validators: Vec::new(),
            validator_protocol: Protocol::Testlib,
            checker: Checker::Tokens(TokenRules::default()),
            arguments: Arguments::default(),
            cases: Vec::new(),
            languages: BTreeMap::new(),
            folder_programs: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub fn read(folder: &Path, builder: &Builder) -> Result<Self> {
        let files = entries(folder)?;
        let blank = Self::named(file_name(
            &folder
                .canonicalize()
                .map_err(|cause| cannot_read(folder, cause))?,
        ));
        let has = |is_sign: fn(&str) -> bool| files.iter().any(|file| is_sign(&file_name(file)));
        if has(|name| name == manifest::FILE) {
            manifest::read(folder, blank)
        } else if has(|name| name == kattis::FILE) {
            kattis::read(folder, blank, builder)
        } else if has(|name| name == testcase_ac::FILE || name.starts_with("correct")) {
            testcase_ac::read(folder, &files, blank, builder)
        } else {
            Err(Error::input(say!(
                "not a problem folder: it has no problem.toml, problem.yaml, metadata.yaml or correct*. `banrye init` makes one",
                "문제 폴더가 아닙니다. problem.toml, problem.yaml, metadata.yaml, correct* 중 아무것도 없습니다. `banrye init`으로 만들 수 있습니다"
            ))
            .at(folder.display()))
        }
    }

    /// For a program that the problem can do without.
    pub fn skip(&mut self, program: &Path) {
        let program = program.display();
        self.warnings.push(say!(
            "{program} is in no known language, and is skipped",
            "{program}: 모르는 언어라 건너뜁니다"
        ));
    }

    /// Takes the limits that `file` states.
    pub fn limit(
        &mut self,
        file: &Path,
        seconds: Option<f64>,
        memory_mb: Option<u64>,
    ) -> Result<()> {
        let refuse = |cause| Error::input(cause).at(file.display());
        self.limits.time = seconds
            .map_or(Ok(self.limits.time), Limits::checked_time)
            .map_err(refuse)?;
        self.limits.memory_mb = memory_mb
            .map_or(Ok(self.limits.memory_mb), Limits::checked_memory)
            .map_err(refuse)?;
        Ok(())
    }
}

/// What is directly in a folder and not hidden, in name order.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = folder.read_dir().and_then(|entries| {
        entries
            .map(|entry| Ok(entry?.path()))
            .collect::<std::io::Result<Vec<_>>>()
    });
    let mut entries = listing.map_err(|cause| cannot_read(folder, cause))?;
    entries.retain(|entry| !file_name(entry).starts_with('.'));
    entries.sort();
    Ok(entries)
}

/// A file that is missing or holds only comments gives the default.
pub fn read_yaml<T: DeserializeOwned + Default>(file: &Path) -> Result<T> {
    if file.symlink_metadata().is_err() {
        return Ok(T::default());
    }
    let value = serde_norway::from_str::<Option<T>>(&disk::read_text(file)?);
    Ok(value
        .map_err(|cause| Error::input(cause).at(file.display()))?
        .unwrap_or_default())
}
