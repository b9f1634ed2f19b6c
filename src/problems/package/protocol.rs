//! How testlib's and Kattis's programs are called, and how they answer.

use std::borrow::Cow;
use std::path::Path;

use super::program::ProblemProgram;
use super::warm::KATTIS_SUCCESS;
use crate::disk::{self, MAX_SOURCE_MB};
use crate::model::{Judgement, Result, Run, Verdict, compare};
use crate::text::{clip, excerpt};

/// An uncaught exception exits with 1, which testlib would read as a wrong answer.
const CRASH_SIGNS: &[&str] = &[
    "Traceback (most recent call last)",
    "Exception in thread \"",
    "\nNode.js v",
];

/// How a checker, validator or interactor is called, and what its exit codes mean.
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
            Self::Kattis => KATTIS_SUCCESS,
        }
    }

    /// An output as a checker is shown it. testlib's readers can be strict about trailing whitespace.
    pub fn shown(self, output: &[u8]) -> Cow<'_, [u8]> {
        if self == Self::Kattis {
            return output.into();
        }
        let mut shown = compare::without_trailing_whitespace(output);
        if self == Self::Testlib && !shown.is_empty() {
            shown.push(b'\n');
        }
        shown.into()
    }

    /// What an exit code says of the submission. Any other code is `program`'s own failure.
    pub fn judgement(
        self,
        program: &ProblemProgram,
        code: i32,
        mut run: Run,
        feedback: Vec<u8>,
    ) -> Result<Judgement> {
        run.stderr.splice(..0, feedback);
        let message = excerpt(&run.stderr, 4 << 10);
        let verdict = match (self, code) {
            // testlib's exit code is then the score, so that no points look like success.
            (Self::Testlib | Self::TestcaseAc, _) if is_partial(&message) => Verdict::Wa,
            _ if code == self.success() => return Ok(Verdict::Ac.into()),
            (Self::Kattis, 43) => Verdict::Wa,
            _ if CRASH_SIGNS.iter().any(|sign| message.contains(sign)) => {
                return Err(program.failure(&run));
            }
            (Self::Testlib | Self::TestcaseAc, 1) => Verdict::Wa,
            (Self::Testlib | Self::TestcaseAc, 2) => Verdict::Pe,
            _ => return Err(program.failure(&run)),
        };
        let message = Vec::from_iter(message.split_whitespace()).join(" ");
        Ok(Judgement::because(verdict, clip(&message, 300)))
    }
}

/// Whether testlib's message gives less than full marks.
fn is_partial(message: &str) -> bool {
    message.lines().any(|line| {
        let points = line.strip_prefix("points ");
        let points = points.and_then(|rest| rest.split(' ').next()?.parse().ok());
        line.starts_with("partially correct") || points == Some(0.0)
    })
}

/// The messages that a Kattis output validator left in its feedback folder.
pub fn feedback(folder: &Path) -> Vec<u8> {
    let mut messages = Vec::new();
    for name in ["judgemessage.txt", "teammessage.txt"] {
        if let Ok(message) = disk::read(&folder.join(name), MAX_SOURCE_MB) {
            messages.extend(message);
            messages.push(b'\n');
        }
    }
    messages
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
