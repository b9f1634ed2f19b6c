//! Reports that are written to files.

use std::path::{Path, PathBuf};

use super::whole::Report;
use super::{csv, html, junit};
use crate::disk::{read_start, replace_file};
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
    check_replaceable(format, path)?;
    replace_file(path, |out| match format {
        Format::Csv => csv::write(out, report),
        Format::Html => html::write(out, report),
        Format::Junit => junit::write(out, report),
    })
}

fn check_replaceable(format: Format, path: &Path) -> Result<()> {
    if !path.is_file() && !path.is_dir() {
        return Ok(());
    }
    let start = read_start(path, 512)?;
    let mark = match format {
        Format::Csv => csv::MARK,
        Format::Html => html::MARK,
        Format::Junit => junit::MARK,
    };
    if start.is_empty() || String::from_utf8_lossy(&start).contains(mark) {
        return Ok(());
    }
    Err(Error::input(say!(
        "exists, and is no report of banrye's; it is left as it is",
        "이미 있는 파일이고 banrye의 보고서가 아니어서 덮어쓰지 않습니다"
    ))
    .at(path.display()))
}
