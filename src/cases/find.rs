//! Finding cases at any depth: folders with `input.txt`, and `NAME.in` beside `NAME.ans` or `NAME.out`.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use crate::disk::{self, MAX_INPUT_MB, cannot_read, extension, file_name};
use crate::model::{Case, CaseNotes, ErrorKind, Problem, Result, Test};
use crate::text::say;

pub const INPUT_FILE: &str = "input.txt";
pub const EXPECTED_FILE: &str = "expected.txt";
pub const NOTES_FILE: &str = "case.toml";
/// Among saved counterexamples, the inputs on which the judge itself failed.
pub const UNJUDGED_FOLDER: &str = "unjudged";

/// The files of one case.
#[derive(Clone, Debug)]
pub struct StoredCase {
    pub name: String,
    /// Reading it gives the cause if the case is incomplete or out of reach.
    pub input: PathBuf,
    pub expected: Option<PathBuf>,
    pub notes: Option<PathBuf>,
}

impl StoredCase {
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.input].into_iter().chain(&self.expected)
    }

    pub fn read_input(&self, problem: &dyn Problem) -> Result<Vec<u8>> {
        if self.input.is_dir() {
            self.input
                .read_dir()
                .map_err(|cause| cannot_read(&self.input, cause))?;
        }
        problem
            .canonical(disk::read(&self.input, MAX_INPUT_MB)?)
            .map_err(|error| error.at(self.input.display()))
    }

    pub fn read_expected(&self) -> Result<Option<Vec<u8>>> {
        self.expected
            .as_ref()
            .map(|file| disk::read(file, MAX_INPUT_MB))
            .transpose()
    }

    /// [`Problem::checked_against_reference`], with the file at fault named.
    pub fn checked_against_reference(
        &self,
        problem: &dyn Problem,
        input: Vec<u8>,
        expected: Option<Vec<u8>>,
    ) -> Result<Test> {
        problem
            .checked_against_reference(input, expected)
            .map_err(|error| {
                let culprit = self
                    .expected
                    .as_ref()
                    .filter(|_| error.kind == ErrorKind::Input);
                error.at(culprit.unwrap_or(&self.input).display())
            })
    }

    pub fn as_case<'a>(&self, load: impl Fn() -> Result<Test> + Sync + 'a) -> Case<'a> {
        let notes = self
            .notes
            .as_deref()
            .map(disk::read_toml::<CaseNotes>)
            .transpose();
        let reason = notes
            .as_ref()
            .ok()
            .and_then(|notes| notes.as_ref()?.reason.clone());
        let size = self.input.metadata().map_or(0, |metadata| metadata.len());
        let load = move || notes.as_ref().map_err(Clone::clone).and_then(|_| load());
        Case {
            warning: self.unread_answer(),
            ..Case::new(self.name.clone(), reason, size, load)
        }
    }

    /// A file by such a name may as well be what a wrong program once wrote, so it is not trusted.
    fn unread_answer(&self) -> Option<String> {
        if self.expected.is_some() || !file_name(&self.input).eq_ignore_ascii_case(INPUT_FILE) {
            return None;
        }
        let candidates = ["output.txt", "answer.txt", "out.txt", "ans.txt"]
            .map(|name| self.input.with_file_name(name));
        let file = candidates.iter().find(|file| file.is_file())?.display();
        Some(say!(
            "{file} is not read. If it holds the right answer, rename it to {EXPECTED_FILE}",
            "{file} 파일은 읽지 않습니다. 정답이 든 파일이라면 이름을 {EXPECTED_FILE}로 바꾸세요"
        ))
    }
}

/// What cannot be listed is given as a case too, so that nothing goes unchecked in silence.
pub fn find(root: &Path) -> Result<Vec<StoredCase>> {
    root.metadata().map_err(|cause| cannot_read(root, cause))?;
    let (mut paths, mut by_lower_case) = (Vec::new(), HashMap::new());
    for found in disk::files_under(root) {
        let (path, is_locked) = match found {
            Ok(path) => (path, false),
            Err((path, cause)) => (path, cause.kind() == io::ErrorKind::PermissionDenied),
        };
        by_lower_case.insert(lower_case(&path), path.clone());
        paths.push((path, is_locked));
    }
    let listing = Listing {
        root,
        by_lower_case,
    };
    let cases = paths
        .into_iter()
        .filter_map(|(path, is_locked)| listing.case_of(path, is_locked));
    Ok(cases.collect())
}

/// The files under one folder, whose names may be in any letter case.
struct Listing<'a> {
    root: &'a Path,
    by_lower_case: HashMap<PathBuf, PathBuf>,
}

impl Listing<'_> {
    /// An answer stands for its case only if the input is missing.
    fn case_of(&self, path: PathBuf, is_locked: bool) -> Option<StoredCase> {
        match (
            file_name(&path).to_lowercase().as_str(),
            extension(&path).as_str(),
        ) {
            (INPUT_FILE, _) => Some(self.in_folder(path)),
            (EXPECTED_FILE, _) => {
                Some(self.in_folder(self.missing(path.with_file_name(INPUT_FILE))?))
            }
            (_, "in") => Some(self.flat(path)),
            (_, "ans") => Some(self.flat(self.missing(path.with_extension("in"))?)),
            _ if is_locked => Some(StoredCase {
                name: self.name(&path),
                input: path,
                expected: None,
                notes: None,
            }),
            _ => None,
        }
    }

    fn in_folder(&self, input: PathBuf) -> StoredCase {
        StoredCase {
            name: self.name(input.parent().unwrap_or(self.root)),
            expected: self.existing(&input.with_file_name(EXPECTED_FILE)),
            notes: self.existing(&input.with_file_name(NOTES_FILE)),
            input,
        }
    }

    fn flat(&self, input: PathBuf) -> StoredCase {
        let answer = self.existing(&input.with_extension("ans"));
        StoredCase {
            name: self.name(&input.with_extension("")),
            expected: answer.or_else(|| self.existing(&input.with_extension("out"))),
            notes: None,
            input,
        }
    }

    fn name(&self, path: &Path) -> String {
        match path.strip_prefix(self.root) {
            Ok(inside) if !inside.as_os_str().is_empty() => disk::with_slashes(inside),
            _ => file_name(&path.canonicalize().unwrap_or_else(|_| path.to_owned())),
        }
    }

    fn existing(&self, path: &Path) -> Option<PathBuf> {
        if path.symlink_metadata().is_ok() {
            return Some(path.to_owned());
        }
        self.by_lower_case.get(&lower_case(path)).cloned()
    }

    fn missing(&self, path: PathBuf) -> Option<PathBuf> {
        self.existing(&path).is_none().then_some(path)
    }
}

/// The counterexamples saved in a folder, which need not exist yet.
pub fn find_saved(folder: &Path) -> Result<Vec<StoredCase>> {
    let mut cases = if folder.is_dir() {
        find(folder)?
    } else {
        Vec::new()
    };
    let unjudged = folder.join(UNJUDGED_FOLDER);
    cases.retain(|case| !case.input.starts_with(&unjudged));
    Ok(cases)
}

fn lower_case(path: &Path) -> PathBuf {
    path.with_file_name(file_name(path).to_lowercase())
}
