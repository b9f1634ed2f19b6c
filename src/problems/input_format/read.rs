//! Reads an input by a layout. Bounds and rules are not looked at here.

use super::document::{Cell, Document, Role, Span};
use super::expr::FieldId;
use super::field::Field;
use super::format::{End, Format, Node, Repeat, Unit};

/// Bounds the repetitions that take no text, such as `10^9` rows of no tokens.
const MAX_EMPTY_REPETITIONS: usize = 1000;

/// What the layout asked for at the place where an input stops fitting it.
#[derive(Debug)]
pub enum Expected {
    Field(FieldId),
    Letters(FieldId, i64),
    Literal(Vec<u8>),
    Choice,
    Count(i64),
    LineEnd,
    InputEnd,
}

/// Where and why an input does not fit a layout.
#[derive(Debug)]
pub struct Misfit {
    pub offset: usize,
    pub expected: Expected,
}

pub fn read<'a>(format: &'a Format, text: &'a [u8]) -> Result<Document<'a>, Misfit> {
    let mut reader = Reader::new(&format.fields, text, 0, vec![0; format.fields.len()]);
    reader.nodes(&format.layout)?;
    if !reader.is_at_end() {
        reader.offset = text.len() - text[reader.offset..].trim_ascii_start().len();
        return Err(reader.misfit(Expected::InputEnd));
    }
    Ok(reader.document)
}

pub fn tokens(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace)
        .filter(|token| !token.is_empty())
}

/// A place in a text, with the latest value of each field.
pub struct Reader<'a> {
    fields: &'a [Field],
    document: Document<'a>,
    pub offset: usize,
    /// Where the text ends, apart from white space.
    end: usize,
    values: Vec<i64>,
    latest_cells: Vec<usize>,
    empty_repetitions: usize,
}

impl<'a> Reader<'a> {
    pub fn new(fields: &'a [Field], text: &'a [u8], offset: usize, values: Vec<i64>) -> Self {
        Self {
            fields,
            document: Document {
                text,
                cells: Vec::new(),
                spans: Vec::new(),
            },
            offset,
            end: text.trim_ascii_end().len(),
            latest_cells: vec![0; values.len()],
            values,
            empty_repetitions: 0,
        }
    }

    pub fn nodes(&mut self, nodes: &'a [Node]) -> Result<(), Misfit> {
        for (place, node) in nodes.iter().enumerate() {
            match node {
                Node::Value(field) => self.value(*field)?,
                Node::Literal(word) => self.literal(word)?,
                Node::Joined(parts) => self.joined(parts)?,
                Node::Line(parts) => self.line(parts)?,
                Node::Choice(field, lines) => self.choice(*field, lines)?,
                Node::Repeat(repeat) => self.repeat(repeat, nodes.len() - place - 1)?,
            }
        }
        Ok(())
    }

    fn is_at_end(&self) -> bool {
        self.offset >= self.end
    }

    fn misfit(&self, expected: Expected) -> Misfit {
        Misfit {
            offset: self.offset,
            expected,
        }
    }

