//! From samples to the loop that never ends, or to the place that is slow.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::probe::Probe;
use super::warnings::is_always_true;
use crate::instrument::Samples;
use crate::model::{Location, LocationKind};
use crate::syntax::loops::empties_container;
use crate::syntax::{Outline, SiteKind};
use crate::text::say;

/// A loop that goes through its input, however slowly, has fewer iterations than this.
const MIN_ITERATIONS: u64 = 2000;
const MIN_ITERATIONS_PER_INPUT_BYTE: u64 = 4;
/// A search that empties a queue may rightly have far more iterations than its input has bytes.
const MIN_ITERATIONS_OF_SEARCH: u64 = 100_000;

/// The watched loop that the run never left, if it ran far longer than its input explains.
pub fn endless_loop(probe: &Probe<'_>, samples: &Samples, input_bytes: usize) -> Option<Location> {
    let mut endless = Vec::new();
    for (number, watched) in probe.plan.loops.iter().enumerate() {
        let site = &probe.outline[watched.site];
        let least = if empties_container(site.node, probe.outline.syntax) {
            MIN_ITERATIONS_OF_SEARCH
        } else {
            MIN_ITERATIONS
        };
        let least = least + MIN_ITERATIONS_PER_INPUT_BYTE * input_bytes as u64;
        // An unsigned counter comes steadily nearer to zero, and then starts again.
        let may_end = || samples.nears_end(number) && !is_always_true(&probe.warnings, site.line);
        if let Some(count) = samples
            .iterations_without_leaving(number)
            .filter(|&count| count >= least && !may_end())
        {
            endless.push((count, site.line));
        }
    }
    let message = say!(
        "This loop does not end: the program went round and round it until it was stopped. Check that every path through it comes nearer to its end.",
        "이 반복문이 끝나지 않습니다. 강제로 멈출 때까지 여기서 계속 돌았습니다. 어느 경로로 가든 종료 조건에 가까워지는지 확인하세요."
    );
    Some(Location::new(
        LocationKind::Hang,
        endless.into_iter().max()?.1,
        message,
    ))
}

/// A search that was still emptying its queue at the end, but that had too few iterations to be called endless.
pub fn unfinished_search(
    probe: &Probe<'_>,
    samples: &Samples,
    input_bytes: usize,
) -> Option<Location> {
    let least = MIN_ITERATIONS_PER_INPUT_BYTE * input_bytes as u64;
    let loops = probe.plan.loops.iter().map(|it| &probe.outline[it.site]);
    let (_, site) = loops.enumerate().find(|(number, site)| {
        empties_container(site.node, probe.outline.syntax)
            && samples.iterations_without_leaving(*number) > Some(least)
    })?;
    let message = say!(
        "The program was still in this loop when it was stopped. Check that its queue runs empty.",
        "강제로 멈출 때까지 이 반복문을 벗어나지 못했습니다. 큐가 언젠가 비는지 확인하세요."
    );
    Some(Location::new(LocationKind::Slow, site.line, message))
}

/// The line that takes much of the time; or else the smallest loop or function that takes most of it.
pub fn slow_place(outline: &Outline, samples: &Samples) -> Option<Location> {
    let text = outline.syntax.text;
    let loops = Vec::from_iter(
        outline
            .of_kind(SiteKind::Loop)
            .map(|it| outline[it].lines()),
    );
    let functions = outline.functions().filter(|&it| outline[it].body.is_some());
    let functions = Vec::from_iter(functions.map(|it| outline[it].lines()));
    let total: usize = samples.lines.values().sum();
    if !samples.are_enough() {
        return None;
    }
    let (line, message) = if let Some((line, code)) = slow_line(samples, total, text) {
        let message = say!(
            "Much of the time is spent on this line.",
            "이 줄에서 시간이 많이 걸립니다."
        );
        (line, message + &advice(code).unwrap_or_default())
    } else if let Some(line) = smallest_with_most(&loops, samples, total) {
        (
            line,
            say!(
                "Most of the time is spent in this loop.",
                "시간의 대부분을 이 반복문에서 씁니다."
            ),
        )
    } else if let Some(line) = smallest_with_most(&functions, samples, total) {
        (
            line,
            say!(
                "Most of the time is spent in this function. It does too much, or is called too often.",
                "시간의 대부분을 이 함수에서 씁니다. 하는 일이 너무 많거나 너무 자주 호출됩니다."
            ),
        )
    } else {
        (
            first_heavy_loop(&loops, samples, total)?,
            say!(
                "The time is spread over several places, and this loop is one of the slowest.",
                "여러 곳에서 시간을 나눠 쓰는데, 이 반복문이 가장 느린 곳 중 하나입니다."
            ),
        )
    };
    Some(Location::new(LocationKind::Slow, line, message))
}

