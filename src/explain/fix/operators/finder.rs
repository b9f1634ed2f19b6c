//! What the operators know of a program, and the candidates that they have found in it.

use std::collections::{HashMap, HashSet};

use tree_sitter::Node;

use super::place::{Binary, binary, binds, is_member, is_number, is_text, must_bind};
use super::tables::MODULI;
use crate::explain::fix::candidate::{Candidate, Reach};
use crate::model::Location;
use crate::syntax::kinds::{is_call, is_subscript};
use crate::syntax::node::{field, text_of};
use crate::syntax::{Declaration, Edit, Language, Outline};

const MAX_MODULI: usize = 2;

/// What is known of the failure.
#[derive(Default)]
pub struct Clues<'a> {
    pub input: &'a str,
    pub expected: &'a str,
    /// The lines that the sanitizers, the compiler or a trace have named.
    pub locations: &'a [Location],
}

pub struct Finder<'t> {
    pub language: Language,
    pub text: &'t str,
    pub clues: &'t Clues<'t>,
    pub found: Vec<Candidate>,
    /// The program's different literals, as they are written.
    pub numbers: Vec<&'t str>,
    pub texts: Vec<&'t str>,
    /// What the program takes remainders by.
    pub moduli: Vec<&'t str>,
    outline: &'t Outline<'t>,
    /// Where each name is used.
    uses: HashMap<&'t str, Vec<usize>>,
    /// The names that are indexed, looped over or asked for a member.
    containers: HashSet<&'t str>,
    /// The names of the program's own functions.
    pub functions: HashSet<&'t str>,
}

impl<'t> Finder<'t> {
    pub fn new(outline: &'t Outline<'t>, nodes: &[Node<'t>], clues: &'t Clues<'t>) -> Self {
        let text = outline.syntax.text;
        let mut finder = Self {
            language: outline.syntax.language,
            text,
            clues,
            found: Vec::new(),
            numbers: Vec::new(),
            texts: Vec::new(),
            moduli: Vec::new(),
            outline,
            uses: HashMap::new(),
            containers: HashSet::new(),
            functions: HashSet::new(),
        };
        nodes.iter().for_each(|&node| finder.note(node));
        finder.moduli.sort_by_key(|modulus| {
            !modulus.to_lowercase().contains("mod") && !MODULI.contains(modulus)
        });
        finder.moduli.truncate(MAX_MODULI);
        finder
    }

    fn note(&mut self, node: Node<'t>) {
        let code = self.code(node);
        let add = |list: &mut Vec<&'t str>, code| {
            list.extend((!list.contains(&code) && list.len() < 64).then_some(code))
        };
        match node.kind() {
            _ if is_number(node) => add(&mut self.numbers, code),
            _ if is_text(node) => add(&mut self.texts, code),
            "function_declarator" | "function_definition" | "method_declaration" => {
                let name = field(node, "name").or(field(node, "declarator"));
                self.functions
                    .extend(name.map(|name| text_of(name, self.text)));
            }
            "identifier" => {
                self.uses.entry(code).or_default().push(node.start_byte());
                if code.eq_ignore_ascii_case("mod") {
                    add(&mut self.moduli, code);
                }
                let holds_items = |parent: Node| match parent.kind() {
                    "for_statement" | "for_in_clause" => field(parent, "right") == Some(node),
                    "method_invocation" => field(parent, "object") == Some(node),
                    _ => {
                        (is_subscript(parent) || is_member(parent)) && parent.child(0) == Some(node)
                    }
                };
                self.containers
                    .extend(node.parent().is_some_and(holds_items).then_some(code));
            }
            _ => {
                if let Some(Binary {
                    sign: "%", right, ..
                }) = binary(node, self.text)
                    && self.code(right) != "2"
                {
                    add(&mut self.moduli, text_of(right, self.text));
                }
            }
        }
    }

