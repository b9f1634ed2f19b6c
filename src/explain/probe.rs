//! A copy of a program that is built to show why it fails: sanitized, counted and sampled.

use std::time::Duration;

use crate::build::{Program, Variant};
use crate::instrument::{Instrumented, Plan, Request, Samples, WatchedLoop};
use crate::model::{Limits, Result, Run, Solver};
use crate::syntax::kinds::is_block;
use crate::syntax::loops::{compared_pair, is_counted};
use crate::syntax::node::{field, text_of};
use crate::syntax::{Language, Outline, SiteId, SiteKind};

/// The runtime has counters for this many loops.
const MAX_LOOPS: usize = 500;
const NATIVE_FLAGS: &[&str] = &[
    "-O1",
    "-g1",
    "-fno-omit-frame-pointer",
    // The other checks for undefined behaviour mostly report code that works.
    "-fsanitize=address,bounds,signed-integer-overflow,integer-divide-by-zero,shift-exponent,return",
    "-fsanitize-recover=address",
    "-D_GLIBCXX_ASSERTIONS",
    "-Wall",
    "-Wempty-body",
    "-Wtype-limits",
    "-Wno-sign-compare",
    // The user's own flags may hold `-Werror`.
    "-Wno-error",
];
/// New memory is zeroed, as it mostly is by chance in the real program.
const ADDRESS_OPTIONS: &str = "halt_on_error=0:handle_abort=1:handle_sigill=1:detect_leaks=0:\
    alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:detect_odr_violation=0:malloc_fill_byte=0:\
    malloc_context_size=0:quarantine_size_mb=16:print_legend=0:verify_asan_link_order=0:\
    allocator_may_return_null=1";
const STACK_FORMAT: &str = "stack_trace_format='#%n %s:%l'";
const SANITIZER_MEMORY_MB: u64 = 256;
const SHORT_STACK_MEMORY_MB: u64 = 256;

/// How one run of the copy is made.
#[derive(Clone)]
pub struct Settings {
    pub time: Duration,
    pub request: Request,
}

/// A copy that is known to build.
pub struct Probe<'a> {
    copy: Instrumented<'a>,
    limits: Limits,
    pub outline: &'a Outline<'a>,
    pub plan: Plan,
    /// What the compiler printed for the copy.
    pub warnings: String,
}

impl<'a> Probe<'a> {
    /// If the probes break the source, as macros can make them do, it does without them.
    pub fn build(
        program: &'a Program,
        outline: &'a Outline,
        counts_loops: bool,
        checks_iterators: bool,
    ) -> Result<Option<Self>> {
        let mut plan = match outline.syntax.language.is_native() {
            true => sanitized(outline, checks_iterators),
            false => Plan::default(),
        };
        if counts_loops {
            let loops = outline.of_kind(SiteKind::Loop);
            let loops = loops.filter_map(|site| watched(outline, site));
            plan.loops = loops.take(MAX_LOOPS).collect();
        }
        loop {
            if let Some(copy) = Instrumented::build(program, outline, &plan)? {
                return Ok(Some(Self {
                    warnings: copy.warnings(),
                    copy,
                    limits: program.limits(),
                    outline,
                    plan,
                }));
            }
            if !drop_probes(&mut plan) {
                return Ok(None);
            }
        }
    }

    pub fn language(&self) -> Language {
        self.outline.syntax.language
    }

    pub fn run(&self, input: &[u8], settings: &Settings) -> Result<(Run, Samples)> {
        let Settings { time, ref request } = *settings;
        let copy = self.copy.adjusted(|variant| {
            let mut limits = Limits {
                time,
                ..self.limits
            };
            if self.language().is_native() {
                limits.memory_mb += limits.memory_mb / 2 + SANITIZER_MEMORY_MB;
                // Locals then lie on the heap, where overrunning one spoils no return address.
                let is_off_stack = u8::from(request.is_careful);
                let options = format!(
                    "{ADDRESS_OPTIONS}:{STACK_FORMAT}:detect_stack_use_after_return={is_off_stack}"
                );
                variant.environment.push(("ASAN_OPTIONS".into(), options));
            }
            // In Python 3.14, even the short stack can take more than a problem allows.
            if self.language() == Language::Python && request.has_short_stack {
                limits.memory_mb += SHORT_STACK_MEMORY_MB;
            }
            if self.language() == Language::Java && request.has_short_stack {
                variant.wrapper.push("-Xss8m".to_owned());
            }
            variant.limits = Some(limits);
        })?;
        let result = copy.map(|copy| copy.run(input, request)).transpose()?;
        let (run, recording) = result.unwrap_or_default();
        Ok((run, recording.samples))
    }
}

fn sanitized(outline: &Outline, checks_iterators: bool) -> Plan {
    let mut flags = Vec::from_iter(NATIVE_FLAGS.iter().map(|&flag| flag.to_owned()));
    // MinGW has no sanitizer libraries.
    flags.retain(|flag| !cfg!(windows) || !flag.starts_with("-fsanitize"));
    if checks_iterators && outline.syntax.language == Language::Cpp {
        flags.push("-D_GLIBCXX_DEBUG".to_owned());
    }
    let declarations = 0..outline.declarations.len();
    let unset = declarations.filter(|&it| outline.declarations[it].unset_until.is_some());
    Plan {
        filled: unset.collect(),
        is_sanitized: true,
        base: Variant {
            flags,
            is_dynamic: true,
            environment: vec![("UBSAN_OPTIONS".into(), STACK_FORMAT.into())],
            ..Variant::default()
        },
        ..Plan::default()
    }
}

/// `None` for a loop that is sure to end, or whose extent a macro hides.
fn watched(outline: &Outline, site: SiteId) -> Option<WatchedLoop> {
    let (node, syntax) = (outline[site].node, outline.syntax);
    let is_written_out = text_of(node.child(0)?, syntax.text) == node.child(0)?.kind();
    let is_delimited = is_block(field(node, "body")?) || !node.has_error();
    (is_written_out && is_delimited && !is_counted(node, syntax)).then(|| WatchedLoop {
        site,
        compared: compared_pair(node, syntax.text),
    })
}

/// Gives up the probes that are likeliest to have broken a copy. False if none are left.
fn drop_probes(plan: &mut Plan) -> bool {
    let compared = plan.loops.iter_mut().filter_map(|it| it.compared.take());
    compared.count() > 0 || plan.loops.drain(..).count() + plan.filled.drain(..).count() > 0
}
