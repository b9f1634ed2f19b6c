//! What a generator is given.

use crate::model::Random;
use crate::problems::game2048::board::Board;

/// A generator's function. Its board may be empty.
pub type Generate = fn(&mut Request) -> Board;

/// Everything that a generated board depends on.
pub struct Request {
    pub moves: usize,
    pub seed: u64,
    pub index: u64,
    pub side: Option<usize>,
    pub random: Random,
}

impl Request {
    /// The side asked for, or else one in `low..=high`.
    pub fn side_or(&mut self, low: usize, high: usize) -> usize {
        self.side.unwrap_or_else(|| self.random.between(low, high))
    }
}
