//! Reports that are written to files.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::receipt;
use super::whole::Report;
use super::{csv, html, junit};
use crate::disk::{self, MAX_INPUT_MB, read_start, replace_file};
use crate::model::{Error, Result};
use crate::text::say;

/// A kind of report file.
#[derive(Clone, Copy)]
pub enum Format {
    Csv,
    Html,
    Junit,
}

/// The files that the user asked for.
pub struct ReportFiles(Vec<(Format, PathBuf)>);

impl ReportFiles {
    /// Refuses, before any work is done, to write over anything but an earlier report.
    pub fn new(files: Vec<(Format, PathBuf)>) -> Result<Self> {
        for (place, (format, path)) in files.iter().enumerate() {
            if files[..place].iter().any(|(_, earlier)| earlier == path) {
                return Err(Error::input(say!(
                    "two reports name the same file",
                    "두 보고서에 같은 파일을 지정했습니다"
                ))
                .at(path.display()));
            }
            check_replaceable(*format, path)?;
        }
        Ok(Self(files))
    }

    /// Tries every file, even after one has failed.
    pub(super) fn write(&self, report: Report<'_>) -> Result<()> {
        let mut result = Ok(());
        for (format, path) in &self.0 {
            result = result.and(write(*format, path, report));
        }
        result
    }
}

fn write(format: Format, path: &Path, report: Report<'_>) -> Result<()> {
    write_report(format, path, |out| match format {
        Format::Csv => csv::write(out, report),
        Format::Html => html::write(out, report),
        Format::Junit => junit::write(out, report),
    })
}

/// Replaces nothing but an earlier report.
pub fn write_report(
    format: Format,
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    check_replaceable(format, path)?;
    replace_file(path, fill)?;
    receipt::keep(path);
    Ok(())
}

pub fn check_replaceable(format: Format, path: &Path) -> Result<()> {
    if !path.is_file() && !path.is_dir() {
        return Ok(());
    }
    let start = read_start(path, 512)?;
    let has_mark = |mark| String::from_utf8_lossy(&start).contains(mark);
    // A report from another machine has no receipt here, so only its looks can tell.
    let is_ours = match (receipt::is_unchanged(path), format) {
        (Some(is_unchanged), _) => is_unchanged,
        (None, Format::Csv) => {
            disk::read(path, MAX_INPUT_MB).is_ok_and(|file| csv::looks_untouched(&file))
        }
        (None, Format::Html) => has_mark(html::MARK),
        (None, Format::Junit) => has_mark(junit::MARK),
    };
    if is_ours || start.is_empty() {
        return Ok(());
    }
    Err(Error::input(say!(
        "exists, and is no report of banrye's, or has been changed since; it is left as it is. Give another name, or delete it",
        "이미 있는 파일인데 banrye의 보고서가 아니거나 그 뒤에 수정되어서 덮어쓰지 않습니다. 다른 이름을 주거나 이 파일을 지우세요"
    ))
    .at(path.display()))
}
