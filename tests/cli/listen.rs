//! `listen`.
