//! Other numbers, strings and characters.

use tree_sitter::Node;

use super::finder::Finder;
use super::place::{ATOM, Binary, Role, UNARY, binary, callee, is_number, is_text, usage};
use super::tables::{MODULI, PRINTERS, infinities};
use crate::syntax::Language;
use crate::syntax::node::children;

/// From here on, a number may be meant as infinity or as a modulus.
const LARGE: f64 = 9999.0;
const MAX_ALTERNATIVES: usize = 5;
const MAX_WORD_BYTES: usize = 40;
/// The items of a longer list are a table of data, where each edit is a long shot.
const MAX_LIST_ITEMS: usize = 30;

pub fn find(finder: &mut Finder<'_>, node: Node) {
    let is_in_table = || {
        node.parent()
            .is_some_and(|list| list.named_child_count() > MAX_LIST_ITEMS)
    };
    if is_text(node) && !is_in_table() {
        other_texts(finder, node);
    } else if is_number(node) && !is_in_table() {
        other_numbers(finder, node);
    }
    if is_large(finder, node) && !node.parent().is_some_and(|parent| is_large(finder, parent)) {
        let role = usage(node, finder.text, PRINTERS);
        let is_size = matches!(role, Some(Role::Bound | Role::Index));
        for infinity in infinities(finder.language).iter().filter(|_| !is_size) {
            finder.replace(node, *infinity, 3);
        }
        for modulus in MODULI.into_iter().filter(|_| !is_size) {
            finder.replace(node, modulus, 2);
        }
    }
}

fn is_large(finder: &Finder<'_>, node: Node) -> bool {
    value(finder, node).is_some_and(|value| value >= LARGE)
        || finder.code(node).ends_with("MAX_VALUE") && node.child_count() > 0
}

/// The value of an expression of literals alone.
fn value(finder: &Finder<'_>, node: Node) -> Option<f64> {
    if is_number(node) {
        return finder
            .code(node)
            .replace(['_', '\''], "")
            .trim_end_matches(['l', 'L'])
            .parse()
            .ok();
    }
    let Binary { left, sign, right } = binary(node, finder.text)?;
    let [left, right] = [left, right].map(|side| {
        side.byte_range()
            .len()
            .lt(&MAX_WORD_BYTES)
            .then(|| value(finder, side))
    });
    let (left, right) = (left??, right??);
    match sign {
        "+" => Some(left + right),
        "*" => Some(left * right),
        "**" => Some(left.powf(right)),
        "<<" => Some(left * right.exp2()),
        _ => None,
    }
}

fn other_numbers(finder: &mut Finder<'_>, node: Node) {
    let code = finder.code(node);
    let digits = code.trim_end_matches(['l', 'L']);
    let suffix = &code[digits.len()..];
    let Ok(old) = digits
        .replace(['_', '\''], "")
        .parse::<i64>()
        .map(i128::from)
    else {
        return;
    };
    let parent = node.parent().and_then(|parent| binary(parent, finder.text));
    let sign = parent.map_or("", |parent| parent.sign);
    let role = usage(node, finder.text, PRINTERS);
    let mut others = vec![(old + 1, 2), (old - 1, 2), (0, 4), (1, 4)];
    match role {
        Some(Role::Bound | Role::Compared | Role::Printed) => {
            others.extend([(old + 2, 5), (old - 2, 5)])
        }
        Some(Role::Assigned | Role::Returned | Role::Index | Role::Argument) => {
            others.push((-old, 5))
        }
        _ => {}
    }
    let answer = finder.clues.expected.trim().parse::<i128>().ok();
    let is_result = matches!(role, Some(Role::Printed | Role::Returned));
    others.extend(
        answer
            .filter(|answer| is_result && answer.abs() <= 1)
            .map(|answer| (answer, 1)),
    );
    if old >= 10 {
        others.extend([(old * 10, 3), (old * 2, 5), (old + 10, 6)]);
        others.extend((old % 10 == 0).then_some((old / 10, 4)));
        others.extend((old % 2 == 0).then_some((old / 2, 6)));
    }
    if matches!(sign, "**" | "<<") && old > 2 {
        others.push((old * 2, 4));
    }
    if old > 1 || role == Some(Role::Printed) {
        let own = finder
            .numbers
            .iter()
            .flat_map(|number| number.parse::<i128>())
            .filter(|&other| other > 2);
        others.extend(own.take(MAX_ALTERNATIVES).map(|other| (other, 7)));
    }
    for (new, cost) in others {
        // Dropping the operand says the same more plainly.
        let is_idle = matches!(
            (sign, new),
            ("+" | "-" | "*" | "/" | "//" | "%", ..=0) | ("*" | "/" | "//" | "%" | "**", 1)
        );
        let is_negated = new < 0
            && node
                .parent()
                .is_some_and(|parent| finder.code(parent).starts_with('-'));
        // A test against a negative number mostly switches its branch off, which a deletion says better.
        let cost = if new < 0 && matches!(sign, "==" | "!=") {
            cost + 4
        } else {
            cost
        };
        if !is_idle && !is_negated {
            finder.replace_binding(
                node,
                format!("{new}{suffix}"),
                if new < 0 { UNARY } else { ATOM },
                cost,
            );
        }
    }
    if sign == "<<" && suffix.is_empty() && !finder.language.is_script() {
        let long = if finder.language == Language::Java {
            "L"
        } else {
            "LL"
        };
        finder.replace(node, format!("{code}{long}"), 2);
    }
    if matches!(old, -1 | 0) && role == Some(Role::Assigned) {
        for infinity in infinities(finder.language).iter().step_by(2) {
            finder.replace(node, format!("-{infinity}"), 4);
            finder.replace(node, *infinity, 6);
        }
    }
    if role.is_some_and(|role| role != Role::Index) {
        let cost = if old > 2 || role == Some(Role::Printed) {
            5
        } else {
            7
        };
        for name in finder
            .variables_like(node)
            .into_iter()
            .take(MAX_ALTERNATIVES)
        {
            finder.replace(node, name, cost);
        }
    }
}

