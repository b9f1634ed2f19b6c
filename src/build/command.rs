//! Programs that need no building: executables, and `cmd:` lines.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::File;

use std::path::{Component, Path, PathBuf};

use crate::disk::{cannot_read, extension, read_start};
use crate::model::{Error, Result};
use crate::run::grants::around_tool;
use crate::run::{EXECUTABLE_STARTS, RELATIVE_STREAMS, may_execute};
use crate::text::{say, shell_words};

/// A command line, and the files that it needs.
#[derive(Default)]
pub struct Command {
    pub words: Vec<OsString>,
    pub readable: Vec<PathBuf>,
    /// The command runs in a scratch folder, where these stand for what its relative paths name.
    pub links: BTreeMap<OsString, PathBuf>,
    /// The user's own files among those that it names.
    pub files: Vec<PathBuf>,
    line: String,
}

impl Command {
    pub fn of_executable(file: &Path) -> Result<Self> {
        let path = std::path::absolute(file).map_err(|cause| cannot_read(file, cause))?;
        let mut command = Self::of_tool(path)?;
        command.files.push(file.to_owned());
        Ok(command)
    }

    pub fn of_line(line: &str) -> Result<Self> {
        let words = split(line).map_err(Error::input)?;
        let (tool, arguments) = (&words[0], &words[1..]);
        let found = on_path(tool).ok_or_else(|| {
            Error::input(say!(
                "`{tool}` is not an executable, here or on PATH",
                "`{tool}`: 실행 파일을 찾을 수 없습니다"
            ))
        })?;
        let mut command = if tool.contains(std::path::is_separator) {
            Self::of_executable(&found)?
        } else {
            Self::of_tool(found)?
        };
        command.line = line.to_owned();
        for argument in arguments {
            command.add_argument(argument);
        }
        let mut texts = command
            .files
            .iter()
            .flat_map(|file| read_start(file, 64 << 10));
        if let Some((name, target)) = texts.find_map(|text| link_to_streams(&text)) {
            command.links.entry(name).or_insert(target);
        }
        Ok(command)
    }

    fn of_tool(tool: PathBuf) -> Result<Self> {
        let mut readable = around_tool(&tool, &[]);
        let line = shebang(&tool).unwrap_or_default();
        if let Some(interpreter) = line.split([' ', '\t']).find(|word| !word.is_empty()) {
            if !Path::new(interpreter).is_file() {
                return Err(Error::input(say!(
                    "its first line names {interpreter:?}, which does not exist",
                    "첫 줄에 적힌 인터프리터가 없습니다: {interpreter:?}"
                )));
            }
            readable.extend(around_tool(Path::new(interpreter), &[]));
        }
        Ok(Self {
            words: vec![tool.into()],
            readable,
            ..Self::default()
        })
    }

    fn add_argument(&mut self, argument: &str) {
        let path = Path::new(argument);
        let is_out_of_reach = path.is_relative() && first_name(path).is_none();
        match std::path::absolute(path) {
            Ok(absolute) if is_out_of_reach && path.exists() => self.words.push(absolute.into()),
            _ => self.words.push(argument.into()),
        }
        // An argument may also be `--flag=FILE`, a class path, or a line for a shell. A folder counts
        // only outside such lines, where a lone `/` or `.` may mean anything.
        let is_line = argument.contains(char::is_whitespace);
        let inner_words = shell_words(argument).unwrap_or_default();
        let pieces = argument
            .split(|letter: char| letter.is_whitespace() || "=:;,&|<>()'\"".contains(letter));
        let inner = pieces.chain(inner_words.iter().map(String::as_str));
        let mut named = vec![path.to_owned()];
        named.extend(
            inner
                .map(PathBuf::from)
                .filter(|piece| !is_line || piece.is_file()),
        );
        named.extend(classes_beside(argument));
        for path in named.into_iter().filter(|path| path.exists()) {
            if let Some(name) = first_name(&path)
                && let Ok(target) = std::path::absolute(&name)
            {
                self.links.insert(name, target);
            }
            self.files.extend(path.is_file().then(|| path.clone()));
            self.readable.push(path);
        }
    }

    /// Whether the user typed it, and did not only name a file.
    pub fn is_line(&self) -> bool {
        !self.line.is_empty()
    }

    pub fn fingerprint(&self) -> blake3::Hash {
        let mut hasher = blake3::Hasher::new();
        for file in self.files.iter().flat_map(File::open) {
            let _ = hasher.update_reader(file);
        }
        hasher.update(self.line.as_bytes()).finalize()
    }
}

/// The words of a command line, of which there is at least one.
pub fn split(line: &str) -> std::result::Result<Vec<String>, String> {
    match shell_words(line) {
        Some(words) if !words.is_empty() => Ok(words),
        _ => Err(say!(
            "the command is empty, or a quote is not closed",
            "명령이 비었거나 따옴표가 닫히지 않았습니다"
        )),
    }
}

/// The link that a source needs if it names a standard stream by a relative path.
pub fn link_to_streams(text: &[u8]) -> Option<(OsString, PathBuf)> {
    let (start, (name, target)) = RELATIVE_STREAMS?;
    let text = String::from_utf8_lossy(text);
    let mut before = text.match_indices(start).map(|(place, _)| &text[..place]);
    before
        .any(|before| before.ends_with("./") || !before.ends_with('/'))
        .then(|| (name.into(), target.into()))
}

/// `java Main` names no file, yet needs the class files of the current folder.
fn classes_beside(argument: &str) -> Vec<PathBuf> {
    if !Path::new(&format!("{argument}.class")).is_file() {
        return Vec::new();
    }
    let entries = Path::new(".").read_dir().into_iter().flatten().flatten();
    let names = entries.map(|entry| PathBuf::from(entry.file_name()));
    let mut classes: Vec<_> = names.filter(|name| extension(name) == "class").collect();
    classes.sort();
    classes
}

/// Where a path that stays below the current folder begins.
fn first_name(path: &Path) -> Option<OsString> {
    match path.components().find(|&part| part != Component::CurDir)? {
        Component::Normal(name) => Some(name.to_owned()),
        _ => None,
    }
}

/// Every file of this name on `PATH`, in order.
pub fn all_on_path(tool: &str) -> impl Iterator<Item = PathBuf> {
    which::which_all(tool)
        .into_iter()
        .flatten()
        .flat_map(std::path::absolute)
}

pub fn on_path(tool: &str) -> Option<PathBuf> {
    std::path::absolute(which::which(tool).ok()?).ok()
}

/// What follows `#!`, if the file is a script.
pub fn shebang(file: &Path) -> Option<String> {
    let start = first_bytes(file);
    let text = String::from_utf8_lossy(start.strip_prefix(b"#!")?);
    text.split('\n').next().map(str::to_owned)
}

/// On some file systems every file is marked executable, so the first bytes must agree.
pub fn is_executable(file: &Path) -> bool {
    // Java's class files begin as macOS's universal binaries do, and DLLs as Windows' executables.
    let is_library = ["class", "dll", "pyd"].contains(&extension(file).as_str());
    if !file.metadata().is_ok_and(|file| may_execute(&file)) || is_library {
        return false;
    }
    let start = first_bytes(file);
    EXECUTABLE_STARTS
        .iter()
        .any(|magic| start.starts_with(magic))
}

fn first_bytes(file: &Path) -> Vec<u8> {
    read_start(file, 256).unwrap_or_default()
}
