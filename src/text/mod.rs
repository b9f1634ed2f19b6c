//! Text on its way in from files and on its way out to people.

mod decode;
mod diff;
mod locale;
mod plain;
mod words;

pub use decode::{decode, normalize};
pub use diff::difference;
pub(crate) use locale::say;
pub use locale::{Locale, either, locale, set_locale};
pub use plain::{clip, excerpt, plain, plain_line, shell_word};
pub use words::{counted, words};
