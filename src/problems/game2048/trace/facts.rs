//! What the source says about one statement.

/// What a statement does. For a loop or a choice, only its header counts.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// The variable that it assigns or adds to.
    pub target: Option<String>,
    /// For a function's entry, the names of its parameters.
    pub parameters: Vec<String>,
    /// Whether it declares its `target`, which then ends with its block.
    pub declares: bool,
    /// Whether each call has its own `target` or `list_written`.
    pub is_local: bool,
    /// The names that it reads, without those inside `a[i]`.
    pub reads: Vec<String>,
    /// Every name in it.
    pub names: Vec<String>,
    /// The `a` of each `a[i]` that it names, and of the one that it assigns to.
    pub lists_read: Vec<String>,
    pub list_written: Option<String>,
    /// The lists whose elements it shares with a copy, as the `a` of `a[:]`.
    pub shares: Vec<String>,
    /// It makes a table whose rows are all one list, as `[[0] * n] * n` does.
    pub repeats_row: bool,
    /// With its `methods`, and the functions that it hands to a call, as in `map(merge, rows)`.
    pub calls: Vec<String>,
    /// Those that it calls on a variable, as in `queue.push(tile)`.
    pub methods: Vec<String>,
    /// The names that are whole arguments of a call.
    pub arguments: Vec<String>,
    /// For each operand of a test's `and` and `or`: the function or variable that is all of it, or nothing.
    pub conditions: Vec<Option<String>>,
    /// The small numbers that it compares something with, or counts up to.
    pub limits: Vec<usize>,
    /// It declares an array without a value, which then holds whatever was in its memory.
    pub leaves_unset: bool,
    /// It assigns to an element, as in `a[i] = x`.
    pub stores_cell: bool,
    /// What it assigns is written as a number or a truth value.
    pub stores_constant: bool,
    /// It makes a list from a literal or a comprehension.
    pub builds_list: bool,
    /// It names an element, as in `x = a[i]`.
    pub reads_cell: bool,
    /// It calls a function of the library that copies, such as `memcpy`.
    pub copies: bool,
    /// It adds an element to a list, a stack or a queue.
    pub appends: bool,
    /// It puts cells in another order, as `a[j][n - 1 - i] = b[i][j]` or `zip(*b)` does.
    pub reorders: bool,
    /// It adds two values, neither of which is written as a number.
    pub adds: bool,
    /// It adds one, which doubles a tile that is stored as its exponent.
    pub adds_one: bool,
    /// It tests whether two such values are equal.
    pub equates: bool,
    /// It asks a set or a map for a key, as `key in seen` and `seen.add(key)` do.
    pub looks_up: bool,
    /// It doubles a value or adds two tiles, as a merge does.
    pub doubles: bool,
    /// It calls `max`, or uses `<` or `>`.
    pub compares: bool,
    /// The variables to which it gives a value that does not come from the old one.
    pub overwrites: Vec<String>,
    /// It has the form `x = max(x, y)`.
    pub only_raises: bool,
    pub reads_input: bool,
    pub prints: bool,
}
