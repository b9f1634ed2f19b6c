//! What the examples may show only by chance, and how likely each such thing is to be real.
//!
//! Odds are given as a power of two: at 0 it is an even bet, and at 2 four to one that it is real.

use super::super::check::Condition;
use super::super::document::Document;
use super::super::expr::FieldId;
use super::super::field::{Field, Kind};
use super::super::format::{End, Format, Unit};
use super::super::rule::Evidence;
use super::examples::documents;
use super::relations::relation_odds;
use super::rules::evidence;

/// Below these odds, a thing is more likely chance than real.
pub const EVEN: f64 = 0.0;
/// From these odds on, a thing is never doubted.
pub const SURE: f64 = 2.0;
const UNLIKELY: f64 = -1.0;
const DOUBTFUL: f64 = 0.5;
/// Each time that this many values stay above some number, the odds that they must are doubled.
const VALUES_PER_DOUBLING: f64 = 6.0;
/// A format that somebody has written or read lacks few relations. Rules stand in prose, and are
/// missed more often.
const STATED_RELATION_DISCOUNT: f64 = 2.5;
const STATED_RULE_DISCOUNT: f64 = 1.0;
/// How much it adds to the odds of a lower limit of 2 or 3 that an example is just that small.
const LEAST_SIZE_HINT: f64 = 0.8;
/// Hardly any statement has a lower limit on a size than this.
const LEAST_SIZE_LIMIT: i64 = 8;
/// Nearly every limit on the length of a list is above these. Where it is not, the reference is too slow.
const LONG_SIZES: (i64, i64) = (38, 50);
const LONG_ODDS: f64 = 1.0;
/// Words with this many different letters are not written in a small alphabet.
const MANY_LETTERS: usize = 8;

/// One way to allow more than the examples show.
#[derive(Clone, Debug)]
pub enum Change {
    SetAside(Condition),
    Min(FieldId, i64),
    Max(FieldId, i64),
    Alphabet(FieldId, Kind),
    /// These sizes become a few dozen, which is enough for a count of ways to overflow.
    Lengthen(Vec<FieldId>),
}

/// A change, and the odds that the inputs which need it are invalid.
#[derive(Clone, Debug)]
pub struct Doubt {
    pub change: Change,
    pub odds: f64,
}

/// Every doubt about `observed` that is not sure to be idle. What is `stated` is not doubted.
pub fn doubts(observed: &Format, stated: Option<&Format>, examples: &[&[u8]]) -> Vec<Doubt> {
    let documents = documents(observed, examples);
    let evidence = Vec::from_iter(observed.ids().map(|id| evidence(observed, id, &documents)));
    let mut found = Vec::new();
    let mut add = |change, odds| found.extend((odds < SURE).then_some(Doubt { change, odds }));
    for (id, own) in evidence.iter().enumerate() {
        let given = stated.map(|stated| &stated.fields[id]);
        if given.is_none_or(|given| given.min.is_none()) {
            for (min, odds) in lower_mins(observed, id, own) {
                add(Change::Min(id, min), odds);
            }
        }
        if let Some((max, odds)) =
            higher_max(observed, id, own).filter(|_| given.is_none_or(|own| own.max.is_none()))
        {
            add(Change::Max(id, max), odds);
            // A field that is always 0 may be a flag, or any number.
            if max == 1 {
                add(Change::Max(id, round_up(2)), odds + 1.0);
            }
        }
        if let Some((kind, odds)) = wider_alphabet(own).filter(|_| given.is_none()) {
            add(Change::Alphabet(id, kind), odds);
        }
    }
    let is_open = |id: FieldId| stated.is_none_or(|stated| !stated.fields[id].is_bounded(true));
    let lengths = Vec::from_iter(
        observed
            .ids()
            .filter(|&id| is_open(id) && may_be_long(observed, id, &evidence[id])),
    );
    if !lengths.is_empty() && !observed.fields.iter().any(Field::is_grid) {
        add(Change::Lengthen(lengths), LONG_ODDS);
    }
    for condition in observed.conditions() {
        if stated.is_none_or(|stated| !stated.shares(observed, condition)) {
            let discount = match (stated, condition) {
                (None, _) => 0.0,
                (_, Condition::Rule(_)) => STATED_RULE_DISCOUNT,
                _ => STATED_RELATION_DISCOUNT,
            };
            add(
                Change::SetAside(condition),
                odds(observed, condition, &evidence, &documents) - discount,
            );
        }
    }
    found
}

