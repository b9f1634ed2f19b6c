//! 2048 as a problem that the engine can judge.

use std::time::Duration;

use include_dir::{Dir, File, include_dir};

use super::board::{Board, Direction, MAX_SIDE, tile_value};
use super::findings::{Playthrough, Walkthrough};
use super::generate::{GENERATORS, Generator, MIX};
use super::parse::parse_one;
use super::{diagnose, explain, fast, shrink, wording};
use crate::disk::natural_order;
use crate::model::{
    Ask, Case, Diagnoser, Error, Evidence, Explainer, Explanation, Findings, GeneratorOptions,
    Inputs, Judgement, Limits, Observation, Problem, Result, RunReport, ShrinkDriver, Shrinker,
    Stopped, Test, compare, unknown_generator,
};
use crate::text::{decode, either, say, words};

static EASY_CASES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/cases/12100");
static HARD_CASES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/cases/12094");

/// The `case.toml` of a built-in case.
#[derive(serde::Deserialize)]
struct Reasons {
    reason: String,
    reason_ko: String,
}

/// One of the two built-in problems.
#[derive(Clone, Copy)]
pub struct Game {
    name: &'static str,
    pub moves: usize,
    cases: &'static Dir<'static>,
}

impl Game {
    pub const EASY: Self = Self {
        name: "12100",
        moves: 5,
        cases: &EASY_CASES,
    };
    const HARD: Self = Self {
        name: "12094",
        moves: 10,
        cases: &HARD_CASES,
    };

    pub fn named(name: &str) -> Option<Self> {
        [Self::EASY, Self::HARD]
            .into_iter()
            .find(|game| game.name == name)
    }

    pub fn best(&self, board: &Board) -> u32 {
        tile_value(fast::best_tile(board, self.moves))
    }

    pub fn walkthrough(&self, board: &Board) -> Walkthrough {
        explain::walkthrough(board, self.moves)
    }

    pub fn play(&self, board: &Board, route: &[Direction]) -> Playthrough {
        explain::playthrough(board, route, self.moves)
    }

    fn case(&self, folder: &'static Dir<'_>) -> Case<'_> {
        let file = |name| {
            folder
                .get_file(folder.path().join(name))
                .map(File::contents)
        };
        let reasons = file("case.toml").and_then(|text| toml::from_slice::<Reasons>(text).ok());
        let reason = reasons.map(|both| either(both.reason, both.reason_ko));
        let (input, expected) = (file("input.txt").unwrap_or_default(), file("expected.txt"));
        let name = folder.path().display().to_string();
        Case::new(name, reason, input.len() as u64, move || {
            self.checked_against_reference(self.canonical(input.to_vec())?, expected.map(Vec::from))
        })
    }
}

impl Problem for Game {
    fn name(&self) -> &str {
        self.name
    }

    fn limits(&self) -> Limits {
        Limits {
            time: Duration::from_secs(1),
            memory_mb: 512,
            output_mb: 8,
        }
    }

