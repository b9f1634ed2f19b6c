//! A copy of a program that is built to show what it does: sanitized, counted and sampled.

use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use super::headers::build_copy;
use super::outline::{Family, Outline};
use super::samples::{COUNTERS_PER_LOOP, Samples};
use super::syntax::with_insertions;
use crate::build::{Program, Variant};
use crate::disk::{MAX_INPUT_MB, read};
use crate::model::{Limits, Result, Run, Solver};

/// The name of the user's file in the copy's messages, whatever its real name is.
pub const SOURCE_NAME: &str = "banrye-source";
const SAMPLES_FILE: &str = "banrye-samples";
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
    allocator_may_return_null=1:stack_trace_format='#%n %s:%l'";
const SANITIZER_MEMORY_MB: u64 = 256;

/// How one run of the copy is made.
#[derive(Clone)]
pub struct Settings {
    pub time: Duration,
    /// Endless recursion fills a short stack before the time or the memory runs out.
    pub has_short_stack: bool,
    pub takes_samples: bool,
    /// Whether a sample holds the running line too, which costs far more than the loops' counters.
    pub samples_lines: bool,
    pub discards_output: bool,
    /// These unset variables start with a large value, and the others with zero.
    pub poisoned: Range<usize>,
    /// Watches in a way that is slower or less exact, but that the program cannot kill.
    pub is_careful: bool,
}

/// A probed copy that is known to build.
pub struct Probe<'a> {
    program: &'a Program,
    variant: Variant,
    pub outline: Outline,
    /// What the compiler printed for the copy.
    pub warnings: String,
}

impl<'a> Probe<'a> {
    /// If the insertions break the source, as macros can make them do, it does without them.
    pub fn build(
        program: &'a Program,
        text: &str,
        mut outline: Outline,
        checks_iterators: bool,
    ) -> Result<Option<Self>> {
        loop {
            let mut variant = match outline.family {
                Family::C | Family::Cpp => native_variant(text, &outline),
                Family::Java => java_variant(text, &outline),
                Family::Python => python_variant(&outline),
            };
            if checks_iterators && outline.family == Family::Cpp {
                variant.flags.push("-D_GLIBCXX_DEBUG".to_owned());
            }
            if let Some((copy, variant)) = build_copy(program, variant)? {
                let warnings = copy.compiler_message();
                return Ok(Some(Self {
                    program,
                    variant,
                    outline,
                    warnings,
                }));
            }
            if !outline.watch_less() {
                return Ok(None);
            }
        }
    }

    pub fn run(&self, input: &[u8], settings: &Settings) -> Result<(Run, Samples)> {
        let mut variant = self.variant.clone();
        for (name, value) in [
            (
                "BANRYE_COUNTERS",
                COUNTERS_PER_LOOP * self.outline.open_loops.len(),
            ),
            ("BANRYE_SHORT_STACK", settings.has_short_stack.into()),
            ("BANRYE_SAMPLES", settings.takes_samples.into()),
            ("BANRYE_SAMPLES_LINES", settings.samples_lines.into()),
            ("BANRYE_DISCARDS_OUTPUT", settings.discards_output.into()),
            ("BANRYE_CAREFUL", settings.is_careful.into()),
            ("BANRYE_FIRST_POISONED", settings.poisoned.start),
            ("BANRYE_END_OF_POISONED", settings.poisoned.end),
        ] {
            variant
                .environment
                .push((name.to_owned(), value.to_string()));
        }
        let mut limits = Limits {
            time: settings.time,
            ..self.program.limits()
        };
        if self.outline.is_native() {
            limits.memory_mb += limits.memory_mb / 2 + SANITIZER_MEMORY_MB;
            // Locals then lie on the heap, where overrunning one spoils no return address.
            let is_off_stack = u8::from(settings.is_careful);
            let options = format!("{ADDRESS_OPTIONS}:detect_stack_use_after_return={is_off_stack}");
            variant
                .environment
                .push(("ASAN_OPTIONS".to_owned(), options));
        }
        if self.outline.family == Family::Java && settings.has_short_stack {
            variant.wrapper.push("-Xss8m".to_owned());
        }
        variant.limits = Some(limits);
        match self.program.variant(&variant)? {
            Some(copy) => copy.run_with(input, |_| Ok(Vec::new()), read_samples),
            None => Ok(Default::default()),
        }
    }
}

