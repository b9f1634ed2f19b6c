//! Finds a table that shares its rows, with another or with itself.

use super::code::Code;
use super::snapshot::Snapshot;
use super::watch::Watch;
use super::writes::{Write, Writes};
use crate::syntax::SiteId;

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
        let mut sources = outline.shares[site].iter();
        sources.any(|name| is_board(name) && !is_fresh(site, name)) && outline.is_used(site)
    })
}

/// The statement that made all of a table's rows one list, if storing one cell changed a whole column.
pub fn repeated_row(outline: &Code, writes: &Writes) -> Option<SiteId> {
    let fills_column = |write: &&Write<Snapshot>| {
        let cells = write
            .old
            .as_ref()
            .map_or(Vec::new(), |old| old.differences(&write.new));
        outline[write.site].facts.stores_element
            && cells.len() == write.new.side()
            && cells.len() > 1
            && cells.iter().all(|it| it.1 == cells[0].1)
    };
    let name = &outline.variables[writes.boards.iter().find(fills_column)?.owner.variable];
    let makers = outline.ids().filter(|&it| outline.repeats_row(it));
    makers.min_by_key(|&it| outline[it].facts.target.as_ref() != Some(name))
}
