//! The line of an exception, a panic or an overflowing stack.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::model::{Location, LocationKind, Run};
use crate::text::{pattern, say};

const OVERFLOWS: &[&str] = &["RecursionError", "StackOverflowError", "Maximum call stack"];
const MIN_REPEATS: usize = 3;

static ADDRESS: LazyLock<Regex> = LazyLock::new(|| pattern(r"0x[0-9a-f]{6,}"));
static RECURSION_LIMIT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^[^#\n]*setrecursionlimit\((.*)\)"));
static LOW_NUMBER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^\s*(?:\d{1,5}|100_?000|10\s*\*\*\s*[1-5])\s*$"));

/// What the language's own runtime said. `file` is the program's name in a stack trace.
pub fn reported(run: &Run, file: &str, text: &str) -> Option<Location> {
    let crash = run.crash.as_ref()?;
    if let Some(mut location) = overflow(run, file) {
        if crash.name == "RecursionError" && has_low_recursion_limit(text) {
            location.message = say!(
                "The recursion through this call goes deeper than Python allows. If it is meant to, begin the program with `import sys; sys.setrecursionlimit(10**6)`.",
                "이 호출에서 재귀가 파이썬의 한도보다 깊어집니다. 원래 깊은 재귀라면 프로그램 맨 위에 `import sys; sys.setrecursionlimit(10**6)`을 넣으세요."
            );
        }
        return Some(location);
    }
    let message = ADDRESS.replace_all(&crash.message, "0x…").replace('`', "'");
    Some(stopped_with(crash.line?, &message))
}

/// Whether a Python source leaves the limit alone, or sets it to no more than 100,000.
fn has_low_recursion_limit(text: &str) -> bool {
    let mut limits = RECURSION_LIMIT.captures_iter(text);
    limits.all(|limit| LOW_NUMBER.is_match(&limit[1]))
}

pub fn stopped_with(line: u32, cause: &str) -> Location {
    let message = say!(
        "The program stops here with `{cause}`.",
        "여기서 프로그램이 멈춥니다: `{cause}`"
    );
    Location::new(LocationKind::Crash, line, message)
}

/// The recursive call, if the runtime said that the stack overflowed.
pub fn overflow(run: &Run, file: &str) -> Option<Location> {
    let message = &run.crash.as_ref()?.message;
    if !OVERFLOWS.iter().any(|sign| message.contains(sign)) {
        return None;
    }
    let frame = Regex::new(&format!(
        r#"{}(?::|", line )(\d+)"#,
        regex_lite::escape(file)
    ))
    .ok()?;
    let stderr = String::from_utf8_lossy(&run.stderr);
    let lines = frame
        .captures_iter(&stderr)
        .flat_map(|found| found[1].parse());
    recursion(&Vec::from_iter(lines))
}

/// The first of the lines that keep repeating in a stack. Which of them is on top is chance.
pub fn recursion(lines: &[u32]) -> Option<Location> {
    let mut counts: BTreeMap<u32, usize> = BTreeMap::new();
    for &line in lines {
        *counts.entry(line).or_default() += 1;
    }
    let least = MIN_REPEATS.max(counts.values().max()? / 4);
    let (&line, _) = counts.iter().find(|(_, count)| **count >= least)?;
    let message = say!(
        "The recursion through this call goes too deep for the stack. Check that it always reaches a case that stops it.",
        "이 호출에서 재귀가 너무 깊어져 스택이 넘칩니다. 항상 종료 조건에 도달하는지 확인하세요."
    );
    Some(Location::new(LocationKind::Crash, line, message))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Crash;

    #[test]
    fn a_recursion_has_the_same_line_wherever_it_was_cut() {
        for lines in [[2, 9, 7, 9, 7, 9, 7, 20], [7, 9, 7, 9, 7, 9, 7, 20]] {
            assert_eq!(recursion(&lines).unwrap().line, 7);
        }
        assert_eq!(recursion(&[3, 20]), None);
    }

    #[test]
    fn a_message_holds_no_address() {
        let crash = Some(Crash {
            name: "KeyError".into(),
            message: "KeyError: <Node object at 0x7f3a5c0012d0>".into(),
            line: Some(4),
        });
        let location = reported(
            &Run {
                crash,
                ..Run::default()
            },
            "a.py",
            "",
        )
        .unwrap();
        assert!(location.message.contains("<Node object at 0x…>"));
    }
}
