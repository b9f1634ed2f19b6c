//! A program's statements and variables, and which of its functions call each other.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use super::c::CFamily;
use super::c_types::Definitions;
use super::java::Java;
use super::javascript::JavaScript;
use super::parse::{Language, Syntax};
use super::python::Python;
use super::scopes::{Declaration, Declarations, VariableId};
use super::site::{Site, SiteId, SiteKind};
use super::walk::Walker;

/// The sites of a program in the order of its source, and its variables.
pub struct Outline<'t> {
    pub syntax: &'t Syntax<'t>,
    pub sites: Vec<Site<'t>>,
    pub declarations: Vec<Declaration<'t>>,
    /// The name of each variable.
    pub variables: Vec<String>,
    /// Empty except in C and C++.
    pub c_definitions: Definitions,
    /// The statements that call each name.
    callers: HashMap<String, Vec<SiteId>>,
}

impl<'t> Outline<'t> {
    /// `None` for a program of more than some thousands of statements.
    pub fn of(syntax: &'t Syntax<'t>) -> Option<Self> {
        let text = syntax.text;
        match syntax.language {
            Language::Java => Self::read(syntax, &mut Java { text }),
            Language::JavaScript => Self::read(syntax, &mut JavaScript { text }),
            Language::Python => Self::read(syntax, &mut Python { text }),
            Language::C | Language::Cpp => {
                let mut reader = CFamily::new(syntax);
                let mut outline = Self::read(syntax, &mut reader)?;
                outline.c_definitions = reader.definitions;
                Some(outline)
            }
        }
    }

    /// The outline of a program of which nothing is known.
    pub fn empty(syntax: &'t Syntax<'t>) -> Self {
        Self {
            syntax,
            sites: Vec::new(),
            declarations: Vec::new(),
            variables: Vec::new(),
            c_definitions: Definitions::default(),
            callers: HashMap::new(),
        }
    }

    fn read(syntax: &'t Syntax<'t>, reader: &mut dyn Declarations<'t>) -> Option<Self> {
        let walker = Walker::walk(syntax, reader)?;
        let mut outline = Self {
            sites: walker.sites,
            declarations: walker.scopes.declarations,
            variables: walker.scopes.names,
            ..Self::empty(syntax)
        };
        outline.resolve_calls(&walker.methods);
        Some(outline)
    }

    /// Completes each site's calls, now that all functions are known. `methods` are the program's own.
    fn resolve_calls(&mut self, methods: &HashSet<&str>) {
        let names = self.functions().map(|it| self.function_name(it).to_owned());
        let functions = HashSet::<String>::from_iter(names.filter(|it| !self.is_variable_too(it)));
        for (id, Site { facts, .. }) in self.sites.iter_mut().enumerate() {
            let passed = facts.arguments.iter().filter(|it| functions.contains(*it));
            facts.calls.extend(passed.cloned());
            // `queue.push(x)` does not call the program's own `push(x)`. The dot keeps them apart.
            for name in &facts.methods {
                let is_other = functions.contains(name) && !methods.contains(name.as_str());
                let name = format!("{}{name}", if is_other { "." } else { "" });
                if !facts.calls.contains(&name) {
                    facts.calls.push(name);
                }
            }
            for name in &facts.calls {
                self.callers.entry(name.clone()).or_default().push(id);
            }
        }
    }

    /// Whether a function's name is a variable's too. `const f = () => ...` makes no such variable.
    fn is_variable_too(&self, name: &str) -> bool {
        let defines = |site: SiteId| {
            self[site].kind == SiteKind::Simple
                && self[site].facts.target.as_deref() == Some(name)
                && self.within(site).len() > 1
        };
        self.variable(name).is_some() && !self.ids().any(defines)
    }