/// The format with these changes, which are in the order in which [`doubts`] gave them.
pub fn relaxed<'a>(observed: &Format, doubts: impl IntoIterator<Item = &'a Doubt>) -> Format {
    let (mut format, mut conditions) = (observed.clone(), Vec::new());
    for doubt in doubts {
        match &doubt.change {
            Change::SetAside(condition) => conditions.push(*condition),
            Change::Min(id, min) => format.fields[*id].min = format.fields[*id].min.min(Some(*min)),
            Change::Max(id, max) => format.fields[*id].max = Some(*max),
            Change::Alphabet(id, kind) => format.widen_kind(*id, kind.clone()),
            Change::Lengthen(ids) => ids
                .iter()
                .for_each(|&id| format.fields[id].set_bounds(LONG_SIZES.0, LONG_SIZES.1)),
        }
    }
    for condition in conditions.into_iter().rev() {
        format.set_aside(condition);
    }
    format
}

/// The format without what is more likely chance than real.
pub fn likely(observed: &Format, doubts: &[Doubt]) -> Format {
    relaxed(observed, doubts.iter().filter(|doubt| doubt.odds < EVEN))
}

fn odds(
    format: &Format,
    condition: Condition,
    evidence: &[Evidence],
    documents: &[Document],
) -> f64 {
    match condition {
        Condition::Bounds(_) => SURE,
        Condition::Relation(id, place) => relation_odds(
            format,
            id,
            &format.fields[id].relations[place],
            &evidence[id],
            documents,
        ),
        Condition::Rule(place) => {
            let rule = &format.rules[place];
            rule.property.odds(rule, &evidence[rule.first])
        }
    }
}

/// Most ranges begin at 1, and nearly all by 2.
fn lower_mins(format: &Format, id: FieldId, evidence: &Evidence) -> Vec<(i64, f64)> {
    let (field, different) = (evidence.field, evidence.different().len());
    let Some(min) = field
        .min
        .filter(|_| matches!(field.kind, Kind::Integer | Kind::Length))
    else {
        return Vec::new();
    };
    // A generator that always prints the same size shows no more than one example does.
    let values = if field.list.is_none() {
        different
    } else {
        evidence.values().count()
    } as f64;
    let mut found =
        if field.kind == Kind::Length && different == 1 && !may_be_free(format, id, evidence) {
            Vec::new()
        } else if format.counts_cases(id) {
            vec![(1, UNLIKELY)]
        } else if format.is_size(id) {
            let odds = values / VALUES_PER_DOUBLING;
            // Samples often include the least size that is allowed.
            let hint = |least| if min == least { LEAST_SIZE_HINT } else { 0.0 };
            vec![
                (2, odds - SURE + 2.0 * hint(3)),
                (1, odds + hint(2) + hint(3)),
            ]
        } else if min < -1 {
            vec![(-round_up(field.max.unwrap_or(0).max(-min)), DOUBTFUL)]
        } else {
            // How many of the values chance would have put below the least.
            let odds = 1.4 * values * (min - 1) as f64 / field.max.unwrap_or(min).max(1) as f64;
            let mut found = vec![(2, odds), (1, odds + 1.0)];
            // One number alone shows no range at all.
            found.extend(
                (field.list.is_none() && different == 1).then_some(((min / 3).max(1), UNLIKELY)),
            );
            found
        };
    found.retain(|&(lower, _)| lower < min);
    found
}

