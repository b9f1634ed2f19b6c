//! All that `trace` has found out, and the sentences that its formats share.

use crate::explain::steps::{Mismatch, Trace};
use crate::model::{Judgement, Location};
use crate::text::{clip, counted, either, say};

const MAX_QUOTED_CHARACTERS: usize = 40;

pub struct StepsReport<'a> {
    pub program: &'a str,
    pub source: &'a str,
    pub input_name: &'a str,
    pub input: &'a [u8],
    /// What the program itself printed, and not its traced copy.
    pub output: &'a [u8],
    pub expected: Option<&'a [u8]>,
    /// Given if it crashed or broke a limit.
    pub failure: Option<Judgement>,
    pub locations: Vec<Location>,
    pub trace: &'a Trace,
    pub mismatch: Option<Mismatch>,
}

impl StepsReport<'_> {
    pub(super) fn title(&self) -> String {
        let (program, input) = (self.program, self.input_name);
        say!(
            "The steps of {program} on {input}",
            "{program}의 실행 과정 (입력: {input})"
        )
    }

    pub(super) fn mismatch_step(&self) -> Option<usize> {
        self.mismatch.as_ref()?.step
    }

    /// The line that printed the first wrong output, unless its step was not recorded.
    pub(super) fn mismatch_line(&self) -> Option<u32> {
        let step = &self.trace.steps[self.mismatch_step()?];
        (step.skipped == 0).then_some(step.line)
    }

    pub(super) fn mismatch_sentence(&self) -> Option<String> {
        let (mismatch, expected) = (self.mismatch.as_ref()?, self.expected?);
        let printed = quoted(&self.trace.output[mismatch.printed.clone()]);
        let wanted = quoted(&expected[mismatch.expected.clone()]);
        Some(if mismatch.printed.start == self.trace.output.len() {
            say!(
                "The output ends where the expected answer goes on with {wanted}.",
                "정답에는 {wanted}이(가) 더 있는데 출력이 끝났습니다."
            )
        } else if mismatch.expected.start == expected.len() {
            say!(
                "The first wrong output is {printed}, where the expected answer has ended.",
                "처음 틀린 출력은 {printed}입니다. 정답은 그 앞에서 끝납니다."
            )
        } else {
            say!(
                "The first wrong output is {printed}, where the expected answer has {wanted}.",
                "처음 틀린 출력은 {printed}입니다. 정답은 {wanted}입니다."
            )
        })
    }

    pub(super) fn failure_sentence(&self) -> Option<String> {
        let Judgement { verdict, detail } = self.failure.as_ref()?;
        let detail = detail
            .as_ref()
            .map(|it| format!(": {it}"))
            .unwrap_or_default();
        Some(format!("{verdict} {}{detail}", verdict.meaning()))
    }

    /// What the steps do not show.
    pub(super) fn notes(&self) -> Vec<String> {
        let stopped = self.trace.stops_early.then(|| {
            let steps = self.trace.steps.len();
            say!(
                "Recording stopped after {}, and the program went on. A smaller input shows the whole run.",
                "{}에서 기록을 멈췄고 프로그램은 계속 실행되었습니다. 입력이 더 작으면 실행 과정을 모두 볼 수 있습니다.",
                count_of_steps(steps)
            )
        });
        let differs = self.trace.differs.then(|| {
            say!(
                "These steps are of a run that did not print or end as the ordinary run did. That happens when a program reads an unset variable or past the end of an array, or uses the clock or random numbers.",
                "추적한 실행의 출력이나 종료 상태가 보통 실행과 다릅니다. 초기화하지 않은 변수나 배열 범위 밖을 읽을 때, 또는 시각이나 난수를 쓸 때 이런 일이 생깁니다."
            )
        });
        stopped.into_iter().chain(differs).collect()
    }
}

pub fn count_of_steps(count: usize) -> String {
    either(counted(count as u64, "step"), format!("{count}단계"))
}

pub fn quoted(bytes: &[u8]) -> String {
    format!(
        "{:?}",
        clip(&String::from_utf8_lossy(bytes), MAX_QUOTED_CHARACTERS)
    )
}
