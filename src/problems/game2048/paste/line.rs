//! Telling rows of numbers, claimed answers and other text apart.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::text::{pattern, words};

/// Labels of somebody's own, perhaps wrong, output.
static OWN_OUTPUT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)output|wrong|mine|\b(my|got|wa)\b|오답|틀린|출력|[내제] ?(답|코드)")
});
static CLAIMING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)(?:[=-]>|→|⇒|답|예제 ?출력|\bans|\bcorrect|\bexpected|\bresult|결과)[^\d,/(]*\d*")
});
const SIDE_LABELS: [&str; 4] = ["n", "in", "input", "입력"];
const LEADING_MARKS: [char; 14] = [
    ' ', '\t', '\x0b', '\x0c', '\r', '/', '*', '#', '>', '\'', '"', '`', ';', '%',
];
const ROW_SEPARATOR: &str = " / ";

/// What a line holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// One number, which is 0 if it is negative or too large to hold.
    Lone(u64),
    Row,
    Claim(u64),
    /// Text that says that the number after it is somebody's own output.
    OwnOutputLabel,
    Text,
}

/// A line of the text, or a part of one.
pub struct Line {
    pub number: usize,
    /// With spaces in place of decoration, so that columns stay true.
    pub text: String,
    pub kind: Kind,
}

/// A line may hold a row and then a claim, or several rows with slashes between them.
pub fn classify(number: usize, raw: &str) -> impl Iterator<Item = Line> + use<> {
    let mut text = undecorated(raw);
    let marks = ["//", "#", "=>", "->", "→", "(", "/*"];
    let remark_start = marks.iter().filter_map(|mark| text.find(mark)).min();
    let mut end = remark_start.unwrap_or(text.len());
    if text[..end]
        .split(ROW_SEPARATOR)
        .any(|part| numeric(part).is_none())
    {
        end = 0;
    }
    let has_remark = words(&text[end..]).next().is_some();
    let remark = has_remark.then(|| remark_kind(&text[end..]));
    let remark = remark.filter(|kind| end == 0 || matches!(kind, Kind::Claim(_)));
    text.truncate(end);
    let mut start = 0;
    let parts = std::iter::from_fn(move || {
        let part = text.get(start..)?.split(ROW_SEPARATOR).next()?;
        start += part.len() + ROW_SEPARATOR.len();
        Some((numeric(part)?, part.to_owned()))
    });
    let lines = parts.chain(remark.map(|kind| (kind, String::new())));
    lines.map(move |(kind, text)| Line { number, text, kind })
}

/// Puts spaces in place of the marks of comments, quotations and arrays, and of a label before N.
fn undecorated(raw: &str) -> String {
    let mut rest = raw;
    while let Some(shorter) = rest.strip_prefix(LEADING_MARKS).or(rest.strip_prefix("--")) {
        rest = shorter;
    }
    let mut text = " ".repeat(raw.len() - rest.len());
    text += &rest
        .replace("*/", "  ")
        .replace(['[', ']', '{', '}', ',', '`', '"', '\''], " ");
    if let Some((label, side)) = text.split_once([':', '='])
        && SIDE_LABELS
            .iter()
            .any(|one| label.trim_ascii().eq_ignore_ascii_case(one))
        && is_number(side.trim_ascii())
    {
        return " ".repeat(label.chars().count() + 1) + side;
    }
    text
}

/// A row may have a typing error in it, which the board's reader then names.
fn numeric(text: &str) -> Option<Kind> {
    let mut words = words(text).map(|(_, word)| word);
    let first = words.next()?;
    let (mut count, mut numbers, mut are_short) = (1, usize::from(is_number(first)), true);
    for word in words {
        count += 1;
        numbers += usize::from(is_number(word));
        are_short &= word.len() == 1;
    }
    match count {
        1 => is_number(first).then(|| Kind::Lone(first.parse().unwrap_or(0))),
        _ => (2 * numbers > count || is_number(first) && are_short).then_some(Kind::Row),
    }
}

fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn remark_kind(text: &str) -> Kind {
    let label = OWN_OUTPUT.find(text).map(|label| label.start());
    // In "wrong answer: 4" the claiming word is part of the label of own output; in "got 4, expected 8"
    // it is not.
    let own_output = label.map_or(0..0, |start| {
        let digit = text[start..].find(|letter: char| letter.is_ascii_digit());
        start + 1..digit.map_or(text.len(), |digit| start + digit + 1)
    });
    let Some(claim) = CLAIMING
        .find_iter(text)
        .find(|claim| !own_output.contains(&claim.start()))
    else {
        return label.map_or(Kind::Text, |_| Kind::OwnOutputLabel);
    };
    let number = claim
        .as_str()
        .trim_start_matches(|letter: char| !letter.is_ascii_digit());
    match number.parse() {
        // "Expected output 1" numbers an example, whose answer is on the next line.
        Ok(answer) if answer > 1 && !text.contains("예제") => Kind::Claim(answer),
        _ => Kind::Text,
    }
}
