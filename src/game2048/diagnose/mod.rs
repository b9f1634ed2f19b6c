//! Names the known mistakes that predict everything a program prints.

use super::board::Board;
use super::mistakes::catalogue;
use crate::model::{Diagnosis, Findings};

/// `seen` includes `failing`, and the program was right on each of `passed`.
pub fn diagnose<E>(
    moves: usize,
    _failing: &Board,
    seen: &[(Board, Option<i64>)],
    _passed: &mut dyn Iterator<Item = Board>,
    _ask: &mut dyn FnMut(&[Board]) -> Result<Vec<Option<i64>>, E>,
) -> Result<Findings, E> {
    let mut fitting = catalogue(moves);
    for (board, output) in seen {
        fitting.retain(|one| Some(one.answer(board, moves)) == *output);
    }
    let diagnosis = fitting.iter().take(1).map(|one| Diagnosis {
        id: one.id.to_owned(),
        directions: one.directions_text(),
        moves: one.move_count(),
        parting: None,
    });
    Ok(Findings {
        diagnosis: diagnosis.collect(),
        outputs_seen: seen.len(),
        symmetries: Vec::new(),
    })
}
