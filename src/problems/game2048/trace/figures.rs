//! The boards that are drawn beside a finding.

use super::super::wording::direction;
use super::finding::Fault;
use super::snapshot::Snapshot;
use crate::model::Figure;
use crate::text::say;

fn figure(caption: String, snapshot: &Snapshot, marked: Vec<(usize, usize)>) -> Figure {
    let cells = snapshot.rows();
    Figure {
        caption,
        cells,
        marked,
    }
}

fn comparison(right: &Snapshot, actual: &Snapshot) -> [Figure; 2] {
    let marked = right.differences(actual);
    [
        figure(say!("correct", "올바른 보드"), right, marked.clone()),
        figure(say!("actual", "실제 보드"), actual, marked),
    ]
}

pub fn figures(fault: &Fault) -> Vec<Figure> {
    match fault {
        Fault::Move(bad, _) => {
            let mut figures = vec![figure(say!("before", "이동 전"), &bad.before, Vec::new())];
            figures.extend(comparison(&bad.right, &bad.actual));
            figures
        }
        Fault::NotRestored { right, actual, .. } | Fault::Damaged { right, actual } => {
            comparison(right, actual).into()
        }
        Fault::Unplayed { board, next, .. } => {
            let mut figures = vec![figure(say!("reached", "도달한 보드"), board, Vec::new())];
            let caption = say!("{}: not played", "{}: 하지 않음", direction(next.letter()));
            figures.extend(board.moved(*next).map(|it| figure(caption, it, Vec::new())));
            figures
        }
        Fault::Overlooked { board, .. } => {
            vec![figure(
                say!("held", "만든 보드"),
                board,
                board.largest_cells(),
            )]
        }
        Fault::IdleTurn
        | Fault::NeverGoesOn { .. }
        | Fault::NeverGoesBack { .. }
        | Fault::TooDeep { .. }
        | Fault::Invented { .. } => Vec::new(),
    }
}
