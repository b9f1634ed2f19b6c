//! A recorded run, as its reports need it.

use std::ops::Range;

use crate::instrument::Value;
use crate::syntax::VariableId;

/// An index into `Trace::values`. Equal values have the same one.
pub type ValueId = usize;

/// Variables with their values, in the order in which the source first names them.
pub type Scope = Vec<(VariableId, ValueId)>;

#[derive(Default)]
pub struct Trace {
    pub steps: Vec<Step>,
    pub calls: Vec<Call>,
    pub repeats: Vec<Repeat>,
    /// The name of each variable.
    pub names: Vec<String>,
    pub values: Vec<Value>,
    /// What the traced copy printed.
    pub output: Vec<u8>,
    /// Whether the program went on after the last step.
    pub stops_early: bool,
    /// Whether the traced copy printed or ended otherwise than the program itself.
    pub differs: bool,
}

/// One line that ran, and the state after it.
#[derive(Clone, Debug, Default)]
pub struct Step {
    pub line: u32,
    /// An index into `Trace::calls`.
    pub call: usize,
    pub variables: Scope,
    /// Since the last step of the same call, so it includes what the functions that it called did.
    pub changed: Vec<Change>,
    pub returned: Option<ValueId>,
    /// An element that it assigned past the recorded part of its array, such as `a[1000]`.
    pub stored: Option<(String, ValueId)>,
    /// Bytes so far.
    pub input_read: usize,
    pub output_written: usize,
    /// About how many steps just before it were not recorded. `changed` includes what they did.
    pub skipped: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    pub variable: VariableId,
    pub before: Option<ValueId>,
    pub after: ValueId,
}

/// One call of a function, or the script itself.
#[derive(Clone, Debug, Default)]
pub struct Call {
    /// Empty for a script, and for a function without a name.
    pub function: String,
    pub caller: Option<usize>,
    /// The caller's line, if it is known.
    pub called_from: Option<u32>,
    /// How many callers it has.
    pub level: usize,
    /// With those of the functions that it calls.
    pub steps: Range<usize>,
    /// Whether its first step is the function's start, whose changes are the arguments.
    pub has_start: bool,
}

/// The iterations of one run of a loop, or the calls that one statement makes.
#[derive(Clone, Debug, Default)]
pub struct Repeat {
    pub is_loop: bool,
    /// The first step of each.
    pub starts: Vec<usize>,
    pub end: usize,
}

impl Trace {
    /// Whether any step is missing.
    pub fn is_cut(&self) -> bool {
        self.stops_early || self.steps.iter().any(|step| step.skipped > 0)
    }

    /// The bytes of the output that a step printed.
    pub fn printed(&self, step: usize) -> &[u8] {
        let before = step.checked_sub(1).map(|it| self.steps[it].output_written);
        &self.output[before.unwrap_or(0)..self.steps[step].output_written]
    }

    /// The function that a step starts.
    pub fn started(&self, step: usize) -> Option<&str> {
        let call = &self.calls[self.steps[step].call];
        (call.has_start && call.steps.start == step).then_some(&call.function)
    }
}

pub fn value_in(scope: &[(VariableId, ValueId)], variable: VariableId) -> Option<ValueId> {
    scope.iter().find(|it| it.0 == variable).map(|it| it.1)
}

/// The variables that are new in the later scope, or have a new value.
pub fn changes(earlier: &Scope, later: &Scope) -> Vec<Change> {
    let all = later.iter().map(|&(variable, after)| Change {
        variable,
        before: value_in(earlier, variable),
        after,
    });
    all.filter(|it| it.before != Some(it.after)).collect()
}
