//! Boards as `side * side` bytes in reading order, so that small ones are cheap to search.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::Range;

use super::rule::Rule;
use crate::problems::game2048::board::{Board, Direction, MAX_SIDE, Tile};

/// How a program plays one direction: its rule, and the line that it skips.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(pub Rule, pub Option<Edge>);

/// The top row or leftmost column, or the bottom row or rightmost column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    First,
    Last,
}

impl Move {
    pub const CORRECT: Self = Self(Rule::Correct, None);

    pub fn play(self, cells: &mut [Tile], side: usize, direction: Direction) {
        let Self(rule, skipped) = self;
        let backwards = matches!(direction, Direction::Down | Direction::Right);
        let apply = |line: &mut [Tile]| {
            if backwards {
                line.reverse();
            }
            rule.apply(line);
            if backwards {
                line.reverse();
            }
        };
        for index in lines_without(skipped, side) {
            if !direction.is_vertical() {
                apply(&mut cells[index * side..][..side]);
                continue;
            }
            let column = &mut [0; MAX_SIDE][..side];
            for (row, tile) in column.iter_mut().enumerate() {
                *tile = cells[row * side + index];
            }
            apply(column);
            for (row, &tile) in column.iter().enumerate() {
                cells[row * side + index] = tile;
            }
        }
    }
}

pub fn lines_without(edge: Option<Edge>, side: usize) -> Range<usize> {
    match edge {
        None => 0..side,
        Some(Edge::First) => 1..side,
        Some(Edge::Last) => 0..side - 1,
    }
}

pub fn flatten(board: &Board) -> Vec<Tile> {
    board.rows().flatten().copied().collect()
}

pub fn largest(cells: &[Tile]) -> Tile {
    cells.iter().fold(0, |most, &tile| most.max(tile))
}

/// Whether the tiles from `least` upwards add up to a `target` tile.
pub fn add_up_to(cells: &[Tile], least: Tile, target: Tile) -> bool {
    let least = least.max(1);
    let values = cells.iter().map(|&tile| u64::from(tile >= least) << tile);
    values.sum::<u64>() >> target != 0
}

/// Stands for a board in a table. A search meets about a million boards, so 64 bits do not collide.
pub fn fingerprint(cells: &[Tile], salt: usize) -> u64 {
    let mix = |state: u64, word: u64| {
        let wide = u128::from(state ^ word) * 0x9e37_79b9_7f4a_7c15;
        wide as u64 ^ (wide >> 64) as u64
    };
    let (words, rest) = cells.as_chunks();
    let tail = rest
        .iter()
        .fold(0, |word, &tile| word << 8 | u64::from(tile));
    let words = words.iter().map(|&word| u64::from_le_bytes(word));
    words
        .chain([tail])
        .fold(mix(0x243f_6a88_85a3_08d3, salt as u64), mix)
}

/// A table whose keys are fingerprints.
pub type ByFingerprint<V> = HashMap<u64, V, BuildHasherDefault<AlreadyHashed>>;

/// Uses a fingerprint as its own hash.
#[derive(Default)]
pub struct AlreadyHashed(u64);

impl Hasher for AlreadyHashed {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, _: &[u8]) {
        unreachable!("keys are fingerprints");
    }

    fn write_u64(&mut self, fingerprint: u64) {
        self.0 = fingerprint;
    }
}
