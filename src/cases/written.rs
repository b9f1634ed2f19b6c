//! Files that the programs nearby write. Such a file holds a program's output, and no answer.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::disk::{self, extension, file_name};

const SOURCE_EXTENSIONS: &[&str] = &[
    "c", "cc", "cpp", "cxx", "py", "java", "kt", "js", "rs", "go", "cs", "pas", "rb",
];
const SCRIPT_EXTENSIONS: &[&str] = &["sh", "bat", "cmd", "ps1", "sublime-build"];
const SIGNS_OF_READING: &[&str] = &["\"r\"", "'r'", "ifstream", "Reader", "read"];
const MAX_SOURCES_PER_FOLDER: usize = 500;
const MAX_SOURCE_BYTES: u64 = 256 << 10;

/// Reads each folder's programs once.
#[derive(Default)]
pub struct Writers(HashMap<PathBuf, Vec<Writer>>);

/// A program, and the names in it that may be of files that it writes, in lower case.
struct Writer {
    path: PathBuf,
    names: Vec<String>,
}

impl Writers {
    /// A program that writes the file, and lies beside it or in the current folder.
    pub fn of(&mut self, file: &Path) -> Option<PathBuf> {
        let folder = file.parent()?;
        let beside = self.among(folder, &file_name(file));
        beside.or_else(|| {
            let from_here = file.strip_prefix(".").unwrap_or(file).to_str()?;
            let mut folders = [".", "src"].into_iter();
            folders.find_map(|folder| self.among(Path::new(folder), from_here))
        })
    }

    fn among(&mut self, folder: &Path, name: &str) -> Option<PathBuf> {
        let writers = self.0.entry(folder.to_owned());
        let writers = writers.or_insert_with(|| writers_in(folder));
        let name = name.to_lowercase();
        let writer = writers.iter().find(|writer| writer.writes(&name))?;
        Some(writer.path.clone())
    }
}

impl Writer {
    /// The name may be made of two parts, as in `freopen(TASK ".out", "w", stdout)`.
    fn writes(&self, name: &str) -> bool {
        let has = |name: &str| self.names.iter().any(|own| own == name);
        let is_joined = |(stem, ending): (&str, &str)| {
            let is_suffix = |own: &String| {
                let rest = own
                    .strip_suffix(ending)
                    .and_then(|own| own.strip_suffix('.'));
                rest.is_some_and(|rest| rest.is_empty() || rest.ends_with('}') || rest == "%s")
            };
            stem.contains(char::is_alphabetic) && has(stem) && self.names.iter().any(is_suffix)
        };
        has(name) || name.rsplit_once('.').is_some_and(is_joined)
    }
}

fn writers_in(folder: &Path) -> Vec<Writer> {
    let files = Path::new(".").join(folder).read_dir();
    let files = files.into_iter().flatten().flatten();
    let writers = files.filter_map(|entry| {
        let path = folder.join(entry.file_name());
        let kind = extension(&path);
        let is_script =
            SCRIPT_EXTENSIONS.contains(&kind.as_str()) || file_name(&path) == "Makefile";
        if !is_script && !SOURCE_EXTENSIONS.contains(&kind.as_str()) {
            return None;
        }
        let text = disk::read_start(&path, MAX_SOURCE_BYTES).ok()?;
        let text = String::from_utf8_lossy(&text);
        let names = text
            .lines()
            .flat_map(if is_script { redirected } else { quoted });
        let names = names.map(|name| name.trim_start_matches("./").to_lowercase());
        Some(Writer {
            names: names.collect(),
            path: path.strip_prefix(".").unwrap_or(&path).to_owned(),
        })
    });
    writers.take(MAX_SOURCES_PER_FOLDER).collect()
}

/// The strings of a line of source, unless it only reads a file.
fn quoted(line: &str) -> Vec<&str> {
    let has = |signs: &[&str]| signs.iter().any(|sign| line.contains(sign));
    if has(SIGNS_OF_READING) && !has(&["\"w", "'w", "ofstream", "Writer"]) {
        return Vec::new();
    }
    line.split(['"', '\'']).skip(1).step_by(2).collect()
}

/// The word after each `>` of a line of a script.
fn redirected(line: &str) -> Vec<&str> {
    let targets = line.split('>').skip(1);
    let words = targets.flat_map(|rest| rest.split([' ', '"', ';']).find(|word| !word.is_empty()));
    words.collect()
}
