//! Works out which statement changed which board or list, from a trace of every statement.

use std::collections::HashMap;
use std::ops::Range;

use super::place::{Layout, Place, tables};
use super::record::Trace;
use super::snapshot::Snapshot;
use super::tile_outline::TileOutline;
use crate::syntax::{Site, SiteId, SiteKind, VariableId};

/// One statement's change to a board or a list.
#[derive(Debug)]
pub struct Write<T> {
    pub event: usize,
    pub site: SiteId,
    pub owner: Place,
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
    pub fn of(trace: &Trace, outline: &TileOutline, layouts: &[Layout]) -> Self {
        let mut writes = Self::default();
        // The latest event at each depth of calls.
        let mut latest: HashMap<usize, usize> = HashMap::new();
        for (index, event) in trace.events.iter().enumerate() {
            let previous = latest.insert(event.depth, index);
            let Site { kind, facts, .. } = &outline[event.site];
            let is_statement =
                matches!(kind, SiteKind::Simple | SiteKind::Return) && !facts.leaves_unset;
            let Some(previous) = previous.filter(|_| is_statement) else {
                continue;
            };
            for &(variable, _) in &event.variables {
                if trace.differs(previous, index, variable) {
                    writes.compare(trace, previous..index, variable, layouts);
                }
            }
        }
        settle(&mut writes.boards);
        settle(&mut writes.lists);
        writes
    }

    /// Adds what a statement did to a variable, between two events.
    fn compare(
        &mut self,
        trace: &Trace,
        events: Range<usize>,
        variable: VariableId,
        layouts: &[Layout],
    ) {
        let (Some(value), Some(&layout)) = (trace.value(events.end, variable), layouts.first())
        else {
            return;
        };
        let places = Place::all(variable, value, layouts, trace.side);
        for &place in &places {
            let states = [events.start, events.end].map(|event| trace.snapshot(event, place));
            add(&mut self.boards, trace, &events, place, states);
        }
        if !places.is_empty() {
            return;
        }
        for (path, _) in tables(value) {
            let place = Place {
                variable,
                path,
                layout,
            };
            let states = [events.start, events.end].map(|event| numbers(trace, event, place));
            add(&mut self.lists, trace, &events, place, states);
        }
    }
}

fn numbers(trace: &Trace, event: usize, place: Place) -> Option<Vec<u32>> {
    let list = place.table(trace.value(event, place.variable)?)?;
    list.tiles(place.layout).filter(|it| !it.is_empty())
}

/// A call is not the writer of what a statement inside it has written.
fn add<T: PartialEq>(
    writes: &mut Vec<Write<T>>,
    trace: &Trace,
    events: &Range<usize>,
    owner: Place,
    [old, new]: [Option<T>; 2],
) {
    let Some(new) = new.filter(|new| old.as_ref() != Some(new)) else {
        return;
    };
    let mut inside = writes.iter().rev().take_while(|it| it.event > events.start);
    if !inside.any(|it| it.event < events.end && it.new == new) {
        let (event, site) = (events.end, trace.events[events.end].site);
        writes.push(Write {
            event,
            site,
            owner,
            old,
            new,
            is_settled: true,
        });
    }
}

fn settle<T>(writes: &mut [Write<T>]) {
    let mut next_sites = HashMap::new();
    for write in writes.iter_mut().rev() {
        write.is_settled = next_sites.insert(write.owner, write.site) != Some(write.site);
    }
}
