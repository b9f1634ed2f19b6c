//! Gives each token of a layout a kind, from the tokens that the examples have there.

use std::collections::BTreeSet;

use super::super::document::Document;
use super::super::expr::{Expr, FieldId};
use super::super::field::{Field, Kind, decimal_places, read_number};
use super::super::format::{End, Format, Node, Repeat, Unit};
use super::super::read::read;
use super::lines::sizes_of;
use super::names::name_fields;

const MAX_DECIMAL_PLACES: u32 = 9;
const MAX_KEYWORDS: usize = 200;
/// As in `1.2.3.4`. A longer token is rather an expression, whose length may vary.
const MAX_JOINED_PIECES: usize = 7;

/// Stands for the new number of a token that has become several fields.
const JOINED: FieldId = FieldId::MAX;

/// A column with both numbers and words.
const MIXED_COST: u32 = 400;
/// An integer on a line of its own that counts nothing.
const LONE_COST: u32 = 70;
const LONE_FIRST_COST: u32 = 170;
const SECOND_GUESS_COST: u32 = 60;

/// The formats that a layout gives, each with a further cost. There are two if its words could be
/// either free text or keywords, and none if an example does not fit.
pub fn assign(layout: &Format, examples: &[&[u8]]) -> Option<Vec<(u32, Format)>> {
    let documents: Vec<Document> = examples
        .iter()
        .map(|text| read(layout, text).ok())
        .collect::<Option<_>>()?;
    let mut formats: Vec<(u32, Format)> = Vec::new();
    for is_second_guess in [false, true] {
        let mut builder = Builder {
            layout,
            documents: &documents,
            is_second_guess,
            has_second_guess: false,
            fields: Vec::new(),
            new_ids: vec![0; layout.fields.len()],
            cost: if is_second_guess {
                SECOND_GUESS_COST
            } else {
                0
            },
        };
        let nodes = builder.nodes(&layout.layout, false);
        let mut format = Format::new(nodes, builder.fields);
        name_fields(&mut format);
        formats.push((builder.cost + lone_cost(&format, &format.layout), format));
        if !builder.has_second_guess {
            break;
        }
    }
    Some(formats)
}

struct Builder<'a> {
    layout: &'a Format,
    documents: &'a [Document<'a>],
    is_second_guess: bool,
    has_second_guess: bool,
    fields: Vec<Field>,
    new_ids: Vec<FieldId>,
    cost: u32,
}

