//! `solve`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::exit::Exit;
use super::setup::Setup;
use super::stdin::open_input;
use crate::cases::keep_input;
use crate::disk::{MAX_INPUT_MB, for_each_line, read_stream};
use crate::model::{Error, Result, SCHEMA, no_reference};
use crate::problems::game2048::{
    Board, BoardReader, Direction, Game, parse_moves, played, solution,
};
use crate::report::json::List;
use crate::report::stdout;
use crate::report::terminal::{self, PLAIN, Page};
use crate::text::{either, say};

/// The arguments of `solve`.
#[derive(Args)]
pub struct SolveArgs {
    #[arg(help = either("Default: standard input", "기본값: 표준 입력"))]
    file: Option<PathBuf>,
    #[arg(long, help = either("Draw a shortest best sequence of moves", "답에 이르는 가장 짧은 이동 순서를 그려 줍니다"))]
    explain: bool,
    #[arg(long, value_name = "MOVES", conflicts_with = "explain", help = either("Draw these moves, such as ULDR or up,left", "직접 고른 이동 순서를 그려 줍니다 (예: ULDR, 상좌하우)"))]
    play: Option<String>,
}

/// What is printed for each board.
enum Show {
    Answer,
    BestMoves,
    Moves(Vec<Direction>),
}

pub fn run(setup: &Setup, arguments: &SolveArgs) -> Result<Exit> {
    let file = arguments.file.as_deref();
    let show = match &arguments.play {
        Some(moves) => Show::Moves(parse_moves(moves).map_err(|error| error.at("--play"))?),
        None if arguments.explain => Show::BestMoves,
        None => Show::Answer,
    };
    let solved = match (setup.problem.game(), &show) {
        (Ok(game), _) if setup.json => stdout::print_data(|out| print_json(out, game, file, &show)),
        (Ok(game), Show::Answer) => stdout::print_data(|out| print_text(out, game, file, &show)),
        (Ok(game), _) => stdout::print(|out| print_text(out, game, file, &show)),
        (Err(only_built_in), Show::BestMoves) => Err(only_built_in.at("--explain")),
        (Err(only_built_in), Show::Moves(_)) => Err(only_built_in.at("--play")),
        (Err(_), Show::Answer) => whole_input(setup, file)
            .map_err(|error| keep_input(error, &setup.problem.save_folder(None))),
    };
    solved.map(|()| Exit::Passed)
}

fn print_json(out: &mut dyn Write, game: Game, file: Option<&Path>, show: &Show) -> io::Result<()> {
    let mut list = List::begin(out, &json!({"schema": SCHEMA}), "answers")?;
    let outcome = for_each_board(out, file, |out, board| match show {
        Show::Answer => list.add(out, &game.best(board)),
        Show::BestMoves => list.add(out, &game.walkthrough(board)),
        Show::Moves(moves) => list.add(out, &game.play(board, moves)),
    });
    list.end_with(out, outcome)
}

fn print_text(out: &mut dyn Write, game: Game, file: Option<&Path>, show: &Show) -> io::Result<()> {
    let mut gap = "";
    for_each_board(out, file, |out, board| {
        let mut page = Page::default();
        let section = match show {
            Show::Answer => return writeln!(out, "{}", game.best(board)),
            Show::BestMoves => {
                let walkthrough = game.walkthrough(board);
                page.line(PLAIN, &walkthrough.answer.to_string());
                solution(&walkthrough)
            }
            Show::Moves(moves) => played(&game.play(board, moves), game.moves),
        };
        terminal::section(&mut page, &section);
        write!(out, "{}{page}", std::mem::replace(&mut gap, "\n"))
    })
}

fn for_each_board(
    out: &mut dyn Write,
    file: Option<&Path>,
    mut print: impl FnMut(&mut dyn Write, &Board) -> io::Result<()>,
) -> io::Result<()> {
    let (stream, name) = open_input(file)?;
    let at_file = |error: Error| error.at(name.display());
    let (mut reader, mut has_answered) = (BoardReader::default(), false);
    for_each_line(stream, name, |number, line, has_more| {
        if let Some(board) = reader.read(number, line).map_err(at_file)? {
            print(out, &board)?;
            has_answered = true;
        }
        // Somebody may be waiting for this answer before they send the next board.
        if has_more { Ok(()) } else { out.flush() }
    })?;
    reader.finish().map_err(at_file)?;
    if !has_answered {
        return Err(at_file(no_input()).into());
    }
    Ok(())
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
