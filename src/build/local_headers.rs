//! Finding the user's own headers that a C or C++ source includes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::include::Include;
use crate::disk::{RealPath, extension};

/// Only these are copied for an `#include`, so that it cannot fetch an expected answer.
const HEADER_EXTENSIONS: &[&str] = &[
    "h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "tcc", "tpp", "def", "c", "cc", "cpp",
    "cxx",
];

/// The headers of one program, which are copied under plain names.
#[derive(Clone, Debug, Default)]
pub struct LocalHeaders {
    /// Each header's real path, and the name of its copy.
    pub copies: BTreeMap<PathBuf, String>,
    /// Those that have been named and not yet read.
    pub waiting: Vec<(PathBuf, String)>,
}

impl LocalHeaders {
    /// The text of `file` with its includes pointed at the copies. Every line stays where it was.
    pub fn redirect(&mut self, file: &Path, text: &str, folders: &[PathBuf]) -> String {
        let mut result = String::new();
        for line in text.split_inclusive('\n') {
            if let Some(include) = Include::of(line)
                && let Some(name) = self.name_copy(file, &include, folders)
            {
                let (before, after) = (&line[..include.place.start], &line[include.place.end..]);
                result += &format!("{before}\"{name}\"{after}");
            } else {
                result += line;
            }
        }
        result
    }

    /// The header is looked for beside `file`, and then in `folders`.
    fn name_copy(
        &mut self,
        file: &Path,
        include: &Include<'_>,
        folders: &[PathBuf],
    ) -> Option<&str> {
        let wanted = PathBuf::from(include.name.replace('\\', "/"));
        let beside = file.parent().filter(|_| include.is_quoted);
        let places = beside.into_iter().chain(folders.iter().map(AsRef::as_ref));
        let header = places
            .map(|place| place.join(&wanted))
            .find(|header| header.is_file())?;
        let real = header.real_path().ok()?;
        if wanted.is_absolute() || !HEADER_EXTENSIONS.contains(&extension(&real).as_str()) {
            return None;
        }
        let next_name = format!("included{}.h", self.copies.len());
        Some(self.copies.entry(real).or_insert_with(|| {
            self.waiting.push((header, next_name.clone()));
            next_name
        }))
    }
}
