//! Reads the text form of a format, which `docs/input-format.md` describes.

mod arithmetic;
mod conditions;
mod layout;
mod rules;

use super::format::{Format, UNVERIFIED};
use crate::model::{Error, Result};
use crate::text::say;

/// Bounds the depth of every recursion over a format, and the time to read one.
const MAX_LINES: usize = 300;
const MAX_LINE_BYTES: usize = 2000;

impl Format {
    /// An error names the line of `text` and the cause.
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.replace(|letter: char| letter.is_whitespace() && letter != '\n', " ");
        let lines = text.lines().map(str::trim).zip(1..);
        let mut lines: Vec<(&str, usize)> = lines
            .filter(|(line, _)| !line.is_empty() && !line.starts_with('#'))
            .collect();
        let too_long = lines.iter().find(|(line, _)| line.len() > MAX_LINE_BYTES);
        if let Some((_, number)) = too_long.or(lines.get(MAX_LINES)) {
            return Err(at_line(*number)(say!(
                "a format has at most {MAX_LINES} lines of {MAX_LINE_BYTES} bytes each",
                "형식은 최대 {MAX_LINES}줄이고, 한 줄은 최대 {MAX_LINE_BYTES}바이트입니다"
            )));
        }
        let is_unverified = lines.iter().any(|(line, _)| *line == UNVERIFIED);
        lines.retain(|(line, _)| *line != UNVERIFIED);
        let (mut conditions, layout): (Vec<_>, Vec<_>) = lines
            .into_iter()
            .partition(|(line, _)| conditions::is_condition(line));

        let mut parser = layout::Parser::default();
        for (line, number) in layout {
            parser.line(line, number).map_err(at_line(number))?;
        }
        let mut format = parser
            .finish()
            .map_err(|(number, cause)| at_line(number)(cause))?;
        format.is_unverified = is_unverified;

        // What a bound or rule means depends on its field's kind, so kinds are settled first.
        for (line, number) in &conditions {
            conditions::set_kind(&mut format, line).map_err(at_line(*number))?;
        }
        conditions.sort_by_key(|(line, _)| rules::is_rule(line));
        for (line, number) in conditions {
            conditions::add(&mut format, line).map_err(at_line(number))?;
        }
        Ok(format)
    }
}

fn at_line(number: usize) -> impl Fn(String) -> Error {
    move |cause| {
        Error::input(cause).at(say!(
            "line {number} of the format",
            "형식의 {number}번째 줄"
        ))
    }
}
