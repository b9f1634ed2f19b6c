//! Judging an output: by comparison, or by a testlib or Kattis checker.

use std::borrow::Cow;
use std::ffi::OsString;
use std::fs;
use std::path::Path;

use super::ProblemProgram;
use crate::disk::{self, cannot_write};
use crate::model::compare::{self, TokenRules};
use crate::model::{Error, Judgement, Result, Verdict};
use crate::text::{clip, excerpt, say};

/// An uncaught exception exits with 1, which testlib would read as a wrong answer.
const CRASH_SIGNS: &[&str] = &[
    "Traceback (most recent call last)",
    "Exception in thread \"",
    "\nNode.js v",
];

/// How a checker or validator is called, and what its exit codes mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Protocol {
    Testlib,
    /// As testlib, but that site's checkers expect no line end after the last line.
    TestcaseAc,
    Kattis,
}

impl Protocol {
    pub fn success(self) -> i32 {
        match self {
            Self::Testlib | Self::TestcaseAc => 0,
            Self::Kattis => 42,
        }
    }

    /// An output as a checker is shown it. testlib's readers can be strict about trailing whitespace.
    fn shown(self, output: &[u8]) -> Cow<'_, [u8]> {
        if self == Self::Kattis {
            return output.into();
        }
        let mut shown = compare::lines(output).collect::<Vec<_>>().join(&b'\n');
        shown.extend((self == Self::Testlib && !shown.is_empty()).then_some(b'\n'));
        shown.into()
    }
}

#[derive(Debug)]
pub enum Checker<P> {
    Lines,
    Tokens(TokenRules),
    /// Kattis's comparison, whose rules are in the checker's arguments.
    KattisDefault,
    /// The problem has several right answers and no checker.
    Missing,
    Program(Protocol, P),
}

impl<P> Checker<P> {
    pub fn map<Q>(&self, convert: impl FnOnce(&P) -> Q) -> Checker<Q> {
        match self {
            Self::Lines => Checker::Lines,
            Self::Tokens(rules) => Checker::Tokens(*rules),
            Self::KattisDefault => Checker::KattisDefault,
            Self::Missing => Checker::Missing,
            Self::Program(protocol, program) => Checker::Program(*protocol, convert(program)),
        }
    }
}

impl Checker<ProblemProgram> {
    pub fn check(
        &self,
        arguments: &[String],
        input: &[u8],
        expected: &[u8],
        output: &[u8],
    ) -> Result<Judgement> {
        match self {
            Self::Lines => Ok(compare::by_lines(expected, output).into()),
            Self::Tokens(rules) => Ok(rules.compare(expected, output).into()),
            // Kattis has no verdict for presentation.
            Self::KattisDefault => Ok(match kattis_rules(arguments)?.compare(expected, output) {
                Verdict::Pe => Verdict::Wa.into(),
                verdict => verdict.into(),
            }),
            Self::Missing if TokenRules::default().compare(expected, output) == Verdict::Ac => {
                Ok(Verdict::Ac.into())
            }
            Self::Missing => Err(Error::judge(say!(
                "the output differs from the reference's, but this problem has several right answers and no checker",
                "출력이 기준 풀이와 다르지만, 정답이 여러 개인 문제인데 체커가 없어 판정할 수 없습니다"
            ))),
            Self::Program(protocol, jury) => {
                let ask = |output| ask(*protocol, jury, arguments, [input, expected, output]);
                let judgement = ask(output)?;
                // A checker that turns everything down must not be believed.
                if judgement.verdict != Verdict::Ac
                    && let Judgement {
                        verdict: Verdict::Wa | Verdict::Pe,
                        detail,
                    } = ask(expected)?
                {
                    let detail = detail.unwrap_or_default();
                    return Err(jury.fault(&say!(
                        "it rejects the expected answer itself: {detail}",
                        "정답 파일의 내용조차 틀렸다고 합니다: {detail}"
                    )));
                }
                Ok(judgement)
            }
        }
    }
}

