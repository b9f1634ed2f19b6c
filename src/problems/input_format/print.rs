//! Writes a format in the text form that `parse` reads.

use std::fmt::{self, Display};

use super::expr::{Comparison, Expr, FieldId, Operator, Relation};
use super::field::{Field, Kind};
use super::format::{End, Format, Node, Repeat, UNVERIFIED, Unit};
use super::rule::{Rule, TREE};
use crate::text::say;

/// The signs that may join values in one token without quotes.
pub const JOINERS: &str = ":/-,.";

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

impl Format {
    /// The lines of its layout, without bounds and rules.
    pub fn layout_text(&self) -> String {
        let mut lines = Vec::new();
        show_layout(self, &self.layout, "", &mut lines);
        lines.join("\n") + "\n"
    }
}

impl Display for Format {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = vec![self.layout_text()];
        for id in self.ids() {
            lines.extend(show_field(self, id));
        }
        for rule in self.rules.iter().filter(|rule| !self.is_implied(rule)) {
            let (template, parts) = TREE;
            let is_tree = parts
                .iter()
                .all(|&part| self.rules.contains(&rule.with(part)));
            if !is_tree || !parts.contains(&rule.property) {
                lines.push(show_rule(self, rule));
            } else if rule.is(parts[0]) {
                lines.push(fill_in(template, self, rule));
            }
        }
        lines.extend(self.is_unverified.then(|| UNVERIFIED.to_owned()));
        writeln!(out, "{}", lines.join("\n").trim_end())
    }
}

fn show_layout(format: &Format, nodes: &[Node], indent: &str, lines: &mut Vec<String>) {
    for node in nodes {
        let (head, body) = match node {
            Node::Choice(_, body) => ("one of".to_owned(), body),
            Node::Repeat(repeat) => (
                format!("repeat {}", show_count(format, repeat)),
                &repeat.body,
            ),
            _ => {
                lines.push(format!("{indent}{}", show_part(format, node)));
                continue;
            }
        };
        lines.push(format!("{indent}{head}"));
        show_layout(format, body, &format!("{indent}  "), lines);
        lines.push(format!("{indent}end"));
    }
}

fn show_part(format: &Format, node: &Node) -> String {
    match node {
        Node::Value(field) | Node::Choice(field, _) => format.fields[*field].name.clone(),
        Node::Literal(word) => format!("\"{}\"", text(word)),
        Node::Joined(parts) => {
            let show = |(place, part): (usize, &Node)| match part {
                Node::Literal(sign)
                    if (1..parts.len() - 1).contains(&place)
                        && sign.len() == 1
                        && JOINERS.as_bytes().contains(&sign[0]) =>
                {
                    text(sign)
                }
                _ => show_part(format, part),
            };
            parts.iter().enumerate().map(show).collect()
        }
        Node::Line(parts) if parts.is_empty() => "blank".to_owned(),
        Node::Line(parts) => {
            let parts: Vec<_> = parts.iter().map(|part| show_part(format, part)).collect();
            parts.join(" ")
        }
        Node::Repeat(repeat) => {
            let (inner, count) = (
                show_part(format, &repeat.body[0]),
                show_count(format, repeat),
            );
            match repeat.unit {
                Unit::Letters => format!("{inner}{{{count}}}"),
                Unit::Wrapped(per_line) => format!("{inner}[{count} by {per_line}]"),
                _ => format!("{inner}[{count}]"),
            }
        }
    }
}

fn show_count(format: &Format, repeat: &Repeat) -> String {
    let mut words = Vec::new();
    if repeat.end == End::Counted || repeat.unit == Unit::Lines {
        words.push(show_expr(format, &repeat.count));
    }
    let position = &format.fields[repeat.position];
    let mut relations = format.fields.iter().flat_map(|field| &field.relations);
    if position.is_count || relations.any(|relation| relation.mentions(repeat.position)) {
        words.push(format!("as {}", position.name));
    }
    match &repeat.end {
        End::Terminator(line) => words.push(format!("until \"{}\"", text(&line.join(&b' ')))),
        End::Open if repeat.unit == Unit::Lines => words.push("until eof".to_owned()),
        _ => {}
    }
    words.join(" ")
}

fn show_expr(format: &Format, expr: &Expr) -> String {
    match expr {
        Expr::Number(number) => number.to_string(),
        Expr::Field(field) => format.fields[*field].name.clone(),
        Expr::Decimal(units, places) => match **units {
            Expr::Number(units) => Kind::Decimal(*places).show(units),
            _ => show_expr(format, units),
        },
        Expr::Binary(operator, left, right) => {
            let (sign, own) = sign_and_precedence(*operator);
            let least_on_left = own + u8::from(*operator == Operator::Power);
            let left = show_operand(format, left, least_on_left);
            format!("{left}{sign}{}", show_operand(format, right, own + 1))
        }
    }
}

