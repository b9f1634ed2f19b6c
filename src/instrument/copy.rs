//! Building and running an instrumented copy.

use std::path::Path;

use regex_lite::{Captures, Regex};

use super::backend::Backend;
use super::c::CFamily;
use super::java::Java;
use super::javascript::JavaScript;
use super::plan::Plan;
use super::probes;
use super::python::Python;
use super::recording::Recording;
use super::request::{MAX_RECORD_MB, Request};
use super::samples::COUNTERS_PER_LOOP;
use crate::build::{Program, Variant};
use crate::disk;
use crate::model::{Result, Run};
use crate::syntax::{Edit, Language, Outline, apply};

pub(super) const REQUEST_FILE: &str = "banrye-request";
pub(super) const RECORD_FILE: &str = "banrye-record";
/// Where a copy that tracks its streams may put its standard output.
const OUTPUT_FILE: &str = "banrye-output";

/// A copy of a program with probes in it, built and ready to run.
pub struct Instrumented<'a> {
    outline: &'a Outline<'a>,
    original: &'a Program,
    copy: Program,
    variant: Variant,
    counters: usize,
    /// For each line of a Python copy, its line in the source. Other copies keep their lines.
    source_lines: Vec<u32>,
}

impl<'a> Instrumented<'a> {
    /// `None` if the copy does not compile, as can happen when a macro hides a part of the syntax.
    pub fn build(original: &'a Program, outline: &'a Outline, plan: &Plan) -> Result<Option<Self>> {
        let (mut variant, source_lines) = assemble(outline, plan);
        variant.narrows_headers = true;
        Ok(original.variant(&variant)?.map(|copy| Self {
            outline,
            original,
            copy,
            variant,
            counters: COUNTERS_PER_LOOP * plan.loops.len(),
            source_lines,
        }))
    }

    /// The same copy under other limits or in another environment.
    pub fn adjusted(&self, change: impl FnOnce(&mut Variant)) -> Result<Option<Self>> {
        let mut variant = self.variant.clone();
        change(&mut variant);
        Ok(self.original.variant(&variant)?.map(|copy| Self {
            copy,
            variant,
            source_lines: self.source_lines.clone(),
            ..*self
        }))
    }

    /// What the compiler printed for the copy.
    pub fn warnings(&self) -> String {
        self.copy.compiler_message()
    }

    /// Lines in the result are those of the user's source.
    pub fn run(&self, input: &[u8], request: &Request) -> Result<(Run, Recording)> {
        let text = request.text(self.outline, self.counters);
        let write_request = |folder: &Path| {
            let path = folder.join(REQUEST_FILE);
            std::fs::write(&path, &text).map_err(|cause| disk::cannot_write(&path, cause))?;
            Ok(Vec::new())
        };
        let read_files = |folder: &Path| {
            [RECORD_FILE, OUTPUT_FILE]
                .map(|name| disk::read(&folder.join(name), 2 * MAX_RECORD_MB).ok())
        };
        let (mut run, [record, output]) = self.copy.run_with(input, write_request, read_files)?;
        run.stdout = output.unwrap_or(run.stdout);
        let record = record.unwrap_or_default();
        let mut recording = Recording::parse(&String::from_utf8_lossy(&record), self.outline);
        for event in &mut recording.events {
            event.input_read = event.input_read.min(input.len());
            // A program that crashes loses what it had only buffered.
            event.output_written = event.output_written.min(run.stdout.len());
        }
        if !self.source_lines.is_empty() {
            recording.samples.renumber(|line| self.source_line(line));
            self.renumber_traceback(&mut run);
        }
        Ok((run, recording))
    }

    fn source_line(&self, line: u32) -> u32 {
        let known = self.source_lines.get((line as usize).wrapping_sub(1));
        known.copied().unwrap_or(line)
    }

