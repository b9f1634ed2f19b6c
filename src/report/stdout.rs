//! Writing to standard output.

use std::io::{self, BufWriter, Write};

use super::json;
use super::terminal::Page;
use crate::disk::cannot_write;
use crate::model::{Error, Result, SCHEMA};
use crate::text::say;

/// Standard output, with colour only for a terminal. A reader that has left is no error.
pub fn print(fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    print_to(anstream::stdout().lock(), fill)
}

pub fn print_page(page: &Page) -> Result<()> {
    print(|out| write!(out, "{page}"))
}

/// `members` is an object, to which the schema is added.
pub fn print_json(mut members: serde_json::Value) -> Result<()> {
    members["schema"] = SCHEMA.into();
    print_data(|out| json::line(out, &members))
}

pub fn print_either(as_json: bool, page: &Page, members: serde_json::Value) -> Result<()> {
    if as_json {
        print_json(members)
    } else {
        print_page(page)
    }
}

/// Like [`print`] for bytes that must arrive as they are. `fill` may also fail as the judge does.
pub fn print_data(fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    print_to(io::stdout().lock(), fill)
}

fn print_to(stream: impl Write, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, stream);
    let filled = fill(&mut out);
    match filled
        .and(out.flush())
        .map_err(io::Error::downcast::<Error>)
    {
        Err(Ok(error)) => Err(error),
        Err(Err(cause)) if cause.kind() != io::ErrorKind::BrokenPipe => Err(cannot_write(
            say!("standard output", "표준 출력").as_ref(),
            cause,
        )),
        _ => Ok(()),
    }
}
