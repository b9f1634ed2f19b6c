//! Numbers the sites of a program, and writes the probe of each into its text.

use std::collections::HashSet;

use tree_sitter::Node;

use super::super::facts::Facts;
use super::super::outline::{Outline, RETURNED, RETURNED_ID, Site, SiteId, SiteKind};
use super::dialect::{Dialect, Insertion, Scope};
use super::kinds::site_kind;
use super::scopes::Scopes;
use crate::locate::syntax::line_of;

/// A program with more sites than this is not traced.
const MAX_SITES: usize = 4000;

/// The sites so far, and the text to insert for them.
pub struct Probes<'a> {
    pub text: &'a str,
    pub dialect: &'a mut dyn Dialect,
    pub sites: Vec<Site>,
    pub scopes: Scopes,
    /// The functions that are called on an object.
    pub methods: HashSet<String>,
    edits: Vec<Insertion>,
}

impl<'a> Probes<'a> {
    pub fn new(text: &'a str, dialect: &'a mut dyn Dialect) -> Self {
        let mut scopes = Scopes::default();
        scopes.number(RETURNED);
        Self {
            text,
            dialect,
            sites: Vec::new(),
            scopes,
            methods: HashSet::new(),
            edits: Vec::new(),
        }
    }

    pub fn has_room(&self) -> bool {
        self.sites.len() <= MAX_SITES
    }

    pub fn finish(self) -> Option<(Outline, Vec<Insertion>)> {
        let has_room = self.has_room();
        let mut outline = Outline::new(self.sites, self.scopes.names);
        resolve_calls(&mut outline, &self.methods);
        for site in outline.ids() {
            outline.sites[site].facts.doubles |= adds_equal_tiles(&outline, site);
            let list = appended_rows(&outline, site).cloned();
            outline.sites[site].facts.shares.extend(list);
            if !self.dialect.has_references() {
                outline.sites[site].facts.shares.clear();
            }
        }
        has_room.then_some((outline, self.edits))
    }

    pub fn add_site(&mut self, kind: SiteKind, node: Node, parent: Option<SiteId>) -> SiteId {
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

    pub fn close(&mut self, site: SiteId) {
        self.sites[site].end = self.sites.len();
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.edits.push((at, text.into()));
    }

    pub fn probe(&self, site: SiteId) -> String {
        self.probe_with(site, None)
    }

    /// `result` is the code of a value that is about to be returned.
    pub fn probe_with(&self, site: SiteId, result: Option<&str>) -> String {
        let Site { kind, facts, .. } = &self.sites[site];
        // One of the numbers may tell the direction of a move.
        let with_numbers =
            matches!(kind, SiteKind::Entry | SiteKind::LoopBody) || !facts.calls.is_empty();
        let mut variables = self.scopes.visible(with_numbers, facts.target.as_deref());
        let result = result.map(|it| self.dialect.record_value(it));
        variables.extend(result.as_deref().map(|code| (RETURNED_ID, code)));
        self.dialect.probe(site, &variables)
    }

    pub fn declare(&mut self, node: Node, scope: Scope) {
        let variables = self.dialect.declared(node, scope, &mut self.edits);
        self.scopes.declare(variables);
    }

    /// What stands between a Python statement and a probe beside it.
    pub fn separator(&self, statement: Node) -> String {
        let start = statement.start_byte();
        let indentation = &self.text[start - statement.start_position().column..start];
        let is_simple = site_kind(statement) == Some(SiteKind::Simple);
        if is_simple || !indentation.trim_start().is_empty() {
            "; ".to_owned()
        } else {
            format!("\n{indentation}")
        }
    }
}

/// As in `if (first == second) line.add(first + second);`.
fn adds_equal_tiles(outline: &Outline, site: SiteId) -> bool {
    let facts = &outline[site].facts;
    let test = outline.guard(site).and_then(|it| outline[it].parent);
    let is_stored = facts.stores_cell || facts.appends;
    let is_added_to = facts.target.is_some() && facts.overwrites.is_empty() && !facts.compares;
    (facts.adds && (is_stored || is_added_to) || facts.adds_one && is_stored)
        && test.is_some_and(|it| outline[it].facts.equates)
}

/// Completes each site's calls, now that all functions are known. `methods` are the program's own.
fn resolve_calls(outline: &mut Outline, methods: &HashSet<String>) {
    let functions = outline.functions().map(|it| outline.function_name(it));
    let mut functions = HashSet::<String>::from_iter(functions.map(str::to_owned));
    functions.retain(|name| !is_reused(outline, name));
    for Site { facts, .. } in &mut outline.sites {
        let passed = facts.arguments.iter().filter(|it| functions.contains(*it));
        facts.calls.extend(passed.cloned());
        // `queue.push(tile)` does not call the program's own `push(board)`. The dot keeps them apart.
        for name in &facts.methods {
            let is_other = functions.contains(name) && !methods.contains(name);
            let dot = if is_other { "." } else { "" };
            let name = format!("{dot}{name}");
            if !facts.calls.contains(&name) {
                facts.calls.push(name);
            }
        }
    }
}

/// Whether a function's name is a variable's too. `const f = () => ...` makes no such variable.
fn is_reused(outline: &Outline, name: &str) -> bool {
    let defines = |site: &Site| {
        let mut inner = outline.sites.iter().filter(|it| it.line == site.line);
        site.kind == SiteKind::Simple && inner.any(|it| it.kind == SiteKind::Entry)
    };
    let mut setters = outline.sites.iter();
    outline.variable(name).is_some()
        && !setters.any(|it| it.facts.target.as_deref() == Some(name) && defines(it))
}

/// The `a` of `for row in a: b.append(row)`.
fn appended_rows(outline: &Outline, site: SiteId) -> Option<&String> {
    let facts = &outline[site].facts;
    let header = &outline[outline[outline[site].parent?].parent?];
    match &header.facts.names[..] {
        [row, list] if header.kind == SiteKind::Loop && facts.appends && facts.calls.len() == 1 => {
            let is_alone = header.end == site + 1 && outline[site].parent == Some(site - 1);
            (is_alone && facts.arguments.contains(row)).then_some(list)
        }
        _ => None,
    }
}
