//! Reads from a trace what a small function was given, and what it returned.

use super::code::Code;
use super::record::Trace;
use crate::syntax::{RETURNED_ID, SiteId, SiteKind};

/// One call of a function that calls none of the program's own.
pub struct Call {
    /// For each parameter, its value if that is a number.
    pub arguments: Vec<Option<i64>>,
    /// The `return` that ended it.
    pub exit: SiteId,
    pub result: Option<i64>,
}

/// The functions that ran, and that only work out a value from their arguments.
pub fn helpers(outline: &Code, trace: &Trace) -> Vec<SiteId> {
    let ran = trace.sites();
    let is_helper = |&function: &SiteId| {
        let code = outline.within(function);
        ran.contains(&function)
            && !outline[function].facts.parameters.is_empty()
            && code.clone().all(|it| !outline[it].facts.stores_element)
            && !outline.reaches_merge(code.clone())
            && !outline.calls_own_function(code)
    };
    outline.functions().filter(is_helper).collect()
}

/// The calls of a helper that ended in a `return`.
pub fn calls_of(outline: &Code, trace: &Trace, helper: SiteId) -> Vec<Call> {
    let number = |event: usize, variable| trace.value(event, variable)?.signed();
    let names = outline[helper].facts.parameters.iter();
    let parameters = Vec::from_iter(names.map(|it| outline.variable(it)));
    let (mut calls, mut entry) = (Vec::new(), None);
    for (index, event) in trace.events.iter().enumerate() {
        let site = &outline[event.site];
        if event.site == helper {
            entry = Some(index);
        } else if (site.function, site.kind) == (helper, SiteKind::Return)
            && let Some(entry) = entry.take()
        {
            calls.push(Call {
                arguments: parameters.iter().map(|&it| number(entry, it?)).collect(),
                exit: event.site,
                result: number(index, RETURNED_ID),
            });
        }
    }
    calls
}
