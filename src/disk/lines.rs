//! Text of any length, a line at a time.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use super::{MAX_INPUT_MB, cannot_read, read_stream};
use crate::model::Error;
use crate::text::{decode, say};

const MAX_LINE_BYTES: u64 = 1 << 20;

/// Calls `each` with every line's number and text, and whether more text is already at hand.
pub fn for_each_line<E: From<Error>>(
    stream: impl Read,
    name: &Path,
    mut each: impl FnMut(usize, &str, bool) -> Result<(), E>,
) -> Result<(), E> {
    let mut stream = BufReader::with_capacity(64 << 10, stream);
    let start = stream
        .fill_buf()
        .map_err(|cause| cannot_read(name, cause))?;
    // Lines of UTF-16, or lines that end in CR alone, cannot be told apart before decoding.
    if start.contains(&0)
        || start.starts_with(&[0xff])
        || start.starts_with(&[0xfe])
        || start.contains(&b'\r') && !start.contains(&b'\n')
    {
        let text = decode(&read_stream(stream, name, MAX_INPUT_MB)?);
        return (1..)
            .zip(text.lines())
            .try_for_each(|(number, line)| each(number, line, true));
    }
    let mut line = Vec::new();
    for number in 1.. {
        line.clear();
        match (&mut stream)
            .take(MAX_LINE_BYTES + 1)
            .read_until(b'\n', &mut line)
            .map_err(|cause| cannot_read(name, cause))? as u64
        {
            0 => break,
            1..=MAX_LINE_BYTES => {}
            _ => {
                return Err(Error::input(say!(
                    "line {number} is too long: the limit is 1 MB",
                    "{number}번째 줄이 너무 깁니다. 한도는 1 MB입니다"
                ))
                .at(name.display())
                .into());
            }
        }
        let has_more = !stream.buffer().is_empty();
        match str::from_utf8(&line) {
            Ok(text) => each(number, text, has_more)?,
            Err(_) => each(number, &decode(&line), has_more)?,
        }
    }
    Ok(())
}
