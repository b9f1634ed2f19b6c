//! Why a program printed nothing, where its source shows it.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::lines::live_lines;
use crate::build::source::Source;
use crate::text::{pattern, say};

/// Names for the function that is meant to run.
const ENTRY_NAMES: &[&str] = &["solution", "Solution", "solve", "main"];

static DEFINITION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^(?:def|class|function|const|let|var)[ \t]+(\w+)"));
static PRINTS: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bprint\(|stdout\.write|console\.log"));
/// What loses the output that is still in a buffer.
static NEEDS_FLUSH: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\b(?:new (?:java\.io\.)?(?:Buffered|Print|OutputStream)Writer|BufferedWriter\(|bufferedWriter|bufio\.NewWriter|BufferedOutputStream\(|_exit\(|_Exit\(|quick_exit\()",
    )
});
static FLUSHES: LazyLock<Regex> = LazyLock::new(|| pattern(r"[fF]lush\b|\bendl\b"));

pub fn hint(source: Source<'_>) -> Option<String> {
    never_called(source).or_else(|| never_flushed(source))
}

/// For a program that is only a function, as Programmers and LeetCode ask for.
pub fn no_main(source: Source<'_>) -> Option<String> {
    let name = ENTRY_NAMES[..2]
        .iter()
        .find(|name| source.text.contains(*name))?;
    Some(must_be_called(name))
}

fn must_be_called(name: &str) -> String {
    say!(
        "`{name}` is never called. A whole program is judged: it must read standard input, call `{name}`, and print the answer",
        "`{name}`을(를) 한 번도 호출하지 않습니다. 프로그램 전체를 채점하므로, 표준 입력을 읽고 `{name}`을(를) 호출한 뒤 답을 출력해야 합니다"
    )
}

fn never_called(Source { text, .. }: Source<'_>) -> Option<String> {
    DEFINITION.captures_iter(text).find_map(|definition| {
        let (name, start) = (definition.get(1)?.as_str(), definition.get(0)?.start());
        // A definition goes on to the next line that is not indented.
        let mut line_ends = text[start..]
            .match_indices('\n')
            .map(|(end, _)| start + end + 1);
        let end = line_ends
            .find(|&end| {
                text[end..].starts_with(|first: char| first.is_alphabetic() || first == '_')
            })
            .unwrap_or(text.len());
        let rest = [&text[..start], &text[end..]].concat();
        let is_meant_to_run = ENTRY_NAMES.contains(&name)
            || PRINTS.is_match(&text[start..end]) && !PRINTS.is_match(&rest);
        let is_named = live_lines(&rest).any(|(_, line)| {
            line.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
                .any(|word| word == name)
        });
        (is_meant_to_run && !is_named).then(|| must_be_called(name))
    })
}

fn never_flushed(Source { name, text, .. }: Source<'_>) -> Option<String> {
    let (line, code) = live_lines(text).find(|(_, line)| NEEDS_FLUSH.is_match(line))?;
    let writer = code.split([':', '=']).next()?.split_whitespace().last()?;
    let close = format!("{writer}.close");
    let is_flushed =
        live_lines(text).any(|(_, line)| FLUSHES.is_match(line) || line.contains(&close));
    (!is_flushed).then(|| {
        say!(
            "the program printed nothing. With line {line} of {name}, output stays in a buffer until it is flushed, and there is no call of flush",
            "아무것도 출력하지 않았습니다. {name}의 {line}번째 줄 때문에 버퍼를 비워야 출력이 나가는데, flush를 호출하는 곳이 없습니다"
        )
    })
}
