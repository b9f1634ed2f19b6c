//! Evidence that a program, or a set of samples, is meant for 2048.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use super::game2048::Game;
use crate::build::{Builder, Program, ProgramSpec, RunOptions};
use crate::cases::{StoredCase, as_typed};
use crate::disk::{self, file_name};
use crate::model::compare::{self, TokenRules};
use crate::model::{Ending, Limits, Problem, Result, Run, Solver, Verdict};
use crate::text::pattern;

pub const REFERENCE: &str = "reference";
pub const SAMPLE_BOARD: &str = "3\n2 2 2\n4 4 4\n8 8 8\n";
const SAMPLE_ANSWER: u64 = 16;
/// Each board, with its largest tile. That tile is never in the first row or in a corner of the
/// main diagonal, where a program for another problem would pick it up. The last two need no merge.
const BOARDS: &[(&str, u64)] = &[
    ("3\n8 0 32\n0 256 256\n64 4 16\n", 256),
    ("2\n4 32\n128 32\n", 128),
    ("3\n0 16 2\n512 0 64\n512 8 4\n", 512),
    ("2\n0 0\n64 0\n", 64),
    ("2\n8 2\n1024 4\n", 1024),
];
const TIME_PER_BOARD: Duration = Duration::from_millis(1500);
const MAX_VOTERS: usize = 15;
const MAX_SAMPLES_TRIED: usize = 3;
const MAX_SAMPLES_READ: usize = 50;
/// No board's file is larger.
const MAX_SAMPLE_MB: u64 = 1;

/// How far some samples agree with 12100.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Likeness {
    None,
    /// Inputs such as "1, 4", which many problems have.
    LoneTiles,
    /// Boards with the right answers, but so few that it may be chance.
    Boards,
    Certain,
}

/// An input, and perhaps its answer.
pub type Sample = (Vec<u8>, Option<Vec<u8>>);

/// The first few that are small and can be read.
pub fn read_samples<'c>(cases: impl Iterator<Item = &'c StoredCase>) -> Vec<Sample> {
    let read = |file: &PathBuf| disk::read(file, MAX_SAMPLE_MB).map(as_typed).ok();
    let samples = cases
        .take(MAX_SAMPLES_READ)
        .filter_map(|case| match &case.expected {
            Some(answer) => Some((read(&case.input)?, Some(read(answer)?))),
            None => Some((read(&case.input)?, None)),
        });
    samples.collect()
}

/// A board with no answer counts too, since nothing but a built-in problem could answer it.
pub fn likeness(samples: &[Sample]) -> Likeness {
    let (mut answered, mut tiles, mut boards, mut is_certain) = (0, 0, 0, false);
    for (input, answer) in samples.iter().cloned() {
        answered += usize::from(answer.is_some());
        let Ok(board) = Game::EASY.canonical(input) else {
            continue;
        };
        let Some(answer) = answer else {
            (boards, is_certain) = (boards + 1, true);
            continue;
        };
        if Game::EASY.answer(&board) != Ok(Some(Game::EASY.normalize_answer(answer))) {
            continue;
        }
        is_certain |= board == SAMPLE_BOARD.as_bytes();
        *(if board.starts_with(b"1\n") {
            &mut tiles
        } else {
            &mut boards
        }) += 1;
    }
    match (tiles, boards) {
        _ if 2 * (tiles + boards) < answered => Likeness::None,
        _ if is_certain || boards >= 3 => Likeness::Certain,
        (_, 1..) => Likeness::Boards,
        (1.., 0) if tiles == answered => Likeness::LoneTiles,
        _ => Likeness::None,
    }
}

/// The built-in problem whose number is in the name of the program or of its folder.
pub fn named_game(program: &OsStr) -> Option<Game> {
    let ProgramSpec::Path(path) = ProgramSpec::parse(program) else {
        return None;
    };
    let path = std::path::absolute(path).ok()?;
    path.ancestors().take(2).map(file_name).find_map(|name| {
        let mut numbers = name.split(|letter: char| !letter.is_ascii_digit());
        numbers.find_map(Game::named)
    })
}

/// Runs programs to see what they are for.
pub struct Probe<'a> {
    pub builder: &'a Builder,
    pub programs: &'a [OsString],
}

