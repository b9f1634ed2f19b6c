//! Kattis packages.
