//! Which probes an instrumented copy is built with.

use crate::build::Variant;
use crate::syntax::SiteId;

/// The name of the user's file in the messages of a sanitized copy, whatever its real name is.
pub const SOURCE_NAME: &str = "banrye-source";

/// The probes of a copy. The default has none.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// Puts a probe at every site, which records the variables in scope.
    pub tracing: Option<Tracing>,
    pub loops: Vec<WatchedLoop>,
    /// The unset C and C++ variables to fill, as indices into `Outline::declarations`.
    pub filled: Vec<usize>,
    /// Whether `base` builds C or C++ with AddressSanitizer, which can then name lines.
    pub is_sanitized: bool,
    /// The flags, environment and limits, to which the probes and the runtime are added.
    pub base: Variant,
}

/// Which variables a probe can record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tracing {
    Everything,
    /// Leaves out plain numbers, except at the start of a function or an iteration, after a call, and
    /// where they are assigned. Such a copy compiles sooner.
    MostlyCollections,
}

/// A loop whose entries and iterations are counted.
#[derive(Clone, Debug)]
pub struct WatchedLoop {
    /// The site of the whole loop.
    pub site: SiteId,
    /// Two names or numbers whose difference shows how far it is from its end.
    pub compared: Option<[String; 2]>,
}
