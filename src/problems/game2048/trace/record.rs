//! A recording of a 2048 program, with its values read as tiles and boards.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use super::place::{Layout, MAX_MEMBERS, Place, Value};
use super::snapshot::Snapshot;
use crate::instrument::{End, Event, Extent, Recording};
use crate::syntax::{SiteId, VariableId};

/// Enough of a value to hold a board of this side, with a border, in rows or flat.
pub fn extent(side: usize) -> Extent {
    Extent {
        items: 32 * (side + 1),
        rows: MAX_MEMBERS.max(side + 2),
        columns: side + 2,
        set_members: 0,
        scalars: 100_000,
    }
}

/// What one run recorded.
#[derive(Debug, Default)]
pub struct Trace {
    pub side: usize,
    pub events: Vec<Event>,
    /// The distinct values, in the order in which they first appear.
    pub values: Vec<Value>,
    pub end: End,
    snapshots: RefCell<HashMap<(usize, Place), Option<Snapshot>>>,
}

impl Trace {
    pub fn of(recording: Recording, side: usize) -> Self {
        Self {
            side,
            events: recording.events,
            values: recording
                .values
                .iter()
                .map(|it| Value::of(it, side))
                .collect(),
            end: recording.end,
            snapshots: RefCell::default(),
        }
    }

    /// Whether it reaches the program's end.
    pub fn is_whole(&self) -> bool {
        self.end == End::Finished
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

    /// Every board that any variable held at an event.
    pub fn all_boards(&self, event: usize, layouts: &[Layout]) -> Vec<Snapshot> {
        let variables = self.events[event].variables.iter();
        Vec::from_iter(variables.flat_map(|&(it, _)| self.boards(event, it, layouts)))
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
