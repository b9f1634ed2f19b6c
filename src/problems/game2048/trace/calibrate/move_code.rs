//! Finds the function or the loop's body that plays one move.

use super::candidates::{ends, makes_result, pieces_between, score_pieces};
use super::per_direction::{
    direction_branches, direction_functions, direction_loops, leads_to_merge,
};
use super::survey::{MIN_LEGAL_SHARE, MIN_REACHABLE_SHARE, SHARE_MARGIN, Score, Survey, keep_best};
use crate::problems::game2048::board::Direction;
use crate::problems::game2048::trace::tile_outline::TileOutline;
use crate::problems::game2048::trace::tree::{MoveCode, hold_every_merge};
use crate::syntax::{Site, SiteId, SiteKind};

/// Fewer steps than this can follow the rules by chance.
const MIN_MOVES: usize = 8;
/// So can fewer different moves than this.
const MIN_DISTINCT_MOVES: usize = 3;
/// Code that plays this many different moves right is the move, even if its merge is not seen.
const MIN_DISTINCT_MOVES_WITHOUT_MERGE: usize = 40;
/// Code that plays more moves than this, all of them right, is taken to be right.
const MIN_TRIED_MOVES: usize = 40;
const MAX_CANDIDATES: usize = 6000;

/// Whether the code stores a cell, or calls something that may merge.
fn can_move(outline: &TileOutline, piece: &MoveCode) -> bool {
    let may_merge = |name: &String| {
        let mut functions = outline
            .functions()
            .filter(|&it| outline.function_name(it) == name);
        outline.is_indirect(name) || functions.any(|it| leads_to_merge(outline, it))
    };
    // A function can do it all with the library's.
    is_function(outline, piece)
        || outline.reaches_merge(piece.code(outline))
        || piece.code(outline).any(|it| {
            outline[it].facts.stores_element
                || outline.doubles(it)
                || outline[it].facts.calls.iter().any(may_merge)
        })
}

/// Whether the piece's board is a member of the list of boards that it adds to or makes.
fn is_work_list(outline: &TileOutline, piece: &MoveCode) -> bool {
    let name = &outline.variables[piece.before.variable];
    let mut facts = piece.code(outline).map(|it| &outline[it].facts);
    piece.before.path[0].is_some()
        && facts.any(|it| (it.appends || it.builds_list) && it.target.as_ref() == Some(name))
}

/// Whether the variable is set before it is read, so that it holds only what the last iteration left.
fn is_stale(outline: &TileOutline, piece: &MoveCode) -> bool {
    let name = &outline.variables[piece.before.variable];
    let mut later = piece.code(outline).skip(1);
    let first = later.find(|&it| outline[it].facts.names.contains(name));
    first.is_some_and(|it| {
        let Site {
            kind,
            facts,
            parent,
            ..
        } = &outline[it];
        let is_loop_variable =
            *kind == SiteKind::Loop && facts.names.first() == Some(name) && !facts.compares;
        *parent == Some(piece.start) && (is_loop_variable || facts.overwrites.contains(name))
    })
}

/// Whether the code goes on with the search, and so plays many moves.
fn recurses(outline: &TileOutline, piece: &MoveCode) -> bool {
    let calls = outline.recursive_calls(outline[piece.start].function);
    calls.iter().any(|it| piece.code(outline).contains(it))
}

fn is_function(outline: &TileOutline, piece: &MoveCode) -> bool {
    outline[piece.start].kind == SiteKind::Entry
}

fn single_pieces(survey: &Survey) -> Vec<MoveCode> {
    let mut pieces = Vec::new();
    for start in survey.outline.ids() {
        if !matches!(
            survey.outline[start].kind,
            SiteKind::Entry | SiteKind::LoopBody
        ) || survey.hits[start].len() < 2
        {
            continue;
        }
        for ends in ends(survey, start) {
            let room = MAX_CANDIDATES - pieces.len();
            pieces.extend(pieces_between(survey, start, &ends).into_iter().take(room));
        }
    }
    let rotations = survey
        .outline
        .sites_reaching(|it| survey.outline.reorders(it));
    for start in survey.outline.ids() {
        let room = MAX_CANDIDATES - pieces.len();
        let mut later = pieces_after_copy(survey, start);
        if rotations
            .range(survey.outline.within(start))
            .next()
            .is_some()
        {
            later.extend(pieces_after_rotation(survey, start));
        }
        pieces.extend(later.into_iter().take(room));
    }
    pieces
}

/// The pieces from a statement to each later end of its block.
fn pieces_after(survey: &Survey, block: SiteId, start: SiteId) -> impl Iterator<Item = MoveCode> {
    let later = ends(survey, block)
        .into_iter()
        .filter(move |ends| ends[0] > start);
    later.flat_map(move |ends| pieces_between(survey, start, &ends))
}

/// The pieces that start once a statement has rotated the board, and so see the move alone.
fn pieces_after_rotation(survey: &Survey, start: SiteId) -> Vec<MoveCode> {
    let outline = survey.outline;
    let block = outline[start].parent.filter(|&it| {
        matches!(outline[it].kind, SiteKind::Entry | SiteKind::LoopBody)
            && !outline.reaches_merge(it..outline[start].end)
    });
    block
        .into_iter()
        .flat_map(|block| pieces_after(survey, block, start))
        .filter(|piece| outline.reaches_merge(piece.code(outline)))
        .collect()
}

