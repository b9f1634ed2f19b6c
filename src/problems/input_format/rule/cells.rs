//! Rules about the value in each place, or in certain places of a list or grid.

use super::super::field::{Field, Kind};
use super::super::fraction::gcd;
use super::super::values::Domain;
use super::order::Distinct;
use super::property::{Draft, Evidence, List, Property, Rule, Scope, log2, plain_if};
use crate::text::say;

/// A field with no more different values than this, each seen several times, may have no others.
const MAX_CODES: usize = 8;
const USES_OF_A_CODE: usize = 3;
/// Codes lie close together. Values further apart are more often a person's favourite numbers.
const MAX_CODE_SPAN: u64 = 20;
/// The odds that a pattern of round numbers is real, however many values keep it.
const ROUND_NUMBER_ODDS: f64 = 1.0;
const MIN_WALLED_CELLS: usize = 12;

/// Each value is one of a few.
pub struct Among;

impl Property for Among {
    fn template(&self) -> &'static str {
        "all of A are V.."
    }

    fn scope(&self, _: &Field) -> Scope {
        Scope::Value
    }

    fn needs(&self) -> String {
        say!("a name and its values", "이름과 그 값들")
    }

    fn holds(&self, rule: &Rule, list: &List) -> bool {
        list.values.iter().all(|value| rule.values.contains(value))
    }

    fn narrow(&self, rule: &Rule, domain: Domain) -> Option<Domain> {
        let values = rule.values.iter().copied();
        Domain::listed(values.filter(|&value| domain.contains(value)).collect())
    }

    fn candidates(&self, evidence: &Evidence) -> Vec<(Vec<i64>, Option<i64>)> {
        let (field, codes) = (evidence.field, evidence.different());
        let are_codes = (2..=MAX_CODES).contains(&codes.len())
            && codes[codes.len() - 1].abs_diff(codes[0]) >= codes.len() as u64
            && evidence.values().count() >= USES_OF_A_CODE * codes.len();
        let may_have_codes = field.kind == Kind::Integer && !field.is_count && !evidence.is_index;
        Vec::from_iter((are_codes && may_have_codes).then_some((codes, None)))
    }

    fn odds(&self, rule: &Rule, evidence: &Evidence) -> f64 {
        let uses = evidence.values().count() as f64 / rule.values.len() as f64;
        let span = rule.values[rule.values.len() - 1].abs_diff(rule.values[0]);
        let odds = uses - USES_OF_A_CODE as f64;
        if span > MAX_CODE_SPAN {
            odds.min(ROUND_NUMBER_ODDS)
        } else {
            odds
        }
    }
}

/// Each value leaves the same remainder.
pub struct Remainder;

impl Property for Remainder {
    fn template(&self) -> &'static str {
        "A mod N is V"
    }

    fn scope(&self, _: &Field) -> Scope {
        Scope::Value
    }

    fn suits(&self, rule: &Rule, fields: &[Field]) -> bool {
        let is_remainder = |divisor| (0..divisor).contains(&rule.values[0]);
        fields[rule.first].kind == Kind::Integer && rule.constant().is_some_and(is_remainder)
    }

    fn needs(&self) -> String {
        say!(
            "an integer, a divisor and a remainder",
            "정수의 이름, 나누는 수, 나머지"
        )
    }

    fn holds(&self, rule: &Rule, list: &List) -> bool {
        let divisor = rule.constant().unwrap_or(1);
        list.values
            .iter()
            .all(|value| value.rem_euclid(divisor) == rule.values[0])
    }

    fn narrow(&self, rule: &Rule, domain: Domain) -> Option<Domain> {
        domain.with_remainder(rule.constant()?, rule.values[0])
    }

    fn candidates(&self, evidence: &Evidence) -> Vec<(Vec<i64>, Option<i64>)> {
        let values = evidence.different();
        let gaps = values
            .windows(2)
            .map(|pair| pair[1].abs_diff(pair[0]).into());
        let divisor = i64::try_from(gaps.fold(0, gcd)).unwrap_or(0);
        let is_worth_checking =
            evidence.field.kind == Kind::Integer && divisor > 1 && values.len() >= 4;
        Vec::from_iter(
            is_worth_checking.then(|| (vec![values[0].rem_euclid(divisor)], Some(divisor))),
        )
    }

    fn odds(&self, rule: &Rule, evidence: &Evidence) -> f64 {
        let divisor = rule.constant().unwrap_or(1);
        // The first two values only choose the divisor and the remainder.
        let odds = (evidence.different().len() - 2) as f64 * log2(divisor as f64) - 4.0;
        if divisor % 5 == 0 {
            odds.min(ROUND_NUMBER_ODDS)
        } else {
            odds
        }
    }
}

