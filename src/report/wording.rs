//! The sentences that terminals and pages share.

use crate::game2048::mistakes::advice;
use crate::model::{
    CaseResult, Counterexample, Diagnosis, Evidence, Findings, Parting, ProgramReport, RunReport,
    SearchReport, Shrinking, Verdict, Walkthrough, compare,
};
use crate::text::{clip, either, say};

pub fn direction(letter: char) -> &'static str {
    match letter {
        'U' => either("up", "위"),
        'D' => either("down", "아래"),
        'L' => either("left", "왼쪽"),
        _ => either("right", "오른쪽"),
    }
}

fn directions(letters: &str) -> String {
    letters
        .chars()
        .map(direction)
        .collect::<Vec<_>>()
        .join(", ")
}

/// As in "1 test" and "2 tests".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn with_detail(summary: String, detail: Option<&str>) -> String {
    detail.map_or(summary.clone(), |detail| format!("{summary}: {detail}"))
}

/// The most CPU time and memory that any of the cases took.
pub fn usage<'a>(cases: impl IntoIterator<Item = &'a CaseResult>) -> [String; 2] {
    let (cpu_ms, memory_kb) = cases.into_iter().fold((0f64, 0), |(cpu, memory), case| {
        (cpu.max(case.cpu_ms), memory.max(case.memory_kb))
    });
    [
        format!("{cpu_ms:.1} ms"),
        format!("{:.1} MB", memory_kb as f64 / 1024.0),
    ]
}

pub fn column_titles() -> [&'static str; 4] {
    either(
        ["verdict", "passed", "CPU", "memory"],
        ["결과", "통과", "CPU", "메모리"],
    )
}

/// What became of a run, after its verdict's letters.
pub fn outcome(run: &RunReport, evidence: &Evidence) -> String {
    let Some(verdict) = run.verdict else {
        return say!(
            "no reference says who is right",
            "기준 풀이가 없어 어느 쪽이 맞는지는 알 수 없습니다"
        );
    };
    // Only for a board is the answer known to be one quantity.
    let height = evidence
        .walkthrough
        .as_ref()
        .filter(|_| verdict == Verdict::Wa)
        .and_then(|walkthrough| {
            let is_high = compare::number(run.output.as_bytes())? > walkthrough.answer.into();
            Some(if is_high {
                either("too high", "정답보다 큽니다")
            } else {
                either("too low", "정답보다 작습니다")
            })
        });
    with_detail(verdict.meaning(), height.or(run.detail.as_deref()))
}

/// One line on what went wrong with a program.
pub fn gist(program: &ProgramReport) -> String {
    let gist = match (&program.error, program.failures.first()) {
        (Some(error), _) => error
            .message
            .strip_prefix(&format!("{}: ", program.program))
            .unwrap_or(&error.message)
            .to_owned(),
        (None, None) => String::new(),
        (None, Some(failure)) => {
            let Some(run) = failure.evidence.runs.first() else {
                return String::new();
            };
            match (failure.evidence.findings.diagnosis.first(), run.verdict) {
                (_, Some(Verdict::Ce)) => first_complaint(run),
                (Some(diagnosis), _) => format!("{}: {}", failure.case, mistake(diagnosis)),
                (None, _) => with_detail(failure.case.clone(), run.detail.as_deref()),
            }
        }
    };
    clip(gist.lines().next().unwrap_or_default(), 100)
}

/// The compiler's first error, by preference one in the user's own file.
fn first_complaint(run: &RunReport) -> String {
    let own = format!("{}:", run.program);
    let is_error = |line: &&str| {
        line.contains("undefined reference")
            || line
                .replace(&run.program, "")
                .to_lowercase()
                .contains("error")
    };
    let line = run
        .stderr
        .lines()
        .filter(is_error)
        .min_by_key(|line| !line.starts_with(&own))
        .unwrap_or(&run.stderr);
    line.find("undefined reference")
        .map_or(line, |start| &line[start..])
        .replace(&own, "")
}

pub fn reason(reason: &str) -> String {
    say!(
        "Why this case exists: {reason}",
        "이 케이스를 둔 이유: {reason}"
    )
}

