//! Exact arithmetic for bounds, in which `1/2` is a half and `10^-3` a thousandth.

use std::cmp::Ordering;

/// It saturates at 128 bits, far beyond any value of an input. Division by zero gives zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fraction {
    numerator: i128,
    /// It is positive, and has no factor in common with the numerator.
    denominator: i128,
}

impl From<i64> for Fraction {
    fn from(number: i64) -> Self {
        Self {
            numerator: number.into(),
            denominator: 1,
        }
    }
}

impl Fraction {
    fn new(numerator: i128, denominator: i128) -> Self {
        let [numerator, denominator] = [numerator, denominator].map(|own| own.max(-i128::MAX));
        let divisor = match denominator {
            0 => return 0.into(),
            1 => 1,
            _ => {
                gcd(numerator.unsigned_abs(), denominator.unsigned_abs()) as i128
                    * denominator.signum()
            }
        };
        Self {
            numerator: numerator / divisor,
            denominator: denominator / divisor,
        }
    }

    pub fn plus(self, other: Self) -> Self {
        let (own, others) = self.cross(other);
        Self::new(
            own.saturating_add(others),
            self.denominator.saturating_mul(other.denominator),
        )
    }

    pub fn minus(self, other: Self) -> Self {
        self.plus(other.times((-1).into()))
    }

    pub fn times(self, other: Self) -> Self {
        Self::new(
            self.numerator.saturating_mul(other.numerator),
            self.denominator.saturating_mul(other.denominator),
        )
    }

    pub fn over(self, other: Self) -> Self {
        let (own, others) = self.cross(other);
        Self::new(own, others)
    }

    pub fn power(self, exponent: i64) -> Self {
        let size = u32::try_from(exponent.unsigned_abs()).unwrap_or(u32::MAX);
        let [top, bottom] = [self.numerator, self.denominator].map(|own| own.saturating_pow(size));
        if exponent < 0 {
            Self::new(bottom, top)
        } else {
            Self::new(top, bottom)
        }
    }

    /// Moves the decimal point this many places to the right.
    pub fn shifted(self, places: i64) -> Self {
        if places == 0 {
            return self;
        }
        self.times(Self::from(10).power(places))
    }

    pub fn compare(self, other: Self) -> Ordering {
        let (own, others) = self.cross(other);
        own.cmp(&others)
    }

    pub fn floor(self) -> i128 {
        self.numerator.div_euclid(self.denominator)
    }

    pub fn ceiling(self) -> i128 {
        self.floor() + i128::from(!self.is_integer())
    }

    pub fn is_integer(self) -> bool {
        self.denominator == 1
    }

    pub fn is_saturated(self) -> bool {
        self.numerator.abs().max(self.denominator) == i128::MAX
    }

    /// Both numerators, over a common denominator.
    fn cross(self, other: Self) -> (i128, i128) {
        (
            self.numerator.saturating_mul(other.denominator),
            other.numerator.saturating_mul(self.denominator),
        )
    }
}

pub fn gcd(one: u128, other: u128) -> u128 {
    if other == 0 {
        one
    } else {
        gcd(other, one % other)
    }
}

/// The nearest number that a value of an input can be.
pub fn clamped(number: i128) -> i64 {
    number.clamp((-i64::MAX).into(), i64::MAX.into()) as i64
}