/// A list begins, or ends, with one of some values.
pub struct End {
    template: &'static str,
    is_last: bool,
}

pub const FIRST: End = End {
    template: "first of A is V..",
    is_last: false,
};
pub const LAST: End = End {
    template: "last of A is V..",
    is_last: true,
};

impl End {
    fn place(&self, values: &[i64]) -> Option<usize> {
        let last = values.len().checked_sub(1)?;
        Some(if self.is_last { last } else { 0 })
    }

    /// How rare these values are elsewhere, less what it takes to name them.
    fn odds_of(&self, values: &[i64], evidence: &Evidence) -> f64 {
        let lists = evidence
            .telling_lists()
            .filter(|list| list.len() > 1)
            .count();
        let uses = evidence
            .values()
            .filter(|value| values.contains(value))
            .count();
        let rarity = log2(evidence.values().count() as f64 / uses.max(1) as f64);
        // A list that begins with its only 0 has its origin there.
        let is_origin =
            !self.is_last && evidence.field.kind.is_number() && values == [0] && uses == lists;
        let naming = values.len() as f64 * log2(evidence.different().len() as f64);
        lists as f64 * rarity - if is_origin { 0.0 } else { naming + 2.0 }
    }
}

impl Property for End {
    fn template(&self) -> &'static str {
        self.template
    }

    fn holds(&self, rule: &Rule, list: &List) -> bool {
        self.place(list.values)
            .is_none_or(|place| rule.values.contains(&list.values[place]))
    }

    fn impose(&self, rule: &Rule, draft: &mut Draft) -> Option<()> {
        let Some(place) = self
            .place(&draft.values)
            .filter(|&place| !draft.is_fixed[place])
        else {
            return Some(());
        };
        let value = *draft.random.pick(&rule.values);
        let twin = draft.values.iter().position(|&own| own == value);
        if let Some(twin) = twin.filter(|_| draft.rules.iter().any(|own| own.is(&Distinct))) {
            draft.values.swap(twin, place);
        }
        draft.fix(place, value);
        Some(())
    }

    fn candidates(&self, evidence: &Evidence) -> Vec<(Vec<i64>, Option<i64>)> {
        let ends = evidence
            .lists
            .iter()
            .filter_map(|list| Some(list[self.place(list)?]));
        let mut ends = Vec::from_iter(ends);
        ends.sort_unstable();
        ends.dedup();
        let field = evidence.field;
        let is_worth_checking = (ends.len() == 1 || (field.is_letter() && !ends.is_empty()))
            && (evidence.is_alone || !evidence.is_index)
            && evidence.longest().len() > 1
            && !field.is_count
            && self.odds_of(&ends, evidence) > -1.0;
        Vec::from_iter(is_worth_checking.then_some((ends, None)))
    }

    fn odds(&self, rule: &Rule, evidence: &Evidence) -> f64 {
        self.odds_of(&rule.values, evidence)
    }
}

/// A grid has one value in its first and last row and column.
pub struct Border;

