//! The first place at which an output differs from the expected answer.

use std::ops::Range;

use super::trace::Trace;
use crate::model::Verdict;
use crate::model::compare::{TokenRules, lines, tokens};

#[derive(Clone, Debug, PartialEq)]
pub struct Mismatch {
    /// Bytes of the output. It is empty where the output ends too early.
    pub printed: Range<usize>,
    /// Bytes of the answer. It is empty where the output goes on too long.
    pub expected: Range<usize>,
    /// The step that printed it. `None` if it came after the last step, or never.
    pub step: Option<usize>,
}

impl Mismatch {
    pub fn find(trace: &Trace, expected: &[u8]) -> Option<Self> {
        let output = &trace.output[..];
        // Real numbers that differ in their last digits are seldom what is wrong.
        let is_close = |wanted: &[u8], word: &[u8]| {
            let rules = TokenRules::default().within(1e-6);
            wanted == word || wanted.contains(&b'.') && rules.compare(wanted, word) == Verdict::Ac
        };
        let is_equal = |wanted: &[u8], piece: &[u8]| wanted == piece;
        let (wanted, found) = first_difference(tokens(expected), tokens(output), is_close)
            .or_else(|| first_difference(tokens(expected), tokens(output), is_equal))
            .or_else(|| first_difference(lines(expected), lines(output), is_equal))?;
        let printed = place_in(output, found);
        let mut steps = trace.steps.iter();
        Some(Self {
            step: steps.position(|it| it.output_written > printed.start),
            expected: place_in(expected, wanted),
            printed,
        })
    }
}

type Piece<'a> = Option<&'a [u8]>;

fn first_difference<'a>(
    mut expected: impl Iterator<Item = &'a [u8]>,
    mut output: impl Iterator<Item = &'a [u8]>,
    is_same: impl Fn(&[u8], &[u8]) -> bool,
) -> Option<(Piece<'a>, Piece<'a>)> {
    loop {
        match (expected.next(), output.next()) {
            (None, None) => return None,
            (Some(wanted), Some(found)) if is_same(wanted, found) => {}
            pieces => return Some(pieces),
        }
    }
}

fn place_in(text: &[u8], piece: Piece) -> Range<usize> {
    piece.map_or(text.len()..text.len(), |piece| {
        let start = piece.as_ptr().addr() - text.as_ptr().addr();
        start..start + piece.len()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_word_that_really_differs_is_found() {
        for (expected, output, places) in [
            ("1 2\n", "1 2 \n\n", None),
            ("1 22 3\n", "1 5 4\n", Some((2..4, 2..3))),
            ("1 2\n", "1\n", Some((2..3, 2..2))),
            ("1\n", "1 7\n", Some((2..2, 2..3))),
            (
                "0.5 1000000000",
                "0.5000000001 1000000001",
                Some((4..14, 13..23)),
            ),
            ("1 2\n", "1\n2\n", Some((0..3, 0..1))),
        ] {
            let trace = Trace {
                output: output.into(),
                ..Trace::default()
            };
            let found = Mismatch::find(&trace, expected.as_bytes());
            assert_eq!(
                found.map(|it| (it.expected, it.printed)),
                places,
                "{output:?}"
            );
        }
    }
}
