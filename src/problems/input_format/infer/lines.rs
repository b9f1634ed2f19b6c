//! The shapes that fit a group of lines, and what each costs.

use super::super::expr::{Expr, FieldId, Operator};
use super::super::field::read_number;
use super::super::format::{End, Node, Repeat, Unit};
use super::queries::choice;
use super::shape::{
    Group, LINE_COST, Line, MAX_FIXED_TOKENS, Shape, Size, TOKEN_COST, all_lines, values,
};

const MAX_LEADING_TOKENS: usize = 4;
const MAX_SHAPES: usize = 4;

pub const LIST_COST: u32 = 90;
const ONE_LESS_COST: u32 = 50;
const OWN_COUNT_COST: u32 = 40;
const OPEN_LIST_COST: u32 = 260;
/// Lines of numbers whose lengths vary mostly have a count somewhere. Lines of words do not.
const RAGGED_NUMBERS_COST: u32 = 450;
const RAGGED_WORDS_COST: u32 = 60;

/// Whether the lines are the rows of a repetition, and if so, its position.
#[derive(Clone, Copy, PartialEq)]
pub enum Rows {
    One,
    Repeated(FieldId),
}

/// The sizes that one field often gives, such as `n` and `n-1`.
pub fn sizes_of(field: FieldId, cost: u32) -> [Size; 5] {
    let plain = Expr::Field(field);
    let times = |factor| Expr::binary(Operator::Multiply, Expr::Number(factor), Expr::Field(field));
    [
        (plain.clone(), 0),
        (plain.clone().plus(-1), ONE_LESS_COST),
        (plain.plus(1), 130),
        (times(2), 100),
        (times(3), 220),
    ]
    .map(|(expr, extra)| Size {
        expr,
        cost: cost + extra,
    })
}

/// The sizes that one field gives now and then, such as `n-2` and `2^n`.
pub fn rare_sizes_of(field: FieldId, cost: u32) -> [Size; 9] {
    use Operator::*;
    let (n, two) = (|| Expr::Field(field), || Expr::Number(2));
    [
        (n().plus(-2), 120),
        (n().plus(2), 200),
        (Expr::binary(Multiply, n(), n()), 150),
        (Expr::binary(Multiply, two(), n()).plus(-1), 170),
        (Expr::binary(Multiply, two(), n()).plus(1), 200),
        (Expr::binary(Power, two(), n()), 150),
        (Expr::binary(Power, two(), n()).plus(-1), 190),
        (Expr::binary(Divide, n(), two()), 220),
        (
            Expr::binary(Divide, Expr::binary(Multiply, n(), n().plus(-1)), two()),
            190,
        ),
    ]
    .map(|(expr, extra)| Size {
        expr,
        cost: cost + extra,
    })
}

/// The cheapest few. New fields are numbered from `first`.
pub fn shapes(groups: &[Group], sizes: &[Size], first: FieldId, rows: Rows) -> Vec<Shape> {
    let widths = || all_lines(groups).map(|line| line.tokens.len());
    let (Some(narrowest), Some(widest)) = (widths().min(), widths().max()) else {
        return Vec::new();
    };
    let mut found = Vec::new();
    if narrowest == widest && widest <= MAX_FIXED_TOKENS {
        found.push(Shape {
            node: Node::Line(values(first, widest)),
            cost: LINE_COST + TOKEN_COST * widest as u32,
            next_field: first + widest,
            leading: widest,
            size: None,
            is_ragged: false,
        });
    }
    if widest == 0 {
        return found;
    }
    for leading in 0..=MAX_LEADING_TOKENS.min(narrowest) {
        for trailing in 0..=usize::from(leading < narrowest) {
            let frame = Frame {
                first,
                leading,
                trailing,
            };
            if widest > leading + trailing {
                found.extend(frame.counted_lists(groups, sizes, rows));
            }
        }
    }
    if widest > 2 || narrowest != widest {
        let has_numbers = all_lines(groups)
            .flat_map(|line| &line.tokens)
            .any(|token| read_number(token, 0).is_some());
        // A single line of words or numbers may well have any length.
        let has_many_widths =
            narrowest != widest && (rows != Rows::One || (first > 0 && has_numbers));
        let ragged_cost = if has_numbers {
            RAGGED_NUMBERS_COST
        } else {
            RAGGED_WORDS_COST
        };
        found.push(open_list(groups, first, has_many_widths, ragged_cost));
    }
    if rows != Rows::One && narrowest > 0 {
        found.extend(choice(groups, first, narrowest == widest));
    }
    found.sort_by_key(|shape| shape.cost);
    found.truncate(MAX_SHAPES);
    found
}

/// Its position is the first of its two new fields.
pub fn list(unit: Unit, count: Expr, end: End, position: FieldId) -> Node {
    Node::Repeat(Repeat {
        unit,
        count,
        end,
        position,
        body: vec![Node::Value(position + 1)],
    })
}

