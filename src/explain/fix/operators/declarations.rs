//! Wider integers, larger arrays, first values and missing returns.
//!
//! Most of these need a build of their own, so they are tried only where a clue points.

use tree_sitter::Node;

use super::finder::Finder;
use super::place::{arguments, callee, is_number, is_text};
use super::tables::MODULI;
use crate::explain::fix::candidate::{Candidate, Reach};
use crate::model::LocationKind;
use crate::syntax::kinds::{is_function, is_loop};
use crate::syntax::node::{children, descend, field, fields, line_of};
use crate::syntax::{Edit, Language};

/// No array is made longer than this.
const MAX_LENGTH: u64 = 20_000_000;

pub fn find<'t>(finder: &mut Finder<'t>, nodes: &[Node<'t>]) {
    if finder.language.is_script() {
        return;
    }
    let suspects = suspected_names(finder);
    let says = |sign: &str| {
        finder
            .clues
            .locations
            .iter()
            .any(|location| location.message.contains(sign))
    };
    let words = finder
        .clues
        .expected
        .split_whitespace()
        .chain(finder.clues.input.split_whitespace());
    let is_huge = |word: &str| {
        word.parse::<i64>()
            .is_ok_and(|number| i32::try_from(number).is_err())
    };
    let overflows = says("`int`") || words.take(1000).any(is_huge);
    let declarations = Vec::from_iter(nodes.iter().copied().filter(|node| {
        matches!(
            node.kind(),
            "declaration" | "local_variable_declaration" | "field_declaration"
        )
    }));
    for &declaration in &declarations {
        widen(finder, nodes, declaration, overflows, &suspects);
    }
    if !finder.language.is_native() {
        return;
    }
    if overflows {
        widen_all(finder, nodes);
    } else {
        enlarge(finder, nodes, &suspects);
    }
    for &definition in nodes.iter().filter(|node| node.kind() == "preproc_def") {
        other_modulus(finder, definition);
    }
    for &declaration in &declarations {
        initialise(finder, declaration, &suspects);
    }
    for &function in nodes
        .iter()
        .filter(|node| node.kind() == "function_definition")
    {
        add_return(finder, function);
    }
}

/// The words on the lines that a sanitizer or the compiler has named.
fn suspected_names<'t>(finder: &Finder<'t>) -> Vec<&'t str> {
    let named =
        finder.clues.locations.iter().filter(|location| {
            matches!(location.kind, LocationKind::Memory | LocationKind::Warning)
        });
    let lines = named.flat_map(|location| finder.text.lines().nth(location.line as usize - 1));
    lines.flat_map(words).collect()
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

fn declared_name<'t>(finder: &Finder<'t>, declarator: Node) -> &'t str {
    words(finder.code(declarator))
        .find(|word| !word.is_empty())
        .unwrap_or_default()
}

fn widen<'t>(
    finder: &mut Finder<'t>,
    nodes: &[Node<'t>],
    declaration: Node,
    overflows: bool,
    suspects: &[&str],
) {
    let (Some(kind), Some(parent)) = (field(declaration, "type"), declaration.parent()) else {
        return;
    };
    let names = Vec::from_iter(
        fields(declaration, "declarator")
            .into_iter()
            .map(|one| declared_name(finder, one)),
    );
    let is_local = std::iter::successors(Some(parent), Node::parent).any(is_function);
    let is_suspected = names.iter().any(|name| suspects.contains(name))
        || suspects.is_empty() && !finder.language.is_native();
    let mut edits = wider_types(finder, declaration);
    let is_narrow = edits
        .iter()
        .any(|edit| kind.byte_range().contains(&edit.range.start));
    // No sanitizer sees what these two lose.
    let is_tiny = matches!(finder.code(kind), "short" | "float");
    if !is_narrow
        || is_loop(parent) && !overflows
        || !(is_local || is_tiny || overflows && is_suspected)
    {
        return;
    }
    let scope = parent.byte_range();
    // An index says nothing of its element's type.
    let is_wide = |argument: &str| {
        let value = argument.split('[').next().unwrap_or(argument);
        words(value).any(|word| names.contains(&word))
    };
    edits.extend(
        wider_formats(finder, nodes, is_wide)
            .into_iter()
            .filter(|edit| scope.contains(&edit.range.start) && !is_tiny),
    );
    let candidate = Candidate::new(if overflows { 1 } else { 6 }, edits).within([scope]);
    finder.found.push(if is_local {
        candidate
    } else {
        candidate.reaching(Reach::Build)
    });
}