impl Builder<'_> {
    fn add(&mut self, kind: Kind) -> FieldId {
        self.fields.push(Field::new("", kind));
        self.fields.len() - 1
    }

    fn replace(&mut self, old: FieldId, kind: Kind) -> FieldId {
        self.new_ids[old] = self.add(kind);
        self.new_ids[old]
    }

    fn nodes(&mut self, nodes: &[Node], is_alone: bool) -> Vec<Node> {
        nodes.iter().map(|node| self.node(node, is_alone)).collect()
    }

    fn node(&mut self, node: &Node, is_alone: bool) -> Node {
        match node {
            Node::Literal(_) | Node::Joined(_) => node.clone(),
            Node::Value(old) => self.value(*old, is_alone),
            Node::Line(parts) => Node::Line(self.nodes(parts, parts.len() == 1)),
            Node::Choice(old, lines) => {
                Node::Choice(self.replace(*old, Kind::Choice), self.nodes(lines, false))
            }
            Node::Repeat(repeat) => {
                if let Some(length) = repeat.length_field() {
                    self.replace(length, Kind::Length);
                }
                Node::Repeat(Repeat {
                    count: repeat.count.renumbered(&self.new_ids),
                    position: self.replace(repeat.position, Kind::Position),
                    body: self.nodes(&repeat.body, false),
                    ..repeat.clone()
                })
            }
        }
    }

    fn value(&mut self, old: FieldId, is_alone: bool) -> Node {
        let mut tokens = Vec::new();
        for document in self.documents {
            let own = document
                .cells
                .iter()
                .filter(|cell| cell.field() == Some(old));
            tokens.extend(own.map(|cell| document.token(cell)));
        }
        let number = number_kind(&tokens);
        let is_digits = tokens
            .iter()
            .all(|token| token.iter().all(u8::is_ascii_digit));
        let may_be_word =
            number.is_none() || (is_alone && is_digits && !self.layout.fields[old].is_count);
        let length = if may_be_word {
            self.stated_length(old, &tokens)
        } else {
            None
        };
        match number {
            Some(kind) if !may_be_word || !digits_are_words(&tokens, length.is_some()) => {
                return Node::Value(self.replace(old, kind));
            }
            _ => {}
        }
        if length.is_none()
            && let Some(joined) = self.joined(&tokens)
        {
            self.new_ids[old] = JOINED;
            return joined;
        }
        let numbers = tokens
            .iter()
            .filter(|token| read_number(token, 0).is_some())
            .count();
        if numbers > 0 && !is_digits && length.is_none() {
            self.cost += MIXED_COST;
        }
        let words: BTreeSet<&[u8]> = tokens.iter().copied().collect();
        let letters: BTreeSet<u8> = words.iter().flat_map(|word| word.iter().copied()).collect();
        let letters = Vec::from_iter(letters);
        let mut is_keyword = !letters.iter().all(u8::is_ascii_graphic);
        if length.is_none() && !is_keyword && !is_digits {
            is_keyword = words.iter().all(|word| word.len() == 1);
            if !is_keyword && words.len() <= MAX_KEYWORDS {
                self.has_second_guess = true;
                is_keyword = look_like_keywords(&tokens, words.len(), &letters, is_alone)
                    != self.is_second_guess;
            }
        }
        if is_keyword {
            return Node::Value(self.replace(
                old,
                Kind::Keyword(words.into_iter().map(Vec::from).collect()),
            ));
        }
        let (count, end) = match length {
            Some(length) => (length.renumbered(&self.new_ids), End::Counted),
            None => (Expr::Field(self.add(Kind::Length)), End::Open),
        };
        let position = self.add(Kind::Position);
        let body = vec![Node::Value(self.replace(old, Kind::Letter(letters)))];
        Node::Repeat(Repeat {
            unit: Unit::Letters,
            count,
            end,
            position,
            body,
        })
    }

    /// Integers with the same signs between them in every token, as in `12:30` or `3x5`.
    fn joined(&mut self, tokens: &[&[u8]]) -> Option<Node> {
        let split = Vec::from_iter(tokens.iter().map(|token| {
            Vec::from_iter(
                token.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()),
            )
        }));
        let first = split
            .first()
            .filter(|first| (3..=MAX_JOINED_PIECES).contains(&first.len()))?;
        if split.iter().any(|pieces| pieces.len() != first.len()) {
            return None;
        }
        let mut kinds = Vec::new();
        for (place, piece) in first.iter().enumerate() {
            let column = Vec::from_iter(split.iter().map(|pieces| pieces[place]));
            let is_sign = |own: &&[u8]| {
                own == piece
                    && own
                        .iter()
                        .all(|&byte| byte.is_ascii_graphic() && !b"\"[{".contains(&byte))
            };
            kinds.push(match piece[0].is_ascii_digit() {
                true => Some(part_kind(&column)?),
                false => column.iter().all(is_sign).then_some(None)?,
            });
        }
        // A single word that mixes letters and digits has no form to speak of.
        let has_letters = first
            .iter()
            .any(|piece| piece.iter().any(u8::is_ascii_alphabetic));
        if has_letters && tokens.len() < 3 {
            return None;
        }
        let node = |(kind, piece): (Option<Kind>, &&[u8])| match kind {
            Some(kind) => Node::Value(self.add(kind)),
            None => Node::Literal(piece.to_vec()),
        };
        Some(Node::Joined(
            kinds.into_iter().zip(first).map(node).collect(),
        ))
    }

    /// An expression in earlier integers that gives the length of each of the field's tokens.
    fn stated_length(&self, old: FieldId, tokens: &[&[u8]]) -> Option<Expr> {
        let fields = &self.layout.fields;
        let mut sizes = Vec::new();
        for earlier in (0..old)
            .rev()
            .filter(|&earlier| fields[old].sees(&fields[earlier]))
        {
            if self.new_ids[earlier] != JOINED
                && self.fields[self.new_ids[earlier]].kind == Kind::Integer
            {
                // One token can match `n+1` or `2*n` by chance too easily.
                let forms = if tokens.len() > 1 { 4 } else { 2 };
                // In a grid, the width comes right after the number of rows.
                let follows_count = fields.iter().any(|before| {
                    before.is_count && before.columns_to(&fields[earlier]) == Some(1)
                });
                let cost = if fields[earlier].is_count {
                    2
                } else {
                    u32::from(!follows_count)
                };
                sizes.extend(sizes_of(earlier, cost).into_iter().take(forms));
            }
        }
        for document in self.documents {
            let mut values = vec![0; fields.len()];
            for cell in &document.cells {
                let Some(field) = cell.field() else { continue };
                values[field] = cell.value;
                if field == old {
                    sizes.retain(|size| {
                        size.expr.value(&values) == i64::from(cell.end - cell.start)
                    });
                }
            }
        }
        let has_long_token = tokens.iter().any(|token| token.len() > 1);
        sizes
            .into_iter()
            .min_by_key(|size| size.cost)
            .map(|size| size.expr)
            .filter(|_| has_long_token)
    }
}

