//! Takes into a problem what its statement says, where nothing else has said it, and shows what was read.

use std::path::Path;

use super::checker::Checker;
use super::examples::smallest_cases;
use super::layout::Layout;
use crate::cases::paste::Pasted;
use crate::cases::store_samples;
use crate::model::compare::{TokenRules, tokens};
use crate::model::{Error, Result};
use crate::problems::statement::{Judging, Reading, Statement};
use crate::text::{counted, either, plain_line, say};

const MAX_SAMPLES: usize = 100;
const MAX_SHOWN_SENTENCES: usize = 12;

/// Gives the report of what was read.
pub fn apply(file: &Path, layout: &mut Layout) -> Result<String> {
    let mut statement = Statement::open(file)?;
    if let Some(cause) = refusal(&statement, layout) {
        return Err(Error::input(cause).at(file.display()));
    }
    let mut facts = Vec::new();
    if !statement.judging.is_interactive {
        let count = statement.samples.len();
        facts.push(either(&counted(count as u64, "sample"), &format!("예제 {count}개")).to_owned());
        add_samples(file, std::mem::take(&mut statement.samples), layout)?;
    }
    take_limits(file, &statement.judging, layout, &mut facts)?;
    take_comparison(&statement.judging, layout, &mut facts);
    let mut lines = vec![format!("{}: {}", file.display(), facts.join(", "))];
    if statement.abridged_samples > 0 && layout.cases.is_empty() {
        lines.push(say!(
            "The page shows only a part of its sample, which is left out. Download the whole, and save it beside the program.",
            "페이지에는 예제의 일부만 나와 있어서 뺐습니다. 예제 파일을 내려받아 프로그램 옆에 두세요."
        ));
    }
    if layout.format.is_none() && layout.interactor.is_none() {
        let cases = smallest_cases(layout);
        let inputs = Vec::from_iter(cases.iter().map(|(_, input)| input.as_slice()));
        let reading = statement.read_input(&inputs);
        lines.extend(describe(&reading, inputs.is_empty()));
        layout.format = reading.format;
    }
    let lines = Vec::from_iter(lines.iter().map(|line| plain_line(line)));
    Ok(lines.join("\n    "))
}

fn refusal(statement: &Statement, layout: &Layout) -> Option<String> {
    if !statement.is_recognised() {
        Some(say!(
            "this is no statement that banrye can read: it has no Input section and no sample. Copy the problem's whole page, in English or Korean",
            "문제 본문으로 읽을 수 없습니다. 입력 항목도 예제도 없습니다. 한국어나 영어로 된 문제 페이지 전체를 복사해 주세요"
        ))
    } else if statement.judging.is_interactive && layout.interactor.is_none() {
        Some(say!(
            "the problem is interactive, so its samples cannot judge a program. Name an `interactor` in problem.toml",
            "인터랙티브 문제라서 예제로는 채점할 수 없습니다. problem.toml에 `interactor`를 지정하세요"
        ))
    } else if statement.samples.len() > MAX_SAMPLES {
        Some(say!(
            "it has more than {MAX_SAMPLES} samples. Copy the page of one problem",
            "예제가 {MAX_SAMPLES}개보다 많습니다. 한 문제의 페이지만 복사해 주세요"
        ))
    } else {
        None
    }
}

/// A sample that the problem has as a file already is not added again.
fn add_samples(file: &Path, mut samples: Vec<Pasted>, layout: &mut Layout) -> Result<()> {
    let mut own = smallest_cases(layout);
    own.retain(|(case, _)| case.stored.expected.is_some());
    samples.retain(|sample| {
        !own.iter()
            .any(|(_, input)| tokens(input).eq(tokens(sample.input.as_bytes())))
    });
    if samples.is_empty() {
        return Ok(());
    }
    let mut cases = store_samples(file, &samples)?;
    if !layout.cases.is_empty() {
        cases
            .iter_mut()
            .for_each(|case| case.name.insert_str(0, "statement-"));
    }
    layout.add_cases(cases);
    Ok(())
}

fn take_limits(
    file: &Path,
    judging: &Judging,
    layout: &mut Layout,
    facts: &mut Vec<String>,
) -> Result<()> {
    let (has_time, has_memory) = layout.has_limits;
    let seconds = judging.seconds.filter(|_| !has_time);
    let memory_mb = judging.memory_mb.filter(|_| !has_memory);
    layout.limit(file, seconds, memory_mb)?;
    facts.extend(seconds.map(|seconds| say!("{seconds} s", "{seconds}초")));
    facts.extend(memory_mb.map(|memory_mb| format!("{memory_mb} MB")));
    if seconds.is_some() {
        layout.has_language_bonus &= judging.has_language_bonus;
    } else if !has_time {
        facts.push(either("no time limit found", "시간 제한을 찾지 못함").to_owned());
    }
    Ok(())
}

fn take_comparison(judging: &Judging, layout: &mut Layout, facts: &mut Vec<String>) {
    let usual = TokenRules::default();
    if !matches!(layout.checker, Checker::Tokens(rules) if rules == usual) {
        return;
    }
    if judging.has_many_answers {
        facts.push(either("several right answers", "정답이 여러 개").to_owned());
        layout.checker = Checker::Missing;
        return;
    }
    let mut rules = TokenRules {
        ignore_case: judging.ignores_case,
        ..usual
    };
    if let Some(tolerance) = judging.tolerance {
        facts.push(say!("tolerance {tolerance:e}", "허용 오차 {tolerance:e}"));
        rules = rules.within(tolerance);
    }
    facts.extend(
        rules
            .ignore_case
            .then(|| either("any letter case", "대소문자 무시").to_owned()),
    );
    layout.checker = Checker::Tokens(rules);
}

fn describe(reading: &Reading, has_no_sample: bool) -> Vec<String> {
    let Some(format) = &reading.format else {
        if has_no_sample {
            return vec![say!(
                "Without a sample, its description of the input was not understood.",
                "예제가 없어서 입력 설명을 이해하지 못했습니다."
            )];
        }
        return vec![say!(
            "Its description of the input was not understood, or does not fit the samples, so its bounds are not used. Write them as `input_format` in problem.toml.",
            "입력 설명을 이해하지 못했거나 예제와 맞지 않아서 문제의 제한을 쓰지 않습니다. problem.toml의 `input_format`에 적어 주세요."
        )];
    };
    let format = format.to_string();
    let shown = format
        .lines()
        .filter(|line| !line.is_empty() && *line != "unverified");
    let mut lines = Vec::from_iter(shown.map(|line| format!("  {line}")));
    lines.extend(
        has_no_sample.then(|| say!("No sample has checked this.", "확인할 예제가 없습니다.")),
    );
    if !reading.unbounded.is_empty() {
        let names = reading.unbounded.join(", ");
        lines.push(say!(
            "No upper bound was read for {names}.",
            "상한을 읽지 못한 값: {names}"
        ));
    }
    lines.extend(
        reading
            .doubts
            .iter()
            .map(|doubt| say!("In doubt: {doubt}.", "불확실: {doubt}.")),
    );
    let unread = reading.unread.iter().take(MAX_SHOWN_SENTENCES);
    lines.extend(unread.map(|text| say!("Not understood: {text}", "이해하지 못함: {text}")));
    let more = reading.unread.len().saturating_sub(MAX_SHOWN_SENTENCES);
    lines.extend((more > 0).then(|| {
        say!(
            "Not understood: {more} more",
            "이해하지 못함: 그 밖에 {more}개"
        )
    }));
    lines
}
