//! Changes within an expression: operators, names, operands and arguments.

use tree_sitter::Node;

use super::finder::Finder;
use super::place::{
    ADDITIVE, AND, ATOM, Binary, COMPARISON, MULTIPLICATIVE, Role, UNARY, arguments, assignment,
    binary, binds, callee, is_member, is_number, is_stream, is_text, sign_binds, usage,
};
use super::tables::{FORGOTTEN_ARGUMENTS, MODULI, PRINTERS, SIBLINGS, WRAPS, other_operators};
use crate::syntax::Language;
use crate::syntax::kinds::{is_call, is_subscript};
use crate::syntax::node::{children, descend, field, unwrapped};

/// How many other variables are tried in one place, and how many of them count as likely.
const MAX_VARIABLES: usize = 8;
const LIKELY_VARIABLES: usize = 3;
/// A longer expression is changed only in its parts.
const MAX_BYTES: usize = 200;

pub fn find<'t>(finder: &mut Finder<'t>, node: Node<'t>) {
    if node.child_count() == 0 {
        return other_names(finder, node);
    }
    if is_stream(node, finder.text) {
        return swapped_items(finder, node);
    }
    other_signs(finder, node);
    if node.byte_range().len() > MAX_BYTES {
        return;
    }
    wraps(finder, node);
    if let Some(parts) = binary(node, finder.text) {
        operands(finder, node, parts);
    } else if let Some(parts) = assignment(node, finder.text) {
        accumulations(finder, node, parts);
    } else if is_call(node) {
        call(finder, node);
    } else if is_subscript(node) {
        swapped_indices(finder, node);
    }
    match (node.kind(), &children(node)[..]) {
        ("not_operator" | "unary_operator" | "unary_expression", &[inner]) => {
            finder.replace(node, finder.code(inner), 3)
        }
        ("parenthesized_expression", &[inner])
            if usage(node, finder.text, PRINTERS) == Some(Role::Factor) =>
        {
            finder.replace(node, finder.code(inner), 5);
        }
        (
            "tuple" | "pattern_list" | "expression_list" | "list" | "initializer_list",
            &[first, second],
        ) => finder.swap(first, second, 4),
        ("conditional_expression", &[first, _, second]) if finder.is_python() => {
            finder.swap(first, second, 4)
        }
        ("conditional_expression" | "ternary_expression", &[_, first, second]) => {
            finder.swap(first, second, 4)
        }
        _ => {}
    }
}

/// Two values that are read or printed in the wrong order.
fn swapped_items(finder: &mut Finder<'_>, chain: Node) {
    let links = std::iter::successors(binary(chain, finder.text), |link| {
        binary(link.left, finder.text)
    });
    let items = Vec::from_iter(links.map(|link| link.right));
    if let [last, earlier @ ..] = &items[..]
        && let Some(&before) = earlier.iter().find(|&&item| !is_text(item))
        && !is_text(*last)
        && finder.code(*last) != "endl"
    {
        finder.swap(before, *last, 4);
    }
}

fn other_signs(finder: &mut Finder<'_>, node: Node) {
    let has_signs = node.kind().ends_with("_operator") && !node.kind().starts_with(['u', 'n'])
        || matches!(node.kind(), "binary_expression" | "update_expression")
        || assignment(node, finder.text).is_some();
    for sign in node
        .children(&mut node.walk())
        .filter(|sign| has_signs && !sign.is_named())
    {
        for &(other, cost) in other_operators(finder.language, sign.kind()) {
            match sign.kind().ends_with('=') && assignment(node, finder.text).is_some() {
                true => finder.replace_flow(sign, other, cost),
                false => finder.replace(sign, other, cost),
            }
        }
    }
}

