//! The element of an array that a statement assigns or returns, where a probe can safely read it too.

use tree_sitter::Node;

use super::c_types::Base;
use super::kinds::{is_call, is_subscript};
use super::node::{children, descend, field, text_of, unwrapped};
use super::outline::Outline;
use super::parse::Language;
use super::site::{SiteId, SiteKind};

/// As in `seen[x][y + 1]`.
pub struct Element<'t> {
    pub node: Node<'t>,
    pub array: &'t str,
    pub indices: Vec<Node<'t>>,
}

impl<'t> Element<'t> {
    pub fn read(node: Node<'t>, text: &'t str) -> Option<Self> {
        let (mut inner, mut indices) = (node, Vec::new());
        while is_subscript(inner) {
            let [array, index] = children(inner)[..] else {
                return None;
            };
            let is_list = index.kind() == "subscript_argument_list";
            indices.insert(
                0,
                if is_list {
                    index.named_child(0)?
                } else {
                    index
                },
            );
            inner = array;
        }
        (inner.kind() == "identifier" && !indices.is_empty()).then(|| Self {
            node,
            array: text_of(inner, text),
            indices,
        })
    }

    pub fn of_site(outline: &Outline<'t>, id: SiteId) -> Option<Self> {
        let (site, text) = (&outline[id], outline.syntax.text);
        let code = unwrapped(*children(site.node).first()?);
        let place = match site.kind {
            SiteKind::Return => code,
            SiteKind::Simple if assigns(code) => field(code, "left").or(code.named_child(0))?,
            _ => return None,
        };
        let element = Self::read(place, text)?;
        let (mut is_safe, mut calls, mut subscripts) = (true, false, 0);
        descend(code, |node| {
            is_safe &= node == code || !assigns(node);
            calls |= is_call(node);
            true
        });
        // Nothing that the statement does may change which element it names.
        let parameters = &outline[site.function].facts.parameters;
        let calls_own = calls && outline.calls_own_function(id..id + 1);
        for &index in &element.indices {
            descend(index, |node| {
                let name = text_of(node, text);
                is_safe &= !is_call(node)
                    && !matches!(node.kind(), "slice" | ":")
                    && name != element.array;
                is_safe &= !calls_own
                    || node.kind() != "identifier"
                    || parameters.iter().any(|it| it == name);
                subscripts += usize::from(is_subscript(node));
                true
            });
        }
        let declaration = outline.visible(id).find(|it| it.name == element.array)?;
        let is_readable = match (outline.syntax.language, &declaration.c_type) {
            (Language::C, Some(it)) => {
                it.base == Base::Number && it.layers.len() == element.indices.len()
            }
            // The program's own indexing may do anything.
            _ => !["__setitem__", "operator[", "operator ["]
                .iter()
                .any(|it| text.contains(it)),
        };
        let is_one_line = !text_of(place, text).contains('\n');
        (is_safe && is_readable && is_one_line && !(calls && subscripts > 0)).then_some(element)
    }
}

fn assigns(node: Node) -> bool {
    node.kind().contains("assignment")
        || matches!(node.kind(), "update_expression" | "named_expression")
}
