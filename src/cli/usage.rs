//! Parsing the command line, and printing help and usage errors.

use std::io::{self, Write};

use clap::{CommandFactory, FromArgMatches};

use super::arguments::Arguments;
use super::exit::Exit;
use super::replay::Replay;
use crate::text::{plain, set_locale};

pub fn parse() -> Result<(Arguments, Replay), clap::Error> {
    let mut command = Arguments::command();
    let matches = command.try_get_matches_from_mut(std::env::args_os())?;
    let arguments = Arguments::from_arg_matches(&matches)?;
    set_locale(arguments.global.lang);
    Ok((arguments, Replay::new(&command, &matches)))
}

/// Help goes to standard output. A refusal may quote an argument, which must stay plain text.
pub fn print(refusal: &clap::Error) -> Exit {
    let is_plain = std::env::args_os()
        .all(|argument| plain(&argument.to_string_lossy()) == argument.to_string_lossy());
    let _ = if is_plain {
        refusal.print()
    } else {
        write!(io::stderr(), "{}", plain(&refusal.to_string()))
    };
    Exit::BadInput.when(refusal.use_stderr())
}
