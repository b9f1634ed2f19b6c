//! The solver that every command uses. `docs/internals/solver.md` explains it.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod portable;
mod row;
#[cfg(test)]
mod samples;
mod search;
mod sheet;
#[cfg(test)]
mod tests;

use super::board::{Board, Tile, tile_value};

/// What a right program prints.
pub fn answer(board: &Board, moves: usize) -> i64 {
    tile_value(best_tile(board, moves)).into()
}

/// The largest tile reachable in at most `moves` moves.
pub fn best_tile(board: &Board, moves: usize) -> Tile {
    #[cfg(target_arch = "x86_64")]
    if let Some(tile) = avx2::best_tile(board, moves) {
        return tile;
    }
    portable::best_tile(board, moves)
}
