//! A folder of the testcase.ac repository, where a file's name tells its role.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

use serde::Deserialize;

use super::yaml::read_yaml;
use crate::build::{Builder, ProgramSpec};
use crate::cases::StoredCase;
use crate::disk::file_name;
use crate::model::{Identity, Result};
use crate::problems::package::checker::Checker;
use crate::problems::package::layout::{Layout, Origin, OwnCase, languages_of};
use crate::problems::package::protocol::Protocol;
use crate::problems::package::solutions::{Expectation, Solution};
use crate::sources::gives_language_bonus;
use crate::text::say;

pub const FILE: &str = "metadata.yaml";
/// That site's limits where a problem states none.
const USUAL_MEMORY_MB: u64 = 256;
const OUTPUT_MB: u64 = 80;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Metadata {
    external_link: Option<String>,
    time_limit_ms: Option<f64>,
    memory_limit_mb: Option<u64>,
    is_special_judge: bool,
    output_only: bool,
    codes: Option<BTreeMap<String, String>>,
}

/// `files` is in name order.
pub fn read(
    folder: &Path,
    files: &[PathBuf],
    mut layout: Layout,
    builder: &Builder,
) -> Result<Layout> {
    let file = folder.join(FILE);
    let metadata: Metadata = read_yaml(&file)?;
    // That site reads a time limit of 0 as none stated.
    let seconds = metadata
        .time_limit_ms
        .filter(|&milliseconds| milliseconds != 0.0)
        .map(|milliseconds| milliseconds / 1000.0);
    layout.limit(
        &file,
        seconds,
        metadata.memory_limit_mb.or(Some(USUAL_MEMORY_MB)),
    )?;
    layout.limits.output_mb = OUTPUT_MB;
    layout.extra_memory_mb = &[("rust", 16)];
    // Only Baekjoon gives slower languages more. For a copied folder, its link tells.
    let link = metadata.external_link.as_deref();
    layout.has_language_bonus = link.and_then(gives_language_bonus).unwrap_or(true);
    if let Some(name) = name_in_repository(folder).or_else(|| name_in_repository(&layout.folder)) {
        layout.has_language_bonus = name.starts_with("boj/");
        layout.identity = Identity::Named(name);
    }
    for (name, code) in metadata.codes.into_iter().flatten() {
        layout.settings_mut(&folder.join(name)).languages = languages_of(&code);
    }
    layout.checker = if metadata.is_special_judge {
        Checker::Missing
    } else {
        Checker::TestcaseAcDefault
    };
    for file in files.iter().filter(|file| !file.is_dir()) {
        add_file(&mut layout, file, files, builder);
    }
    let references = Vec::from_iter(files.iter().filter(|file| is_solution(file, "correct")));
    let runnable = references.iter().find(|file| builder.is_program(file));
    layout.reference = runnable.map(|&file| ProgramSpec::Path(file.clone()));
    if layout.reference.is_none() && !layout.has_reference_flag {
        layout.warnings.push(without_reference(
            references.first().map(|file| file.as_path()),
        ));
    }
    if metadata.output_only {
        layout.validators.clear();
        layout.generators.clear();
        layout.cases = vec![case("no-input", folder, None, Origin::NoInput)];
    }
    Ok(layout)
}

fn without_reference(unknown: Option<&Path>) -> String {
    let cause = match unknown.map(file_name) {
        Some(name) => say!(
            "the problem's only reference, {name}, is in a language that banrye does not know (--languages FILE adds one)",
            "이 문제의 기준 풀이는 {name}뿐인데 banrye가 모르는 언어입니다(--languages FILE로 추가할 수 있습니다)"
        ),
        None => say!(
            "testcase.ac has no reference solution for this problem",
            "testcase.ac에 이 문제의 기준 풀이가 없습니다"
        ),
    };
    say!(
        "{cause}, so only stored answers can be compared. Give a right solution, however slow, as in --reference brute.py",
        "{cause}. 그래서 저장된 정답하고만 비교할 수 있습니다. 느려도 좋으니 올바른 풀이를 --reference brute.py처럼 지정하세요"
    )
}

/// As in `boj/1753`, for a folder under the repository's `testcase`.
fn name_in_repository(folder: &Path) -> Option<String> {
    let absolute = std::path::absolute(folder).ok()?;
    let root = absolute
        .ancestors()
        .skip(2)
        .find(|above| above.ends_with("testcase"))?;
    let inside = absolute.strip_prefix(root).ok()?;
    let is_plain = inside
        .components()
        .all(|part| matches!(part, Component::Normal(_)));
    let parts = Vec::from_iter(inside.iter().map(OsStr::to_string_lossy));
    is_plain.then(|| parts.join("/"))
}

fn is_solution(file: &Path, role: &str) -> bool {
    let name = file_name(file);
    name.starts_with(role) && !name.ends_with(".in") && !name.ends_with(".out") && !file.is_dir()
}

fn add_file(layout: &mut Layout, file: &Path, files: &[PathBuf], builder: &Builder) {
    let (name, spec) = (file_name(file), ProgramSpec::Path(file.to_owned()));
    let is_program_named =
        |stem| file.file_stem() == Some(OsStr::new(stem)) && builder.is_program(file);
    let existing = |name: String| {
        Some(file.with_file_name(name)).filter(|file| files.binary_search(file).is_ok())
    };
    let solution = |expectation| Solution {
        path: file.to_owned(),
        expectations: vec![expectation],
    };
    if is_program_named("validator") {
        layout.validators.push(spec);
    } else if is_program_named("checker") {
        layout.checker = Checker::Programs(Protocol::TestcaseAc, vec![spec]);
    } else if is_solution(file, "correct") {
        layout.solutions.push(solution(Expectation::accepted()));
    } else if is_solution(file, "rejected") {
        layout.solutions.push(solution(Expectation::rejected()));
    } else if name.contains(".out") && !builder.is_program(file) || name.ends_with(".out") {
        // An answer is found from its input.
    } else if name.starts_with("generator") && builder.is_program(file) {
        layout.generators.push(spec);
    } else if name.starts_with("generator") {
        layout.skip(file);
    } else if name.starts_with("singlegen") {
        layout.cases.push(case(
            &name,
            file,
            existing(format!("{name}.out")),
            Origin::Program,
        ));
    } else if name.contains(".in") {
        layout.cases.push(case(
            &name,
            file,
            existing(name.replacen(".in", ".out", 1)),
            Origin::File,
        ));
    } else if name.starts_with("testcase") {
        layout.cases.push(case(&name, file, None, Origin::File));
    }
}

fn case(name: &str, input: &Path, expected: Option<PathBuf>, origin: Origin) -> OwnCase {
    let stored = StoredCase {
        name: name.to_owned(),
        input: input.to_owned(),
        expected,
        notes: None,
    };
    OwnCase::new(stored, origin)
}
