//! Where things lie in a tree that is shaped like the testcase.ac repository.

use std::path::{Path, PathBuf};

use etcetera::{BaseStrategy, choose_base_strategy};

use crate::model::{Error, Result};
use crate::text::say;

pub const ARCHIVE_VARIABLE: &str = "BANRYE_ARCHIVE";
const FOLDER_VARIABLE: &str = "BANRYE_DATA";

/// The tree of fetched problems. It is not in the cache, which is pruned.
pub fn fetched_root() -> Result<PathBuf> {
    let folder = match (std::env::var_os(FOLDER_VARIABLE), choose_base_strategy()) {
        (Some(chosen), _) if !chosen.is_empty() => PathBuf::from(chosen),
        (_, Ok(usual)) => usual.data_dir().join("banrye"),
        (_, Err(_)) => {
            return Err(Error::input(say!(
                "there is no home folder. Set {FOLDER_VARIABLE} to a folder for fetched problems",
                "홈 폴더가 없습니다. 내려받은 문제를 둘 폴더를 {FOLDER_VARIABLE}에 지정하세요"
            )));
        }
    };
    Ok(folder.join("fetched"))
}

/// The folder of a Baekjoon problem in such a tree.
pub fn problem_folder(root: &Path, number: u32) -> PathBuf {
    root.join(format!("testcase/boj/{number}"))
}

/// The user's checkout of testcase.ac.
pub fn archive() -> Option<PathBuf> {
    let root = std::env::var_os(ARCHIVE_VARIABLE);
    root.filter(|root| !root.is_empty()).map(PathBuf::from)
}

/// That checkout, and then the fetched problems.
pub fn archive_roots() -> Vec<PathBuf> {
    archive().into_iter().chain(fetched_root()).collect()
}
