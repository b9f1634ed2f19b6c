//! Names the known mistake that predicts everything a program prints, if one does.

mod evidence;
mod hunt;
mod inquiry;
mod parting;
#[cfg(test)]
mod tests;

use super::board::Board;
use super::mistakes::{Effort, right_answer};
use super::symmetry::Symmetry;
use crate::problems::game2048::findings::{Diagnosis, Findings, SymmetryResult};
use evidence::Evidence;
use inquiry::Inquiry;

/// The number that a program printed, if it printed just that and ended cleanly.
type Output = Option<i64>;

type Ask<'a, E> = dyn FnMut(&[Board]) -> Result<Vec<Output>, E> + 'a;

/// `seen` includes `failing`, the program was right on each of `passed`, and `ask` runs it.
pub fn diagnose<E>(
    moves: usize,
    failing: &Board,
    seen: &[(Board, Output)],
    passed: &mut dyn Iterator<Item = Board>,
    ask: &mut Ask<'_, E>,
) -> Result<Findings, E> {
    let mut evidence = Evidence::new(moves, ask);
    evidence.record_seen(failing, seen);
    let culprit = match evidence.output_on(failing) {
        Some(_) => Inquiry::new(moves, &mut evidence).solve(passed)?,
        None => None,
    };
    let mut findings = Findings::default();
    match culprit {
        Some(culprit) => findings.diagnosis.push(Diagnosis {
            id: culprit.mistake.id.to_owned(),
            directions: culprit.mistake.directions_text(),
            moves: culprit.move_count,
            parting: parting::find(&culprit.mistake, failing, moves),
        }),
        None => findings.symmetries = try_symmetries(failing, moves, &mut evidence)?,
    }
    findings.outputs_seen = evidence.len();
    Ok(findings)
}

fn try_symmetries<E>(
    failing: &Board,
    moves: usize,
    evidence: &mut Evidence<'_, E>,
) -> Result<Vec<SymmetryResult>, E> {
    let symmetries = || Symmetry::all().skip(1);
    let images: Vec<_> = symmetries().map(|one| one.board(failing)).collect();
    evidence.ask(&images)?;
    let right = right_answer(failing, moves, &mut Effort::unbounded());
    let results = symmetries()
        .zip(&images)
        .map(|(symmetry, image)| SymmetryResult {
            symmetry: symmetry.name().to_owned(),
            passes: evidence.output_on(image) == Some(right),
        });
    Ok(results.collect())
}
