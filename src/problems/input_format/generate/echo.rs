//! Makes the parts of a small input resemble each other. Random words are never equal or nearly so.

use super::super::field::Kind;
use crate::model::Random;

/// The chance, in percent, that an input has echoes, and then that a value or list is one.
const INPUT_CHANCE: usize = 35;
const PART_CHANCE: usize = 60;

/// The single numbers, and the lists and words, that an input has so far.
pub struct Echoes<'a> {
    is_on: bool,
    numbers: Vec<i64>,
    lists: Vec<(&'a Kind, Vec<i64>)>,
}

impl<'a> Echoes<'a> {
    pub fn new(is_allowed: bool, random: &mut Random) -> Self {
        Self {
            is_on: is_allowed && random.percent(INPUT_CHANCE),
            numbers: Vec::new(),
            lists: Vec::new(),
        }
    }

    pub fn note_number(&mut self, number: i64) {
        self.numbers.extend(self.is_on.then_some(number));
    }

    pub fn note_list(&mut self, kind: &'a Kind, list: &[i64]) {
        self.lists
            .extend((self.is_on && !list.is_empty()).then(|| (kind, list.to_vec())));
    }

    /// An earlier number, or one beside it.
    pub fn number(&self, random: &mut Random) -> Option<i64> {
        let is_echo = !self.numbers.is_empty() && random.percent(PART_CHANCE);
        is_echo.then(|| {
            random
                .pick(&self.numbers)
                .saturating_add(*random.pick(&[-1, 0, 0, 1]))
        })
    }

    /// An earlier list with at most one change. `None` stands for a value that is to be drawn.
    pub fn list(&self, kind: &Kind, random: &mut Random) -> Option<Vec<Option<i64>>> {
        let alike = Vec::from_iter(
            self.lists
                .iter()
                .filter(|(own, _)| own.is_number() == kind.is_number()),
        );
        if alike.is_empty() || !random.percent(PART_CHANCE) {
            return None;
        }
        let (own, earlier) = if random.percent(50) {
            alike[alike.len() - 1]
        } else {
            *random.pick(&alike)
        };
        let mut list = Vec::from_iter(
            earlier
                .iter()
                .map(|&value| kind.read(own.show(value).as_bytes())),
        );
        let (place, other) = (random.below(list.len()), random.below(list.len()));
        match random.below(10) {
            0 => list[place] = None,
            1 => list.insert(random.below(list.len() + 1), None),
            2 => drop(list.remove(place)),
            3 => list.swap(place, other),
            4 => list.reverse(),
            5 => list = list[place.min(other)..=place.max(other)].to_vec(),
            6 => list.rotate_left(place),
            _ => {}
        }
        Some(list)
    }

    /// Now and then makes a list read the same from both ends.
    pub fn mirror(&self, list: &mut [i64], random: &mut Random) {
        if self.is_on && random.percent(PART_CHANCE / 2) {
            for place in 0..list.len() / 2 {
                list[list.len() - 1 - place] = list[place];
            }
        }
    }
}
