//! The one folder in which a program may write.

use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use crate::disk::{STAGING_PREFIX, cannot_write};
use crate::model::Result;

pub struct Scratch {
    path: PathBuf,
    /// Names that lead to the user's files, so that a command's relative paths work here.
    links: Vec<(OsString, PathBuf)>,
}

impl Scratch {
    pub fn new(parent: &Path, links: Vec<(OsString, PathBuf)>) -> Result<Self> {
        let create = || {
            let folder = tempfile::Builder::new()
                .prefix(STAGING_PREFIX)
                .permissions(Permissions::from_mode(0o700))
                .tempdir_in(parent.canonicalize()?)?;
            let scratch = Self {
                path: folder.keep(),
                links,
            };
            scratch.reset().map(|_| scratch)
        };
        create().map_err(|cause: io::Error| cannot_write(parent, cause))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Puts the folder back as it was made, and tells whether anything had been left in it.
    pub fn reset(&self) -> io::Result<bool> {
        let mut missing: Vec<_> = self.links.iter().collect();
        let mut was_used = false;
        for entry in fs::read_dir(&self.path)? {
            let entry = entry?;
            let is_this = |(name, target): &&(OsString, PathBuf)| {
                *name == entry.file_name()
                    && entry.path().read_link().is_ok_and(|link| link == *target)
            };
            if let Some(place) = missing.iter().position(is_this) {
                missing.swap_remove(place);
            } else {
                remove(&entry.path())?;
                was_used = true;
            }
        }
        missing
            .iter()
            .try_for_each(|(name, target)| symlink(target, self.path.join(name)))?;
        Ok(was_used)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = remove(&self.path);
    }
}

/// Follows no link, and copes with folders that a program has made unreadable.
pub fn remove(path: &Path) -> io::Result<()> {
    if !path.symlink_metadata()?.is_dir() {
        return fs::remove_file(path);
    }
    fs::remove_dir_all(path).or_else(|_| {
        fs::set_permissions(path, Permissions::from_mode(0o700))?;
        fs::read_dir(path)?.try_for_each(|entry| remove(&entry?.path()))?;
        fs::remove_dir(path)
    })
}
