//! Arithmetic on the fields of an input, for counts and bounds.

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

/// An integer that depends on the latest value of some fields.
#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(i64),
    Field(FieldId),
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

    /// Saturates instead of overflowing. Division rounds down, and by zero gives zero.
    pub fn value(&self, values: &[i64]) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::Field(field) => values[*field],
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

    pub fn fields(&self) -> Vec<FieldId> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Field(field) => vec![*field],
            Self::Binary(_, left, right) => [left.fields(), right.fields()].concat(),
        }
    }

    pub fn mentions(&self, field: FieldId) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Field(own) => *own == field,
            Self::Binary(_, left, right) => left.mentions(field) || right.mentions(field),
        }
    }

    /// The same expression, with each field `f` replaced by `new_ids[f]`.
    pub fn renumbered(&self, new_ids: &[FieldId]) -> Self {
        match self {
            Self::Number(number) => Self::Number(*number),
            Self::Field(field) => Self::Field(new_ids[*field]),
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

    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::AtLeast => left >= right,
            Self::Greater => left > right,
            Self::Differs => left != right,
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
        self.comparison
            .holds(self.left.value(values), self.right.value(values))
    }

    pub fn mentions(&self, field: FieldId) -> bool {
        self.left.mentions(field) || self.right.mentions(field)
    }

    /// The other field, if this compares just two fields.
    pub fn other_field(&self) -> Option<FieldId> {
        match (&self.left, &self.right) {
            (Expr::Field(_), Expr::Field(other)) => Some(*other),
            _ => None,
        }
    }

    /// The part of `range` in which `field` meets this relation. It may be empty.
    pub fn narrow(&self, field: FieldId, range: (i64, i64), values: &[i64]) -> (i64, i64) {
        let (low, high) = range;
        if self.left != Expr::Field(field) || self.right.mentions(field) {
            return self.narrow_by_bisection(field, (low.max(0), high), values);
        }
        let bound = self.right.value(values);
        match self.comparison {
            Comparison::Less => (low, high.min(bound.saturating_sub(1))),
            Comparison::AtMost => (low, high.min(bound)),
            Comparison::AtLeast => (low.max(bound), high),
            Comparison::Greater => (low.max(bound.saturating_add(1)), high),
            Comparison::Differs => range,
        }
    }

    /// For a relation such as `n*m <= 1000`, taken to change only once as the field grows.
    fn narrow_by_bisection(&self, field: FieldId, range: (i64, i64), values: &[i64]) -> (i64, i64) {
        let mut values = values.to_vec();
        let mut holds_at = |value| {
            values[field] = value;
            self.holds(&values)
        };
        let (mut low, mut high) = range;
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
