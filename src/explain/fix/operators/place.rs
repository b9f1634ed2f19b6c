//! Where a node stands: what its value is used for, and how tightly the code around it binds.

use tree_sitter::Node;

use crate::syntax::kinds::{is_block, is_call, is_subscript};
use crate::syntax::node::{children, field, last_name, text_of};

const LOOSEST: u8 = 0;
const OR: u8 = 2;
pub const AND: u8 = 3;
pub const COMPARISON: u8 = 5;
pub const ADDITIVE: u8 = 9;
pub const MULTIPLICATIVE: u8 = 10;
pub const UNARY: u8 = 11;
pub const ATOM: u8 = 13;

/// What an expression is, or is used for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// An argument of `range`, or an end of a slice.
    Bound,
    Index,
    Compared,
    Assigned,
    Returned,
    Printed,
    Argument,
    Condition,
    Iterated,
    /// One side of a product, quotient or remainder.
    Factor,
    /// The left side of a product or a shift.
    Product,
    Dividend,
    Difference,
    Quotient,
    Power,
    /// A list that is made or read, and assigned.
    Sequence,
    /// A container that is assigned or passed without a copy.
    Shared,
    /// A line of input with its line end.
    Line,
}

/// A node with a left side, one operator and a right side.
#[derive(Clone, Copy)]
pub struct Binary<'t> {
    pub left: Node<'t>,
    pub sign: &'t str,
    pub right: Node<'t>,
}

pub fn binary<'t>(node: Node<'t>, text: &'t str) -> Option<Binary<'t>> {
    let is_binary = matches!(
        node.kind(),
        "binary_expression" | "binary_operator" | "boolean_operator" | "comparison_operator"
    );
    let [left, right] = is_binary.then(|| children(node))?[..] else {
        return None;
    };
    let sign = text[left.end_byte()..right.start_byte()].trim();
    Some(Binary { left, sign, right })
}

pub fn assignment<'t>(node: Node<'t>, text: &'t str) -> Option<Binary<'t>> {
    let is_assignment =
        node.kind().starts_with("assignment") || node.kind().starts_with("augmented_assignment");
    let (left, right) = (
        is_assignment.then(|| field(node, "left"))??,
        field(node, "right")?,
    );
    let sign = text[left.end_byte()..right.start_byte()].trim();
    Some(Binary { left, sign, right })
}

pub fn sign_binds(sign: &str) -> u8 {
    match sign {
        "or" | "||" => OR,
        "and" | "&&" => AND,
        // The languages disagree on whether these bind more tightly than a comparison.
        "|" | "^" | "&" => 6,
        "<<" | ">>" | ">>>" => 8,
        "+" | "-" => ADDITIVE,
        "*" | "/" | "//" | "%" => MULTIPLICATIVE,
        "**" => 12,
        _ => COMPARISON,
    }
}

/// How tightly an expression's own operator binds.
pub fn binds(node: Node, text: &str) -> u8 {
    if let Some(own) = binary(node, text) {
        return sign_binds(own.sign);
    }
    match node.kind() {
        "comparison_operator" => COMPARISON,
        "not_operator" => AND + 1,
        "unary_operator" | "unary_expression" | "cast_expression" | "pointer_expression" => UNARY,
        "conditional_expression"
        | "ternary_expression"
        | "lambda"
        | "named_expression"
        | "expression_list"
        | "comma_expression"
        | "assignment_expression" => LOOSEST,
        _ => ATOM,
    }
}

/// How tightly an expression must bind to stand in this node's place.
pub fn must_bind(node: Node, text: &str) -> u8 {
    let Some(parent) = node.parent() else {
        return LOOSEST;
    };
    match binary(parent, text) {
        Some(Binary { left, sign, .. }) => {
            sign_binds(sign)
                + u8::from(left != node && !matches!(sign, "+" | "and" | "&&" | "or" | "||"))
        }
        None if parent.child(0) == Some(node)
            && (is_subscript(parent) || is_call(parent) || is_member(parent)) =>
        {
            ATOM
        }
        None => match binds(parent, text) {
            ATOM => LOOSEST,
            own => own,
        },
    }
}

pub fn is_member(node: Node) -> bool {
    matches!(
        node.kind(),
        "attribute" | "field_expression" | "field_access" | "member_expression"
    )
}

pub fn is_number(node: Node) -> bool {
    matches!(
        node.kind(),
        "integer"
            | "float"
            | "number"
            | "number_literal"
            | "decimal_integer_literal"
            | "decimal_floating_point_literal"
    )
}

pub fn is_text(node: Node) -> bool {
    matches!(
        node.kind(),
        "string" | "string_literal" | "char_literal" | "character_literal"
    )
}

/// Whether statements can be added to it and taken from it.
pub fn holds_statements(node: Node) -> bool {
    is_block(node) || matches!(node.kind(), "module" | "program")
}

/// The last name of the function that a call calls.
pub fn callee<'a>(call: Node, text: &'a str) -> &'a str {
    let name = is_call(call)
        .then(|| field(call, "function").or(field(call, "name")))
        .flatten();
    name.map_or("", |name| last_name(name, text))
}

pub fn arguments(call: Node) -> Vec<Node> {
    let list = field(call, "arguments")
        .filter(|list| matches!(list.kind(), "argument_list" | "arguments"));
    list.map(children).unwrap_or_default()
}

/// Whether it is part of a chain that begins with `cout <<` or `cin >>`.
pub fn is_stream<'t>(mut node: Node<'t>, text: &'t str) -> bool {
    let mut is_chain = false;
    while let Some(Binary {
        left,
        sign: "<<" | ">>",
        ..
    }) = binary(node, text)
    {
        (node, is_chain) = (left, true);
    }
    is_chain && matches!(last_name(node, text), "cout" | "cin" | "cerr")
}

/// What the value of an expression is used for, if for any one thing.
pub fn usage(node: Node, text: &str, printers: &[&str]) -> Option<Role> {
    let parent = node.parent()?;
    let is = |name| field(parent, name) == Some(node);
    let is_condition = |test: Node| {
        test.parent()
            .is_some_and(|owner| field(owner, "condition") == Some(test))
    };
    Some(match parent.kind() {
        "argument_list" | "arguments" => match callee(parent.parent()?, text) {
            "range" | "substring" | "substr" | "slice" => Role::Bound,
            "scanf" => return None,
            name if printers.contains(&name) => Role::Printed,
            _ => Role::Argument,
        },
        "slice" => Role::Bound,
        "subscript_argument_list" | "dimensions_expr" => Role::Index,
        _ if is_subscript(parent) && parent.child(0) != Some(node) => Role::Index,
        "return_statement" => Role::Returned,
        "init_declarator" | "variable_declarator" if is("value") => Role::Assigned,
        "for_statement" | "for_in_clause" if is("right") => Role::Iterated,
        "parenthesized_expression" | "condition_clause" if is_condition(parent) => Role::Condition,
        _ if is("condition") => Role::Condition,
        "comparison_operator" => Role::Compared,
        "tuple" | "list" | "expression_list" | "interpolation" | "initializer_list" => {
            Role::Argument
        }
        "conditional_expression" | "ternary_expression" => Role::Argument,
        _ if assignment(parent, text).is_some() && is("right") => Role::Assigned,
        _ if is_stream(parent, text) => {
            (is("right") && text_of(parent, text).contains("cout")).then_some(Role::Printed)?
        }
        _ => match sign_binds(binary(parent, text)?.sign) {
            OR | AND => Role::Condition,
            COMPARISON => Role::Compared,
            MULTIPLICATIVE => Role::Factor,
            _ => return None,
        },
    })
}
