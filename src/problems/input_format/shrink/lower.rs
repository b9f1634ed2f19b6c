//! Moves values towards zero, and letters towards the start of their alphabet.

use std::collections::BTreeMap;

use super::super::document::Document;
use super::super::edit::Edit;
use super::super::expr::FieldId;
use super::super::field::{Field, Kind};
use super::super::format::Format;
use super::step::Steps;

/// In an input with more values than this, a single value is changed only to save bytes.
const MAX_POLISHED_VALUES: usize = 24;

/// With no more values than this, each is brought to the very least that fails.
const MAX_MINIMISED_VALUES: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Change {
    /// To the value nearest zero that the field is known to take.
    ToFloor,
    To(i64),
    /// To consecutive values in the same order.
    Ranks,
    Divide(i64),
}

/// One change to some cells.
pub struct Lowering {
    cells: Vec<usize>,
    change: Change,
}

fn floor(field: &Field) -> i64 {
    let (low, high) = field.bounds();
    0.clamp(low, high)
}

fn is_free(field: &Field) -> bool {
    field.kind.is_written() && !field.is_count
}

fn cells_of(document: &Document, fields: &[FieldId]) -> Vec<usize> {
    let is_wanted = |&cell: &usize| {
        document.cells[cell]
            .field()
            .is_some_and(|id| fields.contains(&id))
    };
    (0..document.cells.len()).filter(is_wanted).collect()
}

/// Changes whole fields: all integers together, each limit with what it bounds, then each by itself.
pub fn fields<'a>(format: &'a Format, document: &'a Document) -> Steps<'a, Lowering> {
    let free: Vec<FieldId> = format
        .ids()
        .filter(|&id| is_free(&format.fields[id]))
        .collect();
    let mut families = vec![
        free.iter()
            .copied()
            .filter(|&id| format.fields[id].kind == Kind::Integer)
            .collect(),
    ];
    for &limit in &free {
        families.push([vec![limit], format.bounded_by(limit)].concat());
    }
    families.retain(|family: &Vec<FieldId>| family.len() > 1);
    families.dedup();
    families.extend(free.iter().map(|&id| vec![id]));
    Box::new(
        families
            .into_iter()
            .enumerate()
            .flat_map(move |(number, family)| {
                let cells = cells_of(document, &family);
                let greatest = cells
                    .iter()
                    .map(|&cell| document.cells[cell].value.abs())
                    .max()
                    .unwrap_or(0);
                let mut changes = vec![
                    Some(Change::ToFloor),
                    Some(Change::To(1)),
                    Some(Change::Ranks),
                ];
                if format.fields[family[0]].kind.is_number() {
                    changes.extend([1000, 10, 2].map(|divisor| {
                        (greatest >= 10 && greatest >= divisor).then_some(Change::Divide(divisor))
                    }));
                }
                let lowest_floor = family
                    .iter()
                    .map(|&id| floor(&format.fields[id]).abs())
                    .min();
                changes[1] = changes[1].filter(|_| {
                    lowest_floor > Some(1)
                        || (lowest_floor == Some(0)
                            && greatest >= 10
                            && format.fields[family[0]].kind.is_number())
                });
                let changes = changes.into_iter().enumerate().filter(|_| cells.len() > 1);
                let steps = changes.filter_map(|(level, change)| {
                    Some((
                        [number, level, 0],
                        Lowering {
                            cells: cells.clone(),
                            change: change?,
                        },
                    ))
                });
                steps.collect::<Vec<_>>()
            }),
    )
}

