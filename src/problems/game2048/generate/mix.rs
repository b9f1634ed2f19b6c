//! Generators that take their boards from the others. `mix` has an opening and tiny edge boards,
//! and then every other kind in order.

use std::sync::LazyLock;

use super::extremes::{frozen_anywhere, full};
use super::ladder::{crowd, ladder};
use super::patterns::{chains, gapped_pairs, triples};
use super::request::{Generate, Request};
use super::scatter::{few_values, sparse, tiny, uniform};
use super::stored::{self, brink, comeback, comeback_count, near_miss, needle};
use crate::problems::game2048::board::{Board, MAX_INPUT_TILE, MAX_SIDE};
use crate::problems::game2048::plain::is_frozen;
use crate::problems::game2048::random::{resized, with_a_tile};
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
const CYCLE: &[Generate] = &[
    full,
    frozen_anywhere,
    few_values,
    reoriented_crowd,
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
    reoriented_crowd,
    tiny,
    ladder,
    near_miss,
    few_values,
    sparse,
    tiny,
    ladder,
    near_miss,
    comeback,
];

/// A slow program gets few inputs, so two of every three are edge boards for as long as they last.
pub fn mix(request: &mut Request) -> Board {
    let edges = &EDGES[usize::from(request.moves > ROUTE_MOVES)];
    if let Some(position) = request.index.checked_sub(BEFORE_EDGES) {
        let earlier_edges = (position - position / 3).min(edges.len() as u64);
        match edges.get(earlier_edges as usize) {
            Some(edge) if position % 3 < 2 => return fitted(edge, request),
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
    let Some(position) = request.index.checked_sub(OPENING_LENGTH as u64) else {
        return stored::opening(request).unwrap_or_else(|| few_values(request));
    };
    // Each generator gets an index of its own, since some go through a list.
    let (six, slot) = (position / 6, position % 6);
    let earlier_from_tables = 3 * six + slot.min(2);
    let (generate, index): (Generate, _) = match slot {
        // The comebacks take the places of the first needles and brinks.
        0 | 1 | 3 if earlier_from_tables < comeback_count(request) => {
            (comeback, earlier_from_tables)
        }
        0 | 3 => (needle, position / 3),
        1 => (brink, six),
        _ => {
            let count = 3 * six + u64::from(slot > 2) + u64::from(slot > 4);
            let length = CYCLE.len() as u64;
            (CYCLE[(count % length) as usize], count / length)
        }
    };
    request.index = index;
    generate(request)
}

/// Boards at both of the problem's limits: the side, and the largest tile.
pub fn largest(request: &mut Request) -> Board {
    let generate = [full, few_values, reoriented_crowd, uniform][(request.index % 4) as usize];
    request.index /= 4;
    request.side = request.side.or(Some(MAX_SIDE));
    with_a_tile(generate(request), &mut request.random).scaled(MAX_INPUT_TILE)
}

fn reoriented_crowd(request: &mut Request) -> Board {
    let board = crowd(request);
    Symmetry::nth((request.index % 8) as usize).board(&board)
}