/// Lines with the same text count as one, since code is often repeated for each direction.
fn slow_line<'a>(samples: &Samples, total: usize, text: &'a str) -> Option<(u32, &'a str)> {
    let lines = Vec::from_iter(text.lines().map(str::trim));
    let mut by_text: BTreeMap<&str, Vec<(u32, usize)>> = BTreeMap::new();
    for (&line, &count) in &samples.lines {
        let code = lines.get(line as usize - 1)?;
        if code.contains(char::is_alphanumeric) {
            by_text.entry(code).or_default().push((line, count));
        }
    }
    let sum = |copies: &[(u32, usize)]| copies.iter().map(|(_, count)| count).sum::<usize>();
    let (code, copies) = by_text.into_iter().max_by_key(|(_, copies)| sum(copies))?;
    let share = sum(&copies);
    let (line, _) = copies
        .iter()
        .find(|(_, count)| 3 * copies.len() * count >= share)?;
    (3 * share >= total).then_some((*line, code))
}

fn smallest_with_most(
    spans: &[RangeInclusive<u32>],
    samples: &Samples,
    total: usize,
) -> Option<u32> {
    let heavy = spans
        .iter()
        .filter(|span| 5 * samples.within(span) >= 3 * total);
    Some(*heavy.min_by_key(|span| span.end() - span.start())?.start())
}

/// Among loops of about the same weight, which is the heaviest is chance.
fn first_heavy_loop(loops: &[RangeInclusive<u32>], samples: &Samples, total: usize) -> Option<u32> {
    let most = loops.iter().map(|span| samples.within(span)).max()?;
    let first = loops.iter().find(|span| 2 * samples.within(span) >= most)?;
    (6 * most >= total).then_some(*first.start())
}

fn advice(code: &str) -> Option<String> {
    Some(if code.contains("deepcopy(") {
        say!(
            " `deepcopy` is very slow: copy a table with `[row[:] for row in table]`.",
            " `deepcopy`는 매우 느립니다. 2차원 리스트는 `[row[:] for row in table]`로 복사하세요."
        )
    } else if code.contains(".pop(0)") {
        say!(
            " `pop(0)` moves the whole list: use `collections.deque` and `popleft()`.",
            " `pop(0)`은 리스트 전체를 옮깁니다. `collections.deque`의 `popleft()`를 쓰세요."
        )
    } else if code.contains("endl") {
        say!(
            " `endl` flushes the output each time: print `'\\n'`.",
            " `endl`은 매번 출력 버퍼를 비웁니다. 대신 `'\\n'`을 출력하세요."
        )
    } else if code.contains("System.out.print") {
        say!(
            " Gather the output in a `StringBuilder`, and print it once.",
            " 출력을 `StringBuilder`에 모았다가 한 번에 출력하세요."
        )
    } else {
        return None;
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::{Language, Syntax};

    const TEXT: &str =
        "def f():\n a()\n for x in y:\n  b()\n  c()\n  d()\n  e()\n a()\n g()\n h()\nk()\nm()\n";

    fn slow(counts: &[(u32, usize)]) -> Option<u32> {
        let syntax = Syntax::parse(Language::Python, TEXT).unwrap();
        let outline = Outline::of(&syntax).unwrap();
        let mut samples = Samples::default();
        samples.lines.extend(counts.iter().copied());
        slow_place(&outline, &samples).map(|location| location.line)
    }

    #[test]
    fn the_slow_place_is_the_smallest_that_the_samples_support() {
        assert_eq!(slow(&[(4, 5), (5, 20), (9, 5)]), Some(5));
        assert_eq!(slow(&[(2, 9), (4, 10), (5, 10), (8, 11)]), Some(2));
        assert_eq!(slow(&[(4, 5), (5, 5), (6, 5), (7, 5)]), Some(3));
        assert_eq!(slow(&[(2, 5), (4, 5), (9, 5), (10, 5)]), Some(1));
        assert_eq!(slow(&[(4, 5), (5, 5), (11, 6), (12, 6)]), Some(3));
        assert_eq!(slow(&[(4, 3)]), None);
    }
}
