//! `fetch`.

use std::ffi::OsString;

use clap::Args;
use serde_json::json;

use super::exit::Exit;
use super::global::GlobalArgs;
use crate::model::Result;
use crate::report::stdout::print_either;
use crate::report::terminal::Page;
use crate::sources::{DEFAULT_URL, fetch, fetched_root, problem_folder};
use crate::text::either;

const URL_VARIABLE: &str = "BANRYE_ARCHIVE_URL";

/// Which problem to fetch, and from where.
#[derive(Args)]
pub struct FetchArgs {
    #[arg(help = either("The problem's number on Baekjoon", "백준 문제 번호"))]
    number: u32,
    #[arg(long, value_name = "URL", help = either(
        "The git repository. Default: $BANRYE_ARCHIVE_URL, or else testcase.ac's on GitHub",
        "git 저장소 주소. 기본값: $BANRYE_ARCHIVE_URL, 없으면 GitHub의 testcase.ac 저장소"
    ))]
    url: Option<OsString>,
}

pub fn run(global: &GlobalArgs, FetchArgs { number, url }: &FetchArgs) -> Result<Exit> {
    let from_variable = std::env::var_os(URL_VARIABLE).filter(|url| !url.is_empty());
    let url = url.clone().or(from_variable).unwrap_or(DEFAULT_URL.into());
    let root = fetched_root()?;
    let is_new = fetch(&url, *number, &root)?;
    let folder = problem_folder(&root, *number).display().to_string();
    let label = if is_new {
        either("Fetched", "내려받음")
    } else {
        either("Already fetched", "이미 내려받음")
    };
    let mut page = Page::default();
    page.labelled(label, &folder);
    page.labelled(
        either("Next", "다음 명령"),
        &format!("banrye stress PROGRAM --problem {number}"),
    );
    print_either(
        global.json,
        &page,
        json!({"problem": number, "folder": folder, "is_new": is_new}),
    )?;
    Ok(Exit::Passed)
}
