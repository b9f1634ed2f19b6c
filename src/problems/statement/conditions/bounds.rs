//! Writes one comparison, in the names of the format, as conditions.

use std::collections::BTreeSet;

use super::super::language::{Expr, Function, Sign};
use super::Reader;
use super::draft::{Draft, Kind, Side};
use super::powers::{Exponents, restore};

impl Reader<'_> {
    /// Whether all of it could be written, and the samples keep it.
    pub(super) fn bound(&mut self, left: &Expr, sign: Sign, right: &Expr) -> bool {
        let [low, high] = [left, right].map(restore);
        let has_power = low.expr != *left || high.expr != *right;
        if !has_power {
            return self.exact_bound(left, sign, right);
        }
        let before = self.draft.stated.clone();
        let is_literal = self.exact_bound(left, sign, right);
        let numbers = [low.numbers, high.numbers].concat();
        let is_likely = low.is_likely || high.is_likely;
        if is_literal && !(is_likely && self.powers.exponents == Exponents::Lost) {
            if is_likely && self.powers.exponents == Exponents::Shown {
                self.powers.keep(numbers);
            }
            return true;
        }
        let literal = std::mem::replace(&mut self.draft.stated, before);
        if !self.exact_bound(&low.expr, sign, &high.expr) {
            self.draft.stated = literal;
            return is_literal;
        }
        self.powers.take(numbers, !is_literal);
        true
    }

    fn exact_bound(&mut self, left: &Expr, sign: Sign, right: &Expr) -> bool {
        let is_order = [Sign::Less, Sign::AtMost].contains(&sign);
        let is_number = |inner: &[Expr]| {
            field_of(&self.draft, &inner[0]).is_none_or(|id| self.draft.kinds[id] != Kind::Word)
        };
        match (left, right) {
            (Expr::Call(Function::Size, inner), _) if is_order && is_number(inner) => {
                let least = Expr::binary('-', Expr::number(0), right.clone());
                self.exact_bound(&inner[0], sign, right) & self.exact_bound(&least, sign, &inner[0])
            }
            (_, Expr::Call(Function::Size, inner)) if is_order && is_number(inner) => {
                match (left.constant(), sign) {
                    (Some(0), Sign::AtMost) => true,
                    (Some(0), _) | (Some(1), Sign::AtMost) => {
                        self.exact_bound(&inner[0], Sign::Differs, &Expr::number(0))
                    }
                    _ => false,
                }
            }
            (Expr::Call(Function::Sum, inner), _) if is_order => {
                let most = if sign == Sign::Less {
                    right.plus(-1)
                } else {
                    right.clone()
                };
                self.sum_at_most(&inner[0], &most)
            }
            _ => {
                if is_order && right.constant().is_some() {
                    self.caps.extend(
                        terms_of(left)
                            .into_iter()
                            .map(|term| (term.clone(), right.clone())),
                    );
                }
                self.draft
                    .attempt(|draft| sign == Sign::Equals && set_length(draft, left, right))
                    || self
                        .draft
                        .attempt(|draft| bound_digits(draft, left, sign, right))
                    || self
                        .draft
                        .attempt(|draft| compare(draft, left, sign, right))
            }
        }
    }

    fn sum_at_most(&mut self, term: &Expr, most: &Expr) -> bool {
        self.caps.extend(
            terms_of(term)
                .into_iter()
                .chain([term])
                .map(|term| (term.clone(), most.clone())),
        );
        written(&self.draft, term)
            .is_some_and(|term| self.draft.add(format!("sum {term} <= {most}")))
    }

    /// A size that is bounded only together with others, as in `h*w ≤ 10^5`, has that bound alone too.
    pub(super) fn apply_caps(&mut self) {
        // The last reading of a bound is the one that was kept.
        for (term, most) in std::mem::take(&mut self.caps).into_iter().rev() {
            if measured(&self.draft, &term)
                .is_some_and(|id| !self.draft.is_bounded(id, Side::Upper))
            {
                self.draft
                    .attempt(|draft| compare(draft, &term, Sign::AtMost, &most));
            }
        }
    }
}

/// The two parts of a sum or a product.
fn terms_of(expr: &Expr) -> Vec<&Expr> {
    match expr {
        Expr::Binary('+' | '*', left, right) => {
            [terms_of(left), terms_of(right), vec![left, right]].concat()
        }
        _ => Vec::new(),
    }
}

fn field_of(draft: &Draft<'_>, expr: &Expr) -> Option<usize> {
    match expr {
        Expr::Name(name) => draft.layout.field_named(&name.base),
        _ => None,
    }
}

