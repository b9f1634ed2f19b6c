//! Which language a file is in.

use std::path::Path;

use super::command::{is_executable, on_path, shebang};
use super::host::Host;
use super::language::Language;
use super::options::RunOptions;
use super::template::Template;
use crate::disk::extension;
use crate::text::say;

/// In order: `--language`, what the problem says of the file, its `#!` line, and its extension.
pub fn language_of<'a>(host: &'a Host, file: &Path, options: &RunOptions) -> Option<&'a Language> {
    let (line, extension) = (shebang(file).unwrap_or_default(), extension(file));
    let by_shebang = host.languages.iter().find(|language| {
        let text = language.shebang.as_ref();
        text.is_some_and(|text| line.contains(text))
    });
    let stated = stated(host, options.languages);
    let own = stated.or(by_shebang).or(host.language_of(&extension));
    let Some(chosen) = host.chosen_language() else {
        return own;
    };
    if options.is_problem_program {
        let is_its_own = chosen.is_compatible || chosen.extensions.contains(&extension);
        let fits =
            stated.is_none() && by_shebang.is_none() && chosen.fits(&extension) && is_its_own;
        return if fits { Some(chosen) } else { own };
    }
    // In a class or a `diff`, the programs in other languages must not become compile errors.
    if chosen.fits(&extension) || own.is_none() && !is_executable(file) {
        return Some(chosen);
    }
    if let Some(own) = own.filter(|own| own.name != chosen.name) {
        let (chosen, own) = (&chosen.name, &own.name);
        host.warn_once(say!(
            "--language {chosen} does not apply to {own} programs",
            "--language {chosen} 옵션은 {own} 프로그램에 적용되지 않습니다"
        ));
    }
    own
}

/// The first of these languages that is installed, or else the first that is known.
fn stated<'a>(host: &'a Host, names: &[&str]) -> Option<&'a Language> {
    let mut known = Vec::new();
    for name in names {
        known.extend(
            host.languages
                .iter()
                .find(|language| language.name == *name),
        );
    }
    let installed = known.iter().find(|language| is_installed(language));
    installed.or(known.first()).copied()
}

fn is_installed(language: &Language) -> bool {
    let mut tools = language.commands().filter_map(Template::tool);
    tools.all(|tool| on_path(tool).is_some())
}
