//! Rules about how often values come, and about their sum.

use std::ops::RangeInclusive;

use super::super::field::Field;
use super::super::fraction::{Fraction, clamped};
use super::super::values::shuffle;
use super::graphs::Parents;
use super::property::{Draft, Evidence, List, Property, Rule};
use crate::text::say;

/// Only a field with few values has marks, such as the start of a maze.
const MAX_MARKS: i64 = 10;
const MIN_MARKED_CELLS: usize = 6;

/// Some values come, between them, a certain number of times.
pub struct Occurrences {
    template: &'static str,
    /// The number of times, unless the rule gives it.
    times: Option<i64>,
    allows_fewer: bool,
    allows_more: bool,
    /// The odds that it is real before any example, as a power of two.
    prior: f64,
}

pub const EXACTLY: Occurrences = Occurrences {
    template: "exactly N of A are V..",
    times: None,
    allows_fewer: false,
    allows_more: false,
    prior: 0.0,
};
pub const AT_MOST: Occurrences = Occurrences {
    template: "at most N of A are V..",
    allows_fewer: true,
    ..EXACTLY
};
pub const AT_LEAST: Occurrences = Occurrences {
    template: "at least N of A are V..",
    allows_more: true,
    ..EXACTLY
};
pub const ONCE: Occurrences = Occurrences {
    template: "once A V",
    times: Some(1),
    prior: -3.0,
    ..EXACTLY
};
pub const TWICE: Occurrences = Occurrences {
    template: "twice A V",
    times: Some(2),
    prior: -3.0,
    ..EXACTLY
};
pub const PRESENT: Occurrences = Occurrences {
    template: "present A V",
    times: Some(1),
    prior: -6.0,
    ..AT_LEAST
};

fn number(rule: &Rule, outer: &[i64]) -> Fraction {
    rule.number
        .as_ref()
        .map_or(0.into(), |number| number.exact(outer))
}

impl Occurrences {
    fn allowed(&self, rule: &Rule, outer: &[i64]) -> RangeInclusive<i64> {
        let times = self
            .times
            .map_or_else(|| number(rule, outer), Fraction::from);
        let least = if self.allows_fewer {
            0
        } else {
            clamped(times.ceiling())
        };
        least..=if self.allows_more {
            i64::MAX
        } else {
            clamped(times.floor())
        }
    }

    fn is_capped(rule: &Rule) -> bool {
        [&ONCE, &TWICE, &EXACTLY, &AT_MOST]
            .into_iter()
            .any(|own| rule.is(own))
    }
}

impl Property for Occurrences {
    fn template(&self) -> &'static str {
        self.template
    }

    fn needs(&self) -> String {
        say!(
            "a name that is repeated and one of its values",
            "반복되는 이름과 그 값 하나"
        )
    }

    fn implies(&self) -> &'static [&'static dyn Property] {
        if self.times.is_some() && !self.allows_more {
            &[&PRESENT]
        } else {
            &[]
        }
    }

    fn holds(&self, rule: &Rule, list: &List) -> bool {
        let count = list
            .values
            .iter()
            .filter(|value| rule.values.contains(value))
            .count();
        self.allowed(rule, list.outer).contains(&(count as i64))
    }

    fn impose(&self, rule: &Rule, draft: &mut Draft) -> Option<()> {
        let allowed = self.allowed(rule, draft.outer);
        let mut places = Vec::from_iter(0..draft.values.len());
        shuffle(draft.random, &mut places);
        places.sort_by_key(|&place| !draft.is_fixed[place]);
        let (own, mut others): (Vec<_>, Vec<_>) = places
            .into_iter()
            .partition(|&place| rule.values.contains(&draft.values[place]));
        let capped = draft.rules.iter().filter(|other| Self::is_capped(other));
        let capped = Vec::from_iter(capped.flat_map(|other| other.values.iter().copied()));
        for (count, &place) in (1..).zip(&own) {
            if count > *allowed.end() {
                let spare = draft.domain.other_than(draft.random, &capped);
                draft.values[place] =
                    spare.or_else(|| draft.domain.other_than(draft.random, &rule.values))?;
            }
            draft.is_fixed[place] |= count <= *allowed.start();
        }
        for _ in own.len() as i64..*allowed.start() {
            let place = others.pop().filter(|&place| !draft.is_fixed[place])?;
            let value = *draft.random.pick(&rule.values);
            draft.fix(place, value);
        }
        Some(())
    }

    fn candidates(&self, evidence: &Evidence) -> Vec<(Vec<i64>, Option<i64>)> {
        let field = evidence.field;
        let (low, high) = field.bounds();
        let is_once = self.times == Some(1) && !self.allows_more;
        if is_once && evidence.has(&Parents) {
            return vec![(vec![low], None)];
        }
        // Among the numbers of a grid, only one that stands alone is likely to be a mark.
        let has_marks = field.kind.symbol_count().is_some()
            || (field.is_grid() && (is_once || high.saturating_sub(low) < 4));
        let is_worth_checking = self.times.is_some()
            && has_marks
            && high.saturating_sub(low) < MAX_MARKS
            && evidence.longest().len() >= MIN_MARKED_CELLS;
        let values = is_worth_checking
            .then_some(low..=high)
            .into_iter()
            .flatten();
        values.map(|value| (vec![value], None)).collect()
    }

    fn odds(&self, rule: &Rule, evidence: &Evidence) -> f64 {
        // One start in a maze, or one root in a tree, is common.
        let is_start = evidence.field.is_grid() || (evidence.has(&Parents) && rule.values[0] <= 0);
        let prior = if is_start && rule.is(&ONCE) {
            0.0
        } else {
            self.prior
        };
        prior + evidence.lists.len() as f64 * if self.allows_more { 1.0 } else { 1.5 }
    }
}

/// The values add up to no more than a number.
pub struct Sum;

impl Sum {
    fn limit(rule: &Rule, field: &Field, outer: &[i64]) -> i128 {
        number(rule, outer)
            .shifted(field.kind.places().into())
            .floor()
    }
}

fn total(values: &[i64]) -> i128 {
    values.iter().copied().map(i128::from).sum()
}

impl Property for Sum {
    fn template(&self) -> &'static str {
        "sum A <= N"
    }

    fn suits(&self, rule: &Rule, fields: &[Field]) -> bool {
        fields[rule.first].has_bounds()
    }

    fn holds(&self, rule: &Rule, list: &List) -> bool {
        total(list.values) <= Self::limit(rule, list.field, list.outer)
    }

    /// Brings every value nearer to the least, in proportion.
    fn impose(&self, rule: &Rule, draft: &mut Draft) -> Option<()> {
        let least = i128::from(draft.domain.least());
        let base = least * draft.values.len() as i128;
        let room = Self::limit(rule, draft.field, draft.outer).saturating_sub(base);
        let used = total(&draft.values) - base;
        if room < 0 {
            return None;
        }
        for value in draft.values.iter_mut().filter(|_| used > room) {
            let share = (i128::from(*value) - least).saturating_mul(room) / used;
            *value = draft.domain.round_down(clamped(least + share));
        }
        Some(())
    }
}
