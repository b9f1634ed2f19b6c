//! What one run of an instrumented copy wrote.

use std::collections::HashMap;

use super::samples::Samples;
use super::value::Value;
use crate::syntax::{Outline, SiteId, VariableId};

/// One hit of a site.
#[derive(Debug, Default)]
pub struct Event {
    pub site: SiteId,
    /// How many calls deep the program was.
    pub depth: usize,
    /// Each variable in scope, with an index into `Recording::values`.
    pub variables: Vec<(VariableId, usize)>,
    /// In bytes. Both are 0 unless the request tracks the streams.
    pub input_read: usize,
    pub output_written: usize,
    /// Its number among the counted hits, or 0 likewise.
    pub hit: usize,
}

/// Why the events stop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum End {
    Finished,
    /// A limit of the request was reached.
    Cut,
    /// The program crashed or was killed.
    #[default]
    Died,
}

#[derive(Default)]
pub struct Recording {
    pub events: Vec<Event>,
    /// The distinct values, in the order in which they first appear.
    pub values: Vec<Value>,
    pub end: End,
    pub samples: Samples,
}

impl Recording {
    /// Reads up to the first line that makes no sense, since the program may have died midway.
    pub fn parse(text: &str, outline: &Outline) -> Self {
        let mut recording = Self::default();
        let mut known = HashMap::new();
        let mut latest = vec![None; outline.variables.len()];
        let mut rest = text;
        while let Some((line, after)) = rest.split_once('\n')
            && let Some(event) = recording.parse_event(line, &mut known, &mut latest)
            && event.site < outline.sites.len()
        {
            recording.events.push(event);
            rest = after;
        }
        match rest {
            "End\n" => recording.end = End::Finished,
            "Cut\n" => recording.end = End::Cut,
            _ => recording.samples = Samples::parse(rest),
        }
        recording
    }

    fn parse_event<'t>(
        &mut self,
        line: &'t str,
        known: &mut HashMap<&'t str, usize>,
        latest: &mut [Option<usize>],
    ) -> Option<Event> {
        let mut words = line.split(' ');
        let mut numbers = words.next()?.split(',').map(|it| it.parse().ok());
        let mut event = Event {
            site: numbers.next()??,
            depth: numbers.next()??,
            input_read: numbers.next().unwrap_or(Some(0))?,
            output_written: numbers.next().unwrap_or(Some(0))?,
            hit: numbers.next().unwrap_or(Some(0))?,
            variables: Vec::new(),
        };
        for word in words {
            let (variable, text) = word.split_once(':')?;
            let variable: usize = variable.parse().ok()?;
            let latest = latest.get_mut(variable)?;
            // No text means the variable's last value again.
            if !text.is_empty() {
                let index = *known.entry(text).or_insert(self.values.len());
                if index == self.values.len() {
                    self.values.push(Value::parse(text)?);
                }
                *latest = Some(index);
            }
            event.variables.push((variable, (*latest)?));
        }
        Some(event)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::{Language, Syntax};

    fn parse(text: &str) -> Recording {
        let syntax = Syntax::parse(Language::Python, "a = 1\nb = 2\n").unwrap();
        Recording::parse(text, &Outline::of(&syntax).unwrap())
    }

    #[test]
    fn equal_values_share_an_index_and_a_missing_one_is_repeated() {
        let recording = parse("1,0 1:-7,\n2,3,4,5 1: 2:-7,\nEnd\n");
        assert_eq!(recording.values, [Value::Integer(-7)]);
        let last = &recording.events[1];
        assert_eq!(last.variables, [(1, 0), (2, 0)]);
        assert_eq!(
            [last.depth, last.input_read, last.output_written],
            [3, 4, 5]
        );
        assert_eq!(recording.end, End::Finished);
    }

    #[test]
    fn a_damaged_record_keeps_the_events_before_the_damage() {
        for rest in [
            "2,0 1:[1,",
            "2,0 1:[1,\n",
            "9,0\n",
            "2,0 9:1,\n",
            "2,0 2:\n",
            "\u{0}\n",
        ] {
            let recording = parse(&format!("1,0 1:5,\n{rest}End\n"));
            assert_eq!((recording.events.len(), recording.end), (1, End::Died));
        }
    }
}
