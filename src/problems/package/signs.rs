//! Signs that a guessed input is invalid, though the reference answers it.

use std::sync::OnceLock;

use super::program::{Attempt, ProblemProgram};
use crate::model::{Result, Solver};

const MAX_SAMPLES_TRIED: usize = 3;
/// A larger input would make each of these runs slow.
const MAX_BYTES: usize = 64 << 10;
const SURPLUS: &[u8] = b"1 1 1 1\n1 1 1 1\n1 1 1 1\n1 1 1 1\n";

/// Something that a right program seldom does on a valid input.
#[derive(Clone, Copy)]
enum Sign {
    /// Its answer changes if more text follows the input.
    ReadsPastTheEnd,
    /// It does not miss the last line.
    LeavesALineUnread,
    TripsASanitizer,
}

const SIGNS: [Sign; 3] = [
    Sign::ReadsPastTheEnd,
    Sign::LeavesALineUnread,
    Sign::TripsASanitizer,
];

/// Remembers which signs mean something: those that the reference shows on no sample.
#[derive(Default)]
pub struct Signs {
    is_telling: [OnceLock<Result<bool>>; SIGNS.len()],
}

impl Signs {
    pub fn are_shown(
        &self,
        reference: &ProblemProgram,
        samples: &[Vec<u8>],
        input: &[u8],
        answer: &[u8],
    ) -> Result<bool> {
        if samples.is_empty() || input.len() > MAX_BYTES {
            return Ok(false);
        }
        for (sign, is_telling) in SIGNS.iter().zip(&self.is_telling) {
            if sign.is_shown(reference, input, answer)?
                && is_telling
                    .get_or_init(|| sign.is_telling(reference, samples))
                    .clone()?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Sign {
    fn is_shown(self, reference: &ProblemProgram, input: &[u8], answer: &[u8]) -> Result<bool> {
        let gives_the_answer = |input: &[u8]| {
            Ok(matches!(reference.attempt(input)?, Attempt::Answered(own) if own == answer))
        };
        match self {
            Self::ReadsPastTheEnd => gives_the_answer(&[input, SURPLUS].concat()).map(|same| !same),
            Self::LeavesALineUnread => gives_the_answer(without_last_line(input)),
            Self::TripsASanitizer => Ok(reference.program()?.sanitizer_fault(input)?.is_some()),
        }
    }

    fn is_telling(self, reference: &ProblemProgram, samples: &[Vec<u8>]) -> Result<bool> {
        for sample in samples.iter().take(MAX_SAMPLES_TRIED) {
            let Attempt::Answered(answer) = reference.attempt(sample)? else {
                return Ok(false);
            };
            let is_silent = match self {
                // A program that goes on after a failed read may give the same answer by chance.
                Self::LeavesALineUnread => matches!(
                    reference.attempt(without_last_line(sample))?,
                    Attempt::Crashed(_)
                ),
                _ => !self.is_shown(reference, sample, &answer)?,
            };
            if !is_silent {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn without_last_line(input: &[u8]) -> &[u8] {
    let end = input
        .trim_ascii_end()
        .iter()
        .rposition(|&byte| byte == b'\n');
    &input[..end.map_or(0, |end| end + 1)]
}
