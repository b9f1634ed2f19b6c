//! What a validator has told about a format. Each part is asked for once, when it is first needed.

use std::sync::OnceLock;

use super::super::format::Format;
use super::super::infer::observe;
use super::basis::Basis;
use super::checks::Checks;
use super::explore::{choose_reading, explore};
use super::grow::{Grower, Grown, Lead};
use super::oracle::Oracle;
use super::probe::Prober;
use crate::model::Result;

/// Every call must pass the same basis and checks.
#[derive(Default)]
pub struct Learnt {
    probed: OnceLock<Result<Probed>>,
    grown: [OnceLock<Result<Grown>>; 3],
}

/// A format of small inputs that the validator has been asked about.
pub struct Probed {
    /// Keeps all that the valid inputs so far have in common.
    pub observed: Format,
    /// Keeps only what the validator insists on.
    pub widened: Format,
}

impl Learnt {
    /// `None` if there is no validator.
    pub fn probed(&self, basis: &Basis, checks: &Checks) -> Result<Option<&Probed>> {
        let probed = || checks.learn_once(&self.probed, || probe(basis, Oracle::new(checks)));
        checks.validator.is_some().then(probed).transpose()
    }

    /// The format with each size at its greatest.
    pub fn grown(&self, grower: &Grower, lead: Lead) -> Result<&Grown> {
        let known = match lead {
            Lead::FirstSize => None,
            _ => Some(self.grown(grower, Lead::FirstSize)?),
        };
        grower
            .checks
            .learn_once(&self.grown[lead as usize], || grower.grow(lead, known))
    }
}

fn probe(basis: &Basis, mut oracle: Oracle) -> Result<Probed> {
    let examples: Vec<&[u8]> = basis.examples.iter().map(Vec::as_slice).collect();
    let (mut layout, mut found) = (None, Vec::new());
    if basis.stated.is_none() && !examples.is_empty() {
        let chosen = choose_reading(&mut oracle, &basis.readings, &examples)?;
        (layout, found) = (Some(chosen), explore(&mut oracle, chosen, &examples)?);
    }
    let known: Vec<&[u8]> = found.iter().map(Vec::as_slice).chain(examples).collect();
    let observed = layout.map_or_else(|| basis.observed.clone(), |layout| observe(layout, &known));
    let mut prober = Prober {
        oracle,
        stated: basis.stated.as_ref(),
        examples: &known,
    };
    let mut widened = observed.clone();
    prober.widen_bounds(&mut widened, true)?;
    prober.drop_chance_conditions(&mut widened)?;
    if basis.stated.is_none() {
        // A rule that held by chance may have kept a size from moving.
        prober.widen_bounds(&mut widened, true)?;
    }
    prober.widen_bounds(&mut widened, false)?;
    Ok(Probed { observed, widened })
}
