//! Putting a package's parts together.

use std::path::{Path, PathBuf};

use super::data::DataReader;
use super::files::{members, words};
use super::metadata::{FILE, Metadata};
use super::submissions;
use crate::build::{Builder, ProgramSpec};
use crate::disk::{self, extension};
use crate::model::{Error, Result};
use crate::problems::package::checker::{Checker, kattis_rules};
use crate::problems::package::layout::Layout;
use crate::problems::package::protocol::Protocol;
use crate::text::say;

pub fn read(folder: &Path, mut layout: Layout, builder: &Builder) -> Result<Layout> {
    let metadata = Metadata::read(folder)?;
    metadata.take_limits(folder, &mut layout)?;
    layout.is_kattis = true;
    layout.has_language_bonus = false;
    layout.trusts_stored_answers = true;
    layout.validator_protocol = Protocol::Kattis;
    for name in ["input_validators", "input_format_validators"] {
        for validator in members(&folder.join(name))? {
            if can_run(&validator, builder) {
                layout.validators.push(ProgramSpec::Path(validator));
            } else {
                layout.skip(&validator);
            }
        }
    }

    // Any accepted submission will do for a reference, so a quick one is taken.
    let mut accepted = members(&folder.join("submissions/accepted"))?;
    accepted.retain(|submission| can_run(submission, builder));
    accepted.sort_by_key(|path| !["c", "cc", "cpp"].contains(&extension(path).as_str()));
    layout.reference = accepted.into_iter().next().map(ProgramSpec::Path);
    submissions::read(
        &folder.join("submissions"),
        metadata.is_legacy(),
        &mut layout,
    )?;

    let checkers = Vec::from_iter(
        output_validators(&metadata, folder)?
            .into_iter()
            .map(ProgramSpec::Path),
    );
    DataReader::new(folder, words(&metadata.validator_flags), &checkers).read(&mut layout)?;
    take_checkers(&metadata, checkers, &mut layout)
        .map_err(|error| error.at(folder.join(FILE).display()))?;
    Ok(layout)
}

fn can_run(program: &Path, builder: &Builder) -> bool {
    let mut files = disk::files_under(program).flatten();
    files.any(|file| builder.is_program(&file) || file.ends_with("build") || file.ends_with("run"))
}

fn output_validators(metadata: &Metadata, folder: &Path) -> Result<Vec<PathBuf>> {
    let own = folder.join("output_validator");
    let inside = members(&own)?;
    Ok(match &inside[..] {
        [] if metadata.is_legacy() && !metadata.is("custom") => Vec::new(),
        [] => members(&folder.join("output_validators"))?,
        // Some packages keep the program in a folder of its own in there.
        [only] if only.is_dir() => inside,
        _ => vec![own],
    })
}

fn take_checkers(
    metadata: &Metadata,
    mut checkers: Vec<ProgramSpec>,
    layout: &mut Layout,
) -> Result<()> {
    match checkers.len() {
        1 if metadata.is("interactive") => {
            layout.interactor = Some((Protocol::Kattis, checkers.remove(0)))
        }
        count if metadata.is("interactive") => {
            return Err(Error::input(say!(
                "an interactive problem needs exactly one output validator, but there are {count}",
                "인터랙티브 문제에는 출력 검증기가 정확히 하나 있어야 하는데 {count}개입니다"
            )));
        }
        0 if metadata.is("custom") => {
            return Err(Error::input(say!(
                "`validation` is custom, but there is no output validator",
                "`validation`이 custom인데 출력 검증기가 없습니다"
            )));
        }
        0 => {
            layout.checker = Checker::KattisDefault;
            check_default_flags(layout)?;
        }
        _ => layout.checker = Checker::Programs(Protocol::Kattis, checkers),
    }
    Ok(())
}

fn check_default_flags(layout: &mut Layout) -> Result<()> {
    let mut largest = 0f64;
    for arguments in layout
        .cases
        .iter()
        .map(|case| &case.arguments)
        .chain([&layout.arguments])
    {
        let rules = kattis_rules(&arguments.checker)?;
        for tolerance in [rules.absolute_tolerance, rules.relative_tolerance] {
            largest = largest.max(tolerance.unwrap_or_default());
        }
    }
    if largest >= 1.0 {
        layout.warnings.push(say!(
            "the package's float tolerance is {largest}. Is a minus sign missing, as in 1e-6?",
            "패키지의 허용 오차가 {largest}입니다. 1e-6처럼 써야 하는데 빼기 부호가 빠지지 않았나요?"
        ));
    }
    Ok(())
}
