//! A format: the layout of an input, its fields and the rules between them.

use super::expr::{Expr, FieldId, Relation};
use super::field::{Field, Kind};
use super::rule::{Property, Rule, Scope};

/// The line that marks a format as a guess.
pub const UNVERIFIED: &str = "unverified";

/// A number that may be greater than this is no count of anything, but a value such as a length.
const MAX_SIZE: i64 = 10_000_000;

/// What a repetition repeats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Lines,
    Tokens,
    /// Tokens that go on over several lines, this many to a line.
    Wrapped(usize),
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
    /// One token with an inner form, such as `12:30`: values with literals between them.
    Joined(Vec<Node>),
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
        let mut placer = Placer {
            fields: &mut fields,
            line: 0,
            column: 0,
        };
        placer.nodes(&layout, &[], None);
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

    pub fn is_unverified(&self) -> bool {
        self.is_unverified
    }

    /// The same format, marked as a guess.
    pub fn unverified(self) -> Self {
        Self {
            is_unverified: true,
            ..self
        }
    }

    /// Whether the field has this rule, or one that implies it.
    pub(super) fn has_rule(&self, property: &'static dyn Property, field: FieldId) -> bool {
        let mut own = self.rules.iter().filter(|rule| rule.mentions(field));
        own.any(|rule| rule.is(property) || rule.property.implies().contains(&property))
    }

    /// Whether another rule says all that this one does.
    pub(super) fn is_implied(&self, rule: &Rule) -> bool {
        let mut rules = self.rules.iter();
        rules.any(|other| {
            other.property.implies().contains(&rule.property) && other.with(rule.property) == *rule
        })
    }

    /// The repetition over which a rule is checked. `None` if its field is not repeated.
    pub(super) fn scope(&self, rule: &Rule) -> Option<FieldId> {
        let field = &self.fields[rule.first];
        match rule.property.scope(field) {
            Scope::Words => field.path.iter().rev().nth(1).copied(),
            Scope::List | Scope::Value => field.list,
        }
    }

    /// With the relations between sizes that its rules call for, as `connected` calls for `m >= n-1`.
    pub(super) fn with_implied_relations(&self) -> Self {
        let mut format = self.clone();
        for (id, relation) in self
            .rules
            .iter()
            .filter_map(|rule| self.implied_relation(rule))
        {
            if !format.fields[id].relations.contains(&relation) {
                format.fields[id].relations.push(relation);
            }
        }
        format
    }

    fn implied_relation(&self, rule: &Rule) -> Option<(FieldId, Relation)> {
        // The second of a pair may reach further than the first, as in `1 <= u < v <= n`.
        let field = &self.fields[rule.second.unwrap_or(rule.first)];
        let (count, _) = self
            .repeat_at(field.list?)?
            .count
            .as_field()
            .filter(|_| !field.is_grid())?;
        let limit = self
            .limit_of(rule.second.unwrap_or(rule.first))
            .filter(|&limit| limit != count)?;
        let is_strict = field
            .relations
            .iter()
            .any(|own| own.other_field() == Some(limit) && own.comparison.is_strict());
        let least = self.fields[rule.first].min?.min(field.min?);
        let choices = Expr::Field(limit).plus(i64::from(!is_strict).checked_sub(least)?);
        let (comparison, bound) = rule.property.length_bound(choices)?;
        let (earlier, later) = (
            &self.fields[count.min(limit)],
            &self.fields[count.max(limit)],
        );
        Relation::new(count, comparison, bound)
            .turned_to_last()
            .filter(|_| later.sees(earlier))
    }

    /// The repetition whose position is this field.
    pub(super) fn repeat_at(&self, position: FieldId) -> Option<&Repeat> {
        find_repeat(&self.layout, &|repeat| repeat.position == position)
    }

    /// The repetition whose unstated length this field holds.
    pub(super) fn repeat_of_length(&self, length: FieldId) -> Option<&Repeat> {
        find_repeat(&self.layout, &|repeat| {
            repeat.length_field() == Some(length)
        })
    }

    /// Whether the field is a number of lines that the input does not state.
    pub(super) fn counts_open_lines(&self, id: FieldId) -> bool {
        self.repeat_of_length(id)
            .is_some_and(|repeat| repeat.unit == Unit::Lines)
    }

    /// Whether the field is the number of test cases, each of which has counts of its own.
    pub(super) fn counts_cases(&self, id: FieldId) -> bool {
        let (Some(Node::Repeat(cases)), 1 | 2) = (self.layout.last(), self.layout.len()) else {
            return false;
        };
        cases.count == Expr::Field(id)
            && self
                .ids()
                .filter(|&own| self.fields[own].path.is_empty())
                .eq([id])
            && !matches!(cases.body[..], [Node::Line(_) | Node::Choice(..)])
    }

    /// Whether two neighbours in a row are related, as the ends of an edge or of a range are.
    pub(super) fn are_paired(&self, one: FieldId, other: FieldId) -> bool {
        let (first, second) = (one.min(other), &self.fields[one.max(other)]);
        self.fields[first].columns_to(second) == Some(1)
            && second
                .relations
                .iter()
                .any(|relation| relation.other_field() == Some(first))
    }

    /// Whether the field is a count, or the number of vertices that repeated fields choose among.
    pub(super) fn is_size(&self, id: FieldId) -> bool {
        let field = &self.fields[id];
        field.has_bounds()
            && (field.is_count || (field.max <= Some(MAX_SIZE) && self.has_indices(id)))
    }

    pub(super) fn has_indices(&self, id: FieldId) -> bool {
        self.bounded_by(id)
            .iter()
            .any(|&index| !self.fields[index].is_beside(&self.fields[id]))
    }

    /// Whether the field chooses among as many things as some size says.
    pub(super) fn is_index(&self, id: FieldId) -> bool {
        self.limit_of(id).is_some()
    }

    /// The size that says how many things the field chooses among.
    pub(super) fn limit_of(&self, id: FieldId) -> Option<FieldId> {
        let upper = self.fields[id]
            .relations
            .iter()
            .filter(|own| own.comparison.is_upper_bound());
        let mut limits = upper.flat_map(|relation| relation.right.fields());
        limits.find(|&limit| self.is_size(limit) && self.bounded_by(limit).contains(&id))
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

fn find_repeat<'a>(nodes: &'a [Node], is_wanted: &dyn Fn(&Repeat) -> bool) -> Option<&'a Repeat> {
    nodes.iter().find_map(|node| match node {
        Node::Repeat(repeat) if is_wanted(repeat) => Some(repeat),
        Node::Repeat(Repeat { body, .. }) | Node::Line(body) | Node::Choice(_, body) => {
            find_repeat(body, is_wanted)
        }
        Node::Value(_) | Node::Literal(_) | Node::Joined(_) => None,
    })
}

