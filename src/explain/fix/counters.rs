//! Counting a copy's steps, so that an edit that loops for ever is stopped at the same place on any machine.

use tree_sitter::Node;

use crate::syntax::kinds::{is_block, is_function, is_loop};
use crate::syntax::node::{descend, field, has_word, text_of};
use crate::syntax::{Edit, Language, Syntax, apply};

/// Text to put before and after a piece of code.
struct Counter {
    opening: Edit,
    closing: Edit,
}

/// Where a source counts a step: at each turn of a loop, and at each call of its own functions.
pub struct Counters<'a> {
    text: &'a str,
    counters: Vec<Counter>,
}

impl<'a> Counters<'a> {
    pub fn of(syntax: &Syntax<'a>) -> Self {
        let mut counters = Self {
            text: syntax.text,
            counters: Vec::new(),
        };
        descend(syntax.root(), |node| {
            match syntax.language {
                Language::Python => counters.add_python(node),
                Language::Java => counters.add(node, "banrye.BanryeEdits.step();"),
                _ => counters.add(node, "banrye_step();"),
            }
            !is_constexpr(node, syntax.text)
        });
        counters
    }

    /// The source with these edits, and with every counter that they do not cut through.
    pub fn with(&self, edits: &[Edit]) -> String {
        let is_cut = |place: &Edit| {
            let at = place.range.start;
            edits
                .iter()
                .any(|edit| edit.range.start < at && at < edit.range.end)
        };
        let whole = |counter: &&Counter| !is_cut(&counter.opening) && !is_cut(&counter.closing);
        let kept = Vec::from_iter(self.counters.iter().filter(whole));
        let (insertions, replacements): (Vec<_>, Vec<_>) =
            edits.iter().partition(|edit| edit.range.is_empty());
        let all = (kept.iter().rev().map(|counter| &counter.closing))
            .chain(insertions)
            .chain(kept.iter().map(|counter| &counter.opening))
            .chain(replacements);
        apply(self.text, all.cloned().collect())
    }

    fn add(&mut self, node: Node, step: &str) {
        // A constructor's first statement may have to stay first.
        let counts = is_loop(node) || is_function(node) && node.kind() != "constructor_declaration";
        let Some(body) = field(node, "body").filter(|_| counts) else {
            return;
        };
        if is_constexpr(node, self.text) {
            return;
        }
        if is_block(body) {
            let inside = body.start_byte() + 1;
            self.counters.push(Counter {
                opening: Edit::insert(inside, step),
                closing: Edit::insert(inside, ""),
            });
        } else if is_loop(node) {
            self.surround(body, &format!("{{{step}"), "}");
        }
    }

    /// A line of Python has no room for another statement, so its expressions do the counting.
    fn add_python(&mut self, node: Node) {
        match (node.kind(), field(node, "right"), field(node, "condition")) {
            ("for_statement" | "for_in_clause", Some(items), _) => {
                self.surround(items, " banrye_loop((", "))");
            }
            ("while_statement", _, Some(condition)) => {
                self.surround(condition, " banrye_step() and (", ")");
            }
            ("call", ..) => {
                let is_own = |name: &Node| {
                    let definition = format!("def {}(", text_of(*name, self.text));
                    name.kind() == "identifier" && self.text.contains(&definition)
                };
                if let Some(name) = field(node, "function").filter(is_own) {
                    self.surround(name, "(banrye_step() and ", ")");
                }
            }
            _ => {}
        }
    }

    fn surround(&mut self, node: Node, opening: &str, closing: &str) {
        self.counters.push(Counter {
            opening: Edit::insert(node.start_byte(), opening),
            closing: Edit::insert(node.end_byte(), closing),
        });
    }
}

/// Such code runs in the compiler, where it can neither count nor be switched.
pub fn is_constexpr(node: Node, text: &str) -> bool {
    matches!(
        node.kind(),
        "function_definition" | "declaration" | "field_declaration"
    ) && has_word(node, "constexpr", text)
}
