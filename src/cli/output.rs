//! Standard input and output, and report files.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use super::Exit;
use super::arguments::ReportFiles;
use crate::disk::{cannot_read, cannot_write, replace_file};
use crate::model::{Error, Result, SCHEMA};
use crate::report::terminal::Page;
use crate::report::{Report, html, json, junit, terminal};
use crate::text::{plain, say};

/// Help goes to standard output. A refusal may quote an argument, which must stay plain text.
pub fn usage(refusal: &clap::Error) -> Exit {
    let is_plain = std::env::args_os()
        .all(|argument| plain(&argument.to_string_lossy()) == argument.to_string_lossy());
    let _ = if is_plain {
        refusal.print()
    } else {
        write!(io::stderr(), "{}", plain(&refusal.to_string()))
    };
    Exit::BadInput.when(refusal.use_stderr())
}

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

/// A named file, or standard input for none or `-`, and what to call it.
pub fn open_input(file: Option<&Path>) -> Result<(Box<dyn Read>, &Path)> {
    match file.filter(|file| *file != Path::new("-")) {
        Some(file) => Ok((
            Box::new(File::open(file).map_err(|cause| cannot_read(file, cause))?),
            file,
        )),
        None => Ok((Box::new(io::stdin().lock()), Path::new("<stdin>"))),
    }
}

type Format = fn(&mut dyn Write, Report<'_>) -> io::Result<()>;

impl ReportFiles {
    /// Refuses, before any work is done, to write over anything but an earlier report.
    pub fn check(&self) -> Result<()> {
        if self.html.is_some() && self.html == self.junit {
            return Err(Error::input(say!(
                "--html and --junit name the same file",
                "--html과 --junit에 같은 파일을 지정했습니다"
            )));
        }
        for (path, mark, _) in self
            .wanted()
            .filter(|(path, ..)| path.is_file() || path.is_dir())
        {
            let mut start = Vec::new();
            File::open(path)
                .and_then(|file| file.take(512).read_to_end(&mut start))
                .map_err(|cause| cannot_read(path, cause))?;
            if !start.is_empty() && !String::from_utf8_lossy(&start).contains(mark) {
                return Err(Error::input(say!(
                    "exists, and is no report of banrye's; it is left as it is",
                    "이미 있는 파일이고 banrye의 보고서가 아니어서 덮어쓰지 않습니다"
                ))
                .at(path.display()));
            }
        }
        Ok(())
    }

    /// Prints the report and writes its files. `saved` is where a search's find now lies.
    pub fn deliver(&self, report: Report<'_>, as_json: bool, saved: Option<&Path>) -> Result<()> {
        let printed = if as_json {
            print_data(|out| json::write(out, report))
        } else {
            print(|out| terminal::write(out, report, saved))
        };
        self.check()?;
        self.wanted()
            .map(|(path, _, format)| replace_file(path, |out| format(out, report)))
            .fold(printed, Result::and)
    }

    fn wanted(&self) -> impl Iterator<Item = (&Path, &'static str, Format)> {
        let formats = [
            (&self.html, html::MARK, html::write as Format),
            (&self.junit, junit::MARK, junit::write),
        ];
        formats
            .into_iter()
            .filter_map(|(path, mark, format)| Some((path.as_deref()?, mark, format)))
    }
}
