//! The searches behind the stored tables of boards and the built-in suite. All are deterministic.

mod climb;
mod needles;
mod probes;
mod shortcuts;
mod slips;
mod suite;
mod tally;
mod traps;

use super::board::Direction;
use super::generate::route::ROUTE_MOVES;
use super::generate::stock::route_needles;

const MOVES: usize = ROUTE_MOVES;
/// Up to this side, boards are cheap enough to search by small changes.
const SMALL_SIDE: usize = 8;

/// Every derived file: its path from the root of the repository, and its content.
pub fn files() -> Vec<(String, String)> {
    let needle_table = needles::needle_table();
    let cases = suite::cases(&route_needles(&needle_table));
    let tables = [
        ("generate/needles", needle_table),
        ("generate/probes", probes::probe_table()),
        ("mistakes/traps", traps::trap_table()),
    ];
    let tables = tables.map(|(name, text)| (format!("src/problems/game2048/{name}.txt"), text));
    let cases = cases.iter().flat_map(suite::Case::files);
    tables.into_iter().chain(cases).collect()
}

fn direction_word(direction: Direction) -> &'static str {
    ["up", "down", "left", "right"][direction as usize]
}