fn ask(
    protocol: Protocol,
    jury: &ProblemProgram,
    arguments: &[String],
    [input, expected, output]: [&[u8]; 3],
) -> Result<Judgement> {
    let (expected, output) = (&*protocol.shown(expected), &*protocol.shown(output));
    let before = |scratch: &Path| {
        let file = |name, bytes| {
            let path = scratch.join(name);
            fs::write(&path, bytes)
                .map_err(|cause| cannot_write(&path, cause))
                .map(|()| OsString::from(path))
        };
        let (input, answer) = (file("input", input)?, file("answer", expected)?);
        let fixed = match protocol {
            Protocol::Testlib | Protocol::TestcaseAc => [input, file("output", output)?, answer],
            Protocol::Kattis => [input, answer, scratch.join("").into()],
        };
        Ok(fixed
            .into_iter()
            .chain(arguments.iter().map(OsString::from))
            .collect())
    };
    let feedback = |scratch: &Path| {
        disk::read(&scratch.join("judgemessage.txt"), disk::MAX_SOURCE_MB).unwrap_or_default()
    };
    let (code, mut run, feedback) = jury.run(
        if protocol == Protocol::Kattis {
            output
        } else {
            b""
        },
        before,
        feedback,
    )?;
    run.stderr.splice(..0, feedback);
    let message = excerpt(&run.stderr, 4 << 10);
    let verdict = match (protocol, code) {
        _ if code == protocol.success() => return Ok(Verdict::Ac.into()),
        _ if CRASH_SIGNS.iter().any(|sign| message.contains(sign)) => {
            return Err(jury.failure(&run));
        }
        (Protocol::Testlib | Protocol::TestcaseAc, 1) | (Protocol::Kattis, 43) => Verdict::Wa,
        (Protocol::Testlib | Protocol::TestcaseAc, 2) => Verdict::Pe,
        _ => return Err(jury.failure(&run)),
    };
    Ok(Judgement::because(
        verdict,
        clip(
            &message.split_whitespace().collect::<Vec<_>>().join(" "),
            300,
        ),
    ))
}

pub fn kattis_rules(arguments: &[String]) -> Result<TokenRules> {
    let mut rules = TokenRules {
        ignore_case: true,
        ..TokenRules::default()
    };
    let mut words = arguments.iter();
    while let Some(flag) = words.next() {
        let mut tolerance = || {
            let number = words
                .next()
                .and_then(|word| word.parse().ok())
                .filter(|number: &f64| number.is_finite() && *number >= 0.0);
            number.map(Some).ok_or_else(|| {
                Error::input(say!(
                    "{flag} needs a number of 0 or more",
                    "{flag} 뒤에는 0 이상의 수가 와야 합니다"
                ))
            })
        };
        match flag.as_str() {
            "case_sensitive" => rules.ignore_case = false,
            "space_change_sensitive" => rules.exact_spaces = true,
            "float_absolute_tolerance" => rules.absolute_tolerance = tolerance()?,
            "float_relative_tolerance" => rules.relative_tolerance = tolerance()?,
            "float_tolerance" => {
                [rules.absolute_tolerance, rules.relative_tolerance] = [tolerance()?; 2]
            }
            _ => {
                return Err(Error::input(say!(
                    "the default checker has no flag `{flag}`",
                    "기본 체커에는 `{flag}` 옵션이 없습니다"
                )));
            }
        }
    }
    Ok(rules)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_kattis_checker_sees_trailing_whitespace() {
        let shown = [Protocol::Testlib, Protocol::TestcaseAc, Protocol::Kattis]
            .map(|protocol| protocol.shown(b" 1 \r\n\n2 \n\n"));
        assert_eq!(shown, [&b" 1\n\n2\n"[..], b" 1\n\n2", b" 1 \r\n\n2 \n\n"]);
    }
}
