//! JSON, written a piece at a time.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::Formatter;

use super::whole::{Report, Results};
use crate::model::{BadCase, Error, Header};
use crate::text::plain_line;

/// Also escapes the characters that JSON allows but a terminal would act on.
struct Plain;

impl Formatter for Plain {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        // Of the characters that reach here, only DEL is spelt in a way that JSON lacks.
        out.write_all(plain_line(fragment).replace("\\x7f", "\\u007f").as_bytes())
    }
}

pub fn write(out: &mut dyn Write, report: Report<'_>) -> io::Result<()> {
    #[derive(Serialize)]
    struct Head<'a> {
        #[serde(flatten)]
        header: &'a Header,
        bad_cases: &'a [BadCase],
    }
    match report.results {
        Results::Search(search) => line(out, search),
        Results::Test(test) => {
            let mut list = List::begin(
                out,
                &Head {
                    header: &test.header,
                    bad_cases: &test.bad_cases,
                },
                "programs",
            )?;
            test.programs()
                .try_for_each(|program| list.add(out, &program?))?;
            list.end(out)
        }
    }
}

pub fn line(out: &mut dyn Write, whole: &impl Serialize) -> io::Result<()> {
    value(out, whole).and_then(|()| writeln!(out))
}

fn value(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    Ok(value.serialize(&mut serde_json::Serializer::with_formatter(out, Plain))?)
}

/// An object whose last member is a list, with each item on its own line.
pub struct List {
    separator: &'static str,
}

impl List {
    /// `head` is an object with the other members.
    pub fn begin(out: &mut dyn Write, head: &impl Serialize, key: &str) -> io::Result<Self> {
        let mut opening = Vec::new();
        value(&mut opening, head)?;
        opening.pop();
        out.write_all(&opening)?;
        write!(out, ",\"{key}\":[").map(|()| Self { separator: "\n" })
    }

    pub fn add(&mut self, out: &mut dyn Write, item: &impl Serialize) -> io::Result<()> {
        out.write_all(std::mem::replace(&mut self.separator, ",\n").as_bytes())?;
        value(out, item)
    }

    /// Ends the object whole even after an error, which becomes its member `error`.
    pub fn end_with(self, out: &mut dyn Write, outcome: io::Result<()>) -> io::Result<()> {
        let Err(error) = outcome else {
            return self.end(out);
        };
        if let Some(cause) = error
            .get_ref()
            .and_then(|cause| cause.downcast_ref::<Error>())
        {
            write!(out, "\n],\"error\":")?;
            value(out, cause)?;
            writeln!(out, "}}")?;
        }
        Err(error)
    }

    pub fn end(self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "\n]}}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn active_characters_are_escaped_and_read_back() {
        let text = "\\x7f\x7f\x1b\u{9b}\u{202e}\"반";
        let mut out = Vec::new();
        value(&mut out, &text).unwrap();
        assert_eq!(
            String::from_utf8_lossy(&out),
            r#""\\x7f\u007f\u001b\u009b\u202e\"반""#
        );
        assert_eq!(serde_json::from_slice::<String>(&out).unwrap(), text);
    }
}
