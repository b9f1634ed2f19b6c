//! The language of messages, chosen once for the process.

use std::sync::OnceLock;

/// A language that messages can be in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Locale {
    En,
    Ko,
}

static CHOSEN: OnceLock<Locale> = OnceLock::new();

/// With no choice, follows the first locale variable that is set, as POSIX orders them, and then the system.
pub fn set_locale(choice: Option<Locale>, system_is_korean: bool) {
    CHOSEN.get_or_init(|| {
        let mut values = ["LC_ALL", "LC_MESSAGES", "LANG"]
            .iter()
            .flat_map(std::env::var);
        let name = values.find(|value| !value.is_empty()).unwrap_or_default();
        let is_korean =
            name.split(['_', '-', '.']).next() == Some("ko") || name.is_empty() && system_is_korean;
        choice.unwrap_or(if is_korean { Locale::Ko } else { Locale::En })
    });
}

pub fn locale() -> Locale {
    CHOSEN.get().copied().unwrap_or(Locale::En)
}

pub fn either<T>(english: T, korean: T) -> T {
    match locale() {
        Locale::En => english,
        Locale::Ko => korean,
    }
}

/// `format!` with an English and a Korean template, so that no message can lack either.
macro_rules! say {
    ($en:literal, $ko:literal $(, $($arguments:tt)*)?) => {
        match $crate::text::locale() {
            $crate::text::Locale::En => format!($en $(, $($arguments)*)?),
            $crate::text::Locale::Ko => format!($ko $(, $($arguments)*)?),
        }
    };
}
pub(crate) use say;
