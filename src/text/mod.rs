//! Text on its way in from files and on its way out to people.

mod decode;
mod diff;
mod locale;
mod pattern;
mod plain;
mod shell;
mod words;

pub use decode::{decode, encoding_of, normalize};
pub use diff::difference;
pub(crate) use locale::say;
pub use locale::{Locale, either, locale, set_locale};
pub use pattern::pattern;
pub use plain::{clip, excerpt, lines_if_cut, plain, plain_line};
pub use shell::{shell_word_of, shell_words};
pub use words::{counted, words};
