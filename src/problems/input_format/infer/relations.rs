//! The relations between fields that are worth looking for in the examples.

use super::super::expr::{Comparison, Expr, FieldId, Relation};
use super::super::field::{Field, Kind};
use super::super::format::Format;

fn overlap(field: &Field, other: &Field) -> bool {
    field.bounds().0 <= other.bounds().1 && other.bounds().0 <= field.bounds().1
}

pub fn possible_relations(format: &Format, id: FieldId) -> Vec<Relation> {
    use Comparison::*;
    let field = &format.fields[id];
    let is_integer = |field: &Field| matches!(field.kind, Kind::Integer | Kind::Length);
    let mut found = Vec::new();
    for (earlier, other) in format.fields[..id].iter().enumerate() {
        let comparisons: &[Comparison] = if !is_integer(field) || !field.sees(other) {
            &[]
        } else if other.kind == Kind::Position {
            // Row numbers, and parents that come before their children.
            let is_own_row = field.path.last() == Some(&earlier)
                && field.bounds().0 >= 0
                && field.bounds().1 >= 3;
            if is_own_row && !field.is_count {
                &[AtMost, Less, AtLeast]
            } else {
                &[]
            }
        } else if !is_integer(other) || format.counts_cases(earlier) {
            &[]
        } else if !field.is_beside(other) {
            if field.bounds().0 >= -1 && other.kind != Kind::Length {
                &[AtMost, Less]
            } else {
                &[]
            }
        } else if field.is_count || other.is_count {
            &[AtMost, Less, AtLeast, Greater]
        } else if field.list.is_none() || (id - earlier <= 2 && overlap(field, other)) {
            &[AtMost, Less, AtLeast, Greater, Differs]
        } else if id - earlier == 1 && (3..field.bounds().0).contains(&other.bounds().1) {
            // A few ranges may all begin before any of them ends.
            &[AtLeast]
        } else {
            &[]
        };
        found.extend(
            comparisons
                .iter()
                .map(|&comparison| Relation::new(id, comparison, Expr::Field(earlier))),
        );
    }
    found
}

/// Finds the repeated fields that look like numbers of vertices or places in a list. Each gets the
/// whole range from 1, or 0, up to the field that limits it, which is returned.
pub fn find_indices(format: &mut Format) -> Vec<Option<FieldId>> {
    let mut limits = vec![None; format.fields.len()];
    for limit in format
        .ids()
        .filter(|&limit| format.fields[limit].kind == Kind::Integer)
        .collect::<Vec<_>>()
    {
        let is_below = |id: &FieldId| {
            let field = &format.fields[*id];
            limits[*id].is_none()
                && !field.is_count
                && !field.is_beside(&format.fields[limit])
                && field.bounds().0 >= 0
                && field
                    .relations
                    .iter()
                    .any(|relation| relation.other_field() == Some(limit))
        };
        let below: Vec<FieldId> = format.ids().filter(is_below).collect();
        let reaches = |id: FieldId| {
            let (greatest, limit) = (
                format.fields[id].bounds().1,
                format.fields[limit].bounds().1,
            );
            (greatest >= 3 || greatest == limit) && greatest >= limit - limit / 3 - 1
        };
        // The smaller end of an edge may stay far below the limit.
        let is_index = |&id: &FieldId| {
            reaches(id)
                || (format.fields[id].max >= Some(2)
                    && below
                        .iter()
                        .any(|&other| reaches(other) && format.are_paired(id, other)))
        };
        let indices: Vec<FieldId> = below.iter().copied().filter(is_index).collect();
        let strict = |id| Relation::new(id, Comparison::Less, Expr::Field(limit));
        for &id in &indices {
            let mut group = indices.iter().filter(|&&other| {
                other == id || format.are_paired(id, other) || are_operands(format, id, other)
            });
            let has_zero = group
                .clone()
                .any(|&other| format.fields[other].min == Some(0));
            let is_zero_based = has_zero
                && group.all(|&other| format.fields[other].relations.contains(&strict(other)));
            let field = &mut format.fields[id];
            field
                .relations
                .retain(|relation| is_zero_based || *relation != strict(id));
            (field.min, field.max, limits[id]) = (Some(i64::from(!has_zero)), None, Some(limit));
        }
    }
    limits
}

/// Whether only a word stands between two values of a row, as in `0 > 1`.
fn are_operands(format: &Format, one: FieldId, other: FieldId) -> bool {
    one.abs_diff(other) == 2 && matches!(format.fields[one.midpoint(other)].kind, Kind::Keyword(_))
}

/// Drops the relations that hold only because a field's values are small.
pub fn remove_idle_relations(format: &mut Format, limits: &[Option<FieldId>]) {
    let known = format.clone();
    for (id, field) in known.fields.iter().enumerate() {
        let own_count = field
            .list
            .and_then(|list| known.repeat_at(list))
            .map(|repeat| &repeat.count);
        format.fields[id].relations.retain(|relation| {
            let Some(other_id) = relation.other_field() else {
                return true;
            };
            let other = &known.fields[other_id];
            if other.kind == Kind::Position {
                let at_most = Relation::new(id, Comparison::AtMost, Expr::Field(other_id));
                return field.relations.contains(&at_most);
            }
            let is_own_count = own_count.is_some_and(|count| count.mentions(other_id));
            if field.is_beside(other) {
                let in_reach = other_id + 2 >= id
                    || other.is_count
                    || field.is_count
                    || known.is_size(other_id);
                let is_implied = field.list.is_some()
                    && field.max.is_some()
                    && other.max.is_some()
                    && !field.is_count
                    && !other.is_count
                    && !overlap(field, other);
                return in_reach
                    && !is_implied
                    && (field.kind == Kind::Length) == (other.kind == Kind::Length);
            }
            match field.max {
                None => Some(other_id) == limits[id] || (other.is_count && !is_own_count),
                Some(max) => !is_own_count && (max > 2 || field.is_count),
            }
        });
    }
}