/// Every `int` but that of `main`.
fn widen_all<'t>(finder: &mut Finder<'t>, nodes: &[Node<'t>]) {
    let Some(&root) = nodes.first() else { return };
    let mut edits = wider_types(finder, root);
    let is_mains = |edit: &Edit| {
        let head = finder.text[..edit.range.start].rsplit(')').next();
        head.is_some_and(|head| head.contains("main("))
            || finder.text[edit.range.end..]
                .trim_start()
                .starts_with("main")
    };
    edits.retain(|edit| !is_mains(edit));
    edits.extend(wider_formats(finder, nodes, |_| true));
    // Both arguments of these must have one type.
    for &call in nodes {
        if let ("min" | "max", Some(list)) = (callee(call, finder.text), field(call, "arguments"))
            && arguments(call).len() == 2
            && arguments(call).into_iter().any(is_number)
            && finder.language == Language::Cpp
        {
            edits.push(Edit::insert(list.start_byte(), "<long long>"));
        }
    }
    finder.found.push(Candidate::new(8, edits).adding_room());
}

fn wider_types(finder: &Finder<'_>, within: Node) -> Vec<Edit> {
    let mut edits = Vec::new();
    descend(within, |node| {
        let wider = match (finder.code(node), finder.language) {
            ("int", Language::Java) => "long",
            ("Integer", Language::Java) => "Long",
            ("nextInt", Language::Java) => "nextLong",
            ("parseInt", Language::Java) => "parseLong",
            ("int", _) => "long long",
            ("INT_MAX", _) => "LLONG_MAX",
            ("INT_MIN", _) => "LLONG_MIN",
            ("short", _) => "int",
            ("float", _) => "double",
            _ => return node.kind() != "sized_type_specifier",
        };
        edits.push(Edit::replace(node.byte_range(), wider));
        false
    });
    edits
}

/// `%lld` for each `%d` of `printf` and `scanf` whose argument has become wide.
fn wider_formats(finder: &Finder<'_>, nodes: &[Node], is_wide: impl Fn(&str) -> bool) -> Vec<Edit> {
    let mut edits = Vec::new();
    let calls = nodes.iter().filter(|&&call| {
        finder.language.is_native() && matches!(callee(call, finder.text), "printf" | "scanf")
    });
    for given in calls.map(|&call| arguments(call)) {
        let Some((&format, values)) = given.split_first().filter(|(format, _)| is_text(**format))
        else {
            continue;
        };
        for ((at, _), &value) in finder.code(format).match_indices('%').zip(values) {
            let letter = format.start_byte() + at + 1;
            if finder.text[letter..].starts_with('d') && is_wide(finder.code(value)) {
                edits.push(Edit::replace(letter..letter + 1, "lld"));
            }
        }
    }
    edits
}

