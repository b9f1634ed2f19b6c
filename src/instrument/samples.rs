//! What an instrumented copy wrote about itself every few milliseconds: the line that it was
//! running, and the counters of its watched loops.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// How often it was entered, its iterations, and the difference that its test compares.
pub const COUNTERS_PER_LOOP: usize = 3;
const MIN_READINGS: usize = 4;
const MIN_SAMPLES: usize = 20;

/// The samples of one run.
#[derive(Default)]
pub struct Samples {
    /// How often each line was the innermost one of the user's file.
    pub lines: BTreeMap<u32, usize>,
    readings: Vec<Vec<i64>>,
}

impl Samples {
    pub(super) fn parse(text: &str) -> Self {
        let mut samples = Self::default();
        // CPython writes whole stacks, innermost frame first. This marks a frame of the user's file.
        let (mut frame, mut wants_frame) = (String::new(), false);
        // The last line may have been cut short.
        let whole_lines = text.rsplit_once('\n').unwrap_or_default().0;
        for line in whole_lines.lines().map(str::trim_start) {
            let (tag, rest) = line.split_once(' ').unwrap_or((line, ""));
            match tag {
                "Line" => samples.add_line(rest),
                "Loops" => (samples.readings).push(rest.split(' ').flat_map(str::parse).collect()),
                "Script" => frame = format!("{rest}\", line "),
                "Stack" => wants_frame = true,
                "File" if wants_frame => {
                    if let Some((_, place)) = rest.split_once(&frame) {
                        samples.add_line(place.split(' ').next().unwrap_or(place));
                        wants_frame = false;
                    }
                }
                _ => {}
            }
        }
        samples
    }

    fn add_line(&mut self, number: &str) {
        if let Ok(line @ 1..) = number.parse() {
            *self.lines.entry(line).or_default() += 1;
        }
    }

    pub(super) fn renumber(&mut self, source_line: impl Fn(u32) -> u32) {
        for (line, count) in std::mem::take(&mut self.lines) {
            *self.lines.entry(source_line(line)).or_default() += count;
        }
    }

    /// Whether there are enough to tell where the time goes.
    pub fn are_enough(&self) -> bool {
        self.lines.values().sum::<usize>() >= MIN_SAMPLES
    }

    /// How many samples fell on these lines.
    pub fn within(&self, lines: &RangeInclusive<u32>) -> usize {
        self.lines
            .range(lines.clone())
            .map(|(_, count)| count)
            .sum()
    }

    /// A watched loop's iterations in the second half of the run, if they were all in one entry and
    /// it was still running at the end.
    pub fn iterations_without_leaving(&self, number: usize) -> Option<u64> {
        let count = self.readings.len();
        if count < MIN_READINGS {
            return None;
        }
        let [middle, late, last] = [count / 2 - 1, count * 3 / 4 - 1, count - 1]
            .map(|at| counters(&self.readings[at], number));
        let (middle, late, last) = (middle?, late?, last?);
        (middle[0] == last[0] && late[1] < last[1]).then(|| last[1].abs_diff(middle[1]))
    }

    /// Whether a watched loop came steadily nearer to its end in the second half of the run.
    pub fn nears_end(&self, number: usize) -> bool {
        let readings = self.readings[self.readings.len() / 2..].iter();
        let distances =
            readings.flat_map(|reading| Some(counters(reading, number)?[2].unsigned_abs()));
        let distances = Vec::from_iter(distances);
        distances.is_sorted_by(|earlier, later| earlier >= later)
            && distances.first() > distances.last()
    }
}

fn counters(reading: &[i64], number: usize) -> Option<&[i64]> {
    reading.chunks_exact(COUNTERS_PER_LOOP).nth(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_counts_for_its_innermost_line_in_the_users_file() {
        let sample = "Stack (most recent call first):\n  File \"copy.py\", line 9 in f\n  \
            File \"/x/a.py\", line 4 in g\n  File \"/x/a.py\", line 7 in <module>\n";
        let samples = Samples::parse(&format!(
            "Script a.py\n{sample}{sample}Line 0\nLine 4\nLine 1"
        ));
        assert_eq!(samples.lines, BTreeMap::from([(4, 3)]));
    }

    #[test]
    fn only_a_loop_that_is_neither_left_nor_stalled_has_iterations() {
        let readings = (1..=8).map(|tick| format!("Loops 1 {tick}0 0 {tick} {tick}00 0 1 5 0\n"));
        let samples = Samples::parse(&String::from_iter(readings));
        let found = [0, 1, 2, 3].map(|number| samples.iterations_without_leaving(number));
        assert_eq!(found, [Some(40), None, None, None]);
    }

    #[test]
    fn a_loop_nears_its_end_only_if_its_distance_never_grows() {
        let readings = (1..=8).map(|tick| {
            format!(
                "Loops 1 1 {} 1 1 -{tick} 1 1 {} 1 1 7\n",
                tick - 99,
                tick % 4
            )
        });
        let samples = Samples::parse(&String::from_iter(readings));
        assert_eq!(
            [0, 1, 2, 3].map(|number| samples.nears_end(number)),
            [true, false, false, false]
        );
    }
}
