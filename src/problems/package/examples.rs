//! The small inputs from which a format is learnt, and on which a reference is tried.

use super::layout::{Layout, Origin, OwnCase};
use super::manifest;
use super::program::unless_failed;
use super::validators::with_line_end;
use crate::disk::{self, MAX_INPUT_MB};
use crate::engine::pool;
use crate::model::{Error, Inputs, Result};
use crate::text::say;

pub const MAX_EXAMPLE_BYTES: usize = 64 << 10;
const MAX_OWN_EXAMPLES: usize = 16;
/// Where every case is large, the smallest is still better than none.
const MAX_LONE_EXAMPLE_BYTES: u64 = 4 << 20;
/// Drawing stops after the batch in which the inputs come to this much.
const MAX_DRAWN_BYTES: usize = 16 << 20;
const DRAWS_PER_BATCH: usize = 16;

/// The problem's smallest cases, smallest first, each with its input as it is stored.
pub fn smallest_cases(layout: &Layout) -> Vec<(&OwnCase, Vec<u8>)> {
    let mut sized = Vec::new();
    for case in layout
        .cases
        .iter()
        .filter(|case| case.origin == Origin::File)
    {
        sized.extend(case.stored.input.metadata().map(|file| (file.len(), case)));
    }
    sized.sort_by_key(|&(size, _)| size);
    let mut cases = Vec::new();
    for (size, case) in sized.into_iter().take(MAX_OWN_EXAMPLES) {
        if size <= MAX_EXAMPLE_BYTES as u64 || cases.is_empty() && size <= MAX_LONE_EXAMPLE_BYTES {
            let input = disk::read(&case.stored.input, MAX_INPUT_MB);
            cases.extend(input.map(|input| (case, with_line_end(input))));
        }
    }
    cases
}

/// Fails if there are cases, and even the smallest is too large to learn a format from.
pub fn check_sample_size(layout: &Layout) -> Result<()> {
    let files = layout
        .cases
        .iter()
        .filter(|case| case.origin == Origin::File);
    let sized = files
        .filter_map(|case| Some((case.stored.input.metadata().ok()?.len(), &case.stored.input)));
    match sized.min() {
        Some((size, path)) if size > MAX_LONE_EXAMPLE_BYTES => {
            let limit = MAX_LONE_EXAMPLE_BYTES >> 20;
            let message = say!(
                "even the smallest sample has more than {limit} MB, which is too large to infer the input's format from. Add a small sample, or state `input_format` in problem.toml",
                "가장 작은 예제도 {limit} MB를 넘어서 입력 형식을 추론할 수 없습니다. 작은 예제를 추가하거나 problem.toml에 `input_format`을 적어 주세요"
            );
            Err(Error::input(message).at(path.display()))
        }
        _ => Ok(()),
    }
}

/// Up to `count` generated inputs, shortest first and each once. One that cannot be made is left out.
pub fn draw(inputs: &Inputs<'_>, count: u64, jobs: usize) -> Result<Vec<Vec<u8>>> {
    let (mut drawn, mut bytes) = (Vec::new(), 0);
    for batch in Vec::from_iter(0..count).chunks(DRAWS_PER_BATCH) {
        // A generator that fails may do so slowly, so a batch ends at its first failure.
        let (made, _) = pool::map_until(jobs, batch, |&index| Ok(inputs(index)), Result::is_err);
        for input in made {
            if let Some(input) = unless_failed(input)? {
                bytes += input.len();
                drawn.push(input);
            }
        }
        if bytes > MAX_DRAWN_BYTES {
            break;
        }
    }
    drawn.sort_by(|left, right| (left.len(), left).cmp(&(right.len(), right)));
    drawn.dedup();
    Ok(drawn)
}

/// A stated format that fits no case is an error, and one that fits only some gets a warning.
pub fn check_stated_format(layout: &mut Layout) -> Result<()> {
    let Some(format) = &layout.format else {
        return Ok(());
    };
    let cases = smallest_cases(layout);
    let mut misfits = Vec::new();
    for (case, input) in &cases {
        misfits.extend(
            format
                .check(input)
                .err()
                .map(|error| error.at(case.stored.input.display())),
        );
    }
    let Some(first) = misfits.first() else {
        return Ok(());
    };
    if misfits.len() == cases.len() {
        let message = say!(
            "`input_format` fits no sample. {first}",
            "`input_format`에 맞는 예제가 하나도 없습니다. {first}"
        );
        return Err(Error::input(message).at(manifest::FILE));
    }
    let warning = say!(
        "`input_format` does not fit {first}",
        "`input_format`에 맞지 않는 케이스가 있습니다. {first}"
    );
    layout.warnings.push(warning);
    Ok(())
}
