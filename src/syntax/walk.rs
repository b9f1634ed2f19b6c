//! Walks the statements of a program, and numbers its sites.

use std::collections::HashSet;

use tree_sitter::Node;

use super::facts::{self, Facts};
use super::kinds::{case_statements, is_block, is_class, is_outlined_function, unlabelled};
use super::node::{children, descend, field, line_of};
use super::parse::{Language, Syntax};
use super::scopes::{Declarations, Level, Scopes};
use super::site::{Site, SiteId, SiteKind};

/// A larger program gets no outline.
const MAX_SITES: usize = 4000;
/// Code that is nested deeper than this has no sites.
const MAX_NESTING: usize = 100;

/// What a walk has found so far.
pub struct Walker<'t, 'd> {
    pub sites: Vec<Site<'t>>,
    pub scopes: Scopes<'t>,
    /// The names of the functions that are called on an object.
    pub methods: HashSet<&'t str>,
    language: Language,
    text: &'t str,
    reader: &'d mut dyn Declarations<'t>,
    nesting: usize,
}

impl<'t, 'd> Walker<'t, 'd> {
    /// `None` if the program is too large.
    pub fn walk(syntax: &'t Syntax<'t>, reader: &'d mut dyn Declarations<'t>) -> Option<Self> {
        let mut walker = Self {
            sites: Vec::new(),
            scopes: Scopes::new(),
            methods: HashSet::new(),
            language: syntax.language,
            text: syntax.text,
            reader,
            nesting: 0,
        };
        let root = syntax.root();
        if syntax.language.is_script() {
            let entry = walker.open(SiteKind::Entry, root, None);
            walker.statements(&children(root), entry);
            walker.close(entry);
        } else {
            walker.members(root, Level::File);
        }
        walker.has_room().then_some(walker)
    }

    fn has_room(&self) -> bool {
        self.sites.len() <= MAX_SITES
    }

    fn open(&mut self, kind: SiteKind, node: Node<'t>, parent: Option<SiteId>) -> SiteId {
        let id = self.sites.len();
        self.sites.push(Site {
            kind,
            node,
            body: None,
            header: Vec::new(),
            line: line_of(node),
            function: parent.map_or(id, |parent| self.sites[parent].function),
            parent,
            end: id + 1,
            scope: self.scopes.visible(),
            facts: Facts::default(),
        });
        id
    }

    fn close(&mut self, site: SiteId) {
        self.sites[site].end = self.sites.len();
    }

    fn declare(&mut self, node: Node<'t>, level: Level) {
        self.scopes.declare(self.reader.variables(node, level));
    }

    fn describe(&mut self, site: SiteId, code: Node<'t>) {
        self.sites[site].header.push(code);
        facts::collect(code, self.text, &mut self.sites[site].facts);
    }

    /// Runs `visit` one level deeper, and forgets what it declares.
    fn nested(&mut self, visit: impl FnOnce(&mut Self)) {
        if self.nesting < MAX_NESTING && self.has_room() {
            let declared = self.scopes.stack.len();
            self.nesting += 1;
            visit(self);
            self.nesting -= 1;
            self.scopes.stack.truncate(declared);
        }
    }

    /// The members of a file or of a class.
    fn members(&mut self, container: Node<'t>, level: Level) {
        let members = children(container);
        // A Java method sees the members that are declared after it.
        let is_hoisted = self.language == Language::Java;
        for &member in members.iter().filter(|_| is_hoisted) {
            self.declare(member, level);
        }
        for member in members {
            self.definitions(member, None, level);
            if !is_hoisted {
                self.declare(member, level);
            }
        }
    }

    /// The functions and classes anywhere in a node. `name` serves a function that has none.
    fn definitions(&mut self, node: Node<'t>, name: Option<&str>, level: Level) {
        descend(node, |inner| {
            let body = field(inner, "body").filter(|_| is_class(inner));
            if is_outlined_function(inner) {
                self.nested(|walker| walker.function(inner, name, level));
            } else if let Some(body) = body.or((inner.kind() == "class_body").then_some(inner)) {
                let level = match inner.kind() {
                    "namespace_definition" => Level::File,
                    _ => Level::Class,
                };
                self.nested(|walker| walker.members(body, level));
            } else {
                return !inner.is_error();
            }
            false
        });
    }

