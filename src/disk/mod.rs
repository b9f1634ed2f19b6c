//! Reading and writing files within limits, and without harm to the user's own.

mod lines;
mod publish;
mod read;
mod spool;
mod walk;

pub use lines::for_each_line;
pub use publish::{STAGING_PREFIX, replace_file, staging_folder, write_new_files};
pub use read::{MAX_INPUT_MB, MAX_SOURCE_MB, open, read, read_stream, read_text, read_toml};
pub use spool::{Spool, Ticket};
pub use walk::{files_under, natural_order};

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
