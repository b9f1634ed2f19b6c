//! Reads the lines of a format that give a rule for a list, such as `distinct a`.

use super::super::expr::{Expr, FieldId};
use super::super::field::Kind;
use super::super::format::Format;
use super::super::print::keyword;
use super::super::rule::{Property, Rule};
use super::arithmetic::{Parsed, find_field, term};
use crate::text::say;

const PROPERTIES: [Property; 14] = [
    Property::Distinct,
    Property::Sorted,
    Property::Simple,
    Property::Forest,
    Property::Connected,
    Property::Balanced,
    Property::NoLeadingZero,
    Property::Symmetric,
    Property::Diagonal(0),
    Property::Border(0),
    Property::Times(0, 1),
    Property::Times(0, 2),
    Property::Present(0),
    Property::SumAtMost(0),
];

pub fn is_rule(line: &str) -> bool {
    line.split_once(' ')
        .is_some_and(|(first, _)| !properties_named(first).is_empty())
}

fn properties_named(word: &str) -> Vec<Property> {
    if word == "tree" {
        return vec![Property::Forest, Property::Connected];
    }
    PROPERTIES
        .into_iter()
        .filter(|&property| keyword(property) == word)
        .collect()
}

pub fn add_rule(format: &mut Format, line: &str) -> Parsed<()> {
    let words: Vec<_> = line.split_whitespace().collect();
    let (name, first) = (
        words[0],
        find_field(&format.fields, words[1].trim_end_matches(','))?,
    );
    for property in properties_named(name) {
        let rule = read_rule(format, property, first, &words[2..])?;
        let Some(rule) = rule.filter(|rule| format.scope(rule).is_some()) else {
            let (usage, needs) = usage(property);
            return Err(say!(
                "write this rule as `{name} {usage}`, with {needs}",
                "이 규칙은 `{name} {usage}`처럼 씁니다. 필요한 것: {needs}"
            ));
        };
        format.rules.push(rule);
    }
    Ok(())
}

/// `None` if the words after the first name do not suit the property.
fn read_rule(
    format: &Format,
    property: Property,
    first: FieldId,
    words: &[&str],
) -> Parsed<Option<Rule>> {
    use Property::*;
    let field = &format.fields[first];
    let property = match (property, words, &field.kind) {
        (_, _, Kind::Position) => None,
        (Distinct | Simple | Forest | Connected, [second], Kind::Integer) => {
            let second = find_field(&format.fields, second)?;
            let other = &format.fields[second];
            let has_vertices =
                property != Connected || (field.is_bounded(true) && field.is_bounded(false));
            let is_pair = first != second
                && other.is_beside(field)
                && other.kind == Kind::Integer
                && has_vertices;
            return Ok(
                is_pair.then(|| Rule::of_pair(property, first.min(second), first.max(second)))
            );
        }
        (Distinct | Sorted | Symmetric, [], _) => Some(property),
        (Balanced, [], Kind::Letter(letters)) if letters.len() == 2 => Some(property),
        (NoLeadingZero, [], Kind::Letter(letters)) if letters[0] == b'0' => Some(property),
        (Diagonal(_), [value], kind) => kind.read(value.as_bytes()).map(Diagonal),
        (Border(_), [value], kind) => kind.read(value.as_bytes()).map(Border),
        (Times(_, times), [value], kind) => {
            kind.read(value.as_bytes()).map(|own| Times(own, times))
        }
        (Present(_), [value], kind) => kind.read(value.as_bytes()).map(Present),
        (SumAtMost(_), ["<=" | "≤", limit @ ..], _) if field.has_bounds() => {
            match term(format, &limit.concat(), &field.name)? {
                Expr::Number(limit) => Some(SumAtMost(limit)),
                _ => None,
            }
        }
        _ => None,
    };
    Ok(property.map(|property| Rule::of(property, first)))
}

fn usage(property: Property) -> (&'static str, String) {
    use Property::*;
    let list = say!("a name that is repeated", "반복되는 이름");
    match property {
        Distinct | Sorted | Symmetric => ("a", list),
        SumAtMost(_) => ("a <= 1000", list),
        Diagonal(_) | Border(_) | Times(..) | Present(_) => (
            "a 0",
            say!(
                "a name that is repeated and one of its values",
                "반복되는 이름과 그 값 하나"
            ),
        ),
        Simple | Forest | Connected => (
            "u v",
            say!(
                "two bounded integers of the same repeated line",
                "반복되는 한 줄에 있는, 범위가 정해진 두 정수"
            ),
        ),
        Balanced => (
            "s",
            say!(
                "a word of two letters, such as `[()]`",
                "`[()]`처럼 두 가지 글자로 된 단어"
            ),
        ),
        NoLeadingZero => ("s", say!("a word of digits", "숫자로 된 단어")),
    }
}
