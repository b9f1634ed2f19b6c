//! Numbers that may be powers which lost their exponents in copying, as 10^5 becomes 105.

use std::collections::{BTreeMap, BTreeSet};

use super::super::language::Expr;
use crate::text::say;

/// The powers of two that bounds use. Other such numbers, like 250, are mostly what they seem.
const USUAL_EXPONENTS: &[i128] = &[30, 31, 32, 60, 61, 62, 63, 64];

/// What a page shows of its exponents.
#[derive(Clone, Copy, PartialEq)]
pub enum Exponents {
    /// HTML cannot have lost any.
    Marked,
    /// The text has some, so it has probably kept them all.
    Shown,
    Lost,
}

/// How the numbers of one statement were read.
pub struct Powers {
    pub exponents: Exponents,
    /// By each number's digits: its power, and whether it was read as that.
    read: BTreeMap<String, (String, bool)>,
    /// Those that a sample shows to be powers.
    proven: BTreeSet<String>,
}

/// A formula with its powers put back.
pub struct Restored {
    pub expr: Expr,
    /// Each number's digits and its power, unless it is a factor: nobody writes 210 as 2*105.
    pub numbers: Vec<(String, String)>,
    pub is_likely: bool,
}

pub fn restore(expr: &Expr) -> Restored {
    let (mut numbers, mut is_likely) = (Vec::new(), false);
    let restored = expr.rewrite(&mut |part| match part {
        Expr::Binary('*', factor, number) if factor.names().is_empty() => {
            let (power, ..) = as_power(number).filter(|(_, base, _)| *base == 10)?;
            is_likely = true;
            Some(Some(Expr::binary('*', (**factor).clone(), power)))
        }
        Expr::Number(digits) => {
            let (power, base, exponent) = as_power(part)?;
            is_likely |= base == 10 || USUAL_EXPONENTS.contains(&exponent);
            numbers.push((digits.replace('-', ""), format!("{base}^{exponent}")));
            Some(Some(power))
        }
        _ => None,
    });
    Restored {
        expr: restored.unwrap_or_else(|| expr.clone()),
        numbers,
        is_likely,
    }
}

/// With its base and its exponent.
fn as_power(number: &Expr) -> Option<(Expr, i128, i128)> {
    let Expr::Number(text) = number else {
        return None;
    };
    let digits = text.trim_start_matches('-');
    let (base, exponent) =
        [(10, 2..=18), (2, 10..=64)]
            .into_iter()
            .find_map(|(base, exponents)| {
                let exponent = digits
                    .strip_prefix(&base.to_string())
                    .filter(|rest| !rest.starts_with('0'))?;
                Some((
                    base,
                    exponent
                        .parse()
                        .ok()
                        .filter(|exponent| exponents.contains(exponent))?,
                ))
            })?;
    let power = Expr::binary('^', Expr::number(base), Expr::number(exponent));
    let is_negative = digits.len() < text.len();
    Some((
        if is_negative {
            Expr::binary('-', Expr::number(0), power)
        } else {
            power
        },
        base,
        exponent,
    ))
}

impl Powers {
    pub fn new(exponents: Exponents) -> Self {
        Self {
            exponents,
            read: BTreeMap::new(),
            proven: BTreeSet::new(),
        }
    }

    /// Notes numbers that were read as powers.
    pub fn take(&mut self, numbers: Vec<(String, String)>, is_proven: bool) {
        for (digits, power) in numbers {
            self.proven.extend(is_proven.then(|| digits.clone()));
            self.read.insert(digits, (power, true));
        }
    }

    /// Notes numbers that were read as they stand.
    pub fn keep(&mut self, numbers: Vec<(String, String)>) {
        self.read.extend(
            numbers
                .into_iter()
                .map(|(digits, power)| (digits, (power, false))),
        );
    }

    pub fn doubts(&self) -> impl Iterator<Item = String> {
        let open = self
            .read
            .iter()
            .filter(|(digits, (_, is_power))| !is_power || !self.proven.contains(*digits));
        open.map(|(digits, (power, is_power))| {
            let chosen = if *is_power { power } else { digits };
            say!(
                "{digits} may be {power} with its exponent lost in copying, and the samples allow both. It is read as {chosen}; to settle it, write {power} or {digits}.0 in the file",
                "{digits}: 복사하면서 지수가 사라진 {power}일 수 있고, 예제로는 둘 다 가능합니다. 읽은 값은 {chosen}입니다. 확실히 하려면 파일에 {power} 또는 {digits}.0이라고 적으세요"
            )
        })
    }
}
