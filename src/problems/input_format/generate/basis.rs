//! What is known of a problem's inputs before any program is asked.

use super::super::field::Kind;
use super::super::format::Format;
use super::super::infer::{
    Doubt, Reading, complete, distinct, documents, doubts, likely, no_format, observe, readings,
    rivals, with_free_words,
};
use crate::model::{Random, Result};

/// Examples larger than this are learnt from, but no program is asked about changes to them.
const MAX_PROBED_BYTES: usize = 20_000;
const MAX_PROBED_EXAMPLES: usize = 24;
/// Words that come this often each, on average, are taken to be the only ones.
const USES_OF_A_KEYWORD: usize = 4;

/// The stated format, or what the examples show.
pub struct Basis {
    pub examples: Vec<Vec<u8>>,
    pub stated: Option<Format>,
    /// The ways to read the examples, the most likely first. There are none if a format is stated.
    pub readings: Vec<Reading>,
    /// The layouts that are about as likely as the first, with any letters allowed.
    rivals: Vec<Format>,
    /// Keeps everything that the examples show.
    pub observed: Format,
    pub doubts: Vec<Doubt>,
    /// Keeps what is more likely real than chance.
    pub likely: Format,
    /// The same with any words, if the examples' keywords may be only a few words of many.
    pub free_words: Option<Format>,
}

impl Basis {
    pub fn new(stated: Option<Format>, examples: &[&[u8]]) -> Result<Self> {
        let readings = if stated.is_none() {
            readings(examples)
        } else {
            Vec::new()
        };
        let observed = match (&stated, readings.first()) {
            (Some(stated), _) => complete(stated, examples),
            (None, Some(best)) => observe(&best.format, examples),
            (None, None) => return Err(no_format(examples)),
        };
        let own_doubts = match &stated {
            Some(stated) if stated.vouches() => Vec::new(),
            stated => doubts(&observed, stated.as_ref(), examples),
        };
        let free_words = readings
            .first()
            .and_then(|best| with_free_words(&readings, best));
        let free_words = free_words
            .filter(|_| has_rare_keywords(&observed, examples))
            .map(|free| {
                let observed = observe(&free.format, examples);
                likely(&observed, &doubts(&observed, None, examples))
            });
        let mut examples = distinct(examples);
        examples.retain(|example| example.len() <= MAX_PROBED_BYTES);
        let step = examples.len().div_ceil(MAX_PROBED_EXAMPLES).max(1);
        Ok(Self {
            examples: examples.into_iter().step_by(step).map(Vec::from).collect(),
            stated,
            rivals: rivals(&readings)
                .iter()
                .map(|own| with_any_letters(&own.format))
                .collect(),
            readings,
            likely: likely(&observed, &own_doubts),
            doubts: own_doubts,
            observed,
            free_words,
        })
    }

    pub fn is_vague(&self) -> bool {
        self.readings.first().is_some_and(|best| best.is_vague)
    }

    /// How far values stray from zero: mostly a little, so that they tie. Only the examples' own
    /// range is known to suit a slow reference.
    pub fn magnitude(&self, random: &mut Random) -> i64 {
        let fields = self
            .observed
            .fields
            .iter()
            .filter(|field| field.has_bounds() && self.stated.is_none());
        let seen = fields
            .filter_map(|field| field.max.max(field.min.map(i64::saturating_abs)))
            .max();
        let seen = seen.unwrap_or(0).saturating_mul(2);
        *random.pick(&[2, 4, 9, 9, 20, 100, seen.max(100), seen.max(1000)])
    }

    /// With no validator to tell them apart, an input has to suit every likely reading.
    pub fn is_plausible(&self, format: &Format, input: &[u8], has_validator: bool) -> bool {
        self.stated
            .as_ref()
            .is_none_or(|stated| stated.allows(input))
            && (has_validator
                || (format.allows(input) && self.rivals.iter().all(|layout| layout.allows(input))))
    }
}

fn has_rare_keywords(format: &Format, examples: &[&[u8]]) -> bool {
    let documents = documents(format, examples);
    format.fields.iter().enumerate().all(|(id, field)| {
        let Kind::Keyword(words) = &field.kind else {
            return true;
        };
        let uses: usize = documents
            .iter()
            .map(|document| document.values(id).len())
            .sum();
        // Words of one length that are not all letters, such as `A1`, have a form.
        let may_be_free = words.concat().iter().all(u8::is_ascii_alphabetic)
            || words.iter().any(|word| word.len() != words[0].len());
        words.iter().all(|word| word.len() == 1)
            || (uses < USES_OF_A_KEYWORD * words.len() && may_be_free)
    })
}

fn with_any_letters(layout: &Format) -> Format {
    let mut layout = layout.clone();
    for field in &mut layout.fields {
        match field.kind {
            Kind::Letter(_) => field.kind = Kind::Letter((b'!'..=b'~').collect()),
            Kind::Keyword(_) => (field.kind, field.min) = (Kind::Token, Some(i64::MIN)),
            _ => {}
        }
    }
    layout
}
