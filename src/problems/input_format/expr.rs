//! Arithmetic on the fields of an input, for counts and bounds.

use std::cmp::Ordering;

use super::fraction::{Fraction, clamped};

/// A field's place in its format. Fields are numbered in reading order.
pub type FieldId = usize;

/// An operator of two operands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
}

/// A number that depends on the latest value of some fields.
#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(i64),
    Field(FieldId),
    /// A number or a field that is held in units of its last decimal place, of which it has this many.
    Decimal(Box<Expr>, u32),
    Binary(Operator, Box<Expr>, Box<Expr>),
}

impl Expr {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new(left), Box::new(right))
    }

    pub fn plus(self, offset: i64) -> Self {
        match offset {
            0 => self,
            1.. => Self::binary(Operator::Add, self, Self::Number(offset)),
            _ => Self::binary(Operator::Subtract, self, Self::Number(-offset)),
        }
    }

    /// Its value as a count. It saturates, and division rounds down, and by zero gives zero.
    pub fn value(&self, values: &[i64]) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::Field(field) => values[*field],
            Self::Decimal(..) => clamped(self.exact(values).floor()),
            Self::Binary(operator, left, right) => {
                let (left, right) = (left.value(values), right.value(values));
                match operator {
                    Operator::Add => left.saturating_add(right),
                    Operator::Subtract => left.saturating_sub(right),
                    Operator::Multiply => left.saturating_mul(right),
                    Operator::Divide => left.checked_div_euclid(right).unwrap_or(0),
                    Operator::Power => left.saturating_pow(right.clamp(0, 64) as u32),
                }
            }
        }
    }

    /// Its value as a bound.
    pub fn exact(&self, values: &[i64]) -> Fraction {
        match self {
            Self::Number(_) | Self::Field(_) => self.value(values).into(),
            Self::Decimal(units, places) => units.exact(values).shifted(-i64::from(*places)),
            Self::Binary(operator, left, right) => {
                let (left, right) = (left.exact(values), right.exact(values));
                match operator {
                    Operator::Add => left.plus(right),
                    Operator::Subtract => left.minus(right),
                    Operator::Multiply => left.times(right),
                    Operator::Divide => left.over(right),
                    Operator::Power => left.power(clamped(right.floor())),
                }
            }
        }
    }

    /// The field and its decimal places, if it is just a field.
    pub fn as_field(&self) -> Option<(FieldId, u32)> {
        match self {
            Self::Field(field) => Some((*field, 0)),
            Self::Decimal(units, places) => Some((units.as_field()?.0, *places)),
            _ => None,
        }
    }

    /// Whether this is true of it or of any part of it.
    pub fn has_part(&self, is_wanted: &impl Fn(&Self) -> bool) -> bool {
        is_wanted(self)
            || match self {
                Self::Number(_) | Self::Field(_) => false,
                Self::Decimal(units, _) => units.has_part(is_wanted),
                Self::Binary(_, left, right) => {
                    left.has_part(is_wanted) || right.has_part(is_wanted)
                }
            }
    }

    pub fn fields(&self) -> Vec<FieldId> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Field(field) => vec![*field],
            Self::Decimal(units, _) => units.fields(),
            Self::Binary(_, left, right) => [left.fields(), right.fields()].concat(),
        }
    }

    pub fn mentions(&self, field: FieldId) -> bool {
        self.has_part(&|part| matches!(part, Self::Field(own) if *own == field))
    }

    /// The same expression, with each field `f` replaced by `new_ids[f]`.
    pub fn renumbered(&self, new_ids: &[FieldId]) -> Self {
        match self {
            Self::Number(number) => Self::Number(*number),
            Self::Field(field) => Self::Field(new_ids[*field]),
            Self::Decimal(units, places) => {
                Self::Decimal(units.renumbered(new_ids).into(), *places)
            }
            Self::Binary(operator, left, right) => Self::binary(
                *operator,
                left.renumbered(new_ids),
                right.renumbered(new_ids),
            ),
        }
    }
}

/// How the two sides of a relation compare.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Less,
    AtMost,
    AtLeast,
    Greater,
    Differs,
}

