//! Parts of a path, and errors that name one.

use std::io::{self, ErrorKind};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use etcetera::{BaseStrategy, choose_base_strategy};

use crate::model::Error;
use crate::text::{either, say};

pub fn cannot_read(path: &Path, cause: io::Error) -> Error {
    let cause = in_words(&cause);
    Error::input(say!("cannot be read: {cause}", "읽을 수 없습니다: {cause}")).at(path.display())
}

pub fn cannot_write(path: &Path, cause: io::Error) -> Error {
    let cause = in_words(&cause);
    Error::judge(say!(
        "cannot be written: {cause}",
        "쓸 수 없습니다: {cause}"
    ))
    .at(path.display())
}

/// The system's own words are always English.
fn in_words(cause: &io::Error) -> String {
    let korean = match cause.kind() {
        ErrorKind::NotFound => "그런 파일이나 폴더가 없습니다",
        ErrorKind::PermissionDenied => "권한이 없습니다",
        ErrorKind::IsADirectory => "파일이 아니라 폴더입니다",
        ErrorKind::NotADirectory => "폴더가 아닙니다",
        ErrorKind::StorageFull => "디스크가 가득 찼습니다",
        _ => return cause.to_string(),
    };
    either(cause.to_string(), korean.to_owned())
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

/// Where banrye keeps what it can do without. It may not exist yet.
pub fn cache_folder() -> Option<PathBuf> {
    match std::env::var_os("BANRYE_CACHE") {
        Some(chosen) if !chosen.is_empty() => Some(chosen.into()),
        _ => Some(choose_base_strategy().ok()?.cache_dir().join("banrye")),
    }
}

/// With `/` between its parts on every system, as the name of a case has.
pub fn with_slashes(path: &Path) -> String {
    path.display().to_string().replace(MAIN_SEPARATOR, "/")
}

/// `canonicalize`, but on Windows in the ordinary form, which other programs and people can read.
pub trait RealPath {
    fn real_path(&self) -> std::io::Result<PathBuf>;
}

impl RealPath for Path {
    fn real_path(&self) -> std::io::Result<PathBuf> {
        dunce::canonicalize(self)
    }
}
