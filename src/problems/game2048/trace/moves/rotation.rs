//! Finds a function that should only rotate or mirror the board, and changes its tiles.

use crate::problems::game2048::symmetry::Symmetry;
use crate::problems::game2048::trace::finding::{Fault, Finding};
use crate::problems::game2048::trace::record::Trace;
use crate::problems::game2048::trace::session::Session;
use crate::problems::game2048::trace::tile_outline::TileOutline;
use crate::syntax::{Site, SiteId, SiteKind};

/// Most of its first calls on the test board must go wrong.
pub fn broken_rotation(session: &Session) -> Option<Finding> {
    let outline = session.outline;
    let mut rotations = outline.ids().filter(|&it| rotates_whole_board(outline, it));
    rotations.find_map(|site| {
        let trace = session.first_moves()?;
        let (mut right, mut wrong) = (0, Vec::new());
        for ends in calls(outline, trace, outline[site].function) {
            let [before, mut after] =
                ends.map(|it| trace.all_boards(it, &session.calibration.layouts));
            after.retain(|it| it.largest() > 0 && !before.contains(it));
            if (after.iter()).any(|new| before.iter().any(|it| it.is_equivalent(new))) {
                right += 1;
            } else if let Some(actual) = after.pop() {
                let boards = before.iter().filter(|it| it.largest() > 0);
                let rotated = boards
                    .flat_map(|board| Symmetry::all().skip(1).map(|it| board.transformed(it)));
                let nearest = rotated.min_by_key(|it| it.differences(&actual).len());
                wrong.extend(nearest.map(|right| Fault::Damaged { right, actual }));
            }
        }
        let mut finding = (wrong.len() > right)
            .then(|| wrong.swap_remove(0))?
            .at(outline[site].line);
        finding.is_on_test_board = true;
        Some(finding)
    })
}

/// Whether a statement reorders every cell, in a function that never looks at what a cell holds.
fn rotates_whole_board(outline: &TileOutline, site: SiteId) -> bool {
    let mut function = outline.within(outline[site].function);
    let loops = outline
        .ancestors(site)
        .filter(|&it| outline[it].kind == SiteKind::Loop);
    let tests_cell = |site: SiteId| {
        let Site { kind, facts, .. } = &outline[site];
        facts.reads_element && !facts.conditions.is_empty()
            || facts.equates
            || *kind == SiteKind::Choice && facts.limits.contains(&0)
    };
    outline.reorders(site)
        && loops.count() >= 2
        && !outline.function_merges(site)
        && !outline.merging.is_empty()
        && !outline.reaches_merge(function.clone())
        && !function.any(tests_cell)
}

/// The first and the last event of each call of the function.
fn calls(
    outline: &TileOutline,
    trace: &Trace,
    function: SiteId,
) -> impl Iterator<Item = [usize; 2]> {
    let starts = (0..trace.events.len()).filter(move |&it| trace.events[it].site == function);
    starts.filter_map(move |start| {
        let depth = trace.events[start].depth;
        let length = trace.events[start + 1..].iter().position(|it| {
            it.depth < depth || it.depth == depth && outline[it.site].kind == SiteKind::Entry
        })?;
        Some([start, start + length])
    })
}
