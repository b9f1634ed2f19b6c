//! The words, numbers, quotations and signs of a line.

use std::collections::BTreeSet;

use super::copied::SHORT_WORDS;

const MAX_QUOTATION_BYTES: usize = 60;
const COMPARISONS: &str = "≤<≥>=≠";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// In Latin or Greek letters.
    Word,
    Number,
    Quotation,
    /// Any other character, such as a Korean syllable.
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub offset: usize,
    pub follows_space: bool,
}

impl Token<'_> {
    pub fn is_among(&self, symbols: &str) -> bool {
        self.kind == Kind::Symbol && symbols.contains(self.text)
    }

    pub fn is_comparison(&self) -> bool {
        self.is_among(COMPARISONS)
    }
}

pub fn tokens(line: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token<'_>> = Vec::new();
    let mut offset = 0;
    while let Some(letter) = line[offset..].chars().next() {
        let (before, rest) = line.split_at(offset);
        let follows_comparison = tokens.iter().rev().take(2).find(|last| !last.is_among("-"));
        let follows_comparison = follows_comparison.is_some_and(Token::is_comparison);
        let (kind, length) = match letter {
            ' ' => {
                offset += 1;
                continue;
            }
            '0'..='9' => (Kind::Number, number_length(rest, follows_comparison)),
            'A'..='Z' | 'a'..='z' => (Kind::Word, run(rest, u8::is_ascii_alphanumeric)),
            'α'..='ω' => (Kind::Word, letter.len_utf8()),
            _ => match quotation_length(before, rest) {
                Some(length) => (Kind::Quotation, length),
                None => (Kind::Symbol, letter.len_utf8()),
            },
        };
        tokens.push(Token {
            kind,
            text: &rest[..length],
            offset,
            follows_space: before.ends_with(' '),
        });
        offset += length;
    }
    tokens
}

fn run(text: &str, is_wanted: impl Fn(&u8) -> bool) -> usize {
    text.bytes().take_while(is_wanted).count()
}

/// Takes in groups of three digits, but not the second bound of `n≤50,100≤m`.
fn number_length(text: &str, follows_comparison: bool) -> usize {
    let digits = |start: usize| run(&text[start..], u8::is_ascii_digit);
    let mut end = digits(0);
    let has_groups = end <= 3 && !text.starts_with('0');
    while has_groups && text[end..].starts_with([',', ' ']) {
        let start = end + 1 + run(&text[end + 1..], |&byte| byte == b' ');
        let is_round = text[start..].starts_with('0');
        if digits(start) != 3 || start > end + 1 && !is_round {
            break;
        }
        let is_compared = text[start + 3..].trim_start().starts_with(['≤', '<']);
        if !is_round && follows_comparison && is_compared {
            break;
        }
        end = start + 3;
    }
    for mark in ['.', 'e'] {
        if text[end..].starts_with(mark) && digits(end + 1) > 0 {
            end += 1 + digits(end + 1);
        }
    }
    end
}

/// An apostrophe inside a word opens nothing.
fn quotation_length(before: &str, text: &str) -> Option<usize> {
    let mark = *text
        .as_bytes()
        .first()
        .filter(|mark| b"`\"'".contains(mark))?;
    if mark == b'\''
        && before.ends_with(|letter: char| letter.is_ascii_alphanumeric() || letter == '}')
    {
        return None;
    }
    let mut inside = text.bytes().skip(2).take(MAX_QUOTATION_BYTES);
    Some(inside.position(|byte| byte == mark)? + 3)
}

/// The longer words that inequalities use as variables, as in `1 ≤ width, height ≤ 100`.
pub fn vocabulary(text: &str) -> BTreeSet<String> {
    let mut words = BTreeSet::new();
    for line in text.lines() {
        let tokens = tokens(line);
        let is_text = |token: &Token<'_>| !token.is_comparison() && !token.is_among(",*+-/|^{}_");
        let is_operand = |token: &Token<'_>| [Kind::Word, Kind::Number].contains(&token.kind);
        let formulas = tokens.chunk_by(|left, right| {
            !(is_text(left) && is_text(right))
                && [left, right]
                    .into_iter()
                    .all(|one| is_operand(one) || !is_text(one))
        });
        for formula in formulas.filter(|formula| formula.iter().any(|one| one.is_among("≤<≥>")))
        {
            // A word at either end may belong to the sentence, unless it touches the sign.
            let last = formula.len() - 1;
            for (place, token) in formula.iter().enumerate() {
                let neighbour = match place {
                    0 => formula.get(1),
                    _ if place == last => formula.get(last - 1),
                    _ => None,
                };
                let is_inside =
                    neighbour.is_none_or(|one| one.is_comparison() || one.is_among("*"));
                if token.kind == Kind::Word
                    && is_inside
                    && !["the", "and", "or", "line", "lines", "of", "integers"]
                        .contains(&token.text)
                {
                    words.insert(token.text.to_owned());
                }
            }
        }
    }
    // `nm` is a product if both its letters are variables.
    let is_product = |word: &&str| {
        word.len() == 2
            && !SHORT_WORDS.contains(word)
            && word
                .chars()
                .all(|letter| words.contains(&letter.to_string()))
    };
    let products = text
        .split(|letter: char| !letter.is_ascii_alphanumeric())
        .filter(is_product);
    let products = Vec::from_iter(products.map(str::to_owned));
    words.extend(products);
    words
}
