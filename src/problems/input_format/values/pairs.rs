//! Pairs of values: edges, ranges and points.

use super::domain::Domain;
use super::shape::Shape;
use crate::model::Random;

const MAX_DRAWS_PER_PAIR: usize = 60;

/// What each pair of a list must be like.
pub struct Pairs {
    pub domains: [Domain; 2],
    pub must_differ: bool,
    /// Whether the first must be the lesser of the two, or the greater.
    pub is_ascending: Option<bool>,
}

impl Pairs {
    pub fn one(&self, random: &mut Random, mut shape: Shape) -> Option<(i64, i64)> {
        for _ in 0..MAX_DRAWS_PER_PAIR {
            // The greatest range or edge runs from one end to the other.
            let is_span =
                shape == Shape::Greatest && (self.must_differ || self.is_ascending.is_some());
            let first = self.domains[0].one(random, if is_span { Shape::Least } else { shape });
            let pair = self.oriented((first, self.domains[1].one(random, shape)));
            if self.allow(pair) {
                return Some(pair);
            }
            shape = Shape::Random;
        }
        None
    }

    pub fn oriented(&self, (u, v): (i64, i64)) -> (i64, i64) {
        let is_reversed = self
            .is_ascending
            .is_some_and(|is_ascending| is_ascending != (u < v));
        if is_reversed { (v, u) } else { (u, v) }
    }

    fn allow(&self, (u, v): (i64, i64)) -> bool {
        self.domains[0].contains(u) && self.domains[1].contains(v) && !(self.must_differ && u == v)
    }

    /// No more pairs than this are allowed.
    pub fn most(&self) -> u64 {
        self.domains[0]
            .size()
            .saturating_mul(self.domains[1].size())
    }

    /// Every pair that is allowed.
    pub fn all(&self) -> Vec<(i64, i64)> {
        let [firsts, seconds] = &self.domains;
        let mut pairs = Vec::new();
        for first in (0..firsts.size()).map(|place| firsts.at(place)) {
            let row = (0..seconds.size()).map(|place| (first, seconds.at(place)));
            pairs.extend(row.filter(|&pair| self.oriented(pair) == pair && self.allow(pair)));
        }
        pairs
    }
}
