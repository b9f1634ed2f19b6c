//! Formulas as a statement writes them.

use std::fmt;

/// A variable, such as `n` or `a_{i,j}`.
#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub base: String,
    pub indices: Vec<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Function {
    Min,
    Max,
    /// `|x|`: the length of a word, or the absolute value of a number.
    Size,
    Sum,
    Tuple,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(String),
    Name(Name),
    /// `a_1, a_2, …, a_n`, by its first and last element.
    List(Name, Name),
    /// One of `+ - * / ^`.
    Binary(char, Box<Expr>, Box<Expr>),
    Call(Function, Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sign {
    Less,
    AtMost,
    Equals,
    Differs,
}

/// `1 ≤ u, v ≤ n`: groups of terms with a sign between each two. It never descends.
#[derive(Clone, Debug, PartialEq)]
pub struct Chain {
    pub groups: Vec<Vec<Expr>>,
    pub signs: Vec<Sign>,
    /// Whether it runs through a whole list, as `a_1 < … < a_n` does.
    pub has_dots: bool,
}

impl Name {
    pub fn plain(base: &str) -> Self {
        Self {
            base: base.to_owned(),
            indices: Vec::new(),
        }
    }

    /// Whether it stands for each of several values, as `a_i` does and `x_1` does not.
    pub fn is_indexed(&self) -> bool {
        self.indices.iter().any(|index| self.is_position(index))
    }

    /// In a table, any letter may number the rows.
    fn is_position(&self, index: &Expr) -> bool {
        index
            .names()
            .iter()
            .any(|name| name.base.starts_with(['i', 'j']) || self.indices.len() > 1)
    }

    /// What tells it from the other variables: `x1` for both `x_1` and `x_{i,1}`.
    pub fn label(&self) -> String {
        let fixed = self.indices.iter().filter(|index| !self.is_position(index));
        let label = self.base.clone() + &String::from_iter(fixed.map(Expr::to_string));
        label.replace(|letter: char| !letter.is_alphanumeric(), "")
    }
}

impl Expr {
    pub fn number(value: i128) -> Self {
        Self::Number(value.to_string())
    }

    pub fn variable(base: &str) -> Self {
        Self::Name(Name::plain(base))
    }

    pub fn binary(operator: char, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new(left), Box::new(right))
    }

    /// Adds a constant, and folds it into one that is already added.
    pub fn plus(&self, amount: i128) -> Self {
        match self {
            Self::Binary(operator @ ('+' | '-'), left, right) if right.constant().is_some() => {
                let own = right.constant().unwrap_or(0);
                left.plus(amount.saturating_add(if *operator == '+' {
                    own
                } else {
                    own.saturating_neg()
                }))
            }
            _ => match (self.constant(), amount) {
                (Some(value), _) => Self::number(value.saturating_add(amount)),
                (_, 0) => self.clone(),
                (_, ..0) => Self::binary('-', self.clone(), Self::number(amount.saturating_neg())),
                _ => Self::binary('+', self.clone(), Self::number(amount)),
            },
        }
    }

    /// Its variables in order, without those in subscripts.
    pub fn names(&self) -> Vec<&Name> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Name(name) | Self::List(name, _) => vec![name],
            Self::Binary(_, left, right) => [left.names(), right.names()].concat(),
            Self::Call(_, arguments) => arguments.iter().flat_map(Self::names).collect(),
        }
    }

    /// `None` if it has a variable, is not whole, or is beyond 128 bits.
    pub fn constant(&self) -> Option<i128> {
        self.value(&|_| None)
    }

    pub fn value(&self, variable: &dyn Fn(&Name) -> Option<i128>) -> Option<i128> {
        let (operator, left, right) = match self {
            Self::Number(digits) => return digits.parse().ok(),
            Self::Name(name) => return variable(name),
            Self::Binary(operator, left, right) => (operator, left, right.value(variable)?),
            Self::List(..) | Self::Call(..) => return None,
        };
        // As in `1.5*10^5`.
        if let ('*', Self::Number(digits)) = (operator, &**left)
            && let Some((whole, part)) = digits.split_once('.')
        {
            let scaled = format!("{whole}{part}")
                .parse::<i128>()
                .ok()?
                .checked_mul(right)?;
            return Some(scaled / 10_i128.checked_pow(part.len().try_into().ok()?)?);
        }
        let left = left.value(variable)?;
        match operator {
            '+' => left.checked_add(right),
            '-' => left.checked_sub(right),
            '*' => left.checked_mul(right),
            '/' => left.checked_div_euclid(right),
            _ => left.checked_pow(right.try_into().ok()?),
        }
    }

    /// Replaces each part for which `replace` has an answer. An answer of `None` fails the whole.
    pub fn rewrite(&self, replace: &mut dyn FnMut(&Self) -> Option<Option<Self>>) -> Option<Self> {
        if let Some(replaced) = replace(self) {
            return replaced;
        }
        Some(match self {
            Self::Binary(operator, left, right) => {
                Self::binary(*operator, left.rewrite(replace)?, right.rewrite(replace)?)
            }
            Self::Call(function, arguments) => {
                let arguments = arguments.iter().map(|argument| argument.rewrite(replace));
                Self::Call(*function, arguments.collect::<Option<_>>()?)
            }
            _ => self.clone(),
        })
    }
}

/// In the notation of `input_format`, which has no subscripts and no functions.
impl fmt::Display for Expr {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(value) = self.constant() {
            return write!(out, "{value}");
        }
        let operand = |expr: &Self| match expr {
            Self::Binary(..) => format!("({expr})"),
            _ => expr.to_string(),
        };
        match self {
            Self::Number(digits) => out.write_str(digits),
            Self::Name(name) | Self::List(name, _) => out.write_str(&name.base),
            Self::Binary(operator, left, right) => {
                write!(out, "{}{operator}{}", operand(left), operand(right))
            }
            Self::Call(..) => out.write_str("?"),
        }
    }
}
