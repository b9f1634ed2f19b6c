//! Is the best tile misread? Finds the line of a program that holds the right boards and prints
//! something else.

mod first_value;
mod lost_tile;
mod unread_tile;

use super::calibrate::MIN_STEPS;
use super::finding::{Fault, Finding, Oversight};
use super::session::{Session, TracedRun, View};
use super::tree::Step;
use crate::syntax::SiteId;
use crate::syntax::slice::backward_slice;
use first_value::first_value;
use lost_tile::{assignments, printer, where_lost};
use unread_tile::where_unread;

/// The statements through which the answer flows, from the boards to the output.
fn answer_slice(session: &Session) -> Vec<SiteId> {
    let boards = (session.calibration.tables).difference(&session.calibration.numbers);
    backward_slice(session.outline, &Vec::from_iter(boards.copied()))
}

/// A step that holds the tile. The deepest is the likeliest to have been read.
fn holder<'g>(session: &Session, run: &'g TracedRun, tile: u32) -> Option<(View, &'g Step)> {
    // Move code that sees only some of the moves still shows that these boards were held.
    let trees = [View::Recursion, View::MoveCode].map(|view| Some((view, run.tree(view)?)));
    let is_allowed = |step: &&Step| step.depth.is_some_and(|depth| depth <= session.moves);
    trees.into_iter().flatten().find_map(|(view, tree)| {
        let holders = tree
            .steps
            .iter()
            .filter(is_allowed)
            .filter(|it| it.after.largest() == tile);
        Some((view, holders.rev().max_by_key(|step| step.depth)?))
    })
}

/// Finds that the program held the tile `right`, and printed a smaller number or none.
pub fn overlooked(
    session: &Session,
    run: &TracedRun,
    right: u32,
    printed: &str,
) -> Option<Finding> {
    let (view, step) = holder(session, run, right)?;
    let outline = session.outline;
    let slice = answer_slice(session);
    let assigned = assignments(session, run, &slice)?;
    let lost = where_lost(outline, &slice, &assigned, right);
    let start = first_value(outline, &slice).filter(|_| run.input.largest() == right);
    let unread = || where_unread(session, run, (view, step), &slice, &assigned);
    let (site, oversight) = lost
        .map(|it| (it, Oversight::Lost))
        .or(start)
        .or_else(unread)?;
    Some(
        Fault::Overlooked {
            board: step.after.clone(),
            printed: printed.to_owned(),
            oversight,
        }
        .at(session.outline[site].line),
    )
}

/// Finds that the program printed a number larger than any tile that it held.
pub fn invented(session: &Session, run: &TracedRun, right: u32, printed: u32) -> Option<Finding> {
    let trees = [View::Recursion, View::MoveCode].map(|view| run.tree(view));
    let largest = trees
        .into_iter()
        .flatten()
        .map(|tree| tree.largest())
        .max()?;
    // Where moves seem to break the rules, some of the boards may not have been seen.
    let sees_all = run.trace.is_whole()
        && !session.misses_last_move()
        && session.sees_only_legal_moves()
        && session.calibration.scores().any(|it| it.moves >= MIN_STEPS);
    if largest >= printed || !sees_all {
        return None;
    }
    let slice = answer_slice(session);
    let assigned = assignments(session, run, &slice)?;
    let site = match assigned.iter().find(|it| it.tile == printed) {
        Some(first) => first.site,
        None if assigned.last()?.tile == right => printer(session.outline, &slice)?,
        None => return None,
    };
    Some(Fault::Invented { largest, printed }.at(session.outline[site].line))
}
