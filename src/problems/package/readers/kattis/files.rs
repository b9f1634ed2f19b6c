//! What counts as part of a package, and how its settings are written.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::disk::file_name;
use crate::model::Result;
use crate::problems::package::layout::entries;

/// The specification treats a file or folder with any other kind of name as if it were not there.
pub fn is_ignored(name: &str) -> bool {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "_.-".contains(letter);
    // Its own table of languages has the ending `.c++`.
    name.starts_with(['.', '-']) || !name.trim_end_matches(".c++").chars().all(is_allowed)
}

/// What is directly in a folder of the package.
pub fn members(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut members = entries(folder)?;
    members.retain(|member| !is_ignored(&file_name(member)));
    Ok(members)
}

/// The legacy format gives arguments as one string, and the newer as a list.
pub fn words(value: &Value) -> Vec<String> {
    match value {
        Value::String(line) => line.split_whitespace().map(str::to_owned).collect(),
        Value::Array(items) => items.iter().filter_map(scalar).collect(),
        other => Vec::from_iter(scalar(other)),
    }
}

pub fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        Value::Bool(truth) => Some(truth.to_string()),
        _ => None,
    }
}
