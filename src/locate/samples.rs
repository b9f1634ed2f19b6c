//! What a probed copy wrote about itself every few milliseconds.
//!
//! A sample is a line that begins with `Stack`, and then frames, innermost first, as Python's
//! `faulthandler` prints them. A line `Loops` gives the counters of each open loop so far.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// How often it was entered, how often it turned, and the difference that its test compares.
pub const COUNTERS_PER_LOOP: usize = 3;
const FRAME: &str = "File \"banrye-source\", line ";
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
    pub fn parse(text: &str) -> Self {
        let (mut samples, mut wants_frame) = (Self::default(), false);
        // The last line may have been cut short.
        let whole_lines = text.rsplit_once('\n').unwrap_or_default().0;
        for line in whole_lines.lines().map(str::trim_start) {
            if line.starts_with("Stack") {
                wants_frame = true;
            } else if let Some(counters) = line.strip_prefix("Loops") {
                let counters = counters.split_whitespace().flat_map(str::parse);
                samples.readings.push(counters.collect());
            } else if let Some(rest) = line.strip_prefix(FRAME)
                && let Some(Ok(number @ 1..)) = rest.split(' ').next().map(str::parse)
                && std::mem::take(&mut wants_frame)
            {
                *samples.lines.entry(number).or_default() += 1;
            }
        }
        samples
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

    /// How often an open loop turned in the second half of the run, if that was all in one entry
    /// and it was still turning at the end.
    pub fn turns_without_leaving(&self, number: usize) -> Option<u64> {
        let count = self.readings.len();
        if count < MIN_READINGS {
            return None;
        }
        let [middle, late, last] = [count / 2 - 1, count * 3 / 4 - 1, count - 1]
            .map(|at| counters(&self.readings[at], number));
        let (middle, late, last) = (middle?, late?, last?);
        (middle[0] == last[0] && late[1] < last[1]).then(|| last[1].abs_diff(middle[1]))
    }

    /// Whether an open loop came steadily nearer to its end in the second half of the run.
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
            File \"banrye-source\", line 4 in g\n  File \"banrye-source\", line 7 in <module>\n";
        let samples = Samples::parse(&format!("{sample}{sample}Stack\n{FRAME}0\nStack\n{FRAME}1"));
        assert_eq!(samples.lines, BTreeMap::from([(4, 2)]));
    }

    #[test]
    fn only_a_loop_that_is_neither_left_nor_stalled_has_turns() {
        let readings = (1..=8).map(|tick| format!("Loops 1 {tick}0 0 {tick} {tick}00 0 1 5 0\n"));
        let samples = Samples::parse(&String::from_iter(readings));
        let turns = [0, 1, 2, 3].map(|number| samples.turns_without_leaving(number));
        assert_eq!(turns, [Some(40), None, None, None]);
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
