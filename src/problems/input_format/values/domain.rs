//! The values that a field may take, and random choices among them.

use std::collections::HashMap;

use super::shape::Shape;
use crate::model::Random;

/// A set of integers that is never empty.
#[derive(Clone, Debug)]
pub enum Domain {
    /// From `low` to `high`, which are both in it, in equal steps.
    Steps { low: i64, high: i64, step: u64 },
    /// In ascending order.
    Listed(Vec<i64>),
}

impl Domain {
    pub fn new((low, high): (i64, i64)) -> Self {
        Self::Steps {
            low,
            high: high.max(low),
            step: 1,
        }
    }

    pub fn listed(mut values: Vec<i64>) -> Option<Self> {
        values.sort_unstable();
        values.dedup();
        (!values.is_empty()).then_some(Self::Listed(values))
    }

    /// The values that leave this remainder.
    pub fn with_remainder(self, divisor: i64, remainder: i64) -> Option<Self> {
        let leaves_it = |value: &i64| value.rem_euclid(divisor) == remainder;
        match self {
            Self::Listed(values) => Self::listed(values.into_iter().filter(leaves_it).collect()),
            Self::Steps { low, high, .. } => {
                let low =
                    low.checked_add((remainder - low.rem_euclid(divisor)).rem_euclid(divisor))?;
                let high =
                    high.checked_sub((high.rem_euclid(divisor) - remainder).rem_euclid(divisor))?;
                (low <= high).then_some(Self::Steps {
                    low,
                    high,
                    step: divisor as u64,
                })
            }
        }
    }

    pub fn size(&self) -> u64 {
        match self {
            Self::Steps { low, high, step } => (high.abs_diff(*low) / step).saturating_add(1),
            Self::Listed(values) => values.len() as u64,
        }
    }

    /// The value at this place in ascending order.
    pub fn at(&self, place: u64) -> i64 {
        match self {
            Self::Steps { low, step, .. } => low.wrapping_add_unsigned(place * step),
            Self::Listed(values) => values[place as usize],
        }
    }

    pub fn least(&self) -> i64 {
        self.at(0)
    }

    pub fn greatest(&self) -> i64 {
        self.at(self.size() - 1)
    }

    /// The greatest value that is not above this one, or else the least.
    pub fn round_down(&self, value: i64) -> i64 {
        self.at(match self {
            Self::Steps { low, high, step } => value.clamp(*low, *high).abs_diff(*low) / step,
            Self::Listed(values) => values
                .partition_point(|&own| own <= value)
                .saturating_sub(1) as u64,
        })
    }

    pub fn contains(&self, value: i64) -> bool {
        self.round_down(value) == value
    }

    pub fn uniform(&self, random: &mut Random) -> i64 {
        self.at(below(random, self.size()))
    }

    /// A value that is none of these, if there is one.
    pub fn other_than(&self, random: &mut Random, excluded: &[i64]) -> Option<i64> {
        let first = below(random, self.size());
        let places = (first..self.size()).chain(0..first);
        places
            .map(|place| self.at(place))
            .find(|value| !excluded.contains(value))
    }

    pub fn one(&self, random: &mut Random, shape: Shape) -> i64 {
        let last = self.size() - 1;
        match shape {
            Shape::Greatest => self.greatest(),
            Shape::Least => self.least(),
            Shape::Near(value) if self.contains(value) => value,
            Shape::Extremes if random.below(7) == 0 => self.round_down(0),
            Shape::Extremes => {
                self.at(*random.pick(&[0, 0, last, last, last.min(1), last.saturating_sub(1)]))
            }
            Shape::Powers => self.near_a_power(random),
            _ => self.uniform(random),
        }
    }

    fn near_a_power(&self, random: &mut Random) -> i64 {
        let is_negative = self.least() < 0 && (self.greatest() <= 0 || random.percent(50));
        let reach = if is_negative {
            self.least().saturating_neg()
        } else {
            self.greatest()
        };
        let base = *random.pick(&[2i64, 10]);
        let power = base.pow(random.between(0, reach.max(1).ilog(base) as usize) as u32);
        let size = power + random.pick(&[-2, -1, -1, 0, 0, 1, 1]);
        self.one(random, Shape::Near(if is_negative { -size } else { size }))
    }

    pub fn list(&self, random: &mut Random, length: usize, shape: Shape) -> Vec<i64> {
        let pool = match shape {
            Shape::Ties => (0..random.between(2, 3))
                .map(|_| self.uniform(random))
                .collect(),
            Shape::Near(value) if self.contains(value) => [-1, 0, 0, 1]
                .map(|offset| self.round_down(value.saturating_add(offset)))
                .to_vec(),
            _ => Vec::new(),
        };
        let mut values = match shape {
            Shape::Sparse => Some(self.sparse(random, length)),
            Shape::Ascending | Shape::Descending => self.distinct(random, length, shape),
            _ => None,
        }
        .unwrap_or_else(|| {
            let next = |_| {
                if pool.is_empty() {
                    self.one(random, shape)
                } else {
                    *random.pick(&pool)
                }
            };
            (0..length).map(next).collect()
        });
        shape.arrange(&mut values);
        values
    }

    fn sparse(&self, random: &mut Random, length: usize) -> Vec<i64> {
        let background = if random.percent(70) {
            self.round_down(0)
        } else {
            self.greatest()
        };
        let mut values = vec![background; length];
        let most = *random.pick(&[length / 2, length / 4, 8]);
        for _ in 0..random.between(1, most.max(1)).min(length) {
            let place = random.below(length);
            values[place] = self.uniform(random);
        }
        values
    }

    /// Different values in a random order. `None` if there are too few.
    pub fn distinct(&self, random: &mut Random, length: usize, shape: Shape) -> Option<Vec<i64>> {
        let spare = self.size().checked_sub(length as u64)?;
        let (first, end) = match shape {
            Shape::Greatest => (spare, self.size()),
            Shape::Least | Shape::Ties => (0, length as u64),
            _ => (0, self.size()),
        };
        // The start of a shuffle of all the places, of which only the swaps are stored.
        let mut swapped = HashMap::new();
        let draw = |here: u64| {
            let there = here + below(random, end - here);
            let displaced = swapped.get(&here).copied().unwrap_or(here);
            self.at(swapped.insert(there, displaced).unwrap_or(there))
        };
        Some((first..first + length as u64).map(draw).collect())
    }
}

fn below(random: &mut Random, bound: u64) -> u64 {
    const CHUNK: usize = 1 << 24;
    if bound <= CHUNK as u64 {
        return random.below(bound as usize) as u64;
    }
    let bits = (0..3).fold(0u128, |bits, _| {
        bits * CHUNK as u128 + random.below(CHUNK) as u128
    });
    (bits % u128::from(bound)) as u64
}
