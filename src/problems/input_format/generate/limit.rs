//! Finds the furthest value that a validator accepts, in few questions.

use crate::model::Result;

/// How many halvings are spent on a limit that is no round number.
const MAX_HALVINGS: usize = 14;

/// Limits in statements are nearly always among these.
fn round_numbers() -> Vec<i64> {
    let mut numbers = vec![0, 15, 25, (1 << 31) - 1, i64::MAX];
    for power in 0..=18 {
        numbers.extend([1, 2, 3, 5].map(|digit| digit * 10i64.pow(power)));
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
    let mut round = round_numbers();
    loop {
        round.retain(|&number| bracket.is_open_at(number));
        let Some(&middle) = round.get(round.len() / 2) else {
            break;
        };
        bracket.ask(middle)?;
    }
    bracket.ask(bracket.good.saturating_add(1))?;
    bracket.ask(bracket.cap)?;
    for _ in 0..MAX_HALVINGS {
        bracket.ask(bracket.cap.midpoint(bracket.good.saturating_add(1)))?;
    }
    Ok(bracket.good)
}