    fn function(&mut self, node: Node<'t>, name: Option<&str>, level: Level) {
        let (Some(body), Some(function)) = (field(node, "body"), self.reader.function(node, level))
        else {
            return;
        };
        let facts = Facts {
            target: function.name.or(name).map(str::to_owned),
            parameters: (function.parameters.iter().map(|it| it.name.clone())).collect(),
            ..Facts::default()
        };
        self.methods
            .extend(function.name.filter(|_| function.is_method));
        let outer = self.scopes.enter(function);
        let entry = self.open(SiteKind::Entry, node, None);
        self.sites[entry].facts = facts;
        if is_block(body) {
            self.block(body, entry);
        } else {
            // In `x => value`, the value stands for a `return`.
            self.sites[entry].body = Some(body);
            let site = self.open(SiteKind::Return, body, Some(entry));
            self.describe(site, body);
            self.definitions(body, None, Level::Function);
            self.close(site);
            self.close(entry);
        }
        self.scopes.function = outer;
    }

    /// A block or a single statement that is the body of something.
    fn block(&mut self, body: Node<'t>, start: SiteId) {
        self.sites[start].body = Some(body);
        match is_block(body) {
            true => self.statements(&children(body), start),
            false => self.statements(&[body], start),
        }
        self.close(start);
    }

    fn statements(&mut self, statements: &[Node<'t>], block: SiteId) {
        self.nested(|walker| {
            // In a script, a function may use a name that is declared after it.
            for &statement in statements {
                if walker.language.is_script() {
                    walker.declare(statement, Level::Function);
                }
            }
            for &statement in statements {
                if walker.has_room() {
                    walker.statement(unlabelled(statement), block);
                }
            }
        });
    }

    fn statement(&mut self, node: Node<'t>, block: SiteId) {
        let Some(kind) = SiteKind::of_statement(node) else {
            if is_block(node) || node.kind().starts_with("preproc_") {
                self.statements(&children(node), block);
            } else if node.kind() != "function_definition" || self.language.is_script() {
                self.definitions(node, None, Level::Function);
            }
            return;
        };
        if node.has_error() && !kind.is_compound() {
            return;
        }
        let site = self.open(kind, node, Some(block));
        if kind.is_compound() {
            self.nested(|walker| walker.parts(node, site));
        } else {
            self.describe(site, node);
            let name = self.sites[site].facts.target.clone();
            self.definitions(node, name.as_deref(), Level::Function);
        }
        if kind == SiteKind::Simple && !self.language.is_script() {
            self.declare(node, Level::Function);
            self.sites[site].scope = self.scopes.visible();
        }
        let facts = &mut self.sites[site].facts;
        let written = facts.target.as_ref().or(facts.list_written.as_ref());
        facts.is_local = !kind.is_jump() && written.is_some_and(|it| self.scopes.is_local(it));
        self.close(site);
    }

    /// The header and the bodies of a loop, a choice, or one clause of a choice.
    fn parts(&mut self, node: Node<'t>, owner: SiteId) {
        self.declare(node, Level::Function);
        let bodies = ["body", "consequence", "alternative"].map(|name| field(node, name));
        for child in children(node) {
            let holds_cases = matches!(child.kind(), "switch_block" | "switch_body")
                || is_block(child) && matches!(node.kind(), "switch_statement" | "match_statement");
            let is_clause = matches!(
                child.kind(),
                "else_clause"
                    | "elif_clause"
                    | "case_clause"
                    | "switch_rule"
                    | "catch_clause"
                    | "except_clause"
                    | "finally_clause"
            );
            if holds_cases || is_clause {
                self.nested(|walker| walker.parts(child, owner));
            } else if let Some(statements) = case_statements(child) {
                if let Some(&first) = statements.first() {
                    let start = self.open(SiteKind::Branch, child, Some(owner));
                    self.sites[start].body = Some(first);
                    self.statements(&statements, start);
                    self.close(start);
                }
            } else if bodies.contains(&Some(child))
                || is_block(child)
                || node.kind() == "else_clause"
                || node.kind() == "switch_rule" && child.kind() != "switch_label"
            {
                let is_repeated = self.sites[owner].kind == SiteKind::Loop
                    && bodies[0] == Some(child)
                    && node.kind() != "else_clause";
                let kind = match is_repeated {
                    true => SiteKind::LoopBody,
                    false => SiteKind::Branch,
                };
                let start = self.open(kind, node, Some(owner));
                self.block(child, start);
            } else if !child.kind().ends_with("_clause") || child.kind() == "condition_clause" {
                self.describe(owner, child);
                if field(node, "condition") == Some(child) {
                    facts::collect_conditions(child, self.text, &mut self.sites[owner].facts);
                }
                self.declare(child, Level::Function);
            }
        }
    }
}
