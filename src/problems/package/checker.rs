//! Judging an output: by comparison, or by a testlib or Kattis checker.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use super::program::{ProblemProgram, short_name};
use super::protocol::{Protocol, feedback};
use crate::build::ProgramSpec;
use crate::disk::cannot_write;
use crate::model::compare::{self, TokenRules};
use crate::model::{Error, ErrorKind, Judgement, Result, Run, Verdict};
use crate::text::say;

/// No argument that a package gives can begin so.
const ONLY_CHECKER: &str = "\0only ";
const TESTLIB_WRONG: i32 = 1;
const TESTLIB_FAILURE: i32 = 3;

/// How outputs are judged. `P` is a program, or its name.
#[derive(Debug)]
pub enum Checker<P> {
    Lines,
    Tokens(TokenRules),
    TestcaseAcDefault,
    /// Kattis's comparison, whose rules are in the checker's arguments.
    KattisDefault,
    /// The problem has several right answers and no checker.
    Missing,
    /// All must accept.
    Programs(Protocol, Vec<P>),
}

/// One output to judge.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub arguments: &'a [String],
    pub input: &'a [u8],
    pub expected: &'a [u8],
    pub output: &'a [u8],
}

/// A first argument that leaves a test to one of several checkers.
pub fn only_checker(checker: &ProgramSpec) -> String {
    format!("{ONLY_CHECKER}{}", short_name(checker))
}

impl<P> Checker<P> {
    pub fn map<Q>(&self, convert: impl Fn(&P) -> Q) -> Checker<Q> {
        match self {
            Self::Lines => Checker::Lines,
            Self::Tokens(rules) => Checker::Tokens(*rules),
            Self::TestcaseAcDefault => Checker::TestcaseAcDefault,
            Self::KattisDefault => Checker::KattisDefault,
            Self::Missing => Checker::Missing,
            Self::Programs(protocol, programs) => {
                Checker::Programs(*protocol, programs.iter().map(convert).collect())
            }
        }
    }

    pub fn programs(&self) -> &[P] {
        match self {
            Self::Programs(_, programs) => programs,
            _ => &[],
        }
    }

    /// The rules, if it compares token by token.
    pub fn token_rules(&self, arguments: &[String]) -> Option<TokenRules> {
        match self {
            Self::Tokens(rules) => Some(*rules),
            Self::KattisDefault => kattis_rules(arguments).ok(),
            _ => None,
        }
    }
}

impl Checker<ProblemProgram> {
    pub fn check(
        &self,
        question: Question<'_>,
        reference: Option<&ProblemProgram>,
    ) -> Result<Judgement> {
        let Question {
            expected, output, ..
        } = question;
        let verdict = match self {
            Self::Lines => compare::by_lines(expected, output),
            Self::Tokens(rules) => rules.compare(expected, output),
            Self::TestcaseAcDefault => compare::as_testcase_ac(expected, output),
            // Kattis has no verdict for presentation.
            Self::KattisDefault => {
                match kattis_rules(question.arguments)?.compare(expected, output) {
                    Verdict::Pe => Verdict::Wa,
                    verdict => verdict,
                }
            }
            Self::Missing if TokenRules::default().compare(expected, output) == Verdict::Ac => {
                Verdict::Ac
            }
            Self::Missing => {
                return Err(Error::judge(say!(
                    "the output differs from the expected one, but this problem has several right answers and no checker. Give one with --checker, or give --tolerance if the answers are real numbers",
                    "출력이 예상 출력과 다르지만, 정답이 여러 개인 문제인데 체커가 없어 판정할 수 없습니다. --checker로 체커를 지정하거나, 답이 실수라면 --tolerance를 쓰세요"
                )));
            }
            Self::Programs(protocol, programs) => {
                return ask_all(*protocol, programs, question, |checker, question| {
                    confirm(*protocol, checker, question, reference)
                });
            }
        };
        Ok(verdict.into())
    }

    /// Like [`Self::check`], but a checker program is believed whatever it makes of the answer.
    pub fn first_opinion(&self, question: Question<'_>) -> Result<Judgement> {
        match self {
            Self::Programs(protocol, programs) => {
                ask_all(*protocol, programs, question, |_, _| Ok(()))
            }
            _ => self.check(question, None),
        }
    }

    /// Shows a checker program an output as its own answer. A checker that reads the answer first
    /// calls a malformed one its own failure, which here is the output's fault.
    pub fn rejection(&self, question: Question<'_>) -> Result<Option<Judgement>> {
        // A Kattis answer file need not look like an output.
        let Self::Programs(protocol @ (Protocol::Testlib | Protocol::TestcaseAc), checkers) = self
        else {
            return Ok(None);
        };
        for checker in checkers {
            let (code, run, feedback) = run(*protocol, checker, question)?;
            let code = if code == TESTLIB_FAILURE {
                TESTLIB_WRONG
            } else {
                code
            };
            let judgement = protocol.judgement(checker, code, run, feedback)?;
            if judgement.verdict != Verdict::Ac {
                return Ok(Some(judgement));
            }
        }
        Ok(None)
    }
}

