//! Runs a traced copy again, and records a short stretch of it in detail.

use super::record::Trace;
use super::snapshot::Snapshot;
use super::tree::Step;
use super::watch::{TracedRun, View, Watch};
use crate::instrument::Events;
use crate::syntax::SiteId;

/// Enough for any search to play a second sequence of moves.
const FIRST_EVENTS: usize = 40;
const MAX_HITS_IN_DETAIL: usize = 20_000;

impl Watch<'_> {
    /// Repeats a run, and records the `detailed` sites from event `start` until the event
    /// after `end`.
    pub fn replay(
        &self,
        run: &TracedRun,
        start: Option<usize>,
        end: usize,
        detailed: Vec<SiteId>,
    ) -> Option<Trace> {
        self.record(&run.input, start, end, detailed)
    }

    fn record(
        &self,
        input: &Snapshot,
        start: Option<usize>,
        end: usize,
        detailed: Vec<SiteId>,
    ) -> Option<Trace> {
        let request = Events {
            counted: self.sites(),
            detailed,
            variables: (0..self.outline.variables.len()).collect(),
            first_hit: start.map_or(0, |start| start + 1),
            last_hit: end + 1,
            per_site: MAX_HITS_IN_DETAIL,
            ..Events::default()
        };
        self.run(input, request)
    }

    /// Every statement of the first few moves on the board of the calibration, with every variable.
    pub fn first_moves(&self) -> Option<&Trace> {
        let record = || {
            self.record(
                &self.input,
                None,
                FIRST_EVENTS,
                self.outline.ids().collect(),
            )
        };
        self.first_moves.get_or_init(record).as_ref()
    }

    /// Every statement that a step ran, with every variable.
    pub fn replay_step(&self, run: &TracedRun, view: View, step: &Step) -> Option<Trace> {
        let mut trace = self.replay(run, step.start, step.end, self.outline.ids().collect())?;
        let sites = self.sites();
        let mut counted =
            (0..trace.events.len()).filter(|&it| sites.contains(&trace.events[it].site));
        let last = counted.nth(step.end - step.start.unwrap_or(0))?;
        trace.events.truncate(last + 1);
        // The calls below an earlier move are still returning at first.
        if view == View::Recursion {
            let shallowest = trace.events.iter().map(|event| event.depth).min()?;
            let first = trace.events.iter().position(|it| it.depth == shallowest)?;
            trace.events.drain(..first);
        }
        Some(trace)
    }
}
