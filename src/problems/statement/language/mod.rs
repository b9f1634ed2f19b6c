//! From the text of a section to its sentences, with the formulas in them parsed.

mod copied;
mod expr;
mod parser;
mod sentence;
mod tex;
mod token;

pub use copied::{restore_subscripts, tidy};
pub use expr::{Chain, Expr, Function, Name, Sign};
pub use sentence::{Piece, Sentence, sentences, with_classes};
pub use token::vocabulary;

/// A regular expression that is compiled once. It may name the classes of [`Sentence::shape`].
macro_rules! regex {
    ($text:expr) => {{
        use std::sync::LazyLock;
        static PATTERN: LazyLock<regex_lite::Regex> = LazyLock::new(|| {
            $crate::text::pattern(&$crate::problems::statement::language::with_classes($text))
        });
        &*PATTERN
    }};
}
pub(super) use regex;
