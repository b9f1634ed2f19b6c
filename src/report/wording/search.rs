//! The words for the result of a search.

use crate::model::{Counterexample, Coverage, Peaks, SearchReport, Shrinking, Usage};
use crate::text::{counted, either, say};

/// The first line of a search's report.
pub fn headline(search: &SearchReport) -> String {
    if let Some(counterexample) = &search.counterexample {
        return found(search, counterexample);
    }
    let (seed, tests, coverage) = (search.seed, search.tests, &search.coverage);
    let tried = counted(tests, "input");
    if search.header.interrupted {
        return say!(
            "Interrupted after {tried} (seed {seed}), with nothing found so far.",
            "입력 {tests}개(시드 {seed})를 시험하고 중단했습니다. 아직 반례는 없었습니다."
        );
    }
    if search.header.command == "shrink" && coverage.no_reference {
        return say!(
            "The program does not crash or break a limit on this input. There is no reference, so its answer was not compared.",
            "이 입력에서는 런타임 에러나 제한 초과가 없습니다. 기준 풀이가 없어서 답은 비교하지 않았습니다."
        );
    }
    if search.header.command == "shrink" {
        return say!(
            "The program passes this input, so there is nothing to shrink.",
            "프로그램이 이 입력을 통과하므로 줄일 것이 없습니다."
        );
    }
    let mut text = if coverage.no_reference {
        say!(
            "No crash and no broken limit in {tried} (seed {seed}). It compared no answers on them, since there is no reference. To find wrong answers, give a right solution, however slow, as in --reference brute.py.",
            "입력 {tests}개(시드 {seed})에서 런타임 에러나 제한 초과는 없었습니다. 기준 풀이가 없어서 답은 비교하지 않았습니다. 오답을 찾으려면 느려도 좋으니 올바른 풀이를 --reference brute.py처럼 지정하세요."
        )
    } else {
        say!(
            "No counterexample in {tried} (seed {seed}). That is evidence, not proof.",
            "입력 {tests}개(시드 {seed})에서 반례를 찾지 못했습니다. 맞다는 증명은 아닙니다."
        )
    };
    text += &what_was_tried(coverage);
    text
}

/// Sentences that each begin with a space.
fn what_was_tried(coverage: &Coverage) -> String {
    let Coverage {
        unanswered,
        own_cases,
        ..
    } = *coverage;
    let mut text = String::new();
    if own_cases > 0 {
        text += &say!(
            " {own_cases} of the problem's own cases passed too.",
            " 문제에 딸린 케이스 {own_cases}개도 통과했습니다."
        );
    }
    if let Some(bytes) = coverage.largest_input {
        text += &say!(
            " The largest input had {bytes} bytes.",
            " 가장 큰 입력은 {bytes}바이트였습니다."
        );
    }
    if let Some(shortfall) = &coverage.shortfall {
        text += &format!(" {shortfall}");
    }
    if unanswered > 0 && !coverage.no_reference {
        text += &say!(
            " The reference was too slow for {unanswered} of the inputs, so only crashes and limits were checked there.",
            " 입력 {unanswered}개는 기준 풀이가 너무 느려서 런타임 에러와 제한 초과만 확인했습니다."
        );
    }
    if let skipped @ 1.. = coverage.skipped.total() {
        let causes = coverage.skipped.causes();
        text += &say!(
            " It skipped {skipped} more ({causes}).",
            " 그 밖에 {skipped}개는 건너뛰었습니다({causes})."
        );
    }
    text
}

/// A label and a line for the slowest input, and for the one that took the most memory.
pub fn peaks(search: &SearchReport) -> Vec<(String, String)> {
    let place = |Usage {
                     input_name,
                     input_bytes,
                     first_line,
                     ..
                 }: &Usage| {
        say!(
            "on {input_name} ({input_bytes} bytes, beginning {first_line:?})",
            "{input_name}({input_bytes}바이트, 첫 줄 {first_line:?})"
        )
    };
    let mut lines = Vec::new();
    for Peaks {
        program,
        limits,
        slowest,
        most_memory,
    } in &search.peaks
    {
        let label = |title: &str| match search.subjects.len() {
            1 => title.to_owned(),
            _ => format!("{title} ({program})"),
        };
        let (cpu, limit, input) = (
            slowest.cpu.as_millis(),
            limits.time.as_millis(),
            place(slowest),
        );
        lines.push((
            label(either("Slowest", "가장 느린 입력")),
            say!(
                "{cpu} ms of the {limit} ms limit, {input}",
                "{input}에서 {cpu} ms, 제한은 {limit} ms"
            ),
        ));
        let (memory, limit, input) = (
            most_memory.memory_kb.div_ceil(1024),
            limits.memory_mb,
            place(most_memory),
        );
        lines.push((
            label(either("Most memory", "메모리를 가장 많이 쓴 입력")),
            say!(
                "{memory} MB of the {limit} MB limit, {input}",
                "{input}에서 {memory} MB, 제한은 {limit} MB"
            ),
        ));
    }
    lines
}

/// What is known where nothing vouches for the input.
pub fn doubt(counterexample: &Counterexample) -> Option<String> {
    let runs = &counterexample.evidence.runs;
    let has_two = runs.len() > 1 || counterexample.evidence.expected.is_some();
    let differ = has_two && runs.windows(2).all(|pair| pair[0].output != pair[1].output);
    counterexample.is_doubtful().then(|| match differ {
        true => say!(
            "The two programs differ on an input that may be invalid",
            "올바르지 않을 수도 있는 입력에서 두 프로그램의 결과가 다릅니다"
        ),
        false => say!(
            "It fails on an input that may be invalid",
            "올바르지 않을 수도 있는 입력에서 실패합니다"
        ),
    })
}

pub fn found(search: &SearchReport, counterexample: &Counterexample) -> String {
    let (seed, index, bytes) = (
        search.seed,
        counterexample.index,
        counterexample.evidence.input.len(),
    );
    let is_given = search.header.command == "shrink";
    let title = match (&counterexample.case, doubt(counterexample)) {
        (_, Some(doubt)) if is_given => doubt,
        (_, Some(doubt)) => say!(
            "{doubt}, at index {index} of seed {seed}",
            "{doubt}. 시드 {seed}의 {index}번 입력"
        ),
        (Some(case), _) => say!(
            "Counterexample from the problem's own case {case}",
            "문제에 딸린 케이스 {case}에서 찾은 반례"
        ),
        _ if is_given => say!("Counterexample", "반례"),
        _ => say!(
            "Counterexample at index {index} of seed {seed}",
            "시드 {seed}의 {index}번 입력에서 찾은 반례"
        ),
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
    let purpose = counterexample.purpose.as_ref();
    title + &state + &purpose.map_or(String::new(), |purpose| format!(". {purpose}"))
}

pub fn both_wrong(index: u64) -> String {
    say!(
        "Both programs gave the same wrong answer at index {index}. `banrye stress` on either one shows it.",
        "{index}번 입력에서는 두 프로그램이 똑같은 오답을 냈습니다. 둘 중 하나를 `banrye stress`로 돌리면 볼 수 있습니다."
    )
}
