//! Proposes smaller boards on which a program might still fail.

use super::board::Board;

/// `first_failing` gives the place of the first board of a batch that is smaller and still fails.
pub fn shrink<E>(
    board: &Board,
    _moves: usize,
    first_failing: &mut dyn FnMut(&[Board]) -> Result<Option<usize>, E>,
) -> Result<(), E> {
    let mut best = board.clone();
    loop {
        let side = best.side();
        let cut = |top, left| Board::from_fn(side - 1, |r, c| best[(r + top, c + left)]);
        let corners = [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter();
        let cropped = corners.filter(|_| side > 1).map(|(r, c)| cut(r, c));
        let cells = (0..side * side).map(|at| (at / side, at % side));
        let thinned = cells.filter(|&cell| best[cell] != 0).map(|cell| {
            let mut board = best.clone();
            board[cell] = 0;
            board
        });
        let mut batch: Vec<_> = cropped.chain(thinned).filter(Board::is_valid).collect();
        match first_failing(&batch)? {
            Some(place) => best = batch.swap_remove(place),
            None => return Ok(()),
        }
    }
}
