//! A format: the layout of an input, its fields and the rules between them.

use super::expr::{Expr, FieldId};
use super::field::{Field, Kind};
use super::rule::{Property, Rule};

/// The line that marks a format as a guess.
pub const UNVERIFIED: &str = "unverified";

/// What a repetition repeats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Lines,
    Tokens,
    Letters,
}

/// How a reader knows where a repetition ends.
#[derive(Clone, Debug, PartialEq)]
pub enum End {
    /// Earlier fields give its length.
    Counted,
    /// It takes the rest of the input, line or word.
    Open,
    /// It stops at, and takes, the line with these tokens.
    Terminator(Vec<Vec<u8>>),
}

/// Lines, tokens or letters that come several times.
#[derive(Clone, Debug, PartialEq)]
pub struct Repeat {
    pub unit: Unit,
    /// Unless it is counted, this is a field of kind `Length`.
    pub count: Expr,
    pub end: End,
    pub position: FieldId,
    pub body: Vec<Node>,
}

impl Repeat {
    /// The field that holds its length, if the input does not state it.
    pub fn length_field(&self) -> Option<FieldId> {
        match self.count {
            Expr::Field(field) if self.end != End::Counted => Some(field),
            _ => None,
        }
    }
}

/// A part of the layout.
#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Value(FieldId),
    /// A token that is always the same.
    Literal(Vec<u8>),
    Line(Vec<Node>),
    Repeat(Repeat),
    /// One of several lines, each of which begins with its own literal.
    Choice(FieldId, Vec<Node>),
}

/// What the inputs of one problem look like.
#[derive(Clone, Debug, PartialEq)]
pub struct Format {
    pub(super) layout: Vec<Node>,
    pub(super) fields: Vec<Field>,
    pub(super) rules: Vec<Rule>,
    /// Whether nobody has checked it against the statement, so that it may lack a rule.
    pub(super) is_unverified: bool,
}

impl Format {
    /// Tells each field where in the layout it is.
    pub(super) fn new(layout: Vec<Node>, mut fields: Vec<Field>) -> Self {
        place_fields(&layout, &[], None, &mut fields);
        for id in 0..fields.len() {
            fields[id].list = list_of(&fields[id], &fields);
        }
        Self {
            layout,
            fields,
            rules: Vec::new(),
            is_unverified: false,
        }
    }

    /// Whether every number and length has both bounds, and no rule may be missing.
    pub fn vouches(&self) -> bool {
        let mut numbers = self.fields.iter().filter(|field| field.has_bounds());
        !self.is_unverified
            && numbers.all(|field| field.is_bounded(true) && field.is_bounded(false))
    }

    pub(super) fn ids(&self) -> std::ops::Range<FieldId> {
        0..self.fields.len()
    }

    pub(super) fn has_rule(&self, property: Property, field: FieldId) -> bool {
        let mut rules = self.rules.iter();
        rules.any(|rule| rule.property == property && rule.mentions(field))
    }

    /// The repetition over which a rule is checked. Words differ within the list that they are in.
    pub(super) fn scope(&self, rule: &Rule) -> Option<FieldId> {
        let field = &self.fields[rule.first];
        if self.is_about_words(rule) {
            return field.path.iter().rev().nth(1).copied();
        }
        field.list
    }

    pub(super) fn is_about_words(&self, rule: &Rule) -> bool {
        rule.property == Property::Distinct
            && matches!(self.fields[rule.first].kind, Kind::Letter(_))
    }

    /// The repetition whose position is this field.
    pub(super) fn repeat_at(&self, position: FieldId) -> Option<&Repeat> {
        find_repeat(&self.layout, position)
    }

    /// Whether the field is the number of test cases, each of which has counts of its own.
    pub(super) fn counts_cases(&self, id: FieldId) -> bool {
        let (Some(Node::Repeat(cases)), 1 | 2) = (self.layout.last(), self.layout.len()) else {
            return false;
        };
        id == 0
            && cases.position == 1
            && cases.count == Expr::Field(id)
            && !matches!(cases.body[..], [Node::Line(_) | Node::Choice(..)])
    }

