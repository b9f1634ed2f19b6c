//! Our own layout: `problem.toml`, the programs that it names, and a folder of cases.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::checker::{Checker, Protocol};
use super::layout::{Layout, Origin, OwnCase};
use crate::cases;
use crate::disk::{cannot_read, read_toml};
use crate::model::compare::TokenRules;
use crate::model::{Error, Result};
use crate::text::say;

pub const FILE: &str = "problem.toml";
const FORMAT: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    format: Option<u32>,
    name: Option<String>,
    time_limit: Option<f64>,
    memory_limit: Option<u64>,
    reference: Option<PathBuf>,
    #[serde(default)]
    generators: Vec<PathBuf>,
    validator: Option<PathBuf>,
    cases: Option<PathBuf>,
    checker: Option<CheckerTable>,
}

/// The empty braces make serde refuse other keys in those variants too.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", deny_unknown_fields)]
enum CheckerTable {
    Tokens {},
    Exact {},
    Float { tolerance: f64 },
    Testlib { program: PathBuf },
    Kattis { program: PathBuf },
}

pub fn read(folder: &Path, mut layout: Layout) -> Result<Layout> {
    let file = folder.join(FILE);
    let refuse = |cause: String| Error::input(cause).at(file.display());
    let existing = |name: PathBuf| {
        let path = folder.join(name);
        path.metadata()
            .map_err(|cause| cannot_read(&path, cause).at(file.display()))
            .map(|_| path)
    };
    let manifest: Manifest = read_toml(&file)?;
    if let Some(format) = manifest.format.filter(|&format| format != FORMAT) {
        return Err(refuse(say!(
            "this banrye reads format {FORMAT}, not {format}",
            "이 banrye는 형식 {FORMAT}만 읽습니다. 이 파일은 형식 {format}입니다"
        )));
    }
    if let Some(name) = manifest.name {
        if name.is_empty() || name.starts_with('.') || name.contains(['/', '\0']) {
            return Err(refuse(say!(
                "`name` must be fit to name a folder",
                "`name`은 폴더 이름으로 쓸 수 있어야 합니다"
            )));
        }
        layout.name = name;
    }
    layout.limit(&file, manifest.time_limit, manifest.memory_limit)?;
    layout.reference = manifest.reference.map(existing).transpose()?;
    layout.generators = manifest
        .generators
        .into_iter()
        .map(existing)
        .collect::<Result<_>>()?;
    layout.validators = manifest
        .validator
        .into_iter()
        .map(existing)
        .collect::<Result<_>>()?;
    layout.checker = match manifest.checker {
        None | Some(CheckerTable::Tokens {}) => Checker::Tokens(TokenRules::default()),
        Some(CheckerTable::Exact {}) => Checker::Lines,
        Some(CheckerTable::Float { tolerance }) if tolerance > 0.0 && tolerance < 1.0 => {
            Checker::Tokens(TokenRules {
                absolute_tolerance: Some(tolerance),
                relative_tolerance: Some(tolerance),
                ..TokenRules::default()
            })
        }
        Some(CheckerTable::Float { tolerance }) => {
            return Err(refuse(say!(
                "`tolerance` must be above 0 and below 1, such as 1e-6, not {tolerance}",
                "`tolerance`는 1e-6처럼 0보다 크고 1보다 작아야 하는데 {tolerance}입니다"
            )));
        }
        Some(CheckerTable::Testlib { program }) => {
            Checker::Program(Protocol::Testlib, existing(program)?)
        }
        Some(CheckerTable::Kattis { program }) => {
            Checker::Program(Protocol::Kattis, existing(program)?)
        }
    };
    let cases = manifest
        .cases
        .map(existing)
        .transpose()?
        .or_else(|| Some(folder.join("cases")).filter(|cases| cases.exists()));
    for cases in cases.iter().map(|cases| cases::find(cases)) {
        layout.cases.extend(
            cases?
                .into_iter()
                .map(|stored| OwnCase::new(stored, Origin::File)),
        );
    }
    Ok(layout)
}
