//! The data under one heading, without the page's buttons, fences and explanations.

use super::heading::is_button;

const COMMON_WORDS: &[&str] = &[
    "the", "is", "are", "of", "so", "to", "and", "in", "we", "you", "can", "be", "as", "for",
];

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

/// The lines of the first code fence, if there is one.
pub fn fenced<'t, 'a>(lines: &'t [&'a str]) -> Option<&'t [&'a str]> {
    let inside = &lines[lines.iter().position(|line| is_fence(line))? + 1..];
    inside.split(|line| is_fence(line)).next()
}

/// Without the blank lines and buttons that follow a heading.
pub fn body<'t, 'a>(lines: &'t [&'a str]) -> &'t [&'a str] {
    let is_data = |line: &&str| !is_blank(line) && !is_button(line);
    &lines[lines.iter().position(is_data).unwrap_or(lines.len())..]
}

pub fn is_sentence(line: &str) -> bool {
    let line = line.trim();
    let words = Vec::from_iter(line.split_whitespace());
    let common = words.iter().filter(|word| COMMON_WORDS.contains(word));
    let has_word = words.iter().any(|word| {
        let mut runs = word.split(|letter: char| !letter.is_alphabetic());
        runs.any(|run| run.len() > 1 && run.chars().any(|letter| !letter.is_uppercase()))
    });
    line.contains(['。', '、'])
        || common.count() >= 2
        || has_word && words.len() >= 3 && line.ends_with(['.', ':', ',', '?'])
        || has_word && words.len() >= 2 && line.ends_with("다.")
}

/// Whether the lines begin with text that has a formula in it, unlike `first`, the answer's first
/// line. AtCoder's pages are copied with a line break before each formula and each script.
fn has_formula(lines: &[&str], first: &str) -> bool {
    let line = lines[0];
    let is_script =
        |next: &&str| next.starts_with(' ') && !is_blank(next) || next.contains('\u{200b}');
    let has_script = lines[1..].iter().take(3).any(is_script);
    let has_words = line.trim().contains(' ') && line.contains(char::is_lowercase);
    let is_broken = lines.len() > 1 && line.ends_with([' ', '(', '-']) && !first.ends_with(' ');
    let is_new = |signs: &[char]| line.contains(signs) && !first.contains(signs);
    is_new(&['−', '×', '≤', '≥', '→', '⋅', '…', '∣', '\u{200b}'])
        || is_new(&['=']) && line.contains('(')
        || is_broken && (has_words || has_script || is_new(&['=', ',']))
        || is_broken
            && line.contains(char::is_lowercase)
            && (line.starts_with(char::is_uppercase) || !first.contains(char::is_lowercase))
}

/// An answer without the explanation that pages put right after it. A sentence belongs to the
/// answer if it begins as the answer does, or if `quoted`, the text above it, has its wording.
pub fn unexplained<'t, 'a>(lines: &'t [&'a str], quoted: &[&str]) -> &'t [&'a str] {
    let Some(first) = lines.first() else {
        return lines;
    };
    let first_word = |line: &'a str| line.split_whitespace().next();
    let is_quoted = |line: &str| {
        let pieces = line.split(|letter: char| letter.is_ascii_digit());
        let longest = pieces.max_by_key(|piece| piece.len()).unwrap_or(line);
        let is_most = 2 * longest.len() > line.len();
        is_most && quoted.iter().any(|text| text.contains(longest.trim()))
    };
    let is_text = is_sentence(first);
    let mut lookups = 0..MAX_QUOTED_LINES;
    let end = (1..lines.len()).position(|place| {
        let (is_apart, line) = (is_blank(lines[place - 1]), lines[place]);
        is_apart && (["---", "* * *"].contains(&line.trim()) || line.starts_with("!["))
            || !is_text && has_formula(&lines[place..], first)
            || is_sentence(line)
                && (is_apart || !is_text)
                && (first_word(line) != first_word(first) || !first.trim().contains(' '))
                && lookups.next().is_some()
                && !is_quoted(line)
    });
    &lines[..end.map_or(lines.len(), |end| end + 1)]
}

/// An answer with more quoted sentences than this is taken whole, which bounds the searching.
const MAX_QUOTED_LINES: usize = 20;

/// With a line end after each line, and no blank line at the end.
pub fn text(lines: &[&str]) -> String {
    let end = lines.iter().rposition(|line| !is_blank(line));
    let lines = lines[..end.map_or(0, |end| end + 1)].iter();
    String::from_iter(lines.map(|line| line.replace('\u{a0}', " ") + "\n"))
}
