//! `add`.

use std::path::PathBuf;

use serde_json::json;

use super::exit::Exit;
use super::setup::Setup;
use super::stdin::open_input;
use crate::cases::CaseStore;
use crate::disk::{MAX_SOURCE_MB, file_name, read_stream};
use crate::model::{CaseNotes, Error, Problem, Result};
use crate::problems::game2048::paste::{Piece, pieces};
use crate::report::stdout;
use crate::report::terminal::{self, PLAIN, Page, STRONG};
use crate::run::interrupt;
use crate::text::{decode, either, say};
use clap::Args;

#[derive(Args)]
pub struct AddArgs {
    #[arg(help = either("Default: standard input", "기본값: 표준 입력"))]
    file: Option<PathBuf>,
    #[arg(long, value_name = "DIR", help = either("Default: ./counterexamples/PROBLEM, which `test` reads", "기본값: `test`가 읽는 ./counterexamples/문제"))]
    out: Option<PathBuf>,
}

pub fn run(setup: &Setup, AddArgs { file, out }: &AddArgs) -> Result<Exit> {
    let game = setup.problem.game()?;
    let (stream, path) = open_input(file.as_deref())?;
    let name = path.display();
    let text = decode(&read_stream(stream, path, MAX_SOURCE_MB)?);
    interrupt::defer();
    let mut store = CaseStore::open(&setup.problem.save_folder(out.as_deref()));
    let (mut rows, mut added, mut has_refused) = (Vec::new(), Vec::new(), false);
    for piece in pieces(&text) {
        interrupt::check()?;
        match piece {
            Piece::Board { board, line, claim } => {
                let answer = game.best(&board);
                if let Some(claim) = claim.filter(|&claim| claim != u64::from(answer)) {
                    terminal::warn(&say!(
                        "{name}: line {line}: the text claims {claim}, but the answer is {answer}, which is what is stored",
                        "{name}: {line}번째 줄: 글에는 답이 {claim}(으)로 적혀 있지만 실제 정답인 {answer}을(를) 저장합니다"
                    ));
                }
                let notes = CaseNotes {
                    reason: Some(say!(
                        "Pasted from line {line} of {}.",
                        "{}의 {line}번째 줄에서 가져왔습니다.",
                        file_name(path)
                    )),
                    command: None,
                };
                let (folder, is_new) =
                    store.add(&game.solved(board.to_string().into_bytes())?, &notes)?;
                let (folder, state) = (
                    folder.display().to_string(),
                    if is_new {
                        either("added", "추가함")
                    } else {
                        either("already there", "이미 있음")
                    },
                );
                added.push(json!({"case": folder, "answer": answer, "new": is_new}));
                rows.push(vec![
                    (STRONG, state.to_owned()),
                    (PLAIN, folder),
                    (
                        PLAIN,
                        say!(
                            "N = {}, answer {answer}",
                            "N = {}, 정답 {answer}",
                            board.side()
                        ),
                    ),
                ]);
            }
            Piece::Refused(error) => {
                has_refused = true;
                terminal::print_error(&error.at(&name).message);
            }
            Piece::Headless(line) => terminal::warn(&say!(
                "{name}: line {line}: rows with no N above them are skipped",
                "{name}: {line}번째 줄: 위에 N이 없는 행들은 건너뜁니다"
            )),
        }
    }
    if rows.is_empty() && !has_refused {
        return Err(Error::input(say!(
            "no board found: a board is N on a line, and then N rows",
            "보드를 찾지 못했습니다. 보드는 N 한 줄과 그 아래 N개의 행입니다"
        ))
        .at(name));
    }
    let mut page = Page::default();
    page.table("<<<", &rows);
    stdout::print_either(setup.json, &page, json!({"cases": added}))?;
    Ok(Exit::BadInput.when(has_refused))
}
