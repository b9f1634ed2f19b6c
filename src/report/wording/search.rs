//! The words for the result of a search.

use crate::model::{Counterexample, SearchReport, Shrinking};
use crate::text::{counted, say};

/// The first line of a search's report.
pub fn headline(search: &SearchReport) -> String {
    if let Some(counterexample) = &search.counterexample {
        return found(search, counterexample);
    }
    let SearchReport {
        seed,
        tests,
        unanswered,
        ..
    } = *search;
    let tried = counted(tests, "input");
    if search.header.interrupted {
        return say!(
            "Interrupted after {tried} (seed {seed}), with nothing found so far.",
            "입력 {tests}개(시드 {seed})를 시험하고 중단했습니다. 아직 반례는 없었습니다."
        );
    }
    if search.header.command == "shrink" {
        return say!(
            "The program passes this input, so there is nothing to shrink.",
            "프로그램이 이 입력을 통과하므로 줄일 것이 없습니다."
        );
    }
    let mut text = say!(
        "No counterexample in {tried} (seed {seed}). That is evidence, not proof.",
        "입력 {tests}개(시드 {seed})에서 반례를 찾지 못했습니다. 맞다는 증명은 아닙니다."
    );
    if let Some(bytes) = search.largest_input {
        text += &say!(
            " The largest input had {bytes} bytes.",
            " 가장 큰 입력은 {bytes}바이트였습니다."
        );
    }
    if unanswered > 0 {
        text += &say!(
            " The reference was too slow for {unanswered} of them, so only crashes and limits were checked there.",
            " 그중 {unanswered}개는 기준 풀이가 너무 느려서 런타임 에러와 제한 초과만 확인했습니다."
        );
    }
    text
}

pub fn found(search: &SearchReport, counterexample: &Counterexample) -> String {
    let (seed, index, bytes) = (
        search.seed,
        counterexample.index,
        counterexample.evidence.input.len(),
    );
    let title = if search.header.command == "shrink" {
        say!("Counterexample", "반례")
    } else {
        say!(
            "Counterexample at index {index} of seed {seed}",
            "시드 {seed}의 {index}번 입력에서 찾은 반례"
        )
    };
    let state = match counterexample.shrinking {
        _ if counterexample.flaky => say!(
            " (flaky: the failure does not always repeat, so it was not shrunk)",
            " (불안정: 실패가 매번 재현되지는 않아 줄이지 않았습니다)"
        ),
        _ if counterexample.slow => say!(
            ": the program is too slow on this input of {bytes} bytes. A smaller one would only be closer to the limit, so it is left whole",
            ": 이 입력({bytes}바이트)에서 프로그램이 너무 느립니다. 줄여도 시간 제한에 가까워질 뿐이라 그대로 둡니다"
        ),
        Shrinking::Skipped => String::new(),
        _ if counterexample.unchanged => say!(
            "; no smaller one was found",
            " (더 작은 반례는 찾지 못했습니다)"
        ),
        Shrinking::Finished => say!(", shrunk", " (줄인 결과)"),
        Shrinking::Stopped => say!(", shrunk in part", " (줄이다 멈춘 결과)"),
    };
    title + &state
}

pub fn both_wrong(index: u64) -> String {
    say!(
        "Both programs gave the same wrong answer at index {index}. `banrye stress` on either one shows it.",
        "{index}번 입력에서는 두 프로그램이 똑같은 오답을 냈습니다. 둘 중 하나를 `banrye stress`로 돌리면 볼 수 있습니다."
    )
}
