//! Landlock: which files a program may touch, and that it signals only its own processes.

use std::os::fd::{AsRawFd, OwnedFd};
use std::path::Path;

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, Scope,
    path_beneath_rules,
};

use crate::run::launch::Sandbox;

pub const VERSION_WITH_SIGNALS: libc::c_long = 6;
/// An older kernel enforces the part of this that it knows.
const WANTED: ABI = ABI::V6;

/// Below 1 where there is no Landlock.
pub fn version() -> libc::c_long {
    const ASK_VERSION: usize = 1;
    // SAFETY: with this flag the kernel reads no memory.
    unsafe {
        libc::syscall(
            libc::SYS_landlock_create_ruleset,
            0usize,
            0usize,
            ASK_VERSION,
        )
    }
}

pub fn ruleset(sandbox: &Sandbox, scratch: &Path) -> Result<Option<OwnedFd>, RulesetError> {
    let everything = AccessFs::from_all(WANTED);
    let ruleset = Ruleset::default()
        .handle_access(everything)?
        .scope(Scope::from_all(WANTED))?
        .create()?
        .add_rules(path_beneath_rules(
            &sandbox.readable,
            AccessFs::from_read(WANTED),
        ))?
        .add_rules(path_beneath_rules(&sandbox.listable, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(
            [scratch, Path::new("/dev/null")],
            everything,
        ))?;
    Ok(ruleset.into())
}

/// Allocates nothing, so a child may call it before exec.
pub fn enter(ruleset: &OwnedFd) -> bool {
    // SAFETY: a system call on plain numbers.
    unsafe {
        libc::syscall(
            libc::SYS_landlock_restrict_self,
            ruleset.as_raw_fd() as usize,
            0usize,
        ) == 0
    }
}
