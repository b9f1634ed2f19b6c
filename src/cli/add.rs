//! `add`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::{Value, json};

use super::exit::Exit;
use super::setup::{Action, Context, Purpose, Setup};
use super::stdin::open_input;
use crate::cases::paste::{Pasted, page_samples, pasted_cases};
use crate::cases::{CaseStore, keep_input};
use crate::disk::{MAX_SOURCE_MB, file_name, read_stream};
use crate::model::{CaseNotes, Error, ErrorKind, Problem, Result, Test, Verdict, compare};
use crate::problems::game2048::Game;
use crate::problems::game2048::paste::{Piece, pieces};
use crate::problems::package::Place;
use crate::problems::package::samples::Samples;
use crate::problems::{AnyProblem, Choice};
use crate::report::stdout;
use crate::report::terminal::{self, PLAIN, Page, STRONG};
use crate::run::interrupt;
use crate::text::{clip, decode, either, excerpt, say};

/// The arguments of `add`.
#[derive(Args)]
pub struct AddArgs {
    #[arg(help = either("Default: standard input", "기본값: 표준 입력"))]
    file: Option<PathBuf>,
    #[arg(long, value_name = "DIR", help = either("Default: ./counterexamples/PROBLEM, which `test` reads", "기본값: `test`가 읽는 ./counterexamples/문제"))]
    out: Option<PathBuf>,
}

/// One distinct case of the text.
struct Added {
    folder: String,
    is_new: bool,
    /// A number for a board, and otherwise the beginning of the text.
    answer: Value,
    summary: String,
}

/// Saves the cases of one text.
struct Adder<'a> {
    source: &'a Path,
    store: CaseStore,
    /// A case that the text repeats is listed once.
    seen: HashSet<blake3::Hash>,
    added: Vec<Added>,
    has_refused: bool,
}

pub fn run(context: &Context, AddArgs { file, out }: &AddArgs) -> Result<Exit> {
    let (stream, source) = open_input(file.as_deref())?;
    let text = decode(&read_stream(stream, source, MAX_SOURCE_MB)?);
    let setup = setup_for(context, &text)?;
    interrupt::defer();
    let folder = setup.problem.save_folder(out.as_deref());
    let mut adder = Adder {
        source,
        store: CaseStore::of(Some(setup.problem.identity()), &folder),
        seen: HashSet::new(),
        added: Vec::new(),
        has_refused: false,
    };
    let nothing = match &setup.problem {
        AnyProblem::Game(game) => {
            adder.add_boards(*game, &text)?;
            say!(
                "no board found: a board is N on a line, and then N rows",
                "보드를 찾지 못했습니다. 보드는 N 한 줄과 그 아래 N개의 행입니다"
            )
        }
        AnyProblem::Package(package) => {
            adder
                .add_inputs(&**package, &text)
                .map_err(|error| keep_input(error, &folder))?;
            say!("no input found", "입력을 찾지 못했습니다")
        }
    };
    if adder.added.is_empty() && !adder.has_refused {
        return Err(Error::input(nothing).at(source.display()));
    }
    print(&adder.added, setup.json)?;
    Ok(Exit::BadInput.when(adder.has_refused))
}

/// Where nothing names a problem, a page's samples make one, unless they are boards.
fn setup_for(context: &Context, text: &str) -> Result<Setup> {
    let purpose = Purpose {
        action: Action::Other,
        ..Purpose::default()
    };
    let (setup, samples) = (context.setup(&purpose)?, page_samples(text));
    // A post may well claim a wrong answer, but that is a tile too.
    let boards = samples.iter().filter(|sample| {
        let mut pieces = pieces(&sample.input);
        let claim = sample
            .answer
            .as_deref()
            .and_then(|text| compare::number(text.as_bytes()));
        pieces.any(|piece| matches!(piece, Piece::Board { .. }))
            && claim.is_none_or(|claim| claim > 1 && claim.count_ones() == 1)
    });
    if !setup.is_default || samples.is_empty() || 2 * boards.count() > samples.len() {
        return Ok(setup);
    }
    let place = Place::Samples(Samples::none(Path::new(".")).into());
    context.open(Choice::Package(place), &purpose)
}