fn other_names<'t>(finder: &mut Finder<'t>, node: Node<'t>) {
    let name = finder.code(node);
    let is_variable = finder.is_variable(node);
    if !is_variable || finder.declared(node).is_none() {
        let is_defined_here = node.parent().is_some_and(|parent| {
            field(parent, "body").is_some() || parent.kind().ends_with("declarator")
        });
        let is_literal = matches!(node.kind(), "true" | "false");
        let is_endless = is_literal && usage(node, finder.text, PRINTERS) == Some(Role::Condition);
        // `int` is a function only in Python.
        let is_type = matches!(node.kind(), "primitive_type" | "integral_type" | "int");
        let siblings = SIBLINGS.iter().filter(|group| {
            group.contains(&name) && (is_literal || !is_defined_here) && !is_endless && !is_type
        });
        for sibling in siblings.copied().flatten() {
            if !finder.functions.contains(name) || finder.functions.contains(sibling) {
                finder.replace(node, *sibling, 2);
            }
        }
    }
    if matches!(
        node.kind(),
        "field_identifier" | "property_identifier" | "identifier"
    ) && node
        .parent()
        .is_some_and(|parent| is_member(parent) && parent.child(0) != Some(node))
    {
        let pairs = [
            ["x", "y"],
            ["r", "c"],
            ["i", "j"],
            ["l", "r"],
            ["a", "b"],
            ["left", "right"],
            ["from", "to"],
            ["start", "end"],
        ];
        for other in pairs.iter().filter(|pair| pair.contains(&name)).flatten() {
            if finder.text.contains(&format!(".{other}")) {
                finder.replace(node, *other, 3);
            }
        }
    }
    if !is_variable {
        return;
    }
    let is_target = node.parent().is_some_and(|parent| {
        field(parent, "left") == Some(node) && binary(parent, finder.text).is_none()
            || parent.kind() == "update_expression"
    });
    let partners = finder.declared_with(node);
    for (rank, other) in finder
        .variables_like(node)
        .into_iter()
        .take(MAX_VARIABLES)
        .enumerate()
    {
        let cost = match rank {
            ..LIKELY_VARIABLES if partners.contains(&other) => 3,
            ..LIKELY_VARIABLES => 4,
            _ => 6,
        };
        match is_target {
            true => finder.replace_flow(node, other, cost + 1),
            false => finder.replace(node, other, cost),
        }
    }
    wraps(finder, node);
}

fn roles(finder: &Finder<'_>, node: Node) -> Vec<Role> {
    let usage = usage(node, finder.text, PRINTERS);
    let is_value = is_call(node)
        || is_subscript(node)
        || is_member(node)
        || binds(node, finder.text) > COMPARISON && binds(node, finder.text) < ATOM
        || matches!(
            node.kind(),
            "identifier" | "parenthesized_expression" | "list_comprehension"
        )
        || binds(node, finder.text) <= COMPARISON && usage == Some(Role::Printed);
    // A negative literal becomes another literal, and never `-2 - 1`.
    let is_literal =
        binds(node, finder.text) == UNARY && children(node).pop().is_some_and(is_number);
    if !is_value || is_literal {
        return Vec::new();
    }
    let name = callee(node, finder.text);
    if node.kind() == "list_comprehension" || matches!(name, "list" | "split") {
        return Vec::from_iter(usage.and_then(|usage| match usage {
            Role::Assigned => Some(Role::Sequence),
            Role::Iterated | Role::Printed => Some(usage),
            _ => None,
        }));
    }
    if finder.is_container(node) {
        let is_passed = matches!(
            usage,
            Some(Role::Assigned | Role::Argument | Role::Returned)
        );
        return Vec::from_iter(if is_passed {
            Some(Role::Shared)
        } else {
            usage.filter(|usage| matches!(usage, Role::Iterated | Role::Printed))
        });
    }
    let own = match binary(node, finder.text) {
        Some(parts) if is_text(parts.left) || is_text(parts.right) => return Vec::new(),
        Some(Binary { sign: "-", .. }) => Some(Role::Difference),
        Some(Binary { sign: "/", .. }) => Some(Role::Quotient),
        _ if matches!(name, "pow" | "ceil" | "floor" | "sqrt") => Some(Role::Power),
        _ if matches!(name, "readline" | "input" | "toString" | "readFileSync") => Some(Role::Line),
        _ => None,
    };
    let side = match node.parent().and_then(|parent| binary(parent, finder.text)) {
        Some(Binary {
            left, sign: "*", ..
        }) if left == node && binds(node, finder.text) == ATOM => Some(Role::Product),
        Some(Binary {
            left, sign: "/", ..
        }) if left == node => Some(Role::Dividend),
        _ => None,
    };
    // In a loop's own test, another comparison says the same as one more or less.
    let is_loop_variable = usage == Some(Role::Compared)
        && node.kind() == "identifier"
        && node.prev_sibling().is_none()
        && node
            .next_named_sibling()
            .is_some_and(|other| !finder.is_container(other));
    usage
        .filter(|_| !is_loop_variable)
        .into_iter()
        .chain(own)
        .chain(side)
        .collect()
}

