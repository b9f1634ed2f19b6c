//! The usual mistakes that have nothing to do with the problem itself.

mod compiling;
mod files;
mod lines;
mod silence;

use super::program::Program;
use super::source::Source;
use crate::model::compare::{ends_with, tokens};
use crate::model::{CrashKind, Ending, FailedRun, Solver, Test, Verdict};
use crate::run::max_stack_mb;
use crate::text::say;

impl Program {
    /// What the failed run shows about its own cause. This may run the program again.
    pub fn hints(&self, failure: &FailedRun<'_>) -> Vec<String> {
        let stderr = String::from_utf8_lossy(&failure.run.stderr);
        let mut hints = Vec::new();
        if failure.verdict != Verdict::Ce && !failure.often_passes {
            hints.extend(files::hint(self, failure));
        }
        hints.extend(match (failure.verdict, failure.run.ending) {
            (Verdict::Ce, _) => self.compile_hint(),
            // A file or a dead thread has already explained the silence.
            (Verdict::Wa, _) if failure.run.stdout.trim_ascii().is_empty() => {
                let is_open = hints.is_empty() && failure.run.crash.is_none();
                self.source().filter(|_| is_open).and_then(silence::hint)
            }
            (Verdict::Wa, _) => stray_output(self, failure),
            (Verdict::Tle, ending) if ending != Ending::Idle => self.source().and_then(try_pypy),
            (Verdict::Mle, _) => self.source().and_then(try_pypy_for_memory),
            (Verdict::Re, _) if stderr.contains("Main method not found") => {
                self.source().and_then(silence::no_main)
            }
            (Verdict::Re, Ending::Crashed(CrashKind::BadAccess)) => {
                short_stack(self.limits().memory_mb)
            }
            _ => None,
        });
        hints.extend(refused(&stderr).filter(|_| self.is_confined()));
        hints
    }

    /// Why a source did not compile, if the cause is a usual one.
    pub fn compile_hint(&self) -> Option<String> {
        compiling::hint(self.source()?, &self.compiler_message())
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

fn try_pypy_for_memory(source: Source<'_>) -> Option<String> {
    (source.language == "python").then(|| {
        say!(
            "if the memory goes to long lists of numbers, try PyPy, which stores them in less space and has a higher limit on Baekjoon: --language pypy here, and PyPy3 on the judge",
            "긴 숫자 리스트 때문이라면 PyPy를 써 보세요. 같은 리스트를 더 작게 저장하고 백준의 메모리 제한도 더 넉넉합니다. 여기서는 --language pypy를 주고, 제출할 때는 PyPy3를 고르세요"
        )
    })
}

fn stray_output(program: &dyn Solver, failure: &FailedRun<'_>) -> Option<String> {
    let (output, expected) = (&failure.run.stdout, failure.test.expected.as_ref()?);
    let has_more = (1..tokens(output).count()).contains(&tokens(expected).count());
    // On one input, the last line may be right by chance.
    let is_no_chance = || failure.sample.is_none_or(|test| ends_right(program, test));
    (has_more && ends_with(output, expected) && is_no_chance()).then(|| {
        say!(
            "the last line is right, but a prompt or debugging output comes before it. Remove that, or print it to standard error",
            "마지막 줄은 정답이지만 그 앞에 입력 안내문이나 디버깅 출력이 있습니다. 지우거나 표준 오류로 보내세요"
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
