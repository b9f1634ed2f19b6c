//! Commands that hand out files: `init`, `completions` and `man`.

use std::path::{Path, PathBuf};

use clap::CommandFactory;
use clap_mangen::Man;

use super::arguments::Arguments;
use super::exit::Exit;
use crate::disk::write_new_files;
use crate::model::Result;
use crate::problems::package::scaffold;
use crate::report::stdout;
use crate::report::terminal::{PLAIN, Page};
use crate::text::{either, say, shell_word_of};

pub fn init(folder: &Path) -> Result<Exit> {
    write_new_files(folder, &scaffold::files())?;
    let mut page = Page::default();
    page.line(
        PLAIN,
        &say!(
            "Wrote a working problem. Make it yours in {}",
            "예제 문제를 만들었습니다. {}부터 고쳐 쓰세요",
            quoted(&folder.join("problem.toml"))
        ),
    );
    page.labelled(
        either("Try", "실행해 보기"),
        &format!(
            "banrye stress {} --problem {}",
            quoted(&folder.join(scaffold::WRONG_SOLUTION)),
            quoted(folder)
        ),
    );
    stdout::print_page(&page).map(|()| Exit::Passed)
}

/// With `./` in front, so that a folder such as `12100` is not taken for a problem's number.
fn quoted(path: &Path) -> String {
    let path = PathBuf::from_iter(Path::new(".").join(path).components());
    shell_word_of(path.as_os_str())
}

pub fn completions(shell: clap_complete::Shell) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "banrye", &mut script);
    stdout::print_data(|out| out.write_all(&script)).map(|()| Exit::Passed)
}

/// One page, with a section for each command's own options.
pub fn man() -> Result<Exit> {
    let command = Arguments::command().disable_help_subcommand(true);
    let whole = Man::new(command.clone());
    let written = stdout::print_data(|out| {
        for section in [
            Man::render_title,
            Man::render_name_section,
            Man::render_synopsis_section,
            Man::render_options_section,
        ] {
            section(&whole, out)?;
        }
        for subcommand in command.get_subcommands() {
            let mut options = Vec::new();
            Man::new(subcommand.clone().disable_help_flag(true))
                .render_options_section(&mut options)?;
            writeln!(
                out,
                ".SH \"BANRYE {}\"\n{}.",
                subcommand.get_name().to_uppercase(),
                subcommand.get_about().unwrap_or_default()
            )?;
            String::from_utf8_lossy(&options)
                .lines()
                .filter(|line| !line.starts_with(".SH"))
                .try_for_each(|line| writeln!(out, "{line}"))?;
        }
        writeln!(
            out,
            ".SH NOTES\n.nf\n{}\n.fi",
            command
                .get_after_help()
                .unwrap_or_default()
                .to_string()
                .replace('-', "\\-")
        )
    });
    written.map(|()| Exit::Passed)
}