/// Short numbers of one width are taken to be padded, since `12:5` is seldom a time.
fn part_kind(pieces: &[&[u8]]) -> Option<Kind> {
    let width = pieces[0].len();
    let padded = Kind::Padded(width);
    if (2..=4).contains(&width)
        && pieces
            .iter()
            .all(|piece| piece.len() == width && padded.read(piece).is_some())
    {
        return Some(padded);
    }
    number_kind(pieces).filter(|kind| *kind == Kind::Integer)
}

fn number_kind(tokens: &[&[u8]]) -> Option<Kind> {
    let places = tokens
        .iter()
        .map(|token| decimal_places(token))
        .max()
        .unwrap_or(0);
    let are_numbers = places <= MAX_DECIMAL_PLACES
        && tokens
            .iter()
            .all(|token| read_number(token, places).is_some());
    are_numbers.then_some(if places == 0 {
        Kind::Integer
    } else {
        Kind::Decimal(places)
    })
}

/// Whether tokens that could be integers are rather the rows of a grid, or binary strings.
fn digits_are_words(tokens: &[&[u8]], has_stated_length: bool) -> bool {
    let is_binary = tokens
        .iter()
        .all(|token| token.iter().all(|digit| b"01".contains(digit)));
    let longest = tokens.iter().map(|token| token.len()).max().unwrap_or(0);
    if has_stated_length {
        // A few numbers of two digits are common in any sample.
        let enough = if longest > 2 { 3 } else { 8 };
        return is_binary || longest >= 4 || tokens.len() >= enough;
    }
    let is_grid = longest >= 5
        && tokens.len() >= longest
        && tokens.iter().all(|token| token.len() == longest);
    is_grid
        || is_binary
            && tokens
                .iter()
                .any(|token| token.len() >= 3 && token[1..].contains(&b'1'))
}

/// Keywords come again and again. Words that mix kinds of character, such as `A1`, have an inner
/// form that random letters would break, so they too are kept whole.
fn look_like_keywords(tokens: &[&[u8]], different: usize, letters: &[u8], is_alone: bool) -> bool {
    let classes = [
        u8::is_ascii_alphabetic,
        u8::is_ascii_digit,
        u8::is_ascii_punctuation,
    ];
    let class_count = classes
        .iter()
        .filter(|class| letters.iter().any(class))
        .count();
    let has_one_length = tokens.iter().all(|token| token.len() == tokens[0].len());
    let is_grid = is_alone && has_one_length && tokens.len() > 2 && letters.len() <= 6;
    let is_repeated = different <= 12 && different * 3 <= tokens.len() * 2;
    !is_grid && (is_repeated || (class_count > 1 && letters.len() > 2 && different < 30))
}

fn lone_cost(format: &Format, nodes: &[Node]) -> u32 {
    let mut cost = 0;
    for (place, node) in nodes.iter().enumerate() {
        match node {
            Node::Repeat(repeat) => cost += lone_cost(format, &repeat.body),
            Node::Line(parts) if place + 1 < nodes.len() => match parts[..] {
                [Node::Value(id)]
                    if format.fields[id].kind == Kind::Integer && !format.fields[id].is_count =>
                {
                    cost += if id == 0 { LONE_FIRST_COST } else { LONE_COST };
                }
                _ => {}
            },
            _ => {}
        }
    }
    cost
}
