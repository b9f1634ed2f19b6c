//! From the events of a run to its steps, calls and loops.
//!
//! A probe fires after a statement or at the start of a block. So the tests of an `if` that failed
//! have no event, and are worked out here from the branch that was taken.

use std::sync::LazyLock;

use regex_lite::Regex;
use tree_sitter::Node;

use super::far_elements::State;
use super::trace::{Call, Change, Repeat, Scope, Step, Trace, ValueId, changes, value_in};
use crate::instrument::{Event, Value};
use crate::model::{Ending, Run};
use crate::syntax::kinds::is_block;
use crate::syntax::node::{children, line_of, text_of, unwrapped};
use crate::syntax::{Element, Language, Outline, RETURNED_ID, SiteId, SiteKind, VariableId};

use crate::text::pattern;

/// A program that crashes deeper than this may have run out of stack, and lost its last events.
const MAX_SAFE_DEPTH: usize = 100;

static EXIT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^([\w.:]*(exit|quit)\s*\(|raise\s+SystemExit)"));

/// A call that has not returned.
#[derive(Default)]
struct Frame {
    depth: usize,
    function: SiteId,
    call: usize,
    /// Its last event's site, and all the variables there.
    site: Option<SiteId>,
    variables: Scope,
    /// The variables that were declared without a value and have not been used since.
    unset: Vec<VariableId>,
    /// The loops that it is in, each with its index in `Trace::repeats`.
    loops: Vec<(SiteId, usize)>,
    /// The calls that it has made since its last event.
    callees: Vec<usize>,
}

pub struct Timeline<'a> {
    outline: &'a Outline<'a>,
    values: &'a [Value],
    elements: Vec<Option<Element<'a>>>,
    trace: Trace,
    frames: Vec<Frame>,
    last_hit: usize,
    /// How many more starts of each function are sure to be recorded.
    starts_left: Vec<usize>,
}

impl<'a> Timeline<'a> {
    /// At least the first `per_site` hits of each site have events.
    pub fn new(outline: &'a Outline<'a>, values: &'a [Value], per_site: usize) -> Self {
        // A script's start has no event, and its first statement may call a function.
        let is_script = outline.syntax.language.is_script();
        Self {
            outline,
            values,
            elements: outline
                .ids()
                .map(|it| Element::of_site(outline, it))
                .collect(),
            trace: Trace {
                calls: Vec::from_iter(is_script.then(Call::default)),
                ..Trace::default()
            },
            frames: Vec::from_iter(is_script.then(Frame::default)),
            last_hit: 0,
            starts_left: vec![per_site; outline.sites.len()],
        }
    }

    pub fn add(&mut self, event: &Event) {
        let skipped = event.hit.saturating_sub(self.last_hit + 1);
        self.last_hit = event.hit;
        let mut frame = self.take_frame(event, skipped > 0);
        self.end_callees(&mut frame, Some(event.site).filter(|_| skipped == 0));
        self.follow_loops(&mut frame, event.site);

        let last = self.trace.steps.last();
        let earlier = Step {
            call: frame.call,
            variables: self.shown(&frame),
            input_read: last.map_or(0, |it| it.input_read),
            output_written: last.map_or(0, |it| it.output_written),
            ..Step::default()
        };
        let previous = frame.site.replace(event.site);
        let changed = self.update_variables(&mut frame, event, previous);
        let step = Step {
            line: self.outline[event.site].line,
            call: frame.call,
            variables: self.shown(&frame),
            changed,
            returned: self.returned(event),
            stored: self.stored(event),
            input_read: event.input_read.max(earlier.input_read),
            output_written: event.output_written.max(earlier.output_written),
            skipped,
        };
        self.frames.push(frame);

        let has_effect = !step.changed.is_empty()
            || step.input_read > earlier.input_read
            || step.output_written > earlier.output_written;
        let mut lines = self.lines_before(event.site, previous);
        if skipped > 0 || lines.is_empty() && has_effect {
            lines = vec![step.line];
        }
        let Some(line) = lines.pop() else { return };
        for line in lines {
            self.push(
                Step {
                    line,
                    ..earlier.clone()
                },
                event.site,
            );
        }
        self.push(Step { line, ..step }, event.site);
    }

