//! What the source says about each place where a traced copy can record its variables.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use super::facts::Facts;

/// An index into `Outline::sites`.
pub type SiteId = usize;
/// An index into `Outline::variables`. Variables of the same name share one.
pub type VariableId = usize;

/// The variable that stands for what a function returns. In C, C++ and Java, it is recorded only for
/// a literal or the result of an operator.
pub const RETURNED: &str = "return";
pub const RETURNED_ID: VariableId = 0;

/// Where a site records: at the start of a block, after a statement, or before a jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SiteKind {
    /// The start of a function.
    Entry,
    /// The start of each turn of a loop.
    LoopBody,
    /// The start of one branch of a choice.
    Branch,
    /// After a statement that holds no other.
    Simple,
    Loop,
    /// After an `if`, a `switch` or a `try`.
    Choice,
    Return,
    Continue,
    Break,
}

impl SiteKind {
    pub fn is_jump(self) -> bool {
        matches!(self, Self::Return | Self::Continue | Self::Break)
    }
}

/// One place where the traced copy can record.
#[derive(Clone, Debug)]
pub struct Site {
    pub kind: SiteKind,
    pub line: u32,
    /// The entry of the function that holds it.
    pub function: SiteId,
    /// A statement's parent is the start of its block, and a block's is its statement.
    pub parent: Option<SiteId>,
    /// The sites within it are numbered from its own number up to this one.
    pub end: SiteId,
    /// An entry's `target` is the function's name.
    pub facts: Facts,
}

/// The sites of a program in the order of its source, and the names of its variables.
#[derive(Debug, Default)]
pub struct Outline {
    pub sites: Vec<Site>,
    pub variables: Vec<String>,
    /// A table of the directions' steps that lacks one of the four.
    pub wrong_step_table: Option<SiteId>,
    /// The statements that call each name.
    calls: OnceCell<HashMap<String, Vec<SiteId>>>,
    merging: OnceCell<BTreeSet<SiteId>>,
}

impl Outline {
    pub fn new(sites: Vec<Site>, variables: Vec<String>) -> Self {
        Self {
            sites,
            variables,
            ..Self::default()
        }
    }

    pub fn ids(&self) -> Range<SiteId> {
        0..self.sites.len()
    }

    /// The site and all that it holds.
    pub fn within(&self, site: SiteId) -> Range<SiteId> {
        site..self.sites[site].end
    }

    /// The sites of a function, without those of the functions that it defines.
    pub fn own_sites(&self, function: SiteId) -> impl Iterator<Item = SiteId> + Clone {
        self.within(function)
            .filter(move |&it| self[it].function == function)
    }

    /// From the site's parent out to its function's entry.
    pub fn ancestors(&self, site: SiteId) -> impl Iterator<Item = SiteId> {
        std::iter::successors(self[site].parent, |&outer| self[outer].parent)
    }

    pub fn enclosing(&self, site: SiteId, kind: SiteKind) -> Option<SiteId> {
        self.ancestors(site).find(|&outer| self[outer].kind == kind)
    }

    pub fn variable(&self, name: &str) -> Option<VariableId> {
        self.variables.iter().position(|it| it == name)
    }

    pub fn function_name(&self, site: SiteId) -> &str {
        let entry = &self[self[site].function];
        entry.facts.target.as_deref().unwrap_or_default()
    }

    pub fn functions(&self) -> impl Iterator<Item = SiteId> {
        self.ids()
            .filter(|&site| self[site].kind == SiteKind::Entry)
    }

    /// False for a statement of a function that nothing names, such as one left from debugging.
    pub fn is_used(&self, site: SiteId) -> bool {
        let name = self.function_name(site);
        let mut names = self.sites.iter().flat_map(|it| &it.facts.reads);
        self.is_in_main(site) || names.any(|it| it == name)
    }

    /// Whether a site is in `main`, or outside any function.
    pub fn is_in_main(&self, site: SiteId) -> bool {
        matches!(self.function_name(site), "" | "main")
    }

    /// Whether the function that holds a site leads to its own next call.
    pub fn is_recursive(&self, site: SiteId) -> bool {
        !self.recursive_calls(self[site].function).is_empty()
    }

    /// Whether a statement doubles a value under a condition.
    pub fn is_merge(&self, site: SiteId) -> bool {
        let Site { kind, facts, .. } = &self[site];
        let is_guarded = self.enclosing(site, SiteKind::Branch).is_some()
            || facts.stores_cell && self.follows_jump(site);
        facts.doubles && matches!(kind, SiteKind::Simple | SiteKind::Return) && is_guarded
    }

