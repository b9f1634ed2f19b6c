//! A copy of a program's files in the form that compilers want: UTF-8, under plain names, with
//! every line where it was.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::java;
use super::language::{Language, Style};
use super::options::{RunOptions, Variant};
use super::pattern::pattern;
use super::template::Values;
use crate::disk::{self, MAX_SOURCE_MB, extension, file_name};
use crate::model::{Error, Limits, Result};
use crate::text::say;

/// Only these are copied for an `#include`, so that it cannot fetch an expected answer.
const HEADER_EXTENSIONS: &[&str] = &[
    "h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "tcc", "tpp", "def", "c", "cc", "cpp",
    "cxx",
];
const MAX_FILES: usize = 1000;
const MAX_MB_IN_ALL: u64 = 4 * MAX_SOURCE_MB;

static INCLUDE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"^(\s*#\s*include\s*)(["<])([^">]+)[">]"#));
static CODING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+"));

/// The file in which a program starts.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// The name of its language, as in `languages.toml`.
    pub language: &'a str,
    /// As the user gave it. Messages of the compiler and of a crash use this name.
    pub name: &'a str,
    /// Decoded, with every line where the user has it.
    pub text: &'a str,
}

/// All the files of one program.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// By the names of the copies.
    pub files: BTreeMap<String, Vec<u8>>,
    /// The copies that the compiler is given; the first is where the program starts.
    pub compiled: Vec<String>,
    pub main_class: Option<String>,
    /// The user's name for each copy.
    pub real_names: BTreeMap<String, String>,
    /// Each included file, and the name of its copy.
    headers: BTreeMap<PathBuf, String>,
}

impl Sources {
    /// A source of the judge's own.
    pub fn of_text(name: &str, text: &str, language: &Language) -> Result<Self> {
        let mut sources = Self::default();
        sources.add_source(Path::new(name), name.to_owned(), text, language, &[])?;
        Ok(sources)
    }

    pub fn of_file(file: &Path, language: &Language, options: &RunOptions) -> Result<Self> {
        let mut extension = extension(file);
        if !language.extensions.contains(&extension) {
            extension = language.extensions[0].clone();
        }
        let (name, text) = (format!("submitted.{extension}"), disk::read_text(file)?);
        let mut sources = Self::default();
        sources.add_source(file, name, &text, language, &options.header_folders)?;
        Ok(sources)
    }

    /// A package's program of several files, which keep their names.
    pub fn of_folder(
        folder: &Path,
        files: &[PathBuf],
        language: &Language,
        options: &RunOptions,
    ) -> Result<Self> {
        let header_folders = [&[folder.to_owned()], &options.header_folders[..]].concat();
        let mut sources = Self::default();
        for file in files {
            let is_within_reach = language.style == Style::Java || file.parent() == Some(folder);
            if is_within_reach && language.extensions.contains(&extension(file)) {
                let text = disk::read_text(file)?;
                sources.add_source(file, file_name(file), &text, language, &header_folders)?;
            } else {
                let name = file.strip_prefix(folder).unwrap_or(file).display();
                sources.add_file(file, name.to_string(), disk::read(file, MAX_SOURCE_MB)?)?;
            }
        }
        let is_main = |name: &str| name.trim_start_matches('_').starts_with("main");
        sources
            .compiled
            .sort_by_key(|name| !is_main(&name.to_lowercase()));
        Ok(sources)
    }

    pub fn entry<'a>(&'a self, language: &'a Language) -> Option<Source<'a>> {
        let name = self.compiled.first()?;
        Some(Source {
            language: &language.name,
            name: &self.real_names[name],
            text: str::from_utf8(&self.files[name]).ok()?,
        })
    }

    /// With a variant's text and files.
    pub fn changed(&self, variant: &Variant, language: &Language) -> Self {
        let mut sources = self.clone();
        if let (Some(name), Some(text)) = (self.compiled.first(), &variant.text) {
            sources.files.insert(name.clone(), text.clone().into());
        }
        for (name, text) in &variant.files {
            sources.files.insert(name.clone(), text.clone().into());
            if language.extensions.contains(&extension(name.as_ref())) {
                sources.compiled.push(name.clone());
            }
        }
        sources
    }

    /// The placeholders of a command that works on these sources in `folder`.
    pub fn values(&self, folder: &Path, limits: Limits) -> Values {
        let names = self.compiled.iter().map(Into::into);
        let main_class = self.main_class.as_deref().unwrap_or("Main");
        Values::from([
            ("source", names.clone().take(1).collect()),
            ("sources", names.collect()),
            ("main", vec![main_class.into()]),
            ("dir", vec![folder.into()]),
            ("memory_mb", vec![limits.memory_mb.to_string().into()]),
        ])
    }

    /// The same on any machine, and for any name that the user gave the file.
    pub fn fingerprint(&self) -> blake3::Hash {
        let mut hasher = blake3::Hasher::new();
        for (name, bytes) in &self.files {
            hasher
                .update(format!("{name:?} {}\n", bytes.len()).as_bytes())
                .update(bytes);
        }
        hasher.finalize()
    }

