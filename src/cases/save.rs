//! Saving cases: whole or not at all, and never over anything.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::find::{EXPECTED_FILE, INPUT_FILE, NOTES_FILE, find_saved};
use super::owner::{Origin, Ownership, Record, ownership, written_from};
use crate::disk::{
    self, MAX_INPUT_MB, cannot_write, replace_file, staging_folder, write_new_files,
};
use crate::model::{CaseNotes, Error, Identity, Result, Test};
use crate::text::normalize;

/// A folder of cases in which each input of one problem stands once.
pub struct CaseStore {
    folder: PathBuf,
    problem: Option<Identity>,
    by_input: HashMap<blake3::Hash, PathBuf>,
    count: usize,
    /// Whether adding an input again may change its case.
    pub(super) updates_cases: bool,
    /// Whether the cases that it adds are samples.
    pub adds_samples: bool,
}

impl CaseStore {
    /// Each case that it adds is marked as this problem's.
    pub fn of(problem: Option<Identity>, folder: &Path) -> Self {
        let cases = find_saved(folder).unwrap_or_default();
        let mut by_input = HashMap::new();
        for case in &cases {
            let owner = Origin::read(case.notes.as_deref()).problem(folder);
            let is_own = owner
                .zip(problem.as_ref())
                .is_none_or(|(owner, problem)| ownership(&owner, problem) == Ownership::Own);
            if is_own && let Ok(input) = disk::read(&case.input, MAX_INPUT_MB) {
                by_input.insert(input_hash(input), folder.join(&case.name));
            }
        }
        Self {
            folder: folder.to_owned(),
            problem,
            by_input,
            count: cases.len(),
            updates_cases: true,
            adds_samples: false,
        }
    }

    /// The case's folder, and whether it is new.
    pub fn add(&mut self, test: &Test, notes: &CaseNotes) -> Result<(PathBuf, bool)> {
        self.add_case(test, notes, false)
    }

    pub(super) fn add_case(
        &mut self,
        test: &Test,
        notes: &CaseNotes,
        slow_reference: bool,
    ) -> Result<(PathBuf, bool)> {
        let hash = input_hash(test.input.clone());
        if let Some(known) = self.by_input.get(&hash) {
            if self.updates_cases {
                update(known, test)?;
            }
            return Ok((known.clone(), false));
        }
        fs::create_dir_all(&self.folder).map_err(|cause| cannot_write(&self.folder, cause))?;
        let banrye = self.problem.clone().map(|problem| Record {
            problem: written_from(problem, &self.folder),
            unvalidated: test.unvalidated,
            slow_reference,
            sample: self.adds_samples,
        });
        self.count += 1;
        let name = format!("{:04}-{}", self.count, &hash.to_hex()[..6]);
        let case = save(&self.folder, &name, test, &RecordedNotes { notes, banrye })?;
        self.by_input.insert(hash, case.clone());
        Ok((case, true))
    }
}

#[derive(Serialize)]
struct RecordedNotes<'a> {
    #[serde(flatten)]
    notes: &'a CaseNotes,
    banrye: Option<Record>,
}

/// Adds to a case that banrye saved what has become known since: its answer, and that it is valid.
fn update(case: &Path, test: &Test) -> Result<()> {
    let (notes, expected) = (case.join(NOTES_FILE), case.join(EXPECTED_FILE));
    let Some(record) = Origin::read(Some(&notes)).banrye else {
        return Ok(());
    };
    if let Some(answer) = &test.expected
        && expected.symlink_metadata().is_err()
    {
        write_new_files(case, &[(EXPECTED_FILE, answer)])?;
    }
    if record.unvalidated && !test.unvalidated {
        // The rest of the file stays as it is, since the user may have added to it.
        let text = disk::read_text(&notes)?.replace("\nunvalidated = true\n", "\n");
        replace_file(&notes, |out| out.write_all(text.as_bytes()))?;
    }
    Ok(())
}

/// The same for an input and for what an editor makes of it.
fn input_hash(input: Vec<u8>) -> blake3::Hash {
    blake3::hash(normalize(input).trim_ascii_end())
}

/// Takes the first of `name`, `name-2`, `name-3`... that is free or already holds this input.
pub fn save(folder: &Path, name: &str, test: &Test, notes: &impl Serialize) -> Result<PathBuf> {
    let staging = staging_folder(folder)?;
    let notes = toml::to_string(notes).map_err(Error::judge)?.into_bytes();
    for (file, bytes) in [
        (INPUT_FILE, Some(&test.input)),
        (EXPECTED_FILE, test.expected.as_ref()),
        (NOTES_FILE, Some(&notes)),
    ] {
        let write = |bytes| fs::write(staging.path().join(file), bytes);
        bytes
            .map_or(Ok(()), write)
            .map_err(|cause| cannot_write(&folder.join(name).join(file), cause))?;
    }
    let mut attempt = 1;
    loop {
        let case = folder.join(if attempt == 1 {
            name.to_owned()
        } else {
            format!("{name}-{attempt}")
        });
        // A rename never replaces a folder that holds anything, so a rival's save is safe too.
        if case.symlink_metadata().is_err() {
            match fs::rename(staging.path(), &case) {
                Ok(()) => return Ok(case),
                Err(cause) if !case.exists() => return Err(cannot_write(&case, cause)),
                Err(_) => {}
            }
        }
        if disk::read(&case.join(INPUT_FILE), MAX_INPUT_MB).is_ok_and(|input| input == test.input) {
            return Ok(case);
        }
        attempt += 1;
    }
}
