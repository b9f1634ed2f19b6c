//! What the passes have in common.

/// Where a step comes in its pass. Places rise, and mean much the same after the input changes.
pub type Place = [usize; 3];

/// The steps of one pass, made only when they are asked for.
pub type Steps<'a, T> = Box<dyn Iterator<Item = (Place, T)> + 'a>;
