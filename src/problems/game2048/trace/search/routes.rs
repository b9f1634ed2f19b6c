//! What the rules say about a board's way to the answer.

use std::collections::HashMap;

use crate::problems::game2048::board::Direction;
use crate::problems::game2048::trace::snapshot::{Shape, Snapshot};
use crate::problems::game2048::trace::tree::Tree;

/// A ten-move search of a large board is given up after this many cells.
const MAX_CELLS: usize = 3_000_000;

/// Counts the moves from a board to one tile.
pub struct Goal {
    pub tile: u32,
    known: HashMap<(Shape, usize), bool>,
    cells: usize,
}

impl Goal {
    pub fn new(tile: u32) -> Self {
        let known = HashMap::new();
        Self {
            tile,
            known,
            cells: 0,
        }
    }

    /// False once the count has been given up, after which nothing that it said can be trusted.
    pub fn is_exact(&self) -> bool {
        self.cells <= MAX_CELLS
    }

    fn is_within(&mut self, board: &Snapshot, moves: usize) -> bool {
        if board.largest() >= self.tile {
            return true;
        }
        if u64::from(board.largest()) << moves < self.tile.into() || !self.is_exact() {
            return false;
        }
        if let Some(&known) = self.known.get(&(board.shape(), moves)) {
            return known;
        }
        self.cells += board.values().len().max(64);
        let is_within = board
            .moves()
            .iter()
            .any(|next| self.is_within(next, moves - 1));
        self.known.insert((board.shape(), moves), is_within);
        is_within
    }

    /// The fewest moves that reach the tile, if `limit` are enough.
    pub fn distance(&mut self, board: &Snapshot, limit: usize) -> Option<usize> {
        if !self.is_within(board, limit) {
            return None;
        }
        (0..=limit).find(|&moves| self.is_within(board, moves))
    }
}

/// The moves that lead to a step and the board that they give, as a player would see them: the
/// program may have turned its own board on the way.
pub fn route(tree: &Tree, step: usize, input: &Snapshot) -> Option<(Vec<Direction>, Snapshot)> {
    let mut steps: Vec<usize> = tree.ancestry(step).collect();
    steps.reverse();
    let (mut route, mut board) = (Vec::new(), input.clone());
    for step in steps
        .into_iter()
        .map(|it| &tree.steps[it])
        .filter(|it| it.is_move())
    {
        let moves = board.moves();
        let exact = moves.iter().position(|it| *it == step.after);
        match exact.or(moves.iter().position(|it| it.is_equivalent(&step.after))) {
            Some(index) => {
                route.push(Direction::ALL[index]);
                board = moves[index].clone();
            }
            None if step.changes() => return None,
            None => {}
        }
    }
    Some((route, board))
}
