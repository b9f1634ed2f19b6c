//! A small working problem to start from.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use crate::disk::cannot_write;
use crate::model::{Error, Result};
use crate::text::say;

static EXAMPLE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/cases/pair-sum");

/// Writes nothing if any of the files exists already.
pub fn write(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut folders = vec![&EXAMPLE];
    let mut files = Vec::new();
    while let Some(next) = folders.pop() {
        folders.extend(next.dirs());
        files.extend(
            next.files()
                .map(|file| (folder.join(file.path()), file.contents())),
        );
    }
    if let Some((path, _)) = files
        .iter()
        .find(|(path, _)| path.symlink_metadata().is_ok())
    {
        return Err(Error::input(say!(
            "exists already; nothing was written",
            "이미 있습니다. 아무것도 쓰지 않았습니다"
        ))
        .at(path.display()));
    }
    for (path, contents) in &files {
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(folder))
                .and_then(|()| File::create_new(path)?.write_all(contents))
        };
        write().map_err(|cause| cannot_write(path, cause))?;
    }
    Ok(files.into_iter().map(|(path, _)| path).collect())
}