/// A line with a list between some single tokens.
struct Frame {
    first: FieldId,
    leading: usize,
    trailing: usize,
}

impl Frame {
    fn counted_lists(&self, groups: &[Group], sizes: &[Size], rows: Rows) -> Vec<Shape> {
        let mut own = Vec::new();
        for field in self.first..self.first + self.leading {
            own.extend(sizes_of(field, OWN_COUNT_COST));
        }
        if let Rows::Repeated(position) = rows {
            own.extend(sizes_of(position, OWN_COUNT_COST).into_iter().take(3));
            // The rows of a triangle may also get shorter.
            for size in sizes
                .iter()
                .filter(|size| matches!(size.expr, Expr::Field(_)))
            {
                let rest =
                    Expr::binary(Operator::Subtract, size.expr.clone(), Expr::Field(position));
                own.extend([rest.clone(), rest.plus(1)].map(|expr| Size {
                    expr,
                    cost: size.cost + 2 * OWN_COUNT_COST,
                }));
            }
        }
        let mut fitting = Vec::from_iter(sizes.iter().chain(&own));
        for group in groups {
            let mut values = group.values.to_vec();
            for (line, position) in group.lines.iter().zip(1..) {
                if let Rows::Repeated(id) = rows {
                    values[id] = position;
                }
                for (place, token) in line.tokens[..self.leading].iter().enumerate() {
                    values[self.first + place] = read_number(token, 0).unwrap_or(-2);
                }
                let length = (line.tokens.len() - self.leading - self.trailing) as i64;
                fitting.retain(|size| size.expr.value(&values) == length);
                if fitting.is_empty() {
                    return Vec::new();
                }
            }
        }
        let has_root = (self.leading, self.trailing) == (1, 0) && begin_with_root(groups);
        // One token beside `n-1` others is just a list of `n`, unless that token is special.
        fitting.retain(|size| has_root || !self.splits_a_list(size));
        fitting.into_iter().map(|size| self.shape(size)).collect()
    }

    fn splits_a_list(&self, size: &Size) -> bool {
        let is_one_less = matches!(&size.expr, Expr::Binary(Operator::Subtract, _, one) if **one == Expr::Number(1));
        is_one_less && self.leading + self.trailing == 1 && !size.expr.mentions(self.first)
    }

    fn shape(&self, size: &Size) -> Shape {
        let position = self.first + self.leading;
        let mut parts = values(self.first, self.leading);
        parts.push(list(
            Unit::Tokens,
            size.expr.clone(),
            End::Counted,
            position,
        ));
        parts.extend(values(position + 2, self.trailing));
        // Tokens beside a list are rare, unless one of them is its count.
        let is_own_count = (self.first..position).any(|own| size.expr.mentions(own));
        let beside = TOKEN_COST * self.leading as u32 + 3 * TOKEN_COST * self.trailing as u32;
        let unexplained = if self.leading > 0 && !is_own_count {
            2 * TOKEN_COST
        } else {
            0
        };
        let mut cost = LINE_COST + LIST_COST + size.cost + beside + unexplained;
        if self.splits_a_list(size) {
            // Only a root is left here, and it explains more than a plain list does.
            cost -= ONE_LESS_COST + 4 * TOKEN_COST;
        }
        Shape {
            node: Node::Line(parts),
            cost,
            next_field: position + 2 + self.trailing,
            leading: self.leading,
            size: Some(size.expr.clone()),
            is_ragged: false,
        }
    }
}

/// Whether each line is a list of parents, in which only the first has none, or of places after an origin.
fn begin_with_root(groups: &[Group]) -> bool {
    let begin_with = |root: &[u8]| {
        all_lines(groups).all(|line| {
            let mut others = line.tokens[1..].iter();
            line.tokens[0] == root && others.all(|token| read_number(token, 0) > Some(0))
        })
    };
    begin_with(b"-1") || (begin_with(b"0") && all_lines(groups).count() > 2)
}

/// Any number of tokens, and then a closing `0` or `-1` if several lines all have one.
fn open_list(groups: &[Group], first: FieldId, has_many_widths: bool, ragged_cost: u32) -> Shape {
    let mut parts = vec![list(Unit::Tokens, Expr::Field(first), End::Open, first + 1)];
    for closer in [&b"0"[..], b"-1"] {
        let closes = |line: &Line| {
            line.tokens
                .split_last()
                .is_some_and(|(last, rest)| *last == closer && !rest.contains(&closer))
        };
        if all_lines(groups).count() > 1 && all_lines(groups).all(closes) {
            parts.push(Node::Literal(closer.to_vec()));
        }
    }
    let is_ragged = has_many_widths && parts.len() == 1;
    Shape {
        node: Node::Line(parts),
        cost: LINE_COST + OPEN_LIST_COST + if is_ragged { ragged_cost } else { 0 },
        next_field: first + 3,
        leading: 0,
        size: None,
        is_ragged,
    }
}