    fn suite(&self) -> Vec<Case<'_>> {
        let folders = self.cases.dirs().flat_map(Dir::dirs);
        let mut cases: Vec<_> = folders.map(|folder| self.case(folder)).collect();
        let is_sample = |case: &Case<'_>| case.name.starts_with("sample");
        cases.sort_by(|left, right| {
            is_sample(right)
                .cmp(&is_sample(left))
                .then_with(|| natural_order(left.name.as_bytes(), right.name.as_bytes()))
        });
        cases
    }

    fn generators(&self) -> Vec<(String, String)> {
        GENERATORS
            .iter()
            .map(|generator| (generator.name.to_owned(), generator.about().to_owned()))
            .collect()
    }

    fn inputs(&self, options: &GeneratorOptions) -> Result<Inputs<'_>> {
        let GeneratorOptions { seed, size, .. } = *options;
        let generator = match &options.generator {
            Some(name) => Generator::named(name).ok_or_else(|| unknown_generator(self, name))?,
            None => &MIX,
        };
        if size.is_some_and(|size| !(1..=MAX_SIDE).contains(&size)) {
            return Err(Error::input(say!(
                "--size must be from 1 to {MAX_SIDE}",
                "--size는 1 이상 {MAX_SIDE} 이하여야 합니다"
            )));
        }
        Ok(Box::new(move |index| {
            Ok(text(&generator.board(self.moves, seed, index, size)))
        }))
    }

    fn canonical(&self, stored: Vec<u8>) -> Result<Vec<u8>> {
        Ok(text(&board(&stored)?))
    }

    fn answer(&self, input: &[u8]) -> Result<Option<Vec<u8>>> {
        Ok(Some(
            format!("{}\n", self.best(&board(input)?)).into_bytes(),
        ))
    }

    fn check(&self, _: &Test, expected: &[u8], output: &[u8]) -> Result<Judgement> {
        Ok(compare::by_lines(expected, output).into())
    }

    fn shrinker(&self) -> &dyn Shrinker {
        self
    }

    fn diagnoser(&self) -> Option<&dyn Diagnoser> {
        Some(self)
    }

    fn explainer(&self) -> Option<&dyn Explainer> {
        Some(self)
    }

    fn sort_key(&self, input: &[u8]) -> [u64; 3] {
        // An invalid board is larger than any other, so shrinking never accepts one.
        board(input).map_or([u64::MAX; 3], |board| board.sort_key())
    }

    fn normalize_answer(&self, stored: Vec<u8>) -> Vec<u8> {
        let words: Vec<_> = words(&decode(&stored))
            .map(|(_, word)| word.to_owned())
            .collect();
        format!("{}\n", words.join(" ")).into_bytes()
    }
}

impl Shrinker for Game {
    fn shrink(
        &self,
        input: &[u8],
        _: Option<&Inputs<'_>>,
        driver: &mut dyn ShrinkDriver,
    ) -> std::result::Result<(), Stopped> {
        let board = board(input).map_err(|_| Stopped)?;
        shrink::shrink(&board, self.moves, &mut |boards| {
            driver.first_failing(&mut boards.iter().map(text))
        })
    }
}

impl Diagnoser for Game {
    fn diagnose(
        &self,
        failing: &[u8],
        seen: &[Observation],
        passed: &mut dyn Iterator<Item = Vec<u8>>,
        ask: &mut Ask<'_>,
        findings: &mut Findings,
    ) -> Result<()> {
        let number = |output: &Option<Vec<u8>>| compare::number(output.as_deref()?);
        let seen = seen
            .iter()
            .map(|(input, output)| Ok((board(input)?, number(output))))
            .collect::<Result<Vec<_>>>()?;
        let mut passed = passed.flat_map(|input| board(&input));
        let mut ask = |boards: &[Board]| {
            Ok(ask(boards.iter().map(text).collect())?
                .iter()
                .map(number)
                .collect())
        };
        let failing = board(failing)?;
        let found = diagnose::diagnose(self.moves, &failing, &seen, &mut passed, &mut ask)?;
        findings.add(&found);
        Ok(())
    }
}

impl Explainer for Game {
    fn describe_input(&self, input: &[u8], findings: &mut Findings) {
        if let Ok(board) = board(input) {
            findings.add(&serde_json::json!({"walkthrough": self.walkthrough(&board)}));
        }
    }

    fn explain(&self, evidence: &Evidence) -> Explanation {
        wording::explain(evidence, self.moves)
    }

    fn remark(&self, evidence: &Evidence, run: &RunReport) -> Option<String> {
        let answer = wording::walkthrough_in(&evidence.findings)?.answer;
        Some(if compare::number(run.output.as_bytes())? > answer.into() {
            say!("too high", "정답보다 큽니다")
        } else {
            say!("too low", "정답보다 작습니다")
        })
    }
}

fn board(input: &[u8]) -> Result<Board> {
    parse_one(&decode(input))
}

fn text(board: &Board) -> Vec<u8> {
    board.to_string().into_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_case_has_both_reasons_and_the_references_answer() {
        for game in [Game::EASY, Game::HARD] {
            let suite = game.suite();
            assert!((1..=200).contains(&suite.len()) && suite[0].name.starts_with("sample"));
            for case in suite {
                assert!(
                    case.reason.is_some()
                        && game.cases.contains(format!("{}/expected.txt", case.name)),
                    "{}",
                    case.name
                );
                (case.load)().unwrap();
            }
        }
    }
}
