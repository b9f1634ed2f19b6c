//! One C, C++ or Java source that holds many edits, of which a number chooses one at run time.
//!
//! An edit gets its own copy of the smallest statement, condition or initial value around it, so
//! types stay as they are. Each copy has lines of its own, so a compiler's error names its edit.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use tree_sitter::Node;

use super::candidate::Candidate;
use super::counters::is_constexpr;
use crate::syntax::kinds::{is_block, is_function};
use crate::syntax::node::{children, descend, field, has_word, text_of};
use crate::syntax::{Edit, Language, Syntax, apply};

/// These end the line before a copy's first, and the copy's last line.
const COPY_BEGINS: &str = "//banrye-edit ";
const COPY_ENDS: &str = "//banrye-end";
/// What choosing a copy adds to it, in bytes of source.
const BYTES_PER_COPY: usize = 25;
/// A copy of this many bytes counts as much against its edit as one point of cost.
const BYTES_PER_COST: usize = 250;
const JAVA_PRIMITIVES: [&str; 8] = [
    "int", "long", "double", "float", "short", "byte", "char", "boolean",
];

/// What a piece of code is, which tells how to choose between its copies.
#[derive(Clone, Debug)]
enum Form {
    Statement,
    Condition,
    /// Each copy goes between these two texts, which give it the original's type.
    Value(String, String),
}

/// A piece of code that has copies.
#[derive(Clone)]
struct Unit {
    bytes: Range<usize>,
    form: Form,
    /// Where its function begins.
    function: usize,
}

/// The candidates that can be switched, and the units that each of them changes.
pub struct Switches<'a> {
    syntax: &'a Syntax<'a>,
    candidates: &'a [Candidate],
    /// An edit's number is its place here, counted from 1. Those of one unit are neighbours.
    switched: Vec<(usize, Vec<Unit>)>,
}

impl<'a> Switches<'a> {
    /// Takes the most natural of the `wanted` candidates whose copies fit in these sizes.
    pub fn new(
        syntax: &'a Syntax<'a>,
        candidates: &'a [Candidate],
        wanted: impl Iterator<Item = usize>,
        [bytes_in_all, bytes_per_function]: [usize; 2],
    ) -> Self {
        let (constants, mut known) = (names_needed_as_constants(syntax), HashMap::new());
        let mut switched = Vec::new();
        for place in wanted {
            let units = candidates[place].spans.iter().map(|span| {
                let unit = known.entry(span.clone());
                unit.or_insert_with(|| unit_around(syntax, span, &constants))
                    .clone()
            });
            if let Some(mut units) = units.collect::<Option<Vec<Unit>>>() {
                units.sort_by_key(|unit| (unit.bytes.start, unit.bytes.end));
                units.dedup_by_key(|unit| unit.bytes.clone());
                switched.push((place, units));
            }
        }
        let size = |units: &[Unit]| -> usize {
            let copy = |unit: &Unit| {
                syntax.text[unit.bytes.clone()]
                    .split_whitespace()
                    .map(str::len)
                    .sum::<usize>()
            };
            units.iter().map(|unit| copy(unit) + BYTES_PER_COPY).sum()
        };
        switched.sort_by_cached_key(|(place, units)| {
            usize::from(candidates[*place].cost) + size(units) / BYTES_PER_COST
        });
        let (mut total, mut totals) = (0, HashMap::<usize, usize>::new());
        switched.retain(|(_, units)| {
            let (size, own) = (size(units), totals.entry(units[0].function).or_default());
            let fits = total + size <= bytes_in_all && *own + size <= bytes_per_function;
            if fits {
                (total, *own) = (total + size, *own + size);
            }
            fits
        });
        switched.sort_by_key(|(_, units)| (units[0].bytes.start, units[0].bytes.end));
        Self {
            syntax,
            candidates,
            switched,
        }
    }

    /// The number of each switched candidate, by its place among all candidates.
    pub fn numbers(&self) -> HashMap<usize, usize> {
        self.switched
            .iter()
            .map(|(place, _)| *place)
            .zip(1..)
            .collect()
    }

    /// Leaves out the edits whose copies hold any of these lines of [`Self::text`]. Tells whether there were any.
    pub fn reject(&mut self, text: &str, lines: &HashSet<usize>) -> bool {
        let (mut rejected, mut current) = (HashSet::new(), None);
        for (line, code) in (1..).zip(text.lines()) {
            rejected.extend(current.filter(|_| lines.contains(&line)));
            if let Some((_, number)) = code.rsplit_once(COPY_BEGINS) {
                current = number.parse::<usize>().ok();
            } else if code.ends_with(COPY_ENDS) {
                current = None;
            }
        }
        let mut numbers = 1..;
        self.switched.retain(|_| {
            numbers
                .next()
                .is_some_and(|number| !rejected.contains(&number))
        });
        !rejected.is_empty()
    }

