//! Cases that are each aimed at one wrong solver.

use std::cmp::Reverse;

use super::{MAX_CASES, Suite};
use crate::model::Random;
use crate::problems::game2048::board::Direction;
use crate::problems::game2048::derive::climb::fresh;
use crate::problems::game2048::derive::direction_word;
use crate::problems::game2048::derive::tally::{Mutant, listed};

/// A group, a mistake in the catalogue, and what it does to a line read from the wall.
const MERGE_PATTERNS: [(&str, &str, &str); 6] = [
    ("chains", "merges-twice", "2 2 4 must become 4 4, not 8"),
    ("chains", "cascades", "4 2 2 must become 4 4, not 8"),
    (
        "triples",
        "merges-far-end",
        "2 2 2 must become 4 2, not 2 4",
    ),
    ("gaps", "no-merge-over-gap", "2 0 2 must become 4, not 2 2"),
    ("gaps", "merges-over-tile", "2 4 2 must not merge"),
    (
        "gaps",
        "gap-after-merge",
        "2 2 4 must become 4 4, not 4 0 4",
    ),
];

pub fn add_merge_patterns(suite: &mut Suite) {
    for (group, id, rule) in MERGE_PATTERNS {
        for (direction, side) in Direction::ALL.into_iter().zip([4, 5, 5, 4]) {
            let word = direction_word(direction);
            let mutant = Mutant::Listed(listed(&format!("{id} {}", direction.letter())));
            suite.search(
                &format!("{group}/{id}-{word}"),
                &format!("Moving {word}, {rule} (read from the wall)."),
                |random| fresh(side, random),
                |board| mutant.is_caught_by(board),
            );
        }
    }
}

/// Spends the remaining cases on the solvers that have been caught least.
pub fn add_uncaught(suite: &mut Suite) {
    let mut tried = Vec::new();
    while suite.cases.len() < MAX_CASES {
        let wanted = suite.tally.wanted().iter();
        let untried = wanted.filter(|entry| !tried.contains(*entry));
        let neediest =
            untried.min_by_key(|(mutant, lacking)| Reverse((mutant.is_basic(), *lacking)));
        let Some((mutant, lacking)) = neediest.cloned() else {
            break;
        };
        let group = if mutant.breaks_rules() {
            "slips"
        } else {
            "searches"
        };
        let reason = format!("Catches a solution in which {}.", mutant.describe());
        let earlier = suite
            .cases
            .iter()
            .filter(|case| case.name.starts_with(group));
        let name = format!("{group}/{:02}", earlier.count() + 1);
        let start = |random: &mut Random| fresh(random.between(2, 7), random);
        suite.search(&name, &reason, start, |board| mutant.is_caught_by(board));
        tried.push((mutant, lacking));
    }
}
