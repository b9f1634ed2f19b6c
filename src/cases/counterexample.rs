//! Saving what a search found, and the inputs on which the judge itself failed.

use std::path::{Path, PathBuf};

use super::find::{StoredCase, UNJUDGED_FOLDER, find};
use super::owner::named_by_command;
use super::save::{CaseStore, save};
use crate::disk::{file_name, read_toml};
use crate::model::{CaseNotes, Error, Result, SearchReport, Test, Verdict};
use crate::text::say;

const SAVE_ROOT: &str = "counterexamples";

pub fn save_folder(problem: &str, chosen: Option<&Path>) -> PathBuf {
    match chosen {
        Some(folder) => folder.to_owned(),
        None => Path::new(SAVE_ROOT).join(file_name(problem.as_ref())),
    }
}

/// Saves the counterexample, and the validated input beside it if it has one. Nothing is saved for
/// a compile error.
pub fn save_counterexample(folder: &Path, report: &SearchReport) -> Result<Option<PathBuf>> {
    let Some(found) = &report.counterexample else {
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
    let problem = report
        .header
        .identity
        .clone()
        .or_else(|| named_by_command(report.replay.as_deref()?));
    let mut store = CaseStore::of(problem, folder);
    // `shrink` takes its input on trust, and that input may be a saved case itself.
    store.updates_cases = report.header.command != "shrink";
    let slow_reference = found.evidence.expected.is_none() && report.subjects.len() == 1;
    let (case, _) = store.add_case(&found.evidence.test(), &notes, slow_reference)?;
    if let Some(original) = &found.original {
        store.add_case(&original.test(), &notes, slow_reference)?;
    }
    Ok(Some(case))
}

/// Of those under `chosen`, or else of any problem. One that was found for this program comes
/// first, and then one in `own_folder`.
pub fn newest_counterexample(
    chosen: Option<&Path>,
    own_folder: &Path,
    program: &str,
) -> Option<StoredCase> {
    let mut cases = find(chosen.unwrap_or(Path::new(SAVE_ROOT))).ok()?;
    cases.retain(|case| !case.input.iter().any(|part| part == UNJUDGED_FOLDER));
    let notes = |case: &StoredCase| -> CaseNotes {
        let read = case.notes.as_deref().and_then(|file| read_toml(file).ok());
        read.unwrap_or_default()
    };
    let newest = cases.iter().max_by_key(|case| {
        let reason = format!(" {}", notes(case).reason.unwrap_or_default());
        let is_its_own = reason.contains(&format!(" {program} ("));
        let time = case.input.metadata().and_then(|file| file.modified()).ok();
        (is_its_own, case.input.starts_with(own_folder), time)
    })?;
    // A search may save the input as it was found after the shrunk one.
    let command = notes(newest).command;
    let same_search = cases.iter().filter(|case| {
        case.input == newest.input || command.is_some() && notes(case).command == command
    });
    same_search
        .min_by_key(|case| case.input.metadata().map_or(0, |file| file.len()))
        .cloned()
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
    let test = Test::of(input);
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