impl Comparison {
    /// The comparison that says the same when the sides change places.
    pub fn flipped(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
            Self::Differs => Self::Differs,
        }
    }

    /// Whether it holds of two sides that are in this order.
    pub fn allows(self, order: Ordering) -> bool {
        match self {
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::AtLeast => order.is_ge(),
            Self::Greater => order.is_gt(),
            Self::Differs => order.is_ne(),
        }
    }

    pub fn is_upper_bound(self) -> bool {
        matches!(self, Self::Less | Self::AtMost)
    }

    pub fn is_strict(self) -> bool {
        matches!(self, Self::Less | Self::Greater)
    }
}

/// A condition such as `k <= n`. It belongs to the last of its fields to be read.
#[derive(Clone, Debug, PartialEq)]
pub struct Relation {
    pub left: Expr,
    pub comparison: Comparison,
    pub right: Expr,
}

impl Relation {
    pub fn new(field: FieldId, comparison: Comparison, right: Expr) -> Self {
        Self {
            left: Expr::Field(field),
            comparison,
            right,
        }
    }

    pub fn holds(&self, values: &[i64]) -> bool {
        self.comparison.allows(match (&self.left, &self.right) {
            (Expr::Field(left), Expr::Field(right)) => values[*left].cmp(&values[*right]),
            (left, right) => left.exact(values).compare(right.exact(values)),
        })
    }

    pub fn mentions(&self, field: FieldId) -> bool {
        self.left.mentions(field) || self.right.mentions(field)
    }

    /// The same relation, with the last field that it mentions on the left. Gives that field too.
    pub fn turned_to_last(self) -> Option<(FieldId, Self)> {
        let last = self
            .left
            .fields()
            .into_iter()
            .chain(self.right.fields())
            .max()?;
        if self.left.mentions(last) {
            return Some((last, self));
        }
        Some((
            last,
            Self {
                left: self.right,
                comparison: self.comparison.flipped(),
                right: self.left,
            },
        ))
    }

    /// The other field, if this compares just two fields that are held in the same units.
    pub fn other_field(&self) -> Option<FieldId> {
        let ((_, places), (other, other_places)) = (self.left.as_field()?, self.right.as_field()?);
        (places == other_places).then_some(other)
    }

    /// Whether the field stands alone on the left, and not on the right.
    pub fn bounds(&self, field: FieldId) -> bool {
        self.left.as_field().is_some_and(|(own, _)| own == field) && !self.right.mentions(field)
    }

    /// The part of `range` in which `field` meets this relation. It may be empty.
    pub fn narrow(&self, field: FieldId, range: (i64, i64), values: &[i64]) -> (i64, i64) {
        let Some((_, places)) = self.left.as_field().filter(|_| self.bounds(field)) else {
            return self.narrow_by_bisection(field, range, values);
        };
        let ((low, high), bound) = (range, self.right.exact(values).shifted(places.into()));
        match self.comparison {
            Comparison::Less => (low, high.min(clamped(bound.ceiling().saturating_sub(1)))),
            Comparison::AtMost => (low, high.min(clamped(bound.floor()))),
            Comparison::AtLeast => (low.max(clamped(bound.ceiling())), high),
            Comparison::Greater => (low.max(clamped(bound.floor().saturating_add(1))), high),
            Comparison::Differs => range,
        }
    }

    /// For a relation such as `n*m <= 1000`, taken to change only once as the field grows from 0.
    fn narrow_by_bisection(&self, field: FieldId, range: (i64, i64), values: &[i64]) -> (i64, i64) {
        let mut values = values.to_vec();
        let mut holds_at = |value| {
            values[field] = value;
            self.holds(&values)
        };
        let (mut low, mut high) = (range.0.max(0), range.1);
        let holds_at_low = holds_at(low);
        if low > high || holds_at_low == holds_at(high) {
            return range;
        }
        while high - low > 1 {
            let middle = low.midpoint(high);
            if holds_at(middle) == holds_at_low {
                low = middle;
            } else {
                high = middle;
            }
        }
        if holds_at_low {
            (range.0, low)
        } else {
            (high, range.1)
        }
    }
}
