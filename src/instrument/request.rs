//! What one run of an instrumented copy is asked to do.

use std::ops::Range;

use crate::syntax::{Outline, SiteId, VariableId};

/// Recording stops once this much has been written.
pub const MAX_RECORD_MB: u64 = 24;

/// The default records nothing.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub events: Option<Events>,
    /// Writes the counters of the watched loops every few milliseconds.
    pub takes_samples: bool,
    /// Adds the running line to each sample, which costs far more.
    pub samples_lines: bool,
    /// Samples in a way that is less exact, but that cannot crash the program.
    pub is_careful: bool,
    /// Endless recursion fills a short stack before the time or the memory runs out.
    pub has_short_stack: bool,
    pub discards_output: bool,
    /// These of the plan's filled variables start with a large value, and the others with zero.
    pub poisoned: Range<usize>,
}

/// Which hits of which sites to record.
///
/// The hits of the `counted` sites are numbered from 1. Those from `first_hit` to `last_hit` are
/// recorded, together with the hits of the `detailed` sites among them.
#[derive(Clone, Debug, Default)]
pub struct Events {
    pub counted: Vec<SiteId>,
    pub detailed: Vec<SiteId>,
    pub variables: Vec<VariableId>,
    pub first_hit: usize,
    pub last_hit: usize,
    /// Later hits of a site at one depth of calls are counted, but not recorded.
    pub per_site: usize,
    /// The hits before this one do not count towards `per_site`.
    pub whole_until: usize,
    /// Leaves out the events in which no variable has a new value.
    pub changes_only: bool,
    /// Lets the program run on after the last hit.
    pub runs_to_end: bool,
    /// Tracks how much input has been read and how much output written.
    pub with_streams: bool,
    pub extent: Extent,
}

/// How much of a collection is recorded.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    /// Of a list of numbers or strings. A string may have eight times as many characters.
    pub items: usize,
    /// Of a list of collections or objects. A list of at most this length is always whole.
    pub rows: usize,
    /// Of a list of numbers or strings that is a row of another list.
    pub columns: usize,
    pub set_members: usize,
    /// Of all the collections in one variable together.
    pub scalars: usize,
}

impl Default for Extent {
    fn default() -> Self {
        Self {
            items: 64,
            rows: 24,
            columns: 24,
            set_members: 64,
            scalars: 2048,
        }
    }
}

impl Request {
    pub fn of(events: Events) -> Self {
        Self {
            events: Some(events),
            ..Self::default()
        }
    }

    /// A line for each setting: its name, a space and its value. Each line follows a line break.
    pub(super) fn text(&self, outline: &Outline, counters: usize) -> String {
        let mut numbers = vec![
            ("counters", counters),
            ("samples", self.takes_samples.into()),
            ("samples_lines", self.samples_lines.into()),
            ("careful", self.is_careful.into()),
            ("short_stack", self.has_short_stack.into()),
            ("discards_output", self.discards_output.into()),
            ("first_poisoned", self.poisoned.start),
            ("end_of_poisoned", self.poisoned.end),
        ];
        numbers.extend(self.events.iter().flat_map(Events::numbers));
        let lines = numbers
            .iter()
            .map(|(name, value)| format!("\n{name} {value}"));
        let lists = self.events.iter().map(|events| events.lists(outline));
        String::from_iter(lines.chain(lists)) + "\n"
    }
}

impl Events {
    fn numbers(&self) -> [(&'static str, usize); 14] {
        [
            ("traces", 1),
            ("first_hit", self.first_hit),
            ("last_hit", self.last_hit),
            ("per_site", self.per_site),
            ("whole_until", self.whole_until),
            ("bytes", (MAX_RECORD_MB << 20) as usize),
            ("changes_only", self.changes_only.into()),
            ("stops_when_cut", (!self.runs_to_end).into()),
            ("with_streams", self.with_streams.into()),
            ("items", self.extent.items),
            ("rows", self.extent.rows),
            ("columns", self.extent.columns),
            ("set_members", self.extent.set_members),
            ("scalars", self.extent.scalars),
        ]
    }

    fn lists(&self, outline: &Outline) -> String {
        let mut modes = vec!['0'; outline.sites.len()];
        self.detailed.iter().for_each(|&site| modes[site] = '2');
        self.counted.iter().for_each(|&site| modes[site] = '1');
        let mut watched = vec!['0'; outline.variables.len()];
        self.variables.iter().for_each(|&id| watched[id] = '1');
        let [modes, watched] = [modes, watched].map(String::from_iter);
        let names = outline.variables.join(" ");
        format!("\nsites {modes}\nvariables {watched}\nnames {names}")
    }
}