impl Probe<'_> {
    /// The built-in problem that at least half of the programs are for. One that does not compile
    /// has no vote.
    pub fn game(&self) -> Result<Option<Game>> {
        let named = Vec::from_iter(self.programs.iter().flat_map(|name| named_game(name)));
        if let [first, ..] = named[..]
            && 2 * named.len() >= self.programs.len()
        {
            let is_unanimous = named.iter().all(|game| game.moves == first.moves);
            return Ok(Some(if is_unanimous { first } else { Game::EASY }));
        }
        let voters = self.voters();
        let (mut lead, mut has_any) = (0, false);
        for (left, name) in (0..voters.len() as isize).rev().zip(voters) {
            let vote = match name {
                _ if name == REFERENCE || named_game(name).is_some() => Some(true),
                _ => self.with_program(name, plays_2048)?.flatten(),
            };
            lead += vote.map_or(0, |is_for| if is_for { 1 } else { -1 });
            has_any |= vote == Some(true);
            if has_any && lead >= left || lead < -left {
                break;
            }
        }
        Ok((has_any && lead >= 0).then_some(Game::EASY))
    }

    /// Whether some program gives the answer to one of the smallest samples.
    pub fn passes_any(&self, samples: &[Sample]) -> Result<bool> {
        // A solution of 2048 passes its own boards, and a lone tile, in any set of samples.
        let telling = samples
            .chunks(1)
            .filter(|one| likeness(one) == Likeness::None)
            .flatten();
        let mut samples =
            Vec::from_iter(telling.flat_map(|(input, answer)| Some((input, answer.as_ref()?))));
        samples.retain(|(_, answer)| !answer.is_empty());
        samples.sort_by_key(|(input, _)| input.len());
        let passes = |program: &Program| {
            for (input, answer) in samples.iter().take(MAX_SAMPLES_TRIED) {
                let run = run(program, input)?;
                if TokenRules::default().compare(answer, &run.stdout) == Verdict::Ac {
                    return Ok(true);
                }
                if is_out_of_time(&run) {
                    break;
                }
            }
            Ok(false)
        };
        let mut passing = 0;
        let voters = self.voters();
        for name in voters.iter().filter(|name| **name != REFERENCE) {
            passing += usize::from(self.with_program(name, passes)? == Some(true));
            if passing >= voters.len().div_ceil(4) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Of a large class, a few from all over the list.
    fn voters(&self) -> Vec<&OsString> {
        let step = self.programs.len().div_ceil(MAX_VOTERS).max(1);
        self.programs.iter().step_by(step).collect()
    }

    /// `None` if it cannot be built, which the command itself will report.
    fn with_program<T>(
        &self,
        name: &OsStr,
        work: impl Fn(&Program) -> Result<T>,
    ) -> Result<Option<T>> {
        let options = RunOptions {
            header_folders: Vec::from_iter(self.builder.testlib().map(Path::to_owned)),
            ..RunOptions::new(Limits {
                time: TIME_PER_BOARD,
                ..Game::EASY.limits()
            })
        };
        let program = self.builder.prepare(&ProgramSpec::parse(name), &options);
        program.ok().as_ref().map(work).transpose()
    }
}

/// However wrong a solution is, it mostly prints a tile that is no smaller than the largest. A
/// crash says nothing, since solutions of 2048 crash too. `None` if it does not compile.
fn plays_2048(program: &Program) -> Result<Option<bool>> {
    let sample = run(program, SAMPLE_BOARD.as_bytes())?;
    if sample.ending == Ending::NotCompiled {
        return Ok(None);
    }
    let passes_sample = printed_numbers(&sample, 8).contains(&SAMPLE_ANSWER);
    let (mut tiles, mut others) = (0, 0);
    let mut count = |run: &Run, largest: u64| {
        let numbers = printed_numbers(run, largest);
        let is_tile =
            |number: &u64| number.is_power_of_two() && (largest..=largest << 10).contains(number);
        if numbers.iter().any(is_tile) {
            tiles += 1;
        } else if run.ending == Ending::Clean && !(passes_sample && numbers == [SAMPLE_ANSWER; 3]) {
            others += 1;
        }
        (tiles, others)
    };
    let (mut score, mut is_slow) = (count(&sample, 8), is_out_of_time(&sample));
    for (board, largest) in BOARDS {
        if is_slow || score.0 >= score.1 + 3 || score.1 >= 4 || passes_sample && score == (2, 0) {
            break;
        }
        let run = run(program, board.as_bytes())?;
        (score, is_slow) = (count(&run, *largest), is_out_of_time(&run));
    }
    let (tiles, others) = score;
    Ok(Some(
        tiles >= 2 && tiles + usize::from(passes_sample) > others || passes_sample && others == 0,
    ))
}

/// The first, the last and the largest, since an answer may stand among debugging output. In a long
/// output the largest must be a new tile, or any program that prints its input would pass.
fn printed_numbers(run: &Run, largest_tile: u64) -> Vec<u64> {
    let numbers = compare::tokens(&run.stdout).filter_map(|token| {
        let token = str::from_utf8(token).ok()?.trim_end_matches(".0");
        token.rsplit([':', '=']).next()?.parse::<u64>().ok()
    });
    let numbers = Vec::from_iter(numbers);
    let largest = numbers
        .iter()
        .max()
        .filter(|&&number| number > largest_tile || numbers.len() <= 3);
    let chosen = [numbers.first(), numbers.last(), largest];
    chosen.into_iter().flatten().copied().collect()
}

fn is_out_of_time(run: &Run) -> bool {
    matches!(run.ending, Ending::OverTime | Ending::Idle)
}

/// A program that reads a file such as `input.txt` finds the input there too.
fn run(program: &Program, input: &[u8]) -> Result<Run> {
    let source = program.source().map_or("", |source| source.text);
    let names = pattern(r#"["']([^"'\n]+\.(?:txt|in|inp))["']"#);
    let names = names.captures_iter(source).filter_map(|found| found.get(1));
    let is_inside = |path: &&Path| {
        let mut parts = path.components();
        parts.all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
    };
    let files = Vec::from_iter(
        names
            .map(|name| Path::new(name.as_str()))
            .filter(is_inside)
            .take(4),
    );
    if files.is_empty() {
        return program.run_within(input, TIME_PER_BOARD);
    }
    let lay_out = |folder: &Path| {
        for file in files.iter().map(|file| folder.join(file)) {
            let _ = fs::create_dir_all(file.parent().unwrap_or(folder))
                .and_then(|()| fs::write(&file, input));
        }
        Ok(Vec::new())
    };
    Ok(program.run_with(input, lay_out, |_| ())?.0)
}
