//! Telling problems apart, since contests call them all A.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// What tells one problem from another of the same name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Identity {
    /// The same wherever it lies, as in `12100` or `boj/1753`.
    Named(String),
    /// A problem folder, or a folder of samples.
    Folder(PathBuf),
    /// A problem made of flags: the reference or generator that they name.
    Program(PathBuf),
}

impl Identity {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Named(_) => None,
            Self::Folder(path) | Self::Program(path) => Some(path),
        }
    }

    pub fn map_path(self, change: impl FnOnce(&Path) -> PathBuf) -> Self {
        match self {
            Self::Named(_) => self,
            Self::Folder(path) => Self::Folder(change(&path)),
            Self::Program(path) => Self::Program(change(&path)),
        }
    }
}
