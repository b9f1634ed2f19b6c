//! A named value of an input. Whatever its kind, it is held as an integer.

use std::io::Write;

use super::expr::{Comparison, FieldId, Relation};

/// The value of a [`Kind::Token`] that is no integer. It is negative, so it counts nothing.
pub const NOT_A_NUMBER: i64 = i64::MIN;

/// How a field's value is written.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Integer,
    /// Held in units of its last decimal place, of which it has this many.
    Decimal(u32),
    /// An integer with leading zeros up to this many digits, as the minutes of `12:05` are.
    Padded(usize),
    /// A character of a word, held as its place in this sorted alphabet.
    Letter(Vec<u8>),
    /// A whole word, held as its place in this sorted list.
    Keyword(Vec<Vec<u8>>),
    /// A length that the input does not state, such as that of a word.
    Length,
    /// Which repetition is being read, counted from 1. It is not written.
    Position,
    /// Which of several kinds of line is being read. It is not written.
    Choice,
    /// Any word. Inference uses it until it knows the kind.
    Token,
}

impl Kind {
    pub fn is_number(&self) -> bool {
        matches!(self, Self::Integer | Self::Decimal(_) | Self::Padded(_))
    }

    /// How many decimal places its values have.
    pub fn places(&self) -> u32 {
        if let Self::Decimal(places) = self {
            *places
        } else {
            0
        }
    }

    pub fn is_written(&self) -> bool {
        !matches!(self, Self::Length | Self::Position | Self::Choice)
    }

    /// How many letters or keywords there are.
    pub fn symbol_count(&self) -> Option<usize> {
        match self {
            Self::Letter(letters) => Some(letters.len()),
            Self::Keyword(words) => Some(words.len()),
            _ => None,
        }
    }

    pub fn read(&self, text: &[u8]) -> Option<i64> {
        let place = match self {
            Self::Decimal(places) => return read_number(text, *places),
            Self::Padded(width) if text.len() == *width && text.iter().all(u8::is_ascii_digit) => {
                return str::from_utf8(text).ok()?.parse().ok();
            }
            Self::Padded(width) if text.len() < *width => return None,
            Self::Token => return Some(read_number(text, 0).unwrap_or(NOT_A_NUMBER)),
            Self::Letter(letters) if text.len() == 1 => letters.binary_search(&text[0]),
            Self::Keyword(words) => words.binary_search_by(|word| word.as_slice().cmp(text)),
            Self::Letter(_) => return None,
            _ => return read_number(text, 0),
        };
        place.ok().map(|place| place as i64)
    }

    pub fn write(&self, value: i64, out: &mut Vec<u8>) {
        match self {
            Self::Letter(letters) => out.push(letters[value as usize]),
            Self::Keyword(words) => out.extend_from_slice(&words[value as usize]),
            Self::Decimal(places) => {
                let (unit, width) = (10u64.pow(*places), *places as usize);
                let sign = if value < 0 { "-" } else { "" };
                let (whole, part) = (value.unsigned_abs() / unit, value.unsigned_abs() % unit);
                // Writing to memory cannot fail.
                let _ = write!(out, "{sign}{whole}.{part:0width$}");
            }
            Self::Padded(width) => {
                let _ = write!(out, "{value:0width$}");
            }
            _ => {
                let _ = write!(out, "{value}");
            }
        }
    }

    pub fn show(&self, value: i64) -> String {
        let mut text = Vec::new();
        self.write(value, &mut text);
        String::from_utf8_lossy(&text).into()
    }
}

/// A number with at most `places` decimal places and no leading zero, in units of the last place.
pub fn read_number(text: &[u8], places: u32) -> Option<i64> {
    let digits = text.strip_prefix(b"-").unwrap_or(text);
    let (whole, part) = match digits.iter().position(|&byte| byte == b'.') {
        Some(point) if point + 1 < digits.len() => (&digits[..point], &digits[point + 1..]),
        _ => (digits, &[][..]),
    };
    if whole.is_empty() || (whole.len() > 1 && whole[0] == b'0') {
        return None;
    }
    let mut value: i64 = 0;
    for byte in whole.iter().chain(part) {
        let digit = char::from(*byte).to_digit(10)?;
        value = value.checked_mul(10)?.checked_add(digit.into())?;
    }
    value = value.checked_mul(10i64.checked_pow(places.checked_sub(part.len() as u32)?)?)?;
    Some(if digits.len() < text.len() {
        -value
    } else {
        value
    })
}

