//! The user's own include folders and package paths, which work as they do in the user's shell.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};

use super::include::Include;
use super::source::Sources;
use crate::disk::{self, MAX_SOURCE_MB, RealPath};

/// A library that reaches more headers than this is told apart by these alone.
const MAX_HEADERS: usize = 5000;

/// The folders that a variable such as `CPATH` lists. They are absolute, since a program runs elsewhere.
pub fn folders_in(variable: &str) -> Vec<PathBuf> {
    let list = env::var_os(variable).unwrap_or_default();
    env::split_paths(&list)
        .flat_map(std::path::absolute)
        .collect()
}

/// A hash of the headers in `folders` that the sources may include, at any depth.
pub fn fingerprint(sources: &Sources, folders: &[PathBuf]) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    let (mut seen, mut waiting) = (BTreeSet::new(), Vec::new());
    for text in sources.files.values().filter(|_| !folders.is_empty()) {
        waiting.extend(included_by(text, None, folders));
    }
    while let Some(header) = waiting.pop() {
        if seen.len() < MAX_HEADERS && seen.insert(header.clone()) {
            let text = disk::read(&header, MAX_SOURCE_MB).unwrap_or_default();
            hasher.update(blake3::hash(&text).as_bytes());
            waiting.extend(included_by(&text, header.parent(), folders));
        }
    }
    hasher.finalize()
}

fn included_by(text: &[u8], beside: Option<&Path>, folders: &[PathBuf]) -> BTreeSet<PathBuf> {
    let mut headers = BTreeSet::new();
    for include in String::from_utf8_lossy(text)
        .lines()
        .filter_map(Include::of)
    {
        for folder in beside.into_iter().chain(folders.iter().map(AsRef::as_ref)) {
            headers.extend(folder.join(include.name).real_path());
        }
    }
    headers
}