    /// A message about the copies in `folder`, as one about the user's own files.
    pub fn with_real_names(&self, message: &str, folder: &Path) -> String {
        let message = message.replace(&format!("{}/", folder.display()), "");
        let (mut result, mut rest) = (String::new(), message.as_str());
        while let Some(first) = rest.chars().next() {
            let starts_word = !result.ends_with(|last: char| last.is_alphanumeric() || last == '_');
            let letter = &rest[..first.len_utf8()];
            let mut names = self.real_names.iter();
            let found = names.find(|(copy, _)| starts_word && rest.starts_with(*copy));
            let (old, new) = found.map_or((letter, letter), |(copy, real)| (copy, real));
            result.push_str(new);
            rest = &rest[old.len()..];
        }
        result
    }

    fn add_source(
        &mut self,
        file: &Path,
        mut name: String,
        text: &str,
        language: &Language,
        header_folders: &[PathBuf],
    ) -> Result<()> {
        let text = match language.style {
            Style::C => self.with_headers(file, text, header_folders)?,
            Style::Java => {
                let outline = java::outline(text);
                // A class name too long for a file is for the compiler to refuse.
                name = outline
                    .public_class
                    .filter(|class| class.len() < 200)
                    .map_or(name, |class| format!("{class}.java"));
                self.main_class = self.main_class.take().or(outline.main_class);
                text.to_owned()
            }
            // A first or second line may declare the encoding that the copy no longer has.
            Style::Plain => CODING.replace(text, "${1}utf-8").into_owned(),
        };
        self.compiled.push(name.clone());
        self.add_file(file, name, text.into_bytes())
    }

    fn add_file(&mut self, file: &Path, name: String, bytes: Vec<u8>) -> Result<()> {
        self.real_names
            .insert(name.clone(), file.display().to_string());
        self.files.insert(name, bytes);
        self.check_size(file, 0)
    }

    fn check_size(&self, file: &Path, bytes_to_come: usize) -> Result<()> {
        let bytes = self.files.values().map(Vec::len).sum::<usize>() + bytes_to_come;
        if self.files.len().max(self.headers.len()) > MAX_FILES
            || bytes as u64 > MAX_MB_IN_ALL << 20
        {
            let message = say!(
                "too large: a program may have {MAX_FILES} files and {MAX_MB_IN_ALL} MB",
                "너무 큽니다. 프로그램 하나의 한도는 파일 {MAX_FILES}개, {MAX_MB_IN_ALL} MB입니다"
            );
            return Err(Error::input(message).at(file.display()));
        }
        Ok(())
    }

    /// Copies the local headers that `text` needs, at any depth, and points it at the copies.
    fn with_headers(&mut self, file: &Path, text: &str, folders: &[PathBuf]) -> Result<String> {
        let mut waiting = Vec::new();
        let text = self.redirect_includes(file, text, folders, &mut waiting);
        while let Some((header, name)) = waiting.pop() {
            self.check_size(&header, text.len())?;
            let text = disk::read_text(&header)?;
            let text = self.redirect_includes(&header, &text, folders, &mut waiting);
            self.add_file(&header, name, text.into_bytes())?;
        }
        Ok(text)
    }

    fn redirect_includes(
        &mut self,
        file: &Path,
        text: &str,
        folders: &[PathBuf],
        waiting: &mut Vec<(PathBuf, String)>,
    ) -> String {
        let mut result = String::new();
        for line in text.split_inclusive('\n') {
            let Some((include, header, real)) = local_header(file, line, folders) else {
                result += line;
                continue;
            };
            let next_name = format!("included{}.h", self.headers.len());
            let name = self.headers.entry(real).or_insert_with(|| {
                waiting.push((header, next_name.clone()));
                next_name
            });
            result += &format!("{}\"{name}\"{}", &include[1], &line[include[0].len()..]);
        }
        result
    }
}

/// The header that a line of `file` includes, as it was found and by its real path. It is looked
/// for beside `file`, and then in `folders`.
fn local_header<'a>(
    file: &Path,
    line: &'a str,
    folders: &[PathBuf],
) -> Option<(Captures<'a>, PathBuf, PathBuf)> {
    line.trim_start().strip_prefix('#')?;
    let include = INCLUDE.captures(line)?;
    let wanted = PathBuf::from(include[3].replace('\\', "/"));
    let beside = file.parent().filter(|_| &include[2] == "\"");
    let places = beside.into_iter().chain(folders.iter().map(AsRef::as_ref));
    let header = places
        .map(|place| place.join(&wanted))
        .find(|header| header.is_file())?;
    let real = header.canonicalize().ok()?;
    let is_header = HEADER_EXTENSIONS.contains(&extension(&real).as_str());
    (is_header && wanted.is_relative()).then_some((include, header, real))
}
