//! The command that does something again.

use std::ffi::OsStr;
use std::path::PathBuf;

use super::arguments::{Common, DrawArguments};
use crate::text::shell_word;

/// A command line with `words`, and then the flags that choose the problem and the inputs.
pub fn command_line(
    common: &Common,
    words: &[&OsStr],
    draw: &DrawArguments,
    flags: &[(&str, Option<String>)],
) -> String {
    let path = |path: &Option<PathBuf>| path.as_ref().map(|path| path.display().to_string());
    let own = [
        ("--problem", path(&common.problem)),
        ("--gen", draw.name.clone()),
        ("--size", draw.size.map(|size| size.to_string())),
        (
            "--generator",
            draw.generator
                .as_ref()
                .map(|generator| generator.display().to_string()),
        ),
        ("--languages", path(&common.languages)),
        ("--testlib", path(&common.testlib)),
        ("--no-sandbox", common.no_sandbox.then(String::new)),
    ];
    let reads = common
        .allow_read
        .iter()
        .map(|path| ("--allow-read", Some(path.display().to_string())));
    // A name that starts with a dash would be read as a flag.
    let word = |text: String| {
        shell_word(&if text.starts_with('-') {
            format!("./{text}")
        } else {
            text
        })
    };
    let flags = flags
        .iter()
        .cloned()
        .chain(own)
        .chain(reads)
        .filter_map(|(flag, value)| {
            value.map(|value| {
                if value.is_empty() {
                    flag.to_owned()
                } else {
                    format!("{flag} {}", word(value))
                }
            })
        });
    let words = words.iter().map(|text| word(text.display().to_string()));
    ["banrye".to_owned()]
        .into_iter()
        .chain(words)
        .chain(flags)
        .collect::<Vec<_>>()
        .join(" ")
}