    fn rest_of_line(&self) -> &'a [u8] {
        let rest = &self.document.text[self.offset..];
        rest.split(|&byte| byte == b'\n').next().unwrap_or(rest)
    }

    /// Moves to the next token of this line and gives it. It is empty at the line's end.
    fn peek(&mut self) -> &'a [u8] {
        let text = self.document.text;
        while matches!(text.get(self.offset), Some(b' ' | b'\t' | b'\r' | b'\x0c')) {
            self.offset += 1;
        }
        let rest = &text[self.offset..];
        rest.split(u8::is_ascii_whitespace).next().unwrap_or(rest)
    }

    fn push(&mut self, role: Role, value: i64, length: usize) {
        self.document.cells.push(Cell {
            role,
            value,
            start: self.offset as u32,
            end: (self.offset + length) as u32,
        });
    }

    fn push_value(&mut self, field: FieldId, value: i64, length: usize) {
        self.values[field] = value;
        self.latest_cells[field] = self.document.cells.len();
        self.push(Role::Value(field as u32), value, length);
    }

    fn value(&mut self, field: FieldId) -> Result<(), Misfit> {
        let token = self.peek();
        self.value_in(field, token)
    }

    /// `token` is the text that comes next.
    fn value_in(&mut self, field: FieldId, token: &[u8]) -> Result<(), Misfit> {
        match self.fields[field].kind.read(token) {
            Some(value) if !token.is_empty() => self.push_value(field, value, token.len()),
            _ => return Err(self.misfit(Expected::Field(field))),
        }
        self.offset += token.len();
        Ok(())
    }

    fn literal(&mut self, word: &[u8]) -> Result<(), Misfit> {
        let token = self.peek();
        self.literal_in(word, token)
    }

    fn literal_in(&mut self, word: &[u8], token: &[u8]) -> Result<(), Misfit> {
        if token != word {
            return Err(self.misfit(Expected::Literal(word.to_vec())));
        }
        self.push(Role::Literal, 0, word.len());
        self.offset += word.len();
        Ok(())
    }

    fn joined(&mut self, parts: &[Node]) -> Result<(), Misfit> {
        let end = self.peek().len() + self.offset;
        for (place, part) in parts.iter().enumerate() {
            let rest = &self.document.text[self.offset..end];
            let length = match (part, parts.get(place + 1)) {
                (Node::Literal(word), Some(_)) => Some(word.len().min(rest.len())),
                // The search begins after a minus sign, in case that is the separator too.
                (_, Some(Node::Literal(next))) => {
                    (1..rest.len()).find(|&at| rest[at..].starts_with(next))
                }
                _ => None,
            };
            let piece = &rest[..length.unwrap_or(rest.len())];
            match part {
                Node::Value(field) => self.value_in(*field, piece)?,
                Node::Literal(word) => self.literal_in(word, piece)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn line(&mut self, parts: &'a [Node]) -> Result<(), Misfit> {
        self.peek();
        let start = self.offset;
        self.nodes(parts)?;
        // The line of an empty list may be left out.
        if self.offset == start && !parts.is_empty() && !self.peek().is_empty() {
            return Ok(());
        }
        self.line_end()
    }

    fn line_end(&mut self) -> Result<(), Misfit> {
        if !self.peek().is_empty() {
            return Err(self.misfit(Expected::LineEnd));
        }
        self.push(Role::LineEnd, 0, 0);
        self.offset = (self.offset + 1).min(self.document.text.len());
        Ok(())
    }

    fn choice(&mut self, field: FieldId, lines: &'a [Node]) -> Result<(), Misfit> {
        let key = Node::Literal(self.peek().to_vec());
        let has_key =
            |line: &Node| matches!(line, Node::Line(parts) if parts.first() == Some(&key));
        let Some(number) = lines.iter().position(has_key) else {
            return Err(self.misfit(Expected::Choice));
        };
        self.push_value(field, number as i64, 0);
        self.nodes(&lines[number..=number])
    }

    /// `following` is how many nodes come after it in its line.
    fn repeat(&mut self, repeat: &'a Repeat, following: usize) -> Result<(), Misfit> {
        let count = match (repeat.length_field(), repeat.unit) {
            (None, _) => repeat.count.value(&self.values),
            (_, Unit::Lines) => i64::MAX,
            // The end of the input is not a line of no tokens.
            (_, Unit::Tokens) if self.is_at_end() => 1,
            (_, Unit::Tokens | Unit::Wrapped(_)) => tokens(self.rest_of_line())
                .count()
                .saturating_sub(following)
                as i64,
            (_, Unit::Letters) => self.peek().len().max(1) as i64,
        };
        if count < 0 {
            return Err(self.misfit(Expected::Count(count)));
        }
        let length_cell = self.document.cells.len();
        if let Some(length) = repeat.length_field() {
            self.push_value(length, count, 0);
        }
        let place = self.document.spans.len();
        let counts = repeat
            .count
            .fields()
            .into_iter()
            .map(|field| self.latest_cells[field]);
        self.document.spans.push(Span {
            repeat,
            counts: counts.collect(),
            starts: Vec::new(),
        });
        let mut starts = match repeat.body[..] {
            [Node::Value(field)] if repeat.unit == Unit::Letters => self.letters(field, count)?,
            _ => self.elements(repeat, count)?,
        };
        if let Some(length) = repeat.length_field() {
            self.values[length] = starts.len() as i64;
            self.document.cells[length_cell].value = starts.len() as i64;
        }
        starts.push(self.document.cells.len() as u32);
        self.document.spans[place].starts = starts;
        if let End::Terminator(words) = &repeat.end {
            for word in words {
                self.literal(word)?;
            }
            self.line_end()?;
        }
        Ok(())
    }

    fn elements(&mut self, repeat: &'a Repeat, count: i64) -> Result<Vec<u32>, Misfit> {
        let mut starts = Vec::new();
        while (starts.len() as i64) < count && !self.is_over(repeat) {
            let may_wrap = matches!(repeat.unit, Unit::Wrapped(_)) && !starts.is_empty();
            if may_wrap && self.peek().is_empty() && !self.is_at_end() {
                self.offset += 1;
            }
            let offset = self.offset;
            starts.push(self.document.cells.len() as u32);
            self.push_value(repeat.position, starts.len() as i64, 0);
            self.nodes(&repeat.body)?;
            self.empty_repetitions += usize::from(self.offset == offset);
            if self.empty_repetitions > MAX_EMPTY_REPETITIONS {
                return Err(self.misfit(Expected::Count(count)));
            }
        }
        Ok(starts)
    }

    fn is_over(&self, repeat: &Repeat) -> bool {
        match &repeat.end {
            End::Counted => false,
            End::Open => repeat.unit == Unit::Lines && self.is_at_end(),
            End::Terminator(words) => self.is_at_end() || tokens(self.rest_of_line()).eq(words),
        }
    }

    fn letters(&mut self, field: FieldId, count: i64) -> Result<Vec<u32>, Misfit> {
        let word = if count == 0 { &[] } else { self.peek() };
        if word.len() as i64 != count {
            return Err(self.misfit(Expected::Letters(field, count)));
        }
        let kind = &self.fields[field].kind;
        let mut starts = Vec::with_capacity(word.len() + 1);
        for letter in word.chunks(1) {
            let Some(value) = kind.read(letter) else {
                return Err(self.misfit(Expected::Field(field)));
            };
            starts.push(self.document.cells.len() as u32);
            self.push_value(field, value, word.len());
        }
        self.offset += word.len();
        Ok(starts)
    }
}
