//! Splitting a line at every kind of blank that web pages and word processors leave in it.

/// Each word, with its offset in bytes.
pub fn words(line: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_blank = |letter: char| {
        letter.is_whitespace()
            || matches!(letter, '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}')
    };
    let words = line.split(is_blank).filter(|word| !word.is_empty());
    words.map(move |word| (word.as_ptr().addr() - line.as_ptr().addr(), word))
}

/// As in "1 test" and "2 tests".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
