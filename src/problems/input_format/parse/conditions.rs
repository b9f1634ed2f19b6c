//! Reads the lines of a format that give alphabets and bounds.

use super::super::expr::{Comparison, Expr, FieldId, Relation};
use super::super::field::{Field, Kind, decimal_places, read_number};
use super::super::format::Format;
use super::arithmetic::{Parsed, find_field, is_negative_power, term};
use super::rules::{add_rule, is_rule};
use crate::text::say;

const MAX_DECIMAL_PLACES: u32 = 12;

/// Longer signs come before those that they begin with.
const SIGNS: [(&str, &[Comparison]); 10] = [
    ("<=", &[Comparison::AtMost]),
    ("≤", &[Comparison::AtMost]),
    (">=", &[Comparison::AtLeast]),
    ("≥", &[Comparison::AtLeast]),
    ("!=", &[Comparison::Differs]),
    ("≠", &[Comparison::Differs]),
    ("==", &[Comparison::AtMost, Comparison::AtLeast]),
    ("=", &[Comparison::AtMost, Comparison::AtLeast]),
    ("<", &[Comparison::Less]),
    (">", &[Comparison::Greater]),
];

pub fn is_condition(line: &str) -> bool {
    let has_sign = !line.contains('"') && SIGNS.iter().any(|(sign, _)| line.contains(sign));
    has_sign || is_rule(line) || split_symbols(line).is_some()
}

/// Splits `NAMES in SYMBOLS`.
fn split_symbols(line: &str) -> Option<(&str, &str)> {
    line.split_once(" in ")
        .filter(|(names, _)| !names.contains('"') && !is_rule(line))
}

/// Applies what the line says about the kinds of fields: letters, keywords, decimal places or padding.
pub fn set_kind(format: &mut Format, line: &str) -> Parsed<()> {
    if let Some((names, symbols)) = split_symbols(line) {
        for name in names.split(',') {
            let id = find_field(&format.fields, name.trim())?;
            let field = &mut format.fields[id];
            let kind = match field.kind {
                Kind::Letter(_) => Kind::Letter(alphabet(symbols.trim())?),
                _ => Kind::Keyword(keywords(symbols)?),
            };
            change_kind(field, kind)?;
        }
    } else if !is_rule(line) {
        let terms = split_chain(line).0.concat();
        let places = terms.iter().filter_map(|text| places_shown(text)).max();
        let padded = terms
            .iter()
            .find(|text| matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]));
        let kind = match (places, padded) {
            (Some(places @ 1..=MAX_DECIMAL_PLACES), _) => Kind::Decimal(places),
            (_, Some(zeros)) => Kind::Padded(zeros.len()),
            _ => return Ok(()),
        };
        for name in terms {
            let Ok(id) = find_field(&format.fields, name) else {
                continue;
            };
            match format.fields[id].kind {
                Kind::Decimal(own) if own >= kind.places() => {}
                Kind::Letter(_) | Kind::Keyword(_) => {}
                _ => change_kind(&mut format.fields[id], kind.clone())?,
            }
        }
    }
    Ok(())
}

/// The decimal places of a constant such as `0.50` or `10^-3`. A fraction such as `1/2` shows none.
fn places_shown(text: &str) -> Option<u32> {
    let digits = text.replace(',', "");
    let places = decimal_places(digits.as_bytes());
    if read_number(digits.as_bytes(), places).is_some() {
        return Some(places);
    }
    let constant = term(text, &[]).ok()?;
    let is_decimal =
        constant.has_part(&|part| matches!(part, Expr::Decimal(..)) || is_negative_power(part));
    (0..=MAX_DECIMAL_PLACES)
        .find(|&places| is_decimal && constant.exact(&[]).shifted(places.into()).is_integer())
}

fn change_kind(field: &mut Field, kind: Kind) -> Parsed<()> {
    if field.is_count || !field.kind.is_written() {
        let name = &field.name;
        return Err(say!(
            "`{name}` counts something, so it must be an integer",
            "`{name}`: 개수이므로 정수여야 합니다"
        ));
    }
    field.kind = kind;
    Ok(())
}

fn alphabet(text: &str) -> Parsed<Vec<u8>> {
    let inside = text
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'));
    let mut rest = inside.unwrap_or_default().as_bytes();
    let mut letters = Vec::new();
    while let [first, after @ ..] = rest {
        match after {
            [b'-', last, after @ ..]
                if first.is_ascii_alphanumeric()
                    && last.is_ascii_alphanumeric()
                    && first < last =>
            {
                letters.extend(*first..=*last);
                rest = after;
            }
            _ => {
                letters.push(*first);
                rest = after;
            }
        }
    }
    if letters.is_empty() || !letters.iter().all(u8::is_ascii_graphic) {
        return Err(say!(
            "write the letters of a word in brackets, in ASCII with no spaces, such as `[a-z]` or `[.#]`",
            "단어의 글자는 `[a-z]`나 `[.#]`처럼 대괄호 안에 공백 없이 ASCII로 적어 주세요"
        ));
    }
    letters.sort_unstable();
    letters.dedup();
    Ok(letters)
}

