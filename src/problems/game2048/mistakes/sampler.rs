//! Cheap random boards, and small changes to boards, for searches that try thousands.

use crate::model::Random;
use crate::problems::game2048::board::{Board, MAX_INPUT_TILE, Tile};
use crate::problems::game2048::symmetry::Symmetry;

/// Every board that it gives is valid.
pub struct Sampler {
    pub random: Random,
}

impl Sampler {
    pub fn new(purpose: &str) -> Self {
        Self {
            random: Random::new(purpose, 0, 0),
        }
    }

    pub fn fresh(&mut self, side: usize) -> Board {
        let mut board = match self.random.below(8) {
            0..=2 => self.few_values(side),
            3..=6 => self.splinters(side),
            _ => self.ladder(side),
        };
        if !board.is_valid() {
            board[self.cell(side)] = 1;
        }
        board
    }

    /// The board with one cell changed, or two swapped.
    pub fn nudged(&mut self, board: &Board) -> Board {
        let mut nudged = board.clone();
        let (cell, other) = (self.cell(board.side()), self.cell(board.side()));
        match self.random.below(5) {
            0 => nudged[cell] = 0,
            1 => nudged[cell] = board[other],
            2 => nudged[cell] = self.tile_up_to(board.largest() + 1),
            _ => (nudged[cell], nudged[other]) = (board[other], board[cell]),
        }
        if nudged.is_valid() {
            nudged
        } else {
            board.clone()
        }
    }

    pub fn turned(&mut self, board: &Board) -> Board {
        Symmetry::nth(self.random.below(8)).board(board)
    }

    /// The board with every tile doubled some number of times.
    pub fn raised(&mut self, board: &Board) -> Board {
        let room = MAX_INPUT_TILE - board.largest();
        let rise = self.random.between(0, room.into()) as Tile;
        Board::from_fn(board.side(), |row, column| match board[(row, column)] {
            0 => 0,
            tile => tile + rise,
        })
    }

    /// The board with rows and columns dropped, or empty ones put in.
    pub fn resized(&mut self, board: &Board, side: usize) -> Board {
        let [rows, columns] = [(); 2].map(|()| {
            let mut lines: Vec<_> = (0..board.side()).map(Some).collect();
            while lines.len() > side {
                lines.remove(self.random.below(lines.len()));
            }
            while lines.len() < side {
                lines.insert(self.random.between(0, lines.len()), None);
            }
            lines
        });
        let resized = Board::from_fn(side, |row, column| {
            rows[row].zip(columns[column]).map_or(0, |cell| board[cell])
        });
        match resized.is_valid() {
            true => resized,
            false => self.fresh(side),
        }
    }

    fn few_values(&mut self, side: usize) -> Board {
        let top = self.random.between(2, side.min(5) + 1) as Tile;
        let filled = self.random.between(40, 100);
        Board::from_fn(side, |_, _| match self.random.percent(filled) {
            true => self.tile_up_to(top),
            false => 0,
        })
    }

    /// One tile split up and scattered. Every piece is needed, so few sequences put it together.
    fn splinters(&mut self, side: usize) -> Board {
        let whole = self.random.between(3, 8) as Tile;
        let mut pieces = vec![whole];
        for _ in 0..self.random.between(2, 3 * side) {
            let at = self.random.below(pieces.len());
            if pieces[at] > 1 {
                pieces[at] -= 1;
                pieces.push(pieces[at]);
            }
        }
        let blockers = self.random.below(side + 1);
        pieces.extend((0..blockers).map(|_| self.tile_up_to(whole.min(4) - 2)));
        let mut board = Board::empty(side);
        let mut free: Vec<_> = (0..side * side).collect();
        for &piece in pieces.iter().take(free.len()) {
            let at = free.swap_remove(self.random.below(free.len()));
            board[(at / side, at % side)] = piece;
        }
        board
    }

    /// `2 2 4 8 ...` along a winding path: each rung takes a move of its own.
    fn ladder(&mut self, side: usize) -> Board {
        let rungs = self.random.between(3, MAX_INPUT_TILE.into());
        let ladder = Board::from_fn(side, |row, column| {
            let along = [column, side - 1 - column][row % 2];
            match rungs.checked_sub(row * side + along) {
                Some(rung) => rung.max(1) as Tile,
                None => 0,
            }
        });
        let ladder = self.turned(&ladder);
        self.nudged(&ladder)
    }

    fn cell(&mut self, side: usize) -> (usize, usize) {
        (self.random.below(side), self.random.below(side))
    }

    fn tile_up_to(&mut self, top: Tile) -> Tile {
        self.random.between(1, top.into()) as Tile
    }
}
