//! Lists of pairs: the edges of trees and graphs, ranges, and points.

use std::collections::HashSet;

use super::super::rule::Property;
use super::lists::{Interval, Shape, arrange, one, shuffle, width};
use crate::model::Random;

/// How many draws each wanted pair may take.
const MAX_DRAWS_PER_PAIR: usize = 20;

/// What a list of pairs must be like.
pub struct Pairs {
    pub ranges: [Interval; 2],
    pub properties: Vec<Property>,
    pub must_differ: bool,
    /// Whether the first must be the lesser of the two, or the greater.
    pub is_ascending: Option<bool>,
    /// Whether no value of the first column may come twice. In a tree, that column is the child.
    pub has_distinct_first: bool,
}

impl Pairs {
    pub fn draw(
        &self,
        random: &mut Random,
        length: usize,
        shape: Shape,
    ) -> Option<Vec<(i64, i64)>> {
        let has = |property| self.properties.contains(&property);
        let mut pairs = Vec::new();
        if has(Property::Forest) || has(Property::Connected) {
            pairs = self.tree(random, length, shape)?;
            if has(Property::Forest) && pairs.len() < length {
                return None;
            }
        }
        let is_unique = has(Property::Simple) || has(Property::Distinct);
        let key = |(u, v): (i64, i64)| {
            if has(Property::Simple) {
                (u.min(v), u.max(v))
            } else {
                (u, v)
            }
        };
        if is_unique && width(self.ranges[0]).saturating_mul(width(self.ranges[1])) < length as u64
        {
            return None;
        }
        let mut seen: HashSet<_> = pairs
            .iter()
            .copied()
            .filter(|_| is_unique)
            .map(key)
            .collect();
        let mut draws_left = MAX_DRAWS_PER_PAIR * (length + 2);
        let mut has_failed = false;
        while pairs.len() < length {
            draws_left = draws_left.checked_sub(1)?;
            let pair = self.pair(random, if has_failed { Shape::Random } else { shape });
            let is_new = self.is_allowed(pair) && (!is_unique || seen.insert(key(pair)));
            pairs.extend(is_new.then_some(pair));
            has_failed = !is_new;
        }
        match shape {
            Shape::Ascending | Shape::Descending => arrange(&mut pairs, shape),
            Shape::Greatest | Shape::Least => {}
            _ => shuffle(random, &mut pairs),
        }
        Some(pairs)
    }

    fn pair(&self, random: &mut Random, shape: Shape) -> (i64, i64) {
        // The greatest range or edge runs from one end to the other.
        let is_span = shape == Shape::Greatest && (self.must_differ || self.is_ascending.is_some());
        let first = one(
            random,
            self.ranges[0],
            if is_span { Shape::Least } else { shape },
        );
        self.oriented((first, one(random, self.ranges[1], shape)))
    }

    fn oriented(&self, (u, v): (i64, i64)) -> (i64, i64) {
        if self
            .is_ascending
            .is_some_and(|is_ascending| is_ascending != (u < v))
        {
            (v, u)
        } else {
            (u, v)
        }
    }

    fn is_allowed(&self, (u, v): (i64, i64)) -> bool {
        let [first, second] = self.ranges.map(|(low, high)| low..=high);
        first.contains(&u) && second.contains(&v) && !(self.must_differ && u == v)
    }

    /// Up to `length` edges of a tree whose root is the least vertex.
    fn tree(&self, random: &mut Random, length: usize, shape: Shape) -> Option<Vec<(i64, i64)>> {
        let (low, high) = (
            self.ranges[0].0.min(self.ranges[1].0),
            self.ranges[0].1.max(self.ranges[1].1),
        );
        let edges = (width((low, high)) - 1).min(length as u64) as usize;
        if edges as u64 + 1 < width((low, high)) && self.properties.contains(&Property::Connected) {
            return None;
        }
        let mut vertices: Vec<i64> = (0..=edges as i64).map(|offset| low + offset).collect();
        if self.is_ascending.is_none() && matches!(shape, Shape::Random | Shape::Ties) {
            shuffle(random, &mut vertices[1..]);
        }
        let edge = |child: usize| {
            let parent = match shape {
                Shape::Greatest | Shape::Ascending => child - 1,
                Shape::Least | Shape::Descending => 0,
                Shape::Extremes => (child - 1) / 2,
                _ => random.below(child),
            };
            let (parent, child) = (vertices[parent], vertices[child]);
            self.oriented(if self.has_distinct_first {
                (child, parent)
            } else {
                (parent, child)
            })
        };
        Some((1..=edges).map(edge).collect())
    }
}
