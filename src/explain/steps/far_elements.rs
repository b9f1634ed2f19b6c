//! Assignments to elements that lie past the recorded part of an array, as in `seen[100][100] = 1`.

use tree_sitter::Node;

use super::trace::{Scope, value_in};
use crate::instrument::Value;
use crate::syntax::node::{children, field, last_name, text_of, unwrapped};
use crate::syntax::{Element, Outline};

const MAX_NESTING: usize = 8;

/// The variables at one step, from which an index can be worked out.
pub struct State<'a> {
    pub outline: &'a Outline<'a>,
    pub values: &'a [Value],
    pub variables: &'a Scope,
}

impl<'a> State<'a> {
    /// The element with numbers for its indices, if the array's own value does not show it.
    pub fn far_name(&self, element: &Element) -> Option<String> {
        let (mut part, mut name) = (
            Some(self.variable(element.array)?),
            element.array.to_owned(),
        );
        for &index in &element.indices {
            let index = self.number(index, 0)?;
            name += &format!("[{index}]");
            part = match part {
                Some(
                    Value::List {
                        items,
                        is_cut: true,
                    }
                    | Value::Pointer(items),
                ) => member(items, index),
                Some(Value::List { items, .. }) => Some(member(items, index)?),
                Some(_) => return None,
                None => None,
            };
        }
        part.is_none().then_some(name)
    }

    fn variable(&self, name: &str) -> Option<&'a Value> {
        Some(&self.values[value_in(self.variables, self.outline.variable(name)?)?])
    }

    fn number(&self, node: Node, nesting: usize) -> Option<i64> {
        let (node, text) = (unwrapped(node), self.outline.syntax.text);
        let nesting = Some(nesting + 1).filter(|&it| it < MAX_NESTING)?;
        if let (Some(left), Some(right)) = (field(node, "left"), field(node, "right")) {
            let (left, right) = (self.number(left, nesting)?, self.number(right, nesting)?);
            return match text_of(field(node, "operator")?, text) {
                "+" => left.checked_add(right),
                "-" => left.checked_sub(right),
                "*" => left.checked_mul(right),
                _ => None,
            };
        }
        match self.value(node, nesting) {
            Some(&Value::Integer(number)) => Some(number),
            Some(&Value::Char(letter)) => Some(letter as i64),
            _ => text_of(node, text).parse().ok(),
        }
    }

    /// Of a variable, of an element of one, or of a field of one.
    fn value(&self, node: Node, nesting: usize) -> Option<&'a Value> {
        let text = self.outline.syntax.text;
        if let Some(element) = Element::read(node, text) {
            let mut indices = element.indices.iter();
            return indices.try_fold(self.variable(element.array)?, |part, &index| match part {
                Value::List { items, .. } | Value::Tuple(items) => {
                    member(items, self.number(index, nesting)?)
                }
                _ => None,
            });
        }
        let Some(&owner) = children(node).first() else {
            return self.variable(text_of(node, text));
        };
        match (self.variable(text_of(owner, text))?, last_name(node, text)) {
            (Value::Object(fields), name) => fields.iter().find(|it| it.0 == name).map(|it| &it.1),
            (Value::Tuple(pair), "first") => pair.first(),
            (Value::Tuple(pair), "second") => pair.get(1),
            _ => None,
        }
    }
}

fn member(items: &[Value], index: i64) -> Option<&Value> {
    items.get(usize::try_from(index).ok()?)
}
