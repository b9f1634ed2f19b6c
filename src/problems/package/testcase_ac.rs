//! A folder of the testcase.ac repository, where a file's name tells its role.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::checker::{Checker, Protocol};
use super::layout::{Layout, Origin, OwnCase, read_yaml};
use crate::build::Builder;
use crate::cases::StoredCase;
use crate::disk::file_name;
use crate::model::Result;

pub const FILE: &str = "metadata.yaml";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Metadata {
    time_limit_ms: Option<f64>,
    memory_limit_mb: Option<u64>,
    is_special_judge: bool,
    output_only: bool,
    codes: Option<BTreeMap<String, String>>,
}

pub fn read(
    folder: &Path,
    files: &[PathBuf],
    mut layout: Layout,
    builder: &Builder,
) -> Result<Layout> {
    let file = folder.join(FILE);
    let metadata: Metadata = read_yaml(&file)?;
    layout.limit(
        &file,
        metadata
            .time_limit_ms
            .map(|milliseconds| milliseconds / 1000.0),
        metadata.memory_limit_mb,
    )?;
    layout.languages = metadata
        .codes
        .into_iter()
        .flatten()
        .map(|(name, tag)| (name, languages(&tag)))
        .collect();
    if metadata.is_special_judge {
        layout.checker = Checker::Missing;
    }
    let existing = |name: String| Some(folder.join(name)).filter(|file| files.contains(file));
    let case = |name: &str, input: &Path, expected, origin| {
        OwnCase::new(
            StoredCase {
                name: name.to_owned(),
                input: input.to_owned(),
                expected,
                notes: None,
            },
            origin,
        )
    };
    let mut references = Vec::new();
    for file in files.iter().filter(|file| !file.is_dir()) {
        let name = file_name(file);
        let is_program_named =
            |stem| file.file_stem() == Some(OsStr::new(stem)) && builder.is_program(file);
        match name.as_str() {
            _ if is_program_named("validator") => layout.validators.push(file.clone()),
            _ if is_program_named("checker") => {
                layout.checker = Checker::Program(Protocol::TestcaseAc, file.clone())
            }
            _ if name.contains(".out") => {}
            _ if name.starts_with("correct") => references.push(file),
            _ if name.starts_with("generator") && builder.is_program(file) => {
                layout.generators.push(file.clone())
            }
            _ if name.starts_with("generator") => layout.skip(file),
            _ if name.starts_with("singlegen") => layout.cases.push(case(
                &name,
                file,
                existing(format!("{name}.out")),
                Origin::Program,
            )),
            _ if name.contains(".in") => layout.cases.push(case(
                &name,
                file,
                existing(name.replacen(".in", ".out", 1)),
                Origin::File,
            )),
            _ if name.starts_with("testcase") => {
                layout.cases.push(case(&name, file, None, Origin::File))
            }
            _ => {}
        }
    }
    layout.reference = references
        .iter()
        .find(|file| builder.is_program(file))
        .or(references.first())
        .map(|&file| file.clone());
    if metadata.output_only {
        layout
            .cases
            .push(case("no-input", folder, None, Origin::NoInput));
    }
    Ok(layout)
}

fn languages(tag: &str) -> &'static [&'static str] {
    match tag {
        "c99" | "c11" => &["c"],
        "pypy3" => &["pypy", "python"],
        _ if tag.starts_with("cpp") => &["cpp"],
        _ => &[],
    }
}
