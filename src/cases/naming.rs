//! How judges and editors name the files of a case.

use std::path::{Path, PathBuf};

use crate::disk::file_name;

/// Each row is an input's name, and the names that its answer may have. `*` stands for any text
/// and `#` for digits, the same in both. Letter case does not matter, and earlier names win.
const NAMINGS: &[(&str, &[&str])] = &[
    // Our own, and SWEA's downloads.
    ("input.txt", &["expected.txt", "output.txt", "answer.txt"]),
    // oj, Kattis, CP Editor and Hydro.
    ("*.in", &["*.ans", "*.out"]),
    // Themis.
    ("*.inp", &["*.out"]),
    // COCI.
    ("*.in.*", &["*.out.*"]),
    // cf-tool.
    ("in#.txt", &["ans#.txt", "out#.txt"]),
    // atcoder-tools.
    ("in_#.txt", &["out_#.txt"]),
    // competitest's `a_input0.txt`, and SWEA's `sample_input.txt`.
    ("*input*.txt", &["*expected*.txt", "*output*.txt"]),
    // Polygon.
    ("#", &["#.a"]),
    // Library Checker.
    ("in/*.in", &["out/*.out", "out/*.ans"]),
    // AtCoder's test data.
    ("in/*", &["out/*"]),
    // CMS and HackerRank.
    ("input/input*", &["output/output*"]),
    ("input/*.in", &["output/*.out", "output/*.ans"]),
    ("input/*", &["output/*"]),
];

/// The files that may hold the answer to this input, in the order of preference.
pub fn answers_to(input: &Path) -> Vec<PathBuf> {
    let mut answers = Vec::new();
    for (pattern, names) in NAMINGS {
        if let Some((base, parts)) = matched(pattern, input) {
            answers.extend(names.iter().map(|name| base.join(filled(name, &parts))));
        }
    }
    answers
}

/// Whether a file of this name may be an input or an answer.
pub fn is_case_file(file: &Path) -> bool {
    let patterns = NAMINGS.iter();
    let mut patterns = patterns.flat_map(|(input, answers)| [input].into_iter().chain(*answers));
    patterns.any(|pattern| matched(pattern, file).is_some())
}

/// Whether a folder of this name holds inputs, whose answers are in a folder beside it.
pub fn is_input_folder(name: &str) -> bool {
    let mut folders = NAMINGS.iter().flat_map(|(input, _)| input.split_once('/'));
    folders.any(|(folder, _)| folder.eq_ignore_ascii_case(name))
}

/// Whether this is a folder of answers, whose inputs are in a folder beside it.
pub fn is_answer_folder(folder: &Path) -> bool {
    let answers = NAMINGS.iter().flat_map(|(_, answers)| *answers);
    let mut names = answers.flat_map(|answer| answer.split_once('/'));
    names.any(|(name, _)| name.eq_ignore_ascii_case(&file_name(folder)))
}

/// The folder from which the pattern matches the path, and the text of each wildcard.
fn matched<'p>(pattern: &str, path: &'p Path) -> Option<(&'p Path, Vec<String>)> {
    let (mut base, mut pattern) = (path.parent()?, pattern);
    if let Some((folder, name)) = pattern.split_once('/') {
        if !file_name(base).eq_ignore_ascii_case(folder) {
            return None;
        }
        (base, pattern) = (base.parent()?, name);
    }
    Some((base, wildcards(pattern, &file_name(path))?))
}

fn wildcards(pattern: &str, name: &str) -> Option<Vec<String>> {
    let Some((literal, rest)) = pattern.split_once(['*', '#']) else {
        return name.eq_ignore_ascii_case(pattern).then(Vec::new);
    };
    let (start, name) = name.split_at_checked(literal.len())?;
    if !start.eq_ignore_ascii_case(literal) {
        return None;
    }
    let longest = match pattern.as_bytes()[literal.len()] {
        b'#' => name.bytes().take_while(u8::is_ascii_digit).count(),
        _ => name.len(),
    };
    (0..=longest).rev().find_map(|length| {
        let (part, name) = name.split_at_checked(length)?;
        let mut parts = wildcards(rest, name)?;
        parts.insert(0, part.to_owned());
        Some(parts)
    })
}

fn filled(pattern: &str, parts: &[String]) -> String {
    let parts = parts.iter().map(String::as_str).chain([""]);
    String::from_iter(
        pattern
            .split(['*', '#'])
            .zip(parts)
            .flat_map(<[&str; 2]>::from),
    )
}
