//! The lines of source that are shown with a location.

use crate::model::{Location, SourceLine};
use crate::text::clip;

const NEIGHBOURS: u32 = 2;
const MAX_CHARACTERS: usize = 300;

/// Drops any location that is not a line of this text.
pub fn add_source_lines(locations: &mut Vec<Location>, text: &str) {
    for location in locations.iter_mut() {
        let first = location.line.saturating_sub(NEIGHBOURS).max(1);
        let lines = (1..=location.line.saturating_add(NEIGHBOURS))
            .zip(text.lines())
            .skip(first as usize - 1);
        location.source = lines
            .map(|(line, text)| SourceLine {
                line,
                text: clip(text.trim_end(), MAX_CHARACTERS),
            })
            .collect();
    }
    locations.retain(|location| {
        location
            .source
            .iter()
            .any(|source| source.line == location.line)
    });
}
