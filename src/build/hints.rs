//! The usual mistakes that have nothing to do with the problem itself.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::pattern::pattern;
use super::source::Source;
use crate::model::compare::{ends_with, tokens};
use crate::model::{Ending, FailedRun, Solver, Test, Verdict};
use crate::run::{max_stack_mb, signal_name};
use crate::text::{clip, say};

static NAMED_FILE: LazyLock<Regex> = LazyLock::new(|| {
    let opener = r#"(?:open|open_s|[io]?fstream\s+\w+|File|FileInputStream|FileReader|readFileSync|read_to_string|Paths\.get)\s*\([^"')]*["']([^"']{3,})["']"#;
    pattern(&format!(r#"{opener}|["']([^"'\s]+\.(?:txt|in|inp))["']"#))
});
static NOT_PORTABLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\b((?:\w*scanf|\w*printf|fopen|freopen|strcpy|memcpy|gets)_s|(?:stdafx|pch|conio|tchar|[Ww]indows)\.h|bits/stdc\+\+\.h)\b",
    )
});

pub fn hints(
    program: &dyn Solver,
    source: Option<Source<'_>>,
    is_sandboxed: bool,
    failure: &FailedRun<'_>,
) -> Vec<String> {
    let stderr = String::from_utf8_lossy(&failure.run.stderr);
    let source = source.map(|source| (source.name, source.text));
    let mut hints = Vec::new();
    if failure.verdict == Verdict::Ce {
        hints.extend(source.and_then(|source| not_portable(source, &stderr)));
    } else if !failure.often_passes {
        hints.extend(source.and_then(named_file));
    }
    if let (Verdict::Re, Ending::Signal(number)) = (failure.verdict, failure.run.ending)
        && signal_name(number) == "SIGSEGV"
    {
        hints.extend(short_stack(program.limits().memory_mb));
    }
    if failure.verdict == Verdict::Wa {
        hints.extend(stray_output(program, failure));
    }
    hints.extend(refused(&stderr).filter(|_| is_sandboxed));
    hints
}

fn named_file((name, text): (&str, &str)) -> Option<String> {
    let (line, found) = live_lines(text)
        .filter(|(_, line)| !line.contains("/dev/std"))
        .find_map(|(number, line)| Some((number, NAMED_FILE.captures(line)?)))?;
    let file = clip(found.get(1).or(found.get(2))?.as_str(), 80);
    Some(say!(
        "line {line} of {name} opens the file \"{file}\". A judge has no such file: read standard input and write to standard output",
        "{name}의 {line}번째 줄에서 \"{file}\" 파일을 엽니다. 채점 환경에는 그 파일이 없으니 표준 입력에서 읽고 표준 출력에 쓰세요"
    ))
}

fn stray_output(program: &dyn Solver, failure: &FailedRun<'_>) -> Option<String> {
    let (output, expected) = (&failure.run.stdout, failure.test.expected.as_ref()?);
    if output.trim_ascii().is_empty() {
        return Some(say!(
            "the program printed nothing. Is the answer printed, and the output flushed?",
            "아무것도 출력하지 않았습니다. 답을 출력하고 버퍼를 비웠는지 확인하세요"
        ));
    }
    let has_more = (1..tokens(output).count()).contains(&tokens(expected).count());
    // On one input, the last line may be right by chance.
    let is_no_chance = || failure.sample.is_none_or(|test| ends_right(program, test));
    (has_more && ends_with(output, expected) && is_no_chance()).then(|| {
        say!(
            "the last line is right, but debugging output comes before it. Remove that, or print it to standard error",
            "마지막 줄은 정답이지만 그 앞에 디버깅 출력이 있습니다. 지우거나 표준 오류로 보내세요"
        )
    })
}

fn ends_right(program: &dyn Solver, test: &Test) -> bool {
    match (program.run(&test.input), &test.expected) {
        (Ok(run), Some(expected)) => ends_with(&run.stdout, expected),
        _ => false,
    }
}

fn short_stack(memory_limit_mb: u64) -> Option<String> {
    let stack_mb = max_stack_mb().filter(|&stack_mb| stack_mb < memory_limit_mb)?;
    Some(say!(
        "this system holds the stack to {stack_mb} MB (ulimit -Hs), which is less than a judge would allow. Deep recursion may crash only here",
        "이 시스템에서는 스택이 {stack_mb} MB로 묶여 있어(ulimit -Hs) 채점 환경보다 작습니다. 깊은 재귀가 여기서만 죽는 것일 수 있습니다"
    ))
}

