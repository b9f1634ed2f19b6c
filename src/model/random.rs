//! Random numbers that are the same on every platform and in every release.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// Ranges are sampled here because `rand` may change its sampling between releases.
pub struct Random(ChaCha8Rng);

impl Random {
    /// An independent stream for each triple.
    pub fn new(purpose: &str, seed: u64, index: u64) -> Self {
        let mut key = blake3::Hasher::new();
        key.update(purpose.as_bytes());
        key.update(&seed.to_le_bytes());
        key.update(&index.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key.finalize().into()))
    }

    /// A number in `0..bound`. The bias is at most `bound / 2^32`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    /// A number in `low..=high`.
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        low + self.below(high - low + 1)
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }
}
