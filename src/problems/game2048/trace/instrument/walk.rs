//! Walks the statements of a program, numbers the sites and puts a probe at each.

use tree_sitter::Node;

use super::super::outline::{Facts, Outline, RETURNED, Site, SiteId, SiteKind};
use super::dialect::{Dialect, Insertion, Scope};
use super::facts;
use super::kinds::{case_statements, is_class, site_kind, unlabelled};
use super::scopes::Scopes;
use crate::locate::syntax::{children, descend, field, is_block, is_function, line_of};

/// Code that is nested deeper than this is left as it is.
const MAX_NESTING: usize = 100;
/// A program with more sites than this is not traced.
const MAX_SITES: usize = 4000;

/// The outline of a program, and the probes to put into its text.
pub fn walk(
    root: Node,
    text: &str,
    dialect: &mut dyn Dialect,
) -> Option<(Outline, Vec<Insertion>)> {
    let mut walker = Walker {
        text,
        dialect,
        sites: Vec::new(),
        scopes: Scopes::default(),
        edits: Vec::new(),
        nesting: 0,
    };
    walker.scopes.number(RETURNED);
    if walker.dialect.is_script() {
        let entry = walker.add_site(SiteKind::Entry, root, None);
        walker.statements(&children(root), entry);
        walker.close(entry);
    } else {
        walker.definitions(root, Scope::File);
    }
    let outline = Outline {
        sites: walker.sites,
        variables: walker.scopes.names,
    };
    (outline.sites.len() <= MAX_SITES).then_some((outline, walker.edits))
}

struct Walker<'a> {
    text: &'a str,
    dialect: &'a mut dyn Dialect,
    sites: Vec<Site>,
    scopes: Scopes,
    edits: Vec<Insertion>,
    nesting: usize,
}

