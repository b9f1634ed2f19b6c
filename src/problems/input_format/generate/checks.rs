//! The programs that can tell something about an input.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use crate::model::{Error, Result};

/// Runs a program on an input, and tells whether that went well.
pub type Check<'a> = Box<dyn Fn(&[u8]) -> Result<bool> + Send + Sync + 'a>;

/// What a generator may ask.
#[derive(Default)]
pub struct Checks<'a> {
    /// Whether an input is valid.
    pub validator: Option<Check<'a>>,
    /// Whether the reference answers an input. If not, the input is probably invalid.
    pub reference: Option<Check<'a>>,
    /// Counts the time that goes to learning about the format.
    pub learning_ms: Option<&'a AtomicU64>,
}

impl Checks<'_> {
    /// With no validator, nothing speaks against an input.
    pub(super) fn is_valid(&self, input: &[u8]) -> Result<bool> {
        self.validator
            .as_ref()
            .map_or(Ok(true), |validator| validator(input))
    }

    pub(super) fn learn_once<'a, T>(
        &self,
        cell: &'a OnceLock<Result<T>>,
        learn: impl FnOnce() -> Result<T>,
    ) -> Result<&'a T> {
        let result = cell.get_or_init(|| {
            let start = Instant::now();
            let result = learn();
            if let Some(total) = self.learning_ms {
                total.fetch_add(start.elapsed().as_millis() as u64, Ordering::Relaxed);
            }
            result
        });
        result.as_ref().map_err(Error::clone)
    }
}