    /// Whether two neighbours in a row are related, as the ends of an edge or of a range are.
    pub(super) fn are_paired(&self, one: FieldId, other: FieldId) -> bool {
        let (first, second) = (one.min(other), one.max(other));
        second == first + 1
            && self.fields[first].is_beside(&self.fields[second])
            && self.fields[second]
                .relations
                .iter()
                .any(|relation| relation.other_field() == Some(first))
    }

    /// Whether the field is a count, or the number of vertices that repeated fields choose among.
    pub(super) fn is_size(&self, id: FieldId) -> bool {
        let field = &self.fields[id];
        field.has_bounds() && (field.is_count || self.has_indices(id))
    }

    pub(super) fn has_indices(&self, id: FieldId) -> bool {
        self.bounded_by(id)
            .iter()
            .any(|&index| !self.fields[index].is_beside(&self.fields[id]))
    }

    /// Whether the field chooses among as many things as some size says.
    pub(super) fn is_index(&self, id: FieldId) -> bool {
        (0..id).any(|limit| self.is_size(limit) && self.bounded_by(limit).contains(&id))
    }

    /// The fields that `limit` bounds from above, as `n` bounds the vertices of a graph.
    pub(super) fn bounded_by(&self, limit: FieldId) -> Vec<FieldId> {
        let is_bounded = |field: &Field| {
            let mut relations = field.relations.iter();
            field.kind == Kind::Integer
                && !field.is_count
                && field
                    .max
                    .is_none_or(|max| Some(max) >= self.fields[limit].max)
                && relations.any(|own| own.comparison.is_upper_bound() && own.right.mentions(limit))
        };
        self.ids()
            .filter(|&id| is_bounded(&self.fields[id]))
            .collect()
    }
}

fn find_repeat(nodes: &[Node], position: FieldId) -> Option<&Repeat> {
    nodes.iter().find_map(|node| match node {
        Node::Repeat(repeat) if repeat.position == position => Some(repeat),
        Node::Repeat(Repeat { body, .. }) | Node::Line(body) | Node::Choice(_, body) => {
            find_repeat(body, position)
        }
        Node::Value(_) | Node::Literal(_) => None,
    })
}

fn place_fields(
    nodes: &[Node],
    path: &[FieldId],
    alternative: Option<usize>,
    fields: &mut [Field],
) {
    let place = |field: &mut Field, path: &[FieldId]| {
        field.path = path.to_vec();
        field.alternative = alternative;
    };
    for node in nodes {
        match node {
            Node::Literal(_) => {}
            Node::Value(field) => place(&mut fields[*field], path),
            Node::Line(parts) => place_fields(parts, path, alternative, fields),
            Node::Choice(field, lines) => {
                place(&mut fields[*field], path);
                fields[*field].set_bounds(0, lines.len() as i64 - 1);
                for (number, line) in lines.iter().enumerate() {
                    let alternative = Some(number * fields.len() + field);
                    place_fields(std::slice::from_ref(line), path, alternative, fields);
                }
            }
            Node::Repeat(repeat) => {
                for field in repeat.count.fields() {
                    fields[field].is_count = true;
                }
                if let Some(length) = repeat.length_field() {
                    place(&mut fields[length], path);
                }
                let inner = [path, &[repeat.position]].concat();
                place(&mut fields[repeat.position], &inner);
                place_fields(&repeat.body, &inner, alternative, fields);
            }
        }
    }
}

/// A list takes in the rows of a grid, but stops at rows with their own counts, such as test cases.
fn list_of(field: &Field, fields: &[Field]) -> Option<FieldId> {
    let (&innermost, outer) = field.path.split_last()?;
    let mut list = innermost;
    for &repeat in outer.iter().rev() {
        let mut inside = fields.iter().filter(|other| other.path.contains(&repeat));
        if inside.any(|other| other.is_count && other.kind != Kind::Position) {
            break;
        }
        list = repeat;
    }
    Some(list)
}
