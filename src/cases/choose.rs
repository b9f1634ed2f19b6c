//! Which cases a command uses.

use std::path::{Path, PathBuf};

use super::find::{StoredCase, find, find_saved};
use super::owner::{Origin, Ownership, ownership};
use crate::disk::file_name;
use crate::model::{Case, Error, ErrorKind, Problem, Result, SAVED_GROUP, Test};
use crate::run::interrupt;
use crate::text::say;

/// The cases under `folders`; with none, the saved ones and then the problem's own.
/// Finding no case at all is an error, never a pass.
pub fn choose<'a>(
    problem: &'a dyn Problem,
    folders: &[PathBuf],
    save_folder: &Path,
) -> Result<Vec<Case<'a>>> {
    let mut cases = Vec::new();
    if folders.is_empty() {
        cases = saved(problem, save_folder)?;
        cases.extend(problem.suite());
    }
    for folder in folders {
        let found = find(folder)?;
        if found.is_empty() {
            return Err(no_cases().at(folder.display()));
        }
        let group = (folders.len() > 1).then(|| file_name(folder));
        cases.extend(
            found
                .into_iter()
                .map(|stored| case(problem, group.as_deref(), stored)),
        );
    }
    if cases.is_empty() {
        return Err(no_cases().at(problem.name()));
    }
    Ok(cases)
}

/// The saved cases that belong to this problem.
pub fn saved<'a>(problem: &'a dyn Problem, folder: &Path) -> Result<Vec<Case<'a>>> {
    let mut cases = Vec::new();
    for stored in find_saved(folder)? {
        let owner = Origin::read(stored.notes.as_deref()).problem(folder);
        let case = case(problem, Some(SAVED_GROUP), stored);
        match owner.map_or(Ownership::Own, |owner| {
            ownership(&owner, &problem.identity())
        }) {
            Ownership::Own => cases.push(case),
            Ownership::Other => {}
            Ownership::Unsure => cases.extend(vouched_for(problem, case)?),
        }
    }
    Ok(cases)
}

/// A case that may be another problem's counts only if the reference gives its answer.
fn vouched_for<'a>(problem: &dyn Problem, case: Case<'a>) -> Result<Option<Case<'a>>> {
    let checked = (case.load)().and_then(|mut test| {
        test.unvalidated |= test.expected.is_none() || problem.answer(&test.input)?.is_none();
        Ok(test)
    });
    match checked {
        Ok(test) => Ok(Some(Case {
            load: Box::new(move || Ok(test.clone())),
            ..case
        })),
        Err(error) if error.kind == ErrorKind::Interrupted => Err(error),
        Err(_) => Ok(None),
    }
}

fn case<'a>(problem: &'a dyn Problem, group: Option<&str>, mut stored: StoredCase) -> Case<'a> {
    if let Some(group) = group {
        stored.name = format!("{group}/{}", stored.name);
    }
    stored.clone().as_case(move || load(problem, &stored))
}

fn load(problem: &dyn Problem, stored: &StoredCase) -> Result<Test> {
    interrupt::check()?;
    let origin = Origin::read(stored.notes.as_deref());
    let (input, expected) = (stored.read_input(problem)?, stored.read_expected()?);
    let mut test = match &origin.banrye {
        Some(record) if expected.is_none() && record.slow_reference => Test::of(input),
        _ if expected.is_none() && origin.may_lack_answer() => problem.solved(input)?,
        _ => stored.checked_against_reference(problem, input, expected)?,
    };
    // A validator that has come since has just accepted the input.
    test.unvalidated =
        origin.banrye.is_some_and(|record| record.unvalidated) && !problem.has_validator();
    Ok(test)
}

fn no_cases() -> Error {
    Error::input(say!(
        "no case found. A case is a folder with input.txt, or a file NAME.in",
        "케이스가 없습니다. 케이스는 input.txt가 든 폴더이거나 NAME.in 파일입니다"
    ))
}
