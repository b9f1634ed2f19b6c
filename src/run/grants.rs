//! What a sandboxed program may read.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use super::launch::Sandbox;
use super::native::SYSTEM_PATHS;
use crate::disk::RealPath;

/// The parts of an installation, and of the version managers that keep several. The folder above a
/// `bin` may be the user's home or project, so it is never granted whole.
const INSTALLATION: &[&str] = &[
    "bin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "conf",
    "ssl",
    "release",
    "pyvenv.cfg",
    "lib_pypy",
    "lib-python",
    "x86_64-conda-linux-gnu",
    "aarch64-conda-linux-gnu",
    "shims",
    "version",
    "versions",
    "installs",
    "plugins",
    "pyenv.d",
];

/// The files of cases, which no grant may reach.
#[derive(Default)]
pub struct HiddenFiles {
    files: HashSet<PathBuf>,
    folders_above: HashSet<PathBuf>,
}

impl<P: AsRef<Path>> FromIterator<P> for HiddenFiles {
    fn from_iter<I: IntoIterator<Item = P>>(files: I) -> Self {
        let mut hidden = Self::default();
        for file in files.into_iter().flat_map(|file| file.as_ref().real_path()) {
            hidden
                .folders_above
                .extend(file.ancestors().skip(1).map(Path::to_owned));
            hidden.files.insert(file);
        }
        hidden
    }
}

impl HiddenFiles {
    /// Landlock can only allow, so a folder that holds a hidden file is granted piece by piece.
    fn grant_around(&self, path: &Path, sandbox: &mut Sandbox) {
        if self.folders_above.contains(path) {
            for entry in path.read_dir().into_iter().flatten().flatten() {
                if entry.file_type().is_ok_and(|kind| !kind.is_symlink()) {
                    self.grant_around(&entry.path(), sandbox);
                }
            }
        } else if !self.files.contains(path) {
            sandbox.readable.push(path.into());
        }
    }
}

/// A program that may fork may also run anything on `PATH`.
pub fn sandbox(mut wanted: Vec<PathBuf>, forks: bool, hidden_files: &HiddenFiles) -> Sandbox {
    wanted.extend(SYSTEM_PATHS.iter().map(PathBuf::from));
    wanted.extend(folders_in("LD_LIBRARY_PATH"));
    if forks {
        wanted.extend(installations_on_path());
    }
    let paths: BTreeSet<_> = wanted.iter().flat_map(|path| path.real_path()).collect();
    let mut sandbox = Sandbox {
        forks,
        ..Sandbox::default()
    };
    for path in &paths {
        // Every rule costs time at every start, so those that another covers are left out.
        if path.ancestors().skip(1).any(|above| paths.contains(above)) {
            continue;
        }
        if hidden_files.folders_above.contains(path) {
            sandbox.listable.push(path.into());
        }
        hidden_files.grant_around(path, &mut sandbox);
    }
    sandbox
}

/// The tool, and the installations that it and what it links to are part of.
pub fn around_tool(tool: &Path, extra_parts: &[PathBuf]) -> Vec<PathBuf> {
    let mut readable = vec![tool.to_owned()];
    for place in [tool.to_owned()].into_iter().chain(tool.real_path()) {
        if let Some(prefix) = place.parent().and_then(prefix) {
            readable.extend(installation(prefix));
            readable.extend(extra_parts.iter().map(|part| prefix.join(part)));
        }
    }
    readable
}

pub fn installation(prefix: &Path) -> impl Iterator<Item = PathBuf> {
    INSTALLATION.iter().map(|part| prefix.join(part))
}

fn prefix(folder: &Path) -> Option<&Path> {
    let holds_tools = folder.ends_with("bin") || folder.ends_with("shims");
    folder.parent().filter(|_| holds_tools)
}

fn folders_in(variable: &str) -> Vec<PathBuf> {
    std::env::split_paths(&std::env::var_os(variable).unwrap_or_default())
        .filter(|folder| folder.is_absolute())
        .collect()
}

fn installations_on_path() -> Vec<PathBuf> {
    let folders = folders_in("PATH");
    let rustup = std::env::var_os("RUSTUP_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(std::env::home_dir()?.join(".rustup")));
    let prefixes = folders.iter().filter_map(|folder| prefix(folder));
    prefixes.flat_map(installation).chain(rustup).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_granted_without_its_hidden_files() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().real_path().unwrap();
        for name in ["data/table.txt", "cases/1/expected.txt", "cases/notes.txt"] {
            std::fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
            std::fs::write(root.join(name), "").unwrap();
        }
        crate::run::symlink("cases/1/expected.txt", root.join("shortcut")).unwrap();
        let hidden_files = HiddenFiles::from_iter([root.join("cases/1/expected.txt")]);
        let wanted = vec![root.clone(), root.join("shortcut")];
        let sandbox = sandbox(wanted, false, &hidden_files);
        let granted: BTreeSet<_> = sandbox
            .readable
            .iter()
            .flat_map(|path| Path::new(path).strip_prefix(&root))
            .collect();
        assert_eq!(granted, ["cases/notes.txt", "data"].map(Path::new).into());
    }
}