/// How many characters follow the decimal point.
pub fn decimal_places(text: &[u8]) -> u32 {
    let point = text.iter().position(|&byte| byte == b'.');
    point.map_or(0, |point| (text.len() - point - 1) as u32)
}

/// A named value, with its bounds and its place in the layout.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: String,
    pub kind: Kind,
    pub min: Option<i64>,
    pub max: Option<i64>,
    pub relations: Vec<Relation>,
    /// The repetitions around it, outermost first, each named by its position field.
    pub path: Vec<FieldId>,
    /// Tells apart the kinds of line in a choice.
    pub alternative: Option<usize>,
    /// The repetition that makes one list of its values, such as a whole grid.
    pub list: Option<FieldId>,
    /// Whether the length of some repetition depends on it.
    pub is_count: bool,
    /// Its line in the layout, and its place among that line's tokens. Only a written field has one.
    pub place: Option<(usize, usize)>,
    /// How many of its values stand on one line, if its list is wrapped.
    pub per_line: Option<usize>,
}

impl Field {
    pub fn new(name: impl Into<String>, kind: Kind) -> Self {
        Self {
            name: name.into(),
            kind,
            min: None,
            max: None,
            relations: Vec::new(),
            path: Vec::new(),
            alternative: None,
            list: None,
            is_count: false,
            place: None,
            per_line: None,
        }
    }

    /// Whether it is a number or a length, and so has bounds.
    pub fn has_bounds(&self) -> bool {
        self.kind.is_number() || self.kind == Kind::Length
    }

    pub fn is_letter(&self) -> bool {
        matches!(self.kind, Kind::Letter(_))
    }

    /// Whether its list has rows and columns.
    pub fn is_grid(&self) -> bool {
        self.list != self.path.last().copied()
    }

    /// How many tokens further along the same row the other field is.
    pub fn columns_to(&self, other: &Self) -> Option<usize> {
        let ((line, column), (other_line, other_column)) = (self.place?, other.place?);
        other_column
            .checked_sub(column)
            .filter(|_| line == other_line && self.is_beside(other))
    }

    /// Whether an earlier field has just one value while this one is read.
    pub fn sees(&self, earlier: &Self) -> bool {
        self.path.starts_with(&earlier.path)
            && (earlier.alternative.is_none() || earlier.alternative == self.alternative)
    }

    /// Whether both are read once in each of the same rows.
    pub fn is_beside(&self, other: &Self) -> bool {
        self.path == other.path && self.alternative == other.alternative
    }

    /// The least and greatest value, apart from relations.
    pub fn bounds(&self) -> (i64, i64) {
        if let Some(count) = self.kind.symbol_count() {
            return (0, count as i64 - 1);
        }
        let least = if self.kind == Kind::Length {
            0
        } else {
            -i64::MAX
        };
        let low = self.min.unwrap_or(least);
        (low, self.max.unwrap_or(i64::MAX).max(low))
    }

    pub fn set_bounds(&mut self, low: i64, high: i64) {
        (self.min, self.max) = (Some(low), Some(high));
    }

    /// Whether the relation is one half of an equality, as `a <= b` is beside `a >= b`.
    pub fn is_equality(&self, relation: &Relation) -> bool {
        let opposite = Relation {
            comparison: relation.comparison.flipped(),
            ..relation.clone()
        };
        opposite != *relation && self.relations.contains(&opposite)
    }

    /// Whether a constant or a relation bounds it from above, or else from below.
    pub fn is_bounded(&self, from_above: bool) -> bool {
        let constant = if from_above { self.max } else { self.min };
        constant.is_some()
            || (!from_above && self.kind == Kind::Length)
            || self.relations.iter().any(|relation| {
                relation.comparison != Comparison::Differs
                    && relation.comparison.is_upper_bound() == from_above
            })
    }
}

/// The values of field `id` that the relations allow after the fields before it, if there are any.
pub fn allowed_range<'a>(
    id: FieldId,
    relations: impl IntoIterator<Item = &'a Relation>,
    values: &[i64],
) -> Option<(i64, i64)> {
    let mut range = (-i64::MAX, i64::MAX);
    for relation in relations {
        range = relation.narrow(id, range, values);
    }
    (range.0 <= range.1).then_some(range)
}