fn ask_all(
    protocol: Protocol,
    checkers: &[ProblemProgram],
    mut question: Question<'_>,
    confirm: impl Fn(&ProblemProgram, Question<'_>) -> Result<()>,
) -> Result<Judgement> {
    let chosen = question
        .arguments
        .first()
        .filter(|first| first.starts_with(ONLY_CHECKER));
    question.arguments = &question.arguments[usize::from(chosen.is_some())..];
    for checker in checkers {
        if chosen.is_none_or(|chosen| *chosen == only_checker(&checker.spec)) {
            let judgement = ask(protocol, checker, question)?;
            if judgement.verdict != Verdict::Ac {
                confirm(checker, question)?;
                return Ok(judgement);
            }
        }
    }
    Ok(Verdict::Ac.into())
}

/// A checker that turns everything down must not be believed.
fn confirm(
    protocol: Protocol,
    checker: &ProblemProgram,
    question: Question<'_>,
    reference: Option<&ProblemProgram>,
) -> Result<()> {
    let Question {
        input, expected, ..
    } = question;
    let error = match ask(
        protocol,
        checker,
        Question {
            output: expected,
            ..question
        },
    ) {
        Ok(judgement) if judgement.verdict == Verdict::Ac => return Ok(()),
        Ok(Judgement { detail, .. }) => {
            let detail = detail.unwrap_or_default();
            checker.fault(&say!(
                "it rejects the expected answer itself: {detail}",
                "정답 파일의 내용조차 틀렸다고 합니다: {detail}"
            ))
        }
        Err(error) => error,
    };
    if protocol != Protocol::Kattis || error.kind == ErrorKind::Interrupted {
        return Err(error);
    }
    // A Kattis answer file need not be a valid output, unless it is what the reference prints.
    match reference.map(|reference| reference.output(&[], input)) {
        Some(Ok(answer)) if answer == expected => Err(error),
        Some(Err(error)) if error.kind == ErrorKind::Interrupted => Err(error),
        _ => Ok(()),
    }
}

fn ask(protocol: Protocol, checker: &ProblemProgram, question: Question<'_>) -> Result<Judgement> {
    let (code, run, feedback) = run(protocol, checker, question)?;
    protocol.judgement(checker, code, run, feedback)
}

fn run(
    protocol: Protocol,
    checker: &ProblemProgram,
    question: Question<'_>,
) -> Result<(i32, Run, Vec<u8>)> {
    let (expected, output) = (
        &*protocol.shown(question.expected),
        &*protocol.shown(question.output),
    );
    let before = |scratch: &Path| {
        let input = write(scratch, "input", question.input)?;
        let answer = write(scratch, "answer", expected)?;
        let mut arguments = match protocol {
            Protocol::Testlib | Protocol::TestcaseAc => {
                vec![input, write(scratch, "output", output)?, answer]
            }
            Protocol::Kattis => vec![input, answer, scratch.join("").into()],
        };
        arguments.extend(question.arguments.iter().map(OsString::from));
        Ok(arguments)
    };
    let stdin = if protocol == Protocol::Kattis {
        output
    } else {
        b""
    };
    checker.run(stdin, before, feedback)
}

/// Puts a file in a program's folder, and gives its path as an argument.
pub fn write(folder: &Path, name: &str, bytes: &[u8]) -> Result<OsString> {
    let path = folder.join(name);
    fs::write(&path, bytes).map_err(|cause| cannot_write(&path, cause))?;
    Ok(path.into())
}

pub fn kattis_rules(arguments: &[String]) -> Result<TokenRules> {
    let mut rules = TokenRules {
        ignore_case: true,
        ..TokenRules::default()
    };
    let mut words = arguments.iter();
    while let Some(flag) = words.next() {
        match flag.as_str() {
            "case_sensitive" => rules.ignore_case = false,
            "space_change_sensitive" => rules.exact_spaces = true,
            "float_absolute_tolerance" => {
                rules.absolute_tolerance = Some(tolerance(flag, words.next())?)
            }
            "float_relative_tolerance" => {
                rules.relative_tolerance = Some(tolerance(flag, words.next())?)
            }
            "float_tolerance" => rules = rules.within(tolerance(flag, words.next())?),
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

fn tolerance(flag: &str, word: Option<&String>) -> Result<f64> {
    match word.map(|word| word.parse::<f64>()) {
        Some(Ok(number)) if number.is_finite() && number >= 0.0 => Ok(number),
        _ => Err(Error::input(say!(
            "{flag} needs a number of 0 or more",
            "{flag} 뒤에는 0 이상의 수가 와야 합니다"
        ))),
    }
}
