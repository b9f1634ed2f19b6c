//! Telling which layout a folder has, and reading it.

use std::path::{Path, PathBuf};

use super::flags::ProblemFlags;
use super::layout::{Layout, entries};
use super::readers::{kattis, manifest, testcase_ac};
use super::samples;
use crate::build::Builder;
use crate::cases::StoredCase;
use crate::disk::file_name;
use crate::model::{Error, Identity, Result};
use crate::text::say;

/// What a problem that is not built in is made of, besides flags.
pub enum Place {
    /// A problem folder, or a folder with samples.
    Folder(PathBuf),
    /// A folder that is no problem folder, and the samples to use in it.
    Samples(PathBuf, Vec<StoredCase>),
    /// `diff` was given only this generator.
    Generator(PathBuf),
}

/// Whether a folder that the user did not name is surely a problem's. A lone `correct.py` is no proof.
pub fn is_problem_folder(folder: &Path) -> bool {
    let files = entries(folder).unwrap_or_default();
    let has = |prefix: &str| files.iter().any(|file| file_name(file).starts_with(prefix));
    let settings = [manifest::FILE, kattis::FILE, testcase_ac::FILE];
    settings.iter().any(|name| folder.join(name).is_file())
        || has("correct")
            && ["generator", "singlegen", "validator.", "checker."]
                .into_iter()
                .any(has)
}

pub fn read(place: Place, flags: &ProblemFlags, builder: &Builder) -> Result<Layout> {
    let mut layout = match place {
        Place::Folder(folder) => read_folder(&folder, flags, builder)?,
        Place::Samples(folder, cases) => of_samples(&folder, cases, flags)?,
        Place::Generator(generator) => {
            let stem = file_name(&generator.with_extension(""));
            let stem = stem.replace(|letter: char| !letter.is_alphanumeric(), "-");
            Layout {
                name: format!("diff-{stem}"),
                identity: Identity::Program(generator),
                ..Layout::new(Path::new("."))?
            }
        }
    };
    flags.apply(&mut layout)?;
    Ok(layout)
}

fn read_folder(folder: &Path, flags: &ProblemFlags, builder: &Builder) -> Result<Layout> {
    let (files, mut blank) = (entries(folder)?, Layout::new(folder)?);
    blank.has_reference_flag = flags.reference.is_some();
    let has = |name: &str| files.iter().any(|file| file_name(file) == name);
    if has(manifest::FILE) {
        return manifest::read(folder, blank, builder);
    }
    if has(kattis::FILE) {
        return kattis::read(folder, blank, builder);
    }
    if has(testcase_ac::FILE)
        || files
            .iter()
            .any(|file| file_name(file).starts_with("correct"))
    {
        return testcase_ac::read(folder, &files, blank, builder);
    }
    let cases = samples::near(folder)?;
    if flags.reference.is_some() || cases.iter().any(|case| case.expected.is_some()) {
        return of_samples(folder, cases, flags);
    }
    Err(Error::input(say!(
        "not a problem folder: it has no problem.toml, problem.yaml, metadata.yaml, correct* or samples. `banrye init` makes one",
        "문제 폴더가 아닙니다. problem.toml, problem.yaml, metadata.yaml, correct*, 예제 중 아무것도 없습니다. `banrye init`으로 만들 수 있습니다"
    ))
    .at(folder.display()))
}

fn of_samples(folder: &Path, cases: Vec<StoredCase>, flags: &ProblemFlags) -> Result<Layout> {
    let mut layout = Layout::new(folder)?;
    samples::add(&mut layout, cases, flags.reference.is_some());
    if let Some(reference) = &flags.reference {
        layout.identity = Identity::Program(reference.to_string().into());
    }
    Ok(layout)
}