/// Walks a layout, and tells each field where it is.
struct Placer<'a> {
    fields: &'a mut [Field],
    line: usize,
    column: usize,
}

impl Placer<'_> {
    fn place(&mut self, id: FieldId, path: &[FieldId], alternative: Option<usize>) -> &mut Field {
        let field = &mut self.fields[id];
        (field.path, field.alternative) = (path.to_vec(), alternative);
        field
    }

    fn nodes(&mut self, nodes: &[Node], path: &[FieldId], alternative: Option<usize>) {
        for node in nodes {
            match node {
                Node::Literal(_) => {}
                Node::Value(id) => {
                    self.place(*id, path, alternative).place = Some((self.line, self.column));
                    self.column += 1;
                }
                Node::Joined(parts) => self.nodes(parts, path, alternative),
                Node::Line(parts) => {
                    self.nodes(parts, path, alternative);
                    (self.line, self.column) = (self.line + 1, 0);
                }
                Node::Choice(id, lines) => {
                    self.place(*id, path, alternative)
                        .set_bounds(0, lines.len() as i64 - 1);
                    for line in lines {
                        self.nodes(std::slice::from_ref(line), path, Some(self.line));
                    }
                }
                Node::Repeat(repeat) => self.repeat(repeat, path, alternative),
            }
        }
    }

    fn repeat(&mut self, repeat: &Repeat, path: &[FieldId], alternative: Option<usize>) {
        for id in repeat.count.fields() {
            self.fields[id].is_count = true;
        }
        if let Some(length) = repeat.length_field() {
            self.place(length, path, alternative);
        }
        if let (Unit::Wrapped(per_line), [Node::Value(id)]) = (repeat.unit, &repeat.body[..]) {
            self.fields[*id].per_line = Some(per_line);
        }
        let inner = [path, &[repeat.position]].concat();
        self.place(repeat.position, &inner, alternative);
        self.nodes(&repeat.body, &inner, alternative);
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
