//! Rules about the letters of a word.

use super::super::field::{Field, Kind};
use super::super::values::Shape;
use super::property::{Draft, Evidence, List, Property, Rule, plain_if};
use crate::text::say;

fn alphabet(field: &Field) -> &[u8] {
    match &field.kind {
        Kind::Letter(letters) => letters,
        _ => &[],
    }
}

/// The first and second letters of the alphabet pair up as brackets do.
pub struct Balanced;

impl Property for Balanced {
    fn template(&self) -> &'static str {
        "balanced A"
    }

    fn suits(&self, rule: &Rule, fields: &[Field]) -> bool {
        alphabet(&fields[rule.first]).len() == 2
    }

    fn needs(&self) -> String {
        say!(
            "a word of two letters, such as `[()]`",
            "`[()]`처럼 두 가지 글자로 된 단어"
        )
    }

    fn holds(&self, _: &Rule, list: &List) -> bool {
        let step = |depth: usize, &letter| {
            if letter == 0 {
                Some(depth + 1)
            } else {
                depth.checked_sub(1)
            }
        };
        list.values.iter().try_fold(0, step) == Some(0)
    }

    fn impose(&self, _: &Rule, draft: &mut Draft) -> Option<()> {
        let chance_to_open = match draft.shape {
            Shape::Greatest | Shape::Ascending => 100,
            Shape::Least => 0,
            _ => 50,
        };
        let (length, mut depth) = (draft.values.len(), 0);
        for place in 0..length {
            let opens =
                depth == 0 || (depth < length - place && draft.random.percent(chance_to_open));
            depth = if opens { depth + 1 } else { depth - 1 };
            draft.fix(place, i64::from(!opens));
        }
        (depth == 0).then_some(())
    }

    fn candidates(&self, evidence: &Evidence) -> Vec<(Vec<i64>, Option<i64>)> {
        plain_if(matches!(alphabet(evidence.field), b"()" | b"[]"))
    }

    fn odds(&self, _: &Rule, evidence: &Evidence) -> f64 {
        2.0 * evidence.lists.len() as f64
    }
}

/// The word does not begin with 0, unless that is all of it.
pub struct Numeral;

impl Property for Numeral {
    fn template(&self) -> &'static str {
        "numeral A"
    }

    fn suits(&self, rule: &Rule, fields: &[Field]) -> bool {
        alphabet(&fields[rule.first]).starts_with(b"0")
    }

    fn needs(&self) -> String {
        say!("a word of digits", "숫자로 된 단어")
    }

    fn holds(&self, _: &Rule, list: &List) -> bool {
        !matches!(list.values, [0, _, ..])
    }

    fn impose(&self, _: &Rule, draft: &mut Draft) -> Option<()> {
        if let [first @ 0, _, ..] = &mut draft.values[..] {
            *first = draft.domain.other_than(draft.random, &[0])?;
        }
        Some(())
    }

    fn candidates(&self, evidence: &Evidence) -> Vec<(Vec<i64>, Option<i64>)> {
        let letters = alphabet(evidence.field);
        plain_if(
            letters.starts_with(b"0")
                && letters.iter().all(u8::is_ascii_digit)
                && !evidence.field.is_grid(),
        )
    }

    /// A long word of digits is nearly always a number, but a binary string is not.
    fn odds(&self, _: &Rule, evidence: &Evidence) -> f64 {
        let prior = if alphabet(evidence.field).len() > 2 {
            1.0
        } else {
            -3.0
        };
        prior + evidence.lists.len() as f64
    }
}

/// These letters stand only between two others, as the signs do in `1+23-4`.
pub struct Separators;

impl Property for Separators {
    fn template(&self) -> &'static str {
        "A has separators V.."
    }

    fn holds(&self, rule: &Rule, list: &List) -> bool {
        let mut pieces = list.values.split(|value| rule.values.contains(value));
        list.values.is_empty() || pieces.all(|piece| !piece.is_empty())
    }

    fn impose(&self, rule: &Rule, draft: &mut Draft) -> Option<()> {
        let (length, mut may_separate) = (draft.values.len(), false);
        for (place, value) in draft.values.iter_mut().enumerate() {
            if rule.values.contains(value) && (!may_separate || place + 1 == length) {
                *value = draft.domain.other_than(draft.random, &rule.values)?;
            }
            may_separate = !rule.values.contains(value);
        }
        Some(())
    }

    fn candidates(&self, evidence: &Evidence) -> Vec<(Vec<i64>, Option<i64>)> {
        let letters = alphabet(evidence.field);
        let signs = (0..)
            .zip(letters)
            .filter(|(_, letter)| letter.is_ascii_punctuation());
        let signs = Vec::from_iter(signs.map(|(value, _)| value));
        let is_mixed = !signs.is_empty() && signs.len() + 2 < letters.len();
        Vec::from_iter((is_mixed && !evidence.field.is_grid()).then_some((signs, None)))
    }

    fn odds(&self, rule: &Rule, evidence: &Evidence) -> f64 {
        evidence
            .values()
            .filter(|value| rule.values.contains(value))
            .count() as f64
            / 2.0
    }
}
