//! The one build in which every edit can be run.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::time::Duration;

use super::batch::{self, Input, Job, Outcome};
use super::candidate::{Candidate, Reach};
use super::counters::Counters;
use super::supply::Supply;
use super::switches::Switches;
use crate::build::{Program, Variant};
use crate::engine::pool;
use crate::explain::locate::unless_failed;
use crate::model::{Ending, Limits, Result, Run, Solver};
use crate::syntax::{Language, Syntax};

const MAX_BUILDS: usize = 5;
/// The bytes of source that copies may take, in all and in one function. A Java method must compile to under 64 KB.
const NATIVE_ROOM: [usize; 2] = [260_000, 260_000];
const JAVA_ROOM: [usize; 2] = [130_000, 75_000];
/// How a warm run ends if its runner could not see it through.
const NO_ANSWER: Ending = Ending::ExitCode(-1);
const NATIVE_BATCH: usize = 64;
const EXTRA_MEMORY_MB: u64 = 256;
const NATIVE_FLAGS: &str = "-O0 -w";
const JAVAC_FLAGS: &str = "-g:none -Xmaxerrs 5000 -XDrawDiagnostics -XDstringConcat=inline -XDshould-stop.ifError=FLOW -J-Xss64m";
/// The classes are loaded again for each run, and javac has checked them already.
const JVM_WORDS: &str = "-XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote \
    -XX:TieredStopAtLevel=1 -XX:-DontCompileHugeMethods -Xms64m -Xmn32m banrye.BanryeEdits";

/// Runs candidates, each named by its place in the list that it was built from.
pub struct Harness<'a> {
    runner: Program,
    kind: Kind<'a>,
    is_native: bool,
    may_be_warm: bool,
    jobs: usize,
}

enum Kind<'a> {
    /// The runner compiles each edited source itself.
    Interpreted(Counters<'a>, &'a [Candidate]),
    /// By its place, the number that switches a candidate on.
    Switched(HashMap<usize, usize>),
}

impl<'a> Harness<'a> {
    /// `None` if it does not build.
    pub fn build(
        program: &Program,
        syntax: &'a Syntax<'a>,
        candidates: &'a [Candidate],
        supply: &Supply<'_>,
    ) -> Result<Option<Self>> {
        let limits = program.limits();
        let variant = Variant {
            limits: Some(Limits {
                time: supply.clock.time / 3,
                memory_mb: limits.memory_mb + EXTRA_MEMORY_MB,
                ..limits
            }),
            ..Variant::default()
        };
        let interpreted = |name: &str, runner: &str| {
            let runner = program.variant(&Variant {
                files: vec![(name.to_owned(), runner.to_owned())],
                wrapper: vec![format!("{{dir}}/{name}")],
                ..variant.clone()
            })?;
            Ok(runner.map(|runner| (runner, Kind::Interpreted(Counters::of(syntax), candidates))))
        };
        let built: Result<_> = match syntax.language {
            Language::Python => {
                interpreted("banrye_edits.py", include_str!("runtime/banrye_edits.py"))
            }
            Language::JavaScript => {
                interpreted("banrye_edits.cjs", include_str!("runtime/banrye_edits.js"))
            }
            _ => build_switched(program, syntax, candidates, &variant),
        };
        Ok(built?.map(|(runner, kind)| Self {
            runner,
            kind,
            is_native: syntax.language.is_native(),
            may_be_warm: supply.may_be_warm,
            jobs: supply.jobs,
        }))
    }

    pub fn holds(&self, candidate: usize) -> bool {
        match &self.kind {
            Kind::Interpreted(..) => true,
            Kind::Switched(numbers) => numbers.contains_key(&candidate),
        }
    }