/// The field whose value or length this is.
fn measured(draft: &Draft<'_>, expr: &Expr) -> Option<usize> {
    match expr {
        Expr::Call(Function::Size, inner) => field_of(draft, &inner[0]),
        _ => field_of(draft, expr),
    }
}

/// With lengths as the format writes them. `None` if it has anything that a format cannot say.
fn written(draft: &Draft<'_>, expr: &Expr) -> Option<Expr> {
    expr.rewrite(&mut |part| match part {
        Expr::Call(Function::Size, _) => Some(
            measured(draft, part)
                .filter(|&id| draft.kinds[id] == Kind::Word)
                .map(|id| {
                    let length = draft.stated.traits[id].length.clone();
                    length.unwrap_or_else(|| Expr::variable(&format!("len({})", draft.name(id))))
                }),
        ),
        Expr::Call(..) | Expr::List(..) => Some(None),
        _ => None,
    })
}

fn set_length(draft: &mut Draft<'_>, left: &Expr, right: &Expr) -> bool {
    let (Expr::Call(Function::Size, _), Some(id), Some(length)) =
        (left, measured(draft, left), written(draft, right))
    else {
        return false;
    };
    let is_open = draft.kinds[id] == Kind::Word && draft.stated.traits[id].length.is_none();
    is_open && draft.stated.traits[id].length.replace(length).is_none()
}

/// A bound on a word of digits is about each digit in a grid, and else about a very large number.
fn bound_digits(draft: &mut Draft<'_>, left: &Expr, sign: Sign, right: &Expr) -> bool {
    let (id, limit, side) = match (field_of(draft, left), field_of(draft, right)) {
        (Some(id), None) => (id, right, Side::Upper),
        (None, Some(id)) => (id, left, Side::Lower),
        _ => return false,
    };
    if draft.kinds[id] != Kind::Word || ![Sign::Less, Sign::AtMost].contains(&sign) {
        return false;
    }
    // "A string of length n" may be the only name that the word has.
    if draft.seen_letters(id).iter().any(char::is_ascii_alphabetic) && limit.constant().is_some() {
        let length = Expr::Call(Function::Size, vec![draft.variable(id)]);
        return match side {
            Side::Upper => compare(draft, &length, sign, limit),
            Side::Lower => compare(draft, limit, sign, &length),
        };
    }
    let (name, traits) = (draft.name(id), &mut draft.stated.traits[id]);
    let digits = traits
        .letters
        .get_or_insert_with(|| BTreeSet::from_iter('0'..='9'));
    match (limit, limit.constant(), side) {
        (_, Some(limit), _) if traits.length.is_some() => {
            let gap = i128::from(sign == Sign::Less);
            digits.retain(|digit| match (digit.to_digit(10).map(i128::from), side) {
                (Some(digit), Side::Upper) => digit + gap <= limit,
                (Some(digit), Side::Lower) => digit - gap >= limit,
                (None, _) => false,
            });
            true
        }
        (Expr::Binary('^', base, exponent), _, Side::Upper) if base.constant() == Some(10) => {
            traits.sides.push(side);
            draft.push(format!("numeral {name}"))
                && draft.push(format!("len({name}) <= {exponent}"))
        }
        (_, Some(0), Side::Lower) => sign == Sign::AtMost,
        _ => false,
    }
}

fn compare(draft: &mut Draft<'_>, left: &Expr, sign: Sign, right: &Expr) -> bool {
    let ids = [left, right].map(|side| measured(draft, side));
    let (Some(left), Some(right)) = (written(draft, left), written(draft, right)) else {
        return false;
    };
    if left == right || left.names().is_empty() && right.names().is_empty() {
        return sign != Sign::Differs;
    }
    let (text, sides): (_, [&[Side]; 2]) = match sign {
        Sign::Less => ("<", [&[Side::Upper], &[Side::Lower]]),
        Sign::AtMost => ("<=", [&[Side::Upper], &[Side::Lower]]),
        Sign::Equals => ("=", [&[Side::Lower, Side::Upper]; 2]),
        Sign::Differs => ("!=", [&[]; 2]),
    };
    let mut places = 0;
    for (id, sides) in ids.into_iter().zip(sides) {
        if let Some(id) = id {
            draft.stated.traits[id].sides.extend(sides);
            if let Kind::Decimal(own) = draft.kinds[id] {
                places = own;
            }
        }
    }
    // A format takes the number of decimal places from the bounds.
    let show = |expr: &Expr| match expr.to_string().parse::<f64>() {
        Ok(value) if places > 0 => format!("{value:.places$}"),
        _ => expr.to_string().trim_end_matches(".0").to_owned(),
    };
    draft.push(format!("{} {text} {}", show(&left), show(&right)))
}
