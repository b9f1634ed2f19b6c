//! The searches behind the tables of boards and the built-in suite. All are deterministic.

mod climb;
mod coverage;
mod move_mutants;
mod mutant;
mod needles;
mod pruning_mutants;
mod suite;
mod tables;

/// Every derived file: its path from the root of the repository, and its content.
pub fn files() -> Vec<(String, String)> {
    sampled_files(1)
}

/// With a `step` above 1, the searches take only every `step`-th mutant, route and round.
fn sampled_files(step: usize) -> Vec<(String, String)> {
    let tables = [
        ("needles", needles::table(step)),
        ("brinks", tables::brinks(step)),
        ("openings", tables::openings(step)),
        ("screening", tables::screening(step)),
    ];
    let mut files = Vec::from(tables.map(|(name, lines)| {
        let path = format!("src/problems/game2048/tables/{name}.txt");
        (path, format!("# Written by `banrye derive`.\n{lines}"))
    }));
    files.extend(
        suite::cases(step)
            .iter()
            .flat_map(suite::DerivedCase::files),
    );
    files
}

#[cfg(test)]
mod tests {
    use crate::problems::game2048::fast;
    use crate::problems::game2048::parse::parse_one;
    use crate::problems::game2048::tables::{entries, moves};

    #[test]
    fn a_small_derivation_gives_valid_tables_and_answered_cases() {
        let files = super::sampled_files(100);
        let (tables, cases) = files.split_at(4);
        for (path, text) in tables {
            assert!(entries(text).count() > 1, "{path}");
            assert!(entries(text).all(|(_, board)| board.is_valid()), "{path}");
        }
        for (label, board) in entries(&tables[0].1) {
            assert!(super::needles::is_needle(&board, &moves(label)), "{label}");
        }
        assert!(cases.len() >= 3 * 100);
        for [(path, input), (_, expected), _] in cases.as_chunks().0 {
            let answer = fast::answer(&parse_one(input).unwrap(), 5);
            assert_eq!(*expected, format!("{answer}\n"), "{path}");
        }
    }
}