    /// The unedited program's outcome on each input.
    pub fn run_original(&self, inputs: &[Input<'_>]) -> Result<Vec<Outcome>> {
        if self.is_native {
            return pool::map(self.jobs, inputs, |input| {
                let run = self
                    .runner
                    .run_within(&native_input("0", input), input.time)?;
                Ok(native_outcome(run, input))
            });
        }
        let jobs = (0..inputs.len()).map(|place| self.job(None, place..place + 1));
        let outcomes = batch::run(&self.runner, inputs, &Vec::from_iter(jobs))?.into_iter();
        Ok(outcomes
            .map(|mut own| own.pop().unwrap_or_default())
            .collect())
    }

    /// Each candidate's outcomes, up to its first failed run.
    pub fn run(&self, candidates: &[usize], inputs: &[Input<'_>]) -> Result<Vec<Vec<Outcome>>> {
        let jobs = Vec::from_iter(
            candidates
                .iter()
                .map(|&place| self.job(Some(place), 0..inputs.len())),
        );
        if !self.is_native {
            return batch::run(&self.runner, inputs, &jobs);
        }
        let batches = Vec::from_iter(jobs.chunks(NATIVE_BATCH));
        let outcomes = pool::map(self.jobs, &batches, |jobs| self.run_native(jobs, inputs))?;
        Ok(outcomes.concat())
    }

    fn run_native(&self, jobs: &[Job], inputs: &[Input<'_>]) -> Result<Vec<Vec<Outcome>>> {
        let mut outcomes = vec![Vec::<Outcome>::new(); jobs.len()];
        for input in inputs {
            let (texts, clean): (Vec<_>, Vec<_>) = (jobs.iter().zip(&mut outcomes))
                .filter(|(_, own)| own.last().is_none_or(|last| last.output.is_some()))
                .map(|(job, own)| (native_input(&job.program, input), own))
                .unzip();
            for (own, run) in clean.into_iter().zip(self.run_each(&texts, input.time)?) {
                own.push(native_outcome(run, input));
            }
        }
        Ok(outcomes)
    }

    fn run_each(&self, texts: &[Vec<u8>], time: Duration) -> Result<Vec<Run>> {
        let warm = self.runner.warm().filter(|_| self.may_be_warm);
        let texts = Vec::from_iter(texts.iter().map(Vec::as_slice));
        let (mut runs, mut quick) = (Vec::new(), Vec::new().into_iter());
        for (place, text) in texts.iter().enumerate() {
            if let Some(warm) = warm.filter(|_| quick.len() == 0) {
                quick = unless_failed(|| warm.run_each(&texts[place..], time))?.into_iter();
            }
            // A warm runner may have refused what a process of its own is allowed to do.
            runs.push(match quick.next().filter(|run| run.ending != NO_ANSWER) {
                Some(run) => run,
                None => self.runner.run_within(text, time)?,
            });
        }
        Ok(runs)
    }

    fn job(&self, candidate: Option<usize>, inputs: Range<usize>) -> Job {
        let program = match &self.kind {
            Kind::Interpreted(counters, all) => {
                counters.with(candidate.map_or(&[], |place| &all[place].edits))
            }
            Kind::Switched(numbers) => candidate.map_or(0, |place| numbers[&place]).to_string(),
        };
        Job { program, inputs }
    }
}

fn native_input(edit: &str, input: &Input<'_>) -> Vec<u8> {
    [
        format!("{edit:>20}{:>20}", input.max_steps).as_bytes(),
        input.text,
    ]
    .concat()
}

fn native_outcome(run: Run, input: &Input<'_>) -> Outcome {
    let last_line = run.stderr.rsplit(|&byte| byte == b'\n').next();
    let steps_left = last_line.and_then(|line| str::from_utf8(line).ok()?.parse().ok());
    let is_clean = run.ending == Ending::Clean && run.stdout.len() <= input.max_output;
    Outcome {
        steps: steps_left.map_or(0, |left| input.max_steps.saturating_sub(left)),
        time: run.cpu,
        output: is_clean.then_some(run.stdout),
    }
}

/// Builds again without the edits that the compiler rejects. If it rejects something else, the
/// next try is more careful.
fn build_switched<'a>(
    program: &Program,
    syntax: &'a Syntax<'a>,
    candidates: &'a [Candidate],
    base: &Variant,
) -> Result<Option<(Program, Kind<'a>)>> {
    let is_java = syntax.language == Language::Java;
    let up_to =
        |reach| (0..candidates.len()).filter(move |&place| candidates[place].reach <= reach);
    let room = if is_java { JAVA_ROOM } else { NATIVE_ROOM };
    let mut switches = Switches::new(syntax, candidates, up_to(Reach::Flow), room);
    let mut setbacks = 0;
    for _ in 0..MAX_BUILDS {
        let switched = switches.text(setbacks == 0);
        let Some(counted) = Syntax::parse(syntax.language, &switched) else {
            break;
        };
        let text = Counters::of(&counted).with(&[]);
        let mut variant = switched_variant(syntax.language, &text, base.clone());
        variant.narrows_headers = setbacks == 0;
        // The language's later commands are for other standards.
        variant.only_command = Some(if is_java { 0 } else { setbacks });
        let message = match program.try_variant(&variant)? {
            Ok(runner) => return Ok(Some((runner, Kind::Switched(switches.numbers())))),
            Err(message) => message,
        };
        if !switches.reject(&switched, &lines_in(&message)) {
            setbacks += 1;
            if is_java && setbacks == 1 {
                let room = room.map(|bytes| bytes / 2);
                switches = Switches::new(syntax, candidates, up_to(Reach::Value), room);
            } else if is_java || setbacks > 2 {
                break;
            }
        }
    }
    Ok(None)
}

fn switched_variant(language: Language, text: &str, mut variant: Variant) -> Variant {
    let words = |line: &str| Vec::from_iter(line.split_whitespace().map(str::to_owned));
    let mut add = |name: &str, text: &str| variant.files.push((name.to_owned(), text.to_owned()));
    if language == Language::Java {
        add("BanryeEdits.java", include_str!("runtime/BanryeEdits.java"));
        variant.text = Some(text.replace("System.exit(", "banrye.BanryeEdits.exit("));
        (variant.flags, variant.wrapper) = (words(JAVAC_FLAGS), words(JVM_WORDS));
    } else {
        let name = if language == Language::C {
            "banrye_edits.c"
        } else {
            "banrye_edits.cpp"
        };
        add(name, include_str!("runtime/banrye_edits.c"));
        add("banrye_edits.h", include_str!("runtime/banrye_edits.h"));
        variant.text = Some(format!("#include \"banrye_edits.h\"\n#line 1\n{text}"));
        variant.flags = words(NATIVE_FLAGS);
    }
    variant
}

/// The numbers in each `FILE:LINE:` that begins a line of a compiler's message.
fn lines_in(message: &str) -> HashSet<usize> {
    let places = message
        .lines()
        .filter_map(|line| line.split(':').nth(1)?.parse().ok());
    places.collect()
}
