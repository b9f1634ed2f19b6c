//! Probes for Python. The runtime finds variables by name in the caller's frame, and counts the
//! frames itself.

use super::backend::Backend;
use super::plan::{Plan, WatchedLoop};
use crate::build::Variant;
use crate::syntax::node::children;
use crate::syntax::{Declaration, Edit, Outline, SiteId};

const IMPORT: &str =
    "from banrye_runtime import banrye_at, banrye_counters, banrye_on, banrye_returned\n";

pub struct Python<'a>(pub &'a Outline<'a>);

impl Backend for Python<'_> {
    fn prelude(&self, _: &Plan) -> Vec<Edit> {
        let statements = children(self.0.syntax.root());
        // Nothing may come before `from __future__`.
        let mut kinds = statements.iter().map(|it| it.kind());
        let future = kinds.rposition(|kind| kind == "future_import_statement");
        let first = statements.get(future.map_or(0, |at| at + 1));
        Vec::from_iter(first.map(|it| Edit::insert(it.start_byte(), IMPORT)))
    }

    fn add_runtime(&self, _: &Plan, variant: &mut Variant) {
        let runtime = include_str!("runtime/banrye_runtime.py");
        (variant.files).push(("banrye_runtime.py".into(), runtime.into()));
    }

    fn record(&self, site: SiteId, _: &[&Declaration], returned: Option<&str>) -> String {
        match returned {
            Some(value) => format!("banrye_on[{site}] and banrye_returned({site}, {value})"),
            None => format!("banrye_on[{site}] and banrye_at({site})"),
        }
    }

    fn record_returned(&self, site: SiteId, _: &[&Declaration]) -> Option<String> {
        Some(format!("banrye_returned({site}, "))
    }

    fn count_loop(&self, watched: &WatchedLoop, first: usize) -> Option<[String; 2]> {
        let [entries, iterations, distance] =
            [0, 1, 2].map(|at| format!("banrye_counters[{}]", first + at));
        let mut before = format!("{entries} += 1");
        if let Some([left, right]) = &watched.compared {
            before += &format!("; {distance} = lambda: {left} - {right}");
        }
        Some([before, format!("{iterations} += 1")])
    }
}
