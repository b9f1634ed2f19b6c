//! Running a probed copy on the failing input, and weighing what it shows.

use std::time::Duration;

use super::probe::{Probe, Settings};
use super::sanitizer::{self, Report, Subject};
use super::{crash, profile, unset, warnings};
use crate::build::{Program, Source};
use crate::instrument::{Request, Samples};
use crate::model::{Ending, FailedRun, Location, Result, Run, Solver, Verdict};
use crate::syntax::{Language, Outline, Syntax};

/// Enough for a runtime to start and for some samples to be taken.
const MIN_SAMPLING_TIME: Duration = Duration::from_millis(450);
const MAX_SAMPLING_TIME: Duration = Duration::from_millis(1500);
const MAX_SANITIZED_TIME: Duration = Duration::from_secs(4);
const SANITIZER_SLOWDOWN: u32 = 10;
/// Their iterators move inside the compiled library, where the sanitizer sees nothing.
const LINKED_CONTAINERS: [&str; 3] = ["set<", "map<", "list<"];
/// With checked iterators, a binary search takes linear time.
const MAX_CHECKED_INPUT_BYTES: usize = 4096;

/// Locations, by how sure it is that they caused the failure.
#[derive(Default)]
pub struct Leads {
    pub causes: Vec<Location>,
    /// Warnings, and real errors that the program also makes where they do not change its answer.
    pub suspects: Vec<Location>,
}

/// One failure, and the copy that looks into it.
struct Rerun<'a> {
    probe: Probe<'a>,
    settings: Settings,
    source: Source<'a>,
    failure: &'a FailedRun<'a>,
}

pub fn leads(program: &Program, source: Source<'_>, failure: &FailedRun<'_>) -> Result<Leads> {
    let language = Language::named(source.language).filter(|&it| it != Language::JavaScript);
    let Some(language) = language else {
        return Ok(Leads::default());
    };
    let settings = settings(program, failure, language.is_native());
    let takes_samples = settings.request.takes_samples;
    // In C and C++, a write beyond an array can spoil a lock of the library, which then waits for ever.
    if !language.is_native() && (failure.run.ending == Ending::Idle || !takes_samples) {
        return Ok(Leads::default());
    }
    let Some(syntax) = Syntax::parse(language, source.text) else {
        return Ok(Leads::default());
    };
    let outline = Outline::of(&syntax).unwrap_or_else(|| Outline::empty(&syntax));
    let checks_iterators = !takes_samples
        && failure.test.input.len() <= MAX_CHECKED_INPUT_BYTES
        && LINKED_CONTAINERS.iter().any(|it| source.text.contains(it));
    match Probe::build(program, &outline, takes_samples, checks_iterators)? {
        Some(probe) => Rerun {
            probe,
            settings,
            source,
            failure,
        }
        .leads(),
        None => Ok(Leads::default()),
    }
}

fn settings(program: &Program, failure: &FailedRun<'_>, is_native: bool) -> Settings {
    let limits = program.limits();
    let takes_samples = matches!(failure.verdict, Verdict::Tle | Verdict::Mle | Verdict::Ole);
    let time = match failure.verdict {
        Verdict::Tle | Verdict::Ole => {
            (limits.time / 3).clamp(MIN_SAMPLING_TIME, MAX_SAMPLING_TIME)
        }
        Verdict::Mle => MAX_SAMPLING_TIME,
        _ => MAX_SANITIZED_TIME.min(Duration::from_secs(1) + failure.run.cpu * SANITIZER_SLOWDOWN),
    };
    // An optimising compiler may turn endless recursion into a loop, which needs no stack.
    let may_have_filled_stack = failure.run.memory_kb > limits.memory_kb() / 2
        || failure.verdict == Verdict::Mle
        || failure.verdict == Verdict::Tle && is_native;
    let request = Request {
        has_short_stack: may_have_filled_stack,
        takes_samples,
        samples_lines: failure.verdict == Verdict::Tle && failure.run.ending != Ending::Idle,
        discards_output: failure.verdict == Verdict::Ole,
        ..Request::default()
    };
    Settings { time, request }
}

