//! Reads the lines of a format that give a rule, such as `distinct a`, by each rule's template.

use super::super::field::Kind;
use super::super::format::Format;
use super::super::rule::{PROPERTIES, Property, Rule, Scope, TREE};
use super::arithmetic::{Parsed, find_field, term};
use crate::text::say;

const PLACEHOLDERS: [&str; 5] = ["A", "B", "V", "V..", "N"];

/// Each template, with a rule that it stands for.
fn templates() -> impl Iterator<Item = (&'static str, &'static dyn Property)> {
    let own = PROPERTIES
        .into_iter()
        .map(|property| (property.template(), property));
    own.chain(TREE.1.map(|property| (TREE.0, property)))
}

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace()
        .map(|word| if word == "≤" { "<=" } else { word })
        .collect()
}

/// Whether the line has the template's own words in their places. A sign does not have to be there,
/// so that its absence gets a helpful message.
fn is_meant(template: &str, words: &[&str]) -> bool {
    let own = template
        .split(' ')
        .enumerate()
        .filter(|(_, own)| own.starts_with(char::is_lowercase));
    words.len() > 1 && { own }.all(|(place, own)| words.get(place) == Some(&own))
}

pub fn is_rule(line: &str) -> bool {
    let words = words(line);
    templates().any(|(template, _)| is_meant(template, &words))
}

pub fn add_rule(format: &mut Format, line: &str) -> Parsed<()> {
    let words = words(line);
    let meant = Vec::from_iter(templates().filter(|(template, _)| is_meant(template, &words)));
    let mut rules = Vec::new();
    for &(template, property) in &meant {
        rules.push(read_rule(format, template, property, &words)?);
    }
    // Two rules may share a first word, but the two halves of `tree` must both suit.
    let (template, property) = meant[meant.len() - 1];
    let wanted = meant.iter().filter(|(own, _)| *own == template).count();
    if rules.iter().flatten().count() < wanted {
        let example = template
            .replace('A', "a")
            .replace('B', "b")
            .replace("V..", "0")
            .replace('V', "0")
            .replace('N', "2");
        let needs = property.needs();
        return Err(say!(
            "write this rule as `{example}`, with {needs}",
            "이 규칙은 `{example}`처럼 씁니다. 필요한 것: {needs}"
        ));
    }
    format.rules.extend(rules.into_iter().flatten());
    Ok(())
}

/// `None` if the words do not fit the template, or do not suit the property.
fn read_rule(
    format: &Format,
    template: &str,
    property: &'static dyn Property,
    words: &[&str],
) -> Parsed<Option<Rule>> {
    let slots = Vec::from_iter(template.split(' '));
    let takes_the_rest = template.ends_with("V..") || template.ends_with('N');
    let mut pairs = slots.iter().zip(words);
    if words.len() < slots.len()
        || (words.len() > slots.len() && !takes_the_rest)
        || pairs.any(|(slot, word)| slot != word && !PLACEHOLDERS.contains(slot))
    {
        return Ok(None);
    }
    let given = |name: &str| {
        let place = slots.iter().position(|slot| slot.starts_with(name))?;
        Some(if place + 1 == slots.len() {
            &words[place..]
        } else {
            &words[place..=place]
        })
    };
    let field = |name| {
        given(name)
            .map(|words: &[&str]| find_field(&format.fields, words[0].trim_end_matches(',')))
            .transpose()
    };
    let (Some(first), second) = (field("A")?, field("B")?) else {
        return Ok(None);
    };
    let values = given("V").unwrap_or_default().iter();
    let Some(values) = values
        .map(|word: &&str| format.fields[first].kind.read(word.as_bytes()))
        .collect()
    else {
        return Ok(None);
    };
    let rule = Rule {
        property,
        first: second.map_or(first, |second| first.min(second)),
        second: second.map(|second| first.max(second)),
        values,
        number: given("N")
            .map(|words: &[&str]| term(&words.concat(), &format.fields))
            .transpose()?,
    };
    Ok(is_well_placed(format, &rule)
        .then_some(rule)
        .filter(|rule| property.suits(rule, &format.fields)))
}

/// Whether its fields make a list, and its number is known before that list begins.
fn is_well_placed(format: &Format, rule: &Rule) -> bool {
    let field = &format.fields[rule.first];
    let is_pair = |second: usize| {
        let other = &format.fields[second];
        second != rule.first
            && other.is_beside(field)
            && [field, other].iter().all(|own| own.kind == Kind::Integer)
    };
    let start = format.scope(rule).unwrap_or(rule.first);
    let mut in_number = rule.number.iter().flat_map(|number| number.fields());
    field.kind != Kind::Position
        && (format.scope(rule).is_some() || rule.property.scope(field) == Scope::Value)
        && rule.second.is_none_or(is_pair)
        && in_number.all(|id| id < start && field.sees(&format.fields[id]))
}
