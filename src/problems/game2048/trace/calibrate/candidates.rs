//! The pieces of code that might play a move, and how well each follows the game.

use std::collections::BTreeSet;

use super::survey::{HITS_PER_SITE, MIN_LEGAL_SHARE, MIN_REACHABLE_SHARE, Score, Survey, score};
use crate::problems::game2048::trace::tree::{MoveCode, Step, Tree, sites};
use crate::syntax::{SiteId, SiteKind};

/// Whole variables come first, so this leaves out only the later members of lists.
const MAX_PLACES: usize = 10;

/// The sites at which the block that begins at `start` may have finished a move.
pub fn ends(survey: &Survey, start: SiteId) -> Vec<Vec<SiteId>> {
    let outline = survey.outline;
    let hit = (outline.within(start)).filter(|&site| !survey.hits[site].is_empty());
    let mut statements = hit
        .clone()
        .filter(|&site| outline[site].parent == Some(start));
    let mut ends: Vec<Vec<SiteId>> = statements.clone().map(|site| vec![site]).collect();
    let leaves = |&site: &SiteId| match outline[site].kind {
        SiteKind::Return => outline[site].function == start,
        SiteKind::Continue => outline.enclosing(site, SiteKind::LoopBody) == Some(start),
        _ => false,
    };
    // The last statement has no hit if each of its branches returns.
    let is_last = |&site: &SiteId| outline[site].end == outline[start].end;
    let last = statements.next_back().filter(is_last);
    if last.is_some() && outline[start].kind == SiteKind::Entry {
        ends.pop();
    }
    let whole = Vec::from_iter(hit.filter(leaves).chain(last));
    if !whole.is_empty() && !ends.contains(&whole) {
        ends.push(whole);
    }
    ends
}

/// Every pair of places between which this code may have played a move.
pub fn pieces_between(survey: &Survey, start: SiteId, ends: &[SiteId]) -> Vec<MoveCode> {
    let afters = ends.last().map_or(&[][..], |&end| &survey.places[end]);
    let mut pieces = Vec::new();
    for &before in survey.places[start].iter().take(MAX_PLACES) {
        pieces.extend(afters.iter().take(MAX_PLACES).map(|&after| MoveCode {
            start,
            before,
            ends: ends.to_vec(),
            after,
        }));
    }
    pieces
}

/// The tree of the pieces' hits up to an event.
fn tree_until(survey: &Survey, pieces: &[MoveCode], last: usize) -> Tree {
    let hits = sites(pieces).flat_map(|site| &survey.hits[site]).copied();
    let hits = BTreeSet::from_iter(hits.filter(|&hit| hit <= last));
    Tree::of_move_code(survey.trace, hits.into_iter(), survey.input, pieces)
}

pub fn score_pieces(survey: &Survey, pieces: &[MoveCode]) -> Score {
    // Once a site has had all its hits at one depth of calls, steps are missing. A depth-first search
    // is still whole at the depths above.
    let full = sites(pieces).flat_map(|site| Some((site, survey.last_whole_hit(site)?)));
    let at_only_depth = full
        .clone()
        .filter(|&(site, _)| survey.hits[site].len() == HITS_PER_SITE);
    let last = at_only_depth
        .map(|(_, hit)| hit)
        .min()
        .unwrap_or(usize::MAX);
    let of_all = score(&tree_until(survey, pieces, last));
    if of_all.reachable < MIN_REACHABLE_SHARE
        && of_all.legal >= 2.0 * MIN_LEGAL_SHARE
        && let Some(last) = full.map(|(_, hit)| hit).min()
    {
        let of_first = score(&tree_until(survey, pieces, last));
        return if of_first.reachable == 1.0 {
            of_first
        } else {
            of_all
        };
    }
    of_all
}

/// A function that compares a board with its backup sees both, but has played no move. Nor has a
/// loop that takes the next board from a queue.
pub fn makes_result(survey: &Survey, piece: &MoveCode) -> bool {
    let tree = tree_until(survey, std::slice::from_ref(piece), usize::MAX);
    let places = survey.places[piece.start].iter();
    let members =
        places.filter(|it| it.variable == piece.after.variable && it.path != piece.before.path);
    let members = Vec::from_iter(members.chain([&piece.after]));
    let was_there = |step: &&Step| {
        let mut held = members
            .iter()
            .flat_map(|&&it| survey.trace.snapshot(step.start?, it));
        held.any(|board| board == step.after)
    };
    let changing = tree.moves().filter(|step| step.changes());
    changing.clone().filter(was_there).count() * 10 < changing.count() * 9
}
