//! Choosing the steps that a terminal leaves out: the middle of long loops, and deep calls.

use std::cmp::Reverse;
use std::ops::Range;

use super::trace::{Call, Repeat, Trace};

/// Folding gets tighter until no more lines than this are left.
const MAX_LINES: usize = 200;
/// A loop of more iterations than this is always folded.
const MAX_WHOLE: usize = 12;
/// A fold takes a line itself.
const MIN_STEPS: usize = 3;

/// Steps that are shown as one line.
#[derive(Clone, Debug, PartialEq)]
pub struct Fold {
    pub steps: Range<usize>,
    /// How many whole iterations of a loop they are, if that is so and it is known.
    pub iterations: Option<usize>,
}

/// A loop of more than `whole` iterations shows only its `first` and `last` ones.
#[derive(Clone, Copy)]
struct Tightness {
    whole: usize,
    first: usize,
    last: usize,
    levels_of_calls: usize,
    /// A loop of few iterations is also whole if it has at most this many steps.
    short: usize,
}

/// In order, and none within another. The step `kept` is in none of them.
pub fn folds(trace: &Trace, kept: Option<usize>) -> Vec<Fold> {
    let choices = [
        (MAX_WHOLE, 3, 2, usize::MAX, 0),
        (5, 2, 1, 8, 48),
        (3, 1, 1, 4, 24),
        (2, 1, 1, 2, 12),
        (2, 1, 1, 1, 12),
        (2, 1, 1, 0, 0),
        (1, 1, 0, 0, 0),
    ];
    let mut folds = Vec::new();
    for (whole, first, last, levels_of_calls, short) in choices {
        folds = folds_at(
            trace,
            kept,
            Tightness {
                whole,
                first,
                last,
                levels_of_calls,
                short,
            },
        );
        let hidden: usize = folds.iter().map(|it| it.steps.len() - 1).sum();
        if trace.steps.len() - hidden <= MAX_LINES {
            break;
        }
    }
    folds
}

fn folds_at(trace: &Trace, kept: Option<usize>, tightness: Tightness) -> Vec<Fold> {
    let mut all = Vec::new();
    for repeat in &trace.repeats {
        all.extend(middle(trace, repeat, kept, tightness));
    }
    for call in trace
        .calls
        .iter()
        .filter(|it| it.level > tightness.levels_of_calls || is_reader(trace, it))
    {
        // Its first and last steps show its arguments and its result.
        let Range { start, end } = call.steps;
        let bounds = match kept.filter(|it| call.steps.contains(it)) {
            Some(kept) => vec![start + 1..kept, kept + 1..end - 1],
            None => Vec::from_iter((start < end).then(|| start + 1..end - 1)),
        };
        all.extend(bounds.into_iter().map(|steps| Fold {
            steps,
            iterations: None,
        }));
    }
    all.sort_by_key(|it| (it.steps.start, Reverse(it.steps.end)));
    let mut end = 0;
    all.retain(|fold| {
        let is_outermost = fold.steps.start >= end && fold.steps.len() >= MIN_STEPS;
        end = if is_outermost { fold.steps.end } else { end };
        is_outermost
    });
    all
}

/// Whether it calls a routine for fast input, such as `nextInt`, whose steps explain nothing.
fn is_reader(trace: &Trace, call: &Call) -> bool {
    let name = call.function.to_lowercase();
    let reads = |it: &Call| {
        let steps = &trace.steps[it.steps.clone()];
        it.function == call.function
            && steps.first().map(|it| it.input_read) < steps.last().map(|it| it.input_read)
    };
    // With a buffer, only the first call may read.
    let is_named_so = ["next", "read"].iter().any(|it| name.starts_with(it));
    is_named_so && trace.calls.iter().take(MAX_LINES).any(reads)
}

fn middle(trace: &Trace, repeat: &Repeat, kept: Option<usize>, tightness: Tightness) -> Vec<Fold> {
    let count = repeat.starts.len();
    let length = repeat.end - repeat.starts[0];
    if count <= tightness.whole || count <= MAX_WHOLE && length <= tightness.short {
        return Vec::new();
    }
    let start_of = |iteration| *repeat.starts.get(iteration).unwrap_or(&repeat.end);
    // Before a gap, the last iterations that were recorded are not the loop's last.
    let after_last_start = trace
        .steps
        .iter()
        .take(repeat.end + 1)
        .skip(start_of(count - 1) + 1);
    let goes_on = after_last_start.map(|it| it.skipped).any(|it| it > 0)
        || trace.stops_early && repeat.end == trace.steps.len();
    let hidden = tightness.first..count - if goes_on { 0 } else { tightness.last };
    let holds_kept =
        |&it: &usize| kept.is_some_and(|kept| (start_of(it)..start_of(it + 1)).contains(&kept));
    let parts = match hidden.clone().find(holds_kept) {
        Some(shown) => vec![hidden.start..shown, shown + 1..hidden.end],
        None => vec![hidden],
    };
    let fold = |part: Range<usize>| {
        let steps = start_of(part.start)..start_of(part.end);
        let is_whole = trace.steps[steps.clone()].iter().all(|it| it.skipped == 0);
        Fold {
            iterations: (repeat.is_loop && is_whole).then_some(part.len()),
            steps,
        }
    };
    parts.into_iter().map(fold).collect()
}

#[cfg(test)]
mod tests {
    use super::super::trace::Step;
    use super::*;

    /// One loop, whose iterations take two steps each.
    fn one_loop(iterations: usize) -> Trace {
        Trace {
            steps: vec![Step::default(); 2 * iterations],
            repeats: vec![Repeat {
                is_loop: true,
                starts: (0..iterations).map(|it| 2 * it).collect(),
                end: 2 * iterations,
            }],
            ..Trace::default()
        }
    }

    fn hidden(trace: &Trace, kept: Option<usize>) -> Vec<(Range<usize>, Option<usize>)> {
        Vec::from_iter(
            folds(trace, kept)
                .into_iter()
                .map(|it| (it.steps, it.iterations)),
        )
    }

    #[test]
    fn a_long_loop_keeps_its_ends_and_the_iteration_that_matters() {
        assert_eq!(hidden(&one_loop(12), None), []);
        assert_eq!(hidden(&one_loop(100), None), [(6..196, Some(95))]);
        assert_eq!(
            hidden(&one_loop(100), Some(41)),
            [(6..40, Some(17)), (42..196, Some(77))]
        );
    }

    #[test]
    fn a_loop_that_was_not_recorded_to_its_end_shows_no_last_iterations() {
        let trace = Trace {
            stops_early: true,
            ..one_loop(100)
        };
        assert_eq!(hidden(&trace, None), [(6..200, Some(97))]);
    }

    #[test]
    fn deep_recursion_is_folded_around_the_step_that_matters() {
        let calls = (0..1000usize).map(|level| Call {
            level,
            caller: level.checked_sub(1),
            steps: level..2000 - level,
            ..Call::default()
        });
        let trace = Trace {
            steps: vec![Step::default(); 2000],
            calls: calls.collect(),
            ..Trace::default()
        };
        assert_eq!(hidden(&trace, None), [(10..1990, None)]);
        assert_eq!(
            hidden(&trace, Some(999)),
            [(10..999, None), (1000..1990, None)]
        );
    }
}
