//! The project's own files, and files as editors save them.

use std::path::{Path, PathBuf};

pub const SAMPLE: &str = "3\n2 2 2\n4 4 4\n8 8 8\n";
pub const MERGES_TWICE: &str = "solutions/wrong_answer/merges_twice.rs";
pub const CORRECT: &str = "solutions/accepted/rotating.rs";

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The files under a folder, as sorted paths from it.
pub fn files_under(folder: &Path) -> Vec<String> {
    let files = walkdir::WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    files
        .map(|file| {
            file.path()
                .strip_prefix(folder)
                .unwrap()
                .display()
                .to_string()
        })
        .collect()
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}
