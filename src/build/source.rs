//! A copy of a program's files in the form that compilers want: UTF-8, under plain names, with
//! every line where it was.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::language::{Language, Style};
use super::local_headers::LocalHeaders;
use super::options::{RunOptions, Variant};
use super::template::Values;
use super::{entry_point, java, local_modules, real_names};
use crate::disk::{self, MAX_SOURCE_MB, extension, file_name};
use crate::model::{Error, Limits, Result};
use crate::text::{pattern, say};

const MAX_FILES: usize = 1000;
const MAX_MB_IN_ALL: u64 = 4 * MAX_SOURCE_MB;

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
    /// The class to run, for each Java copy that has one.
    main_classes: BTreeMap<String, String>,
    /// The user's name for each copy.
    pub real_names: BTreeMap<String, String>,
    headers: LocalHeaders,
}

impl Sources {
    /// A source of the judge's own.
    pub fn of_text(name: &str, text: &str, language: &Language) -> Result<Self> {
        let mut sources = Self::default();
        sources.add_source(Path::new(name), name.to_owned(), text, language, &[])?;
        Ok(sources)
    }

    /// A header of the judge's own, to be compiled by itself.
    pub fn of_header(name: &str, text: Vec<u8>) -> Self {
        Self {
            files: BTreeMap::from([(name.to_owned(), text)]),
            compiled: vec![name.to_owned()],
            ..Self::default()
        }
    }

    pub fn of_file(file: &Path, language: &Language, options: &RunOptions) -> Result<Self> {
        let mut extension = extension(file);
        if !language.extensions.contains(&extension) {
            extension = language.extension().to_owned();
        }
        let (name, text) = (format!("submitted.{extension}"), disk::read_text(file)?);
        let mut sources = Self::default();
        sources.add_source(file, name, &text, language, &options.header_folders)?;
        if language.style != Style::Java {
            sources.add_modules(language.style, |_| true)?;
        }
        Ok(sources)
    }

    /// Copies the modules that the first source imports from beside itself, if they are `wanted`,
    /// and all that those import. Tells whether there were any.
    pub fn add_modules(&mut self, style: Style, wanted: impl Fn(&str) -> bool) -> Result<bool> {
        let (first, count) = (self.compiled[0].clone(), self.files.len());
        let folder = Path::new(&self.real_names[&first]).with_file_name("");
        let mut waiting = vec![first.clone()];
        while let Some(importer) = waiting.pop() {
            let (text, is_first) = (
                String::from_utf8_lossy(&self.files[&importer]),
                importer == first,
            );
            for name in local_modules::imported_by(style, &importer, &text, is_first) {
                let file = folder.join(&name);
                if self.files.contains_key(&name) || is_first && !wanted(&name) || !file.is_file() {
                    continue;
                }
                let text = CODING
                    .replace(&disk::read_text(&file)?, "${1}utf-8")
                    .into_owned();
                self.add_file(&file, name.clone(), text.into_bytes())?;
                if style == Style::Java {
                    self.compiled.push(name.clone());
                }
                waiting.push(name);
            }
        }
        Ok(self.files.len() > count)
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
            if is_within_reach
                && (language.extensions.contains(&extension(file))
                    || language.style != Style::C && language.fits(&extension(file)))
            {
                let text = disk::read_text(file)?;
                sources.add_source(file, file_name(file), &text, language, &header_folders)?;
            } else {
                let name = file.strip_prefix(folder).unwrap_or(file).display();
                sources.add_file(file, name.to_string(), disk::read(file, MAX_SOURCE_MB)?)?;
            }
        }
        let (files, classes) = (&mut sources.compiled, &sources.main_classes);
        entry_point::put_first(files, classes, options.entry_point.as_deref())
            .map_err(|error| error.at(folder.display()))?;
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
        let main_class = self
            .compiled
            .iter()
            .find_map(|name| self.main_classes.get(name));
        let main_class = main_class.map_or("Main", String::as_str);
        Values::from([
            ("source", names.clone().take(1).collect()),
            ("sources", names.collect()),
            ("main", vec![main_class.into()]),
            ("dir", vec![folder.into()]),
            ("memory_mb", vec![limits.memory_mb.to_string().into()]),
        ])
    }

    /// Whether these words in a message could be a quotation from the program.
    pub fn contain(&self, words: &str) -> bool {
        self.files
            .values()
            .any(|bytes| String::from_utf8_lossy(bytes).contains(words))
    }

    /// The files and subfolders directly in the program's folder.
    pub fn top_names(&self) -> impl Iterator<Item = &str> {
        let names = self.files.keys().filter_map(|name| name.split('/').next());
        BTreeSet::from_iter(names).into_iter()
    }

    pub fn is_lone_testlib_program(&self) -> bool {
        self.compiled.len() == 1
            && self
                .headers
                .copies
                .keys()
                .any(|header| header.ends_with("testlib.h"))
    }

    /// The same on any machine, and for any name that the user gave the file.
    pub fn fingerprint(&self) -> blake3::Hash {
        let mut hasher = blake3::Hasher::new();
        for (name, bytes) in &self.files {
            hasher
                .update(format!("{name:?} {}\n", bytes.len()).as_bytes())
                .update(bytes);
        }
        hasher.update(format!("{:?}", self.compiled).as_bytes());
        hasher.finalize()
    }

    /// A message about the copies in `folder`, as one about the user's own files.
    pub fn with_real_names(&self, message: &str, folder: &Path) -> String {
        real_names::restore(message, folder, &self.real_names)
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
                let classes = java::classes(text, name.trim_end_matches(".java"));
                // A class name too long for a file is for the compiler to refuse.
                name = classes
                    .public
                    .filter(|class| class.len() < 200)
                    .map_or(name, |class| format!("{class}.java"));
                self.main_classes
                    .extend(classes.main.map(|class| (name.clone(), class)));
                text.to_owned()
            }
            // A first or second line may declare the encoding that the copy no longer has.
            _ => CODING.replace(text, "${1}utf-8").into_owned(),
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
        if self.files.len().max(self.headers.copies.len()) > MAX_FILES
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
        let text = self.headers.redirect(file, text, folders);
        while let Some((header, name)) = self.headers.waiting.pop() {
            self.check_size(&header, text.len())?;
            let text = self
                .headers
                .redirect(&header, &disk::read_text(&header)?, folders);
            self.add_file(&header, name, text.into_bytes())?;
        }
        Ok(text)
    }
}
