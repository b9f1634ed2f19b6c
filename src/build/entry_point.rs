//! In which of a folder's files a program starts.

use std::collections::BTreeMap;

use crate::model::{Error, Result};
use crate::text::say;

/// `classes` has the class to run for each Java file that has one.
pub fn put_first(
    files: &mut [String],
    classes: &BTreeMap<String, String>,
    entry_point: Option<&str>,
) -> Result<()> {
    files.sort_by_key(|file| rank(file, classes.get(file), entry_point));
    if let (Some(name), Some(first)) = (entry_point, files.first())
        && rank(first, classes.get(first), entry_point) > 0
    {
        return Err(Error::input(say!(
            "no source or class is the entry point `{name}`",
            "진입점 `{name}`에 해당하는 소스나 클래스가 없습니다"
        )));
    }
    Ok(())
}

/// Lowest for the named entry point, and then for the names that the Kattis format gives by default.
fn rank(file: &str, class: Option<&String>, entry_point: Option<&str>) -> u8 {
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let names = [
        file,
        stem,
        class.map_or(stem, String::as_str),
        &format!("{stem}Kt"),
    ];
    let lower = stem.to_lowercase();
    match lower.as_str() {
        _ if entry_point.is_some_and(|wanted| names.contains(&wanted)) => 0,
        "__main__" => 1,
        _ if lower == "main" || names.contains(&"Main") => 2,
        _ if lower.starts_with("main") => 3,
        _ => 4,
    }
}
