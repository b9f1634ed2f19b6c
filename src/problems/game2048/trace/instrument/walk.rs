//! Walks the statements of a program, and chooses where the probes go.

use tree_sitter::Node;

use super::super::outline::{Outline, SiteId, SiteKind};
use super::dialect::{Dialect, Function, Insertion, Scope};
use super::facts;
use super::kinds::{
    case_statements, is_class, is_plain_value, is_traced_function, site_kind, unlabelled,
};
use super::probes::Probes;
use super::step_tables::wrong_step_table;
use crate::locate::syntax::{children, descend, field, is_block, text_of};

/// Code that is nested deeper than this is left as it is.
const MAX_NESTING: usize = 100;

/// The outline of a program, and the probes to put into its text.
pub fn walk<'a>(
    root: Node,
    text: &'a str,
    dialect: &'a mut dyn Dialect,
) -> Option<(Outline, Vec<Insertion>)> {
    let mut walker = Walker {
        probes: Probes::new(text, dialect),
        nesting: 0,
    };
    if walker.probes.dialect.is_script() {
        let entry = walker.probes.add_site(SiteKind::Entry, root, None);
        walker.statements(&children(root), entry);
        walker.probes.close(entry);
    } else {
        walker.definitions(root, Scope::File);
    }
    // A table outside any function has no site of its own. This one is never hit.
    let table = wrong_step_table(root, text);
    let table = table.map(|it| walker.probes.add_site(SiteKind::Simple, it, None));
    let (mut outline, probes) = walker.probes.finish()?;
    outline.wrong_step_table = table;
    Some((outline, probes))
}

struct Walker<'a> {
    probes: Probes<'a>,
    nesting: usize,
}

