//! What a Java source must be called, which of its classes to run, and with how much heap.

use crate::syntax::java::Classes;
use crate::syntax::{Language, Syntax};

/// What a JVM needs beyond its heap and the tables that describe it.
const JVM_OVERHEAD_MB: u64 = 48;

pub fn classes(text: &str, file_stem: &str) -> Classes {
    let syntax = Syntax::parse(Language::Java, text);
    syntax.map_or_else(Classes::default, |syntax| Classes::of(&syntax, file_stem))
}

/// How large a JVM's heap may grow.
#[derive(Clone, Copy)]
pub enum Heap {
    /// Well past the memory limit, as on Baekjoon, so that one array can fill the limit.
    Large,
    /// So that the whole JVM stays within the limit, however much garbage it makes.
    Small,
}

impl Heap {
    /// The start and the young generation are small, so that garbage is collected early.
    pub fn flags(self, limit_mb: u64) -> [String; 3] {
        let max_mb = match self {
            Self::Large => (limit_mb * 2).max(48),
            Self::Small => limit_mb
                .saturating_sub(JVM_OVERHEAD_MB + limit_mb / 32)
                .max(8),
        };
        [
            format!("-Xms{}m", (limit_mb / 2).clamp(4, max_mb.min(1024))),
            format!("-Xmn{}m", (limit_mb / 8).clamp(2, 256).min(max_mb / 4)),
            format!("-Xmx{max_mb}m"),
        ]
    }
}
