//! Programs that need no building: executables, and `cmd:` lines.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use super::toolchain::{on_path, shebang};
use crate::disk::{cannot_read, extension};
use crate::model::{Error, Result};
use crate::run::grants::around_tool;
use crate::run::may_execute;
use crate::text::say;

pub struct Command {
    pub words: Vec<OsString>,
    pub readable: Vec<PathBuf>,
    /// The command runs in a scratch folder, where these stand for what its relative paths name.
    pub links: BTreeMap<OsString, PathBuf>,
    pub fingerprint: blake3::Hasher,
}

impl Command {
    pub fn of_executable(file: &Path) -> Result<Self> {
        let mut command =
            Self::of_tool(std::path::absolute(file).map_err(|cause| cannot_read(file, cause))?)?;
        command.add_to_fingerprint(file);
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
        let mut command = if tool.contains('/') {
            Self::of_executable(&found)?
        } else {
            Self::of_tool(found)?
        };
        command.fingerprint.update(line.as_bytes());
        for argument in arguments {
            command.add_argument(argument);
        }
        Ok(command)
    }

    fn of_tool(tool: PathBuf) -> Result<Self> {
        let mut readable = around_tool(&tool, &[]);
        if let Some(interpreter) = shebang(&tool)
            .as_ref()
            .and_then(|line| line.split([' ', '\t']).find(|word| !word.is_empty()))
        {
            if !Path::new(interpreter).is_file() {
                return Err(Error::input(say!(
                    "its first line names {interpreter:?}, which does not exist",
                    "첫 줄에 적힌 {interpreter:?}이(가) 없습니다"
                )));
            }
            readable.extend(around_tool(Path::new(interpreter), &[]));
        }
        Ok(Self {
            words: vec![tool.into()],
            readable,
            links: BTreeMap::new(),
            fingerprint: blake3::Hasher::new(),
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
        let inner_words = shlex::split(argument).unwrap_or_default();
        let pieces = argument
            .split(|letter: char| letter.is_whitespace() || "=:;,&|<>()'\"".contains(letter));
        let inner = pieces
            .chain(inner_words.iter().map(String::as_str))
            .map(Path::new)
            .filter(|piece| !is_line || piece.is_file());
        let classes = classes_beside(argument);
        for named in [path]
            .into_iter()
            .chain(inner)
            .chain(classes.iter().map(PathBuf::as_path))
            .filter(|named| named.exists())
        {
            self.readable.push(named.to_owned());
            self.add_to_fingerprint(named);
            self.links.extend(
                first_name(named)
                    .and_then(|name| Some((name.clone(), std::path::absolute(name).ok()?))),
            );
        }
    }

    fn add_to_fingerprint(&mut self, path: &Path) {
        if path.is_file() {
            let _ =
                File::open(path).and_then(|file| self.fingerprint.update_reader(file).map(drop));
        }
    }
}

/// The words of a command line, of which there is at least one.
pub fn split(line: &str) -> std::result::Result<Vec<String>, String> {
    shlex::split(line)
        .filter(|words| !words.is_empty())
        .ok_or_else(|| {
            say!(
                "the command is empty, or a quote is not closed",
                "명령이 비었거나 따옴표가 닫히지 않았습니다"
            )
        })
}

/// `java Main` names no file, yet needs the class files of the current folder.
fn classes_beside(argument: &str) -> Vec<PathBuf> {
    if !Path::new(&format!("{argument}.class")).is_file() {
        return Vec::new();
    }
    let names = Path::new(".")
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| PathBuf::from(entry.file_name()));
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

/// On some file systems every file is marked executable, so the first bytes must agree.
pub fn is_executable(file: &Path) -> bool {
    const MAGIC: [[u8; 4]; 3] = [
        *b"\x7fELF",
        [0xcf, 0xfa, 0xed, 0xfe],
        [0xca, 0xfe, 0xba, 0xbe],
    ];
    let mut start = [0; 4];
    // Java's class files begin as macOS's universal binaries do.
    file.metadata()
        .is_ok_and(|metadata| metadata.is_file() && may_execute(&metadata))
        && extension(file) != "class"
        && (shebang(file).is_some()
            || File::open(file)
                .and_then(|mut file| file.read_exact(&mut start))
                .is_ok()
                && MAGIC.contains(&start))
}
