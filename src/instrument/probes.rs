//! Where the probes go in the text.

use tree_sitter::Node;

use super::backend::Backend;
use super::plan::{Plan, Tracing};
use super::samples::COUNTERS_PER_LOOP;
use crate::syntax::kinds::{case_statements, is_block, is_plain_value};
use crate::syntax::node::{children, text_of};
use crate::syntax::{Declaration, Edit, Element, Language, Outline, Site, SiteId, SiteKind};

/// The edits that put in every probe of a plan.
pub fn insertions(outline: &Outline, plan: &Plan, backend: &dyn Backend) -> Vec<Edit> {
    let mut writer = Writer {
        outline,
        backend,
        edits: Vec::new(),
        closings: Vec::new(),
    };
    for site in outline.ids() {
        writer.close_before(site);
        writer.count_loop(site, plan);
        if let Some(tracing) = plan.tracing {
            writer.trace(site, tracing);
        }
    }
    writer.close_before(SiteId::MAX);
    writer.edits
}

struct Writer<'a> {
    outline: &'a Outline<'a>,
    backend: &'a dyn Backend,
    edits: Vec<Edit>,
    /// Insertions that wait until the sites within theirs are done, so that those at one offset nest.
    closings: Vec<(SiteId, Edit)>,
}

impl Writer<'_> {
    fn open(&mut self, at: usize, text: impl Into<String>) {
        self.edits.push(Edit::insert(at, text));
    }

    fn close(&mut self, site: SiteId, at: usize, text: impl Into<String>) {
        self.closings.push((site, Edit::insert(at, text)));
    }

    fn close_before(&mut self, next: SiteId) {
        let has_ended = |(site, _): &mut (SiteId, Edit)| self.outline[*site].end <= next;
        while let Some((_, edit)) = self.closings.pop_if(has_ended) {
            self.edits.push(edit);
        }
    }

    fn is_python(&self) -> bool {
        self.outline.syntax.language == Language::Python
    }

    /// What stands between a statement and a probe beside it.
    fn separator(&self, statement: Node) -> String {
        let start = statement.start_byte();
        let before = &self.outline.syntax.text[start - statement.start_position().column..start];
        let is_simple = SiteKind::of_statement(statement).is_some_and(|it| !it.is_compound());
        match self.is_python() {
            false => String::new(),
            true if is_simple || !before.trim_start().is_empty() => "; ".to_owned(),
            true => format!("\n{before}"),
        }
    }

    /// Where a statement starts, with any labels that a `continue` may name.
    fn start_of(&self, mut statement: Node) -> usize {
        while let Some(label) = statement.parent()
            && label.kind() == "labeled_statement"
            && !self.outline.syntax.language.is_native()
        {
            statement = label;
        }
        statement.start_byte()
    }

    /// Makes `code` the first statement of the block that a site starts.
    fn at_start(&mut self, site: SiteId, code: String) {
        let Some(body) = self.outline[site].body else {
            return;
        };
        if self.is_python() {
            if let Some(&first) = children(body).first() {
                self.open(first.start_byte(), code + &self.separator(first));
            }
        } else if case_statements(self.outline[site].node).is_some() {
            self.open(body.start_byte(), code);
        } else if is_block(body) {
            self.open(body.start_byte() + 1, code);
        } else {
            self.open(body.start_byte(), format!("{{{code}"));
            self.close(site, body.end_byte(), "}");
        }
    }

    fn count_loop(&mut self, site: SiteId, plan: &Plan) {
        let Site { kind, node, .. } = self.outline[site];
        let whole = match kind {
            SiteKind::LoopBody => self.outline[site].parent,
            _ => Some(site),
        };
        let Some(number) = plan.loops.iter().position(|it| Some(it.site) == whole) else {
            return;
        };
        let first = COUNTERS_PER_LOOP * number;
        let Some([before, in_body]) = self.backend.count_loop(&plan.loops[number], first) else {
            return;
        };
        if kind == SiteKind::LoopBody {
            self.at_start(site, in_body);
        } else if self.is_python() {
            self.open(node.start_byte(), before + &self.separator(node));
        } else {
            self.open(self.start_of(node), format!("{{{before}"));
            self.close(site, node.end_byte(), "}");
        }
    }

    fn trace(&mut self, site: SiteId, tracing: Tracing) {
        let Site { kind, node, .. } = self.outline[site];
        let variables = recorded(self.outline, site, tracing);
        let element =
            (tracing == Tracing::Everything).then(|| Element::of_site(self.outline, site));
        let element = element
            .flatten()
            .map(|it| text_of(it.node, self.outline.syntax.text));
        let record = self.backend.record(site, &variables, element);
        match kind {
            SiteKind::Entry => self.enter(site, record),
            SiteKind::LoopBody | SiteKind::Branch => self.at_start(site, record),
            SiteKind::Simple => self.close(site, node.end_byte(), self.separator(node) + &record),
            SiteKind::Loop | SiteKind::Choice => {
                let [before, after] = self.backend.around_compound();
                self.open(self.start_of(node), before);
                let gap = self.separator(node);
                self.close(site, node.end_byte(), format!("{after}{gap}{record}"));
            }
            SiteKind::Return | SiteKind::Continue | SiteKind::Break => {
                self.jump(site, &variables, element)
            }
        }
    }

    fn enter(&mut self, site: SiteId, record: String) {
        let Some(body) = self.outline[site].body else {
            return;
        };
        let [prologue, epilogue] = self.backend.frame(site);
        if is_block(body) {
            self.at_start(site, format!("{prologue}{record}"));
            if !epilogue.is_empty() {
                self.close(site, body.end_byte() - 1, epilogue);
            }
        } else {
            // `x => value` becomes `x => { return value }`.
            self.open(body.start_byte(), format!("{{{prologue}{record}return"));
            self.close(site, body.end_byte(), format!("{epilogue}}}"));
        }
    }

    fn jump(&mut self, site: SiteId, variables: &[&Declaration], element: Option<&str>) {
        let Site { kind, node, .. } = self.outline[site];
        let value = match SiteKind::of_statement(node) {
            Some(_) => children(node).into_iter().next(),
            None => Some(node),
        };
        let value = value.filter(|_| kind == SiteKind::Return);
        if let Some(value) = value
            && let Some(call) = self.backend.record_returned(site, variables)
        {
            self.open(value.start_byte(), format!(" {call}("));
            self.close(site, value.end_byte(), "))");
        } else {
            let text = self.outline.syntax.text;
            // A probe must stay on its statement's first line.
            let plain = value.filter(|&it| is_plain_value(it, text));
            let returned = plain.map(|it| text_of(it, text)).or(element);
            let record =
                (self.backend).record(site, variables, returned.filter(|it| !it.contains('\n')));
            self.open(node.start_byte(), record + &self.separator(node));
        }
    }
}

/// The variables that a site's probe can record.
fn recorded<'a>(outline: &'a Outline, site: SiteId, tracing: Tracing) -> Vec<&'a Declaration<'a>> {
    let Site { kind, facts, .. } = &outline[site];
    let with_numbers = tracing == Tracing::Everything
        || matches!(kind, SiteKind::Entry | SiteKind::LoopBody)
        || !facts.calls.is_empty();
    let is_wanted = |it: &&Declaration| {
        with_numbers || !it.is_number || facts.target.as_ref() == Some(&it.name)
    };
    outline.visible(site).filter(is_wanted).collect()
}
