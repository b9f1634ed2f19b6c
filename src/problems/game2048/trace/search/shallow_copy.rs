//! Finds the copy of a board that shares its rows, in the languages whose variables are references.

use crate::problems::game2048::trace::finding::{Cause, Fault, Finding};
use crate::problems::game2048::trace::session::Session;
use crate::syntax::SiteId;
use crate::syntax::kinds::is_outlined_function;
use crate::syntax::node::{descend, text_of};
use crate::syntax::sharing::shared_list;

/// Moves a finding of a board that was not put back to such a copy, if the program has one. The copy
/// alone is no fault, since it is harmless in a program that never changes a row.
pub fn refine(session: &Session, mut finding: Finding) -> Finding {
    if let Fault::NotRestored { cause, .. } | Fault::NeverGoesBack(cause) = &mut finding.fault
        && !session.outline.syntax.language.is_native()
        && let Some(site) = session.outline.ids().find(|&it| shares_rows(session, it))
    {
        (finding.line, *cause) = (session.outline[site].line, Cause::ShallowCopy);
    }
    finding
}

fn shares_rows(session: &Session, site: SiteId) -> bool {
    let (outline, text) = (session.outline, session.outline.syntax.text);
    let is_old_board = |name: &str| {
        // A function may hand on the rows of a table that it has just made.
        let mut earlier = outline[site].function + 1..site;
        let is_fresh = !outline.is_in_main(site)
            && earlier.any(|it| outline[it].facts.target.as_deref() == Some(name));
        let boards = &session.calibration.lists_of_rows;
        !is_fresh
            && outline
                .variable(name)
                .is_some_and(|it| boards.contains(&it))
    };
    let mut shares = false;
    for &part in &outline[site].header {
        descend(part, |node| {
            shares |= shared_list(node, text).is_some_and(|it| is_old_board(text_of(it, text)));
            !is_outlined_function(node)
        });
    }
    shares && session.calibration.ran.contains(&outline[site].function)
}