/// Changes all the cells with one value together, so that ties survive.
pub fn equal_values<'a>(format: &'a Format, document: &'a Document) -> Steps<'a, Lowering> {
    let mut groups: BTreeMap<(FieldId, i64), Vec<usize>> = BTreeMap::new();
    for (place, cell) in document.cells.iter().enumerate() {
        if let Some(id) = cell.field().filter(|&id| is_free(&format.fields[id])) {
            let family = if format.fields[id].kind == Kind::Integer {
                FieldId::MAX
            } else {
                id
            };
            groups.entry((family, cell.value)).or_default().push(place);
        }
    }
    let mut groups: Vec<Vec<usize>> = groups
        .into_values()
        .filter(|cells| cells.len() > 1)
        .collect();
    groups.sort();
    Box::new(
        groups
            .into_iter()
            .flat_map(move |cells| lowerings(format, document, cells, false)),
    )
}

pub fn each_value<'a>(format: &'a Format, document: &'a Document) -> Steps<'a, Lowering> {
    let free: Vec<FieldId> = format
        .ids()
        .filter(|&id| is_free(&format.fields[id]))
        .collect();
    let cells = cells_of(document, &free);
    let is_small = cells.len() <= MAX_POLISHED_VALUES;
    Box::new(
        cells
            .into_iter()
            .flat_map(move |cell| lowerings(format, document, vec![cell], is_small)),
    )
}

/// Smaller values for cells that share a value, the smallest first.
fn lowerings<'a>(
    format: &Format,
    document: &Document,
    cells: Vec<usize>,
    with_digits: bool,
) -> Steps<'a, Lowering> {
    let cell = document.cells[cells[0]];
    let field = &format.fields[cell.field().unwrap_or(0)];
    let (value, floor) = (cell.value, floor(field));
    let mut targets = Vec::new();
    if field.kind.is_number() && !(0..10).contains(&value) {
        let power = 10i64.pow(value.unsigned_abs().ilog10());
        let nines = (power - 1) * value.signum();
        targets.extend(
            [
                floor,
                1,
                -value,
                nines / 1000,
                nines,
                value / 10,
                value / 2,
                value / power * power,
            ]
            .map(Some),
        );
        targets.push((value.abs() >= 100).then_some(9));
    } else if with_digits {
        targets.extend([floor, 1.min(floor)].map(Some));
    }
    let values = document.cells.iter().filter(|cell| cell.field().is_some());
    if field.kind.is_number()
        && (1..20).contains(&value)
        && values.take(MAX_MINIMISED_VALUES + 1).count() <= MAX_MINIMISED_VALUES
    {
        targets.extend((floor..value).map(Some));
    }
    let mut targets: Vec<i64> = targets.into_iter().flatten().collect();
    targets.retain(|&target| (target.abs(), target < 0) < (value.abs(), value < 0));
    targets.sort_by_key(|target| (target.abs(), *target < 0));
    targets.dedup();
    Box::new(targets.into_iter().map(move |target| {
        let place = [cells[0], 0, 0];
        (
            place,
            Lowering {
                cells: cells.clone(),
                change: Change::To(target),
            },
        )
    }))
}

impl Lowering {
    pub fn apply(&self, format: &Format, document: &Document, edit: &mut Edit) {
        let field_of = |cell: usize| &format.fields[document.cells[cell].field().unwrap_or(0)];
        let mut ordered = Vec::new();
        if self.change == Change::Ranks {
            ordered.extend(self.cells.iter().map(|&cell| edit.values[cell]));
            ordered.sort_unstable();
            ordered.dedup();
        }
        let negatives = ordered.partition_point(|&value| value < 0) as i64;
        let has_zero = ordered.binary_search(&0).is_ok();
        for &cell in &self.cells {
            let (old, field) = (edit.values[cell], field_of(cell));
            edit.values[cell] = match self.change {
                Change::ToFloor => floor(field),
                Change::To(value) => value,
                // What was positive stays so, since zero is often out of range.
                Change::Divide(divisor) => (old / divisor).max(if old > 0 { 1 } else { i64::MIN }),
                Change::Ranks => {
                    let skips_zero = old > 0 && !has_zero && field.kind.is_number();
                    ordered.partition_point(|&value| value < old) as i64 - negatives
                        + i64::from(skips_zero)
                }
            };
        }
    }
}
