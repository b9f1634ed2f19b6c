//! Turning a tool's message about the copies of a program's files into one about the user's own.

use std::collections::BTreeMap;
use std::path::{MAIN_SEPARATOR, Path, is_separator};

use crate::disk::STAGING_PREFIX;

/// `real_names` has the user's name for each copy in `folder`.
pub fn restore(message: &str, folder: &Path, real_names: &BTreeMap<String, String>) -> String {
    let message = without_folders(message, folder);
    let (mut result, mut rest) = (String::new(), message.as_str());
    while let Some(first) = rest.chars().next() {
        let starts_word = !result.ends_with(|last: char| last.is_alphanumeric() || last == '_');
        let letter = &rest[..first.len_utf8()];
        let mut names = real_names.iter();
        let found = names.find(|(copy, _)| starts_word && rest.starts_with(*copy));
        let (old, new) = found.map_or((letter, letter), |(copy, real)| (copy, real));
        result.push_str(new);
        rest = &rest[old.len()..];
    }
    result
}

/// Without the path of a build, and of the folder beside it in which it was compiled.
fn without_folders(message: &str, folder: &Path) -> String {
    let message = message
        .replace(&format!("{}/", folder.display()), "")
        .replace(&format!("{}{MAIN_SEPARATOR}", folder.display()), "");
    let staging = folder.with_file_name(STAGING_PREFIX).display().to_string();
    let mut pieces = message.split(&staging);
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        result += piece
            .trim_start_matches(char::is_alphanumeric)
            .trim_start_matches(is_separator);
    }
    result
}
