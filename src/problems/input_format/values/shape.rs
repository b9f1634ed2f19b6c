//! The ways in which the values of a list may be spread.

use super::collisions::HashTable;
use crate::model::Random;

/// A tree is a path if its shape is greatest or ascending, and a star if least or descending.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Random,
    /// Two or three values, again and again.
    Ties,
    /// One value nearly everywhere, as in a grid that is mostly empty.
    Sparse,
    /// Only values at the ends of the range, or zero.
    Extremes,
    /// Values at and beside the powers of two and ten.
    Powers,
    /// This value, and in a list its neighbours too.
    Near(i64),
    Greatest,
    Least,
    Ascending,
    Descending,
    /// Keys that make this table slow.
    Colliding(HashTable),
}

impl Shape {
    pub fn any(random: &mut Random) -> Self {
        match random.below(20) {
            0..8 => Self::Random,
            8..11 => Self::Ties,
            11..13 => Self::Extremes,
            13..15 => Self::Sparse,
            15 => Self::Powers,
            _ => *random.pick(&[
                Self::Greatest,
                Self::Least,
                Self::Ascending,
                Self::Descending,
            ]),
        }
    }

    /// Sorts the values, if this shape has an order.
    pub fn arrange<T: Ord>(self, values: &mut [T]) {
        if matches!(self, Self::Ascending | Self::Descending) {
            values.sort_unstable();
        }
        if self == Self::Descending {
            values.reverse();
        }
    }
}

pub fn shuffle<T>(random: &mut Random, values: &mut [T]) {
    for last in (1..values.len()).rev() {
        values.swap(last, random.below(last + 1));
    }
}
