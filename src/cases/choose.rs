//! Which cases a command uses.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::find::{StoredCase, find, find_saved, unread_settings};
use super::owner::{Origin, Ownership, ownership};
use crate::disk::file_name;
use crate::model::{Case, Error, ErrorKind, Identity, Problem, Result, SAVED_GROUP, Test};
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
        // A sample that `add` saved is among both.
        let names = HashSet::<String>::from_iter(cases.iter().map(|case| case.name.clone()));
        let own = problem.suite().into_iter();
        cases.extend(own.filter(|case| !names.contains(&case.name)));
    }
    for folder in folders {
        let found = find(folder)?;
        if found.is_empty() {
            return Err(no_cases().at(folder.display()));
        }
        let group = (folders.len() > 1).then(|| file_name(folder));
        let mut warning = unread_settings(&found);
        for stored in found {
            let mut case = case(problem, group.as_deref(), stored);
            case.warning = case.warning.or_else(|| warning.take());
            cases.push(case);
        }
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

/// The samples that `add` saved in `store` for the problem of this folder.
pub fn added_samples(store: &Path, problem: &Identity) -> Result<Vec<StoredCase>> {
    let mut cases = find_saved(store)?;
    cases.retain(|case| {
        let origin = Origin::read(case.notes.as_deref());
        let is_own = |owner: Identity| match ownership(&owner, problem) {
            Ownership::Unsure => owner.path().is_some_and(Path::exists),
            known => known == Ownership::Own,
        };
        origin.problem(store).is_some_and(is_own) && origin.banrye.is_some_and(|own| own.sample)
    });
    for case in &mut cases {
        case.name = format!("{SAVED_GROUP}/{}", case.name);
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
    if stored.has_doubtful_answer() && problem.has_reference() {
        stored.expected = None;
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

pub fn no_cases() -> Error {
    Error::input(say!(
        "no case found. A case is a folder with input.txt, a file NAME.in, or a pair such as in1.txt and out1.txt",
        "케이스가 없습니다. 케이스는 input.txt가 든 폴더, NAME.in 파일, 또는 in1.txt와 out1.txt 같은 한 쌍입니다"
    ))
}
