//! Languages and their toolchains.