    /// Whether a `continue` or the like may skip the statement, in the loop that holds it.
    pub fn follows_jump(&self, site: SiteId) -> bool {
        let body = self.enclosing(site, SiteKind::LoopBody);
        body.is_some_and(|body| (body..site).any(|it| self[it].kind.is_jump()))
    }

    /// How many blocks merge.
    pub fn merge_count(&self) -> usize {
        let merges = self.ids().filter(|&it| self.is_merge(it));
        BTreeSet::from_iter(merges.map(|it| self[it].parent)).len()
    }

    /// Whether the function that holds a site doubles a value anywhere.
    pub fn function_merges(&self, site: SiteId) -> bool {
        let mut sites = self.within(self[site].function);
        sites.any(|it| self[it].facts.doubles)
    }

    /// The statements that merge, and those that lead to one through calls.
    pub fn merging_sites(&self) -> &BTreeSet<SiteId> {
        self.merging.get_or_init(|| {
            // A program that counts equal tiles merges them under no test.
            let has_test = self.ids().any(|it| self.is_merge(it));
            self.sites_reaching(|it| self.is_merge(it) || !has_test && self[it].facts.doubles)
        })
    }

    /// The statements that pass a test, and those that lead to one through calls.
    pub fn sites_reaching(&self, test: impl Fn(SiteId) -> bool) -> BTreeSet<SiteId> {
        let mut sites = BTreeSet::from_iter(self.ids().filter(|&it| test(it)));
        let functions = BTreeSet::from_iter(sites.iter().map(|&it| self[it].function));
        sites.extend(functions.into_iter().flat_map(|it| self.calls_reaching(it)));
        sites
    }

    /// Whether the code merges, itself or through calls.
    pub fn reaches_merge(&self, code: Range<SiteId>) -> bool {
        self.merging_sites().range(code).next().is_some()
    }

    /// Whether the code may use a variable. A method uses `this` without naming it.
    pub fn may_use(&self, mut code: Range<SiteId>, variable: VariableId) -> bool {
        let name = &self.variables[variable];
        name == "this" || code.any(|it| self[it].facts.names.contains(name))
    }

    /// Whether the code doubles or stores a tile under a condition, which turning and copying never do.
    pub fn merges(&self, mut sites: Range<SiteId>) -> bool {
        sites.any(|site| {
            (self[site].facts.doubles || self[site].facts.stores_cell) && self.guard(site).is_some()
        })
    }

    /// Whether a call goes through a variable or a table, to a function that the source does not name.
    pub fn is_indirect(&self, callee: &str) -> bool {
        callee.ends_with([']', ')']) || self.variable(callee).is_some()
    }

    /// The statements that call the function themselves.
    pub fn callers(&self, function: SiteId) -> impl Iterator<Item = SiteId> {
        let calls = self.calls.get_or_init(|| {
            let mut calls: HashMap<String, Vec<SiteId>> = HashMap::new();
            for site in self.ids() {
                for name in &self[site].facts.calls {
                    calls.entry(name.clone()).or_default().push(site);
                }
            }
            calls
        });
        calls
            .get(self.function_name(function))
            .into_iter()
            .flatten()
            .copied()
    }

    /// Whether the code calls any of the program's own functions.
    pub fn calls_own_function(&self, code: Range<SiteId>) -> bool {
        let mut calls = self.functions().flat_map(|it| self.callers(it));
        calls.any(|it| code.contains(&it))
    }

    /// The statements that call the function, directly or through other functions.
    pub fn calls_reaching(&self, function: SiteId) -> Vec<SiteId> {
        let mut waiting = vec![function];
        let mut seen = HashSet::from([self.function_name(function)]);
        let mut calls = BTreeSet::new();
        while let Some(callee) = waiting.pop() {
            for call in self.callers(callee) {
                calls.insert(call);
                waiting.extend(seen.insert(self.function_name(call)).then_some(call));
            }
        }
        Vec::from_iter(calls)
    }

    /// The statements of a function that lead to its own next call.
    pub fn recursive_calls(&self, function: SiteId) -> Vec<SiteId> {
        let mut calls = self.calls_reaching(function);
        calls.retain(|&call| self[call].function == function);
        calls
    }

    /// The choice that a branch belongs to, or else the site itself.
    pub fn choice_of(&self, test: SiteId) -> SiteId {
        let choice = self[test]
            .parent
            .filter(|_| self[test].kind == SiteKind::Branch);
        choice.unwrap_or(test)
    }

    /// The `if` whose branch the statement is directly in.
    pub fn guard(&self, site: SiteId) -> Option<SiteId> {
        self[site]
            .parent
            .filter(|&block| self[block].kind == SiteKind::Branch)
    }
}

impl std::ops::Index<SiteId> for Outline {
    type Output = Site;

    fn index(&self, site: SiteId) -> &Site {
        &self.sites[site]
    }
}