pub fn tally(programs: usize, failed: usize, unjudged: usize) -> String {
    let accepted = programs - failed - unjudged;
    let rest = if unjudged == 0 {
        String::new()
    } else {
        say!(", {unjudged} not judged", ", 채점하지 못함 {unjudged}개")
    };
    let all = counted(programs as u64, "program");
    say!(
        "{all}: {accepted} accepted, {failed} failed{rest}",
        "프로그램 {programs}개 중 통과 {accepted}개, 실패 {failed}개{rest}"
    )
}

pub fn headline(search: &SearchReport) -> String {
    let SearchReport { seed, tests, .. } = *search;
    let tried = counted(tests, "input");
    let is_shrink = search.header.command == "shrink";
    let Some(Counterexample {
        index,
        flaky,
        shrinking,
        ..
    }) = search.counterexample
    else {
        return match (search.header.interrupted, is_shrink) {
            (true, _) => say!(
                "Interrupted after {tried} (seed {seed}), with nothing found so far.",
                "입력 {tests}개(시드 {seed})를 시험하고 중단했습니다. 아직 반례는 없었습니다."
            ),
            (false, true) => say!(
                "The program passes this input, so there is nothing to shrink.",
                "프로그램이 이 입력을 통과하므로 줄일 것이 없습니다."
            ),
            (false, false) => say!(
                "No counterexample in {tried} (seed {seed}). That is evidence, not proof.",
                "입력 {tests}개(시드 {seed})에서 반례를 찾지 못했습니다. 맞다는 증명은 아닙니다."
            ),
        };
    };
    let found = if is_shrink {
        say!("Counterexample", "반례")
    } else {
        say!(
            "Counterexample at index {index} of seed {seed}",
            "시드 {seed}의 {index}번 입력에서 찾은 반례"
        )
    };
    let state = match shrinking {
        _ if flaky => either(
            " (flaky: the failure does not always repeat, so it was not shrunk)",
            " (불안정: 실패가 매번 재현되지는 않아 줄이지 않았습니다)",
        ),
        Shrinking::Finished => either(", shrunk", " (줄인 결과)"),
        Shrinking::Stopped => either(", shrunk in part", " (줄이다 멈춘 결과)"),
        Shrinking::Skipped => "",
    };
    format!("{found}{state}")
}

pub fn both_wrong(index: u64) -> String {
    say!(
        "Both programs gave the same wrong answer at index {index}. `banrye stress` on either one shows it.",
        "{index}번 입력에서는 두 프로그램이 똑같은 오답을 냈습니다. 둘 중 하나를 `banrye stress`로 돌리면 볼 수 있습니다."
    )
}

pub fn route(walkthrough: &Walkthrough) -> String {
    let (answer, count) = (walkthrough.answer, walkthrough.steps.len());
    let (moves, route) = (
        counted(count as u64, "move"),
        directions(
            &walkthrough
                .steps
                .iter()
                .map(|step| step.direction)
                .collect::<String>(),
        ),
    );
    match count {
        0 => say!(
            "{answer} is on the board already, and no moves do better.",
            "처음부터 있는 {answer}보다 큰 블록은 만들 수 없습니다."
        ),
        _ => say!(
            "{answer} is reached in {moves}: {route}.",
            "{answer}까지 {count}번 이동: {route}"
        ),
    }
}

fn mistake(diagnosis: &Diagnosis) -> String {
    let Diagnosis {
        id,
        directions: letters,
        moves,
        ..
    } = diagnosis;
    let (named, count) = (directions(letters), moves.unwrap_or_default());
    match letters.len() {
        _ if moves.is_some() => say!("{id} ({count} moves)", "{id} ({count}번 이동)"),
        4.. => id.clone(),
        _ => say!("{id} (only {named})", "{id} ({named} 방향만)"),
    }
}

