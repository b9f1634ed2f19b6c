//! The searches behind the 2048 tables and the built-in suites. All are deterministic.
//! `docs/internals/boards.md` says how to use what this writes.

mod climb;
mod comebacks;
mod coverage;
mod mutants;
mod needles;
mod notation;
mod suite;
mod tables;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use clap::{Parser, ValueEnum};

/// Searches for the stored 2048 boards again.
#[derive(Parser)]
struct Arguments {
    /// A new folder. The files get the paths in it that they have in the repository
    folder: PathBuf,
    /// Default: all of them
    parts: Vec<Part>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Needles,
    Brinks,
    Comebacks,
    Openings,
    Screening,
    /// The suite of 12100, apart from `bounds`
    Suite,
    /// The group `bounds` of both suites
    Bounds,
}

/// A path from the root of the repository, and the file's content.
type File = (String, String);

impl Part {
    /// With a `step` above 1, the searches take only every `step`-th mutant, route and round.
    fn files(self, step: usize) -> Vec<File> {
        let table = |name, lines| {
            let path = format!("src/problems/game2048/tables/{name}.txt");
            vec![(path, format!("# Written by tools/derive.\n{lines}"))]
        };
        let cases = |cases: Vec<_>| cases.iter().flat_map(suite::DerivedCase::files).collect();
        match self {
            Self::Needles => table("needles", needles::table(step)),
            Self::Brinks => table("brinks", tables::brinks(step)),
            Self::Comebacks => table("comebacks", comebacks::table(step)),
            Self::Openings => table("openings", tables::openings(step)),
            Self::Screening => table("screening", tables::screening(step)),
            Self::Suite => cases(suite::cases(step)),
            Self::Bounds => cases(
                [5, 10]
                    .into_iter()
                    .flat_map(suite::comeback_cases)
                    .collect(),
            ),
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let Arguments { folder, mut parts } = Arguments::parse();
    if parts.is_empty() {
        parts = Part::value_variants().to_vec();
    }
    fs::create_dir(&folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    for (path, text) in parts.into_iter().flat_map(|part| part.files(1)) {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))?;
        fs::write(path, text)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use banrye::internals::{entries, fast, moves};

    use super::Part::*;
    use super::*;

    #[test]
    #[ignore = "slow; CI runs it"]
    fn a_small_derivation_gives_valid_tables_and_answered_cases() {
        let tables = [Needles, Brinks, Comebacks, Openings, Screening].map(|part| part.files(100));
        for (path, text) in tables.iter().flatten() {
            assert!(entries(text).count() > 1, "{path}");
            assert!(entries(text).all(|(_, board)| board.is_valid()), "{path}");
        }
        for (label, board) in entries(&tables[0][0].1) {
            assert!(needles::is_needle(&board, &moves(label)), "{label}");
        }
        let cases = Suite.files(100);
        assert!(cases.len() >= 3 * 100);
        for [(path, input), (_, expected), _] in cases.as_chunks().0 {
            let answer = fast::answer(&notation::parse_input(input), 5);
            assert_eq!(*expected, format!("{answer}\n"), "{path}");
        }
    }
}
