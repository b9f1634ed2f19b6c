//! Finding cases at any depth, and pairing each input with its answer.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use super::naming::{answers_to, is_answer_folder, is_input_folder};
use super::unpacked::{is_zip, unzip};
use super::written::Writers;
use crate::disk::{self, MAX_INPUT_MB, RealPath, cannot_read, extension, file_name};
use crate::model::{Case, CaseNotes, ErrorKind, Problem, Result, Test};
use crate::text::{normalize, say};

pub const INPUT_FILE: &str = "input.txt";
pub const EXPECTED_FILE: &str = "expected.txt";
pub const NOTES_FILE: &str = "case.toml";
/// Among saved counterexamples, the inputs on which the judge itself failed.
pub const UNJUDGED_FOLDER: &str = "unjudged";

/// A stored input or answer as it would be typed. Text that is copied from a page has no-break
/// spaces, which look like spaces and are meant to be.
pub fn as_typed(stored: Vec<u8>) -> Vec<u8> {
    let bytes = normalize(stored);
    match str::from_utf8(&bytes) {
        Ok(text) if !text.is_ascii() => {
            let text = text.replace(['\u{a0}', '\u{2007}', '\u{202f}'], " ");
            text.replace('\u{200b}', "").into_bytes()
        }
        _ => bytes,
    }
}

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
            .map(|file| disk::read(file, MAX_INPUT_MB).map(as_typed))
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

    /// Beside `input.txt`, a file such as `output.txt` may as well be what a wrong program printed.
    pub fn has_doubtful_answer(&self) -> bool {
        let is_named = |file: &Path, name| file_name(file).eq_ignore_ascii_case(name);
        is_named(&self.input, INPUT_FILE)
            && (self.expected.as_ref()).is_some_and(|answer| !is_named(answer, EXPECTED_FILE))
    }

    /// Why a file that is named like its answer is not read, if there is one.
    pub fn unread_answer(&self) -> Option<String> {
        if self.expected.is_some() {
            return None;
        }
        let mut candidates = answers_to(&self.input).into_iter();
        let answer = candidates.find(|file| file.is_file() && !is_compiled(file))?;
        let file = answer.display();
        Some(match Writers::default().of(&answer) {
            Some(writer) => say!(
                "{file} is no answer, since {} writes it",
                "{file} 파일은 {}의 출력이라서 정답으로 쓰지 않습니다",
                writer.display()
            ),
            None => say!(
                "{file} is not read. If it holds the right answer, rename it to {EXPECTED_FILE}",
                "{file} 파일은 읽지 않습니다. 정답이 든 파일이라면 이름을 {EXPECTED_FILE}로 바꾸세요"
            ),
        })
    }
}

/// The cases in a folder or a zip, or the case of one input file. What cannot be listed is given
/// as a case too, so that nothing goes unchecked in silence.
pub fn find(root: &Path) -> Result<Vec<StoredCase>> {
    if is_zip(root) {
        return find(&unzip(root)?);
    }
    root.metadata().map_err(|cause| cannot_read(root, cause))?;
    let (mut listing, mut cases, mut zips) = (Listing::new(root), Vec::new(), Vec::new());
    for found in disk::files_under(root) {
        match found {
            Err((path, cause)) if cause.kind() == io::ErrorKind::PermissionDenied => {
                cases.push(listing.case(path, None));
            }
            Ok(path) if is_zip(&path) => zips.push(path),
            Ok(path) | Err((path, _)) => cases.extend(listing.case_of(path)),
        }
    }
    match &zips[..] {
        [zip] if cases.is_empty() => find(zip),
        _ => Ok(cases),
    }
}

/// The cases among these files, named from `root`.
pub fn find_among(root: &Path, files: Vec<PathBuf>) -> Vec<StoredCase> {
    let mut listing = Listing::new(root);
    let cases = files.into_iter().filter_map(|file| listing.case_of(file));
    cases.collect()
}

/// Pairs inputs with answers, whose names may be in any letter case.
struct Listing<'a> {
    root: &'a Path,
    /// Each folder's entries, by their names in lower case.
    folders: HashMap<PathBuf, HashMap<String, PathBuf>>,
    writers: Writers,
}