fn read_samples(folder: &Path) -> Samples {
    let bytes = read(&folder.join(SAMPLES_FILE), MAX_INPUT_MB).unwrap_or_default();
    Samples::parse(&String::from_utf8_lossy(&bytes))
}

/// The insertions declare what they use, so that the source's first token stays its own.
fn native_variant(text: &str, outline: &Outline) -> Variant {
    let declaration =
        "extern volatile unsigned long banrye_counters[] __asm__(\"banrye_counters\");";
    let mut insertions = loop_insertions(outline, declaration, "banrye_counters", "unsigned long");
    let mut fills = Vec::new();
    for (number, variable) in outline.unset_variables.iter().enumerate() {
        let name = &variable.name;
        let guard = match variable.may_be_class {
            true => format!("if (__is_trivial(__typeof__({name})))"),
            false => String::new(),
        };
        let fill = format!(
            "{{ extern void banrye_fill(void *, unsigned long, long) __asm__(\"banrye_fill\"); \
             {guard} banrye_fill((void *)&{name}, sizeof {name}, {number}); }}"
        );
        fills.push((variable.declaration_end, fill));
    }
    insertions.splice(..0, fills);
    let extension = if outline.family == Family::C {
        "c"
    } else {
        "cpp"
    };
    let runtime = include_str!("runtime/banrye_probe.c");
    let flags = NATIVE_FLAGS.iter().map(|&flag| flag.to_owned());
    Variant {
        text: Some(format!(
            "#line 1 \"{SOURCE_NAME}\"\n{}",
            with_insertions(text, insertions)
        )),
        files: vec![(format!("banrye_probe.{extension}"), runtime.to_owned())],
        flags: flags.collect(),
        is_dynamic: true,
        environment: vec![(
            "UBSAN_OPTIONS".to_owned(),
            "stack_trace_format='#%n %s:%l'".to_owned(),
        )],
        ..Variant::default()
    }
}

fn java_variant(text: &str, outline: &Outline) -> Variant {
    let mut insertions = Vec::new();
    for &offset in &outline.main_bodies {
        insertions.push((offset, "BanryeProbe.begin();".to_owned()));
    }
    insertions.extend(loop_insertions(outline, "", "BanryeProbe.COUNTERS", "long"));
    let runtime = outline.package.clone() + include_str!("runtime/BanryeProbe.java");
    Variant {
        text: Some(with_insertions(text, insertions)),
        files: vec![("BanryeProbe.java".to_owned(), runtime)],
        // The optimising compiler leaves no point in a tight loop at which it can be sampled.
        wrapper: vec!["-XX:TieredStopAtLevel=1".to_owned()],
        ..Variant::default()
    }
}

/// Python has no room on a loop's line for another statement, so its runtime makes the insertions.
fn python_variant(outline: &Outline) -> Variant {
    let mut loops = String::new();
    for one in &outline.open_loops {
        let [left, right] = one.compared.clone().unwrap_or(["0".into(), "0".into()]);
        loops += &format!("{} {left} {right}\n", one.line);
    }
    let runtime = include_str!("runtime/banrye_probe.py");
    Variant {
        files: vec![("banrye_probe.py".to_owned(), runtime.to_owned())],
        wrapper: vec!["{dir}/banrye_probe.py".to_owned()],
        environment: vec![("BANRYE_LOOPS".to_owned(), loops)],
        ..Variant::default()
    }
}

/// Keeps each loop's counters in the array `counters`, whose elements have the type `integer`.
fn loop_insertions(
    outline: &Outline,
    declaration: &str,
    counters: &str,
    integer: &str,
) -> Vec<(usize, String)> {
    let mut insertions = Vec::new();
    for one in &outline.open_loops {
        insertions.extend([one.body.end, one.bytes.end].map(|end| (end, "}".to_owned())));
    }
    for (number, one) in outline.open_loops.iter().enumerate() {
        let [entries, turns, distance] =
            [0, 1, 2].map(|at| format!("{counters}[{}]", COUNTERS_PER_LOOP * number + at));
        let mut at_turn = format!("{turns} = {turns} + 1;");
        if let Some([left, right]) = &one.compared {
            at_turn += &format!("{distance} = ({integer})({left}) - ({integer})({right});");
        }
        insertions.push((
            one.bytes.start,
            format!("{{ {{ {declaration} {entries} = {entries} + 1; }} "),
        ));
        insertions.push((one.body.start, format!("{{ {{ {declaration} {at_turn} }} ")));
    }
    insertions
}
