//! `solve`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::exit::Exit;
use super::setup::Setup;
use super::stdin::open_input;
use crate::cases::keep_input;
use crate::disk::{MAX_INPUT_MB, for_each_line, read_stream};
use crate::model::{Error, Result, SCHEMA, no_reference};
use crate::problems::game2048::{BoardReader, Game, solution};
use crate::report::json::List;
use crate::report::stdout;
use crate::report::terminal::{self, PLAIN, Page};
use crate::text::{either, say};
use clap::Args;

#[derive(Args)]
pub struct SolveArgs {
    #[arg(help = either("Default: standard input", "기본값: 표준 입력"))]
    file: Option<PathBuf>,
    #[arg(long, help = either("Draw a shortest best sequence of moves", "답에 이르는 가장 짧은 이동 순서를 그려 줍니다"))]
    explain: bool,
}

pub fn run(setup: &Setup, arguments: &SolveArgs) -> Result<Exit> {
    let (file, explain) = (arguments.file.as_deref(), arguments.explain);
    let as_json = setup.json;
    let solved = match setup.problem.game() {
        Ok(game) if explain && !as_json => {
            stdout::print(|out| boards(out, game, file, explain, false))
        }
        Ok(game) => stdout::print_data(|out| boards(out, game, file, explain, as_json)),
        Err(only_built_in) if explain => Err(only_built_in.at("--explain")),
        Err(_) => whole_input(setup, file)
            .map_err(|error| keep_input(error, &setup.problem.save_folder(None))),
    };
    solved.map(|()| Exit::Passed)
}

fn boards(
    out: &mut dyn Write,
    game: Game,
    file: Option<&Path>,
    explain: bool,
    as_json: bool,
) -> io::Result<()> {
    let (stream, name) = open_input(file)?;
    let at_file = |error: Error| error.at(name.display());
    let mut list = as_json
        .then(|| List::begin(out, &json!({"schema": SCHEMA}), "answers"))
        .transpose()?;
    let (mut reader, mut has_answered) = (BoardReader::default(), false);
    for_each_line(stream, name, |number, line, has_more| {
        if let Some(board) = reader.read(number, line).map_err(at_file)? {
            match (&mut list, explain) {
                (None, false) => writeln!(out, "{}", game.best(&board))?,
                (Some(list), false) => list.add(out, &game.best(&board))?,
                (Some(list), true) => list.add(out, &game.walkthrough(&board))?,
                (None, true) => {
                    let (mut page, walkthrough) = (Page::default(), game.walkthrough(&board));
                    page.line(PLAIN, &walkthrough.answer.to_string());
                    terminal::section(&mut page, &solution(&walkthrough));
                    write!(out, "{}{page}", if has_answered { "\n" } else { "" })?;
                }
            }
            has_answered = true;
        }
        // Somebody may be waiting for this answer before they send the next board.
        if has_more { Ok(()) } else { out.flush() }
    })?;
    reader.finish().map_err(at_file)?;
    if !has_answered {
        return Err(at_file(no_input()).into());
    }
    list.map_or(Ok(()), |list| list.end(out))
}

fn whole_input(setup: &Setup, file: Option<&Path>) -> Result<()> {
    let (stream, name) = open_input(file)?;
    let stored = Some(read_stream(stream, name, MAX_INPUT_MB)?)
        .filter(|stored| !stored.is_empty())
        .ok_or_else(no_input);
    let input = stored
        .and_then(|stored| setup.problem.canonical(stored))
        .map_err(|error| error.at(name.display()))?;
    let answer = setup.problem.answer(&input)?.ok_or_else(no_reference)?;
    if setup.json {
        return stdout::print_json(json!({"answers": [String::from_utf8_lossy(&answer)]}));
    }
    stdout::print_data(|out| out.write_all(&answer))
}

fn no_input() -> Error {
    Error::input(say!("the input is empty", "입력이 비어 있습니다"))
}
