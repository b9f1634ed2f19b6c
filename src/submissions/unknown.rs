//! What to tell a user whose programs are for no problem that is known.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use super::prepare::Preparer;
use crate::model::{Error, FailedRun, Result, Test, Verdict, judge};
use crate::problems::evidence::SAMPLE_BOARD;
use crate::problems::package::samples::{Samples, lookalikes};
use crate::text::{clip, excerpt, say};

const MAX_FILES_NAMED: usize = 8;

/// `preparer` is for 12100. A program that cannot be run at all gives that error instead.
pub fn unknown_problem(
    preparer: &Preparer<'_>,
    arguments: &[OsString],
    programs: &[OsString],
    samples: &Samples,
) -> Error {
    let names = Vec::from_iter(arguments.iter().map(|name| name.display().to_string()));
    let names = clip(&names.join(", "), 200);
    let mut lines = vec![say!(
        "nothing says which problem {names} is for, so there is no verdict.",
        "{names}: 어느 문제의 풀이인지 알 수 없어 채점하지 않았습니다."
    )];
    for program in programs.iter().take(2) {
        match on_sample_board(preparer, program) {
            Ok(told) => lines.extend(told),
            Err(error) if arguments.contains(program) => return error,
            Err(_) => {}
        }
    }
    lines.extend(
        samples
            .cases
            .iter()
            .flat_map(|case| case.unread_answer())
            .take(MAX_FILES_NAMED),
    );
    let mut files = lookalikes(&samples.folder);
    if samples.folder != Path::new(".") {
        files.extend(lookalikes(Path::new(".")));
    }
    if !files.is_empty() {
        let files = files.iter().take(MAX_FILES_NAMED);
        let files = Vec::from_iter(files.map(|file| file.display().to_string())).join(", ");
        lines.push(if samples.others.is_empty() {
            say!(
                "These look like samples, but none was taken for an input with its answer: {files}",
                "예제처럼 보이지만 입력과 정답의 쌍으로 읽지 못한 파일: {files}"
            )
        } else {
            say!(
                "These samples are named after other programs: {files}",
                "다른 프로그램의 이름이 붙은 예제: {files}"
            )
        });
    }
    lines.push(say!(
        "Any of these decides it:\n  --problem 12100       2048\n  --problem NUMBER      another Baekjoon problem, after `banrye fetch NUMBER`\n  --statement FILE      the statement, as copied from a browser\n  --reference PROGRAM   a right solution, however slow\n  --cases DIR           samples for `test`; 1.in and 1.out beside the program need no flag",
        "다음 중 하나로 문제를 알려 주세요.\n  --problem 12100       2048\n  --problem 번호        그 밖의 백준 문제 (먼저 `banrye fetch 번호`)\n  --statement FILE      브라우저에서 복사한 문제 본문\n  --reference PROGRAM   느려도 좋은 올바른 풀이\n  --cases DIR           `test`에 쓸 예제. 프로그램 옆의 1.in과 1.out은 그냥 읽습니다"
    ));
    Error::input(lines.join("\n"))
}

/// What the program did on the sample of 12100, and where it crashed.
fn on_sample_board(preparer: &Preparer<'_>, program: &OsStr) -> Result<Vec<String>> {
    let prepared = preparer.prepare(program)?;
    let submission = preparer.submission(&prepared);
    let (name, test) = (&submission.name, Test::of(SAMPLE_BOARD.into()));
    let run = submission.cold.run(&test.input)?;
    let Some(failure) = judge(&run, &submission.cold.limits()) else {
        let output = clip(excerpt(&run.stdout, 400).trim(), 80);
        return Ok(vec![say!(
            "On the sample board of 2048, whose answer is 16, {name} printed {output:?}.",
            "정답이 16인 2048의 예제 보드에서 {name}의 출력은 {output:?}입니다."
        )]);
    };
    if failure.verdict == Verdict::Ce {
        let message = excerpt(&run.stderr, 2 << 10);
        let message = message.trim_end();
        return Ok(vec![say!(
            "{name} does not compile:\n{message}",
            "{name} 컴파일 실패:\n{message}"
        )]);
    }
    let cause = failure.detail.unwrap_or_else(|| failure.verdict.meaning());
    let mut lines = vec![say!(
        "On the sample board of 2048, {name} gave no answer: {cause}",
        "2048의 예제 보드에서 {name}의 실행이 끝나지 못했습니다: {cause}"
    )];
    if let (Verdict::Re, Some(inspector)) = (failure.verdict, &submission.inspector) {
        let locations = inspector.locations(&FailedRun {
            test: &test,
            run: &run,
            verdict: failure.verdict,
            often_passes: false,
            sample: None,
        })?;
        let first = locations.first();
        lines.extend(first.map(|one| format!("{name}:{}: {}", one.line, one.message)));
    }
    Ok(lines)
}
