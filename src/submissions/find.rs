//! Finding the programs in a folder.

use std::ffi::OsString;
use std::path::Path;

use crate::build::Builder;
use crate::disk::{self, extension, file_name};
use crate::model::{Error, Event, Result};
use crate::problems::AnyProblem;
use crate::text::{clip, say};

pub const REFERENCE: &str = "reference";
/// Files that may lie among submissions without being taken for one.
const COMPANIONS: &[&str] = &[
    "h", "hh", "hpp", "md", "txt", "in", "out", "ans", "toml", "yaml", "json", "xml", "html",
    "class", "pyc", "o", "png", "jpg", "pdf",
];

/// The programs that arguments name. It warns of the files that it passes over in folders.
pub fn find(
    arguments: &[OsString],
    problem: &AnyProblem,
    builder: &Builder,
) -> Result<Vec<OsString>> {
    let (mut programs, mut skipped) = (Vec::<OsString>::new(), Vec::new());
    for argument in arguments {
        let folder = Path::new(argument);
        if argument == REFERENCE || !folder.is_dir() || problem.is_one_program(folder) {
            programs.push(argument.clone());
            continue;
        }
        let before = programs.len();
        for found in disk::files_under(folder) {
            // What cannot be read is taken as a program, to be reported as unjudged.
            let (file, is_locked) = found.map_or_else(
                |(path, cause)| (path, cause.kind() == std::io::ErrorKind::PermissionDenied),
                |file| (file, false),
            );
            let is_hidden = file.strip_prefix(folder).is_ok_and(|inside| {
                inside
                    .iter()
                    .any(|name| name.as_encoded_bytes().starts_with(b"."))
            });
            match file
                .ancestors()
                .skip(1)
                .find(|above| problem.is_one_program(above))
            {
                _ if is_hidden => {}
                Some(whole) if programs.last().is_some_and(|last| last == whole) => {}
                Some(whole) => programs.push(whole.into()),
                None if is_locked || builder.is_program(&file) => programs.push(file.into()),
                None if COMPANIONS.contains(&extension(&file).as_str())
                    || !file_name(&file).contains('.') => {}
                None => skipped.push(file.display().to_string()),
            }
        }
        if programs.len() == before {
            return Err(Error::input(say!(
                "no program in a known language is under it",
                "아는 언어로 된 프로그램이 하나도 없습니다"
            ))
            .at(folder.display()));
        }
    }
    if !skipped.is_empty() {
        let (count, names) = (skipped.len(), clip(&skipped.join(", "), 400));
        builder.events().notify(Event::Warning(&say!(
            "not judged, being in no known language ({count}): {names}",
            "모르는 언어라 채점하지 않은 파일 {count}개: {names}"
        )));
    }
    Ok(programs)
}
