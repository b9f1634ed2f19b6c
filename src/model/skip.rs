//! Why an input was left out. Such an input says nothing about the program under test.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::text::say;

/// A fault of the problem's own programs, or of a guess, that concerns one input alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Skip {
    GeneratorFailed,
    Invalid,
    ReferenceFailed,
    TooLarge,
    ReferencesDisagree,
}

impl Skip {
    /// Goes on from "since".
    pub fn cause(self) -> String {
        match self {
            Self::GeneratorFailed => say!("the generator failed", "생성기가 실패함"),
            Self::Invalid => say!("the input was invalid", "입력이 올바르지 않음"),
            Self::ReferenceFailed => say!("the reference failed", "기준 풀이가 실패함"),
            Self::TooLarge => say!(
                "the input was too large to judge by",
                "입력이 너무 커서 판정할 수 없음"
            ),
            Self::ReferencesDisagree => say!(
                "the problem's references disagree",
                "문제의 기준 풀이끼리 답이 다름"
            ),
        }
    }
}

/// How many inputs were left out, for each cause.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Skipped(BTreeMap<Skip, u64>);

impl Skipped {
    pub fn add(&mut self, skip: Skip, count: u64) {
        let known = self.0.entry(skip).or_default();
        *known = known.saturating_add(count);
    }

    pub fn extend(&mut self, other: &Self) {
        for (&skip, &count) in &other.0 {
            self.add(skip, count);
        }
    }

    pub fn total(&self) -> u64 {
        self.0.values().copied().fold(0, u64::saturating_add)
    }

    /// As in "3 since the reference failed, 1 since the input was invalid".
    pub fn causes(&self) -> String {
        let causes = self.0.iter().map(|(skip, count)| {
            let cause = skip.cause();
            say!("{count} since {cause}", "{cause} {count}개")
        });
        Vec::from_iter(causes).join(", ")
    }

    /// Why a run that checked only `checked` inputs is no pass, if most were skipped.
    pub fn objection(&self, checked: u64) -> Option<String> {
        let (skipped, causes) = (self.total(), self.causes());
        let all = skipped.saturating_add(checked);
        (skipped > checked).then(|| say!(
            "too little was checked for a pass: {skipped} of {all} inputs were skipped ({causes})",
            "확인한 입력이 너무 적어 통과로 볼 수 없습니다. 입력 {all}개 중 {skipped}개를 건너뛰었습니다({causes})"
        ))
    }
}