fn keywords(text: &str) -> Parsed<Vec<Vec<u8>>> {
    let mut words: Vec<Vec<u8>> = text.split_whitespace().map(Vec::from).collect();
    if matches!(&words[..], [only] if only.starts_with(b"[") && only.ends_with(b"]")) {
        return Err(say!(
            "letters in brackets belong to a word; write it as `s{{}}` or `s{{n}}` in the layout",
            "대괄호 안의 글자는 단어에만 쓸 수 있습니다. 배치에서 `s{{}}`나 `s{{n}}`처럼 써 주세요"
        ));
    }
    words.sort_unstable();
    words.dedup();
    Ok(words)
}

/// Adds the line's bounds or rule.
pub fn add(format: &mut Format, line: &str) -> Parsed<()> {
    if split_symbols(line).is_some() {
        return Ok(());
    }
    if is_rule(line) {
        return add_rule(format, line);
    }
    let (groups, signs) = split_chain(line);
    for (first, lefts) in groups.iter().enumerate() {
        for (second, rights) in groups.iter().enumerate().skip(first + 1) {
            for comparison in chained(&signs[first..second]) {
                for left in lefts {
                    for right in rights {
                        add_comparison(format, left, comparison, right, second == first + 1)?;
                    }
                }
            }
        }
    }
    Ok(())
}

/// Splits `1 <= u, v <= n` into groups of terms, and the signs between the groups.
fn split_chain(line: &str) -> (Vec<Vec<&str>>, Vec<&'static [Comparison]>) {
    let (mut groups, mut signs) = (Vec::new(), Vec::new());
    let mut rest = line;
    loop {
        let found = SIGNS
            .iter()
            .filter_map(|sign| Some((rest.find(sign.0)?, sign)));
        let next = found.min_by_key(|(start, _)| *start);
        let group = &rest[..next.map_or(rest.len(), |(start, _)| start)];
        // A group with no name is one number, which may be written as `100,000`.
        let has_name = group.contains(char::is_alphabetic);
        groups.push(
            group
                .split(|letter| has_name && letter == ',')
                .map(str::trim)
                .collect(),
        );
        let Some((start, (sign, comparisons))) = next else {
            return (groups, signs);
        };
        signs.push(*comparisons);
        rest = &rest[start + sign.len()..];
    }
}

/// What follows for the two ends of a chain: `1 <= u < v` gives `1 < v`.
fn chained(signs: &[&[Comparison]]) -> Vec<Comparison> {
    if let [only] = signs {
        return only.to_vec();
    }
    let mut found = Vec::new();
    for (weak, strict) in [
        (Comparison::AtMost, Comparison::Less),
        (Comparison::AtLeast, Comparison::Greater),
    ] {
        if signs
            .iter()
            .all(|sign| sign.contains(&weak) || sign.contains(&strict))
        {
            found.push(if signs.iter().any(|sign| sign.contains(&strict)) {
                strict
            } else {
                weak
            });
        }
    }
    found
}

/// `is_adjacent` is false for what only follows from a chain, which is skipped if it says nothing.
fn add_comparison(
    format: &mut Format,
    left: &str,
    comparison: Comparison,
    right: &str,
    is_adjacent: bool,
) -> Parsed<()> {
    if !is_adjacent
        && [left, right]
            .iter()
            .all(|term| find_field(&format.fields, term).is_err())
    {
        return Ok(());
    }
    let relation = Relation {
        left: term(left, &format.fields)?,
        comparison,
        right: term(right, &format.fields)?,
    };
    let ids = [relation.left.fields(), relation.right.fields()].concat();
    let turned = relation.turned_to_last();
    let Some((last, relation)) = turned.filter(|&(last, _)| format.fields[last].has_bounds())
    else {
        if !is_adjacent {
            return Ok(());
        }
        return Err(say!(
            "the comparison of `{left}` and `{right}` bounds no value of the input",
            "`{left}`, `{right}` 사이의 비교는 입력의 어떤 값도 제한하지 않습니다"
        ));
    };
    let field = &format.fields[last];
    for other in ids.iter().map(|&id| &format.fields[id]) {
        if !field.sees(other) {
            let (name, other) = (&field.name, &other.name);
            return Err(say!(
                "`{name}` can be compared only with a single earlier value, and `{other}` is not one",
                "`{name}`, `{other}`: 비교할 수 없습니다. 앞에서 한 번만 읽은 값과만 비교할 수 있습니다"
            ));
        }
    }
    attach(&mut format.fields[last], last, relation)
}

fn attach(field: &mut Field, id: FieldId, relation: Relation) -> Parsed<()> {
    let is_constant_bound = relation.bounds(id) && relation.right.fields().is_empty();
    if !is_constant_bound || relation.comparison == Comparison::Differs {
        if !field.relations.contains(&relation) {
            field.relations.push(relation);
        }
        return Ok(());
    }
    let (low, high) = relation.narrow(id, field.bounds(), &[]);
    if low > high {
        let name = &field.name;
        return Err(say!(
            "no value of `{name}` is within its bounds",
            "`{name}`: 범위를 만족하는 값이 없습니다"
        ));
    }
    if relation.comparison.is_upper_bound() {
        field.max = Some(high);
    } else {
        field.min = Some(low);
    }
    Ok(())
}
