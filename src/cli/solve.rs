//! `solve`.

use std::io::{self, Write};
use std::path::Path;

use serde_json::json;

use super::context::{Context, keep_input};
use super::{Exit, output, programs};
use crate::disk::{MAX_INPUT_MB, for_each_line, read_stream};
use crate::model::{Error, Result, SCHEMA};
use crate::problems::game2048::{BoardReader, Game};
use crate::report::json::List;
use crate::report::terminal::{self, PLAIN, Page};
use crate::text::say;

pub fn run(context: &Context<'_>, file: Option<&Path>, explain: bool) -> Result<Exit> {
    let as_json = context.common.json;
    let solved = match context.game() {
        Ok(game) if explain && !as_json => {
            output::print(|out| boards(out, game, file, explain, false))
        }
        Ok(game) => output::print_data(|out| boards(out, game, file, explain, as_json)),
        Err(only_built_in) if explain => Err(only_built_in.at("--explain")),
        Err(_) => whole_input(context, file)
            .map_err(|error| keep_input(error, &context.save_folder(None))),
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
    let (stream, name) = output::open_input(file)?;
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
                (Some(list), true) => list.add(out, &game.explain(&board))?,
                (None, true) => {
                    let (mut page, walkthrough) = (Page::default(), game.explain(&board));
                    page.line(PLAIN, &walkthrough.answer.to_string());
                    terminal::walkthrough(&mut page, &walkthrough);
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

fn whole_input(context: &Context<'_>, file: Option<&Path>) -> Result<()> {
    let (stream, name) = output::open_input(file)?;
    let stored = Some(read_stream(stream, name, MAX_INPUT_MB)?)
        .filter(|stored| !stored.is_empty())
        .ok_or_else(no_input);
    let input = stored
        .and_then(|stored| context.problem().canonical(stored))
        .map_err(|error| error.at(name.display()))?;
    let answer = programs::answer(context.problem(), &input)?.stdout;
    if context.common.json {
        return output::print_json(json!({"answers": [String::from_utf8_lossy(&answer)]}));
    }
    output::print_data(|out| out.write_all(&answer))
}

fn no_input() -> Error {
    Error::input(say!("the input is empty", "입력이 비어 있습니다"))
}
