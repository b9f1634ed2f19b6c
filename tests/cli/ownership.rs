//! Whose a saved case is.
