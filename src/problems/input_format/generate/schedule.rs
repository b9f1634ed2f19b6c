//! Which tests of a search go beyond small sizes and values, and what each is like.

use super::super::format::Format;
use super::super::values::{HashTable, Shape};
use super::grow::Lead;
use crate::model::InputKind;

const FIRST_LARGE_INDEX: u64 = 20;
const LARGE_STEP: u64 = 5;
/// From this index on, only one test in this many is large.
const LATE: u64 = 100;
/// The early tests with colliding keys. They are the last two of `LARGE`.
const COLLIDING_INDICES: [u64; 2] = [83, 93];
/// Small inputs with great values come this often, from this index on.
const FIRST_WIDE_INDEX: u64 = 22;
const WIDE_STEP: u64 = 5;
const FIRST_MODERATE_INDEX: u64 = 44;
const MODERATE_STEP: u64 = 20;

/// How large the sizes of an input are.
#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    /// So small that even a slow reference can answer. Only the values are large.
    Small,
    /// A few dozen, with small values.
    Moderate,
    /// About the square root of the greatest sizes.
    Medium,
    Greatest(Lead),
}

const GREATEST: Scale = Scale::Greatest(Lead::FirstSize);

/// The large inputs, in the order in which they are tried.
const LARGE: [(Scale, Shape); 18] = [
    (Scale::Small, Shape::Greatest),
    (GREATEST, Shape::Random),
    (GREATEST, Shape::Greatest),
    (Scale::Small, Shape::Least),
    (Scale::Medium, Shape::Greatest),
    (GREATEST, Shape::Least),
    (Scale::Small, Shape::Extremes),
    (Scale::Greatest(Lead::LastSize), Shape::Random),
    (GREATEST, Shape::Ascending),
    (Scale::Medium, Shape::Random),
    (GREATEST, Shape::Extremes),
    (Scale::Greatest(Lead::Cases), Shape::Ascending),
    (Scale::Greatest(Lead::Cases), Shape::Random),
    (GREATEST, Shape::Descending),
    (Scale::Medium, Shape::Extremes),
    (Scale::Greatest(Lead::LastSize), Shape::Ties),
    (GREATEST, Shape::Colliding(HashTable::UnorderedMap)),
    (GREATEST, Shape::Colliding(HashTable::PythonDict)),
];

/// Where the common types of number, and the usual stand-ins for infinity, stop being enough.
const BOUNDARIES: [i64; 12] = [
    1 << 31,
    -(1 << 31),
    (1 << 31) - 1,
    -(1 << 31) - 1,
    1 << 32,
    1_000_000_000,
    998_244_353,
    1_000_000_007,
    (1 << 53) + 1,
    1 << 30,
    1 << 16,
    1 << 59,
];

/// Which of every `step` indices from `first` on this is, if it is one.
fn turn(index: u64, first: u64, step: u64) -> Option<u64> {
    let since_first = index.checked_sub(first)?;
    since_first
        .is_multiple_of(step)
        .then_some(since_first / step)
}

/// `None` for the many indices that have a small input. With no shape, each list gets its own.
pub fn plan_at(index: u64) -> Option<(Scale, Option<Shape>)> {
    let colliding = COLLIDING_INDICES.iter().rev().position(|&own| own == index);
    let large = match colliding {
        Some(from_end) => Some((LARGE.len() - 1 - from_end) as u64),
        None if index < LATE => turn(index, FIRST_LARGE_INDEX, LARGE_STEP),
        None => turn(index, LATE, LATE),
    };
    if let Some((scale, shape)) = large.map(|turn| LARGE[turn as usize % LARGE.len()]) {
        return Some((scale, Some(shape)));
    }
    if turn(index, FIRST_MODERATE_INDEX, MODERATE_STEP).is_some() {
        return Some((Scale::Moderate, None));
    }
    let turn = turn(index, FIRST_WIDE_INDEX, WIDE_STEP)?;
    let shape = match turn % 3 {
        0 => Some(Shape::Near(
            BOUNDARIES[turn as usize / 3 % BOUNDARIES.len()],
        )),
        1 => Some(Shape::Powers),
        _ => None,
    };
    Some((Scale::Small, shape))
}

/// What the input of this index is like, where the limits are known.
pub fn kind_at(index: u64) -> InputKind {
    match plan_at(index) {
        None => InputKind::Ordinary,
        Some((Scale::Small | Scale::Moderate, _)) => InputKind::Extreme,
        Some((Scale::Medium | Scale::Greatest(_), _)) => InputKind::Large,
    }
}

/// The inputs at the limits, from this index's on.
pub fn largest_from(index: u64) -> impl Iterator<Item = (Scale, Shape)> {
    let largest = LARGE
        .into_iter()
        .filter(|(scale, _)| matches!(scale, Scale::Greatest(_)));
    let count = largest.clone().count();
    largest
        .cycle()
        .skip((index % count as u64) as usize)
        .take(count)
}

/// The format with each size at about three times the square root of its greatest.
pub fn medium(grown: &Format, small: &Format) -> Format {
    let mut format = grown.clone();
    for id in grown.ids().filter(|&id| grown.is_size(id)) {
        let greatest = grown.fields[id].bounds().1.max(0);
        let size = (3 * greatest.isqrt())
            .max(small.fields[id].bounds().0)
            .min(greatest);
        format.fields[id].set_bounds(size, size);
    }
    format
}
