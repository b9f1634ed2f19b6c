//! Writing under a temporary name and renaming, so that nobody sees half of a result.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use tempfile::{Builder, TempDir};

use super::RealPath;
use super::cannot_write;
use crate::model::{Error, Result};
use crate::text::say;

pub const STAGING_PREFIX: &str = ".banrye-";

/// A folder to fill and then rename to its place in `parent`.
pub fn staging_folder(parent: &Path) -> Result<TempDir> {
    fs::create_dir_all(parent)
        .and_then(|()| Builder::new().prefix(STAGING_PREFIX).tempdir_in(parent))
        .map_err(|cause| cannot_write(parent, cause))
}

/// The caller has made sure that whatever is at `path` is ours to replace.
pub fn replace_file(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let write_to = |file: &File| {
        let mut out = BufWriter::new(file);
        fill(&mut out).and_then(|()| out.flush())
    };
    let publish = || {
        // A device or a pipe must not be renamed over.
        if path.exists() && !path.is_file() {
            return write_to(&File::options().write(true).open(path)?);
        }
        let target = path.real_path().or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        fs::create_dir_all(folder)?;
        // Unlike a temporary file, this gets the permissions of any new file.
        let staged = Builder::new()
            .prefix(STAGING_PREFIX)
            .make_in(folder, |path| File::create_new(path))?;
        write_to(staged.as_file())?;
        staged
            .persist(&target)
            .map(drop)
            .map_err(|failure| failure.error)
    };
    publish().map_err(|cause| cannot_write(path, cause))
}

/// Writes all of the files or none, and none if any of them exists already.
pub fn write_new_files(
    folder: &Path,
    files: &[(impl AsRef<Path>, impl AsRef<[u8]>)],
) -> Result<()> {
    let files: Vec<_> = files
        .iter()
        .map(|(name, contents)| (folder.join(name), contents.as_ref()))
        .collect();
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
    let above = files.iter().flat_map(|(path, _)| path.ancestors().skip(1));
    let new_folders: BTreeSet<_> = above.filter(|folder| !folder.exists()).collect();
    let written = files
        .iter()
        .try_for_each(|(path, contents)| replace_file(path, |out| out.write_all(contents)));
    if written.is_err() {
        for (path, _) in &files {
            let _ = fs::remove_file(path);
        }
        for folder in new_folders.iter().rev() {
            let _ = fs::remove_dir(folder);
        }
    }
    written
}
