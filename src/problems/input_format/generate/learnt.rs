//! What a validator has told about a format. Each part is asked for once, when it is first needed.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::super::format::Format;
use super::super::infer::observe;
use super::basis::Basis;
use super::explore::{choose_reading, explore};
use super::grow::{Grower, Lead};
use super::oracle::{Oracle, Validator};
use super::probe::Prober;
use crate::model::{Error, Result};

/// Every call must pass the same basis and validator.
#[derive(Default)]
pub struct Learnt {
    probed: OnceLock<Result<Probed>>,
    grown: [OnceLock<Result<Format>>; 3],
    elapsed_ms: AtomicU64,
}

/// A format of small inputs that the validator has been asked about.
pub struct Probed {
    /// Keeps all that the valid inputs so far have in common.
    pub observed: Format,
    /// Keeps only what the validator insists on.
    pub widened: Format,
}

impl Learnt {
    pub fn elapsed(&self) -> Duration {
        Duration::from_millis(self.elapsed_ms.load(Ordering::Relaxed))
    }

    pub fn probed(&self, basis: &Basis, validator: Validator) -> Result<&Probed> {
        self.once(&self.probed, || probe(basis, validator))
    }

    pub fn grower<'a>(
        &'a self,
        basis: &'a Basis,
        validator: Option<Validator<'a>>,
    ) -> Result<Grower<'a>> {
        let format = match validator {
            Some(validator) => &self.probed(basis, validator)?.widened,
            None => &basis.observed,
        };
        Ok(Grower {
            format,
            stated: basis.stated.as_ref(),
            patterns: basis.patterns.as_ref(),
            validator,
        })
    }

    /// The format with each size at its greatest.
    pub fn grown(&self, grower: &Grower, lead: Lead) -> Result<&Format> {
        let known = match lead {
            Lead::FirstSize => None,
            _ => Some(self.grown(grower, Lead::FirstSize)?),
        };
        self.once(&self.grown[lead as usize], || grower.grow(lead, known))
    }

    fn once<'a, T>(
        &self,
        cell: &'a OnceLock<Result<T>>,
        learn: impl FnOnce() -> Result<T>,
    ) -> Result<&'a T> {
        let result = cell.get_or_init(|| {
            let start = Instant::now();
            let result = learn();
            self.elapsed_ms
                .fetch_add(start.elapsed().as_millis() as u64, Ordering::Relaxed);
            result
        });
        result.as_ref().map_err(Error::clone)
    }
}

fn probe(basis: &Basis, validator: Validator) -> Result<Probed> {
    let examples: Vec<&[u8]> = basis.examples.iter().map(Vec::as_slice).collect();
    let mut oracle = Oracle::new(validator);
    let (mut layout, mut found) = (None, Vec::new());
    if basis.stated.is_none() && !examples.is_empty() {
        let chosen = choose_reading(&mut oracle, &basis.layouts, &examples)?;
        (layout, found) = (Some(chosen), explore(&mut oracle, chosen, &examples)?);
    }
    let known: Vec<&[u8]> = found.iter().map(Vec::as_slice).chain(examples).collect();
    let observed = layout.map_or_else(|| basis.observed.clone(), |layout| observe(layout, &known));
    let mut prober = Prober {
        oracle,
        examples: &known,
    };
    let mut widened = observed.clone();
    prober.widen_bounds(&mut widened, basis.stated.as_ref(), true)?;
    if basis.stated.is_none() {
        prober.drop_chance_conditions(&mut widened)?;
        // A rule that held by chance may have kept a size from moving.
        prober.widen_bounds(&mut widened, None, true)?;
    }
    prober.widen_bounds(&mut widened, basis.stated.as_ref(), false)?;
    Ok(Probed { observed, widened })
}
