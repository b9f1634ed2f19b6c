//! Our own layout: `problem.toml`, the programs that it names, cases and solutions.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::{Spanned, Table, Value};

use crate::build::{Builder, ProgramSpec};
use crate::cases;
use crate::disk::{self, cannot_read, file_name};
use crate::model::compare::TokenRules;
use crate::model::{Error, Result};
use crate::problems::input_format::Format;
use crate::problems::package::checker::Checker;
use crate::problems::package::layout::{Layout, entries};
use crate::problems::package::protocol::Protocol;
use crate::problems::package::samples::{self, Samples};
use crate::problems::package::solutions::{Expectation, Solution};
use crate::sources::gives_language_bonus;
use crate::text::say;

pub const FILE: &str = "problem.toml";
const FORMAT: u32 = 1;
const KINDS: &[&str] = &["tokens", "exact", "float", "testlib", "kattis"];
const USUAL_TOLERANCE: f64 = 1e-6;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    format: Option<u32>,
    name: Option<String>,
    time_limit: Option<f64>,
    memory_limit: Option<u64>,
    language_bonus: Option<bool>,
    statement: Option<PathBuf>,
    reference: Option<PathBuf>,
    #[serde(default)]
    generators: Vec<PathBuf>,
    validator: Option<PathBuf>,
    cases: Option<PathBuf>,
    checker: Option<Spanned<Value>>,
    tolerance: Option<f64>,
    interactor: Option<Spanned<Value>>,
    input_format: Option<String>,
}

/// The empty braces make serde refuse other keys in that variant too.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", deny_unknown_fields)]
enum CheckerTable {
    Tokens {
        #[serde(default)]
        ignore_case: bool,
    },
    Exact {},
    Float {
        tolerance: Option<f64>,
        #[serde(default)]
        ignore_case: bool,
    },
    Testlib {
        program: PathBuf,
    },
    Kattis {
        program: PathBuf,
    },
}

pub fn checked_tolerance(tolerance: f64) -> std::result::Result<f64, String> {
    if tolerance > 0.0 && tolerance < 1.0 {
        return Ok(tolerance);
    }
    Err(say!(
        "`tolerance` must be above 0 and below 1, such as 1e-6, not {tolerance}",
        "`tolerance`는 1e-6처럼 0보다 크고 1보다 작아야 하는데 {tolerance}입니다"
    ))
}

pub fn read(folder: &Path, mut layout: Layout, builder: &Builder) -> Result<Layout> {
    let file = folder.join(FILE);
    let text = disk::read_text(&file)?;
    let reader = Reader {
        folder,
        text: &text,
    };
    let manifest =
        toml::from_str(&text).map_err(|cause| Error::input(cause.to_string().trim_end()));
    let manifest: Manifest = manifest.map_err(|error| error.at(file.display()))?;
    layout.limit(&file, manifest.time_limit, manifest.memory_limit)?;
    reader
        .take_settings(&manifest, &mut layout)
        .map_err(|error| error.at(file.display()))?;
    let usual = folder.join("cases");
    match &manifest.cases {
        Some(cases) => {
            let cases = reader
                .existing(cases)
                .map_err(|error| error.at(file.display()))?;
            add_cases(&cases, &mut layout)?;
        }
        None if usual.exists() => add_cases(&usual, &mut layout)?,
        None => {
            let can_answer = layout.has_reference_flag
                || layout.reference.is_some()
                || layout.interactor.is_some();
            Samples::near(folder, &[], builder)?.add_to(&mut layout, can_answer)?;
        }
    }
    layout.solutions = solutions(&folder.join("solutions"), builder)?;
    Ok(layout)
}

fn add_cases(folder: &Path, layout: &mut Layout) -> Result<()> {
    let mut cases = cases::find(folder)?;
    if layout.reference.is_some() {
        for case in cases.iter_mut().filter(|case| case.has_doubtful_answer()) {
            case.expected = None;
        }
    }
    layout.warnings.extend(cases::unread_settings(&cases));
    layout.add_cases(cases);
    Ok(())
}

/// One `problem.toml`, and the folder that its paths start from.
struct Reader<'a> {
    folder: &'a Path,
    text: &'a str,
}

