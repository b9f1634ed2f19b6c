//! Parsing the command line, and printing help and usage errors in either language.

use std::ffi::OsString;
use std::io::{self, Write};

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, Command, CommandFactory, FromArgMatches, ValueEnum};

use super::arguments::Arguments;
use super::exit::Exit;
use super::replay::Replay;
use crate::report::terminal::print_error;
use crate::run::system_language_is_korean;
use crate::text::{Locale, locale, plain, set_locale};

const KOREAN_TEMPLATE: &str = "{about-with-newline}\n사용법: {usage}\n\n{all-args}{after-help}";

pub fn parse() -> Result<(Arguments, Replay), clap::Error> {
    set_locale(chosen_locale(), system_language_is_korean());
    let mut command = Arguments::command();
    if locale() == Locale::Ko {
        command = in_korean(command)
            .arg(
                Arg::new("version")
                    .short('V')
                    .long("version")
                    .action(ArgAction::Version)
                    .help("버전을 출력합니다")
                    .help_heading("옵션"),
            )
            .disable_version_flag(true);
        // Only building adds the `help` command.
        command.build();
        command = command.mut_subcommand("help", |help| help.about("명령의 도움말을 출력합니다"));
    }
    let matches = command.try_get_matches_from_mut(arguments())?;
    Ok((
        Arguments::from_arg_matches(&matches)?,
        Replay::new(&command, &matches),
    ))
}

/// clap's `help` command takes no flags, and the language has been chosen already.
fn arguments() -> Vec<OsString> {
    let mut words = Vec::from_iter(std::env::args_os());
    if words.get(1).is_some_and(|command| command == "help")
        && chosen_locale().is_some()
        && let Some(place) = words
            .iter()
            .position(|word| word.to_string_lossy().starts_with("--lang"))
    {
        words.drain(place..=place + usize::from(words[place] == "--lang"));
    }
    words
}

/// The help is built in one language, so `--lang` is needed before parsing.
fn chosen_locale() -> Option<Locale> {
    let words: Vec<_> = std::env::args_os()
        .map(|word| word.to_string_lossy().into_owned())
        .take_while(|word| word != "--")
        .collect();
    let place = words
        .iter()
        .position(|word| word == "--lang" || word.starts_with("--lang="))?;
    let value = words[place]
        .strip_prefix("--lang=")
        .or(words.get(place + 1).map(String::as_str))?;
    Locale::from_str(value, false).ok()
}

/// Replaces the words that clap itself would add.
fn in_korean(command: Command) -> Command {
    let help = Arg::new("help")
        .short('h')
        .long("help")
        .action(ArgAction::Help)
        .help("도움말을 출력합니다");
    let mut command = command
        .help_template(KOREAN_TEMPLATE)
        .subcommand_help_heading("명령")
        .disable_help_flag(true)
        .next_help_heading(None)
        .arg(help);
    if command.has_subcommands() {
        command = command.mut_subcommands(in_korean);
    }
    command.mut_args(|argument| {
        let heading = if argument.is_positional() {
            "인자"
        } else {
            "옵션"
        };
        let mut help = argument
            .get_help()
            .map(ToString::to_string)
            .unwrap_or_default();
        let argument = if argument.get_help_heading().is_none() {
            argument.help_heading(heading)
        } else {
            argument
        };
        if !argument.get_action().takes_values() {
            return argument;
        }
        let choices: Vec<_> = argument
            .get_possible_values()
            .iter()
            .map(|value| value.get_name().to_owned())
            .collect();
        if !choices.is_empty() {
            help += &format!(" [{}]", choices.join(", "));
        }
        if let [default] = argument.get_default_values() {
            help += &format!(" [기본값: {}]", default.display());
        }
        argument
            .hide_default_value(true)
            .hide_possible_values(true)
            .help(help.trim().to_owned())
    })
}

/// Help goes to standard output. A refusal may quote an argument, which must stay plain text.
pub fn print(refusal: &clap::Error) -> Exit {
    let is_plain = std::env::args_os()
        .all(|argument| plain(&argument.to_string_lossy()) == argument.to_string_lossy());
    match korean_message(refusal).filter(|_| locale() == Locale::Ko) {
        Some(message) => print_error(&message),
        None if is_plain => _ = refusal.print(),
        None => _ = write!(io::stderr(), "{}", plain(&refusal.to_string())),
    }
    Exit::BadInput.when(refusal.use_stderr())
}

/// `None` for the help and the version.
fn korean_message(refusal: &clap::Error) -> Option<String> {
    let part = |kind| {
        refusal
            .get(kind)
            .map(ToString::to_string)
            .unwrap_or_default()
    };
    let (argument, value) = (
        part(ContextKind::InvalidArg),
        part(ContextKind::InvalidValue),
    );
    let mut lines = vec![match refusal.kind() {
        ErrorKind::DisplayHelp
        | ErrorKind::DisplayVersion
        | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => return None,
        ErrorKind::UnknownArgument => format!("알 수 없는 인자입니다: {argument}"),
        ErrorKind::InvalidSubcommand => format!(
            "알 수 없는 명령입니다: {}",
            part(ContextKind::InvalidSubcommand)
        ),
        ErrorKind::MissingSubcommand => "명령을 써야 합니다".to_owned(),
        ErrorKind::MissingRequiredArgument => format!("꼭 필요한 인자가 빠졌습니다: {argument}"),
        ErrorKind::ArgumentConflict if argument == part(ContextKind::PriorArg) => {
            format!("한 번만 쓸 수 있는 옵션입니다: {argument}")
        }
        ErrorKind::ArgumentConflict => format!(
            "함께 쓸 수 없는 옵션입니다: {argument}, {}",
            part(ContextKind::PriorArg)
        ),
        ErrorKind::InvalidValue if value.is_empty() => format!("값이 빠졌습니다: {argument}"),
        ErrorKind::InvalidValue | ErrorKind::ValueValidation | ErrorKind::TooManyValues => {
            format!("{argument}에 쓸 수 없는 값입니다: {value}")
        }
        ErrorKind::InvalidUtf8 => "UTF-8이 아닌 인자가 있습니다".to_owned(),
        _ => format!("인자가 올바르지 않습니다: {argument}"),
    }];
    if let Some(cause) = std::error::Error::source(refusal).map(ToString::to_string) {
        // The causes that clap gives are in English, and are all about numbers.
        lines.push(if cause.is_ascii() {
            "형식이 맞지 않거나 허용 범위를 벗어났습니다".to_owned()
        } else {
            cause
        });
    }
    for (kind, label) in [
        (ContextKind::ValidValue, "쓸 수 있는 값"),
        (ContextKind::SuggestedArg, "비슷한 옵션"),
        (ContextKind::SuggestedSubcommand, "비슷한 명령"),
    ] {
        lines.extend(
            Some(part(kind))
                .filter(|text| !text.is_empty())
                .map(|text| format!("{label}: {text}")),
        );
    }
    lines.push("자세한 사용법은 --help로 볼 수 있습니다.".to_owned());
    Some(lines.join("\n"))
}
