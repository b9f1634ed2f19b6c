//! The one folder in which a program may write.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::native::{private_folder, remove_all, symlink};
use crate::disk::cannot_write;
use crate::model::Result;

/// A temporary folder that only this user can enter.
pub struct Scratch {
    path: PathBuf,
    /// Names that lead to the user's files, so that a command's relative paths work here.
    links: Vec<(OsString, PathBuf)>,
}

impl Scratch {
    pub fn new(parent: &Path, links: Vec<(OsString, PathBuf)>) -> Result<Self> {
        let failed = |cause| cannot_write(parent, cause);
        let path = private_folder(parent).map_err(failed)?;
        let scratch = Self { path, links };
        scratch.reset().map_err(failed)?;
        Ok(scratch)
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
                remove_all(&entry.path())?;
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
        let _ = remove_all(&self.path);
    }
}
