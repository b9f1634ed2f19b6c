//! Samples that lie inside another file, such as a statement, as cases.

use std::path::Path;

use super::find::StoredCase;
use super::paste::Pasted;
use super::unpacked::folder_of;
use crate::disk::write_new_files;
use crate::model::Result;

/// Cases named `sample-1` and so on, for the samples that were read from `source`.
pub fn store_samples(source: &Path, samples: &[Pasted]) -> Result<Vec<StoredCase>> {
    let name = |number: usize| format!("sample-{number}");
    let folder = folder_of(source, |folder| {
        let mut files = Vec::new();
        for (number, sample) in (1..).zip(samples) {
            files.push((name(number) + ".in", &sample.input));
            files.extend(
                sample
                    .answer
                    .as_ref()
                    .map(|text| (name(number) + ".out", text)),
            );
        }
        write_new_files(folder, &files)
    })?;
    let cases = (1..).zip(samples).map(|(number, sample)| StoredCase {
        input: folder.join(name(number) + ".in"),
        expected: (sample.answer.as_ref()).map(|_| folder.join(name(number) + ".out")),
        name: name(number),
        notes: None,
    });
    Ok(cases.collect())
}
