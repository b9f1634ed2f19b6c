//! Locating memory errors, crashes and timeouts.
