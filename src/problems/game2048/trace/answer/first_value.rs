//! Finds where a program that keeps the best tile as it merges should have read its input.

use crate::problems::game2048::trace::finding::Oversight;
use crate::problems::game2048::trace::tile_outline::TileOutline;
use crate::syntax::{SiteId, SiteKind};

/// The statement that gives the answer its first value, if only moves raise it afterwards. A global
/// in C or Java has no such statement, so then it is the one that reads the board.
pub fn first_value(outline: &TileOutline, slice: &[SiteId]) -> Option<(SiteId, Oversight)> {
    let is_assignment =
        |&it: &SiteId| outline[it].kind == SiteKind::Simple && !outline[it].facts.prints;
    let sets = slice.iter().copied().filter(is_assignment);
    let (raises, mut starts): (Vec<SiteId>, Vec<SiteId>) =
        sets.partition(|&it| is_in_move(outline, it) || is_called_by_move(outline, it));
    let is_set_only_in_moves = starts.is_empty();
    let target = |site: SiteId| &outline[site].facts.target;
    starts.retain(|&start| raises.iter().any(|&it| target(it) == target(start)));
    let Some(&last) = starts.last() else {
        let is_beside =
            |&it: &SiteId| is_beside_merge(outline, it) || is_called_by_move(outline, it);
        let is_merge_only = !raises.is_empty() && raises.iter().all(is_beside);
        return Some((
            board_reader(outline).filter(|_| is_merge_only && is_set_only_in_moves)?,
            Oversight::Input,
        ));
    };
    starts
        .iter()
        .all(|&it| is_before_search(outline, it))
        .then_some((last, Oversight::Start))
}

fn board_reader(outline: &TileOutline) -> Option<SiteId> {
    outline.ids().find(|&site| {
        outline[site].facts.reads_input && outline.enclosing(site, SiteKind::LoopBody).is_some()
    })
}

/// Whether a statement stands beside a merge, or in a function that only plays a move.
fn is_in_move(outline: &TileOutline, site: SiteId) -> bool {
    let is_move =
        outline.function_merges(site) && !outline.is_in_main(site) && !outline.is_recursive(site);
    is_move || is_beside_merge(outline, site)
}

fn is_called_by_move(outline: &TileOutline, site: SiteId) -> bool {
    let mut callers = outline.callers(outline[site].function).peekable();
    callers.peek().is_some() && callers.all(|it| is_beside_merge(outline, it))
}

fn is_beside_merge(outline: &TileOutline, site: SiteId) -> bool {
    outline.ancestors(site).any(|block| {
        let mut code = outline.within(block);
        outline[block].kind == SiteKind::Branch
            && code.any(|it| outline.is_merge(it) && outline[it].parent == Some(block))
    })
}

/// A statement in or after the search may read the boards that it makes.
fn is_before_search(outline: &TileOutline, site: SiteId) -> bool {
    let function = outline[site].function;
    let outermost = outline.ancestors(site).filter(|&it| it != function).last();
    let merging = &outline.merging;
    let mut earlier = merging.range(function..outline[outermost.unwrap_or(site)].end);
    let is_once = |call: SiteId| {
        !outline.is_recursive(call) && outline.enclosing(call, SiteKind::Loop).is_none()
    };
    earlier.all(|&it| outline[it].function != function) && outline.callers(function).all(is_once)
}