    /// `presets` gives a value to each Java local and an end to each method, in case an edit takes
    /// away an assignment or a `return`.
    pub fn text(&self, presets: bool) -> String {
        let mut units = BTreeMap::<_, (&Unit, Vec<(usize, String)>)>::new();
        for (number, (place, own)) in (1..).zip(&self.switched) {
            for unit in own {
                let entry = units.entry((unit.bytes.start, usize::MAX - unit.bytes.end));
                let copy = self.copy(unit, &self.candidates[*place]);
                entry.or_insert((unit, Vec::new())).1.push((number, copy));
            }
        }
        let (mut openings, mut edits) = (Vec::new(), Vec::new());
        for (unit, copies) in units.values() {
            let (opening, closing) = self.choice(&unit.form, copies);
            openings.push(Edit::insert(unit.bytes.start, opening));
            edits.push(Edit::insert(unit.bytes.end, closing));
        }
        // An inner unit ends before an outer one, and both before the next begins.
        edits.reverse();
        edits.extend(openings);
        if presets && self.syntax.language == Language::Java {
            edits.extend(java_presets(self.syntax));
        }
        apply(self.syntax.text, edits)
    }

    fn copy(&self, unit: &Unit, candidate: &Candidate) -> String {
        let Range { start, end } = unit.bytes;
        let inside = |edit: &&Edit| start <= edit.range.start && edit.range.end <= end;
        let edits = candidate.edits.iter().filter(inside).map(|edit| {
            Edit::replace(
                edit.range.start - start..edit.range.end - start,
                edit.text.clone(),
            )
        });
        apply(&self.syntax.text[start..end], edits.collect())
    }

    /// What goes before and after the original. The first test spares it all the others.
    fn choice(&self, form: &Form, copies: &[(usize, String)]) -> (String, &'static str) {
        let is_java = self.syntax.language == Language::Java;
        let edit = if is_java {
            "banrye.BanryeEdits.edit"
        } else {
            "banrye_edit"
        };
        let runs = copies.chunk_by(|left, right| left.0 + 1 == right.0);
        let tests = runs.map(|run| {
            format!(
                "{edit} >= {} && {edit} <= {}",
                run[0].0,
                run[run.len() - 1].0
            )
        });
        let is_any = Vec::from_iter(tests).join(" || ");
        let arms = arms(edit, form, copies);
        match form {
            Form::Statement => (format!("{{ if ({is_any}) {{ {arms} }} else "), "}"),
            Form::Condition => (format!("({is_any} ? ({arms}) : !!("), "))"),
            Form::Value(..) => (format!("({is_any} ? ({arms}) : ("), "))"),
        }
    }
}

/// Halves the copies at each test, since a compiler takes quadratic time over a chain of tests.
fn arms(edit: &str, form: &Form, copies: &[(usize, String)]) -> String {
    if let [(number, copy)] = copies {
        let copy = match form {
            Form::Statement => format!("{{ {copy}\n}}"),
            Form::Condition => format!("!!({copy})"),
            Form::Value(before, after) => format!("{before}{copy}{after}"),
        };
        return format!(" {COPY_BEGINS}{number}\n{copy} {COPY_ENDS}\n");
    }
    let (low, high) = copies.split_at(copies.len() / 2);
    let test = format!("{edit} < {}", high[0].0);
    let [low, high] = [low, high].map(|half| arms(edit, form, half));
    match form {
        Form::Statement => format!("if ({test}) {low} else {high}"),
        _ => format!("({test} ? {low} : {high})"),
    }
}

fn unit_around(
    syntax: &Syntax<'_>,
    span: &Range<usize>,
    constants: &HashSet<&str>,
) -> Option<Unit> {
    let first = syntax
        .root()
        .descendant_for_byte_range(span.start, span.end)?;
    let path = Vec::from_iter(std::iter::successors(Some(first), Node::parent));
    if path.iter().any(|node| is_constexpr(*node, syntax.text)) {
        return None;
    }
    let function = path.iter().rfind(|node| is_function(**node));
    let (node, form) = (0..path.len() - 1).find_map(|place| {
        let form = form_of(syntax, &path[place..], function.is_none(), constants)?;
        Some((path[place], form))
    })?;
    (!node.has_error()).then(|| Unit {
        bytes: node.byte_range(),
        form,
        function: function.map_or(0, Node::start_byte),
    })
}

