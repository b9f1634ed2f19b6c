//! Draws shorter inputs afresh. Deleting from a simulation changes all that follows, so a failing
//! grid seldom has a smaller failing grid inside it, though many small grids fail.

use super::super::document::Document;
use super::super::field::Field;
use super::super::format::Format;
use super::super::generate::{draw, scaled};
use super::super::values::Shape;
use super::step::Steps;
use crate::model::Random;

/// A shorter input is easy to read already, and a longer one fails because of its size.
const BYTES: std::ops::RangeInclusive<usize> = 41..=1000;
const MAX_DRAWS: usize = 3000;
const MAX_CANDIDATES: usize = 60;
/// Only one small grid in a hundred may fail.
const MAX_GRID_CANDIDATES: usize = 500;

/// Inputs with between a half and four fifths of this one's bytes.
pub fn shorter_inputs<'a>(format: &Format, document: &Document) -> Steps<'a, Vec<u8>> {
    let (mut format, size) = (format.clone(), document.text.len());
    for id in Vec::from_iter(format.ids().filter(|&id| format.is_size(id))) {
        let field = &mut format.fields[id];
        field.max = document.values(id).into_iter().max().max(field.min);
    }
    let has_grid = format.fields.iter().any(Field::is_grid);
    let most = if has_grid {
        MAX_GRID_CANDIDATES
    } else {
        MAX_CANDIDATES
    };
    let mut random = Random::new("input-format redraw", 0, size as u64);
    let draws = if BYTES.contains(&size) { MAX_DRAWS } else { 0 };
    let drawn = (0..draws).filter_map(move |_| {
        let small = scaled(&format, size as i64, *random.pick(&[2, 2, 3, 3, 9, 99]));
        let shape = *random.pick(&[None, Some(Shape::Random), Some(Shape::Random)]);
        draw(&small, shape, size, &mut random).ok()
    });
    let shorter = drawn
        .map(|drawn| drawn.input)
        .filter(move |input| (size / 2..=size * 4 / 5).contains(&input.len()));
    Box::new(shorter.take(most).map(|input| ([0; 3], input)))
}
