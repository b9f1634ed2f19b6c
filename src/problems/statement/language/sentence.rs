//! A sentence whose formulas and quotations are replaced by single characters, so that regular
//! expressions can find phrases in it.

use std::collections::BTreeSet;

use super::expr::{Chain, Expr, Function};
use super::parser::Parser;
use super::regex;
use super::token::{Kind, Token, tokens};

/// A piece is written as a private character: its class and then its number in the sentence.
const FIRST_MARK: u32 = 0xe000;
const MAX_PIECES: u32 = 0x100;
const VARIABLE: u32 = 0;
const CONSTANT: u32 = 1;
const OTHER_TERM: u32 = 2;
const CHAIN: u32 = 3;
const QUOTATION: u32 = 4;

#[derive(Debug)]
pub enum Piece {
    Term(Expr),
    Chain(Chain),
    Quotation(String),
}

impl Piece {
    /// Its value, if it is a constant or a quoted number.
    pub fn number(&self) -> Option<i128> {
        match self {
            Self::Term(term) => term.constant(),
            Self::Quotation(text) => text.parse().ok(),
            Self::Chain(_) => None,
        }
    }
}

#[derive(Debug)]
pub struct Sentence {
    pub text: String,
    /// The text in lower case, with a mark for each piece.
    pub shape: String,
    pieces: Vec<Piece>,
}

/// Writes out the classes that a pattern may name: `<V>` is a variable, a list or a length, `<N>` a
/// constant, `<X>` any term, `<C>` a chain of comparisons, `<Q>` a quotation, and `<VS>` variables
/// joined by commas or "and".
pub fn with_classes(pattern: &str) -> String {
    let classes = [
        ("<V>", VARIABLE, VARIABLE),
        ("<N>", CONSTANT, CONSTANT),
        ("<X>", VARIABLE, OTHER_TERM),
        ("<C>", CHAIN, CHAIN),
        ("<Q>", QUOTATION, QUOTATION),
    ];
    let pattern = pattern.replace("<VS>", "<V>(?:(?:,? and |, ?| ?[과와] ?| 그리고 | )<V>)*");
    classes
        .into_iter()
        .fold(pattern, |pattern, (name, first, last)| {
            pattern.replace(
                name,
                &format!("[{}-{}]", mark(first, 0), mark(last, MAX_PIECES - 1)),
            )
        })
}

fn mark(class: u32, number: u32) -> char {
    char::from_u32(FIRST_MARK + class * MAX_PIECES + number).unwrap_or(' ')
}

pub fn sentences(text: &str, vocabulary: &BTreeSet<String>) -> Vec<Sentence> {
    let mut sentences = Vec::new();
    for line in text.lines() {
        let tokens = tokens(line);
        let mut rest = &tokens[..];
        while !rest.is_empty() {
            let own;
            (own, rest) = rest.split_at(sentence_length(rest));
            let end = rest.first().map_or(line.len(), |next| next.offset);
            sentences.push(Sentence::new(&line[own[0].offset..end], own, vocabulary));
        }
    }
    sentences
}

/// A bracket after the full stop, which often holds the bounds, belongs to the sentence.
fn sentence_length(tokens: &[Token<'_>]) -> usize {
    let (mut depth, mut has_ended) = (0_usize, false);
    for (place, token) in tokens.iter().enumerate() {
        if has_ended && depth == 0 && token.text != "(" && token.text != "." {
            return place;
        }
        match token.text {
            "(" => depth += 1,
            ")" => depth = depth.saturating_sub(1),
            "." if depth == 0 && place > 0 && !token.follows_space => {
                let is_abbreviation = place > 1
                    && tokens[place - 2].text == "."
                    && tokens[place - 1].kind == Kind::Word;
                let next = tokens.get(place + 1);
                let is_apart =
                    next.is_none_or(|next| next.follows_space) || tokens[place - 1].text == "다";
                has_ended |= is_apart && !is_abbreviation;
            }
            _ => {}
        }
    }
    tokens.len()
}

impl Sentence {
    fn new(text: &str, tokens: &[Token<'_>], vocabulary: &BTreeSet<String>) -> Self {
        let parser = Parser::new(tokens, vocabulary);
        let (mut shape, mut pieces, mut at) = (String::new(), Vec::new(), 0);
        while let Some(token) = tokens.get(at) {
            if token.follows_space && at > 0 {
                shape.push(' ');
            }
            let number = pieces.len() as u32;
            let found = match token.kind {
                _ if number == MAX_PIECES => None,
                Kind::Quotation => {
                    Some((Piece::Quotation(unquoted(token.text).to_owned()), at + 1))
                }
                _ => (parser
                    .chain(at)
                    .map(|(chain, end)| (Piece::Chain(chain), end)))
                .or_else(|| parser.term(at).map(|(term, end)| (Piece::Term(term), end))),
            };
            if let Some((piece, end)) = found {
                shape.push(mark(class(&piece), number));
                pieces.push(piece);
                at = end;
            } else {
                shape += &token.text.to_lowercase();
                at += 1;
            }
        }
        let text = regex!(r"([_^])\{(\w+)\}").replace_all(text.trim(), "$1$2");
        let text = Vec::from_iter(text.split_whitespace()).join(" ");
        Self {
            text,
            shape,
            pieces,
        }
    }

    /// The pieces in a part of the shape, each with its offset in that part.
    pub fn pieces_in<'a>(&'a self, part: &'a str) -> impl Iterator<Item = (usize, &'a Piece)> {
        part.char_indices().filter_map(|(offset, letter)| {
            let code = u32::from(letter).checked_sub(FIRST_MARK)?;
            let piece = self.pieces.get((code % MAX_PIECES) as usize)?;
            (code / MAX_PIECES <= QUOTATION).then_some((offset, piece))
        })
    }

    pub fn terms_in(&self, part: &str) -> Vec<Expr> {
        let terms = self.pieces_in(part).filter_map(|(_, piece)| match piece {
            Piece::Term(term) => Some(term.clone()),
            _ => None,
        });
        terms.collect()
    }

    pub fn terms(&self) -> Vec<Expr> {
        self.terms_in(&self.shape)
    }

    /// Each with its offset in the shape.
    pub fn chains(&self) -> impl Iterator<Item = (usize, &Chain)> {
        self.pieces_in(&self.shape)
            .filter_map(|(offset, piece)| match piece {
                Piece::Chain(chain) => Some((offset, chain)),
                _ => None,
            })
    }

    pub fn quotations(&self) -> impl Iterator<Item = &str> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Quotation(text) => Some(text.as_str()),
            _ => None,
        })
    }
}

fn class(piece: &Piece) -> u32 {
    match piece {
        Piece::Chain(_) => CHAIN,
        Piece::Quotation(_) => QUOTATION,
        Piece::Term(term) if term.names().is_empty() => CONSTANT,
        Piece::Term(Expr::Binary(..) | Expr::Call(Function::Min | Function::Max, _)) => OTHER_TERM,
        Piece::Term(_) => VARIABLE,
    }
}

/// Fixed text may be in quotes and in backticks at once.
fn unquoted(text: &str) -> &str {
    match text.as_bytes() {
        [open @ (b'`' | b'"' | b'\''), _, .., close] if open == close => {
            unquoted(&text[1..text.len() - 1])
        }
        _ => text,
    }
}
