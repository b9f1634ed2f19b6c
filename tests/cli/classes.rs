//! Judging a class.