/// A title and its sentences; `None` if there was no wrong answer to diagnose.
pub fn findings(findings: &Findings) -> Option<(String, Vec<String>)> {
    let seen = findings.outputs_seen;
    let Some((best, others)) = findings.diagnosis.split_first() else {
        let title = say!(
            "No known mistake predicts all {seen} outputs seen.",
            "지금까지 본 출력 {seen}개를 모두 설명하는 알려진 실수는 없습니다."
        );
        return (seen > 0).then(|| (title, symmetries(findings).into_iter().collect()));
    };
    let advice = advice(&best.id);
    let others = others.iter().map(mistake).collect::<Vec<_>>().join(", ");
    let sentences = [
        advice.map(|advice| either(advice.summary_en, advice.summary_ko).to_owned()),
        best.parting.as_ref().and_then(parting),
        advice.map(|advice| {
            say!(
                "Cure: {}",
                "고치는 법: {}",
                either(advice.cure_en, advice.cure_ko)
            )
        }),
        (!others.is_empty()).then(|| {
            say!(
                "These fit as well: {others}.",
                "다음 실수도 똑같이 들어맞습니다: {others}"
            )
        }),
    ];
    let name = mistake(best);
    let title = say!(
        "Mistake: {name}, which predicts all {seen} outputs seen.",
        "실수: {name} (지금까지 본 출력 {seen}개와 모두 일치)"
    );
    Some((title, sentences.into_iter().flatten().collect()))
}

fn parting(parting: &Parting) -> Option<String> {
    let mut before = parting.moves.clone();
    let last = before.pop()?;
    // The empty cells furthest from the wall say nothing.
    let [line, right, wrong] = [&parting.line, &parting.right, &parting.wrong].map(|line| {
        let text = line
            .iter()
            .map(|value| format!(" {value} "))
            .collect::<String>();
        let kept = if matches!(last, 'U' | 'L') {
            text.trim_end_matches(" 0 ")
        } else {
            text.trim_start_matches(" 0 ")
        };
        if kept.is_empty() { &text } else { kept }
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    });
    let (direction, earlier) = (direction(last), directions(&before));
    let opening = if before.is_empty() {
        say!("Moving {direction}", "{direction} 방향으로 움직이면")
    } else {
        say!(
            "After {earlier}, moving {direction}",
            "{earlier} 다음에 {direction} 방향으로 움직이면"
        )
    };
    Some(say!(
        "{opening}, `{line}` should become `{right}`; this program behaves as if it became `{wrong}`.",
        "{opening} `{line}` 줄은 `{right}` 모양이 되어야 하는데, 이 프로그램은 `{wrong}` 모양이 된 것처럼 동작합니다."
    ))
}

fn symmetries(findings: &Findings) -> Option<String> {
    let passing: Vec<_> = findings
        .symmetries
        .iter()
        .filter(|result| result.passes)
        .map(|result| symmetry(&result.symmetry))
        .collect();
    findings.symmetries.first()?;
    Some(match passing.join(", ") {
        none if none.is_empty() => say!(
            "It fails on every rotation and mirror image of this board too, so the fault is probably in no one direction.",
            "이 보드를 어떻게 돌리고 뒤집어도 틀리므로, 특정 방향만의 문제는 아닌 것 같습니다."
        ),
        passing => say!(
            "It passes when the board is {passing}, so compare the code for each direction and edge.",
            "보드를 다음과 같이 바꾸면 통과합니다: {passing}. 방향별, 가장자리별 코드를 비교해 보세요."
        ),
    })
}

fn symmetry(name: &str) -> &str {
    match name {
        "mirror-left-right" => either("mirrored left to right", "좌우 뒤집기"),
        "mirror-top-bottom" => either("mirrored top to bottom", "상하 뒤집기"),
        "rotate-180" => either("rotated by half a turn", "180도 회전"),
        "rotate-clockwise" => either("rotated clockwise", "시계 방향 회전"),
        "rotate-anticlockwise" => either("rotated anticlockwise", "반시계 방향 회전"),
        "transpose" => either("transposed", "주대각선 뒤집기"),
        "anti-transpose" => either("flipped about the other diagonal", "부대각선 뒤집기"),
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_parting_leaves_out_the_empty_far_end() {
        let sentence = |moves: &str, lines: [[u32; 3]; 3]| {
            let [line, right, wrong] = lines.map(Vec::from);
            parting(&Parting {
                moves: moves.to_owned(),
                line,
                right,
                wrong,
            })
            .unwrap()
        };
        assert_eq!(
            sentence("L", [[2, 2, 4], [4, 4, 0], [8, 0, 0]]),
            "Moving left, `2 2 4` should become `4 4`; this program behaves as if it became `8`."
        );
        assert_eq!(
            sentence("UR", [[0, 2, 0], [0, 0, 2], [0, 2, 0]]),
            "After up, moving right, `2 0` should become `2`; this program behaves as if it became `2 0`."
        );
    }
}
