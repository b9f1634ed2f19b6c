//! Lists of values, in the shapes that expose mistakes.

use std::collections::{HashMap, HashSet};

use super::super::rule::{Property, border, square_side};
use crate::model::Random;

/// How often a value that is reserved for one cell is drawn again.
const MAX_REDRAWS: usize = 20;

/// How the values of a list are spread. A tree is a path if they are greatest or ascending, and a
/// star if they are least or descending.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Random,
    /// Two or three values, again and again.
    Ties,
    /// Only values at the ends of the range, or around zero.
    Extremes,
    Greatest,
    Least,
    Ascending,
    Descending,
}

impl Shape {
    pub fn any(random: &mut Random) -> Self {
        match random.below(16) {
            0..7 => Self::Random,
            7..10 => Self::Ties,
            10..12 => Self::Extremes,
            _ => *random.pick(&[
                Self::Greatest,
                Self::Least,
                Self::Ascending,
                Self::Descending,
            ]),
        }
    }
}

/// The values from the first to the second, which is no less.
pub type Interval = (i64, i64);

pub fn width((low, high): Interval) -> u64 {
    high.abs_diff(low).saturating_add(1)
}

pub fn uniform(random: &mut Random, range: Interval) -> i64 {
    const HALF: usize = 1 << 24;
    let offset = if width(range) <= HALF as u64 {
        random.below(width(range) as usize) as u64
    } else {
        let bits = (0..3).fold(0u128, |bits, _| {
            bits * HALF as u128 + random.below(HALF) as u128
        });
        (bits % u128::from(width(range))) as u64
    };
    range.0.wrapping_add_unsigned(offset)
}

pub fn one(random: &mut Random, range: Interval, shape: Shape) -> i64 {
    let (low, high) = range;
    match shape {
        Shape::Greatest => high,
        Shape::Least => low,
        Shape::Extremes => (*random.pick(&[
            low,
            low,
            high,
            high,
            low.saturating_add(1),
            high.saturating_sub(1),
            0,
        ]))
        .clamp(low, high),
        _ => uniform(random, range),
    }
}

/// A list or a grid with the given properties, unless the range or the length rules them out.
pub fn list(
    random: &mut Random,
    range: Interval,
    (length, rows): (usize, usize),
    shape: Shape,
    properties: &[Property],
) -> Option<Vec<i64>> {
    let avoids_ties =
        matches!(shape, Shape::Ascending | Shape::Descending) && width(range) >= length as u64;
    let mut values = if properties.contains(&Property::Balanced) {
        brackets(random, length, shape)?
    } else if properties.contains(&Property::Distinct) || avoids_ties {
        distinct(random, range, length, shape)?
    } else if shape == Shape::Ties {
        let pool: Vec<i64> = (0..random.between(2, 3))
            .map(|_| uniform(random, range))
            .collect();
        (0..length).map(|_| *random.pick(&pool)).collect()
    } else {
        (0..length).map(|_| one(random, range, shape)).collect()
    };
    if properties.contains(&Property::Sorted) {
        values.sort_unstable();
    } else if !properties.contains(&Property::Balanced) {
        arrange(&mut values, shape);
    }
    mark(random, &mut values, rows, range, properties)?;
    Some(values)
}

pub fn arrange<T: Ord>(values: &mut [T], shape: Shape) {
    if matches!(shape, Shape::Ascending | Shape::Descending) {
        values.sort_unstable();
    }
    if shape == Shape::Descending {
        values.reverse();
    }
}

pub fn shuffle<T>(random: &mut Random, values: &mut [T]) {
    for last in (1..values.len()).rev() {
        values.swap(last, random.below(last + 1));
    }
}

fn distinct(random: &mut Random, range: Interval, length: usize, shape: Shape) -> Option<Vec<i64>> {
    if width(range) < length as u64 {
        return None;
    }
    let spread = length.saturating_sub(1) as i64;
    let (low, high) = match shape {
        Shape::Greatest => (range.1 - spread, range.1),
        Shape::Least | Shape::Ties => (range.0, range.0 + spread),
        _ => range,
    };
    // The start of a shuffle of the whole range, of which only the swaps are stored.
    let mut swapped = HashMap::new();
    let draw = |place: usize| {
        let here = low + place as i64;
        let there = uniform(random, (here, high));
        let displaced = swapped.get(&here).copied().unwrap_or(here);
        swapped.insert(there, displaced).unwrap_or(there)
    };
    Some((0..length).map(draw).collect())
}

fn brackets(random: &mut Random, length: usize, shape: Shape) -> Option<Vec<i64>> {
    let chance_to_open = match shape {
        Shape::Greatest | Shape::Ascending => 100,
        Shape::Least => 0,
        _ => 50,
    };
    let mut depth = 0;
    let next = |place: usize| {
        let opens = depth == 0 || (depth < length - place && random.percent(chance_to_open));
        depth = if opens { depth + 1 } else { depth - 1 };
        i64::from(!opens)
    };
    length
        .is_multiple_of(2)
        .then(|| (0..length).map(next).collect())
}

/// Gives a list the properties that concern single cells.
fn mark(
    random: &mut Random,
    values: &mut [i64],
    rows: usize,
    range: Interval,
    properties: &[Property],
) -> Option<()> {
    let (mut reserved, mut placed, mut wall) = (Vec::new(), Vec::new(), None);
    for property in properties {
        match *property {
            Property::Times(value, times) => {
                reserved.push(value);
                placed.extend(vec![value; times]);
            }
            Property::Border(value) => wall = Some(value),
            Property::Present(value) => placed.push(value),
            // A distance table has its zeros on the diagonal only; an adjacency matrix has more.
            Property::Diagonal(value) if width(range) > 2 => reserved.push(value),
            Property::NoLeadingZero if values.len() > 1 && values[0] == 0 => values[0] = range.1,
            _ => {}
        }
    }
    for value in values.iter_mut().filter(|value| reserved.contains(value)) {
        let mut others = (0..MAX_REDRAWS)
            .map(|_| uniform(random, range))
            .chain(range.0..=range.1);
        *value = others
            .find(|other| !reserved.contains(other))
            .unwrap_or(*value);
    }
    let mut free = Vec::from_iter(0..values.len());
    if let Some(wall) = wall {
        let edge: HashSet<usize> = border(values.len(), rows).collect();
        free.retain(|at| !edge.contains(at));
        edge.into_iter().for_each(|at| values[at] = wall);
        placed.retain(|&value| value != wall);
    }
    for value in placed {
        let choice = (!free.is_empty()).then(|| random.below(free.len()))?;
        values[free.swap_remove(choice)] = value;
    }
    for property in properties {
        match *property {
            Property::Symmetric => {
                let side = square_side(values)?;
                for at in (0..values.len()).filter(|at| at % side < at / side) {
                    values[at] = values[at % side * side + at / side];
                }
            }
            Property::Diagonal(value) => {
                let side = square_side(values)?;
                values
                    .iter_mut()
                    .step_by(side + 1)
                    .for_each(|cell| *cell = value);
            }
            _ => {}
        }
    }
    Some(())
}
