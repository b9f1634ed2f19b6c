//! Which tests of a search are large, and what each is like.

use super::super::format::Format;
use super::grow::Lead;
use super::lists::Shape;

const FIRST_LARGE_INDEX: u64 = 20;
const EARLY_LARGE_STEP: u64 = 5;
const LATE_LARGE_STEP: u64 = 100;

/// How large the sizes of a large input are.
#[derive(Clone, Copy)]
pub enum Scale {
    /// Small sizes, so that even a slow reference can answer. Only the values are large.
    Small,
    /// About the square root of the greatest sizes.
    Medium,
    Greatest(Lead),
}

/// The large inputs, in the order in which they are tried.
const LARGE: [(Scale, Shape); 16] = [
    (Scale::Small, Shape::Greatest),
    (Scale::Greatest(Lead::FirstSize), Shape::Random),
    (Scale::Greatest(Lead::FirstSize), Shape::Greatest),
    (Scale::Small, Shape::Random),
    (Scale::Medium, Shape::Greatest),
    (Scale::Greatest(Lead::FirstSize), Shape::Least),
    (Scale::Small, Shape::Extremes),
    (Scale::Greatest(Lead::LastSize), Shape::Random),
    (Scale::Greatest(Lead::FirstSize), Shape::Ascending),
    (Scale::Medium, Shape::Random),
    (Scale::Greatest(Lead::FirstSize), Shape::Extremes),
    (Scale::Small, Shape::Least),
    (Scale::Greatest(Lead::Cases), Shape::Random),
    (Scale::Greatest(Lead::FirstSize), Shape::Descending),
    (Scale::Medium, Shape::Extremes),
    (Scale::Greatest(Lead::LastSize), Shape::Ties),
];

/// `None` for the many indices that have a small input.
pub fn large_at(index: u64) -> Option<(Scale, Shape)> {
    large_turn(index).map(|turn| LARGE[turn as usize % LARGE.len()])
}

/// Which large input this index is, if it is one. Each comes once early, and then now and again.
fn large_turn(index: u64) -> Option<u64> {
    let since_first = index.checked_sub(FIRST_LARGE_INDEX)?;
    let (turns, early_span) = (LARGE.len() as u64, LARGE.len() as u64 * EARLY_LARGE_STEP);
    match since_first.checked_sub(early_span) {
        None => since_first
            .is_multiple_of(EARLY_LARGE_STEP)
            .then_some(since_first / EARLY_LARGE_STEP),
        Some(late) => late
            .is_multiple_of(LATE_LARGE_STEP)
            .then_some(turns + late / LATE_LARGE_STEP),
    }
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
