//! The default: a derived opening and tiny edge boards, then every other generator in turn.

use std::sync::LazyLock;

use super::extremes::{frozen_anywhere, full};
use super::ladder::{crowd, ladder};
use super::patterns::{chains, gapped_pairs, triples};
use super::request::{Generate, Request};
use super::scatter::{few_values, sparse, tiny, uniform};
use super::stored::{self, brink, near_miss, needle};
use crate::problems::game2048::board::Board;
use crate::problems::game2048::plain::is_frozen;
use crate::problems::game2048::random::resized;
use crate::problems::game2048::route::ROUTE_MOVES;
use crate::problems::game2048::symmetry::Symmetry;
use crate::problems::game2048::tables::{OPENING_LENGTH, edge_boards};

/// These first boards of the opening catch most bugs, so nothing comes before them.
const BEFORE_EDGES: u64 = 3;

/// For five moves, and for ten.
static EDGES: LazyLock<[Vec<Board>; 2]> =
    LazyLock::new(|| [5, 10].map(|moves| edge_boards(moves).collect()));

/// Of every six inputs, two are needles, one is a brink, and three come from here. Large boards
/// are few because each costs a slow solution as much as twenty small ones.
const ROTATION: &[Generate] = &[
    full,
    frozen_anywhere,
    few_values,
    turned_crowd,
    tiny,
    ladder,
    chains,
    near_miss,
    few_values,
    sparse,
    triples,
    frozen_anywhere,
    uniform,
    gapped_pairs,
    few_values,
    turned_crowd,
    tiny,
    ladder,
    near_miss,
    few_values,
    sparse,
    tiny,
    ladder,
    near_miss,
];

/// A slow program gets few inputs, so two of every three are edge boards for as long as they last.
pub fn mix(request: &mut Request) -> Board {
    let edges = &EDGES[usize::from(request.moves > ROUTE_MOVES)];
    if let Some(turn) = request.index.checked_sub(BEFORE_EDGES) {
        let earlier_edges = (turn - turn / 3).min(edges.len() as u64);
        match edges.get(earlier_edges as usize) {
            Some(edge) if turn % 3 < 2 => return fitted(edge, request),
            _ => request.index -= earlier_edges,
        }
    }
    without_edges(request)
}

/// The edge board, or the nearest thing to it at the side asked for.
fn fitted(edge: &Board, request: &mut Request) -> Board {
    match request.side {
        Some(side) if side != edge.side() && edge.side() > 1 && is_frozen(edge) => {
            frozen_anywhere(request)
        }
        Some(side) => resized(edge, side, &mut request.random),
        None => edge.clone(),
    }
}

pub fn without_edges(request: &mut Request) -> Board {
    let Some(turn) = request.index.checked_sub(OPENING_LENGTH as u64) else {
        return stored::opening(request).unwrap_or_else(|| few_values(request));
    };
    // Each generator counts its own turns, since some go through a list.
    let (generate, index): (Generate, _) = match turn % 6 {
        0 | 3 => (needle, turn / 3),
        1 => (brink, turn / 6),
        place => {
            let count = turn / 6 * 3 + u64::from(place > 2) + u64::from(place > 4);
            let length = ROTATION.len() as u64;
            (ROTATION[(count % length) as usize], count / length)
        }
    };
    request.index = index;
    generate(request)
}

fn turned_crowd(request: &mut Request) -> Board {
    let board = crowd(request);
    Symmetry::nth((request.index % 8) as usize).board(&board)
}