impl Adder<'_> {
    fn add_boards(&mut self, game: Game, text: &str) -> Result<()> {
        let name = self.source.display();
        for piece in pieces(text) {
            interrupt::check()?;
            match piece {
                Piece::Board { board, line, claim } => {
                    let input = board.to_string().into_bytes();
                    let is_first = self.seen.insert(blake3::hash(&input));
                    if !is_first && claim.is_none() {
                        continue;
                    }
                    let answer = game.best(&board);
                    if let Some(claim) = claim.filter(|&claim| claim != u64::from(answer)) {
                        self.warn_of_claim(line, &claim.to_string(), &answer.to_string());
                    }
                    if is_first {
                        let summary = say!(
                            "N = {}, answer {answer}",
                            "N = {}, 정답 {answer}",
                            board.side()
                        );
                        self.save(&game.solved(input)?, line, answer.into(), summary)?;
                    }
                }
                Piece::Refused(error) => self.refuse(error),
                Piece::RowsWithoutSide(line) => terminal::warn(&say!(
                    "{name}: line {line}: rows with no N above them are skipped",
                    "{name}: {line}번째 줄: 위에 N이 없는 행들은 건너뜁니다"
                )),
            }
        }
        Ok(())
    }

    fn add_inputs(&mut self, problem: &dyn Problem, text: &str) -> Result<()> {
        for pasted in pasted_cases(text) {
            interrupt::check()?;
            let line = pasted.line;
            if !self.seen.insert(blake3::hash(pasted.input.as_bytes())) {
                continue;
            }
            self.store.adds_samples = pasted.answer.is_some();
            match self.test_of(problem, pasted) {
                Ok(test) => {
                    let answer = brief(test.expected.as_deref().unwrap_or_default());
                    let summary = say!("answer {answer}", "정답 {answer}");
                    self.save(&test, line, answer.into(), summary)?;
                }
                Err(error) if error.kind == ErrorKind::Input => {
                    self.refuse(error.at(say!("line {line}", "{line}번째 줄")))
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// The reference answers if there is one, and otherwise the text.
    fn test_of(&self, problem: &dyn Problem, pasted: Pasted) -> Result<Test> {
        let mut test = problem.solved(problem.canonical(pasted.input.into_bytes())?)?;
        match (&test.expected, pasted.answer) {
            (Some(answer), Some(claim)) if !answer.is_empty() => {
                if problem.check(&test, answer, claim.as_bytes())?.verdict == Verdict::Wa {
                    self.warn_of_claim(pasted.line, &brief(claim.as_bytes()), &brief(answer));
                }
            }
            (Some(_), _) => {}
            (None, Some(claim)) => test.expected = Some(claim.into_bytes()),
            (None, None) => {
                return Err(Error::input(say!(
                    "this input has no answer. Write it under a line `Output`, or give --reference",
                    "이 입력의 정답을 알 수 없습니다. `출력`이라는 줄 아래에 정답을 적거나 --reference를 주세요"
                )));
            }
        }
        Ok(test)
    }

    fn save(&mut self, test: &Test, line: usize, answer: Value, summary: String) -> Result<()> {
        let source = file_name(self.source);
        let notes = CaseNotes {
            reason: Some(say!(
                "Pasted from line {line} of {source}.",
                "{source}의 {line}번째 줄에서 가져왔습니다."
            )),
            ..CaseNotes::default()
        };
        let (folder, is_new) = self.store.add(test, &notes)?;
        self.added.push(Added {
            folder: folder.display().to_string(),
            is_new,
            answer,
            summary,
        });
        Ok(())
    }

    fn refuse(&mut self, error: Error) {
        self.has_refused = true;
        terminal::print_error(&error.at(self.source.display()).message);
    }

    fn warn_of_claim(&self, line: usize, claim: &str, answer: &str) {
        let name = self.source.display();
        terminal::warn(&say!(
            "{name}: line {line}: the text claims {claim}, but the answer is {answer}, which is what is stored",
            "{name}: {line}번째 줄: 글에 적힌 답은 {claim}이지만 실제 정답은 {answer}입니다. 실제 정답을 저장합니다"
        ));
    }
}

fn brief(answer: &[u8]) -> String {
    clip(&excerpt(answer, 400).trim().replace('\n', " "), 40)
}

fn print(added: &[Added], as_json: bool) -> Result<()> {
    if as_json {
        let cases = added
            .iter()
            .map(|case| json!({"case": case.folder, "answer": case.answer, "new": case.is_new}));
        return stdout::print_json(json!({"cases": Vec::from_iter(cases)}));
    }
    let mut rows = Vec::new();
    for case in added {
        let state = if case.is_new {
            either("added", "추가함")
        } else {
            either("already there", "이미 있음")
        };
        rows.push(vec![
            (STRONG, state.to_owned()),
            (PLAIN, case.folder.clone()),
            (PLAIN, case.summary.clone()),
        ]);
    }
    let mut page = Page::default();
    page.table("<<<", &rows);
    stdout::print_page(&page)
}
