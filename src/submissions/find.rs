//! Finding the programs in a folder, so that no submission goes missing.

use std::collections::BTreeSet;
use std::ffi::OsString;

use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobMatcher};

use crate::build::Builder;
use crate::disk::{self, extension, file_name};
use crate::model::{Error, Event, Result};
use crate::problems::AnyProblem;
pub use crate::problems::evidence::REFERENCE;
use crate::text::{clip, decode, say};

/// Files that may lie among submissions without being taken for one.
const OTHER_EXTENSIONS: &[&str] = &[
    "inp", "h", "hh", "hpp", "md", "in", "out", "ans", "toml", "yaml", "yml", "json", "xml",
    "html", "css", "csv", "tsv", "log", "lock", "iml", "sln", "vcxproj", "filters", "user",
    "class", "pyc", "o", "png", "jpg", "jpeg", "gif", "svg", "pdf",
];
/// Words of which a source that reads or prints anything has at least one.
const SIGNS_OF_CODE: &[&str] = &[
    "#include",
    "print(",
    "input(",
    "main(",
    "console.log",
    "stdin",
    "puts ",
    "System.",
];

/// A pattern that picks files out of a folder.
#[derive(Clone)]
pub struct Filter(GlobMatcher);

impl Filter {
    pub fn new(pattern: &str) -> std::result::Result<Self, String> {
        let glob = GlobBuilder::new(pattern)
            .build()
            .map_err(|cause| cause.to_string())?;
        Ok(Self(glob.compile_matcher()))
    }

    /// The pattern may match the whole path, or any run of whole names in it.
    fn matches(&self, path: &Path) -> bool {
        let names: Vec<_> = path.iter().collect();
        (0..names.len()).any(|start| {
            (start..names.len()).any(|end| {
                self.0
                    .is_match(names[start..=end].iter().collect::<PathBuf>())
            })
        })
    }
}

/// The programs that arguments name. A file that looks like a submission but is in no known
/// language is given too, to be reported as not judged.
pub fn find(
    arguments: &[OsString],
    only: &[Filter],
    problem: &AnyProblem,
    builder: &Builder,
) -> Result<Vec<OsString>> {
    let (mut programs, mut empty) = (Vec::<OsString>::new(), Vec::new());
    for argument in arguments {
        let folder = Path::new(argument);
        if argument == REFERENCE || !folder.is_dir() || problem.is_one_program(folder) {
            programs.push(argument.clone());
            continue;
        }
        let (found, without_program) = in_folder(folder, only, Some(problem), builder);
        if found.is_empty() {
            empty.push(folder.to_owned());
        } else {
            empty.extend(without_program);
        }
        programs.extend(found.into_iter().map(OsString::from));
    }
    let names: Vec<_> = empty
        .iter()
        .map(|folder| folder.display().to_string())
        .collect();
    let names = clip(&names.join(", "), 2000);
    let message = match only {
        [] => say!(
            "no program in a known language is under: {names}",
            "아는 언어로 된 프로그램이 없는 폴더: {names}"
        ),
        _ => say!(
            "no program matches --only under: {names}",
            "--only에 맞는 프로그램이 없는 폴더: {names}"
        ),
    };
    let is_named = |folder: &PathBuf| {
        arguments
            .iter()
            .any(|argument| argument == folder.as_os_str())
    };
    if programs.is_empty() && !only.is_empty() {
        return Err(Error::input(say!(
            "{message}\nA pattern must match whole names, so write a part of one as '*12100*'",
            "{message}\n패턴은 이름 전체와 맞아야 합니다. 이름의 일부라면 '*12100*'처럼 쓰세요"
        )));
    }
    if only.is_empty() && empty.iter().any(is_named) {
        return Err(Error::input(message));
    }
    if !empty.is_empty() {
        builder.events().notify(Event::Warning(&message));
    }
    if programs.len() > 1 || programs != arguments {
        builder.begin_class();
    }
    Ok(programs)
}

/// Like [`find`], before the problem is known. It reports nothing.
pub fn listed(arguments: &[OsString], only: &[Filter], builder: &Builder) -> Vec<OsString> {
    let mut programs = Vec::new();
    for argument in arguments {
        let folder = Path::new(argument);
        if argument == REFERENCE || !folder.is_dir() {
            programs.push(argument.clone());
        } else {
            let found = in_folder(folder, only, None, builder).0.into_iter();
            programs.extend(
                found
                    .filter(|file| builder.is_program(file))
                    .map(OsString::from),
            );
        }
    }
    programs
}

/// The programs, and the folders directly inside that have none and hold no cases.
fn in_folder(
    folder: &Path,
    only: &[Filter],
    problem: Option<&AnyProblem>,
    builder: &Builder,
) -> (Vec<PathBuf>, Vec<PathBuf>) {
    let (mut programs, mut all, mut with_program) =
        (Vec::<PathBuf>::new(), BTreeSet::new(), BTreeSet::new());
    for found in disk::files_under(folder) {
        let (file, is_locked) = match found {
            Ok(file) => (file, false),
            Err((path, cause)) => (path, cause.kind() == std::io::ErrorKind::PermissionDenied),
        };
        let inside = file.strip_prefix(folder).unwrap_or(&file);
        if inside
            .iter()
            .any(|name| name.as_encoded_bytes().starts_with(b"."))
        {
            continue;
        }
        let student = inside
            .parent()
            .and_then(|parent| parent.iter().next())
            .map(|name| folder.join(name));
        all.extend(student.clone());
        if extension(&file) == "in" || file_name(&file) == "input.txt" {
            with_program.extend(student.clone().filter(|_| only.is_empty()));
        }
        if !is_locked
            && !only.is_empty()
            && !only
                .iter()
                .any(|filter| filter.matches(inside) || filter.0.is_match(&file))
        {
            continue;
        }
        match file
            .ancestors()
            .skip(1)
            .find(|above| problem.is_some_and(|problem| problem.is_one_program(above)))
        {
            Some(whole) if programs.last().is_some_and(|last| last == whole) => {}
            Some(whole) => programs.push(whole.to_owned()),
            None if is_locked
                || builder.is_program(&file)
                || looks_like_submission(&file, builder) =>
            {
                programs.push(file)
            }
            None => continue,
        }
        with_program.extend(student);
    }
    (programs, all.difference(&with_program).cloned().collect())
}

fn looks_like_submission(file: &Path, builder: &Builder) -> bool {
    match extension(file).as_str() {
        "txt" if builder.is_program(&file.with_extension("")) => true,
        "" | "txt" => has_code(file),
        other => !OTHER_EXTENSIONS.contains(&other),
    }
}

fn has_code(file: &Path) -> bool {
    let text = decode(&disk::read_start(file, 16 << 10).unwrap_or_default());
    SIGNS_OF_CODE.iter().any(|sign| text.contains(sign))
}