impl Walker<'_> {
    fn add_site(&mut self, kind: SiteKind, node: Node, parent: Option<SiteId>) -> SiteId {
        let id = self.sites.len();
        self.sites.push(Site {
            kind,
            line: line_of(node),
            function: parent.map_or(id, |parent| self.sites[parent].function),
            parent,
            end: id + 1,
            facts: Facts::default(),
        });
        id
    }

    fn close(&mut self, site: SiteId) {
        self.sites[site].end = self.sites.len();
    }

    fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.edits.push((at, text.into()));
    }

    fn probe(&self, site: SiteId) -> String {
        let Site { kind, facts, .. } = &self.sites[site];
        // One of the numbers may tell the direction of a move.
        let with_numbers =
            matches!(kind, SiteKind::Entry | SiteKind::LoopBody) || !facts.calls.is_empty();
        let variables = self.scopes.visible(with_numbers, facts.target.as_deref());
        self.dialect.probe(site, &variables)
    }

    fn declare(&mut self, node: Node, scope: Scope) {
        let variables = self.dialect.declared(node, scope, &mut self.edits);
        self.scopes.declare(variables);
    }

    /// Runs `visit` one level deeper, and forgets what it declares.
    fn nested(&mut self, visit: impl FnOnce(&mut Self)) {
        if self.nesting < MAX_NESTING && self.sites.len() <= MAX_SITES {
            let declared = self.scopes.stack.len();
            self.nesting += 1;
            visit(self);
            self.nesting -= 1;
            self.scopes.stack.truncate(declared);
        }
    }

    /// The members of a file or of a class.
    fn definitions(&mut self, container: Node, scope: Scope) {
        let members = children(container);
        let is_hoisted = self.dialect.hoists_members();
        for &member in members.iter().filter(|_| is_hoisted) {
            self.declare(member, scope);
        }
        for member in members {
            self.inner_definitions(member, None, scope);
            if !is_hoisted {
                self.declare(member, scope);
            }
        }
    }

    /// The functions and classes anywhere in a node that is not itself traced.
    fn inner_definitions(&mut self, node: Node, name: Option<&str>, scope: Scope) {
        descend(node, |inner| {
            if is_function(inner) {
                self.nested(|walker| walker.function(inner, name, scope == Scope::Class));
                return !field(inner, "body").is_some_and(is_block);
            }
            if let Some(body) = field(inner, "body").filter(|_| is_class(inner)) {
                // A class inside a function cannot use the function's variables.
                if scope != Scope::Function || self.dialect.is_script() {
                    let is_namespace = inner.kind() == "namespace_definition";
                    let scope = if is_namespace {
                        Scope::File
                    } else {
                        Scope::Class
                    };
                    self.nested(|walker| walker.definitions(body, scope));
                }
                return false;
            }
            !inner.is_error() && inner.kind() != "class_body"
        });
    }

    fn function(&mut self, node: Node, name: Option<&str>, in_class: bool) {
        let Some(body) = field(node, "body").filter(|&body| is_block(body)) else {
            return;
        };
        let Some(function) = self.dialect.function(node, in_class) else {
            return;
        };
        let had_this = std::mem::replace(&mut self.scopes.has_this, function.has_this);
        self.scopes.declare(function.parameters);
        let entry = self.add_site(SiteKind::Entry, node, None);
        self.sites[entry].facts.target = function.name.or(name.map(str::to_owned));
        if !self.dialect.is_indented() {
            self.insert(body.start_byte() + 1, function.prologue);
        }
        self.block(body, entry);
        if !self.dialect.is_indented() {
            self.insert(body.end_byte() - 1, function.epilogue);
        }
        self.scopes.has_this = had_this;
    }

    /// A block or a single statement that is the body of something.
    fn block(&mut self, body: Node, start: SiteId) {
        let probe = self.probe(start);
        if !is_block(body) {
            self.insert(body.start_byte(), format!("{{{probe}"));
            self.statements(&[body], start);
            self.insert(body.end_byte(), "}");
        } else if self.dialect.is_indented() {
            let statements = children(body);
            if let Some(&first) = statements.first() {
                self.insert(first.start_byte(), probe + &self.separator(first));
            }
            self.statements(&statements, start);
        } else {
            self.insert(body.start_byte() + 1, probe);
            self.statements(&children(body), start);
        }
        self.close(start);
    }

    /// What stands between a Python statement and a probe beside it.
    fn separator(&self, statement: Node) -> String {
        let start = statement.start_byte();
        let indentation = &self.text[start - statement.start_position().column..start];
        let is_simple = site_kind(statement) == Some(SiteKind::Simple);
        if is_simple || !indentation.trim_start().is_empty() {
            "; ".to_owned()
        } else {
            format!("\n{indentation}")
        }
    }

    fn statements(&mut self, statements: &[Node], block: SiteId) {
        self.nested(|walker| {
            for &statement in statements {
                if walker.dialect.is_script() {
                    walker.declare(statement, Scope::Function);
                }
            }
            for &statement in statements {
                if walker.sites.len() <= MAX_SITES {
                    walker.statement(statement, block);
                }
            }
        });
    }

    fn statement(&mut self, whole: Node, block: SiteId) {
        let node = unlabelled(whole);
        let Some(kind) = site_kind(node) else {
            if is_block(node) {
                self.statements(&children(node), block);
            } else if self.dialect.is_script() {
                self.inner_definitions(node, None, Scope::Function);
            }
            return;
        };
        let is_compound = matches!(kind, SiteKind::Loop | SiteKind::Choice);
        if node.has_error() && !is_compound {
            return;
        }
        let site = self.add_site(kind, node, Some(block));
        let (open, close) = if is_compound {
            self.dialect.around_compound()
        } else {
            ("", "")
        };
        self.insert(whole.start_byte(), open);
        if is_compound {
            self.nested(|walker| walker.parts(node, site));
        } else {
            facts::collect(node, self.text, &mut self.sites[site].facts);
        }
        if kind.is_jump() {
            self.jump(node, site);
        } else {
            if !is_compound {
                let name = self.sites[site].facts.target.clone();
                self.inner_definitions(node, name.as_deref(), Scope::Function);
            }
            if !self.dialect.is_script() && !is_compound {
                self.declare(node, Scope::Function);
            }
            let gap = if self.dialect.is_indented() {
                self.separator(node)
            } else {
                close.to_owned()
            };
            self.insert(node.end_byte(), gap + &self.probe(site));
        }
        self.close(site);
    }

    fn jump(&mut self, node: Node, site: SiteId) {
        let is_return = self.sites[site].kind == SiteKind::Return;
        let variables = self.scopes.visible(false, None);
        if let Some(&value) = children(node).first().filter(|_| is_return)
            && let Some(call) = self.dialect.record_returned(site, &variables)
        {
            self.insert(value.start_byte(), format!(" {call}("));
            self.inner_definitions(value, None, Scope::Function);
            self.insert(value.end_byte(), "))");
        } else {
            let gap = if self.dialect.is_indented() { "; " } else { "" };
            self.insert(node.start_byte(), self.probe(site) + gap);
        }
    }

    /// The header and the bodies of a loop, a choice, or one clause of a choice.
    fn parts(&mut self, node: Node, owner: SiteId) {
        self.declare(node, Scope::Function);
        let bodies = ["body", "consequence", "alternative"].map(|name| field(node, name));
        for child in children(node) {
            let holds_cases = matches!(child.kind(), "switch_block" | "switch_body")
                || is_block(child) && matches!(node.kind(), "switch_statement" | "match_statement");
            let is_clause = matches!(
                child.kind(),
                "else_clause" | "elif_clause" | "case_clause" | "switch_rule"
            );
            if holds_cases || is_clause {
                self.nested(|walker| walker.parts(child, owner));
            } else if let Some(statements) = case_statements(child) {
                self.case(child, &statements, owner);
            } else if bodies.contains(&Some(child))
                || is_block(child)
                || node.kind() == "else_clause"
                || node.kind() == "switch_rule" && child.kind() != "switch_label"
            {
                let is_turn = self.sites[owner].kind == SiteKind::Loop && bodies[0] == Some(child);
                let kind = if is_turn && node.kind() != "else_clause" {
                    SiteKind::LoopBody
                } else {
                    SiteKind::Branch
                };
                let start = self.add_site(kind, node, Some(owner));
                self.block(child, start);
            } else if !child.kind().ends_with("_clause") || child.kind() == "condition_clause" {
                facts::collect(child, self.text, &mut self.sites[owner].facts);
                self.declare(child, Scope::Function);
            }
        }
    }

    fn case(&mut self, case: Node, statements: &[Node], owner: SiteId) {
        let Some(first) = statements.first() else {
            return;
        };
        let start = self.add_site(SiteKind::Branch, case, Some(owner));
        self.insert(first.start_byte(), self.probe(start));
        self.statements(statements, start);
        self.close(start);
    }
}
