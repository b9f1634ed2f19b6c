//! Bringing problems from other places.
