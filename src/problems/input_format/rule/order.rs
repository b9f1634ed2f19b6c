//! Rules about equal values and their order.

use std::collections::HashSet;

use super::super::expr::{Comparison, Expr};
use super::super::field::{Field, Kind};
use super::property::{Draft, Evidence, List, Property, Rule, Scope, log2, plain_if};

pub fn are_distinct<T: Ord>(items: impl Iterator<Item = T>) -> bool {
    let mut items = Vec::from_iter(items);
    items.sort_unstable();
    items.windows(2).all(|pair| pair[0] != pair[1])
}

/// No value or word comes twice.
pub struct Distinct;

impl Property for Distinct {
    fn template(&self) -> &'static str {
        "distinct A"
    }

    fn scope(&self, field: &Field) -> Scope {
        if field.is_letter() {
            Scope::Words
        } else {
            Scope::List
        }
    }

    fn length_bound(&self, choices: Expr) -> Option<(Comparison, Expr)> {
        Some((Comparison::AtMost, choices))
    }

    fn holds(&self, _: &Rule, list: &List) -> bool {
        are_distinct(list.values.iter())
    }

    fn impose(&self, _: &Rule, draft: &mut Draft) -> Option<()> {
        let length = draft.values.len();
        let spare = draft.domain.distinct(draft.random, length, draft.shape)?;
        let (mut seen, all) = (HashSet::new(), draft.values.iter().copied().chain(spare));
        draft.values = all
            .filter(|&value| seen.insert(value))
            .take(length)
            .collect();
        draft.shape.arrange(&mut draft.values);
        Some(())
    }

    fn candidates(&self, evidence: &Evidence) -> Vec<(Vec<i64>, Option<i64>)> {
        let field = evidence.field;
        plain_if(match field.kind {
            Kind::Letter(_) => !field.is_grid() && field.path.len() > 1,
            _ => evidence.longest().len() > 1 && !field.is_count,
        })
    }

    fn odds(&self, rule: &Rule, evidence: &Evidence) -> f64 {
        if !evidence.field.kind.is_number() {
            return evidence.values().count().min(20) as f64 / 20.0;
        }
        // Each tie that chance would have given makes a list without one less likely.
        let (mut ties, mut prior) = (0.0, -3.0f64);
        for list in evidence.telling_lists().filter(|list| list.len() > 1) {
            let (least, greatest) = (list.iter().min(), list.iter().max());
            let span = greatest
                .zip(least)
                .map_or(0, |(high, low)| high.abs_diff(*low)) as f64
                + 1.0;
            let length = list.len() as f64;
            ties += length * (length - 1.0) / 2.0 / span;
            if length >= 4.0 && length == span {
                prior = 0.0;
            }
        }
        // People list the edges of a tree from parent to child, whether or not they must.
        if evidence.is_index
            && evidence
                .rules
                .iter()
                .any(|own| own.property.is_about_pairs())
        {
            return (prior + 1.4 * ties).min(1.0);
        }
        let is_increasing = evidence.has(&Sorted);
        (prior + 1.4 * ties).max(if is_increasing {
            Sorted.odds(rule, evidence)
        } else {
            prior
        })
    }
}

/// No value is less than the one before.
pub struct Sorted;

impl Property for Sorted {
    fn template(&self) -> &'static str {
        "sorted A"
    }

    fn holds(&self, _: &Rule, list: &List) -> bool {
        list.values.is_sorted()
    }

    fn impose(&self, _: &Rule, draft: &mut Draft) -> Option<()> {
        draft.values.sort_unstable();
        Some(())
    }

    fn candidates(&self, evidence: &Evidence) -> Vec<(Vec<i64>, Option<i64>)> {
        let field = evidence.field;
        plain_if(field.kind.is_number() && !field.is_count && evidence.longest().len() > 1)
    }

    /// A list of `k` different values has `k!` orders.
    fn odds(&self, _: &Rule, evidence: &Evidence) -> f64 {
        let different = |list: &Vec<i64>| list.chunk_by(i64::eq).count();
        let factors = evidence
            .telling_lists()
            .flat_map(|list| 1..=different(list));
        factors.map(|factor| log2(factor as f64)).sum::<f64>() - 6.5
    }
}