impl Walker<'_> {
    /// Runs `visit` one level deeper, and forgets what it declares.
    fn nested(&mut self, visit: impl FnOnce(&mut Self)) {
        if self.nesting < MAX_NESTING && self.probes.has_room() {
            let declared = self.probes.scopes.stack.len();
            self.nesting += 1;
            visit(self);
            self.nesting -= 1;
            self.probes.scopes.stack.truncate(declared);
        }
    }

    /// The members of a file or of a class.
    fn definitions(&mut self, container: Node, scope: Scope) {
        let members = children(container);
        let is_hoisted = self.probes.dialect.hoists_members();
        for &member in members.iter().filter(|_| is_hoisted) {
            self.probes.declare(member, scope);
        }
        for member in members {
            self.inner_definitions(member, None, scope);
            if !is_hoisted {
                self.probes.declare(member, scope);
            }
        }
    }

    /// The functions and classes anywhere in a node that is not itself traced.
    fn inner_definitions(&mut self, node: Node, name: Option<&str>, scope: Scope) {
        descend(node, |inner| {
            if is_traced_function(inner) {
                self.nested(|walker| walker.function(inner, name, scope == Scope::Class));
                return false;
            }
            if let Some(body) = field(inner, "body").filter(|_| is_class(inner)) {
                // A class inside a function cannot use the function's variables.
                if scope != Scope::Function || self.probes.dialect.is_script() {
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
        let Some(body) = field(node, "body") else {
            return;
        };
        let Some(mut function) = self.probes.dialect.function(node, in_class) else {
            return;
        };
        let entry = self.probes.add_site(SiteKind::Entry, node, None);
        let parameters = function.parameters.iter().filter(|it| !it.is_instance);
        self.probes.sites[entry].facts.parameters = parameters.map(|it| it.name.clone()).collect();
        let outer = self.probes.scopes.enter(&mut function);
        self.probes.sites[entry].facts.target = function.name.take().or(name.map(str::to_owned));
        if function.has_this {
            let name = self.probes.sites[entry].facts.target.clone();
            self.probes.methods.extend(name);
        }
        if !is_block(body) {
            self.expression_body(body, entry, &function);
        } else if self.probes.dialect.is_indented() {
            self.block(body, entry);
        } else {
            self.probes.insert(body.start_byte() + 1, function.prologue);
            self.block(body, entry);
            self.probes.insert(body.end_byte() - 1, function.epilogue);
        }
        self.probes.scopes.function = outer;
    }

    /// Makes `=> value` into `=> { return value }`.
    fn expression_body(&mut self, value: Node, entry: SiteId, function: &Function) {
        let start = format!("{{{}{}return", function.prologue, self.probes.probe(entry));
        self.probes.insert(value.start_byte(), start);
        let site = self.probes.add_site(SiteKind::Return, value, Some(entry));
        facts::collect(value, self.probes.text, &mut self.probes.sites[site].facts);
        self.returned(value, site);
        self.probes
            .insert(value.end_byte(), format!("{}}}", function.epilogue));
        self.probes.close(site);
        self.probes.close(entry);
    }

    /// False if the language cannot record a returned value.
    fn returned(&mut self, value: Node, site: SiteId) -> bool {
        let variables = self.probes.scopes.visible(false, None);
        let Some(call) = self.probes.dialect.record_returned(site, &variables) else {
            return false;
        };
        self.probes.insert(value.start_byte(), format!(" {call}("));
        self.inner_definitions(value, None, Scope::Function);
        self.probes.insert(value.end_byte(), "))");
        true
    }

    /// A block or a single statement that is the body of something.
    fn block(&mut self, body: Node, start: SiteId) {
        let probe = self.probes.probe(start);
        if !is_block(body) {
            self.probes.insert(body.start_byte(), format!("{{{probe}"));
            self.statements(&[body], start);
            self.probes.insert(body.end_byte(), "}");
        } else if self.probes.dialect.is_indented() {
            let statements = children(body);
            if let Some(&first) = statements.first() {
                self.probes
                    .insert(first.start_byte(), probe + &self.probes.separator(first));
            }
            self.statements(&statements, start);
        } else {
            self.probes.insert(body.start_byte() + 1, probe);
            self.statements(&children(body), start);
        }
        self.probes.close(start);
    }

    fn statements(&mut self, statements: &[Node], block: SiteId) {
        self.nested(|walker| {
            for &statement in statements {
                if walker.probes.dialect.is_script() {
                    walker.probes.declare(statement, Scope::Function);
                }
            }
            for &statement in statements {
                if walker.probes.has_room() {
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
            } else if self.probes.dialect.is_script() {
                self.inner_definitions(node, None, Scope::Function);
            }
            return;
        };
        let is_compound = matches!(kind, SiteKind::Loop | SiteKind::Choice);
        if node.has_error() && !is_compound {
            return;
        }
        let site = self.probes.add_site(kind, node, Some(block));
        let (open, close) = if is_compound {
            self.probes.dialect.around_compound()
        } else {
            ("", "")
        };
        self.probes.insert(whole.start_byte(), open);
        if is_compound {
            self.nested(|walker| walker.parts(node, site));
        } else {
            facts::collect(node, self.probes.text, &mut self.probes.sites[site].facts);
        }
        if kind.is_jump() {
            self.jump(node, site);
        } else {
            if !is_compound {
                let name = self.probes.sites[site].facts.target.clone();
                self.inner_definitions(node, name.as_deref(), Scope::Function);
            }
            if !self.probes.dialect.is_script() && !is_compound {
                self.probes.declare(node, Scope::Function);
            }
            let facts = &mut self.probes.sites[site].facts;
            facts.is_local = (facts.target.as_ref().or(facts.list_written.as_ref()))
                .is_some_and(|it| self.probes.scopes.is_local(it));
            let gap = if self.probes.dialect.is_indented() {
                self.probes.separator(node)
            } else {
                close.to_owned()
            };
            self.probes
                .insert(node.end_byte(), gap + &self.probes.probe(site));
        }
        self.probes.close(site);
    }

    fn jump(&mut self, node: Node, site: SiteId) {
        let is_return = self.probes.sites[site].kind == SiteKind::Return;
        let value = children(node).into_iter().next().filter(|_| is_return);
        if !value.is_some_and(|value| self.returned(value, site)) {
            let gap = if self.probes.dialect.is_indented() {
                "; "
            } else {
                ""
            };
            let text = self.probes.text;
            let result = value.filter(|&it| is_plain_value(it, text));
            let probe = self
                .probes
                .probe_with(site, result.map(|it| text_of(it, text)));
            self.probes.insert(node.start_byte(), probe + gap);
        }
    }

    /// The header and the bodies of a loop, a choice, or one clause of a choice.
    fn parts(&mut self, node: Node, owner: SiteId) {
        self.probes.declare(node, Scope::Function);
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
                let is_turn =
                    self.probes.sites[owner].kind == SiteKind::Loop && bodies[0] == Some(child);
                let kind = if is_turn && node.kind() != "else_clause" {
                    SiteKind::LoopBody
                } else {
                    SiteKind::Branch
                };
                let start = self.probes.add_site(kind, node, Some(owner));
                self.block(child, start);
            } else if !child.kind().ends_with("_clause") || child.kind() == "condition_clause" {
                let facts = &mut self.probes.sites[owner].facts;
                facts::collect(child, self.probes.text, facts);
                if field(node, "condition") == Some(child) {
                    facts::collect_conditions(child, self.probes.text, facts);
                }
                self.probes.declare(child, Scope::Function);
            }
        }
    }

    fn case(&mut self, case: Node, statements: &[Node], owner: SiteId) {
        let Some(first) = statements.first() else {
            return;
        };
        let start = self.probes.add_site(SiteKind::Branch, case, Some(owner));
        self.probes
            .insert(first.start_byte(), self.probes.probe(start));
        self.statements(statements, start);
        self.probes.close(start);
    }
}