    /// The variables that can be read at a site, nearest first.
    pub fn visible(&self, site: SiteId) -> impl Iterator<Item = &Declaration<'t>> {
        self[site].scope.iter().map(|&it| &self.declarations[it])
    }

    pub fn of_kind(&self, kind: SiteKind) -> impl Iterator<Item = SiteId> + Clone {
        self.ids().filter(move |&site| self[site].kind == kind)
    }

    /// The statements that call the function themselves.
    pub fn callers(&self, function: SiteId) -> impl Iterator<Item = SiteId> {
        let callers = self.callers.get(self.function_name(function));
        callers.into_iter().flatten().copied()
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
        self.of_kind(SiteKind::Entry)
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

    /// Whether a `continue` or the like may skip the statement, in the loop that holds it.
    pub fn follows_jump(&self, site: SiteId) -> bool {
        let body = self.enclosing(site, SiteKind::LoopBody);
        body.is_some_and(|body| (body..site).any(|it| self[it].kind.is_jump()))
    }

    /// The statements that pass a test, and those that lead to one through calls.
    pub fn sites_reaching(&self, test: impl Fn(SiteId) -> bool) -> BTreeSet<SiteId> {
        let mut sites = BTreeSet::from_iter(self.ids().filter(|&it| test(it)));
        let functions = BTreeSet::from_iter(sites.iter().map(|&it| self[it].function));
        sites.extend(functions.into_iter().flat_map(|it| self.calls_reaching(it)));
        sites
    }

    /// Whether the code may use a variable. A method uses `this` without naming it.
    pub fn may_use(&self, mut code: Range<SiteId>, variable: VariableId) -> bool {
        let name = &self.variables[variable];
        name == "this" || code.any(|it| self[it].facts.names.contains(name))
    }

    /// Whether a call goes through a variable or a table, to a function that the source does not name.
    pub fn is_indirect(&self, callee: &str) -> bool {
        callee.ends_with([']', ')']) || self.variable(callee).is_some()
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

impl<'t> std::ops::Index<SiteId> for Outline<'t> {
    type Output = Site<'t>;

    fn index(&self, site: SiteId) -> &Site<'t> {
        &self.sites[site]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_outline<T>(language: &str, text: &str, read: impl Fn(&Outline) -> T) -> Option<T> {
        let syntax = Syntax::parse(Language::named(language).unwrap(), text).unwrap();
        Outline::of(&syntax).map(|outline| read(&outline))
    }

    /// The names that are in scope at the first `return`.
    fn names_at_return(language: &str, text: &str) -> String {
        let names = with_outline(language, text, |outline| {
            let site = outline.of_kind(SiteKind::Return).next().unwrap();
            Vec::from_iter(outline.visible(site).map(|it| &*it.name)).join(" ")
        });
        names.unwrap()
    }

    #[test]
    fn deep_and_long_sources_are_bounded() {
        let deep = format!("void f() {{ {} x = 1; }}", "if (x) ".repeat(5000));
        let sum = " + (1".repeat(5000) + &")".repeat(5000);
        for source in [deep, format!("void f() {{ x = 1{sum}; }}")] {
            for language in ["c", "cpp"] {
                assert!(with_outline(language, &source, |it| it.sites.len()).unwrap() < 1000);
            }
        }
        assert!(with_outline("python", &"x = 1\n".repeat(20_000), |_| ()).is_none());
    }

    #[test]
    fn a_table_of_pointers_is_declared_although_the_grammar_cannot_read_it() {
        let text = "void f(int n) { int **rows = new int*[n]; return; }";
        assert_eq!(names_at_return("cpp", text), "rows n");
    }

    #[test]
    fn an_inner_function_sees_only_what_it_may_use() {
        let lambda = |captures: &str| {
            let code =
                format!("void f() {{ int a[9]; auto g = {captures}(int b) {{ return; }}; }}");
            names_at_return("cpp", &code)
        };
        assert_eq!([lambda("[&]"), lambda("[]")], ["b a", "b"]);
        let java =
            "class A { static int n, m; static void f() { int m = 0; g(x -> { return; }); } }";
        assert_eq!(names_at_return("java", java), "x n");
    }

    #[test]
    fn a_function_is_called_when_it_is_passed_but_not_by_a_method_of_its_name() {
        let is_called = |language: &str, code: &str| {
            with_outline(language, code, |outline| {
                let mut functions = outline.functions();
                let push = functions.find(|&it| outline.function_name(it) == "push");
                outline.callers(push.unwrap()).next().is_some()
            })
            .unwrap()
        };
        assert!(is_called("python", "def push(a):\n pass\nmap(push, b)\n"));
        assert!(!is_called("cpp", "void push() { queue.push(1); }"));
        assert!(is_called("cpp", "struct A { void push() { a.push(); } };"));
    }

    #[test]
    fn a_variable_is_local_unless_the_function_takes_it_from_outside() {
        for (language, code, is_local) in [
            ("python", "def f():\n x = 1\n", true),
            ("python", "def f():\n global x\n x = 1\n", false),
            ("javascript", "function f() { let x; x = 1 }", true),
            ("javascript", "function f() { x = 1 }", false),
            ("cpp", "void f() { int x; x = 1; }", true),
            ("cpp", "void f(int &x) { x = 1; }", false),
        ] {
            let found = with_outline(language, code, |it| it.sites.last().unwrap().facts.is_local);
            assert_eq!(found, Some(is_local), "{code}");
        }
    }

    #[test]
    fn only_plain_locals_without_a_value_are_unset() {
        let text = "int g; void f() { int a, b = 1, c[2][2], *p, h(); static int s; ll d; vector<int> v; }";
        let unset = with_outline("cpp", text, |outline| {
            let unset = outline
                .declarations
                .iter()
                .filter(|it| it.unset_until.is_some());
            Vec::from_iter(unset.map(|it| it.name.clone()))
        });
        assert_eq!(unset.unwrap(), ["a", "c", "d"]);
    }

    #[test]
    fn a_python_function_may_end_in_a_korean_comment() {
        let lines = with_outline("python", "def f():\n    x = 1  # 하나\nf()\n", |outline| {
            Vec::from_iter(outline.sites.iter().map(|site| site.line))
        });
        assert_eq!(lines.unwrap(), [1, 1, 2, 3]);
    }
}