fn wraps(finder: &mut Finder<'_>, node: Node) {
    let (roles, language) = (roles(finder, node), finder.language);
    let has_offset = binary(node, finder.text)
        .is_some_and(|parts| sign_binds(parts.sign) == ADDITIVE && is_number(parts.right));
    let fitting = WRAPS.iter().filter(|wrap| {
        wrap.languages.contains(&language) && wrap.roles.iter().any(|role| roles.contains(role))
    });
    for wrap in fitting.filter(|wrap| !(has_offset && wrap.binds == ADDITIVE)) {
        let is_enclosed = wrap.template.contains("{})") || wrap.template.contains("{}]");
        let inner = finder.operand(node, if is_enclosed { 0 } else { wrap.binds });
        let mut moduli = vec![""];
        if wrap.template.contains("{mod}") {
            moduli = finder.moduli.clone();
            moduli.extend(
                MODULI
                    .into_iter()
                    .filter(|_| finder.moduli.is_empty() && roles.contains(&Role::Printed)),
            );
        }
        for modulus in moduli {
            let new = wrap
                .template
                .replace("{mod}", modulus)
                .replacen("{}", &inner, 1);
            finder.replace_binding(node, new, wrap.binds, wrap.cost);
        }
    }
    if usage(node, finder.text, PRINTERS) == Some(Role::Condition) {
        condition(finder, node);
    }
}

/// Negates a test, or adds the clause that zero needs.
fn condition(finder: &mut Finder<'_>, node: Node) {
    let is_bracketed = node
        .parent()
        .is_some_and(|owner| field(owner, "condition") == Some(node))
        && !finder.is_python()
        && unwrapped(node) != node;
    if is_bracketed {
        return;
    }
    if binds(node, finder.text) == ATOM {
        finder.replace(
            node,
            format!("{}{}", finder.word("not ", "!"), finder.code(node)),
            3,
        );
    }
    let mut owners = std::iter::successors(node.parent(), Node::parent).take(2);
    let is_whole_test = binary(node.parent().unwrap_or(node), finder.text).is_none()
        && owners.any(|owner| matches!(owner.kind(), "if_statement" | "elif_clause"));
    let mut names = Vec::new();
    descend(node, |part| {
        if is_whole_test
            && finder.is_variable(part)
            && !finder.is_container(part)
            && !names.contains(&finder.code(part))
        {
            names.push(finder.code(part));
        }
        true
    });
    for name in names.into_iter().take(2) {
        let (and, or) = (finder.word("and", "&&"), finder.word("or", "||"));
        finder.replace(
            node,
            format!("{} {and} {name} != 0", finder.operand(node, AND)),
            7,
        );
        finder.replace(node, format!("{} {or} {name} == 0", finder.code(node)), 7);
    }
}

fn operands(finder: &mut Finder<'_>, node: Node, Binary { left, sign, right }: Binary<'_>) {
    let level = sign_binds(sign);
    let [left_code, right_code] = [left, right].map(|side| finder.code(side));
    if level == COMPARISON {
        if finder.language == Language::Java
            && matches!(sign, "==" | "!=")
            && (is_call(left) || is_text(right))
            && !is_number(right)
        {
            let not = if sign == "!=" { "!" } else { "" };
            finder.replace(node, format!("{not}{left_code}.equals({right_code})"), 2);
        }
        return;
    }
    let is_offset = level == ADDITIVE && right_code == "1";
    finder.replace(
        node,
        left_code,
        if is_offset {
            1
        } else if level <= AND {
            3
        } else {
            4
        },
    );
    if !is_number(right) {
        finder.replace(node, right_code, if level <= AND { 3 } else { 5 });
    }
    if matches!(sign, "-" | "/" | "//" | "%" | "**") && !is_number(right)
        || level == AND && !finder.is_python()
    {
        finder.swap(left, right, 5);
    }
    if matches!(sign, "or" | "||") {
        let sides = [left, right].map(|side| finder.operand(side, ATOM));
        finder.replace(node, sides.join(" != "), 6);
    }
    // Forgotten parentheses, on either side.
    if let Some(inner) = binary(right, finder.text)
        .filter(|inner| sign_binds(inner.sign) > level && sign_binds(inner.sign) != COMPARISON)
    {
        let [first, second] = [inner.left, inner.right].map(|side| finder.code(side));
        finder.replace(
            node,
            format!("({left_code} {sign} {first}) {} {second}", inner.sign),
            4,
        );
    }
    if let Some(inner) = binary(left, finder.text).filter(|inner| {
        sign_binds(inner.sign) != COMPARISON
            && (inner.sign != sign || sign == "-")
            && inner.sign != "+"
    }) {
        let [first, second] = [inner.left, inner.right].map(|side| finder.code(side));
        finder.replace(
            node,
            format!("{first} {} ({second} {sign} {right_code})", inner.sign),
            5,
        );
    }
    if sign == finder.word("//", "/") && finder.language != Language::JavaScript {
        let more = right_code
            .parse::<u32>()
            .map_or(format!("{right_code} - 1"), |divisor| {
                divisor.saturating_sub(1).to_string()
            });
        finder.replace(
            node,
            format!(
                "({} + {more}) {sign} {right_code}",
                finder.code(unwrapped(left))
            ),
            4,
        );
    }
    if sign == "%" && !finder.is_python() && left_code.contains('-') {
        finder.replace(
            node,
            format!("({left_code} % {right_code} + {right_code}) % {right_code}"),
            4,
        );
    }
}

