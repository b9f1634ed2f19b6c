//! The usual mistakes that have nothing to do with the problem itself.

mod files;
mod lines;

use std::sync::LazyLock;

use regex_lite::Regex;

use self::lines::live_lines;
use super::program::Program;
use super::source::Source;
use crate::model::compare::{ends_with, tokens};
use crate::model::{CrashKind, Ending, FailedRun, Solver, Test, Verdict};
use crate::run::max_stack_mb;
use crate::text::{clip, pattern, say};

static NOT_PORTABLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\b((?:\w*scanf|\w*printf|fopen|freopen|strcpy|memcpy|gets)_s|(?:stdafx|pch|conio|tchar|[Ww]indows)\.h|bits/stdc\+\+\.h)\b",
    )
});

static MISSING_HEADER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"fatal error: '?([^\s':]+)(?:: No such file|' file not found)"));

impl Program {
    /// What the failed run shows about its own cause. This may run the program again.
    pub fn hints(&self, failure: &FailedRun<'_>) -> Vec<String> {
        let stderr = String::from_utf8_lossy(&failure.run.stderr);
        let mut hints = Vec::new();
        if failure.verdict != Verdict::Ce && !failure.often_passes {
            hints.extend(files::hint(self, failure));
        }
        hints.extend(match (failure.verdict, failure.run.ending) {
            (Verdict::Ce, _) => self
                .source()
                .and_then(|source| not_portable(source, &stderr))
                .or_else(|| missing_header(&stderr)),
            (Verdict::Wa, _) => stray_output(self, failure),
            (Verdict::Tle, ending) if ending != Ending::Idle => self.source().and_then(try_pypy),
            (Verdict::Re, Ending::Crashed(CrashKind::BadAccess)) => {
                short_stack(self.limits().memory_mb)
            }
            _ => None,
        });
        hints.extend(refused(&stderr).filter(|_| self.is_confined()));
        hints
    }
}

fn try_pypy(source: Source<'_>) -> Option<String> {
    (source.language == "python").then(|| {
        say!(
            "if the program is slow and not in an endless loop, try PyPy, which is often several times faster: --language pypy here, and PyPy3 on the judge",
            "무한 루프가 아니라 그저 느린 것이라면 PyPy를 써 보세요. 보통 몇 배 빠릅니다. 여기서는 --language pypy를 주고, 제출할 때는 PyPy3를 고르세요"
        )
    })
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
        "이 시스템에서는 스택이 {stack_mb} MB로 묶여 있어(ulimit -Hs) 채점 환경보다 작습니다. 깊은 재귀가 이 컴퓨터에서만 실패하는 것일 수 있습니다"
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

fn missing_header(message: &str) -> Option<String> {
    let header = clip(&MISSING_HEADER.captures(message)?[1], 80);
    Some(say!(
        "the header {header} was not found. If it belongs to a library, name the library's folder with -I DIR",
        "{header} 헤더를 찾지 못했습니다. 라이브러리의 헤더라면 그 폴더를 -I DIR로 지정하세요"
    ))
}

fn not_portable(Source { name, text, .. }: Source<'_>, message: &str) -> Option<String> {
    let mut errors = message
        .lines()
        .filter(|line| line.contains("error") || line.contains("undefined"));
    let word = errors.find_map(|line| NOT_PORTABLE.find(line))?.as_str();
    let (line, _) = live_lines(text).find(|(_, line)| line.contains(word))?;
    Some(match word.strip_suffix("_s") {
        Some(standard) => say!(
            "line {line} of {name} uses {word}, which only Visual Studio has. Use {standard}",
            "{name}의 {line}번째 줄에 쓴 {word} 함수는 Visual Studio에만 있습니다. {standard} 함수를 쓰세요"
        ),
        None if word.starts_with("bits") => say!(
            "line {line} of {name} includes {word}, which only GCC has. Install GCC (macOS: brew install gcc), or include the standard headers",
            "{name}의 {line}번째 줄에 있는 {word} 헤더는 GCC에만 있습니다. GCC를 설치하거나(macOS: brew install gcc) 표준 헤더를 쓰세요"
        ),
        None => say!(
            "line {line} of {name} includes {word}, which belongs to Visual Studio or Windows. Remove that line",
            "{name}의 {line}번째 줄에 있는 {word} 헤더는 Visual Studio나 Windows 전용입니다. 그 줄을 지우세요"
        ),
    })
}
