//! Works out which statement changed which board or list, from a trace of every statement.

use std::collections::HashMap;

use super::outline::{Outline, SiteId, SiteKind, VariableId};
use super::place::{Layout, Place, Value, tables};
use super::record::Trace;
use super::snapshot::Snapshot;

/// One statement's change to a board or a list.
#[derive(Debug)]
pub struct Write<T> {
    pub event: usize,
    pub site: SiteId,
    owner: Place,
    pub old: Option<T>,
    pub new: T,
    /// False if the same statement goes on changing it, as in the middle of a copy.
    pub is_settled: bool,
}

/// The changes in a stretch of a run, in order.
#[derive(Default)]
pub struct Writes {
    pub boards: Vec<Write<Snapshot>>,
    pub lists: Vec<Write<Vec<u32>>>,
}

impl Writes {
    pub fn of(trace: &Trace, outline: &Outline, layouts: &[Layout]) -> Self {
        let mut writes = Self::default();
        // The latest event at each depth of calls.
        let mut latest: HashMap<usize, usize> = HashMap::new();
        for (index, event) in trace.events.iter().enumerate() {
            let previous = latest.insert(event.depth, index);
            let is_statement = matches!(
                outline[event.site].kind,
                SiteKind::Simple | SiteKind::Return
            );
            let Some(previous) = previous.filter(|_| is_statement) else {
                continue;
            };
            for &(variable, _) in &event.variables {
                if trace.differs(previous, index, variable) {
                    writes.compare(trace, previous, index, variable, layouts);
                }
            }
        }
        settle(&mut writes.boards);
        settle(&mut writes.lists);
        writes
    }

    fn compare(
        &mut self,
        trace: &Trace,
        previous: usize,
        event: usize,
        variable: VariableId,
        layouts: &[Layout],
    ) {
        let Some(value) = trace.value(event, variable) else {
            return;
        };
        let site = trace.events[event].site;
        let places = Place::all(variable, value, layouts, trace.side);
        for &place in &places {
            if let Some(new) = trace.snapshot(event, place) {
                let (owner, old) = (place, trace.snapshot(previous, place));
                add(
                    &mut self.boards,
                    previous,
                    Write {
                        event,
                        site,
                        owner,
                        old,
                        new,
                        is_settled: true,
                    },
                );
            }
        }
        let Some(&layout) = layouts.first().filter(|_| places.is_empty()) else {
            return;
        };
        let before = trace
            .value(previous, variable)
            .map(tables)
            .unwrap_or_default();
        for (path, list) in tables(value) {
            if let Some(new) = numbers(list, layout) {
                let old = before.iter().find(|it| it.0 == path);
                let (owner, old) = (
                    Place {
                        variable,
                        path,
                        layout,
                    },
                    old.and_then(|it| numbers(it.1, layout)),
                );
                add(
                    &mut self.lists,
                    previous,
                    Write {
                        event,
                        site,
                        owner,
                        old,
                        new,
                        is_settled: true,
                    },
                );
            }
        }
    }
}

fn numbers(list: &Value, layout: Layout) -> Option<Vec<u32>> {
    let numbers = list.members().iter();
    numbers
        .map(|member| Some(layout.tile(member.number()?)))
        .collect()
}

/// A call is not the writer of what a statement inside it, since event `since`, has written.
fn add<T: PartialEq>(writes: &mut Vec<Write<T>>, since: usize, write: Write<T>) {
    let mut inside = writes.iter().rev().take_while(|it| it.event > since);
    let is_repeat = inside.any(|it| it.event < write.event && it.new == write.new);
    if !is_repeat && write.old.as_ref() != Some(&write.new) {
        writes.push(write);
    }
}

fn settle<T>(writes: &mut [Write<T>]) {
    let mut next_sites = HashMap::new();
    for write in writes.iter_mut().rev() {
        write.is_settled = next_sites.insert(write.owner, write.site) != Some(write.site);
    }
}