/// Whether a length that was the same in every example is likely to vary in other inputs. It may
/// be fixed, as that of a 9 by 9 grid is.
fn may_be_free(format: &Format, length: FieldId, evidence: &Evidence) -> bool {
    format
        .repeat_of_length(length)
        .is_some_and(|repeat| match repeat.end {
            End::Terminator(_) => true,
            _ => repeat.unit == Unit::Letters && evidence.values().count() == 1,
        })
}

/// Whether it is the size of the input's main list or word, and not of each of many.
fn may_be_long(format: &Format, id: FieldId, evidence: &Evidence) -> bool {
    let field = evidence.field;
    let is_fixed = field.kind == Kind::Length
        && (evidence.different().len() == 1 || format.counts_open_lines(id));
    let is_of_a_case =
        field.path.is_empty() || format.ids().any(|cases| format.counts_cases(cases));
    format.is_size(id)
        && !format.counts_cases(id)
        && !is_fixed
        && is_of_a_case
        && field.path.len() <= 1
}

/// A limit is a round number, so it is at least the first of those that the examples do not exceed.
fn higher_max(format: &Format, id: FieldId, evidence: &Evidence) -> Option<(i64, f64)> {
    let (field, different) = (evidence.field, evidence.different().len());
    let max = field.max.filter(|&max| max >= 0)?;
    let higher = match field.kind {
        Kind::Length if different == 1 => max,
        _ if format.is_size(id) => LEAST_SIZE_LIMIT,
        Kind::Integer => round_up(max),
        _ => max,
    };
    // Values that fill their range again and again are codes, such as the kinds of a query.
    let are_codes =
        different > 1 && different as u64 > max.abs_diff(field.bounds().0) && !format.is_size(id);
    let odds = if are_codes {
        evidence.values().count() as f64 / different as f64
    } else {
        DOUBTFUL
    };
    (higher > max).then_some((higher, odds))
}

/// The least limit that a statement is likely to have, from this number on.
fn round_up(number: i64) -> i64 {
    const OTHER_LIMITS: [i64; 5] = [1, 12, 23, 59, 998_244_352];
    let binary = [8, 20, 30, 31, 32, 60].map(|bits| (1i64 << bits) - 1);
    let powers = (1..=18).map(|exponent| 10i64.pow(exponent));
    let round = powers.flat_map(|power| [power - 1, power, 2 * power, 3 * power, 5 * power]);
    round
        .chain(OTHER_LIMITS)
        .chain(binary)
        .filter(|&limit| limit >= number)
        .min()
        .unwrap_or(number)
}

/// The kinds with all the lowercase letters, capitals or digits, of which a field has only some.
pub fn whole_classes(kind: &Kind) -> Vec<(Kind, Vec<u8>)> {
    let letters = match kind {
        Kind::Letter(letters) => letters.clone(),
        Kind::Keyword(words) if words.iter().all(|word| word.len() == 1) => words.concat(),
        _ => return Vec::new(),
    };
    let mut found = Vec::new();
    for class in [b'a'..=b'z', b'A'..=b'Z', b'1'..=b'9'] {
        let missing = Vec::from_iter(class.clone().filter(|letter| !letters.contains(letter)));
        if (1..class.len()).contains(&missing.len()) {
            let mut all = [&letters[..], &missing].concat();
            all.sort_unstable();
            let wider = match kind {
                Kind::Letter(_) => Kind::Letter(all),
                _ => Kind::Keyword(all.into_iter().map(|letter| vec![letter]).collect()),
            };
            found.push((wider, missing));
        }
    }
    found
}

/// A small alphabet, such as `RGB`, has each of its letters again and again.
fn wider_alphabet(evidence: &Evidence) -> Option<(Kind, f64)> {
    let classes = whole_classes(&evidence.field.kind).into_iter();
    let (mut wider, _) = classes.min_by_key(|(_, missing)| missing.len())?;
    let different = evidence.field.kind.symbol_count()?;
    if different >= MANY_LETTERS {
        while let Some((widest, _)) = whole_classes(&wider).pop() {
            wider = widest;
        }
        return Some((wider, UNLIKELY));
    }
    let uses = evidence.values().count() as f64 / different as f64;
    (different > 2).then_some((wider, uses / 2.0))
}
