//! Finds the copy of a board that shares its rows with the original.

use super::outline::SiteId;
use super::watch::Watch;

/// It is harmless in a program that never changes a row, so only ask once a board has leaked.
pub fn shallow_copy(watch: &Watch) -> Option<SiteId> {
    let outline = watch.outline;
    let is_board = |name: &String| {
        let mut boards = watch.reading.lists_of_rows.iter();
        boards.any(|&it| outline.variables[it] == *name)
    };
    // A function may hand on the rows of a table that it has just made.
    let is_fresh = |site: SiteId, name: &String| {
        let mut earlier = outline[site].function + 1..site;
        !outline.is_in_main(site)
            && earlier.any(|it| outline[it].facts.target.as_ref() == Some(name))
    };
    outline.ids().find(|&site| {
        let mut sources = outline[site].facts.shares.iter();
        sources.any(|name| is_board(name) && !is_fresh(site, name)) && outline.is_used(site)
    })
}
