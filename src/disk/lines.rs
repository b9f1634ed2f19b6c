//! Text of any length, a line at a time.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use super::cannot_read;
use crate::model::Error;
use crate::text::{encoding_of, say};

const MAX_LINE_BYTES: usize = 1 << 20;

/// Calls `each` with every line's number and text, and whether more text is already at hand.
pub fn for_each_line<E: From<Error>>(
    stream: impl Read,
    name: &Path,
    mut each: impl FnMut(usize, &str, bool) -> Result<(), E>,
) -> Result<(), E> {
    let mut stream = BufReader::with_capacity(64 << 10, stream);
    let (mut decoder, mut text) = (None, String::new());
    let (mut number, mut follows_return) = (1, false);
    loop {
        let bytes = stream
            .fill_buf()
            .map_err(|cause| cannot_read(name, cause))?;
        let (length, is_last) = (bytes.len(), bytes.is_empty());
        let decoder = decoder.get_or_insert_with(|| encoding_of(bytes, false).new_decoder());
        text.reserve(decoder.max_utf8_buffer_length(length).unwrap_or_default());
        let _ = decoder.decode_to_string(bytes, &mut text, is_last);
        stream.consume(length);
        let mut rest = text.as_str();
        while let Some(end) = rest.find(['\r', '\n']) {
            let (line, after) = rest.split_at(end + 1);
            // CRLF is one line end, even if it comes in two pieces.
            if !(follows_return && line == "\n") {
                each(number, line, !after.trim_ascii_start().is_empty())?;
                number += 1;
            }
            (follows_return, rest) = (line.ends_with('\r'), after);
        }
        if rest.len() > MAX_LINE_BYTES {
            let message = say!(
                "too large to read: line {number} is too long, and the limit is 1 MB",
                "{number}번째 줄이 너무 깁니다. 한도는 1 MB입니다"
            );
            return Err(Error::input(message).at(name.display()).into());
        }
        if is_last {
            return if rest.is_empty() {
                Ok(())
            } else {
                each(number, rest, false)
            };
        }
        text.drain(..text.len() - rest.len());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_the_same_wherever_the_stream_is_cut() {
        let text = "\u{feff}반례\r\n\r\n2\r4\n8";
        let wide = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
        for bytes in [text.as_bytes(), &wide] {
            for cut in 0..bytes.len() {
                let mut lines = String::new();
                let stream = bytes[..cut].chain(&bytes[cut..]);
                for_each_line::<Error>(stream, Path::new("a"), |number, line, _| {
                    lines += &format!("{number}:{} ", line.trim());
                    Ok(())
                })
                .unwrap();
                assert_eq!(lines, "1:반례 2: 3:2 4:4 5:8 ");
            }
        }
    }
}