/// Keeps the best value instead of the last one, or keeps a sum small.
fn accumulations(finder: &mut Finder<'_>, node: Node, Binary { left, sign, right }: Binary<'_>) {
    let [target, value] = [left, right].map(|side| finder.code(side));
    let is_plain = !is_number(right)
        && !is_text(right)
        && !value.contains("input")
        && !target.contains(',')
        && !finder.is_container(left);
    if sign == "="
        && is_plain
        && finder.language != Language::C
        && !matches!(callee(right, finder.text), "min" | "max")
    {
        let library = if matches!(finder.language, Language::Java | Language::JavaScript) {
            "Math."
        } else {
            ""
        };
        for best in ["max", "min"] {
            finder.replace_flow(right, format!("{library}{best}({target}, {value})"), 4);
        }
    }
    if let ("+=" | "*=" | "-=", Some(modulus)) = (sign, finder.moduli.first()) {
        let value = finder.operand(
            right,
            if sign == "+=" {
                ADDITIVE
            } else {
                MULTIPLICATIVE
            },
        );
        finder.replace(
            node,
            format!("{target} = ({target} {} {value}) % {modulus}", &sign[..1]),
            4,
        );
    }
}

fn call(finder: &mut Finder<'_>, node: Node) {
    let (name, given) = (callee(node, finder.text), arguments(node));
    let is_printer = PRINTERS.contains(&name);
    let is_symmetric = matches!(
        name,
        "min" | "max" | "map" | "gcd" | "swap" | "sort" | "memset" | "fill"
    );
    let values = if name.ends_with("f") && given.first().is_some_and(|&first| is_text(first)) {
        &given[1..]
    } else {
        &given[..]
    };
    for pair in values.windows(2).filter(|_| !is_symmetric) {
        finder.swap(pair[0], pair[1], 4);
    }
    if let [only] = given[..]
        && !is_printer
        && name != "range"
        && node
            .parent()
            .is_some_and(|parent| parent.kind() != "expression_statement")
        && (finder.language.is_script() || matches!(name, "abs" | "sqrt" | "ceil" | "floor"))
    {
        finder.replace_binding(
            node,
            finder.code(only).to_owned(),
            binds(only, finder.text),
            6,
        );
    }
    let Some(list) = field(node, "arguments").filter(|list| list.kind().starts_with("argument"))
    else {
        return;
    };
    let codes = Vec::from_iter(given.iter().map(|&argument| finder.code(argument)));
    let mut lists: Vec<(String, u8)> = Vec::new();
    if let ("min" | "max", &[first, second]) = (name, &given[..]) {
        for kept in [first, second] {
            finder.replace_binding(
                node,
                finder.code(kept).to_owned(),
                binds(kept, finder.text),
                5,
            );
        }
    } else if finder.language.is_script() && (2..=5).contains(&codes.len()) && !is_symmetric {
        for dropped in 0..codes.len() {
            let is_start = name == "range" && dropped == 0;
            let is_optional = is_printer || is_start || dropped + 1 == codes.len();
            lists.extend(is_optional.then(|| {
                (
                    [&codes[..dropped], &codes[dropped + 1..]]
                        .concat()
                        .join(", "),
                    if is_start { 1 } else { 4 },
                )
            }));
        }
    }
    if let ("range", [end]) = (name, &codes[..]) {
        lists.extend([(format!("1, {end}"), 3), (format!("1, {end} + 1"), 3)]);
    }
    for (_, _, argument) in FORGOTTEN_ARGUMENTS
        .iter()
        .filter(|row| (row.0, row.1) == (finder.language, name))
    {
        lists.push(([&codes[..], &[*argument]].concat().join(", "), 4));
    }
    for (new, cost) in lists {
        finder.replace(list, format!("({new})"), cost);
    }
}

fn swapped_indices(finder: &mut Finder<'_>, node: Node) {
    if let Some(row) = node.child(0).filter(|row| is_subscript(*row))
        && let (Some(first), Some(second)) = (children(row).pop(), children(node).pop())
    {
        finder.swap(first, second, 3);
    }
}