/// `path` is a node and then its ancestors.
fn form_of(
    syntax: &Syntax<'_>,
    path: &[Node],
    is_global: bool,
    constants: &HashSet<&str>,
) -> Option<Form> {
    let (node, parent) = (path[0], path[1]);
    let is_statement =
        is_block(node) || node.kind().ends_with("_statement") || node.kind() == "for_range_loop";
    if is_statement {
        let holds_labels = matches!(
            node.kind(),
            "case_statement" | "labeled_statement" | "constructor_body" | "init_statement"
        ) || matches!(parent.kind(), "switch_statement" | "labeled_statement");
        return (!holds_labels).then_some(Form::Statement);
    }
    if !node.is_named() || matches!(node.kind(), "declaration" | "condition_clause") {
        return None;
    }
    let is_bracketed = matches!(
        parent.kind(),
        "condition_clause" | "parenthesized_expression"
    );
    let (test, owner) = if is_bracketed {
        (parent, *path.get(2)?)
    } else {
        (node, parent)
    };
    if field(owner, "condition") == Some(test) {
        let is_plain = match owner.kind() {
            "for_statement" => !is_bracketed,
            "if_statement" | "while_statement" | "do_statement" => is_bracketed,
            _ => false,
        };
        if is_plain {
            return Some(Form::Condition);
        }
    }
    if is_global && syntax.language == Language::C {
        return None;
    }
    initial_value(syntax, path, constants)
}

/// The form of a declaration's value, or of one item of its list.
fn initial_value(syntax: &Syntax<'_>, path: &[Node], constants: &HashSet<&str>) -> Option<Form> {
    let is_list = |node: &Node| {
        matches!(
            node.kind(),
            "initializer_list" | "array_initializer" | "argument_list"
        )
    };
    let depth = path[1..].iter().take_while(|node| is_list(node)).count();
    let (declarator, declaration) = (*path.get(depth + 1)?, *path.get(depth + 2)?);
    if is_list(&path[0])
        || !matches!(declarator.kind(), "init_declarator" | "variable_declarator")
        || field(declarator, "value") != Some(path[depth])
    {
        return None;
    }
    let text = |node| text_of(node, syntax.text);
    let (kind, original) = (text(field(declaration, "type")?), text(path[0]));
    let around = |before: String, after: &str| Some(Form::Value(before, after.to_owned()));
    if syntax.language == Language::Java {
        let has_dimensions = depth == 0 && field(declarator, "dimensions").is_some();
        let kind = if depth > 0 {
            kind.trim_end_matches(['[', ']', ' '])
        } else {
            kind
        };
        return match kind {
            "var" => None,
            // Unlike a cast, this refuses what the declaration would refuse.
            _ if JAVA_PRIMITIVES.contains(&kind) && !has_dimensions => {
                around(format!("new {kind}[] {{"), "}[0]")
            }
            _ => around("(".to_owned(), ")"),
        };
    }
    let name = field(declarator, "declarator")?;
    let is_fixed = |word| has_word(declaration, word, syntax.text);
    if is_fixed("static") && syntax.language == Language::C
        || is_fixed("const") && constants.contains(text(name))
    {
        return None;
    }
    match (depth, name.kind()) {
        _ if original.contains(['{', '\n']) || original.starts_with('"') && depth > 0 => None,
        (0, "identifier") if kind != "auto" => around(format!("({kind})("), ")"),
        (_, "identifier") | (1.., "array_declarator") => {
            around(format!("(__typeof__({original}))("), ")")
        }
        _ => None,
    }
}

/// The names in sizes, labels, macros and other constants, whose values the compiler must know.
fn names_needed_as_constants<'a>(syntax: &Syntax<'a>) -> HashSet<&'a str> {
    let mut names = HashSet::new();
    descend(syntax.root(), |node| {
        let is_constant = |declaration: Node| text_of(declaration, syntax.text).contains("const");
        let needed = match node.kind() {
            "array_declarator" => field(node, "size"),
            "case_statement" | "enumerator" => field(node, "value"),
            "init_declarator" if node.parent().is_some_and(is_constant) => field(node, "value"),
            "template_argument_list" | "preproc_arg" | "static_assert_declaration" => Some(node),
            _ => None,
        };
        let text = needed.map_or("", |needed| text_of(needed, syntax.text));
        names.extend(text.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
        true
    });
    names
}

fn java_presets(syntax: &Syntax<'_>) -> Vec<Edit> {
    let mut edits = Vec::new();
    descend(syntax.root(), |node| {
        if let ("method_declaration", Some(body)) = (node.kind(), field(node, "body"))
            && field(node, "type").is_some_and(|kind| kind.kind() != "void_type")
        {
            edits.push(Edit::insert(body.start_byte(), "{ if (true) "));
            edits.push(Edit::insert(body.end_byte(), " throw new Error(); }"));
        }
        if node.kind() != "local_variable_declaration" || has_word(node, "final", syntax.text) {
            return true;
        }
        let kind = field(node, "type").map_or("", |kind| text_of(kind, syntax.text));
        for declarator in children(node) {
            if declarator.kind() == "variable_declarator" && field(declarator, "value").is_none() {
                let value = match kind {
                    _ if field(declarator, "dimensions").is_some() => " = null",
                    "boolean" => " = false",
                    _ if JAVA_PRIMITIVES.contains(&kind) => " = 0",
                    _ => " = null",
                };
                edits.push(Edit::insert(declarator.end_byte(), value));
            }
        }
        true
    });
    edits
}
