//! The code that calls the runtime, which differs from language to language.

use super::plan::{Plan, WatchedLoop};
use crate::build::Variant;
use crate::syntax::{Declaration, Edit, SiteId};

/// Writes one language's probes.
pub trait Backend {
    /// The edits that bring in the runtime and prepare the variables. They come before any probe.
    fn prelude(&self, plan: &Plan) -> Vec<Edit>;

    /// Adds the runtime's files, and the flags that it needs.
    fn add_runtime(&self, plan: &Plan, variant: &mut Variant);

    /// A statement that records the variables if the site is switched on. `returned` is the code of a
    /// value that is about to be returned, or of an element that has just been assigned.
    fn record(&self, site: SiteId, variables: &[&Declaration], returned: Option<&str>) -> String;

    /// The start of a call that records its last argument as the returned value, and returns it.
    fn record_returned(&self, _site: SiteId, _variables: &[&Declaration]) -> Option<String> {
        None
    }

    /// What goes at the start and the end of a function's body to count the depth of calls.
    fn frame(&self, _function: SiteId) -> [&'static str; 2] {
        ["", ""]
    }

    /// What goes around a loop or a choice so that a probe may follow it.
    fn around_compound(&self) -> [&'static str; 2] {
        ["", ""]
    }

    /// The statements before a loop and at the start of its body. `first` is the index of its counters.
    fn count_loop(&self, _watched: &WatchedLoop, _first: usize) -> Option<[String; 2]> {
        None
    }
}

/// `count_loop` for a language with C's statements. The array `counters` has elements of type `integer`.
pub fn count_in_array(
    watched: &WatchedLoop,
    first: usize,
    counters: &str,
    integer: &str,
) -> [String; 2] {
    let [entries, iterations, distance] = [0, 1, 2].map(|at| format!("{counters}[{}]", first + at));
    let mut in_body = format!("{iterations}={iterations}+1;");
    if let Some([left, right]) = &watched.compared {
        in_body += &format!("{distance}=({integer})({left})-({integer})({right});");
    }
    [format!("{entries}={entries}+1;"), in_body]
}
