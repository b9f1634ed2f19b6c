//! Verdicts.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text::say;

/// The result of one run, in the letters that online judges use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    Ac,
    Wa,
    Pe,
    Tle,
    Mle,
    Ole,
    Re,
    Ce,
}

impl Verdict {
    /// The wording of Baekjoon's own verdicts, in Korean.
    pub fn meaning(self) -> String {
        match self {
            Self::Ac => say!("accepted", "맞았습니다!!"),
            Self::Wa => say!("wrong answer", "틀렸습니다"),
            Self::Pe => say!("presentation error", "출력 형식이 잘못되었습니다"),
            Self::Tle => say!("time limit exceeded", "시간 초과"),
            Self::Mle => say!("memory limit exceeded", "메모리 초과"),
            Self::Ole => say!("output limit exceeded", "출력 초과"),
            Self::Re => say!("run-time error", "런타임 에러"),
            Self::Ce => say!("compile error", "컴파일 에러"),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&format!("{self:?}").to_uppercase())
    }
}

/// A verdict with its cause.
#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    pub verdict: Verdict,
    /// One line on the cause. It holds no measurement, so it is the same on every machine.
    pub detail: Option<String>,
}

impl Judgement {
    pub fn because(verdict: Verdict, detail: String) -> Self {
        Self {
            verdict,
            detail: Some(detail).filter(|detail| !detail.is_empty()),
        }
    }
}

impl From<Verdict> for Judgement {
    fn from(verdict: Verdict) -> Self {
        Self {
            verdict,
            detail: None,
        }
    }
}
