//! Finds the formulas among the words of a sentence.

use std::cell::Cell;
use std::collections::BTreeSet;

use super::expr::{Chain, Expr, Function, Name, Sign};
use super::token::{Kind, Token};

const MAX_DEPTH: usize = 40;
/// Bounds the backtracking from one place, and the size of a formula.
const MAX_STEPS: usize = 600;
/// After "a", these show that it is a variable and no article.
const AFTER_VARIABLES: &[&str] = &[
    "and",
    "or",
    "is",
    "are",
    "of",
    "has",
    "does",
    "consists",
    "consisting",
    "contains",
    "denoting",
    "in",
    "to",
    "with",
    "over",
    "respectively",
];
const KOREAN_UNITS: &[(&str, i128)] = &[("천", 1000), ("만", 10_000), ("억", 100_000_000)];

/// Each method takes the place of a token, and gives what begins there and the place after it.
pub struct Parser<'a> {
    tokens: &'a [Token<'a>],
    vocabulary: &'a BTreeSet<String>,
    steps: Cell<usize>,
}

type Parsed<T> = Option<(T, usize)>;

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a [Token<'a>], vocabulary: &'a BTreeSet<String>) -> Self {
        let steps = Cell::new(0);
        Self {
            tokens,
            vocabulary,
            steps,
        }
    }

    fn text(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    fn touches(&self, at: usize) -> bool {
        self.tokens
            .get(at)
            .is_some_and(|token| !token.follows_space)
    }

    /// The place after these tokens, if they come next.
    fn after(&self, at: usize, texts: &[&str]) -> Option<usize> {
        let are_next = (at..)
            .zip(texts)
            .all(|(at, text)| self.text(at).eq_ignore_ascii_case(text));
        are_next.then_some(at + texts.len())
    }

    fn skip(&self, at: usize, text: &str) -> usize {
        self.after(at, &[text]).unwrap_or(at)
    }

    pub fn term(&self, at: usize) -> Parsed<Expr> {
        self.steps.set(0);
        self.sum(at, 0)
    }

    pub fn chain(&self, at: usize) -> Parsed<Chain> {
        self.steps.set(0);
        let (first, mut at) = self.group(at)?;
        if first.len() > 1 && !first.iter().all(is_variable) {
            return None;
        }
        let (mut groups, mut signs, mut has_dots) = (vec![first], Vec::new(), false);
        let mut descends = None;
        while let Some((sign, is_down)) = self.sign(at) {
            if is_down.is_some() && *descends.get_or_insert(is_down) != is_down {
                break;
            }
            if self.text(at + 1) == "…" && self.sign(at + 2).is_some() {
                (at, has_dots) = (at + 2, true);
                continue;
            }
            let Some((mut group, mut end)) = self.group(at + 1) else {
                break;
            };
            if !self.is_one_group(&groups, &group, end) {
                (group, end) = self.sum(at + 1, 0).map(|(first, end)| (vec![first], end))?;
            }
            groups.push(group);
            signs.push(sign);
            at = end;
        }
        if descends == Some(Some(true)) {
            groups.reverse();
            signs.reverse();
        }
        (!signs.is_empty()).then_some((
            Chain {
                groups,
                signs,
                has_dots,
            },
            at,
        ))
    }

    /// With whether it descends, if it has a direction.
    fn sign(&self, at: usize) -> Option<(Sign, Option<bool>)> {
        Some(match self.text(at) {
            "<" => (Sign::Less, Some(false)),
            "≤" => (Sign::AtMost, Some(false)),
            ">" => (Sign::Less, Some(true)),
            "≥" => (Sign::AtMost, Some(true)),
            "=" => (Sign::Equals, None),
            "≠" => (Sign::Differs, None),
            _ => return None,
        })
    }

    /// The comma joins two names in `1 ≤ u, v ≤ n`, but two chains in `1 ≤ u ≤ n, u ≠ v`.
    fn is_one_group(&self, before: &[Vec<Expr>], group: &[Expr], end: usize) -> bool {
        let goes_on = self
            .sign(end)
            .is_some_and(|(_, direction)| direction.is_some());
        let is_new = group
            .iter()
            .all(|term| before.iter().all(|old| !old.contains(term)));
        let indices = |term: &Expr| term.names().first().map(|name| name.indices.clone());
        let are_alike = group.iter().all(|term| indices(term) == indices(&group[0]));
        let is_lower_bound = before.len() == 1 && self.sign(end).is_none();
        group.iter().all(is_variable)
            && is_new
            && match before {
                [first] if !is_variable(&first[0]) => goes_on || is_lower_bound,
                [_] => goes_on && are_alike && indices(&group[0]) != indices(&before[0][0]),
                _ => goes_on && are_alike && indices(&group[0]).is_some_and(|own| !own.is_empty()),
            }
    }

    fn group(&self, at: usize) -> Parsed<Vec<Expr>> {
        self.terms(at, 0)
    }

    fn terms(&self, at: usize, depth: usize) -> Parsed<Vec<Expr>> {
        let (first, mut at) = self.sum(at, depth)?;
        let mut terms = vec![first];
        while let Some((term, end)) = self.after(at, &[","]).and_then(|at| self.sum(at, depth)) {
            terms.push(term);
            at = end;
        }
        Some((terms, at))
    }

    fn sum(&self, at: usize, depth: usize) -> Parsed<Expr> {
        let (first, mut at) = self.product(at, depth)?;
        let mut sum = first.clone();
        while let Some(operator @ ('+' | '-')) = self.text(at).chars().next() {
            if let Some(last) = self.after(at, &["+", "…", "+"]) {
                let (_, end) = self.product(last, depth)?;
                return Some((Expr::Call(Function::Sum, vec![first]), end));
            }
            let Some((right, end)) = self.product(at + 1, depth) else {
                break;
            };
            (sum, at) = (Expr::binary(operator, sum, right), end);
        }
        Some((sum, at))
    }

    fn product(&self, at: usize, depth: usize) -> Parsed<Expr> {
        let (mut product, mut at) = self.power(at, depth)?;
        loop {
            // As in `2n` and `n(n-1)`, but not in `a_{1}a_{2}` or `n(1 ≤ n)`.
            let is_implied = self.touches(at)
                && self.text(at - 1) != "}"
                && (self.text(at) == "(" && self.text(at + 2) != ")"
                    || self.tokens[at].kind == Kind::Word);
            let (operator, start) = match self.text(at) {
                "*" => ('*', at + 1),
                "/" => ('/', at + 1),
                _ if is_implied => ('*', at),
                _ => return Some((product, at)),
            };
            match self.power(start, depth) {
                Some((Expr::Call(Function::Tuple, _), _)) | None => return Some((product, at)),
                Some((right, end)) => (product, at) = (Expr::binary(operator, product, right), end),
            }
        }
    }

    fn power(&self, at: usize, depth: usize) -> Parsed<Expr> {
        self.steps.set(self.steps.get() + 1);
        if depth > MAX_DEPTH || self.steps.get() > MAX_STEPS {
            return None;
        }
        // The hyphen of "length-n" is no minus.
        let is_hyphen = at > 0 && self.touches(at) && self.tokens[at - 1].kind == Kind::Word;
        if self.text(at) == "-" && !is_hyphen {
            let (operand, end) = self.power(at + 1, depth + 1)?;
            return Some(match operand {
                Expr::Number(digits) => (Expr::Number(format!("-{digits}")), end),
                _ if self.touches(at + 1) || operand.names().is_empty() => {
                    (Expr::binary('-', Expr::number(0), operand), end)
                }
                _ => return None,
            });
        }
        let (base, at) = self.operand(at, depth + 1)?;
        let exponent = self
            .after(at, &["^"])
            .and_then(|at| self.enclosed(at, ["{", "}"], depth + 1));
        Some(match exponent {
            Some((mut exponent, end)) => (Expr::binary('^', base, exponent.remove(0)), end),
            None => (base, at),
        })
    }

    fn enclosed(&self, at: usize, [open, close]: [&str; 2], depth: usize) -> Parsed<Vec<Expr>> {
        let (terms, at) = self.terms(self.after(at, &[open])?, depth)?;
        Some((terms, self.after(at, &[close])?))
    }

    fn operand(&self, at: usize, depth: usize) -> Parsed<Expr> {
        let call = |function| move |(arguments, end)| (Expr::Call(function, arguments), end);
        match self.text(at) {
            "(" => self
                .enclosed(at, ["(", ")"], depth)
                .map(|(mut terms, end)| match terms.len() {
                    1 => (terms.remove(0), end),
                    _ => (Expr::Call(Function::Tuple, terms), end),
                }),
            "|" => self
                .enclosed(at, ["|", "|"], depth)
                .map(call(Function::Size)),
            "min" => self
                .enclosed(at + 1, ["(", ")"], depth)
                .map(call(Function::Min)),
            "max" => self
                .enclosed(at + 1, ["(", ")"], depth)
                .map(call(Function::Max)),
            "∑" => {
                let mut at = at + 1;
                while let Some(start) = self.after(at, &["_", "{"]).or(self.after(at, &["^", "{"]))
                {
                    at = start
                        + self.tokens[start..]
                            .iter()
                            .position(|one| one.text == "}")?
                        + 1;
                }
                let (term, end) = self.product(at, depth)?;
                Some((Expr::Call(Function::Sum, vec![term]), end))
            }
            _ if self.tokens.get(at)?.kind == Kind::Number => Some(self.number(at)),
            _ => self.length_or_variable(at, depth),
        }
    }

    fn number(&self, at: usize) -> (Expr, usize) {
        let digits = self.text(at).replace([',', ' '], "");
        let mut number = match digits.split_once('e') {
            Some((factor, exponent)) => {
                let power = Expr::binary('^', Expr::number(10), Expr::Number(exponent.into()));
                Expr::binary('*', Expr::Number(factor.into()), power)
            }
            None => Expr::Number(digits),
        };
        let mut at = at + 1;
        // In "1만으로", the syllable means "only".
        while let Some((_, unit)) = KOREAN_UNITS.iter().find(|(unit, _)| *unit == self.text(at))
            && self.touches(at)
            && self.text(at + 1) != "으"
            && number.constant().is_some()
        {
            (number, at) = (Expr::binary('*', number, Expr::number(*unit)), at + 1);
        }
        (number, at)
    }

    /// "The length of s" and "s의 길이" are read as `|s|`.
    fn length_or_variable(&self, at: usize, depth: usize) -> Parsed<Expr> {
        let size = |name| Expr::Call(Function::Size, vec![name]);
        let words = self.skip(at, "the");
        let measured = self
            .after(words, &["length", "of"])
            .or(self.after(words, &["lengths", "of"]));
        if let Some(start) = measured
            && let Some((name, end)) =
                self.list(self.skip(self.skip(start, "the"), "string"), depth)
        {
            return Some((size(name), end));
        }
        let (name, at) = self.list(at, depth)?;
        Some(match self.after(at, &["의", "길", "이"]) {
            Some(end) => (size(name), end),
            None => (name, at),
        })
    }

    fn list(&self, at: usize, depth: usize) -> Parsed<Expr> {
        let (first, end) = self.name(at, depth)?;
        let (mut at, mut has_dots, mut found) = (end, false, None);
        while !first.indices.is_empty() {
            at = self.skip(at, ",");
            if self.text(at) == "…" {
                (at, has_dots) = (self.skip(self.skip(at + 1, "."), ","), true);
            }
            let same = self
                .name(self.skip(at, "and"), depth)
                .filter(|(next, _)| next.base == first.base);
            let Some((next, end)) = same else {
                break;
            };
            at = end;
            if has_dots {
                found = Some((Expr::List(first.clone(), next), end));
            }
        }
        found.or(Some((Expr::Name(first), end)))
    }

    fn name(&self, at: usize, depth: usize) -> Parsed<Name> {
        if !self.is_variable(at) {
            return None;
        }
        let (mut name, mut at) = (Name::plain(self.text(at)), at + 1);
        if let Some(start) = self.after(at, &["_", "{"]) {
            // Any word in a subscript is a variable, as `ij` and `start` are.
            (name.indices, at) = match self.enclosed(at + 1, ["{", "}"], depth + 1) {
                Some(indices) => indices,
                None => (
                    vec![Expr::variable(self.text(start))],
                    self.after(start + 1, &["}"])?,
                ),
            };
        }
        while self.touches(at)
            && let Some((indices, end)) = self.enclosed(at, ["[", "]"], depth + 1)
        {
            name.indices.extend(indices);
            at = end;
        }
        Some((name, at))
    }

    fn is_variable(&self, at: usize) -> bool {
        let Some(word) = self.tokens.get(at).filter(|token| token.kind == Kind::Word) else {
            return false;
        };
        let (word, next) = (word.text, self.text(at + 1));
        let previous = at.checked_sub(1).map_or("", |at| self.text(at));
        if next == "_" || next == "[" && self.touches(at + 1) {
            return true;
        }
        let is_before_word = next.len() > 1 && next.bytes().all(|byte| byte.is_ascii_alphabetic())
            || self.text(at + 2) == "-" && self.text(at + 3).len() > 2 && !self.touches(at + 1);
        let is_in_formula = at > 0 && self.tokens[at - 1].is_among("≤<≥>=≠*+-/");
        let is_article = ["a", "A", "I"].contains(&word)
            && is_before_word
            && !is_in_formula
            && !AFTER_VARIABLES.contains(&next)
            && self.text(at + 2) != "_";
        let is_abbreviation =
            previous == "'" || next == "." && ["e", "g"].contains(&self.text(at + 2));
        let is_letter = word.chars().skip(1).all(|letter| letter.is_ascii_digit());
        !is_article && !is_abbreviation && (is_letter || self.vocabulary.contains(word))
    }
}

fn is_variable(term: &Expr) -> bool {
    matches!(
        term,
        Expr::Name(_) | Expr::List(..) | Expr::Call(Function::Size, _)
    )
}
