//! The validator, as a source of knowledge about a format.

use super::super::format::Format;
use super::checks::Checks;
use super::draw::draw;
use crate::model::{Random, Result};

const MAX_QUESTIONS: usize = 400;
const MAX_VALUES_IN_A_QUESTION: usize = 5000;

/// Puts a bounded number of small questions to a validator. They do not depend on any seed.
pub struct Oracle<'a> {
    checks: &'a Checks<'a>,
    questions_left: usize,
    pub random: Random,
}

impl<'a> Oracle<'a> {
    pub fn new(checks: &'a Checks<'a>) -> Self {
        Self {
            checks,
            questions_left: MAX_QUESTIONS,
            random: Random::new("input-format oracle", 0, 0),
        }
    }

    /// Once the questions have run out, nothing more is accepted.
    pub fn accepts(&mut self, input: &[u8]) -> Result<bool> {
        if self.questions_left == 0 {
            return Ok(false);
        }
        self.questions_left -= 1;
        self.checks.is_valid(input)
    }

    pub fn draw(&mut self, format: &Format) -> Option<Vec<u8>> {
        self.draw_with(format, |_| true)
    }

    /// An input in which the last values of the fields meet a condition.
    pub fn draw_with(
        &mut self,
        format: &Format,
        is_wanted: impl Fn(&[i64]) -> bool,
    ) -> Option<Vec<u8>> {
        let mut drawn = (0..4)
            .filter_map(|_| draw(format, None, MAX_VALUES_IN_A_QUESTION, &mut self.random).ok());
        drawn
            .find(|drawn| is_wanted(&drawn.values))
            .map(|drawn| drawn.input)
    }
}
