//! Finds where a program that keeps the best tile as it merges should have read its input.

use super::outline::{Outline, SiteId, SiteKind};

/// The statement that gives the answer its first value, if only moves raise it afterwards.
pub fn first_value(outline: &Outline, slice: &[SiteId]) -> Option<SiteId> {
    let is_assignment =
        |&it: &SiteId| outline[it].kind == SiteKind::Simple && !outline[it].facts.prints;
    let sets = slice.iter().copied().filter(is_assignment);
    let (raises, mut starts): (Vec<SiteId>, Vec<SiteId>) =
        sets.partition(|&it| is_in_move(outline, it));
    let target = |site: SiteId| &outline[site].facts.target;
    starts.retain(|&start| raises.iter().any(|&it| target(it) == target(start)));
    let last = *starts.last()?;
    starts
        .iter()
        .all(|&it| is_before_search(outline, it))
        .then_some(last)
}

/// Whether a statement stands beside a merge, or in a function that only plays a move.
fn is_in_move(outline: &Outline, site: SiteId) -> bool {
    let holds_merge = |block: SiteId| {
        let mut code = outline.within(block);
        outline[block].kind == SiteKind::Branch
            && code.any(|it| outline.is_merge(it) && outline[it].parent == Some(block))
    };
    let is_move =
        outline.function_merges(site) && !outline.is_in_main(site) && !outline.is_recursive(site);
    is_move || outline.ancestors(site).any(holds_merge)
}

/// A statement in or after the search may read the boards that it makes.
fn is_before_search(outline: &Outline, site: SiteId) -> bool {
    let function = outline[site].function;
    let outermost = outline.ancestors(site).filter(|&it| it != function).last();
    let merging = outline.merging_sites();
    let mut earlier = merging.range(function..outline[outermost.unwrap_or(site)].end);
    let is_once = |call: SiteId| {
        !outline.is_recursive(call) && outline.enclosing(call, SiteKind::Loop).is_none()
    };
    earlier.all(|&it| outline[it].function != function) && outline.callers(function).all(is_once)
}
