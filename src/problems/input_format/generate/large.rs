//! Inputs that go as far as the known limits.

use super::super::format::Format;
use super::super::values::{HashTable, Shape};
use super::basis::Basis;
use super::checks::Checks;
use super::draw::{MAX_VALUES, draw, scaled, spread};
use super::grow::{Grower, Lead, STYLES};
use super::learnt::Learnt;
use super::schedule::{Scale, largest_from, medium};
use crate::model::{Random, Result};
use crate::text::say;

const SMALL_GROWTH: i64 = 5;
const MODERATE_GROWTH: i64 = 40;
/// Small inputs have values up to this anyway.
const SMALL_MAGNITUDE: i64 = 1000;

/// An input beyond the small ones.
pub struct Large {
    pub input: Vec<u8>,
    /// Whether it has very many lines, whose number no statement is known to allow.
    pub has_invented_count: bool,
    pub collides_in: Option<HashTable>,
}

/// How near the inputs of a search come to the problem's limits.
#[derive(Clone, Debug, PartialEq)]
pub enum Reach {
    /// Nothing tells the limits.
    Unknown,
    Limits,
    /// The limits are known and were not reached. This says so in a sentence.
    Short(String),
}

/// What it takes to make large inputs.
pub struct Limits<'a> {
    basis: &'a Basis,
    learnt: &'a Learnt,
    grower: Grower<'a>,
}

impl<'a> Limits<'a> {
    /// `None` if there is neither a validator nor a stated format.
    pub fn new(
        basis: &'a Basis,
        learnt: &'a Learnt,
        checks: &'a Checks<'a>,
    ) -> Result<Option<Self>> {
        let format = match (learnt.probed(basis, checks)?, &basis.stated) {
            (Some(probed), _) => &probed.widened,
            (None, Some(_)) => &basis.likely,
            (None, None) => return Ok(None),
        };
        let grower = Grower {
            format,
            stated: basis.stated.as_ref(),
            checks,
        };
        Ok(Some(Self {
            basis,
            learnt,
            grower,
        }))
    }

    /// The format with the greatest sizes as its bounds.
    pub fn format(&self) -> Result<Format> {
        let grown = self.learnt.grown(&self.grower, Lead::FirstSize)?;
        let mut format = self.grower.format.clone();
        for (field, grown) in format.fields.iter_mut().zip(&grown.format.fields) {
            field.max = field.max.max(grown.max);
        }
        Ok(format)
    }

    /// `None` if no such input is valid, or if it would be like any small one.
    pub fn input(
        &self,
        scale: Scale,
        shape: Option<Shape>,
        random: &mut Random,
    ) -> Result<Option<Large>> {
        let small = self.grower.format;
        let format = match scale {
            Scale::Small
                if !has_great_values(small)
                    && !matches!(
                        shape,
                        Some(Shape::Greatest | Shape::Least | Shape::Extremes)
                    ) =>
            {
                return Ok(None);
            }
            Scale::Small if shape.is_none() => spread(small, SMALL_GROWTH, random),
            Scale::Small => scaled(small, SMALL_GROWTH, i64::MAX),
            Scale::Moderate => scaled(
                &self.format()?,
                MODERATE_GROWTH,
                self.basis.magnitude(random),
            ),
            Scale::Medium => medium(
                &self.learnt.grown(&self.grower, Lead::FirstSize)?.format,
                small,
            ),
            Scale::Greatest(lead) => self.learnt.grown(&self.grower, lead)?.format.clone(),
        };
        let has_invented_count = small.ids().any(|id| self.grower.is_invented_count(id));
        let collides_in = match shape {
            Some(Shape::Colliding(table)) => Some(table),
            _ => None,
        };
        // An input that was to have certain values is of no use with others.
        let is_particular =
            collides_in.is_some() || matches!(shape, None | Some(Shape::Near(_) | Shape::Powers));
        let others = STYLES.map(|(shape, magnitude)| (Some(shape), magnitude));
        let styles = [(shape, i64::MAX), (shape, SMALL_MAGNITUDE)]
            .into_iter()
            .chain(others);
        for (shape, magnitude) in styles.take(if is_particular { 1 } else { usize::MAX }) {
            let drawn = draw(
                &scaled(&format, i64::MAX, magnitude),
                shape,
                MAX_VALUES,
                random,
            )
            .ok();
            if let Some(drawn) = drawn.filter(|drawn| drawn.has_collisions == collides_in.is_some())
                && self.grower.accepts(&drawn.input)?
            {
                let has_invented_count =
                    has_invented_count && scale == Scale::Greatest(Lead::Cases);
                return Ok(Some(Large {
                    input: drawn.input,
                    has_invented_count,
                    collides_in,
                }));
            }
        }
        Ok(None)
    }

    /// An input at the limits. Each index has one, if any can be made.
    pub fn largest(&self, index: u64, random: &mut Random) -> Result<Option<Large>> {
        for (scale, shape) in largest_from(index) {
            if let Some(large) = self.input(scale, Some(shape), random)? {
                return Ok(Some(large));
            }
        }
        Ok(None)
    }

    pub fn reach(&self) -> Result<Reach> {
        let grown = self.learnt.grown(&self.grower, Lead::FirstSize)?;
        if !grown.knows_limits {
            return Ok(Reach::Unknown);
        }
        if !grown.has_input {
            return Ok(Reach::Short(say!(
                "No large input could be made: random ones break the problem's rules. A generator of large inputs would test the limits.",
                "큰 입력을 만들지 못했습니다. 무작위로 만든 입력이 문제의 규칙을 어깁니다. 큰 입력을 만드는 생성기가 있으면 제한까지 시험할 수 있습니다."
            )));
        }
        'sizes: for &id in &grown.short {
            let mut reached = 0;
            for lead in [Lead::FirstSize, Lead::Cases, Lead::LastSize] {
                let grown = self.learnt.grown(&self.grower, lead)?;
                if !grown.short.contains(&id) {
                    continue 'sizes;
                }
                reached = reached.max(grown.format.fields[id].bounds().1);
            }
            let name = &self.grower.format.fields[id].name;
            return Ok(Reach::Short(say!(
                "No input at the limits could be made: `{name}` went no higher than {reached}.",
                "제한만큼 큰 입력은 만들지 못했습니다. `{name}`의 값은 {reached}까지만 시험했습니다."
            )));
        }
        Ok(Reach::Limits)
    }
}

fn has_great_values(format: &Format) -> bool {
    let values = format
        .ids()
        .filter(|&id| !format.is_size(id))
        .map(|id| &format.fields[id]);
    { values }.any(|field| {
        field.max > Some(SMALL_MAGNITUDE) || field.min.is_some_and(|min| min < -SMALL_MAGNITUDE)
    })
}
