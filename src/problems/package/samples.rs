//! Samples as `oj` lays them out: `NAME.in` beside `NAME.out` or `NAME.ans`.

use std::path::{Path, PathBuf};

use super::layout::{Layout, entries};
use crate::cases::StoredCase;
use crate::disk::{extension, file_name, natural_order, read_start};
use crate::model::Result;
use crate::text::{clip, say};

/// The samples in `test/`, `tests/` or the folder itself: the first of these that has one with an
/// answer, or else the first that has any.
pub fn near(folder: &Path) -> Result<Vec<StoredCase>> {
    let mut unanswered = Vec::new();
    for place in [folder.join("test"), folder.join("tests"), folder.to_owned()] {
        let cases = within(&place)?;
        if cases.iter().any(|case| case.expected.is_some()) {
            return Ok(cases);
        }
        if unanswered.is_empty() {
            unanswered = cases;
        }
    }
    Ok(unanswered)
}

/// With no reference, an input that has no answer is no sample.
pub(super) fn add(layout: &mut Layout, cases: Vec<StoredCase>, has_reference: bool) {
    let (usable, unanswered): (Vec<_>, Vec<_>) = cases
        .into_iter()
        .partition(|case| has_reference || case.expected.is_some());
    layout.add_cases(usable);
    if !unanswered.is_empty() {
        let names = Vec::from_iter(unanswered.iter().map(|case| file_name(&case.input)));
        let names = clip(&names.join(", "), 200);
        layout.warnings.push(say!(
            "left out, having no .out or .ans file and no reference to answer: {names}",
            ".out이나 .ans 파일이 없고 기준 풀이도 없어서 뺐습니다: {names}"
        ));
    }
}

fn within(folder: &Path) -> Result<Vec<StoredCase>> {
    let mut cases = Vec::new();
    for input in entries(folder)? {
        if extension(&input) == "in" && !input.is_dir() {
            let input = input.strip_prefix(".").unwrap_or(&input).to_owned();
            cases.push(StoredCase {
                name: file_name(&input.with_extension("")),
                expected: answer_of(&input),
                notes: None,
                input,
            });
        }
    }
    cases.sort_by(|left, right| natural_order(left.name.as_bytes(), right.name.as_bytes()));
    Ok(cases)
}

fn answer_of(input: &Path) -> Option<PathBuf> {
    let files = ["ans", "out", "ANS", "OUT"].map(|extension| input.with_extension(extension));
    files
        .into_iter()
        .find(|file| file.symlink_metadata().is_ok() && !is_compiled(file))
}

/// `a.out` is also what a compiler writes.
fn is_compiled(file: &Path) -> bool {
    const MAGIC_NUMBERS: [&[u8]; 3] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    file.is_file() && read_start(file, 4).is_ok_and(|start| MAGIC_NUMBERS.contains(&&start[..]))
}