fn refused(stderr: &str) -> Option<String> {
    ["Permission denied", "Operation not permitted", "EACCES"].iter().any(|sign| stderr.contains(sign)).then(|| {
        say!(
            "the sandbox may have refused something. --allow-read PATH makes a file readable, and --no-sandbox lifts every restriction",
            "샌드박스가 막은 동작이 있는 것 같습니다. --allow-read PATH로 파일 읽기를 허용하거나 --no-sandbox로 제한을 풀 수 있습니다"
        )
    })
}

fn not_portable((name, text): (&str, &str), message: &str) -> Option<String> {
    let complaints: Vec<_> = message
        .lines()
        .filter(|line| line.contains("error") || line.contains("undefined"))
        .collect();
    let uses = live_lines(text).flat_map(|(number, line)| {
        NOT_PORTABLE
            .find_iter(line)
            .map(move |word| (number, word.as_str()))
    });
    let (line, word) = uses
        .into_iter()
        .find(|(_, word)| complaints.iter().any(|complaint| complaint.contains(word)))?;
    Some(match word.strip_suffix("_s") {
        Some(standard) => say!(
            "line {line} of {name} uses {word}, which only Visual Studio has. Use {standard}",
            "{name}의 {line}번째 줄에 쓴 {word}는 Visual Studio에만 있습니다. {standard}를 쓰세요"
        ),
        None if word.starts_with("bits") => say!(
            "line {line} of {name} includes {word}, which only GCC has. Install GCC, or include the standard headers",
            "{name}의 {line}번째 줄에 있는 {word}는 GCC에만 있습니다. GCC를 설치하거나 표준 헤더를 쓰세요"
        ),
        None => say!(
            "line {line} of {name} includes {word}, which belongs to Visual Studio or Windows. Remove that line",
            "{name}의 {line}번째 줄에 있는 {word}는 Visual Studio나 Windows 전용입니다. 그 줄을 지우세요"
        ),
    })
}

/// The numbered lines, without comments and without what `#if` keeps for the author's own machine.
fn live_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let (mut in_comment, mut is_local) = (false, false);
    (1..).zip(text.lines()).filter_map(move |(number, line)| {
        let line = line.trim();
        let was_in_comment = in_comment || line.starts_with("/*");
        in_comment = was_in_comment && !line.contains("*/");
        if let Some(directive) = line.strip_prefix('#') {
            if ["ifdef ", "ifndef ", "if defined", "if !", "if 0"]
                .iter()
                .any(|start| directive.starts_with(start))
            {
                is_local = directive.contains("ONLINE_JUDGE")
                    == (directive.starts_with("ifndef") || directive.contains('!'));
            }
            is_local = (directive == "else") != is_local && !directive.starts_with("endif");
            return directive
                .trim_start()
                .starts_with("include")
                .then_some((number, line));
        }
        (!was_in_comment && !is_local).then(|| (number, line.split("//").next().unwrap_or(line)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line_named(text: &str) -> Option<String> {
        named_file(("a", text)).map(|hint| hint.split(" of ").next().unwrap().to_owned())
    }

    #[test]
    fn a_named_file_is_found_in_every_language() {
        for line in [
            "freopen(\"in\", \"r\", stdin); freopen(\"out.dat\", \"w\", stdout);",
            "sys.stdin = open('../input/12100')",
            "System.setIn(new FileInputStream(\"res/in.txt\"));",
            "const path = './input.txt';",
            "ifstream in(\"data\");",
        ] {
            assert_eq!(
                line_named(&format!("# if this is a comment\n{line}")).as_deref(),
                Some("line 2"),
                "{line}"
            );
        }
    }

    #[test]
    fn dead_lines_and_standard_input_get_no_hint() {
        for text in [
            "// freopen(\"input.txt\", \"r\", stdin);",
            "# sys.stdin = open('input.txt')",
            "/*\nfreopen(\"input.txt\", \"r\", stdin);\n*/",
            "#ifndef ONLINE_JUDGE\nfreopen(\"input.txt\", \"r\", stdin);\n#endif",
            "#ifdef LOCAL\nfreopen(\"input.txt\", \"r\", stdin);\n#endif",
            "readFileSync(linux ? '/dev/stdin' : 'input.txt')",
            "open(0, 'rb')",
        ] {
            assert_eq!(line_named(text), None, "{text}");
        }
    }
}