/// Arrays that share a length grow together, since they mostly share an index too.
fn enlarge<'t>(finder: &mut Finder<'t>, nodes: &[Node<'t>], suspects: &[&str]) {
    let arrays = Vec::from_iter(
        nodes
            .iter()
            .filter(|node| node.kind() == "array_declarator")
            .flat_map(|&array| Some((array, field(array, "size")?))),
    );
    let suspected = arrays
        .iter()
        .filter(|(array, _)| suspects.contains(&declared_name(finder, *array)));
    let mut lengths = Vec::from_iter(suspected.map(|(_, size)| finder.code(*size)));
    lengths.dedup();
    for length in lengths {
        let mut places = Vec::from_iter(
            arrays
                .iter()
                .map(|(_, size)| *size)
                .filter(|&size| finder.code(size) == length && is_number(size)),
        );
        let defines = |node: &&Node| {
            field(**node, "name")
                .or(field(**node, "declarator"))
                .is_some_and(|name| finder.code(name) == length)
        };
        places.extend(
            nodes
                .iter()
                .filter(defines)
                .flat_map(|&definition| field(definition, "value")),
        );
        let Some(old) = places
            .first()
            .and_then(|&place| finder.code(place).trim().parse::<u64>().ok())
        else {
            continue;
        };
        // 1001 stands for a limit of 1000, and grows to 2001 or 10001.
        let spare = if old > 20 { old % 10 } else { 0 };
        let larger = [2, 10, 100, 1000].map(|times| {
            (old - spare)
                .saturating_mul(times)
                .saturating_add(spare.max(1))
        });
        for (new, cost) in [old.saturating_add(10)]
            .into_iter()
            .chain(larger)
            .zip(1..)
            .filter(|(new, _)| *new <= MAX_LENGTH)
        {
            let edits = places.iter().map(|&place| {
                Edit::replace(
                    place.byte_range(),
                    finder
                        .code(place)
                        .replace(&old.to_string(), &new.to_string()),
                )
            });
            finder
                .found
                .push(Candidate::new(cost, edits.collect()).adding_room());
        }
    }
}

/// A macro for a modulus, with a zero too few or too many.
fn other_modulus(finder: &mut Finder<'_>, definition: Node) {
    let Some(value) = field(definition, "value") else {
        return;
    };
    let old = words(finder.code(value)).next().unwrap_or_default();
    let is_alike = |new: &&str| new.replace('0', "") == old.replace('0', "") && *new != old;
    for new in MODULI
        .into_iter()
        .filter(is_alike)
        .filter(|_| old.len() > 7)
    {
        let edit = Edit::replace(value.start_byte()..value.start_byte() + old.len(), new);
        let candidate = Candidate::new(1, vec![edit]).reaching(Reach::Build);
        finder.found.push(candidate);
    }
}

fn initialise(finder: &mut Finder<'_>, declaration: Node, suspects: &[&str]) {
    let is_local = std::iter::successors(declaration.parent(), Node::parent).any(is_function);
    for declarator in fields(declaration, "declarator")
        .into_iter()
        .filter(|_| is_local)
    {
        let name = declared_name(finder, declarator);
        let is_named = finder
            .clues
            .locations
            .iter()
            .any(|location| location.message.contains(&format!("`{name}`")));
        let value = match declarator.kind() {
            "identifier" if is_named => "0",
            "array_declarator" if is_named && suspects.contains(&name) => "{0}",
            _ => continue,
        };
        let edits = vec![Edit::insert(declarator.end_byte(), format!(" = {value}"))];
        finder
            .found
            .push(Candidate::new(0, edits).reaching(Reach::Build));
    }
}

fn add_return(finder: &mut Finder<'_>, function: Node) {
    let lines = line_of(function)..=function.end_position().row as u32 + 1;
    let is_named =
        finder.clues.locations.iter().any(|location| {
            lines.contains(&location.line) && location.message.contains("`return`")
        });
    let (Some(kind), Some(body)) = (
        field(function, "type"),
        field(function, "body").filter(|_| is_named),
    ) else {
        return;
    };
    let mut gives_value = false;
    descend(body, |node| {
        gives_value |= node.kind() == "return_statement" && node.named_child_count() > 0;
        true
    });
    let mut add = |edit| {
        finder
            .found
            .push(Candidate::new(0, vec![edit]).reaching(Reach::Build))
    };
    let Some(last) = children(body).pop().filter(|_| gives_value) else {
        return add(Edit::replace(kind.byte_range(), "void"));
    };
    let indent = &finder.text[last.start_byte() - last.start_position().column..last.start_byte()];
    let separator = if indent.trim().is_empty() {
        format!("\n{indent}")
    } else {
        " ".to_owned()
    };
    let values: &[&str] = match &finder.text[kind.byte_range()] {
        "bool" => &["false", "true"],
        _ => &["0", "-1", "1000000000"],
    };
    for value in values {
        add(Edit::insert(
            last.end_byte(),
            format!("{separator}return {value};"),
        ));
    }
}
