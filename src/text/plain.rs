//! Keeps other people's output and names from acting on a terminal, a page or a shell.

use std::fmt::Write;

/// Control characters, the marks that reorder or break lines, and what XML cannot carry.
pub(super) fn is_active(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// The text with every active character spelt out, except line ends and tabs.
pub fn plain(text: &str) -> String {
    escaped(text, &['\n', '\t'])
}

/// Like [`plain`], for a name that must stay on its line.
pub fn plain_line(text: &str) -> String {
    escaped(text, &[])
}

fn escaped(text: &str, kept: &[char]) -> String {
    let mut result = String::with_capacity(text.len());
    for character in text.chars() {
        let _ = match u32::from(character) {
            _ if !is_active(character) || kept.contains(&character) => {
                write!(result, "{character}")
            }
            code @ ..0x80 => write!(result, "\\x{code:02x}"),
            code => write!(result, "\\u{code:04x}"),
        };
    }
    result
}

/// At most `max` characters, with an ellipsis for the rest.
pub fn clip(text: &str, max: usize) -> String {
    match text.char_indices().nth(max) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The bytes as text; if there are more than `max`, their beginning and end.
pub fn excerpt(bytes: &[u8], max: usize) -> String {
    let text = String::from_utf8_lossy;
    if bytes.len() <= max {
        return text(bytes).into_owned();
    }
    format!(
        "{}\n…\n{}",
        text(&bytes[..max / 2]),
        text(&bytes[bytes.len() - max / 2..])
    )
}

/// How many lines the bytes have, if [`excerpt`] leaves some of them out.
pub fn lines_if_cut(bytes: &[u8], max: usize) -> Option<usize> {
    (bytes.len() > max).then(|| bytes.split_inclusive(|&byte| byte == b'\n').count())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn active_characters_are_spelt_out() {
        assert_eq!(
            plain("a\x1b[0m\r\0\u{9b}\u{202e}\n반"),
            "a\\x1b[0m\\x0d\\x00\\u009b\\u202e\n반"
        );
        assert_eq!(plain_line("a\nb"), "a\\x0ab");
    }

    #[test]
    fn an_excerpt_keeps_both_ends() {
        assert_eq!(excerpt(b"0123456789", 4), "01\n…\n89");
    }
}
