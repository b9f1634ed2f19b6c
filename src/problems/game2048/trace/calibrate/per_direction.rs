//! Finds programs that have a piece of code for each direction.

use std::collections::HashSet;

use super::candidates::{ends, makes_result, pieces_between, score_pieces};
use super::survey::{MIN_LEGAL_SHARE, Score, Survey};
use crate::problems::game2048::board::Direction;
use crate::problems::game2048::trace::tile_outline::TileOutline;
use crate::problems::game2048::trace::tree::MoveCode;
use crate::syntax::{SiteId, SiteKind};

/// A move may slide, merge and slide again, in a loop for each.
const MAX_LATER_LOOPS: usize = 2;

/// Whether a function merges, itself or through those that it calls.
pub fn leads_to_merge(outline: &TileOutline, function: SiteId) -> bool {
    let mut mergers = outline
        .functions()
        .filter(|&it| outline.moves_tiles(outline.within(it)));
    mergers.any(|merger| {
        merger == function
            || outline
                .calls_reaching(merger)
                .iter()
                .any(|&call| outline[call].function == function)
    })
}

/// Where a function has played its move: at its end, or before it goes on with the search.
fn whole_move(survey: &Survey, function: SiteId) -> Option<Vec<SiteId>> {
    let outline = survey.outline;
    let mut ends = ends(survey, function);
    if let Some(&call) = outline.recursive_calls(function).first() {
        let stores = |site: SiteId| {
            outline
                .within(site)
                .any(|it| outline[it].facts.stores_element)
        };
        ends.retain(|it| matches!(it[..], [.., end] if outline[end].end <= call && stores(end)));
    }
    ends.pop()
}

/// Groups such as `up`, `down`, `left` and `right`: functions that one function calls, and
/// that keep the board in the same variables.
pub fn direction_functions(
    survey: &Survey,
    singles: &[(Vec<MoveCode>, Score)],
) -> Vec<Vec<MoveCode>> {
    let outline = survey.outline;
    let mut whole: Vec<(&MoveCode, f64)> = Vec::new();
    for (pieces, score) in singles {
        let piece = &pieces[0];
        let is_function = outline[piece.start].kind == SiteKind::Entry;
        if is_function && whole_move(survey, piece.start).as_ref() == Some(&piece.ends) {
            whole.push((piece, score.legal));
        }
    }
    let mut groups = Vec::new();
    for caller in outline.functions() {
        // They may be called through a list, as in `for play in (up, down, left, right)`.
        let calls = outline
            .within(caller)
            .flat_map(|it| &outline[it].facts.names);
        let calls: HashSet<&str> = calls.map(String::as_str).collect();
        let called = whole.iter().filter(|(piece, _)| {
            piece.start != caller && calls.contains(outline.function_name(piece.start))
        });
        let mut tried = HashSet::new();
        let is_model = |(piece, legal): &&(&MoveCode, f64)| {
            *legal >= MIN_LEGAL_SHARE || outline.moves_tiles(piece.code(outline))
        };
        for (model, _) in called.clone().filter(is_model) {
            if !tried.insert((model.before, model.after)) {
                continue;
            }
            let alike = called.clone();
            let alike =
                alike.filter(|(it, _)| (it.before, it.after) == (model.before, model.after));
            // A function that is always wrong is one of the four if it is as long as they are.
            let size = |piece: &MoveCode| outline.within(piece.start).len();
            let mut members: Vec<_> = alike
                .filter(|(it, legal)| {
                    *legal >= MIN_LEGAL_SHARE || size(it).abs_diff(size(model)) * 4 <= size(model)
                })
                .collect();
            // A broken rotation can pass for a move, but it has no code that merges.
            if members
                .iter()
                .any(|(it, _)| leads_to_merge(outline, it.start))
            {
                members.retain(|(it, _)| leads_to_merge(outline, it.start));
            }
            if members.len() != 4 {
                members.retain(|(_, legal)| *legal >= MIN_LEGAL_SHARE);
            }
            groups.push(
                members
                    .iter()
                    .map(|(piece, _)| (*piece).clone())
                    .collect::<Vec<_>>(),
            );
        }
    }
    groups.retain(|group| (2..=4).contains(&group.len()));
    groups
}

/// Groups of four loops that merge, one after another in one block.
pub fn direction_loops(survey: &Survey) -> Vec<Vec<MoveCode>> {
    let outline = survey.outline;
    let mut groups = Vec::new();
    for block in outline.ids().filter(|&it| survey.hits[it].len() > 1) {
        let statements = outline
            .within(block)
            .filter(|&it| outline[it].parent == Some(block));
        let sites = Vec::from_iter([block].into_iter().chain(statements));
        let merges = |&at: &usize| {
            outline[sites[at]].kind == SiteKind::Loop
                && outline.reaches_merge(outline.within(sites[at]))
        };
        let loops = Vec::from_iter((1..sites.len()).filter(merges));
        if let [first, second, third, fourth] = loops[..] {
            let bounds = [first, second, third, fourth, sites.len()];
            let members = bounds
                .windows(2)
                .map(|it| best_piece(survey, sites[it[0] - 1], &sites[it[0]..it[1]]));
            groups.extend(members.collect::<Option<Vec<_>>>());
        }
    }
    groups
}

/// Four branches of a recursive function, each of which plays a move and goes on with the search.
pub fn direction_branches(survey: &Survey) -> Option<Vec<MoveCode>> {
    let outline = survey.outline;
    let members = outline.ids().filter_map(|branch| {
        let code = outline.within(branch);
        let mut statements = Vec::from_iter(
            code.clone()
                .filter(|&it| outline[it].parent == Some(branch)),
        );
        let merges = |&it: &SiteId| {
            outline[it].kind == SiteKind::Loop && outline.within(it).any(|it| outline.is_merge(it))
        };
        let first = statements
            .iter()
            .position(merges)
            .filter(|_| outline[branch].kind == SiteKind::Branch)?;
        let mut calls = outline
            .recursive_calls(outline[branch].function)
            .into_iter();
        let call = calls.find(|it| code.contains(it))?;
        statements.retain(|&it| outline[it].end <= call);
        best_piece(survey, branch, statements.get(first..)?)
    });
    Some(Vec::from_iter(members)).filter(|it| it.len() == Direction::ALL.len())
}

/// The piece from `start` to one of the first loops among the statements that follow it.
fn best_piece(survey: &Survey, start: SiteId, following: &[SiteId]) -> Option<MoveCode> {
    // Once the board is in the queue, the next loop belongs to the next direction.
    let loops = following
        .iter()
        .take_while(|&&it| !survey.outline[it].facts.appends)
        .filter(|&&it| survey.outline[it].kind == SiteKind::Loop);
    let pieces = loops
        .take(1 + MAX_LATER_LOOPS)
        .flat_map(|&end| pieces_between(survey, start, &[end]));
    let pieces = Vec::from_iter(pieces.filter(|piece| makes_result(survey, piece)));
    pieces.into_iter().rev().max_by_key(|piece| {
        // A bad move can fit an earlier direction's result better than its own board.
        let legal = score_pieces(survey, std::slice::from_ref(piece)).legal;
        (
            piece.reads_its_board(survey.outline),
            (legal * 100.0) as u32,
        )
    })
}