impl Rerun<'_> {
    fn leads(&self) -> Result<Leads> {
        let (outline, input) = (self.probe.outline, &self.failure.test.input);
        let (run, samples) = self.run_copy()?;
        let mut leads = Leads::default();
        let is_stopped = !matches!(
            run.ending,
            Ending::Clean | Ending::ExitCode(_) | Ending::Crashed(_)
        );
        if is_stopped {
            leads
                .causes
                .extend(profile::endless_loop(&self.probe, &samples, input.len()));
        }
        if self.probe.language().is_native() {
            self.add_sanitizer_leads(&run, is_stopped, &mut leads)?;
            let (warnings, ending) = (&self.probe.warnings, self.failure.run.ending);
            if leads.causes.is_empty() || is_stopped {
                leads
                    .suspects
                    .extend(warnings::likely_bugs(warnings, self.source, ending));
            }
        } else {
            leads.causes.extend(crash::overflow(&run, self.source.name));
        }
        if leads.causes.is_empty() && self.settings.request.samples_lines {
            leads.causes.extend(profile::slow_place(outline, &samples));
            let search = profile::unfinished_search(&self.probe, &samples, input.len());
            leads.causes.extend(search);
        }
        Ok(leads)
    }

    /// A first run that shows nothing for a reason of its own is made once more.
    fn run_copy(&self) -> Result<(Run, Samples)> {
        let (input, mut settings) = (&self.failure.test.input, self.settings.clone());
        let (run, samples) = self.probe.run(input, &settings)?;
        if self.has_probe_died(&run) {
            settings.request.is_careful = true;
        } else if settings.request.samples_lines
            && run.ending == Ending::OverTime
            && !samples.are_enough()
        {
            // On a slow machine, the copy's start can use up the time that was meant for samples.
            settings.time += MIN_SAMPLING_TIME;
        } else {
            return Ok((run, samples));
        }
        self.probe.run(input, &settings)
    }

    fn has_probe_died(&self, run: &Run) -> bool {
        match self.probe.language() {
            Language::C | Language::Cpp => sanitizer::has_died(run),
            Language::Python => matches!(run.ending, Ending::Crashed(_)),
            Language::Java | Language::JavaScript => false,
        }
    }

    fn add_sanitizer_leads(&self, run: &Run, is_stopped: bool, leads: &mut Leads) -> Result<()> {
        let mut reports = sanitizer::reports(run, self.source.text);
        reports.retain(|report| self.can_explain(report));
        if let Some(report) = reports.pop_if(|last| last.subject == Subject::MissingReturn) {
            leads.causes.push(self.at_missing_return(report.location));
            return Ok(());
        }
        if reports.is_empty() || run.ending == Ending::Clean {
            leads.causes.extend(unset::read_variable(
                &self.probe,
                &self.settings,
                self.failure,
                run,
            )?);
        }
        if reports.is_empty() {
            return Ok(());
        }
        // A copy that runs on as the program did has survived these errors, unless they changed its data.
        if is_stopped && self.settings.request.takes_samples {
            let first = |subject: Subject| reports.iter().find(|it| it.subject == subject);
            let [write, access] = [Subject::Write, Subject::Access]
                .map(|subject| first(subject).map(|it| it.location.clone()));
            leads.causes.splice(..0, write);
            leads.suspects.extend(access);
            return Ok(());
        }
        let usual = self.lines_reported_on_sample(run)?;
        let Some(first) = reports
            .iter()
            .find(|report| !usual.contains(&report.location.line))
        else {
            leads.suspects.push(reports.swap_remove(0).location);
            return Ok(());
        };
        if matches!(first.subject, Subject::Access | Subject::Write) && run.ending != Ending::Clean
        {
            leads
                .causes
                .extend(warnings::dangling_return(&self.probe.warnings));
        }
        leads.causes.push(first.location.clone());
        // Later reports are mostly effects of the first, but the last tells where a crash came.
        if self.failure.verdict == Verdict::Re && run.ending != Ending::Clean {
            leads
                .causes
                .extend(reports.pop().map(|report| report.location));
        }
        Ok(())
    }

    /// The copy has larger frames and may have a shorter stack, so it can overflow where the program did not.
    fn can_explain(&self, report: &Report) -> bool {
        report.subject != Subject::StackOverflow || self.failure.run.ending != Ending::Clean
    }

    /// The sanitizer names the function's first line, and the compiler the place that lacks the `return`.
    fn at_missing_return(&self, mut location: Location) -> Location {
        let outline = self.probe.outline;
        let functions = outline.functions().map(|it| outline[it].lines());
        let around = functions.filter(|it| it.contains(&location.line)).last();
        let end = around.and_then(|lines| warnings::missing_return(&self.probe.warnings, &lines));
        location.line = end.unwrap_or(location.line);
        location
    }

    /// An error that also happens on the sample is no sign of why this input gets a wrong answer,
    /// unless the answer changes with the layout of memory.
    fn lines_reported_on_sample(&self, run: &Run) -> Result<Vec<u32>> {
        let depends_on_layout =
            run.ending == Ending::Clean && run.stdout != self.failure.run.stdout;
        match self.failure.sample {
            Some(sample) if self.failure.run.ending == Ending::Clean && !depends_on_layout => {
                let (run, _) = self.probe.run(&sample.input, &self.settings)?;
                let reports = sanitizer::reports(&run, self.source.text);
                Ok(reports.iter().map(|report| report.location.line).collect())
            }
            _ => Ok(Vec::new()),
        }
    }
}