    /// A statement that ends the program has no event.
    pub fn add_last_line(&mut self, run: &Run) {
        let (Some(frame), Some(last)) = (self.frames.last(), self.trace.steps.last()) else {
            return;
        };
        let next = frame.site.and_then(|it| self.statement_after(it));
        let exits = |&it: &Node| EXIT.is_match(text_of(it, self.outline.syntax.text));
        let line = match (&run.crash, run.ending) {
            (Some(crash), _) if crash.line.is_some() => crash.line,
            (_, Ending::Crashed(_)) if self.frames.len() < MAX_SAFE_DEPTH => next.map(line_of),
            (_, Ending::Clean | Ending::ExitCode(_)) => next.filter(exits).map(line_of),
            _ => None,
        };
        let Some(line) = line else { return };
        let holds_line = |it: &&Frame| self.outline[it.function].lines().contains(&line);
        let frame = self.frames.iter().rfind(holds_line).unwrap_or(frame);
        self.trace.steps.push(Step {
            line,
            call: frame.call,
            variables: self.shown(frame),
            input_read: last.input_read,
            output_written: run.stdout.len(),
            ..Step::default()
        });
    }

    pub fn finish(mut self) -> Trace {
        self.leave_frames(0);
        self.trace
    }

    /// The statement that starts next, if it is in the same block.
    fn statement_after(&self, site: SiteId) -> Option<Node<'a>> {
        let site = &self.outline[site];
        match site.body {
            Some(body) if is_block(body) => children(body).first().copied(),
            Some(statement) => Some(statement),
            None if site.kind.is_jump() => None,
            None => {
                let block = site
                    .node
                    .parent()
                    .filter(|&it| is_block(it) || it.parent().is_none())?;
                children(block)
                    .into_iter()
                    .find(|it| it.start_byte() > site.node.start_byte())
            }
        }
    }

    fn returned(&self, event: &Event) -> Option<ValueId> {
        let site = Some(&self.outline[event.site]).filter(|it| it.kind == SiteKind::Return)?;
        let variable = || {
            let name = text_of(
                unwrapped(site.node.named_child(0)?),
                self.outline.syntax.text,
            );
            value_in(&event.variables, self.outline.variable(name)?)
        };
        let value = value_in(&event.variables, RETURNED_ID).or_else(variable);
        value.filter(|&it| self.values[it] != Value::Unknown)
    }

    fn stored(&self, event: &Event) -> Option<(String, ValueId)> {
        let value = value_in(&event.variables, RETURNED_ID)?;
        if self.outline[event.site].kind != SiteKind::Simple || self.values[value] == Value::Unknown
        {
            return None;
        }
        let state = State {
            outline: self.outline,
            values: self.values,
            variables: &event.variables,
        };
        Some((state.far_name(self.elements[event.site].as_ref()?)?, value))
    }

    /// Ends the calls that have returned, and takes the event's own off the stack.
    fn take_frame(&mut self, event: &Event, follows_gap: bool) -> Frame {
        let site = &self.outline[event.site];
        let is_start = site.kind == SiteKind::Entry;
        let is_in_script = self.outline.syntax.language.is_script() && site.function == 0;
        let depth = if is_in_script { 0 } else { event.depth };
        let latest = self.frames.last().map(|it| it.variables.clone());
        let has_returned = |frame: &Frame| {
            let is_other = is_start || frame.function != site.function;
            frame.depth > depth
                || frame.depth == depth && is_other
                // Within the gap, it may have returned and been called again.
                || follows_gap && self.starts_left[frame.function] == 0
        };
        let kept = self.frames.iter().position(has_returned);
        self.leave_frames(kept.unwrap_or(self.frames.len()));
        if let Some(frame) = self.frames.pop_if(|it| it.depth == depth) {
            return frame;
        }

        let left = &mut self.starts_left[site.function];
        *left = left.saturating_sub(usize::from(is_start));
        let (call, first_step) = (self.trace.calls.len(), self.trace.steps.len());
        self.trace.calls.push(Call {
            function: self.outline.function_name(event.site).to_owned(),
            caller: self.frames.last().map(|it| it.call),
            called_from: None,
            level: self.frames.len(),
            steps: first_step..first_step,
            has_start: is_start,
        });
        if let Some(caller) = self.frames.last_mut() {
            caller.callees.push(call);
        }
        Frame {
            depth,
            function: site.function,
            call,
            variables: match latest {
                Some(latest) if follows_gap && !is_start => latest,
                // A generator goes on with the variables that it had.
                Some(_) if !is_start => event.variables.clone(),
                _ => Scope::new(),
            },
            ..Frame::default()
        }
    }

    fn leave_frames(&mut self, kept: usize) {
        for mut frame in self.frames.split_off(kept) {
            let end = self.trace.steps.len();
            // In some languages, a `return` has its event before the calls in it.
            let site = frame
                .site
                .filter(|&it| self.outline[it].kind == SiteKind::Return);
            self.end_callees(&mut frame, site);
            self.trace.calls[frame.call].steps.end = end;
            for (_, repeat) in frame.loops {
                self.trace.repeats[repeat].end = end;
            }
        }
    }

    /// `site` is the statement that has made the frame's latest calls, if it calls anything.
    fn end_callees(&mut self, frame: &mut Frame, site: Option<SiteId>) {
        let statement = site.map(|it| &self.outline[self.statement_of(it)]);
        let line = statement
            .filter(|it| !it.facts.calls.is_empty())
            .map(|it| it.line);
        let mut starts = Vec::new();
        for call in frame.callees.drain(..) {
            let call = &mut self.trace.calls[call];
            call.called_from = line.filter(|_| call.has_start);
            starts.push(call.steps.start);
        }
        if starts.len() > 1 {
            self.trace.repeats.push(Repeat {
                is_loop: false,
                starts,
                end: self.trace.steps.len(),
            });
        }
    }

    fn follow_loops(&mut self, frame: &mut Frame, site: SiteId) {
        let (now, repeats) = (self.trace.steps.len(), &mut self.trace.repeats);
        let is_left = |it: &mut (SiteId, usize)| !self.outline.within(it.0).contains(&site);
        while let Some((_, repeat)) = frame.loops.pop_if(is_left) {
            repeats[repeat].end = now;
        }
        if self.outline[site].kind != SiteKind::LoopBody {
            return;
        }
        match frame.loops.last() {
            Some(&(body, repeat)) if body == site => repeats[repeat].starts.push(now),
            _ => {
                frame.loops.push((site, repeats.len()));
                repeats.push(Repeat {
                    is_loop: true,
                    starts: vec![now],
                    end: now,
                });
            }
        }
    }

    /// The statement whose code ran just before a site's event.
    fn statement_of(&self, site: SiteId) -> SiteId {
        match self.outline[site].kind {
            SiteKind::LoopBody | SiteKind::Branch => self.outline[site].parent.unwrap_or(site),
            _ => site,
        }
    }

    fn update_variables(
        &self,
        frame: &mut Frame,
        event: &Event,
        previous: Option<SiteId>,
    ) -> Vec<Change> {
        let (outline, site) = (self.outline, &self.outline[event.site]);
        let mut variables = event.variables.clone();
        variables.retain(|&(id, value)| id != RETURNED_ID && self.values[value] != Value::Unknown);
        variables.sort_unstable();
        let mut changed = changes(&frame.variables, &variables);
        changed.retain(|change| match site.kind {
            SiteKind::Entry => {
                let name = &outline.variables[change.variable];
                site.facts.parameters.contains(name) && outline.function_name(event.site) != "main"
            }
            _ => !self.only_comes_into_view(change, event.site, previous),
        });

        // What an unset variable holds means nothing until the program uses it.
        let named = &outline[self.statement_of(event.site)].facts.names;
        frame.unset.retain(|&variable| {
            let Some(after) = value_in(&variables, variable) else {
                return false;
            };
            let has_changed = changed.iter().any(|it| it.variable == variable);
            let is_used = named.contains(&outline.variables[variable]);
            if is_used && !has_changed {
                changed.push(Change {
                    variable,
                    before: None,
                    after,
                });
            }
            !is_used && !has_changed
        });
        for declaration in outline
            .visible(event.site)
            .filter(|_| site.kind == SiteKind::Simple)
        {
            let is_here = |end| site.node.start_byte() < end && end <= site.node.end_byte();
            if declaration.unset_until.is_some_and(is_here) {
                frame.unset.push(declaration.variable);
            }
        }
        changed.retain(|it| !frame.unset.contains(&it.variable));
        frame.variables = variables;
        changed
    }

    /// Whether it is an outer variable that an inner one has stopped hiding, or a hoisted `var`.
    fn only_comes_into_view(
        &self,
        change: &Change,
        site: SiteId,
        previous: Option<SiteId>,
    ) -> bool {
        let outline = self.outline;
        let declaration = |site: SiteId| {
            let mut scope = outline[site].scope.iter();
            scope.find(|&&it| outline.declarations[it].variable == change.variable)
        };
        match (change.before, &self.values[change.after]) {
            (None, Value::Literal(word)) => word == "undefined",
            (None, _) => false,
            _ if outline.syntax.language == Language::Python => false,
            _ => declaration(site) < previous.and_then(declaration),
        }
    }

    fn shown(&self, frame: &Frame) -> Scope {
        let variables = frame.variables.iter().copied();
        variables
            .filter(|it| !frame.unset.contains(&it.0))
            .collect()
    }

    /// The lines that ran between the call's previous event and this one.
    fn lines_before(&self, id: SiteId, previous: Option<SiteId>) -> Vec<u32> {
        let (outline, site) = (self.outline, &self.outline[id]);
        let statement = self.statement_of(id);
        let inside = statement + 1..outline[statement].end;
        let was_inside = previous.is_some_and(|it| inside.contains(&it));
        let mut lines = match site.kind {
            SiteKind::Loop | SiteKind::Choice if was_inside => Vec::new(),
            SiteKind::Branch | SiteKind::Choice
                if outline[statement].node.kind() == "if_statement" =>
            {
                let tests = inside.filter(|&it| {
                    outline[it].parent == Some(statement)
                        && outline[it].node.kind() != "else_clause"
                        && (it <= id || id == statement)
                });
                tests.map(|it| outline[it].line).collect()
            }
            SiteKind::Branch
                if was_inside && matches!(site.node.kind(), "except_clause" | "catch_clause") =>
            {
                let thrower = previous.and_then(|it| self.statement_after(it));
                thrower
                    .map(line_of)
                    .into_iter()
                    .chain([site.line])
                    .collect()
            }
            SiteKind::Branch if !was_inside => vec![outline[statement].line, site.line],
            _ => vec![site.line],
        };
        lines.dedup();
        lines
    }

    /// The statements of one line make one step, unless that would hide a value.
    fn push(&mut self, step: Step, site: SiteId) {
        let count = self.trace.steps.len();
        let stands_alone = step.skipped > 0
            || matches!(self.outline[site].kind, SiteKind::LoopBody | SiteKind::Loop)
            || count > 0 && self.trace.started(count - 1).is_some();
        match self.trace.steps.last_mut() {
            Some(last)
                if !stands_alone
                    && (last.line, last.call) == (step.line, step.call)
                    && !(last.changed.iter()).any(|old| {
                        step.changed.iter().any(|new| new.variable == old.variable)
                            || value_in(&step.variables, old.variable).is_none()
                    }) =>
            {
                *last = Step {
                    changed: [&last.changed[..], &step.changed].concat(),
                    skipped: last.skipped,
                    stored: step.stored.or(last.stored.take()),
                    ..step
                }
            }
            _ => self.trace.steps.push(step),
        }
    }
}
