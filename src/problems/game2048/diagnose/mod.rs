//! Names the known mistake that predicts everything a program prints, if one does.

mod board_search;
mod divergence;
mod elimination;
mod hypotheses;
mod observations;
#[cfg(test)]
mod tests;

use super::board::Board;
use super::fast;
use super::findings::{Diagnosis, Findings, SymmetryResult};
use super::generate::SMALL_SIDE;
use super::symmetry::Symmetry;
use elimination::Elimination;
use observations::{Ask, Observations, Output};

/// `seen` includes `failing`, the program was right on each of `passed`, and `ask` runs it.
pub fn diagnose<E>(
    moves: usize,
    failing: &Board,
    seen: &[(Board, Output)],
    passed: &mut dyn Iterator<Item = Board>,
    ask: &mut Ask<'_, E>,
) -> Result<Findings, E> {
    let mut observations = Observations::new(moves, ask);
    observations.record_seen(failing, seen);
    let named = match observations.output_on(failing) {
        Some(_) => Elimination::new(moves, &mut observations).run(passed)?,
        None => None,
    };
    let mut findings = Findings::default();
    match named {
        Some(mistake) => findings.diagnosis.push(Diagnosis {
            id: mistake.id.to_owned(),
            directions: mistake.directions_text(),
            moves: mistake.move_count,
            divergence: divergence::find(&mistake, failing, moves),
        }),
        // Rotating a single cell tells nothing, and seven more runs on a large board are slow.
        None if !(2..=SMALL_SIDE).contains(&failing.side()) => {}
        None => findings.symmetries = try_symmetries(failing, moves, &mut observations)?,
    }
    findings.outputs_seen = observations.len();
    Ok(findings)
}

fn try_symmetries<E>(
    failing: &Board,
    moves: usize,
    observations: &mut Observations<'_, E>,
) -> Result<Vec<SymmetryResult>, E> {
    let symmetries = || Symmetry::all().skip(1);
    let images: Vec<_> = symmetries().map(|one| one.board(failing)).collect();
    observations.ask(&images)?;
    let right = fast::answer(failing, moves);
    let results = symmetries()
        .zip(&images)
        .map(|(symmetry, image)| SymmetryResult {
            symmetry: symmetry.name().to_owned(),
            passes: observations.output_on(image) == Some(right),
        });
    Ok(results.collect())
}