    pub fn code(&self, node: Node) -> &'t str {
        text_of(node, self.text)
    }

    pub fn is_python(&self) -> bool {
        self.language == Language::Python
    }

    /// The first word for Python, and the second for the other languages.
    pub fn word(&self, python: &'static str, others: &'static str) -> &'static str {
        if self.is_python() { python } else { others }
    }

    pub fn is_container(&self, node: Node) -> bool {
        self.containers.contains(self.code(node))
    }

    pub fn replace(&mut self, node: Node, new: impl Into<String>, cost: u8) {
        let new = new.into();
        if new != self.code(node) {
            self.found.push(Candidate::new(
                cost,
                vec![Edit::replace(node.byte_range(), new)],
            ));
        }
    }

    /// Like [`Self::replace`], for a change to what is assigned or to where control goes.
    pub fn replace_flow(&mut self, node: Node, new: impl Into<String>, cost: u8) {
        let edits = vec![Edit::replace(node.byte_range(), new)];
        self.found
            .push(Candidate::new(cost, edits).reaching(Reach::Flow));
    }

    /// Puts an expression that binds this tightly in the node's place, in parentheses if it needs them.
    pub fn replace_binding(&mut self, node: Node, new: String, binds: u8, cost: u8) {
        let fits = binds >= must_bind(node, self.text);
        self.replace(node, if fits { new } else { format!("({new})") }, cost);
    }

    /// The node's code, as an operand that must bind this tightly.
    pub fn operand(&self, node: Node, must_bind: u8) -> String {
        let code = self.code(node);
        if binds(node, self.text) >= must_bind {
            code.to_owned()
        } else {
            format!("({code})")
        }
    }

    pub fn swap(&mut self, first: Node, second: Node, cost: u8) {
        if self.code(first) != self.code(second) {
            let edits = [(first, second), (second, first)]
                .map(|(old, new)| Edit::replace(old.byte_range(), self.code(new)));
            self.found.push(Candidate::new(cost, edits.into()));
        }
    }

    /// The white space before a node, if it is the first on its line.
    pub fn indent(&self, node: Node) -> Option<&'t str> {
        let start = node.start_byte();
        let before = &self.text[start - node.start_position().column..start];
        before.trim().is_empty().then_some(before)
    }

    /// Whether an identifier stands for a variable's value or place.
    pub fn is_variable(&self, node: Node) -> bool {
        let names_something_else = node.parent().is_none_or(|parent| {
            let is = |name| field(parent, name) == Some(node);
            is("name")
                || is("declarator")
                || is("attribute")
                || is("field")
                || is("function") && is_call(parent)
                || parent.kind().contains("parameter")
                || matches!(parent.kind(), "global_statement" | "nonlocal_statement")
        });
        node.kind() == "identifier"
            && !names_something_else
            && (self.language.is_script() || self.declared(node).is_some())
    }

    pub fn declared(&self, name: Node) -> Option<&'t Declaration<'t>> {
        self.visible(name)
            .find(|declaration| declaration.name == self.code(name))
    }

    pub fn visible(&self, node: Node) -> impl Iterator<Item = &'t Declaration<'t>> + use<'t> {
        let (outline, at) = (self.outline, node.start_byte());
        let site = outline
            .sites
            .iter()
            .rposition(|site| site.node.byte_range().contains(&at));
        // A script's function also sees the globals that come after it.
        let last = outline
            .sites
            .iter()
            .rposition(|site| site.function == 0)
            .filter(|_| self.language.is_script());
        site.into_iter()
            .chain(last)
            .flat_map(|site| outline.visible(site))
    }

    /// The names that are declared on the same line as this one, as `n` and `m` are, and often taken for it.
    pub fn declared_with(&self, name: Node) -> Vec<&'t str> {
        let line = self.declared(name).map(|own| own.line);
        let partners = self.visible(name).filter(|other| Some(other.line) == line);
        partners.map(|other| other.name.as_str()).collect()
    }

    /// The variables that could stand in this node's place: its partners, and then those used nearest to it.
    pub fn variables_like(&self, node: Node) -> Vec<&'t str> {
        let kind = |name: &str, declaration: Option<&Declaration<'t>>| match declaration {
            Some(declaration) if !declaration.is_number && !self.language.is_script() => {
                (declaration.type_text, self.containers.contains(name))
            }
            _ => ("", self.containers.contains(name)),
        };
        let (own, at) = (self.code(node), node.start_byte());
        let wanted = kind(own, self.declared(node));
        let alike = self
            .visible(node)
            .filter(|other| kind(&other.name, Some(other)) == wanted);
        let mut names = Vec::from_iter(alike.map(|other| other.name.as_str()));
        // The outline lacks the variables of comprehensions.
        for outer in std::iter::successors(node.parent(), Node::parent)
            .take(8)
            .filter(|_| self.is_python())
        {
            let mut cursor = outer.walk();
            let clauses = outer
                .children(&mut cursor)
                .filter(|child| child.kind() == "for_in_clause");
            let variables = clauses
                .flat_map(|clause| field(clause, "left"))
                .flat_map(|left| self.code(left).split(','));
            names.extend(variables.map(|name| name.trim_matches([' ', '(', ')'])));
        }
        let distance = |name: &str| {
            self.uses
                .get(name)?
                .iter()
                .map(|other| other.abs_diff(at))
                .min()
        };
        names.retain(|&name| name != own && name != "_" && distance(name).is_some());
        let partners = self.declared_with(node);
        names.sort_by_cached_key(|&name| (!partners.contains(&name), distance(name), name));
        names.dedup();
        names
    }
}
