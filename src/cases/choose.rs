//! Which cases a command uses.

use std::path::{Path, PathBuf};

use super::find::{StoredCase, find, find_saved};
use crate::disk::file_name;
use crate::model::{Case, Error, Problem, Result};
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
        for stored in find_saved(save_folder)? {
            cases.push(case(problem, Some("counterexamples"), stored));
        }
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

fn case<'a>(problem: &'a dyn Problem, group: Option<&str>, mut stored: StoredCase) -> Case<'a> {
    if let Some(group) = group {
        stored.name = format!("{group}/{}", stored.name);
    }
    stored
        .clone()
        .as_case(move || interrupt::check().and_then(|()| stored.test(problem)))
}

fn no_cases() -> Error {
    Error::input(say!(
        "no case found. A case is a folder with input.txt, or a file NAME.in",
        "케이스가 없습니다. 케이스는 input.txt가 든 폴더이거나 NAME.in 파일입니다"
    ))
}
