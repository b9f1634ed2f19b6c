//! Cases that are each aimed at one wrong solver.

use std::cmp::Reverse;

use banrye::internals::{Direction, ROUTE_MOVES as MOVES, Random, any_board, by_label};

use super::builder::{MAX_CASES, SuiteBuilder};

/// A group, a mistake in the catalogue, a line read from the wall, and what the line must and must
/// not become. The last two are empty if it must stay as it is.
const MERGE_PATTERNS: [[&str; 5]; 6] = [
    ["chains", "merges-twice", "2 2 4", "4 4", "8"],
    ["chains", "cascades", "4 2 2", "4 4", "8"],
    ["triples", "merges-far-end", "2 2 2", "4 2", "2 4"],
    ["gaps", "no-merge-over-gap", "2 0 2", "4", "2 2"],
    ["gaps", "merges-over-tile", "2 4 2", "", ""],
    ["gaps", "gap-after-merge", "2 2 4", "4 4", "4 0 4"],
];

pub fn add_merge_patterns(suite: &mut SuiteBuilder) {
    for [group, id, line, right, wrong] in MERGE_PATTERNS {
        let (rule, rule_ko) = match right {
            "" => ("not merge".to_owned(), "합쳐지면 안 됩니다".to_owned()),
            _ => (
                format!("become {right}, not {wrong}"),
                format!("{wrong} 모양이 아니라 {right} 모양이 되어야 합니다"),
            ),
        };
        for (direction, side) in Direction::ALL.into_iter().zip([4, 5, 5, 4]) {
            let (word, word_ko) = (direction.word(), direction.korean_word());
            let mistake = by_label(&format!("{id} {}", direction.letter()), MOVES);
            suite.search(
                &format!("{group}/{id}-{word}"),
                [
                    &format!("Moving {word}, {line} must {rule} (read from the wall)."),
                    &format!(
                        "{word_ko} 방향으로 움직일 때, 벽 쪽부터 읽어 {line}인 행이나 열은 {rule_ko}."
                    ),
                ],
                |random| any_board(MOVES, side, random),
                |board| mistake.is_caught_by(board, MOVES),
            );
        }
    }
}

/// Spends the remaining cases on the solvers that have been caught least.
pub fn add_uncaught(suite: &mut SuiteBuilder) {
    let mut tried = Vec::new();
    while suite.cases.len() < MAX_CASES {
        let wanted = suite.coverage.wanted.iter();
        let untried = wanted.filter(|entry| !tried.contains(*entry));
        let neediest =
            untried.min_by_key(|(mutant, lacking)| Reverse((mutant.is_basic(), *lacking)));
        let Some((mutant, lacking)) = neediest.cloned() else {
            break;
        };
        let group = match mutant.breaks_rules() {
            true => "slips",
            false => "searches",
        };
        let [english, korean] = mutant.describe();
        let english = format!("Catches a solution in which {english}.");
        let korean = format!("{korean} 풀이를 잡아냅니다.");
        let earlier = suite.cases.iter().filter(|one| one.name.starts_with(group));
        let name = format!("{group}/{:02}", earlier.count() + 1);
        let start = |random: &mut Random| any_board(MOVES, random.between(2, 7), random);
        suite.search(&name, [&english, &korean], start, |board| {
            mutant.is_caught_by(board)
        });
        tried.push((mutant, lacking));
    }
}
