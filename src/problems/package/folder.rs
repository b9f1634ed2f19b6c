//! Telling which layout a folder has, and reading it.

use std::path::{Path, PathBuf};

use super::flags::ProblemFlags;
use super::layout::{Layout, entries};
use super::readers::{kattis, manifest, polygon, testcase_ac};
use super::samples::{self, Samples};
use super::statement;
use crate::build::Builder;
use crate::cases;
use crate::disk::{RealPath, file_name};
use crate::model::{Error, Event, Identity, Result};
use crate::text::{either, say};

/// What a problem that is not built in is made of, besides flags.
pub enum Place {
    /// A problem folder, a folder with samples, or a zip of either.
    Folder(PathBuf),
    Samples(Box<Samples>),
    /// A search was given only this generator.
    Generator(PathBuf),
}

/// Whether a folder that the user did not name is surely a problem's. A lone `correct.py` is no proof.
pub fn is_problem_folder(folder: &Path) -> bool {
    let files = entries(folder).unwrap_or_default();
    let has = |prefix: &str| files.iter().any(|file| file_name(file).starts_with(prefix));
    let settings = [manifest::FILE, kattis::FILE, testcase_ac::FILE];
    settings.iter().any(|name| folder.join(name).is_file())
        || polygon::is_package(folder)
        || has("correct")
            && ["generator", "singlegen", "validator.", "checker."]
                .into_iter()
                .any(has)
}

pub fn read(place: Place, flags: &ProblemFlags, builder: &Builder) -> Result<Layout> {
    let mut layout = match place {
        Place::Folder(zip) if cases::is_zip(&zip) => {
            let mut layout = read_folder(&cases::unzip(&zip)?, flags, builder)?;
            layout.identity = Identity::Folder(zip.real_path().unwrap_or(zip));
            layout
        }
        Place::Folder(folder) => read_folder(&folder, flags, builder)?,
        Place::Samples(samples) => of_samples(*samples, flags)?,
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
    layout.add_cases(samples::added(
        &layout.name,
        &layout.folder,
        &layout.identity,
    )?);
    layout.statement = flags.statement.clone().or(layout.statement);
    if let Some(file) = layout.statement.clone() {
        let report = statement::apply(&file, &mut layout)?;
        let label = either("statement", "문제 본문");
        builder.events().notify(Event::Note(label, &report));
    }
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
    if has(polygon::FILE) {
        return polygon::read(folder, blank, builder);
    }
    if has(testcase_ac::FILE)
        || files
            .iter()
            .any(|file| file_name(file).starts_with("correct"))
    {
        return testcase_ac::read(folder, &files, blank, builder);
    }
    let samples = Samples::near(folder, &[], builder)?;
    if flags.makes_a_problem()
        || samples.answered().next().is_some()
        || samples::statement_in(folder).is_some()
    {
        return of_samples(samples, flags);
    }
    Err(Error::input(say!(
        "not a problem folder: it has no problem.toml, problem.yaml, problem.xml, metadata.yaml, correct* or samples. `banrye init` makes one",
        "문제 폴더가 아닙니다. problem.toml, problem.yaml, problem.xml, metadata.yaml, correct*, 예제 중 아무것도 없습니다. `banrye init`으로 만들 수 있습니다"
    ))
    .at(folder.display()))
}

fn of_samples(samples: Samples, flags: &ProblemFlags) -> Result<Layout> {
    let mut layout = Layout::new(&samples.folder)?;
    if let Some(reference) = &flags.reference {
        layout.identity = Identity::Program(reference.to_string().into());
    }
    // A statement cannot be that of each problem in a shared folder.
    if samples.others.is_empty() {
        layout.statement = samples::statement_in(&samples.folder);
    }
    samples.add_to(&mut layout, flags.reference.is_some())?;
    Ok(layout)
}
