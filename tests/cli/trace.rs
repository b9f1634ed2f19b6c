//! Locating a wrong move, search or answer.
