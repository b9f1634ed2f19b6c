//! Keys that make the standard hash tables take quadratic time.

use crate::model::Random;

/// The numbers of buckets that a growing `unordered_map` of libstdc++ has in turn.
const BUCKET_COUNTS: [i64; 10] = [
    1109, 2357, 5087, 10273, 20753, 42043, 85229, 172_933, 351_061, 712_697,
];
/// With fewer keys than this, even quadratic time is short.
const MIN_KEYS: i64 = 2000;

/// A hash table that takes an integer for its own hash.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HashTable {
    UnorderedMap,
    PythonDict,
}

impl HashTable {
    /// `None` if the list is too short, or the range too narrow, to slow the table down.
    pub fn colliding_keys(
        self,
        random: &mut Random,
        range: (i64, i64),
        length: usize,
    ) -> Option<Vec<i64>> {
        match self {
            Self::UnorderedMap => one_bucket(random, range, length),
            Self::PythonDict => one_probe_sequence(range, length),
        }
    }
}

/// Enough multiples of a bucket count for the table to reach it and no more, and then repeats.
fn one_bucket(random: &mut Random, (low, high): (i64, i64), length: usize) -> Option<Vec<i64>> {
    let length = length as i64;
    let plans = BUCKET_COUNTS.windows(2).filter_map(|counts| {
        let (before, buckets) = (counts[0], counts[1]);
        let first = (low.max(1) - 1) / buckets + 1;
        let keys = (high / buckets - first + 1).min(buckets).min(length);
        let steps = keys.checked_mul(length)? - before * before;
        (keys > before.max(MIN_KEYS)).then_some((steps, buckets, first, keys))
    });
    let (_, buckets, first, keys) = plans.max()?;
    let multiple = |place| {
        if place < keys {
            place
        } else {
            random.below(keys as usize) as i64
        }
    };
    Some(
        (0..length)
            .map(multiple)
            .map(|multiple| (first + multiple) * buckets)
            .collect(),
    )
}

/// Fills the slots that a `dict` tries when it looks for 1, and then repeats 1.
fn one_probe_sequence((low, high): (i64, i64), length: usize) -> Option<Vec<i64>> {
    let half = length as i64 / 2;
    // A table doubles when it is two thirds full, so it is always more than a third full.
    let mut sizes = (1..32).rev().map(|power| 1i64 << power);
    let slots = sizes.find(|&slots| slots < high && slots / 3 + 1 < half)?;
    let count = half.min(slots * 2 / 3 - 1);
    if low > 1 || count < MIN_KEYS {
        return None;
    }
    let probes = std::iter::successors(Some(1), |slot| Some((5 * slot + 1) % slots));
    let mut keys = Vec::from_iter(probes.take(count as usize));
    for key in keys.iter_mut().filter(|key| **key <= 1) {
        *key += slots;
    }
    keys.resize(length, 1);
    Some(keys)
}