impl<'a> Listing<'a> {
    fn new(root: &'a Path) -> Self {
        Self {
            root,
            folders: HashMap::new(),
            writers: Writers::default(),
        }
    }

    /// An answer stands for its case only if the input is missing.
    fn case_of(&mut self, path: PathBuf) -> Option<StoredCase> {
        let (name, ending) = (file_name(&path).to_lowercase(), extension(&path));
        let lost_input = match (name.as_str(), ending.as_str()) {
            (EXPECTED_FILE, _) => Some(path.with_file_name(INPUT_FILE)),
            (_, "ans") if !path.parent().is_some_and(is_answer_folder) => {
                Some(path.with_extension("in"))
            }
            _ => None,
        };
        if let Some(input) = lost_input {
            let is_lost = self.existing(&input).is_none();
            return is_lost.then(|| self.case(input, Some(path)));
        }
        let named = answers_to(&path).into_iter();
        let mut answers = Vec::from_iter(named.filter_map(|answer| self.existing(&answer)));
        if answers.is_empty() && name != INPUT_FILE && ending != "in"
            || name.starts_with('.') && ending != "in"
        {
            return None;
        }
        answers.retain(|answer| {
            file_name(answer) == EXPECTED_FILE
                || !is_compiled(answer) && self.writers.of(answer).is_none()
        });
        Some(self.case(path, answers.into_iter().next()))
    }

    fn case(&mut self, input: PathBuf, expected: Option<PathBuf>) -> StoredCase {
        let folder = input.parent().unwrap_or(self.root);
        let (mut named, mut notes) = (input.clone(), None);
        if file_name(&input).eq_ignore_ascii_case(INPUT_FILE) {
            named = folder.to_owned();
            notes = self.existing(&input.with_file_name(NOTES_FILE));
        } else if ["in", "inp", "txt"].contains(&extension(&input).as_str()) {
            named.set_extension("");
        }
        if is_input_folder(&file_name(folder)) && folder != self.root && named != folder {
            named = folder.with_file_name(file_name(&named));
        }
        let name = match named.strip_prefix(self.root) {
            Ok(inside) if !inside.as_os_str().is_empty() => disk::with_slashes(inside),
            _ => file_name(&Path::new(".").join(&named).real_path().unwrap_or(named)),
        };
        StoredCase {
            name,
            input,
            expected,
            notes,
        }
    }

    fn existing(&mut self, path: &Path) -> Option<PathBuf> {
        if path.symlink_metadata().is_ok() {
            return Some(path.to_owned());
        }
        let folder = path.parent()?;
        let entries = self.folders.entry(folder.to_owned()).or_insert_with(|| {
            let entries = Path::new(".").join(folder).read_dir();
            let paths = (entries.into_iter().flatten().flatten())
                .map(|entry| folder.join(entry.file_name()));
            paths
                .map(|path| (file_name(&path).to_lowercase(), path))
                .collect()
        });
        entries.get(&file_name(path).to_lowercase()).cloned()
    }
}

/// `a.out` is also what a compiler writes.
fn is_compiled(file: &Path) -> bool {
    const MAGIC_NUMBERS: [&[u8]; 3] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    file.is_file()
        && disk::read_start(file, 4).is_ok_and(|start| MAGIC_NUMBERS.contains(&&start[..]))
}

/// A warning if another judge's settings lie among these cases, or in the folder above them.
pub fn unread_settings(cases: &[StoredCase]) -> Option<String> {
    const NAMES: &[&str] = &[
        "config.yaml",
        "config.yml",
        "init.yml",
        "problem.conf",
        "data.yml",
        "task.yaml",
        "info.toml",
        "Settings.cfg",
    ];
    let folders = cases.first()?.input.ancestors().skip(1).take(2);
    let mut files = folders.flat_map(|folder| NAMES.iter().map(|name| folder.join(name)));
    let file = files.find(|file| file.is_file())?;
    Some(say!(
        "{} is not read, so its limits and checker do not apply. Give them with --time-limit, --memory-limit and --checker, or in problem.toml",
        "{} 파일은 읽지 않으므로 거기 적힌 제한과 체커는 적용되지 않습니다. --time-limit, --memory-limit, --checker나 problem.toml로 지정하세요",
        file.display()
    ))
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