impl Reader<'_> {
    fn take_settings(&self, manifest: &Manifest, layout: &mut Layout) -> Result<()> {
        if let Some(format) = manifest.format.filter(|&format| format != FORMAT) {
            return Err(Error::input(say!(
                "this banrye reads format {FORMAT}, not {format}",
                "이 banrye는 형식 {FORMAT}만 읽습니다. 이 파일은 형식 {format}입니다"
            )));
        }
        if let Some(name) = &manifest.name {
            if name.is_empty() || name.starts_with('.') || name.contains(['/', '\0']) {
                return Err(Error::input(say!(
                    "`name` must be fit to name a folder",
                    "`name`은 폴더 이름으로 쓸 수 있어야 합니다"
                )));
            }
            layout.name.clone_from(name);
        }
        // `listen` heads the file with the problem's address, which tells the judge.
        let mut heading = self.text.lines().map_while(|line| line.strip_prefix("# "));
        let by_address = heading.find_map(gives_language_bonus);
        layout.has_language_bonus = manifest.language_bonus.or(by_address).unwrap_or(true);
        layout.statement = match &manifest.statement {
            Some(file) => Some(self.existing(file)?),
            None => samples::statement_in(self.folder),
        };
        layout.reference = self.programs(&manifest.reference)?.pop();
        layout.generators = self.programs(&manifest.generators)?;
        layout.validators = self.programs(&manifest.validator)?;
        if let Some(value) = &manifest.checker {
            layout.checker = self
                .checker(value.get_ref())
                .map_err(|error| self.at_key("checker", value, error))?;
        }
        if let Some(tolerance) = manifest.tolerance {
            let Checker::Tokens(rules) = &mut layout.checker else {
                return Err(Error::input(say!(
                    "`tolerance` goes only with a checker of kind `tokens` or `float`",
                    "`tolerance`는 체커가 `tokens`나 `float`일 때만 쓸 수 있습니다"
                )));
            };
            *rules = rules.within(checked_tolerance(tolerance).map_err(Error::input)?);
        }
        if let Some(text) = &manifest.input_format {
            layout.format = Some(Format::parse(text).map_err(|error| error.at("`input_format`"))?);
        }
        if let Some(value) = &manifest.interactor {
            let interactor = self.interactor(value.get_ref());
            layout.interactor =
                Some(interactor.map_err(|error| self.at_key("interactor", value, error))?);
            layout.trusts_stored_answers = true;
            layout.checks_interactor_output =
                manifest.checker.is_some() || manifest.tolerance.is_some();
        }
        Ok(())
    }

    fn checker(&self, value: &Value) -> Result<Checker<ProgramSpec>> {
        let letters = |ignore_case| TokenRules {
            ignore_case,
            ..TokenRules::default()
        };
        Ok(match self.table(value)? {
            CheckerTable::Tokens { ignore_case } => Checker::Tokens(letters(ignore_case)),
            CheckerTable::Exact {} => Checker::Lines,
            CheckerTable::Float {
                tolerance,
                ignore_case,
            } => {
                let tolerance = checked_tolerance(tolerance.unwrap_or(USUAL_TOLERANCE));
                Checker::Tokens(letters(ignore_case).within(tolerance.map_err(Error::input)?))
            }
            CheckerTable::Testlib { program } => {
                Checker::Programs(Protocol::Testlib, self.programs([&program])?)
            }
            CheckerTable::Kattis { program } => {
                Checker::Programs(Protocol::Kattis, self.programs([&program])?)
            }
        })
    }

    fn interactor(&self, value: &Value) -> Result<(Protocol, ProgramSpec)> {
        match self.checker(value) {
            Ok(Checker::Programs(protocol, mut programs)) => Ok((protocol, programs.remove(0))),
            Ok(_) => Err(Error::input(say!(
                "its kind is `testlib` or `kattis`",
                "kind는 `testlib`이나 `kattis`여야 합니다"
            ))),
            Err(error) => Err(error),
        }
    }

    /// A string is short for a kind alone, or for a program that speaks testlib's protocol.
    fn table(&self, value: &Value) -> Result<CheckerTable> {
        let table = match value {
            Value::Table(table) => table.clone(),
            Value::String(program) if self.is_program(program) => {
                return Ok(CheckerTable::Testlib {
                    program: program.into(),
                });
            }
            Value::String(kind) if KINDS.contains(&kind.as_str()) => {
                Table::from_iter([("kind".to_owned(), value.clone())])
            }
            _ => {
                let kinds = KINDS.join(", ");
                return Err(Error::input(say!(
                    "{value} is neither a file, nor a kind ({kinds}), nor a table such as {{ kind = \"testlib\", program = \"check.cpp\" }}",
                    "{value}: 있는 파일의 이름이나 종류({kinds}), 또는 {{ kind = \"testlib\", program = \"check.cpp\" }} 같은 표를 써야 합니다"
                )));
            }
        };
        table
            .try_into()
            .map_err(|cause: toml::de::Error| Error::input(cause.message()))
    }

    fn is_program(&self, name: &str) -> bool {
        let path = self.folder.join(name);
        path.is_file() || path.is_dir() && !name.is_empty() && !KINDS.contains(&name)
    }

    fn programs<'n>(
        &self,
        names: impl IntoIterator<Item = &'n PathBuf>,
    ) -> Result<Vec<ProgramSpec>> {
        names
            .into_iter()
            .map(|name| self.existing(name).map(ProgramSpec::Path))
            .collect()
    }

    fn existing(&self, name: &Path) -> Result<PathBuf> {
        let path = self.folder.join(name);
        let path = path
            .strip_prefix(".")
            .ok()
            .filter(|rest| rest.exists())
            .unwrap_or(&path);
        path.metadata().map_err(|cause| cannot_read(path, cause))?;
        Ok(path.to_owned())
    }

    fn at_key(&self, key: &str, value: &Spanned<Value>, error: Error) -> Error {
        let before = self.text.get(..value.span().start).unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        error.at(say!("line {line}: `{key}`", "{line}번째 줄: `{key}`"))
    }
}

/// Every program under a folder that is named for a verdict.
fn solutions(root: &Path, builder: &Builder) -> Result<Vec<Solution>> {
    let mut solutions = Vec::new();
    for folder in entries(root)?.iter().filter(|folder| folder.is_dir()) {
        let expectations = Vec::from_iter(Expectation::of_folder(&file_name(folder), false));
        for path in disk::files_under(folder).flatten() {
            if builder.is_program(&path) && !file_name(&path).starts_with('.') {
                solutions.push(Solution {
                    path,
                    expectations: expectations.clone(),
                });
            }
        }
    }
    Ok(solutions)
}
