//! Words of a command line, as the user's shell writes them.

use std::ffi::OsStr;
use std::fmt::Write;

use super::plain::{is_active, plain_line};

/// `None` if a quote is not closed. On Windows, a backslash is part of a path, and escapes nothing.
pub fn shell_words(line: &str) -> Option<Vec<String>> {
    if !cfg!(windows) {
        return shlex::split(line);
    }
    // No command line can hold this character.
    let words = shlex::split(&line.replace('\\', "\u{1}"))?;
    Some(
        words
            .iter()
            .map(|word| word.replace('\u{1}', "\\"))
            .collect(),
    )
}

/// The name as one word of a shell command. It need not be UTF-8.
pub fn shell_word_of(name: &OsStr) -> String {
    if cfg!(windows) {
        return powershell_word(&name.to_string_lossy());
    }
    let mut word = String::new();
    for chunk in name.as_encoded_bytes().utf8_chunks() {
        if !chunk.valid().is_empty() {
            word += &shell_word(chunk.valid());
        }
        for byte in chunk.invalid() {
            let _ = write!(word, "\"$(printf '\\{byte:o}')\"");
        }
    }
    if word.is_empty() {
        shell_word("")
    } else {
        word
    }
}

fn shell_word(text: &str) -> String {
    if text.chars().any(is_active) {
        return format!(
            "$'{}'",
            plain_line(&text.replace('\\', "\\\\").replace('\'', "\\'"))
        );
    }
    let is_bare = |character: char| character.is_alphanumeric() || "_-./:=+,@".contains(character);
    if !text.is_empty() && text.chars().all(is_bare) {
        return text.to_owned();
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}

/// Unless it needs single quotes, `cmd` reads it in the same way.
fn powershell_word(text: &str) -> String {
    let text = plain_line(text);
    let is_bare = |letter: char| letter.is_alphanumeric() || r"_-./\:=+".contains(letter);
    if !text.is_empty() && text.chars().all(is_bare) {
        return text;
    }
    // A backslash before a closing quote would escape it, and a folder's name needs none.
    let text = text.trim_end_matches('\\');
    if !text.contains(['$', '`', '%', '"', '“', '”', '„']) {
        return format!("\"{text}\"");
    }
    let is_quote = |letter: char| "'‘’‚‛".contains(letter);
    let letters = text
        .chars()
        .flat_map(|letter| std::iter::repeat_n(letter, 1 + usize::from(is_quote(letter))));
    format!("'{}'", String::from_iter(letters))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shell_reads_back_the_same_word() {
        for word in [
            "a.py",
            "a b&c",
            "it's",
            "$(x)`y`!",
            "백준 [1].cpp",
            "",
            "~",
            "*",
        ] {
            assert_eq!(shlex::split(&shell_word(word)).unwrap(), [word]);
        }
        assert_eq!(shell_word("a\n'b"), r"$'a\x0a\'b'");
    }

    #[test]
    fn powershell_expands_nothing() {
        for (text, word) in [
            (r".\풀이\a.py", r".\풀이\a.py"),
            (r"a b&c\", r#""a b&c""#),
            ("$(x)'s.py", "'$(x)''s.py'"),
        ] {
            assert_eq!(powershell_word(text), word);
        }
    }
}