fn other_texts(finder: &mut Finder<'_>, node: Node) {
    let code = finder.code(node);
    let Some(old) = contents(code).filter(|_| {
        children(node)
            .iter()
            .all(|part| part.kind() != "interpolation")
    }) else {
        return;
    };
    let quote = &code[..1];
    let is_letter = node.kind().starts_with("char");
    // A line end in the literal is no part of the word that it prints.
    let (word, ending) = old
        .strip_suffix("\\n")
        .map_or((old, ""), |word| (word, "\\n"));
    let mut others: Vec<(String, u8)> = Vec::new();
    let is_word = |word: &&str| word.len() <= MAX_WORD_BYTES && !word.contains(['"', '\'', '\\']);
    let is_alike = |other: &str| {
        other.eq_ignore_ascii_case(word) || similar::TextDiff::from_chars(other, word).ratio() > 0.6
    };
    let expected = finder
        .clues
        .expected
        .lines()
        .take(1)
        .chain(finder.clues.expected.split_whitespace());
    for other in expected
        .filter(is_word)
        .take(MAX_ALTERNATIVES)
        .filter(|_| !word.is_empty())
    {
        others.push((
            format!("{other}{ending}"),
            if is_alike(other) { 1 } else { 6 },
        ));
    }
    let given = finder
        .clues
        .input
        .split_whitespace()
        .filter(is_word)
        .take(2 * MAX_ALTERNATIVES);
    others.extend(
        given
            .filter(|other| word.len() > 2 && is_alike(other))
            .map(|other| (other.to_owned(), 3)),
    );
    let own = finder
        .texts
        .iter()
        .filter(|other| other.starts_with(quote) || finder.language.is_script());
    let own = own
        .flat_map(|other| contents(other))
        .filter(|other| !other.contains(['"', '\'', '%', '/']));
    others.extend(
        own.take(MAX_ALTERNATIVES + 1)
            .map(|other| (other.to_owned(), 4)),
    );
    let call = node.parent().and_then(|list| list.parent());
    let is_for_input = call.is_some_and(|call| callee(call, finder.text) == "scanf");
    if word.trim().is_empty() {
        others.extend([
            (String::new(), 3),
            (" ".to_owned(), 3),
            ("\\n".to_owned(), 3),
        ]);
    } else if !word.contains('\\') && !is_for_input {
        others.extend([
            (format!("{}{ending}", word.trim()), 3),
            (format!("{word}\\n"), 5),
            (format!("{word} "), 6),
        ]);
        others.extend((word.len() <= 4).then(|| (word.chars().rev().collect(), 6)));
    }
    if word.contains("%d") && finder.language.is_native() {
        others.push((old.replace("%d", "%lld"), 3));
    }
    for (new, cost) in others {
        if !is_letter || new.len() == 1 || new == "\\n" {
            finder.replace(node, format!("{quote}{new}{quote}"), cost);
        }
    }
}

/// What stands between the quotes of a short, plain literal.
fn contents(literal: &str) -> Option<&str> {
    let quote = literal
        .chars()
        .next()
        .filter(|quote| "\"'".contains(*quote))?;
    let inside = literal[1..].strip_suffix(quote)?;
    (inside.len() <= MAX_WORD_BYTES && !inside.starts_with(quote)).then_some(inside)
}
