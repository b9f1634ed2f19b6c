//! Saving what a search found, and the inputs on which the judge itself failed.

use std::path::{Path, PathBuf};

use super::find::UNJUDGED_FOLDER;
use super::save::{CaseStore, save};
use crate::disk::file_name;
use crate::model::{CaseNotes, Error, Result, SearchReport, Test, Verdict};
use crate::text::say;

pub fn save_folder(problem: &str, chosen: Option<&Path>) -> PathBuf {
    match chosen {
        Some(folder) => folder.to_owned(),
        None => Path::new("counterexamples").join(file_name(problem.as_ref())),
    }
}

/// `test` has the counterexample's exact bytes. Nothing is saved for a compile error.
pub fn save_counterexample(
    folder: &Path,
    report: &SearchReport,
    test: Option<&Test>,
) -> Result<Option<PathBuf>> {
    let (Some(found), Some(test)) = (&report.counterexample, test) else {
        return Ok(None);
    };
    let mut failing = Vec::new();
    for run in &found.evidence.runs {
        match run.verdict {
            Some(Verdict::Ce) => return Ok(None),
            Some(Verdict::Ac) => {}
            Some(verdict) => failing.push(format!("{} ({verdict})", run.program)),
            None => failing.push(run.program.clone()),
        }
    }
    let notes = CaseNotes {
        reason: Some(say!(
            "A counterexample to {}.",
            "{}의 반례입니다.",
            failing.join(", ")
        )),
        command: report.replay.clone(),
    };
    Ok(Some(CaseStore::open(folder).add(test, &notes)?.0))
}

/// Saves the input on which the judge failed, and adds to the error where it is.
pub fn keep_input(mut error: Error, save_folder: &Path) -> Error {
    let Some(input) = error.input.take() else {
        return error;
    };
    let name = blake3::hash(&input).to_hex();
    let notes = CaseNotes {
        reason: error.message.lines().next().map(str::to_owned),
        ..CaseNotes::default()
    };
    let test = Test {
        input,
        ..Test::default()
    };
    let outcome = match save(
        &save_folder.join(UNJUDGED_FOLDER),
        &name[..8],
        &test,
        &notes,
    ) {
        Ok(folder) => say!(
            "The input is kept in {}",
            "입력을 저장했습니다: {}",
            folder.join("input.txt").display()
        ),
        Err(failure) => say!(
            "The input could not be kept: {failure}",
            "입력을 저장하지 못했습니다: {failure}"
        ),
    };
    error.message = format!("{error}\n{outcome}");
    error
}
