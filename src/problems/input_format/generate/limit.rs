//! Finds the furthest value that a validator accepts, in few questions.

use crate::model::Result;

/// How many halvings are spent on a limit that is no round number.
const MAX_HALVINGS: usize = 14;

/// Limits in statements nearly always begin with these digits, and go on with zeros.
const COMMON_LEADS: [i64; 4] = [1, 2, 3, 5];
const RARER_LEADS: [i64; 8] = [4, 6, 7, 8, 9, 12, 15, 25];
const BINARY_LIMITS: [i64; 3] = [0, i32::MAX as i64, i64::MAX];

fn round_numbers(leads: &[i64]) -> Vec<i64> {
    let mut numbers = BINARY_LIMITS.to_vec();
    for power in 0..=18 {
        numbers.extend(
            leads
                .iter()
                .filter_map(|lead| lead.checked_mul(10i64.pow(power))),
        );
    }
    numbers.extend(numbers.clone().iter().map(|number| -number));
    numbers.sort_unstable();
    numbers
}

/// A value known to be accepted, and the greatest that may be.
struct Bracket<'a> {
    good: i64,
    cap: i64,
    accepts: &'a mut dyn FnMut(i64) -> Result<bool>,
}

impl Bracket<'_> {
    fn is_open_at(&self, value: i64) -> bool {
        self.good < value && value <= self.cap
    }

    /// A value near the middle that ends with as many zeros as it can.
    fn round_middle(&self) -> i64 {
        let middle = self.cap.midpoint(self.good.saturating_add(1));
        let digits = (self.cap.abs_diff(self.good) / 3).max(1).ilog10();
        middle - middle.rem_euclid(10i64.pow(digits))
    }

    fn ask(&mut self, value: i64) -> Result<()> {
        if !self.is_open_at(value) {
            return Ok(());
        }
        if (self.accepts)(value)? {
            self.good = value;
        } else {
            self.cap = value - 1;
        }
        Ok(())
    }
}

/// The greatest accepted value from `good` to `cap`. The guesses are asked about first.
pub fn greatest(
    good: i64,
    cap: i64,
    guesses: &[i64],
    accepts: &mut dyn FnMut(i64) -> Result<bool>,
) -> Result<i64> {
    let mut bracket = Bracket { good, cap, accepts };
    for &guess in guesses {
        bracket.ask(guess)?;
    }
    for leads in [&COMMON_LEADS[..], &RARER_LEADS] {
        let mut round = round_numbers(leads);
        round.retain(|&number| bracket.is_open_at(number));
        while let Some(&middle) = round.get(round.len().saturating_sub(1) / 2) {
            bracket.ask(middle)?;
            round.retain(|&number| bracket.is_open_at(number));
        }
        bracket.ask(bracket.good.saturating_add(1))?;
    }
    bracket.ask(bracket.cap)?;
    for _ in 0..MAX_HALVINGS {
        bracket.ask(bracket.round_middle())?;
    }
    Ok(bracket.good)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limits_that_statements_have_are_found_exactly() {
        for limit in [
            1,
            37,
            500,
            1024,
            99_999,
            202_000,
            402_000,
            1_000_000,
            i32::MAX.into(),
        ] {
            let found = greatest(0, i64::MAX, &[], &mut |value| Ok(value <= limit));
            assert_eq!(found.unwrap(), limit);
        }
    }
}
