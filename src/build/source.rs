//! A copy of a program's files in the form that compilers want: UTF-8, under plain names, with
//! every line where it was.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::java;
use super::language::{Language, Style};
use crate::disk::{self, MAX_SOURCE_MB, extension, file_name};
use crate::model::{Error, Result};
use crate::text::say;

/// Only these are copied for an `#include`, so that it cannot fetch an expected answer.
const HEADER_EXTENSIONS: &[&str] = &[
    "h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "tcc", "tpp", "def", "c", "cc", "cpp",
    "cxx",
];
const MAX_FILES: usize = 1000;
const MAX_MB_IN_ALL: u64 = 4 * MAX_SOURCE_MB;

static INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"^(\s*#\s*include\s*)(["<])([^">]+)[">]"#).expect("the pattern is valid")
});
static CODING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(\s*#.*?coding[:=]\s*)[-\w.]+").expect("the pattern is valid"));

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

    /// Headers are looked for beside the file that includes them, and then in `header_folders`.
    pub fn of_file(file: &Path, language: &Language, header_folders: &[PathBuf]) -> Result<Self> {
        let extension = Some(extension(file))
            .filter(|own| language.extensions.contains(own))
            .unwrap_or_else(|| language.extensions[0].clone());
        let mut sources = Self::default();
        sources.add_source(
            file,
            format!("submitted.{extension}"),
            &disk::read_text(file)?,
            language,
            header_folders,
        )?;
        Ok(sources)
    }

    /// A package's program of several files, which keep their names.
    pub fn of_folder(
        folder: &Path,
        files: &[PathBuf],
        language: &Language,
        header_folders: &[PathBuf],
    ) -> Result<Self> {
        let header_folders = [&[folder.to_owned()], header_folders].concat();
        let mut sources = Self::default();
        for file in files {
            let is_within_reach = language.style == Style::Java || file.parent() == Some(folder);
            if is_within_reach && language.extensions.contains(&extension(file)) {
                sources.add_source(
                    file,
                    file_name(file),
                    &disk::read_text(file)?,
                    language,
                    &header_folders,
                )?;
            } else {
                let name = file
                    .strip_prefix(folder)
                    .unwrap_or(file)
                    .to_string_lossy()
                    .into_owned();
                sources.add_file(file, name, disk::read(file, MAX_SOURCE_MB)?)?;
            }
        }
        sources.compiled.sort_by_key(|name| {
            !name
                .to_lowercase()
                .trim_start_matches('_')
                .starts_with("main")
        });
        Ok(sources)
    }

    /// The name and text of the file where the program starts.
    pub fn entry(&self) -> Option<(&str, &str)> {
        let name = self.compiled.first()?;
        Some((
            &self.real_names[name],
            str::from_utf8(&self.files[name]).ok()?,
        ))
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
    pub fn with_real_names(&self, message: &[u8], folder: &Path) -> Vec<u8> {
        let message =
            String::from_utf8_lossy(message).replace(&format!("{}/", folder.display()), "");
        let mut result = String::new();
        let mut rest = message.as_str();
        while let Some(first) = rest.chars().next() {
            let starts_word = !result.ends_with(|last: char| last.is_alphanumeric() || last == '_');
            let (length, replacement) = match self
                .real_names
                .iter()
                .find(|(copy, _)| starts_word && rest.starts_with(*copy))
            {
                Some((copy, real)) => (copy.len(), real.as_str()),
                None => (first.len_utf8(), &rest[..first.len_utf8()]),
            };
            result.push_str(replacement);
            rest = &rest[length..];
        }
        result.into_bytes()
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
            Style::Plain => {
                let lines = text.split_inclusive('\n').enumerate();
                lines
                    .map(|(number, line)| {
                        if number < 2 {
                            CODING.replace(line, "${1}utf-8")
                        } else {
                            line.into()
                        }
                    })
                    .collect()
            }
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
    fn with_headers(
        &mut self,
        file: &Path,
        text: &str,
        header_folders: &[PathBuf],
    ) -> Result<String> {
        let mut waiting = Vec::new();
        let text = self.redirect_includes(file, text, header_folders, &mut waiting);
        while let Some((header, name)) = waiting.pop() {
            self.check_size(&header, text.len())?;
            let text = self.redirect_includes(
                &header,
                &disk::read_text(&header)?,
                header_folders,
                &mut waiting,
            );
            self.add_file(&header, name, text.into_bytes())?;
        }
        Ok(text)
    }

    fn redirect_includes(
        &mut self,
        file: &Path,
        text: &str,
        header_folders: &[PathBuf],
        waiting: &mut Vec<(PathBuf, String)>,
    ) -> String {
        let mut redirect = |line: &str| {
            let include = line
                .trim_start()
                .starts_with('#')
                .then(|| INCLUDE.captures(line))??;
            let wanted = Some(PathBuf::from(include[3].replace('\\', "/")))
                .filter(|wanted| wanted.is_relative())?;
            let beside = file.parent().filter(|_| &include[2] == "\"");
            let header = beside
                .into_iter()
                .chain(header_folders.iter().map(PathBuf::as_path))
                .map(|folder| folder.join(&wanted))
                .find(|header| header.is_file())?;
            let real = header
                .canonicalize()
                .ok()
                .filter(|real| HEADER_EXTENSIONS.contains(&extension(real).as_str()))?;
            let next_name = format!("included{}.h", self.headers.len());
            let name = self.headers.entry(real).or_insert_with(|| {
                waiting.push((header, next_name.clone()));
                next_name
            });
            Some(format!(
                "{}\"{name}\"{}",
                &include[1],
                &line[include[0].len()..]
            ))
        };
        text.split_inclusive('\n')
            .map(|line| redirect(line).unwrap_or_else(|| line.to_owned()))
            .collect()
    }
}