fn show_operand(format: &Format, expr: &Expr, least_precedence: u8) -> String {
    let text = show_expr(format, expr);
    match expr {
        Expr::Binary(operator, ..) if sign_and_precedence(*operator).1 < least_precedence => {
            format!("({text})")
        }
        Expr::Number(..0) => format!("({text})"),
        _ => text,
    }
}

pub fn sign_and_precedence(operator: Operator) -> (char, u8) {
    match operator {
        Operator::Add => ('+', 1),
        Operator::Subtract => ('-', 1),
        Operator::Multiply => ('*', 2),
        Operator::Divide => ('/', 2),
        Operator::Power => ('^', 3),
    }
}

fn sign(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Less => "<",
        Comparison::AtMost => "<=",
        Comparison::AtLeast => ">=",
        Comparison::Greater => ">",
        Comparison::Differs => "!=",
    }
}

pub fn show_relation(format: &Format, relation: &Relation) -> String {
    let (left, right) = (
        show_expr(format, &relation.left),
        show_expr(format, &relation.right),
    );
    format!("{left} {} {right}", sign(relation.comparison))
}

/// A field's alphabet, or its bounds and relations.
fn show_field(format: &Format, id: FieldId) -> Vec<String> {
    let field = &format.fields[id];
    if let Some(symbols) = show_symbols(&field.kind) {
        return vec![format!("{} in {symbols}", field.name)];
    }
    if !field.has_bounds() {
        return Vec::new();
    }
    let mut relations: Vec<_> = field
        .relations
        .iter()
        .filter(|own| !is_implied(own, field))
        .collect();
    let mut line = field.name.clone();
    if let Some(min) = field.min {
        line = format!("{} <= {line}", field.kind.show(min));
    }
    let is_upper = |own: &&Relation| own.bounds(id) && own.comparison.is_upper_bound();
    if let Some(max) = field.max {
        line = format!("{line} <= {}", field.kind.show(max));
    } else if let Some(place) = relations.iter().position(is_upper) {
        let upper = relations.remove(place);
        line = format!(
            "{line} {} {}",
            sign(upper.comparison),
            show_expr(format, &upper.right)
        );
    }
    let bounds = (line != field.name).then_some(line);
    let relations = relations.into_iter().map(|own| show_relation(format, own));
    bounds.into_iter().chain(relations).collect()
}

/// `a < b` says all that `a <= b` and `a != b` do.
fn is_implied(relation: &Relation, field: &Field) -> bool {
    field.relations.iter().any(|other| {
        let same_direction =
            other.comparison.is_upper_bound() == relation.comparison.is_upper_bound();
        (&other.left, &other.right) == (&relation.left, &relation.right)
            && other.comparison.is_strict()
            && !relation.comparison.is_strict()
            && (same_direction || relation.comparison == Comparison::Differs)
    })
}

fn show_symbols(kind: &Kind) -> Option<String> {
    match kind {
        Kind::Keyword(words) => Some(text(&words.join(&b' '))),
        Kind::Letter(letters) => {
            let mut text = Vec::new();
            // A dash goes first, where it cannot be taken for a range.
            let (dash, others): (Vec<u8>, Vec<u8>) =
                letters.iter().partition(|&&letter| letter == b'-');
            text.extend(dash);
            for run in others.chunk_by(|a, b| {
                a + 1 == *b && a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric()
            }) {
                match run {
                    [first, _, _, .., last] => text.extend([*first, b'-', *last]),
                    _ => text.extend(run),
                }
            }
            Some(format!("[{}]", String::from_utf8_lossy(&text)))
        }
        _ => None,
    }
}

pub fn show_rule(format: &Format, rule: &Rule) -> String {
    fill_in(rule.property.template(), format, rule)
}

fn fill_in(template: &str, format: &Format, rule: &Rule) -> String {
    let field = &format.fields[rule.first];
    let word = |word: &str| match (word, rule.second, &rule.number) {
        ("A", ..) => field.name.clone(),
        ("B", Some(second), _) => format.fields[second].name.clone(),
        ("N", _, Some(number)) => show_expr(format, number),
        ("V" | "V..", ..) => {
            Vec::from_iter(rule.values.iter().map(|&own| field.kind.show(own))).join(" ")
        }
        _ => word.to_owned(),
    };
    Vec::from_iter(template.split(' ').map(word)).join(" ")
}

/// A field's name and kind, for a message.
pub fn describe_kind(field: &Field) -> String {
    let name = &field.name;
    match (&field.kind, show_symbols(&field.kind)) {
        (_, Some(symbols)) => say!("`{name}` in {symbols}", "`{name}` ({symbols} 중에서)"),
        (Kind::Decimal(places), _) => say!(
            "the number `{name}`, with at most {places} decimal places",
            "소수점 아래 {places}자리 이하의 수 `{name}`"
        ),
        (Kind::Padded(width), _) => say!(
            "the integer `{name}`, with {width} digits",
            "{width}자리 정수 `{name}`"
        ),
        _ => say!("the integer `{name}`", "정수 `{name}`"),
    }
}
