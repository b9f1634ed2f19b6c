//! Results as they come.
