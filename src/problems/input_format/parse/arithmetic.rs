//! Reads names and expressions such as `2*10^5` and `n*(n-1)/2`.

use super::super::expr::{Expr, FieldId, Operator};
use super::super::field::{Field, Kind, decimal_places};
use super::super::print::sign_and_precedence;
use crate::text::say;

const MAX_EXPRESSION_BYTES: usize = 200;
const OPERATORS: [Operator; 5] = [
    Operator::Add,
    Operator::Subtract,
    Operator::Multiply,
    Operator::Divide,
    Operator::Power,
];

/// A value, or the cause of an error that does not know its line yet.
pub type Parsed<T> = Result<T, String>;

/// Splits off the name that the text begins with. It is empty if there is none.
pub fn split_name(text: &str) -> (&str, &str) {
    if !text.starts_with(char::is_alphabetic) {
        return ("", text);
    }
    if let Some(end) = text
        .find(')')
        .filter(|_| text.starts_with("len(") || text.starts_with("count("))
    {
        return text.split_at(end + 1);
    }
    let end = text.find(|letter: char| !letter.is_alphanumeric() && letter != '_');
    text.split_at(end.unwrap_or(text.len()))
}

pub fn find_field(fields: &[Field], name: &str) -> Parsed<FieldId> {
    let place = fields.iter().position(|field| field.name == name);
    place.ok_or_else(|| {
        say!(
            "`{name}` is not a name that the layout has read",
            "`{name}`: 앞에서 읽은 적이 없는 이름입니다"
        )
    })
}

/// Constant parts that come to an integer are worked out at once.
pub fn parse_expr(text: &str, fields: &[Field]) -> Parsed<Expr> {
    let mut parser = Parser {
        rest: text.trim(),
        whole: text.trim(),
        fields,
    };
    if text.len() > MAX_EXPRESSION_BYTES {
        return Err(parser.unreadable());
    }
    let expr = parser.expression(1)?;
    if parser.rest.is_empty() {
        Ok(expr)
    } else {
        Err(parser.unreadable())
    }
}

/// Reads one side of a comparison, in which digits may be grouped by commas.
pub fn term(text: &str, fields: &[Field]) -> Parsed<Expr> {
    parse_expr(&text.replace(',', ""), fields)
}

/// Whether its value may be no integer.
pub fn may_be_fraction(expr: &Expr) -> bool {
    expr.has_part(&|part| {
        matches!(part, Expr::Decimal(..) | Expr::Binary(Operator::Divide, ..))
            || is_negative_power(part)
    })
}

pub fn is_negative_power(expr: &Expr) -> bool {
    matches!(expr, Expr::Binary(Operator::Power, _, exponent) if matches!(**exponent, Expr::Number(..0)))
}

struct Parser<'a> {
    rest: &'a str,
    whole: &'a str,
    fields: &'a [Field],
}

impl Parser<'_> {
    fn unreadable(&self) -> String {
        let text = self.whole;
        say!(
            "cannot read `{text}` as a number or an expression, such as `10^9` or `2*n-1`",
            "`{text}`: 수나 식으로 읽을 수 없습니다. `10^9`이나 `2*n-1`처럼 써 주세요"
        )
    }

    fn take(&mut self, sign: char) -> bool {
        let rest = self.rest.strip_prefix(sign);
        self.rest = rest.map_or(self.rest, str::trim_start);
        rest.is_some()
    }

    fn expression(&mut self, least_precedence: u8) -> Parsed<Expr> {
        let mut left = self.operand()?;
        while let Some(operator) = self.operator(least_precedence) {
            let precedence = sign_and_precedence(operator).1;
            let right = self.expression(precedence + u8::from(operator != Operator::Power))?;
            left = self.combine(operator, left, right)?;
        }
        Ok(left)
    }

    fn operator(&mut self, least_precedence: u8) -> Option<Operator> {
        OPERATORS.into_iter().find(|&operator| {
            let (sign, precedence) = sign_and_precedence(operator);
            precedence >= least_precedence && self.take(sign)
        })
    }

    fn combine(&self, operator: Operator, left: Expr, right: Expr) -> Parsed<Expr> {
        let is_saturated = |expr: &Expr| expr.fields().is_empty() && expr.exact(&[]).is_saturated();
        let is_inexact = match operator {
            Operator::Divide => {
                right == Expr::Number(0) || is_saturated(&left) || is_saturated(&right)
            }
            Operator::Power => may_be_fraction(&right),
            _ => false,
        };
        if is_inexact {
            return Err(self.unreadable());
        }
        let expr = Expr::binary(operator, left, right);
        let constant = expr.fields().is_empty().then(|| expr.exact(&[]));
        let integer = constant
            .filter(|own| own.is_integer())
            .and_then(|own| i64::try_from(own.floor()).ok());
        Ok(integer
            .filter(|&own| own > i64::MIN)
            .map_or(expr, Expr::Number))
    }

    fn operand(&mut self) -> Parsed<Expr> {
        if self.take('-') {
            let operand = self.expression(3)?;
            return self.combine(Operator::Subtract, Expr::Number(0), operand);
        }
        if self.take('(') {
            let inner = self.expression(1)?;
            return if self.take(')') {
                Ok(inner)
            } else {
                Err(self.unreadable())
            };
        }
        let (name, rest) = split_name(self.rest);
        if name.is_empty() {
            return self.number();
        }
        self.rest = rest.trim_start();
        let field = find_field(self.fields, name)?;
        if matches!(self.fields[field].kind, Kind::Letter(_) | Kind::Keyword(_)) {
            return Err(say!(
                "`{name}` is not a number; the length of a word `s{{}}` is `len(s)`",
                "`{name}`: 수가 아닙니다. 단어 `s{{}}`의 길이는 `len(s)`로 씁니다"
            ));
        }
        Ok(match self.fields[field].kind {
            Kind::Decimal(places) => Expr::Decimal(Expr::Field(field).into(), places),
            _ => Expr::Field(field),
        })
    }

    fn digits(&mut self) -> Parsed<Expr> {
        let end = self
            .rest
            .find(|letter: char| !letter.is_ascii_digit() && letter != '.');
        let (digits, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        let units = digits
            .replacen('.', "", 1)
            .parse()
            .map_err(|_| self.unreadable())?;
        Ok(match decimal_places(digits.as_bytes()) {
            0 => Expr::Number(units),
            places => Expr::Decimal(Expr::Number(units).into(), places),
        })
    }

    /// Also reads `2e5`, `1e-3` and `2n`.
    fn number(&mut self) -> Parsed<Expr> {
        let number = self.digits()?;
        let factor = if matches!(
            self.rest.as_bytes(),
            [b'e', b'0'..=b'9', ..] | [b'e', b'-', b'0'..=b'9', ..]
        ) {
            self.take('e');
            let sign = Expr::Number(if self.take('-') { -1 } else { 1 });
            let digits = self.digits()?;
            let exponent = self.combine(Operator::Multiply, sign, digits)?;
            Some(self.combine(Operator::Power, Expr::Number(10), exponent)?)
        } else if self.rest.starts_with(char::is_alphabetic) {
            Some(self.expression(3)?)
        } else {
            None
        };
        self.rest = self.rest.trim_start();
        match factor {
            Some(factor) => self.combine(Operator::Multiply, number, factor),
            None => Ok(number),
        }
    }
}
