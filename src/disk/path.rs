//! Parts of a path, and errors that name one.

use std::fmt::Display;
use std::path::Path;

use crate::model::Error;
use crate::text::say;

pub fn cannot_read(path: &Path, cause: impl Display) -> Error {
    Error::input(say!("cannot be read: {cause}", "읽을 수 없습니다: {cause}")).at(path.display())
}

pub fn cannot_write(path: &Path, cause: impl Display) -> Error {
    Error::judge(say!(
        "cannot be written: {cause}",
        "쓸 수 없습니다: {cause}"
    ))
    .at(path.display())
}

/// The last part of a path, or nothing.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

/// In lower case, or nothing.
pub fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}