fn border(cells: usize, rows: usize) -> impl Iterator<Item = usize> {
    let width = (cells / rows.max(1)).max(1);
    (0..cells).filter(move |at| {
        at / width == 0 || at / width + 1 == rows || at % width == 0 || at % width + 1 == width
    })
}

/// The value in the first corner, if the field is a grid with at least this many cells.
fn corner(evidence: &Evidence, cells: usize) -> Vec<(Vec<i64>, Option<i64>)> {
    let grid = evidence.longest();
    Vec::from_iter((evidence.field.is_grid() && grid.len() >= cells).then(|| (vec![grid[0]], None)))
}

/// The number of rows in all the examples, if they are square.
fn sides(evidence: &Evidence) -> f64 {
    evidence
        .lists
        .iter()
        .map(|list| list.len().isqrt() as f64)
        .sum()
}

impl Property for Border {
    fn template(&self) -> &'static str {
        "border A V"
    }

    fn holds(&self, rule: &Rule, list: &List) -> bool {
        border(list.values.len(), list.rows).all(|at| list.values[at] == rule.values[0])
    }

    fn impose(&self, rule: &Rule, draft: &mut Draft) -> Option<()> {
        border(draft.values.len(), draft.rows).for_each(|at| draft.fix(at, rule.values[0]));
        Some(())
    }

    fn candidates(&self, evidence: &Evidence) -> Vec<(Vec<i64>, Option<i64>)> {
        corner(evidence, MIN_WALLED_CELLS)
    }

    fn odds(&self, _: &Rule, evidence: &Evidence) -> f64 {
        sides(evidence) - 3.0
    }
}

fn square_side(cells: &[i64]) -> Option<usize> {
    let side = cells.len().isqrt();
    (side * side == cells.len()).then_some(side)
}

/// A square grid has one value all along its diagonal.
pub struct Diagonal;

impl Property for Diagonal {
    fn template(&self) -> &'static str {
        "diagonal A V"
    }

    fn holds(&self, rule: &Rule, list: &List) -> bool {
        square_side(list.values).is_some_and(|side| {
            list.values
                .iter()
                .step_by(side + 1)
                .all(|&own| own == rule.values[0])
        })
    }

    fn impose(&self, rule: &Rule, draft: &mut Draft) -> Option<()> {
        let (side, value) = (square_side(&draft.values)?, rule.values[0]);
        for (at, cell) in draft.values.iter_mut().enumerate() {
            // A table of distances has its zeros on the diagonal only; an adjacency matrix has more.
            if at % (side + 1) == 0 {
                *cell = value;
            } else if *cell == value && draft.domain.size() > 2 {
                *cell = draft.domain.other_than(draft.random, &rule.values)?;
            }
        }
        Some(())
    }

    fn candidates(&self, evidence: &Evidence) -> Vec<(Vec<i64>, Option<i64>)> {
        corner(evidence, 4)
    }

    fn odds(&self, _: &Rule, evidence: &Evidence) -> f64 {
        sides(evidence) - 2.0
    }
}

/// A square grid equals its transpose.
pub struct Symmetric;

impl Property for Symmetric {
    fn template(&self) -> &'static str {
        "symmetric A"
    }

    fn holds(&self, _: &Rule, list: &List) -> bool {
        let cells = list.values;
        square_side(cells).is_some_and(|side| {
            (0..cells.len()).all(|at| cells[at] == cells[at % side * side + at / side])
        })
    }

    fn impose(&self, _: &Rule, draft: &mut Draft) -> Option<()> {
        let side = square_side(&draft.values)?;
        for at in (0..draft.values.len()).filter(|at| at % side < at / side) {
            draft.values[at] = draft.values[at % side * side + at / side];
        }
        Some(())
    }

    fn candidates(&self, evidence: &Evidence) -> Vec<(Vec<i64>, Option<i64>)> {
        plain_if(!corner(evidence, 4).is_empty())
    }

    fn odds(&self, _: &Rule, evidence: &Evidence) -> f64 {
        sides(evidence) - 2.0
    }
}