/// The pieces that start where a loop's body declares its own board, as in `Board next = queue.front()`.
fn pieces_after_copy(survey: &Survey, start: SiteId) -> Vec<MoveCode> {
    let outline = survey.outline;
    let body = outline[start]
        .parent
        .filter(|&it| outline[it].kind == SiteKind::LoopBody);
    let (Some(body), Some(name)) = (body, &outline[start].facts.target) else {
        return Vec::new();
    };
    pieces_after(survey, body, start)
        .filter(|piece| {
            outline.variables[piece.before.variable] == *name && piece.before == piece.after
        })
        .collect()
}

pub fn best_move_code(survey: &Survey) -> Option<(Vec<MoveCode>, Score)> {
    let outline = survey.outline;
    let singles = single_pieces(survey)
        .into_iter()
        .filter(|piece| can_move(outline, piece) && makes_result(survey, piece))
        .filter(|piece| !is_work_list(outline, piece))
        .filter(|piece| {
            is_function(outline, piece) || !is_stale(outline, piece) && !recurses(outline, piece)
        });
    let singles = singles.map(|piece| vec![piece]);
    let mut candidates: Vec<_> = singles
        .map(|it| (it.clone(), score_pieces(survey, &it)))
        .collect();
    let mut groups = direction_functions(survey, &candidates);
    groups.extend(direction_loops(survey));
    groups.extend(direction_branches(survey));
    candidates.extend(
        groups
            .into_iter()
            .map(|it| (it.clone(), score_pieces(survey, &it))),
    );
    let reaches_merge = |pieces: &[MoveCode]| {
        let mut code = pieces.iter().map(|it| it.code(outline));
        code.any(|sites| outline.reaches_merge(sites))
    };
    candidates.retain(|(pieces, score)| {
        // Even if every move is wrong, code that merges and goes on from its own results is the move.
        let may_merge = score.in_lines >= 0.5 || outline.moves_tiles(pieces[0].code(outline));
        let is_chain = may_merge && score.depth >= 3 || reaches_merge(pieces) && score.depth >= 2;
        score.legal >= MIN_LEGAL_SHARE && score.distinct_moves >= MIN_DISTINCT_MOVES
            || score.legal == 1.0 && score.distinct_moves > 0
            || is_chain
    });
    candidates.retain(|(pieces, score)| {
        // Code that moves one row or one tile plays only a part of a move.
        let is_part = score.in_one_line == 1.0
            && (score.legal < 1.0 || score.distinct_moves < MIN_DISTINCT_MOVES);
        // A search may stop too soon to play many moves.
        let is_short =
            score.moves >= Direction::ALL.len() && score.reachable == 1.0 && reaches_merge(pieces);
        (score.moves >= MIN_MOVES || is_short) && !is_part
    });
    // If one piece explains the whole search, those that mostly break the rules are no moves.
    let is_perfect =
        |score: &Score| score.legal == 1.0 && score.reachable == 1.0 && score.depth > 1;
    if candidates.iter().any(|(_, score)| is_perfect(score)) {
        candidates.retain(|(_, score)| score.legal >= 2.0 * MIN_LEGAL_SHARE);
    }
    // If the code that merges is always right, a board that it never reads is only a backup.
    let is_right = |(pieces, score): &(Vec<MoveCode>, Score)| {
        let is_tried = score.moves > MIN_TRIED_MOVES && score.first_changes >= MIN_LEGAL_SHARE;
        score.legal == 1.0 && is_tried && hold_every_merge(outline, pieces)
    };
    if candidates.iter().any(is_right) {
        candidates
            .retain(|(pieces, score)| score.legal == 1.0 || pieces[0].reads_its_board(outline));
    }
    // Code whose results are not its later starts may see half-made boards, so it is kept only if it is
    // always right.
    candidates.retain(|(_, score)| {
        score.reachable >= MIN_REACHABLE_SHARE && score.depth > 1 || score.legal == 1.0
    });
    // Sliding alone passes for the move for as long as no tiles meet.
    let is_whole = |(pieces, score): &(Vec<MoveCode>, Score)| {
        reaches_merge(pieces) && score.reachable >= MIN_REACHABLE_SHARE && score.depth > 1
    };
    if candidates.iter().any(is_whole) {
        candidates.retain(|(pieces, score)| {
            reaches_merge(pieces) || score.distinct_moves > MIN_DISTINCT_MOVES_WITHOUT_MERGE
        });
    }
    keep_best(
        &mut candidates,
        |score| score.reachable,
        |best| best - SHARE_MARGIN,
    );
    keep_best(
        &mut candidates,
        |score| score.distinct_moves as f64,
        |best| best * 0.5,
    );
    keep_best(
        &mut candidates,
        |score| score.legal,
        |best| best - SHARE_MARGIN,
    );
    // A board that is left rotated hides the direction of its move.
    keep_best(&mut candidates, |score| score.in_lines, |best| best * 0.5);
    // The least code that plays the whole move says the most about a bad one.
    candidates.into_iter().rev().max_by_key(|(pieces, score)| {
        (
            is_function(outline, &pieces[0]),
            (score.legal * 1000.0) as u32,
            hold_every_merge(outline, pieces),
        )
    })
}