    fn renumber_traceback(&self, run: &mut Run) {
        let (Some(crash), Some(source)) = (&mut run.crash, self.original.source()) else {
            return;
        };
        crash.line = crash.line.map(|line| self.source_line(line));
        let name = regex_lite::escape(source.name);
        if let Ok(frame) = Regex::new(&format!(r#"({name}", line )(\d+)"#)) {
            let renumber = |found: &Captures| {
                let line = self.source_line(found[2].parse().unwrap_or(0));
                format!("{}{line}", &found[1])
            };
            let stderr = String::from_utf8_lossy(&run.stderr);
            run.stderr = frame.replace_all(&stderr, renumber).into_owned().into();
        }
    }
}

/// The variant that builds a copy, and the source's line for each of the copy's if they differ.
pub(super) fn assemble(outline: &Outline, plan: &Plan) -> (Variant, Vec<u32>) {
    let (language, text) = (outline.syntax.language, outline.syntax.text);
    let backend: &dyn Backend = match language {
        Language::C | Language::Cpp => &CFamily(outline),
        Language::Java => &Java(outline),
        Language::JavaScript => &JavaScript,
        Language::Python => &Python(outline),
    };
    let mut edits = backend.prelude(plan);
    edits.extend(probes::insertions(outline, plan, backend));
    let lines = match language {
        Language::Python => source_lines(text, &edits),
        _ => Vec::new(),
    };
    let mut variant = plan.base.clone();
    variant.text = Some(apply(text, edits));
    backend.add_runtime(plan, &mut variant);
    (variant, lines)
}

/// An inserted line counts as the line into which it was inserted.
fn source_lines(text: &str, insertions: &[Edit]) -> Vec<u32> {
    let ends = Vec::from_iter(text.match_indices('\n').map(|(at, _)| at));
    let mut lines = Vec::from_iter(1..=ends.len() as u32 + 1);
    for edit in insertions {
        let line = ends.partition_point(|&end| end < edit.range.start) as u32 + 1;
        lines.extend(edit.text.matches('\n').map(|_| line));
    }
    lines.sort_unstable();
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::instrument::{Tracing, WatchedLoop};
    use crate::syntax::{SiteKind, Syntax};

    fn copy(language: Language, text: &str, mut plan: Plan) -> (String, Vec<u32>) {
        let syntax = Syntax::parse(language, text).unwrap();
        let outline = Outline::of(&syntax).unwrap();
        let loops = outline.of_kind(SiteKind::Loop);
        plan.loops.extend(loops.map(|site| WatchedLoop {
            site,
            compared: None,
        }));
        let (variant, lines) = assemble(&outline, &plan);
        (variant.text.unwrap(), lines)
    }

    #[test]
    fn each_line_of_a_python_copy_is_traced_back_to_the_source() {
        let text = "x = 0\nwhile x < 9:\n    if x:\n        x += 1\nprint(x)\n";
        let tracing = Some(Tracing::Everything);
        let (copy, lines) = copy(
            Language::Python,
            text,
            Plan {
                tracing,
                ..Plan::default()
            },
        );
        for (code, line) in [
            ("x = 0", 1),
            ("while x", 2),
            ("if x:", 3),
            ("x += 1", 4),
            ("print(", 5),
        ] {
            assert_eq!(
                lines[copy.lines().position(|it| it.contains(code)).unwrap()],
                line
            );
        }
    }

    #[test]
    fn probes_at_one_offset_nest() {
        let (copy, _) = copy(
            Language::C,
            "void f() { while (a) while (b) g();while (c); }",
            Plan::default(),
        );
        let braces = String::from_iter(copy.chars().filter(|it| "{};".contains(*it)));
        assert_eq!(braces, "{{;{;{;{;;}}}}{;{;;}}}");
    }

    #[test]
    fn a_sanitized_copy_loses_what_would_move_its_lines() {
        let text = "#pragma GCC optimize(\"O3\")\n#pragma GCC target(\"avx2\")\n # line 70\n\
            __attribute__((optimize(\"O3\"))) int f() {}\n";
        let plan = Plan {
            is_sanitized: true,
            ..Plan::default()
        };
        let (copy, _) = copy(Language::Cpp, text, plan);
        assert!(
            copy.ends_with("#line 1\n\n#pragma GCC target(\"avx2\")\n\n int f() {}\n"),
            "{copy}"
        );
    }
}
