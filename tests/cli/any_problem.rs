//! Problems made of samples and flags.
