//! What a traced copy is asked to record, and what it writes.
//!
//! The request is one line of words, in the order of `Request::text`. The trace has a line for
//! each event: the site, the depth of calls, and `number:value` for each variable. A value is
//! `4,` (a number), `?,` (one too large to be a tile), `_,` (anything else) or `[...]` (a list, or
//! the fields of an object). Only a number outside any list keeps its sign. A value is left out
//! when the variable's last value is repeated. The last line is `end` if the program ended, and
//! `cut` if a limit was reached first.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use super::outline::{Outline, SiteId, VariableId};
use super::place::{Layout, MAX_MEMBERS, Place, Value};
use super::snapshot::Snapshot;

pub const REQUEST_FILE: &str = "banrye-request";
pub const TRACE_FILE: &str = "banrye-trace";
pub const MAX_TRACE_MB: u64 = 24;
/// Deeper lists than this are not the runtime's work.
const MAX_LEVELS: usize = 8;

/// What to record in one run. The hits of the `counted` sites are numbered from 1, and hits `from`
/// to `to` are recorded, together with the hits of the `detailed` sites among them.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub counted: Vec<SiteId>,
    pub detailed: Vec<SiteId>,
    pub variables: Vec<VariableId>,
    pub from: usize,
    pub to: usize,
    /// Later hits of a site at one depth of calls are counted, but not recorded.
    pub per_site: usize,
    /// Leaves out the events in which no variable has a new value.
    pub changes_only: bool,
    /// Lets the program go on after hit `to`, so that its output can be checked.
    pub runs_to_end: bool,
}

impl Request {
    pub fn text(&self, outline: &Outline, side: usize) -> String {
        let mut modes = vec!['0'; outline.sites.len()];
        for &site in &self.detailed {
            modes[site] = '2';
        }
        for &site in &self.counted {
            modes[site] = '1';
        }
        let mut watched = vec!['0'; outline.variables.len()];
        for &variable in &self.variables {
            watched[variable] = '1';
        }
        // How much to record of a row with a border, of any other list, and of a flat board.
        let (row, wide, flat) = (side + 2, MAX_MEMBERS.max(side + 2), 32 * (side + 1));
        format!(
            "{row} {wide} {flat} {} {} {} {} {} {} {} {} {}\n",
            self.per_site,
            self.from,
            self.to,
            MAX_TRACE_MB << 20,
            u8::from(self.changes_only),
            u8::from(!self.runs_to_end),
            String::from_iter(modes),
            String::from_iter(watched),
            outline.variables.join(" "),
        )
    }
}

/// One hit of a site.
#[derive(Debug)]
pub struct Event {
    pub site: SiteId,
    /// How many calls deep the program was.
    pub depth: usize,
    /// Each variable, with an index into `Trace::values`.
    pub variables: Vec<(VariableId, usize)>,
}

/// What one run recorded.
#[derive(Debug, Default)]
pub struct Trace {
    pub side: usize,
    pub events: Vec<Event>,
    /// The distinct values, in the order in which they first appear.
    pub values: Vec<Value>,
    /// Whether it reaches the program's end.
    pub is_whole: bool,
    /// Whether the program ended, or was stopped at the request's limit. Otherwise it died.
    pub is_closed: bool,
    snapshots: RefCell<HashMap<(usize, Place), Option<Snapshot>>>,
}

impl Trace {
    /// Reads up to the first line that makes no sense, since the program may have died midway.
    pub fn parse(text: &str, outline: &Outline, side: usize) -> Self {
        let mut trace = Self {
            side,
            ..Self::default()
        };
        let mut known = HashMap::new();
        let mut latest = vec![None; outline.variables.len()];
        for line in text.split_inclusive('\n') {
            let event = line
                .strip_suffix('\n')
                .and_then(|line| trace.parse_event(line, &mut known, &mut latest));
            match event {
                Some(event) if event.site < outline.sites.len() => trace.events.push(event),
                _ => {
                    trace.is_whole = line == "end\n";
                    trace.is_closed = trace.is_whole || line == "cut\n";
                    break;
                }
            }
        }
        trace
    }

    fn parse_event<'t>(
        &mut self,
        line: &'t str,
        known: &mut HashMap<&'t str, usize>,
        latest: &mut [Option<usize>],
    ) -> Option<Event> {
        let mut words = line.split(' ');
        let mut event = Event {
            site: words.next()?.parse().ok()?,
            depth: words.next()?.parse().ok()?,
            variables: Vec::new(),
        };
        for word in words {
            let (variable, text) = word.split_once(':')?;
            let variable: usize = variable.parse().ok()?;
            let latest = latest.get_mut(variable)?;
            if !text.is_empty() {
                if !known.contains_key(text) {
                    self.values.push(parse_value(text)?);
                    known.insert(text, self.values.len() - 1);
                }
                *latest = Some(known[text]);
            }
            event.variables.push((variable, (*latest)?));
        }
        Some(event)
    }

    /// The sites that were hit.
    pub fn sites(&self) -> HashSet<SiteId> {
        self.events.iter().map(|event| event.site).collect()
    }

    fn value_index(&self, event: usize, variable: VariableId) -> Option<usize> {
        let variables = &self.events[event].variables;
        let found = variables.iter().find(|(id, _)| *id == variable);
        found.map(|&(_, index)| index)
    }

    pub fn value(&self, event: usize, variable: VariableId) -> Option<&Value> {
        Some(&self.values[self.value_index(event, variable)?])
    }

    /// Whether a variable holds something else at the second event than at the first.
    pub fn differs(&self, first: usize, second: usize, variable: VariableId) -> bool {
        self.value_index(first, variable) != self.value_index(second, variable)
    }

    /// Every board that a variable held at an event.
    pub fn boards(&self, event: usize, variable: VariableId, layouts: &[Layout]) -> Vec<Snapshot> {
        let value = self.value(event, variable).unwrap_or(&Value::Other);
        let places = Place::all(variable, value, layouts, self.side).into_iter();
        places.flat_map(|it| self.snapshot(event, it)).collect()
    }

    /// The board that a place held at an event.
    pub fn snapshot(&self, event: usize, place: Place) -> Option<Snapshot> {
        let index = self.value_index(event, place.variable)?;
        let mut snapshots = self.snapshots.borrow_mut();
        let snapshot = snapshots.entry((index, place));
        snapshot
            .or_insert_with(|| place.read(&self.values[index], self.side))
            .clone()
    }
}

fn parse_value(text: &str) -> Option<Value> {
    let mut open = vec![Vec::new()];
    let mut current = Value::Number(0);
    for byte in text.bytes() {
        match (byte, &mut current) {
            (b'0'..=b'9', Value::Number(number) | Value::Negative(number)) => {
                *number = number.checked_mul(10)?.checked_add((byte - b'0').into())?;
            }
            (b'-', _) => current = Value::Negative(0),
            (b'?', _) => current = Value::Number(u32::MAX),
            (b'_', _) => current = Value::Other,
            (b',', _) => {
                let value = std::mem::replace(&mut current, Value::Number(0));
                open.last_mut()?.push(value);
            }
            (b'[', _) if open.len() < MAX_LEVELS => open.push(Vec::new()),
            (b']', _) => {
                let list = Value::List(open.pop()?);
                open.last_mut()?.push(list);
            }
            _ => return None,
        }
    }
    open.first_mut()?.pop()
}
